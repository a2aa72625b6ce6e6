"""Scenes rendered on every core."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from cardloom.export.options import ExportError
from cardloom.export.raster.pixels import Shot, shoot
from cardloom.export.raster.scenes import Scene, bind
from cardloom.workers import StoppedError, Worker, can_start_workers, cores

MAX_PIXELS = 100_000_000
MAX_SIDE = 30_000

_PIXELS_PER_WORKER = 12_000_000
"""With less to do, a worker takes longer to start than it saves."""
_MAX_PIXELS_AT_ONCE = 200_000_000
# Otherwise glibc gives each card's buffers back to the system, and faults them in again.
_MALLOC_SETTINGS = {
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}


def render(scenes: Sequence[Scene], *, jpeg: bool = False) -> Iterator[bytes]:
    """Each scene's file, in order."""
    for (width, height), dpi, *_ in scenes:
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
        _MAX_PIXELS_AT_ONCE // max(areas, default=1),
    )
    if count < 2 or not can_start_workers():
        count = 0
    with ExitStack() as stack:
        workers = [
            stack.enter_context(Worker(capture=True, **_MALLOC_SETTINGS)) for _ in range(count)
        ]
        for pdf, batch in bind(scenes, cores()):
            shots = [
                Shot(page, *each.size, each.dpi, jpeg, each.see_through)
                for page, each in enumerate(batch)
            ]
            if not workers:
                yield from shoot(pdf, shots)
                continue
            for first, worker in enumerate(workers[: len(shots)]):
                worker.submit(shoot, pdf, shots[first :: len(workers)])
            for shot in shots:
                yield _next_file(workers[shot.page % len(workers)])


def _next_file(worker: Worker) -> bytes:
    try:
        file: bytes = worker.receive()
    except (StoppedError, RuntimeError) as reason:  # PDFium's errors are RuntimeErrors.
        raise ExportError(
            f"a process that draws pictures stopped ({reason}); try again, or use a lower `dpi`"
        ) from None
    return file
