"""Content hashes of faces, the same in every run.

Printed PDFs store these hashes: a change to how they are made needs a new record version.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from hashlib import blake2b

from cardloom.export.cache import art_digest
from cardloom.typeset.drawing import Drawing, Glyphs, Gradient, Item, Layer, Paint, Path
from cardloom.typeset.fonts.font import Word
from cardloom.typeset.outlines import Outline


class Fingerprints:
    """Covers the pictures' bytes and the glyphs' outlines, but no file's name."""

    def __init__(self, *, exact: bool = False) -> None:
        """`exact` hashes hold for one machine only, and differ whenever a pixel might."""
        self._exact = exact
        self._format: Callable[[tuple[float, ...]], str] = repr if exact else _rounded
        # Faces share most of their parts, so each is serialized once.
        self._numbers = cache(self._format)
        self._outline = cache(self._serialize_outline)
        self._art = cache(art_digest)
        self._word = cache(self._serialize_word)
        self._items: dict[int, tuple[Item, str]] = {}

    def of(self, drawing: Drawing) -> str:
        size = self._numbers((drawing.width, drawing.height))
        if self._exact:
            size += f"{drawing.bleed} {drawing.cut and self._outline(drawing.cut)}"
        return _digest(size, *map(self._item, drawing.items))

    def _item(self, item: Item) -> str:
        known = self._items.get(id(item))
        if known is None:
            # The item is kept, so that no other can take its id.
            known = self._items[id(item)] = item, self._serialize(item)
        return known[1]

    def _serialize(self, item: Item) -> str:
        if isinstance(item, Layer):
            clip = self._outline(item.clip) if item.clip else ""
            items = " ".join(map(self._item, item.items))
            return f"({self._numbers((*item.matrix, item.opacity))} {clip} {items})"
        if isinstance(item, Glyphs):
            words = "".join(map(self._word, item.words))
            return f"{self._numbers((item.x, item.y, item.size))} {item.fill} {words}"
        if isinstance(item, Path):
            text = f"{self._outline(item.outline)} {self._paint(item.fill)} {item.even_odd}"
            if line := item.stroke:
                numbers = line.width, line.dash, line.round, line.gap or line.dash
                return f"{text} {self._paint(line.paint)} {self._numbers(numbers)}"
            return text
        art = self._art(item.art) if self._exact else item.art.digest
        return f"{art} {self._numbers(item.box)} {item.tint}"

    def _paint(self, paint: Paint | None) -> str:
        if isinstance(paint, Gradient):
            return paint.start_color + paint.end_color + self._numbers((*paint.start, *paint.end))
        return paint or ""

    def _serialize_word(self, word: Word) -> str:
        return _digest(
            *(
                self._outline(word.font.outline(glyph)) + self._numbers((advance, dx, dy))
                for glyph, advance, dx, dy, _ in word.glyphs
            )
        )

    def _serialize_outline(self, outline: Outline) -> str:
        return _digest(*(command + self._format(numbers) for command, numbers in outline.segments))


def _rounded(numbers: tuple[float, ...]) -> str:
    """Systems differ in the last digits of a sine. The nudge keeps those off a rounding edge."""
    return "%.4f," * len(numbers) % tuple([number + 1e-9 for number in numbers])


def _digest(*parts: str) -> str:
    return blake2b(" ".join(parts).encode(), digest_size=8).hexdigest()
