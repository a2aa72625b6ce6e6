"""Scenes rendered on every core."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain, islice

from cardloom.export.cache import NO_CACHE, Cache, cache_key
from cardloom.export.fingerprints import Fingerprints
from cardloom.export.options import ExportError
from cardloom.export.raster.pixels import PageImage, page_files
from cardloom.export.raster.png_encoder import stacked
from cardloom.export.raster.scenes import Scene, scene_pdfs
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


def render(
    scenes: Sequence[Scene], *, jpeg: bool = False, cache: Cache = NO_CACHE
) -> Iterator[bytes]:
    """Each scene's file, in order. Only those that the cache lacks are drawn."""
    for (width, height), dpi, *_ in scenes:
        if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
            raise ExportError(
                f"at {dpi:g} dpi a picture would be {width:,} x {height:,} pixels, over the limit "
                f"of {MAX_PIXELS // 10**6} million or {MAX_SIDE:,} a side; use a lower `dpi`"
            )
    # A sheet is drawn and cached row by row, so that an edit costs one row. JPEGs do not stack.
    parts = [[scene] if jpeg else scene.rows() for scene in scenes]
    with closing(_cached(list(chain(*parts)), jpeg, cache)) as files:
        for scene, rows in zip(scenes, map(len, parts), strict=True):
            yield next(files) if rows == 1 else stacked(list(islice(files, rows)), scene.dpi)


def _cached(scenes: Sequence[Scene], jpeg: bool, cache: Cache) -> Generator[bytes]:
    fingerprints = Fingerprints(exact=True)
    keys = [_key(scene, fingerprints, jpeg) for scene in scenes]
    is_kept = list(map(cache.has, keys))
    missing = [scene for scene, kept in zip(scenes, is_kept, strict=True) if not kept]
    with closing(_draw(missing, jpeg, cache)) as drawn:
        for scene, key, kept in zip(scenes, keys, is_kept, strict=True):
            if not (file := cache.get(key) if kept else None):
                # One that was kept may be damaged, or evicted by another build.
                [file] = _draw([scene], jpeg, cache) if kept else [next(drawn)]
                cache.put(key, file)
            yield file


def _key(scene: Scene, fingerprints: Fingerprints, jpeg: bool) -> str:
    faces = [(fingerprints.of(drawing), box) for drawing, box in scene.faces]
    return cache_key("scene", scene.size, scene.dpi, scene.see_through, jpeg, faces)


def _draw(scenes: Sequence[Scene], jpeg: bool, cache: Cache) -> Generator[bytes]:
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
        for pdf, batch in scene_pdfs(scenes, cache):
            images = [
                PageImage(page, *each.size, each.dpi, jpeg, each.see_through)
                for page, each in enumerate(batch)
            ]
            if not workers:
                yield from page_files(pdf, images)
                continue
            for first, worker in enumerate(workers[: len(images)]):
                worker.submit(page_files, pdf, images[first :: len(workers)])
            for image in images:
                yield _next_file(workers[image.page % len(workers)])


def _next_file(worker: Worker) -> bytes:
    try:
        file: bytes = worker.receive()
    except (StoppedError, RuntimeError) as reason:  # PDFium's errors are RuntimeErrors.
        raise ExportError(
            f"a process that draws pictures stopped ({reason}); try again, or use a lower `dpi`"
        ) from None
    return file
