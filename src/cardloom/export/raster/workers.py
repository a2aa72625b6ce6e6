"""Scenes rendered on every core."""

from __future__ import annotations

import math
import pickle
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import IO

from cardloom.export.options import ExportError
from cardloom.export.raster.pixels import Shot, shoot
from cardloom.export.raster.scenes import Scene, bind
from cardloom.processes import can_start_workers, cores, start_worker

MAX_PIXELS = 100_000_000
MAX_SIDE = 30_000

_PIXELS_PER_WORKER = 12_000_000
"""With less to do, a worker takes longer to start than it saves."""
_PIXELS_AT_ONCE = 200_000_000
# Otherwise glibc gives each card's buffers back to the system, and faults them in again.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(16 << 20), "MALLOC_TRIM_THRESHOLD_": str(64 << 20)}


def render(scenes: Sequence[Scene], *, jpeg: bool = False) -> Iterator[bytes]:
    """Each scene's file, in order."""
    for (width, height), dpi, _ in scenes:
        if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
            raise ExportError(
                f"at {dpi:g} dpi a picture would be {width:,} x {height:,} pixels, over the limit "
                f"of {MAX_PIXELS // 10**6} million or {MAX_SIDE:,} a side; use a lower `dpi`"
            )
    areas = [math.prod(scene.size) for scene in scenes]
    count = min(
        cores(),
        len(scenes),
        sum(areas) // _PIXELS_PER_WORKER,
        _PIXELS_AT_ONCE // max(areas, default=1),
    )
    with ExitStack() as stack:
        workers = (
            [_Worker(stack) for _ in range(count)] if count > 1 and can_start_workers() else []
        )
        for pdf, batch in bind(scenes, cores()):
            shots = [Shot(page, *each.size, each.dpi, jpeg) for page, each in enumerate(batch)]
            if not workers:
                yield from shoot(pdf, shots)
                continue
            for first, worker in enumerate(workers[: len(shots)]):
                worker.send(pdf, shots[first :: len(workers)])
            for shot in shots:
                yield workers[shot.page % len(workers)].receive()


class _Worker:
    """A process that lives until `stack` closes."""

    def __init__(self, stack: ExitStack) -> None:
        self._errors = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._process = start_worker("cardloom.export.raster", self._errors, **_KEEP_MEMORY)
        assert self._process.stdin
        assert self._process.stdout
        self._requests: IO[bytes] = self._process.stdin
        self._files: IO[bytes] = self._process.stdout
        stack.callback(self._stop)

    def send(self, pdf: bytes, shots: Sequence[Shot]) -> None:
        try:
            pickle.dump((pdf, shots), self._requests)
            self._requests.flush()
        except OSError:
            raise self._failure() from None

    def receive(self) -> bytes:
        length = int.from_bytes(self._files.read(8))
        file = self._files.read(length)
        if not length or len(file) < length:
            raise self._failure()
        return file

    def _failure(self) -> ExportError:
        self._stop()
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        reason = lines[-1] if lines else "it may have run out of memory"
        return ExportError(
            f"a process that draws pictures stopped ({reason}); try again, or use a lower `dpi`"
        )

    def _stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._files.close()
        with suppress(OSError):
            self._requests.close()
