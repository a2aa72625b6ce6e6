"""Drawing items to SVG elements, with each distinct thing defined once."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from unicodedata import bidirectional

from cardloom.deck.colors import WHITE
from cardloom.export.options import MM_PER_INCH
from cardloom.export.svg import pictures
from cardloom.export.svg.syntax import (
    EM,
    MAX_SIZE,
    escape,
    glyph_data,
    number,
    numbers,
    path_data,
    transform,
)
from cardloom.typeset.drawing import Glyphs, Item, Layer, Paint, Path, Picture, Stroke
from cardloom.typeset.fonts.font import Word
from cardloom.typeset.geometry import IDENTITY, Matrix
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pictures import Art

ROOT_STYLE = 'stroke-miterlimit="10" font-family="sans-serif" xml:space="preserve"'
"""Attributes for the `svg` element that holds a painter's work."""

_SHARED_SEGMENTS = 16
_SHORTEST_DASH = 1e-3


class SvgPainter:
    """Paints for one document, which must also hold `definitions()`, asked for last."""

    def __init__(self, dpi: float) -> None:
        self._pixels_per_mm = dpi / MM_PER_INCH
        self._names: dict[tuple[str, str], str] = {}
        self._words: dict[Word, list[tuple[str, float, str]]] = {}
        self._pictures: dict[tuple[Art, str], tuple[str, int, int]] = {}

    def paint(self, items: Iterable[Item], to_mm: Matrix = IDENTITY) -> str:
        parts = []
        for item in items:
            if isinstance(item, Glyphs):
                parts.append(self._glyphs(item))
            elif isinstance(item, Path):
                parts.append(self._path(item))
            elif isinstance(item, Layer):
                parts.append(self._layer(item, to_mm))
            else:
                parts.append(self._picture(item, to_mm))
        return "".join(parts)

    def definitions(self) -> str:
        return "".join(self.definition_parts())

    def definition_parts(self) -> Iterator[str]:
        """Each picture is encoded only when it is reached."""
        yield "<defs>"
        for (tag, rest), name in self._names.items():
            yield f'<{tag} id="{name}"{rest}'
        for (art, tint), (name, width, height) in self._pictures.items():
            yield pictures.definition(name, art, tint, (width, height))
        yield "</defs>"

    def _define(self, tag: str, rest: str) -> str:
        return self._names.setdefault((tag, rest), f"d{len(self._names):x}")

    def _layer(self, layer: Layer, to_mm: Matrix) -> str:
        items, matrix, clip, opacity = layer
        if not opacity > 0 or matrix.inverse() is None or (clip and not clip.segments):
            return ""
        inside = self.paint(items, matrix.then(to_mm))
        attributes = transform(matrix)
        if clip:
            name = self._define("clipPath", f'><path d="{path_data(clip)}"/></clipPath>')
            attributes += f' clip-path="url(#{name})"'
        if opacity < 1:
            attributes += f' opacity="{number(opacity)}"'
        return f"<g{attributes}>{inside}</g>" if attributes and inside else inside

    def _path(self, path: Path) -> str:
        outline, fill, stroke, even_odd = path
        if not outline.segments:
            return ""
        style = f' fill="{self._ink(fill) if fill else "none"}"'
        if even_odd:
            style += ' fill-rule="evenodd"'
        if stroke and stroke.width > 0:
            style += f' stroke="{self._ink(stroke.paint)}"{_pen(stroke)}'
        return f"{self._shape(outline)}{style}/>"

    def _shape(self, outline: Outline) -> str:
        data = f' d="{path_data(outline)}"'
        if len(outline.segments) <= _SHARED_SEGMENTS:
            return f"<path{data}"
        return f'<use xlink:href="#{self._define("path", f"{data}/>")}"'

    def _ink(self, paint: Paint) -> str:
        if isinstance(paint, str):
            return paint
        x1, y1, x2, y2 = map(number, (*paint.start, *paint.end))
        gradient = (
            f' gradientUnits="userSpaceOnUse" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}">'
            f'<stop stop-color="{paint.start_color}"/>'
            f'<stop offset="1" stop-color="{paint.end_color}"/></linearGradient>'
        )
        return f"url(#{self._define('linearGradient', gradient)})"

    def _glyphs(self, glyphs: Glyphs) -> str:
        """Outlines to see, under unseen text to search, copy and read aloud."""
        words, x, y, size, fill = glyphs
        if not words or not size > 0:
            return ""
        parts = []
        pen = 0.0
        for word in words:
            if fill:
                if word not in self._words:
                    self._words[word] = list(self._spell(word))
                parts += [
                    f'<use xlink:href="#{name}" x="{(pen + along) * EM:.0f}"{rise}/>'
                    for name, along, rise in self._words[word]
                ]
            pen += word.advance
        if (text := _reading(words)).strip() and pen > 0:
            parts.append(
                f'<text font-size="{EM}" fill-opacity="0" textLength="{pen * EM:.0f}" '
                f'lengthAdjust="spacingAndGlyphs">{escape(text)}</text>'
            )
        placing = numbers((size / EM, 0, 0, size / EM, x, y))
        return f'<g transform="matrix({placing})" fill="{fill or WHITE}">{"".join(parts)}</g>'

    def _spell(self, word: Word) -> Iterator[tuple[str, float, str]]:
        pen = 0.0
        for glyph in word.glyphs:
            if data := glyph_data(word.font.outline(glyph.id)):
                rise = f' y="{glyph.dy * EM:.0f}"' if glyph.dy else ""
                yield self._define("path", f' d="{data}"/>'), pen + glyph.dx, rise
            pen += glyph.advance

    def _picture(self, picture: Picture, to_mm: Matrix) -> str:
        art, box, tint = picture
        if box.is_empty:
            return ""
        size_mm = box.width * to_mm.stretch[0], box.height * to_mm.stretch[1]
        across, down = (math.ceil(min(MAX_SIZE, side * self._pixels_per_mm)) for side in size_mm)
        name, width, height = self._pictures.get((art, tint), (f"p{len(self._pictures):x}", 1, 1))
        self._pictures[art, tint] = name, max(width, across), max(height, down)
        own_width, own_height = pictures.defined_size(art)
        placing = Matrix(box.width / own_width, 0, 0, box.height / own_height, box.x, box.y)
        sampling = pictures.image_rendering(art, *size_mm)
        return f'<use xlink:href="#{name}"{transform(placing)}{sampling}/>'


def _pen(stroke: Stroke) -> str:
    pen = f' stroke-width="{number(stroke.width)}"'
    if stroke.round:
        pen += ' stroke-linecap="round" stroke-linejoin="round"'
    if stroke.dash >= _SHORTEST_DASH:
        gap = stroke.dash if stroke.gap is None else stroke.gap
        pen += f' stroke-dasharray="{numbers((stroke.dash, gap))}"'
    return pen


def _reading(words: tuple[Word, ...]) -> str:
    """The words' text in the order it is read. They stand in the order they are seen."""
    text = "".join([word.text for word in words])
    if not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text):
        return "".join([word.text for word in reversed(words)])
    return text
