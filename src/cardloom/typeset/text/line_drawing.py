"""Lines of shaped pieces to drawn items, in grid units."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import NamedTuple

import uharfbuzz as hb

from cardloom.deck.runs import Run, Style
from cardloom.typeset.drawing import Decoration, Glyphs, Gradient, Item, Paint, Path, Stroke
from cardloom.typeset.fonts.font import Font, Word
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.text.glyph_art import (
    colored_art,
    outer_edge,
    outline_of,
    searchable,
    word_paths,
)
from cardloom.typeset.text.pieces import SCRIPTS, TextPiece
from cardloom.typeset.text.typeface import Typeface

_style_of = attrgetter("text_style")
_Metric = hb.OTMetricsTag
_MIN_RULE_THICKNESS = 0.04


class Slot(NamedTuple):
    """The box that an inline icon or picture fills."""

    run: Run
    box: Box
    shown: Box
    """Where it is drawn: an icon is raised or lowered to stand level with the capitals."""


class LineDrawer:
    """Collects what one shape's lines draw."""

    def __init__(
        self,
        typeface: Typeface,
        size: float,
        paint: Paint | None,
        stroke: Stroke | None = None,
        *,
        is_long: bool = False,
    ) -> None:
        """Text that `is_long` is outlined word by word, since its words come again."""
        self._is_long = is_long
        self._typeface = typeface
        self._size = size
        self._paint = paint
        self._stroke = stroke and stroke._replace(round=True)
        self._strokes: list[Item] = []
        self._fills: list[Item] = []
        self._marks: list[Box] = []
        self.slots: list[Slot] = []
        self.ink: list[Box] = []
        self.colors: set[str] = set()
        self.missing = ""

    @property
    def items(self) -> tuple[Item, ...]:
        """Strokes come first, so that none cuts into a neighbouring letter."""
        return (*self._strokes, *self._fills)

    def add_line(
        self, pieces: Sequence[TextPiece], x: float, top: float, largest: float = 1.0
    ) -> None:
        """Draws pieces from left to right; `top` is the top of the `largest` one's em box."""
        baseline = top + self._typeface.baseline * self._size * largest
        start, ruled = x, False
        marks = self._marks = []
        for (source, style, _, missing, scale), alike in groupby(pieces, _style_of):
            texts, _, words, advances, tops, bottoms, _ = zip(*alike, strict=True)
            drop = SCRIPTS[style.script][1] * style.size
            size, y = self._size * scale, baseline + drop * self._size
            if isinstance(source, Font):
                width = sum(advances) * self._size
                self._add_words(source, words, x, y, size, style, width, min(tops), max(bottoms))
                x += width
            else:
                for advance in advances:
                    box = shown = Box(x, y - self._typeface.baseline * size, size, size)
                    if source.kind == "icon":
                        capitals = self._typeface.regular.metric(_Metric.CAP_HEIGHT)
                        height, dx, dy, aspect = source.inline
                        above = y - (height + capitals) * size / 2
                        shown = Box(
                            x + dx * size, above + dy * size, height * aspect * size, height * size
                        )
                    marks.append(shown)
                    self.slots.append(Slot(source, box, shown))
                    x += advance * self._size
            if missing:
                self.missing += "".join(texts)
            ruled = ruled or style.underline or style.strike
        if ruled:
            self._add_rules(pieces, start, baseline)
        if len(marks) > 1:
            self.ink.append(Box.around(corner for mark in marks for corner in mark.corners()))
        else:
            self.ink += marks

    def _add_words(
        self,
        font: Font,
        words: tuple[Word, ...],
        x: float,
        y: float,
        size: float,
        style: Style,
        width: float,
        top: float,
        bottom: float,
    ) -> None:
        paint = style.color or self._paint
        is_type = not (font.synthetic or font.colored) and (self._is_long or not self._stroke)
        if is_type and isinstance(paint, str):
            glyphs = Glyphs(words, x, y, size, paint)
            self._fills.append(glyphs)
            if self._stroke:
                self._strokes.append(Decoration(tuple(word_paths(glyphs, None, self._stroke))))
            if top < inf:
                self.colors.add(paint)
        else:
            invisible = Glyphs(words, x, y, size, None)
            if font.colored:
                self._fills += colored_art(invisible, paint)
            elif top < inf:
                self._add_outline(outline_of(invisible), paint)
            self._fills.append(invisible._replace(words=tuple(map(searchable, words))))
        if top < inf and (paint or self._stroke or font.colored):
            before, after = _side_bearings(words)
            self._mark(
                Box(
                    x + before * size,
                    y + top * size,
                    width - (before + after) * size,
                    (bottom - top) * size,
                )
            )

    def _add_outline(self, outline: Outline, paint: Paint | None) -> None:
        if self._stroke:
            # A fill hides the strokes of overlapping contours; hollow letters would show them.
            edge = outline if paint else outer_edge(outline, self._size)
            self._strokes.append(Path(edge, None, self._stroke))
        if paint:
            self._fills.append(Path(outline, paint))
        seen = paint or (self._stroke.paint if self._stroke else None)
        if isinstance(seen, Gradient):
            self.colors |= {seen.start_color, seen.end_color}
        elif seen:
            self.colors.add(seen)

    def _mark(self, box: Box) -> None:
        self._marks.append(box.grown(self._stroke.width / 2) if self._stroke else box)

    def _add_rules(self, pieces: Sequence[TextPiece], x: float, baseline: float) -> None:
        """Underlines and strikes follow the main font, to run straight through fallbacks."""
        metric = self._typeface.regular.metric
        thickness = max(metric(_Metric.UNDERLINE_SIZE), _MIN_RULE_THICKNESS) * self._size
        under = max(-metric(_Metric.UNDERLINE_OFFSET), 2 * _MIN_RULE_THICKNESS) * self._size
        through = (metric(_Metric.X_HEIGHT) or 0.5) * 0.55
        for style, alike in groupby(pieces, lambda piece: _rule_style(piece.text_style.style)):
            width = sum(piece.advance for piece in alike) * self._size
            scale, drop = SCRIPTS[style.script]
            middle = (drop - through * scale) * self._size * style.size - thickness / 2
            for wanted, y in (style.underline, under), (style.strike, middle):
                if wanted and width > 0:
                    box = Box(x, baseline + y, width, thickness)
                    self._add_outline(rectangle(box), style.color or self._paint)
                    self._mark(box)
            x += width


def _rule_style(style: Style) -> Style:
    return style._replace(bold=False, italic=False, font="", small_caps=False)


def _side_bearings(words: tuple[Word, ...]) -> tuple[float, float]:
    """The blank before the first ink and after the last."""
    before = after = 0.0
    for word in words:
        if word.ink:
            before += word.ink.x
            break
        before += word.advance
    for word in reversed(words):
        after += word.advance
        if word.ink:
            after -= word.ink.x + word.ink.width
            break
    return before, after
