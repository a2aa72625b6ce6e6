"""A drawing as the page paints it on a canvas.

A browser takes some 20 ms to open a card's SVG, which is too long to spend on every card in view
at each keystroke. Here each outline is sent once, and a face is a short list that refers to them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import cast

from cardloom.export.options import MM_PER_INCH
from cardloom.export.svg.pictures import image_rendering
from cardloom.export.svg.syntax import MAX_SIZE, path_data
from cardloom.server.studio.protocol import DisplayItem, DisplayList, OutlineData, StrokeStyle
from cardloom.typeset.drawing import Drawing, Glyphs, Item, Layer, Path, Picture
from cardloom.typeset.fonts.font import Word
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline

PictureAddress = Callable[[Picture, tuple[int, int], str], str]
"""Returns the address of a picture's art, at a size in pixels and with its `image_rendering`."""

_MAX_SIDE = 3000
_SIZE_STEP = 32
_MAX_REMEMBERED = 50_000
"""Each step of a drag makes new outlines. One that is forgotten is sent again, as a new one."""


class DisplayListEncoder:
    """Remembers which outlines one page has been sent."""

    def __init__(self) -> None:
        self._numbers: dict[Outline | Word, int] = {}
        self._next_number = count()
        self._new: dict[int, OutlineData] = {}

    def encode(self, drawing: Drawing, dpi: float, address_of: PictureAddress) -> DisplayList:
        if len(self._numbers) > _MAX_REMEMBERED:
            self._numbers.clear()
        items = list(self._items(drawing.items, IDENTITY, dpi / MM_PER_INCH, address_of))
        outlines, self._new = self._new, {}
        return {"items": items, "outlines": outlines}

    def _items(
        self, items: Iterable[Item], to_mm: Matrix, per_mm: float, address_of: PictureAddress
    ) -> Iterator[DisplayItem]:
        for item in items:
            if isinstance(item, Layer):
                inside = list(self._items(item.items, item.matrix.then(to_mm), per_mm, address_of))
                clip = self._number(item.clip) if item.clip else None
                matrix = Matrix(*map(_rounded, item.matrix))
                yield {"items": inside, "matrix": matrix, "clip": clip, "opacity": item.opacity}
            elif isinstance(item, Path):
                yield {
                    "outline": self._number(item.outline),
                    "fill": item.fill,
                    "stroke": cast(StrokeStyle, item.stroke._asdict()) if item.stroke else None,
                    "evenOdd": item.even_odd,
                }
            elif isinstance(item, Glyphs) and item.fill:
                at = _rounded(item.x), _rounded(item.y), _rounded(item.size)
                yield {"words": list(self._words(item)), "at": at, "fill": item.fill}
            elif isinstance(item, Picture) and not item.box.is_empty:
                width, height = (
                    int(min(side * stretch * per_mm, _MAX_SIDE) // _SIZE_STEP + 1) * _SIZE_STEP
                    for side, stretch in zip(item.box[2:], to_mm.stretch, strict=True)
                )
                box, (across, down) = Box(*map(_rounded, item.box)), to_mm.stretch
                sampling = image_rendering(item.art, box.width * across, box.height * down)
                yield {"picture": address_of(item, (width, height), sampling), "box": box}

    def _words(self, glyphs: Glyphs) -> Iterator[tuple[int, float]]:
        pen = 0.0
        for word in glyphs.words:
            if word.ink:
                yield self._number(word), round(pen, 4)
            pen += word.advance

    def _glyph_outlines(self, word: Word) -> Iterator[tuple[int, float, float]]:
        pen = 0.0
        for glyph in word.glyphs:
            yield self._number(word.font.outline(glyph.id)), round(pen + glyph.dx, 4), glyph.dy
            pen += glyph.advance

    def _number(self, shape: Outline | Word) -> int:
        number = self._numbers.get(shape)
        if number is None:
            # A word's glyphs get their numbers first, so that the page can read them in order.
            data = (
                path_data(shape)
                if isinstance(shape, Outline)
                else list(self._glyph_outlines(shape))
            )
            number = self._numbers[shape] = next(self._next_number)
            self._new[number] = data
        return number


def _rounded(value: float) -> float:
    return round(value, 6) if abs(value) < MAX_SIZE else MAX_SIZE
