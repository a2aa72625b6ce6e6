"""How tall a browser will set some HTML, so that the page can fit its text without a script.

Lengths are ems of the surrounding text. Words are measured in the page's own font, so prose is
close to exact; tables and unusual styles are estimates.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser
from typing import Final, NamedTuple

from wcwidth import wcswidth

from cardloom.dvorak.markup import VOID
from cardloom.typeset.fonts.font import Font, bundled_font

LINE: Final = 1.2
GAP: Final = 0.4
MM_PER_POINT: Final = 25.4 / 72

_INDENT = 1.6
_CELL_PADDING = 0.6
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SPACED = (*_HEADINGS, "p", "ul", "ol", "dl", "blockquote", "pre", "hr", "table")
_BLOCKS = (*_SPACED, "div", "li", "dt", "dd", "center", "address", "caption", "tbody", "thead")
_SCALES = {"big": 1.2, "small": 0.84, "sub": 0.84, "sup": 0.84, "h1": 1.25, "h2": 1.25}
_FONT_PIXELS = (10, 13, 16, 18, 24, 32, 48)
_POINTS_PER = {"px": 0.75, "": 0.75, "pt": 1, "mm": 72 / 25.4, "cm": 720 / 25.4, "in": 72}
_LENGTH = re.compile(r"\s*(\d{1,5}(?:\.\d{1,9})?|\.\d{1,9})\s*(px|pt|mm|cm|in|em|%|)\s*")
_PIECES = re.compile(r" |[\u2e80-\ud7ff]|[^ \u2e80-\ud7ff-]*-(?!\d)|[^ \u2e80-\ud7ff]+")


def card_font(bold: bool, italic: bool) -> Font:
    weight = "700Bold" if bold else "400Regular"
    return bundled_font(f"Geist_{weight}_Italic.ttf" if italic else f"Geist_{weight}.ttf")


def measure(markup: str, width_mm: float, points: float, bold: bool = False) -> tuple[float, float]:
    """The width and height in mm of clean HTML wrapped to a width."""
    em = points * MM_PER_POINT
    flow = _Flow(width_mm / em, points)
    flow.block(_tree(markup), _InlineStyle(1, bold, False, False))
    return flow.widest * em, flow.height * em


class _InlineStyle(NamedTuple):
    size: float
    bold: bool
    italic: bool
    other_font: bool


@dataclass
class _Element:
    tag: str
    properties: dict[str, str] = field(default_factory=dict)
    children: list[_Element | str] = field(default_factory=list)


class _TreeBuilder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        properties = {name: value or "" for name, value in attrs}
        properties |= re.findall(r"([\w-]+)\s*:\s*([^;]*)", properties.get("style", ""))
        element = _Element(tag, properties)
        self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self.open[-1].tag == tag and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


@lru_cache(maxsize=16)
def _tree(markup: str) -> _Element:
    builder = _TreeBuilder()
    builder.feed(markup)
    builder.close()
    return builder.open[0]


class _Flow:
    def __init__(self, width: float, points: float) -> None:
        self.height = self.widest = 0.0
        self._width = max(width, 1)
        self._points = points
        self._x = self._line = self._space = self._gap = 0.0

    def block(self, element: _Element, style: _InlineStyle) -> None:
        gap = GAP * style.size if element.tag in _SPACED else 0
        indent = _INDENT * style.size if element.tag in ("ul", "ol", "dd", "blockquote") else 0
        self._end_line(gap)
        width, self._width = self._width, max(self._width - indent, 1)
        self._contents(element, style)
        self._end_line(gap)
        self._width = width

    def _contents(self, element: _Element, style: _InlineStyle) -> None:
        for child in element.children:
            if isinstance(child, str):
                self._words(child, style)
            else:
                self._element(child, self._styled(child, style))

    def _element(self, element: _Element, style: _InlineStyle) -> None:
        if element.tag == "br":
            self._place(0, LINE * style.size)
            self._end_line()
        elif element.tag == "img":
            width, height = (
                self._length(element.properties.get(side, ""), style.size) or style.size
                for side in ("width", "height")
            )
            self._place(min(width, self._width), max(height, LINE * style.size))
        elif element.tag == "tr":
            self._row([cell for cell in element.children if isinstance(cell, _Element)], style)
        elif element.tag in _BLOCKS:
            self.block(element, style)
        else:
            self._contents(element, style)

    def _row(self, cells: list[_Element], style: _InlineStyle) -> None:
        padding = 3 * 0.75 / self._points
        tallest = 0.0
        for cell in cells:
            flow = _Flow(self._width / len(cells) - padding - _CELL_PADDING, self._points)
            flow.block(cell, self._styled(cell, style))
            tallest = max(tallest, flow.height)
        self._place(0, tallest + padding)
        self._end_line()

    def _words(self, text: str, style: _InlineStyle) -> None:
        for piece in _PIECES.findall(text):
            word = card_font(style.bold, style.italic).shape(piece)
            advance = word.advance
            if style.other_font or not all(glyph.id for glyph in word.glyphs):
                advance = 0.62 * max(wcswidth(piece), len(piece) / 2)
            if piece == " ":
                self._space = advance * style.size
            else:
                self._place(advance * style.size, LINE * max(style.size, 1))

    def _place(self, width: float, height: float) -> None:
        if self._x and self._x + self._space + width > self._width * 0.995:
            self._end_line()
        self._x += width + (self._space if self._x else 0)
        self.widest = max(self.widest, min(self._x, self._width))
        broken, self._x = divmod(self._x, self._width * 1.001)
        self.height += self._gap + broken * height
        self._line = max(self._line, height)
        self._space = self._gap = 0

    def _end_line(self, gap: float = 0) -> None:
        self.height += self._line
        self._x = self._line = self._space = 0
        self._gap = max(self._gap, gap) if self.height else 0

    def _styled(self, element: _Element, style: _InlineStyle) -> _InlineStyle:
        tag, given = element.tag, element.properties
        size = style.size * _SCALES.get(tag, 1)
        if step := re.fullmatch(r"([+-]?)(\d)", given.get("size", "").strip()):
            number = int(step[0]) + (3 if step[1] else 0)
            size = _FONT_PIXELS[min(max(number, 1), 7) - 1] * 0.75 / self._points
        return _InlineStyle(
            min(self._length(given.get("font-size", ""), style.size) or size, 1000),
            style.bold or tag in ("b", "strong", "th", *_HEADINGS) or "font-weight" in given,
            style.italic or tag in ("i", "em", "cite") or "font-style" in given,
            style.other_font
            or tag in ("code", "tt", "pre", "kbd", "samp")
            or not given.keys().isdisjoint(("face", "font-family", "text-transform")),
        )

    def _length(self, text: str, em: float) -> float:
        if not (found := _LENGTH.fullmatch(text)):
            return 0
        relative = {"em": em, "%": em / 100}
        return float(found[1]) * (relative.get(found[2]) or _POINTS_PER[found[2]] / self._points)
