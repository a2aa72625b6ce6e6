"""A drawing as the page paints it on a canvas.

A browser takes some 20 ms to open a card's SVG, which is too long to spend on every card in view
at each keystroke. Here each outline is sent once, and a face is a short list that refers to them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cardloom.export.options import MM_PER_INCH
from cardloom.export.svg.syntax import MAX_SIZE, path_data
from cardloom.typeset.drawing import Drawing, Glyphs, Item, Layer, Path, Picture
from cardloom.typeset.geometry import IDENTITY, Matrix
from cardloom.typeset.outlines import Outline
from cardloom.typeset.text.font import Word

HangArt = Callable[[Picture, tuple[int, int]], str]
"""Gives the address of a picture's art, at a size in pixels."""

_MAX_SIDE = 3000
_SIZE_STEP = 32


class DisplayList:
    """Remembers which outlines one page has been sent."""

    def __init__(self) -> None:
        self._numbers: dict[Outline | Word, int] = {}
        self._new: dict[int, object] = {}

    def of(self, drawing: Drawing, dpi: float, put: HangArt) -> dict[str, Any]:
        items = list(self._items(drawing.items, IDENTITY, dpi / MM_PER_INCH, put))
        outlines, self._new = self._new, {}
        return {"items": items, "outlines": outlines}

    def _items(
        self, items: Iterable[Item], to_mm: Matrix, per_mm: float, put: HangArt
    ) -> Iterator[dict[str, Any]]:
        for item in items:
            if isinstance(item, Layer):
                inside = list(self._items(item.items, item.matrix.then(to_mm), per_mm, put))
                clip = item.clip and self._number(item.clip)
                matrix = _tidy(item.matrix)
                yield {"items": inside, "matrix": matrix, "clip": clip, "opacity": item.opacity}
            elif isinstance(item, Path):
                yield {
                    "outline": self._number(item.outline),
                    "fill": item.fill,
                    "stroke": item.stroke and item.stroke._asdict(),
                    "evenOdd": item.even_odd,
                }
            elif isinstance(item, Glyphs) and item.fill:
                at = _tidy((item.x, item.y, item.size))
                yield {"words": list(self._words(item)), "at": at, "fill": item.fill}
            elif isinstance(item, Picture) and not item.box.is_empty:
                width, height = (
                    int(min(side * stretch * per_mm, _MAX_SIDE) // _SIZE_STEP + 1) * _SIZE_STEP
                    for side, stretch in zip(item.box[2:], to_mm.stretch, strict=True)
                )
                yield {"picture": put(item, (width, height)), "box": _tidy(item.box)}

    def _words(self, glyphs: Glyphs) -> Iterator[tuple[int, float]]:
        """Each word's outline, and how far along the line it stands, in ems."""
        pen = 0.0
        for word in glyphs.words:
            if word.ink:
                yield self._number(word), round(pen, 4)
            pen += word.advance

    def _spelling(self, word: Word) -> Iterator[tuple[int, float, float]]:
        pen = 0.0
        for glyph in word.glyphs:
            yield self._number(word.font.outline(glyph.id)), round(pen + glyph.dx, 4), glyph.dy
            pen += glyph.advance

    def _number(self, thing: Outline | Word) -> int:
        number = self._numbers.get(thing)
        if number is None:
            # A word's glyphs get their numbers first, so that the page can read them in order.
            data = path_data(thing) if isinstance(thing, Outline) else list(self._spelling(thing))
            number = self._numbers[thing] = len(self._numbers)
            self._new[number] = data
        return number


def _tidy(values: Iterable[float]) -> list[float]:
    return [round(value, 6) if abs(value) < MAX_SIZE else MAX_SIZE for value in values]
