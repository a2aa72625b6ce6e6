"""Drawings restated for a grid of pixels, and put into PDFs for PDFium to render.

One unit of a page is one pixel. Art is reduced beforehand, once, because PDFium would do it for
every card.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from cardloom.deck.colors import WHITE
from cardloom.export.cache import Cache, art_digest, cache_key
from cardloom.export.decoding import decoding_map
from cardloom.export.pages import Page
from cardloom.export.pdf import write_pdf
from cardloom.export.raster.pixels import see_through_png
from cardloom.export.raster.png_encoder import stored_png
from cardloom.typeset.drawing import Drawing, Item, Layer, Path, Picture, may_hold_art
from cardloom.typeset.geometry import IDENTITY, Box, Matrix, translation
from cardloom.typeset.outlines import rectangle
from cardloom.typeset.pictures import Art, PictureError, RasterArt, VectorArt
from cardloom.typeset.pictures.pixels import render
from cardloom.typeset.pictures.png import PngArt

_ART_PIXELS_PER_PDF = 12_000_000
_MAX_THIN_STROKE = 0.6
_MAX_OVERSAMPLED_SIDE = 3200
_INSET = 0.02
"""Keeps a picture's edges inside its pixels; PDFium rounds them outward."""


class Scene(NamedTuple):
    """One picture to make."""

    size: tuple[int, int]
    dpi: float
    faces: tuple[tuple[Drawing, Box], ...]
    """Each drawing, bleed and all, is stretched over its box of pixels."""
    see_through: bool = False
    """There is no paper round the faces."""

    @staticmethod
    def of(drawing: Drawing, size: tuple[int, int], dpi: float) -> Scene:
        return Scene(size, dpi, ((drawing, Box(0, 0, *size)),), drawing.cut is not None)

    @staticmethod
    def sheet(
        faces: Sequence[Drawing], cell: tuple[int, int], grid: tuple[int, int], dpi: float
    ) -> Scene:
        """Row by row, in so many columns and rows of cells."""
        (width, height), (columns, rows) = cell, grid
        boxes = (Box(x * width, y * height, *cell) for y in range(rows) for x in range(columns))
        return Scene((columns * width, rows * height), dpi, tuple(zip(faces, boxes, strict=False)))

    def rows(self) -> list[Scene]:
        """Each row of faces as a picture of its own. Stacked, they make this one."""
        rows = {y: list(row) for y, row in groupby(self.faces, lambda face: int(face[1].y))}
        return [
            self._replace(
                size=(self.size[0], bottom - top),
                faces=tuple((drawing, box._replace(y=0)) for drawing, box in rows[top]),
            )
            for top, bottom in pairwise([*rows, self.size[1]])
        ]


class _Reduction(NamedTuple):
    """Art that is made into pixels beforehand, at the size it is needed."""

    art: Art
    size: tuple[int, int]
    tint: str


def scene_pdfs(scenes: Iterable[Scene], cache: Cache) -> Iterator[tuple[bytes, list[Scene]]]:
    """PDFs with a page for each scene, as many as it takes to keep each one's art small."""
    batch: list[Scene] = []
    wanted: dict[_Reduction, None] = {}
    for scene in scenes:
        more = dict.fromkeys(each for each in _reductions(_layers(scene)) if each not in wanted)
        if batch and more and _pixel_count(wanted | more) > _ART_PIXELS_PER_PDF:
            yield _pdf(batch, list(wanted), cache), batch
            batch, wanted, more = [], {}, dict.fromkeys(_reductions(_layers(scene)))
        batch.append(scene)
        wanted |= more
    if batch:
        yield _pdf(batch, list(wanted), cache), batch


def _pixel_count(reductions: Iterable[_Reduction]) -> int:
    return sum(math.prod(each.size) for each in reductions)


def _pdf(scenes: Sequence[Scene], wanted: Sequence[_Reduction], cache: Cache) -> bytes:
    largest = max(
        (math.prod(each.art.pixels or _oversampled(each.size)) for each in wanted), default=1
    )
    made = decoding_map(partial(_reduce, cache=cache), wanted, largest)
    reduced = dict(zip(wanted, made, strict=True))
    pages = [Page(*each.size, marks=_restate(_layers(each), IDENTITY, reduced)) for each in scenes]
    return write_pdf(pages, for_pixels=True)


def _layers(scene: Scene) -> Iterator[Layer]:
    for drawing, box in scene.faces:
        extent = drawing.extent
        to_box = Matrix(box.width / extent.width, 0, 0, box.height / extent.height, box.x, box.y)
        paper = (Path(drawing.paper, WHITE),) if drawing.cut else ()
        face = Layer((*paper, *drawing.items), translation(-extent.x, -extent.y).then(to_box))
        yield Layer((face,), clip=rectangle(box.grown(-_INSET)))


def _reductions(items: Iterable[Item], to_pixels: Matrix = IDENTITY) -> Iterator[_Reduction]:
    for item in items:
        if isinstance(item, Layer) and may_hold_art(item):
            yield from _reductions(item.items, item.matrix.then(to_pixels))
        elif isinstance(item, Picture) and (fitted := _fit(item, to_pixels)):
            yield fitted[0]


def _restate(
    items: Iterable[Item], to_pixels: Matrix, reduced: dict[_Reduction, RasterArt | None]
) -> tuple[Item, ...]:
    restated: list[Item] = []
    for item in items:
        if isinstance(item, Layer) and may_hold_art(item):
            inside = _restate(item.items, item.matrix.then(to_pixels), reduced)
            restated.append(item._replace(items=inside))
        elif isinstance(item, Picture) and (fitted := _fit(item, to_pixels)):
            art = reduced[fitted[0]]
            restated.append(Picture(art, fitted[1]) if art else item)
        else:
            restated.append(item)
    return tuple(restated)


def _fit(picture: Picture, to_pixels: Matrix) -> tuple[_Reduction, Box] | None:
    """The pixels that art needs, and a box that puts each on one pixel of the page."""
    art, box, tint = picture
    shown, from_pixels = to_pixels.box(box), to_pixels.inverse()
    if from_pixels is None or box.is_empty or not all(map(math.isfinite, shown)):
        return None
    across, down = to_pixels.stretch
    size = box.width * across, box.height * down
    # PDFium widens every stroke to a whole pixel, so art with finer ones is oversampled.
    if isinstance(art, VectorArt) and not (
        art.thinnest_stroke * math.sqrt(size[0] * size[1]) < _MAX_THIN_STROKE
        and max(size) <= _MAX_OVERSAMPLED_SIDE / 2
    ):
        return None
    if to_pixels.keeps_boxes_upright:
        x, y = round(shown.x), round(shown.y)
        whole = Box(x, y, max(round(shown.right) - x, 1), max(round(shown.bottom) - y, 1))
        box = from_pixels.box(whole.grown(-_INSET))
    width, height = (max(round(side), 1) for side in (box.width * across, box.height * down))
    if art.pixels:
        width, height = min(width, art.pixels[0]), min(height, art.pixels[1])
    return _Reduction(art, (width, height), tint), box


def _oversampled(size: tuple[int, int]) -> tuple[int, int]:
    factor = min(4, max(_MAX_OVERSAMPLED_SIDE // max(size), 1))
    return size[0] * factor, size[1] * factor


def _reduce(wanted: _Reduction, cache: Cache) -> RasterArt | None:
    """None if the file turns out damaged; PDFium then draws what it can."""
    art, size, tint = wanted
    key = cache_key("reduced", art_digest(art), size, tint)
    if file := cache.get(key):
        return PngArt(file)
    if isinstance(art, VectorArt):
        art = PngArt(see_through_png(art.pdf, _oversampled(size)))
    assert isinstance(art, RasterArt)
    try:
        image = render(art, size, tint)
    except PictureError:
        return None
    file = stored_png(image.tobytes(), image.size)
    cache.put(key, file)
    return PngArt(file)
