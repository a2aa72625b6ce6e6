"""One font, and the words shaped in it. Lengths are ems, and y grows downward."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from cardloom.typeset.outlines import Outline, Segment

BUNDLED_FONTS = Path(__file__).parents[2] / "_bundled" / "fonts"


class Glyph(NamedTuple):
    id: int
    advance: float
    dx: float
    dy: float
    text: str
    """The characters it stands for; empty if an earlier glyph of its cluster has them."""


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    """Shaped text, its glyphs from left to right. Words are shared, so identity is a cache key."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    advance: float


class Font:
    """A face with its variable axes, if any, pinned."""

    def __init__(self, face: hb.Face, variations: Mapping[str, float] | None = None) -> None:
        self.face = face
        self.variations = dict(variations or {})
        self.shaper = hb.Font(face)
        if self.variations:
            self.shaper.set_variations(self.variations)
        self._em: float = 1 / face.upem
        self._words: dict[tuple[str, bool], Word] = {}
        self._outlines: dict[int, Outline] = {}

    def shape(self, text: str, *, right_to_left: bool = False) -> Word:
        word = self._words.get((text, right_to_left))
        if word is None:
            word = self._words[text, right_to_left] = self._shape(text, right_to_left)
        return word

    def _shape(self, text: str, right_to_left: bool) -> Word:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in text])
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        hb.shape(self.shaper, buffer)
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        unclaimed = {a: text[a:b] for a, b in zip(starts, [*starts[1:], len(text)], strict=False)}
        glyphs = tuple(
            Glyph(
                info.codepoint,
                position.x_advance * self._em,
                position.x_offset * self._em,
                -position.y_offset * self._em,
                unclaimed.pop(info.cluster, ""),
            )
            for info, position in zip(infos, buffer.glyph_positions or (), strict=True)
        )
        return Word(self, text, glyphs, sum(glyph.advance for glyph in glyphs))

    def outline(self, glyph: int) -> Outline:
        """A glyph's outline about its origin on the baseline; fill it by the nonzero rule."""
        if glyph not in self._outlines:
            pen = _Pen(self._em)
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = Outline(pen.segments)
        return self._outlines[glyph]


@cache
def bundled_font(file_name: str) -> Font:
    return Font(hb.Face(hb.Blob((BUNDLED_FONTS / file_name).read_bytes())))


_Point = tuple[float, float]


class _Pen:
    """Collects an outline through the fontTools pen protocol, hence the method names."""

    def __init__(self, em: float) -> None:
        self.segments: list[Segment] = []
        self._em = em
        self._last: _Point = (0.0, 0.0)

    def _add(self, command: str, *points: _Point) -> None:
        numbers = tuple(n for x, y in points for n in (x * self._em, -y * self._em))
        self.segments.append((command, numbers))
        self._last = points[-1]

    def moveTo(self, point: _Point) -> None:  # noqa: N802
        self._add("M", point)

    def lineTo(self, point: _Point) -> None:  # noqa: N802
        self._add("L", point)

    def curveTo(self, *points: _Point) -> None:  # noqa: N802
        self._add("C", *points)

    def qCurveTo(self, control: _Point, end: _Point) -> None:  # noqa: N802
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end)
        )
        self._add("C", first, second, end)

    def closePath(self) -> None:  # noqa: N802
        self.segments.append(("Z", ()))
