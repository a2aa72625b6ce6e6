"""One font, and the words shaped in it. Lengths are ems, and y grows downward."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, OutlinePen

BUNDLED_FONTS = Path(__file__).parents[2] / "_bundled" / "fonts"

_MAX_CACHED_WORDS = 50_000
_SYNTHETIC_BOLD = 0.025
_SYNTHETIC_SLANT = 0.2
_JOINED_SCRIPTS = ("Arab", "Syrc", "Mong", "Nkoo", "Deva", "Beng", "Guru")


class Glyph(NamedTuple):
    id: int
    advance: float
    dx: float
    dy: float
    text: str
    """The characters it stands for; empty if an earlier glyph of its cluster has them."""


class Shaping(NamedTuple):
    """What decides a word's glyphs, besides its font and its text."""

    language: str = ""
    spacing: float = 0.0
    """Added after each letter."""
    features: tuple[tuple[str, bool], ...] = ()


PLAIN = Shaping()
SMALL_CAPS = ("smcp", True)


@dataclass(frozen=True, eq=False, slots=True)
class Word:
    """Shaped text, its glyphs from left to right. Words are shared, so identity is a cache key."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]
    advance: float
    ink: Box | None = None
    """The box around its marks, about its origin on the baseline; None for a blank."""


class Font:
    """A face with its variable axes, if any, pinned.

    `embolden` and `slant` synthesise a style that the family lacks. They change the outlines
    but not the face, so such a font is `synthetic` and must be drawn as paths.
    """

    def __init__(
        self,
        face: hb.Face,
        variations: Mapping[str, float] | None = None,
        *,
        embolden: bool = False,
        slant: bool = False,
    ) -> None:
        self.face = face
        self.variations = dict(variations or {})
        self.shaper = hb.Font(face)
        if self.variations:
            self.shaper.set_variations(self.variations)
        if embolden:
            self.shaper.synthetic_bold = _SYNTHETIC_BOLD
        if slant:
            self.shaper.synthetic_slant = _SYNTHETIC_SLANT
        self.synthetic = embolden or slant
        self.colored = is_colored(face)
        self._em: float = 1 / face.upem
        self._word_cache: dict[tuple[str, bool, str, str, Shaping], Word] = {}
        self._outline_cache: dict[int, Outline] = {}
        self._bounds_cache: dict[int, Box | None] = {}

    def shape(
        self,
        text: str,
        shaping: Shaping = PLAIN,
        *,
        right_to_left: bool = False,
        before: str = "",
        after: str = "",
    ) -> Word:
        """`before` and `after` are not drawn, but letters that join reach out to them."""
        key = text, right_to_left, before, after, shaping
        word = self._word_cache.get(key)
        if word is None:
            if len(self._word_cache) >= _MAX_CACHED_WORDS:
                self._word_cache.clear()
            word = self._word_cache[key] = self._shape(*key)
        return word

    def ligature(self, code: str) -> Word:
        """Shape an icon font's code, which may be one of its discretionary ligatures."""
        return self._shape(code, False, "", "", Shaping(features=(("dlig", True),)))

    def has_small_capital(self, letter: str) -> bool:
        small = self.shape(letter, Shaping(features=(SMALL_CAPS,)))
        return small.glyphs[0].id != self.shape(letter).glyphs[0].id

    def _shape(
        self,
        text: str,
        right_to_left: bool,
        before: str,
        after: str,
        shaping: Shaping,
    ) -> Word:
        whole = before + text
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, whole + after)), len(before), len(text))
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if right_to_left else "ltr"
        if shaping.language:
            buffer.language = shaping.language
        features = dict(shaping.features)
        spacing = 0.0 if buffer.script in _JOINED_SCRIPTS else shaping.spacing
        if spacing:
            features |= {"liga": False, "clig": False}
        hb.shape(self.shaper, buffer, features)
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        unclaimed = {a: whole[a:b] for a, b in pairwise([*starts, len(whole)])}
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
        if spacing:
            # After a whole cluster, so that accents stay on their letter.
            ends = pairwise([*(info.cluster for info in infos), -1])
            glyphs = tuple(
                glyph._replace(advance=glyph.advance + spacing) if own != following else glyph
                for glyph, (own, following) in zip(glyphs, ends, strict=True)
            )
        return Word(self, text, glyphs, sum(glyph.advance for glyph in glyphs), self._ink(glyphs))

    def _ink(self, glyphs: tuple[Glyph, ...]) -> Box | None:
        xs: list[float] = []
        ys: list[float] = []
        pen = 0.0
        for glyph, advance, dx, dy, _ in glyphs:
            if bounds := self.bounds(glyph):
                x, y, width, height = bounds
                xs += pen + dx + x, pen + dx + x + width
                ys += dy + y, dy + y + height
            pen += advance
        if not xs:
            return None
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    def bounds(self, glyph: int) -> Box | None:
        """The box around a glyph, about its origin on the baseline; None for a blank."""
        if glyph not in self._bounds_cache:
            x, y, width, height = self.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0)
            box = Box(x * self._em, -y * self._em, width * self._em, -height * self._em)
            self._bounds_cache[glyph] = box if width and height else None
        return self._bounds_cache[glyph]

    def metric(self, tag: hb.OTMetricsTag) -> float:
        """One of the font's measures, or HarfBuzz's estimate of it. Upward is positive."""
        return float(self.shaper.get_metric_position_with_fallback(tag) * self._em)

    def outline(self, glyph: int) -> Outline:
        """A glyph's outline about its origin on the baseline; fill it by the nonzero rule."""
        if glyph not in self._outline_cache:
            pen = OutlinePen(self._em, -self._em)
            self.shaper.draw_glyph_with_pen(glyph, pen)
            self._outline_cache[glyph] = Outline(pen.segments)
        return self._outline_cache[glyph]


def is_colored(face: hb.Face) -> bool:
    """Whether it has colour glyphs of a kind that can be drawn: flat layers or bitmaps."""
    return bool(face.has_color_layers or face.has_color_png)


@cache
def bundled_font(file_name: str) -> Font:
    return Font(hb.Face(hb.Blob((BUNDLED_FONTS / file_name).read_bytes())))
