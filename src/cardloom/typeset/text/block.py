"""Text layout: a Text or TextBox to a block of positioned glyphs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cardloom.deck.runs import Run
from cardloom.deck.shapes import Boxed, Text, TextBox
from cardloom.typeset.drawing import Item
from cardloom.typeset.fonts.characters import is_simple, region_of
from cardloom.typeset.geometry import ALIGNMENTS, Box
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.text.font_book import FontBook
from cardloom.typeset.text.line_drawing import LineDrawer, Slot
from cardloom.typeset.text.pieces import SLOT, Paragraph, TextPiece
from cardloom.typeset.text.typeface import Typeface
from cardloom.typeset.text.wrapping import (
    BadBreak,
    WrappedLine,
    bad_breaks,
    justified,
    visual_order,
    wrap,
)

MAX_LOST_LINES = 100
"""Lines that do not fit are counted no further, since counting means shaping them."""

_DESCENT = 0.25
_ROUNDING = 1e-9
_MAX_SIZE = 1e9
_MAX_LINES = 10**9
_MAX_CACHED_BLOCKS = 10_000
_PLACING = {field.name for field in fields(Boxed)}
_content_of = {
    kind: attrgetter(*(field.name for field in fields(kind) if field.name not in _PLACING))
    for kind in (Text, TextBox)
}
_advance_of = attrgetter("advance")
_text_of = attrgetter("text")


class Block(NamedTuple):
    """Set text, in grid units from the top left of its shape's box."""

    width: float
    height: float
    items: tuple[Item, ...]
    slots: tuple[Slot, ...]
    ink: tuple[Box, ...]
    """A tight box around what each line draws, slots included. Blank lines have none."""
    colors: frozenset[str]
    """Those of the letters that can be seen."""
    size: float
    clipped: bool
    shrunk: bool
    lines: tuple[str, ...]
    """The lines that were kept, with U+FFFC for each slot."""
    lost_lines: int
    missing: str
    """The characters, each once, that no font has. They are drawn as boxes."""
    unknown_font: bool
    bad_breaks: tuple[BadBreak, ...] = ()


_block_caches: WeakKeyDictionary[FontBook, dict[object, Block]] = WeakKeyDictionary()


def set_text(shape: Text | TextBox, fonts: FontBook) -> Block:
    """Shapes that differ only in where they go share one block."""
    key = _content_of[type(shape)](shape)
    cache = _block_caches.setdefault(fonts, {})
    block = cache.get(key)
    if block is None:
        if len(cache) >= _MAX_CACHED_BLOCKS:
            cache.clear()
        block = cache[key] = _set(shape, fonts)
    return block


def _set(shape: Text | TextBox, fonts: FontBook) -> Block:
    runs = shape.runs
    text = "".join([run.value if run.kind == "text" else SLOT for run in runs])
    if not text.isascii():
        # Half of a surrogate pair is no character, and libraries refuse it.
        runs = tuple(r._replace(value=re.sub("[\ud800-\udfff]", "\ufffd", r.value)) for r in runs)
    typeface = fonts.typeface(shape.font, region_of(text))
    if isinstance(shape, Text):
        return _set_line(shape, typeface.paragraph(runs), typeface, needs_bidi=not is_simple(text))
    paragraphs = [typeface.paragraph(part) for part in _split(runs)]
    return _set_box(shape, paragraphs, typeface, text)


def _set_line(shape: Text, paragraph: Paragraph, typeface: Typeface, *, needs_bidi: bool) -> Block:
    pieces = WrappedLine(*paragraph, "paragraph").pieces
    advance = sum(map(_advance_of, pieces))
    size = height = _drawable(shape.size)
    shrunk = shape.max_width is not None and 0 < shape.max_width < advance * size
    if shrunk and shape.max_width:
        size = shape.max_width / advance
    width = advance * size
    if shape.gradient_to is None and shape.stroke is None:
        drawer = LineDrawer(typeface, size, shape.color)
    else:
        stroke = stroke_of(shape)
        paint = fill_of(shape, Box(0.0, (height - size) / 2, width, size))
        drawer = LineDrawer(typeface, size, paint, stroke and stroke._replace(round=True))
    if size:
        drawer.add_line(visual_order(pieces) if needs_bidi else pieces, 0.0, (height - size) / 2)
    final = size if shrunk else shape.size
    return _block(width, height, drawer, final, shrunk, [_text(pieces)], 0, typeface)


def _set_box(shape: TextBox, paragraphs: list[Paragraph], typeface: Typeface, text: str) -> Block:
    blank = not text.strip()
    final, lines, lost = _fit(shape, paragraphs, typeface, may_shrink=not blank)
    size = _drawable(final)
    pitch = shape.line_height * size
    if shape.height is None:
        height, top = max(len(lines) * pitch, 0.0) if text else 0.0, 0.0
    else:
        height = shape.height
        filled = (len(lines) - 1) * pitch + (typeface.baseline + _DESCENT) * size
        top = max(height - filled, 0.0) * ALIGNMENTS[shape.valign]
    drawer = LineDrawer(typeface, size, shape.color)
    needs_bidi = not is_simple(text)
    texts = []
    for number, line in enumerate(lines):
        pieces, align = line.pieces, shape.align
        texts.append(_text(pieces))
        if not size:
            continue
        if align == "justify":
            align = "right" if line.level % 2 else "left"
            if line.ends_at != "paragraph":
                pieces = justified(line, shape.width / size)
        x = 0.0
        if align != "left":
            x = (shape.width - sum(map(_advance_of, pieces)) * size) * ALIGNMENTS[align]
        drawer.add_line(visual_order(pieces) if needs_bidi else pieces, x, top + number * pitch)
    shrunk = final < shape.size
    lost = 0 if blank else lost
    block = _block(shape.width, height, drawer, final, shrunk, texts, lost, typeface)
    return block._replace(bad_breaks=tuple(bad_breaks(lines, texts)))


def _fit(
    shape: TextBox, paragraphs: list[Paragraph], typeface: Typeface, *, may_shrink: bool
) -> tuple[float, list[WrappedLine], int]:
    """The final size, the lines that the box holds, and how many more there are."""
    sizes = [shape.size]
    if may_shrink and shape.overflow == "shrink" and _drawable(shape.size):
        sizes += _smaller_sizes(shape.size, shape.min_size)
    for size in sizes:
        em = _drawable(size)
        lines = wrap(paragraphs, shape.width / em + _ROUNDING if em else inf, typeface)
        kept = list(islice(lines, _capacity(shape.height, shape.line_height * em)))
        if next(lines, None) is None:
            return size, kept, 0
    return size, kept, 1 + sum(1 for _ in islice(lines, MAX_LOST_LINES - 1))


def _smaller_sizes(size: float, min_size: float | None) -> list[float]:
    steps = [size * percent / 100 for percent in range(95, 0 if min_size is not None else 55, -5)]
    if min_size is None or min_size <= 0:
        return steps
    return [*(step for step in steps if step > min_size), min_size] if min_size < size else []


def _capacity(height: float | None, pitch: float) -> int:
    """The largest count of lines with `count * pitch <= height`."""
    if height is not None and height < 0:
        return 0
    if height is None or not (pitch > 0 and height / pitch < _MAX_LINES):
        return _MAX_LINES
    count = int(height / pitch) + 1
    while count and count * pitch > height:
        count -= 1
    return count


def _drawable(size: float) -> float:
    """A size at which nothing can be drawn counts as zero."""
    return min(size, _MAX_SIZE) if size > _ROUNDING else 0.0


def _split(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """The runs of each paragraph."""
    paragraph: list[Run] = []
    for run in runs:
        if run.kind != "text" or "\n" not in run.value:
            paragraph.append(run)
            continue
        for number, part in enumerate(run.value.split("\n")):
            if number:
                yield paragraph
                paragraph = []
            if part:
                paragraph.append(run._replace(value=part))
    yield paragraph


def _text(pieces: list[TextPiece]) -> str:
    return "".join(map(_text_of, pieces))


def _block(
    width: float,
    height: float,
    drawer: LineDrawer,
    size: float,
    shrunk: bool,
    lines: list[str],
    lost: int,
    typeface: Typeface,
) -> Block:
    return Block(
        width,
        height,
        drawer.items,
        tuple(drawer.slots),
        tuple(drawer.ink),
        frozenset(drawer.colors),
        size,
        lost > 0,
        shrunk,
        tuple(lines),
        lost,
        drawer.missing and "".join(dict.fromkeys(drawer.missing)),
        typeface.unknown,
    )
