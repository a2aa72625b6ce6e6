"""Text layout: a Text or TextBox to a block of positioned glyphs."""

from __future__ import annotations

import re
from dataclasses import fields, replace
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cardloom.deck.runs import Run
from cardloom.deck.shapes import Boxed, Text, TextBox
from cardloom.typeset.drawing import Item
from cardloom.typeset.fonts.characters import is_simple, region_of
from cardloom.typeset.fonts.font import Shaping
from cardloom.typeset.geometry import ALIGNMENTS, Box
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.text.font_book import FontBook
from cardloom.typeset.text.line_drawing import LineDrawer, Slot
from cardloom.typeset.text.lists import paragraphs_of
from cardloom.typeset.text.pieces import SLOT, Paragraph, TextPiece
from cardloom.typeset.text.quotes import with_curly_quotes
from cardloom.typeset.text.text_area import DESCENT, TextArea, WrappedLine
from cardloom.typeset.text.typeface import Typeface
from cardloom.typeset.text.wrapping import BadBreak, bad_breaks, justified, visual_order, wrap

MAX_LOST_LINES = 100
"""Lines that do not fit are counted no further, since counting means shaping them."""

_ROUNDING = 1e-9
_MAX_SIZE = 1e9
_MAX_SPACING = 100.0
_LOWERING_STEPS = 10
_MAX_CACHED_BLOCKS = 10_000
_SURROGATE = "[\ud800-\udfff]"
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
    unknown_fonts: tuple[str, ...]
    """The names that no font has."""
    bad_breaks: tuple[BadBreak, ...] = ()
    language: str = ""


_block_caches: WeakKeyDictionary[FontBook, dict[object, Block]] = WeakKeyDictionary()


def set_text(shape: Text | TextBox, fonts: FontBook, language: str = "") -> Block:
    """Shapes that differ only in where they go share one block."""
    key = _content_of[type(shape)](shape), language
    cache = _block_caches.setdefault(fonts, {})
    block = cache.get(key)
    if block is None:
        if len(cache) >= _MAX_CACHED_BLOCKS:
            cache.clear()
        block = cache[key] = _set(shape, fonts, language)
    return block


def _set(shape: Text | TextBox, fonts: FontBook, language: str) -> Block:
    if shape.curly_quotes:
        shape = replace(shape, runs=with_curly_quotes(shape.runs, language))
    text = "".join([run.value if run.kind == "text" else SLOT for run in shape.runs])
    if isinstance(shape, TextBox) and shape.bullet:
        shape = replace(shape, bullet_runs=_prepared(shape.bullet_runs, small_caps=False))
    if shape.small_caps or (not text.isascii() and re.search(_SURROGATE, text)):
        shape = replace(shape, runs=_prepared(shape.runs, small_caps=shape.small_caps))
    spacing = shape.letter_spacing / shape.size if _drawable(shape.size) else 0.0
    shaping = Shaping(language, min(max(spacing, -1.0), _MAX_SPACING))
    typeface = fonts.typeface(shape.font, region_of(text, language), shaping)
    if isinstance(shape, Text):
        paragraph = typeface.paragraph(shape.runs)
        return _set_line(shape, paragraph, typeface, needs_bidi=not is_simple(text))
    return _set_box(shape, paragraphs_of(shape, typeface), typeface, text)


def _prepared(runs: tuple[Run, ...], *, small_caps: bool) -> tuple[Run, ...]:
    """Half of a surrogate pair is no character, and libraries refuse it."""
    return tuple(
        run._replace(
            value=re.sub(_SURROGATE, "\ufffd", run.value),
            style=run.style._replace(small_caps=small_caps or run.style.small_caps),
        )
        for run in runs
    )


def _set_line(shape: Text, paragraph: Paragraph, typeface: Typeface, *, needs_bidi: bool) -> Block:
    pieces = [piece for unit in paragraph.units for piece in unit.pieces]
    advance = _advance(pieces, typeface)
    size = height = _drawable(shape.size)
    shrunk = shape.max_width is not None and 0 < shape.max_width < advance * size
    if shrunk and shape.max_width:
        size = shape.max_width / advance
    width = advance * size
    if shape.gradient_to is None and shape.stroke is None:
        drawer = LineDrawer(typeface, size, shape.color)
    else:
        paint = fill_of(shape, Box(0.0, (height - size) / 2, width, size))
        drawer = LineDrawer(typeface, size, paint, stroke_of(shape))
    if size:
        drawer.add_line(visual_order(pieces) if needs_bidi else pieces, 0.0, (height - size) / 2)
    final = size if shrunk else shape.size
    return _block(shape, width, height, drawer, final, shrunk, [_text(pieces)], 0, typeface)


def _set_box(shape: TextBox, paragraphs: list[Paragraph], typeface: Typeface, text: str) -> Block:
    blank = not text.strip()
    final, lines, lost = _fit(shape, paragraphs, typeface, may_shrink=not blank)
    size, top = _drawable(final), 0.0
    if shape.height is None:
        height = max(lines[-1].bottom, 0.0) if text else 0.0
    else:
        height = shape.height
        if lines and shape.valign != "top":
            if not shape.obstacles:
                top = max(height - _foot(lines, size, typeface), 0.0) * ALIGNMENTS[shape.valign]
            elif not lost:
                lines = _lowered(shape, paragraphs, typeface, size, lines)
    drawer = LineDrawer(typeface, size, shape.color, stroke_of(shape), is_long=True)
    needs_bidi = not is_simple(text)
    texts = []
    for line in lines:
        pieces, align = line.pieces, shape.align
        texts.append(_text(pieces))
        if not size:
            continue
        if align == "justify":
            align = "right" if line.level % 2 else "left"
            if line.ends_at != "paragraph":
                pieces = justified(line, line.width / size + typeface.shaping.spacing)
        x = line.left
        if align != "left":
            x += (line.width - _advance(pieces, typeface) * size) * ALIGNMENTS[align]
        ordered = visual_order(pieces) if needs_bidi else pieces
        drawer.add_line(ordered, x, top + line.top, line.scale)
    shrunk = final < shape.size
    lost = 0 if blank else lost
    block = _block(shape, shape.width, height, drawer, final, shrunk, texts, lost, typeface)
    breaks = tuple(bad_breaks(lines, texts))
    return block._replace(bad_breaks=breaks) if breaks else block


def _advance(pieces: list[TextPiece], typeface: Typeface) -> float:
    """The width of a line, less the spacing after its last letter."""
    advance: float = sum(map(_advance_of, pieces))
    if typeface.shaping.spacing and pieces:
        advance -= typeface.shaping.spacing * pieces[-1].text_style.scale
    return advance


def _foot(lines: list[WrappedLine], size: float, typeface: Typeface) -> float:
    """How far down the last line's descenders reach."""
    return lines[-1].top + (typeface.baseline + DESCENT) * size * lines[-1].scale


def _fit(
    shape: TextBox, paragraphs: list[Paragraph], typeface: Typeface, *, may_shrink: bool
) -> tuple[float, list[WrappedLine], int]:
    """The final size, the lines that the box holds, and how many more there are."""
    sizes = [shape.size]
    if may_shrink and shape.overflow == "shrink" and _drawable(shape.size):
        sizes += _smaller_sizes(shape.size, shape.min_size)
    height = inf if shape.height is None else shape.height
    for size in sizes:
        area = TextArea(shape, _drawable(size), typeface.baseline)
        lines = wrap(paragraphs, area, typeface, hyphenate=shape.hyphenate)
        kept = []
        for line in lines:
            if line.bottom > height:
                break
            kept.append(line)
        else:
            return size, kept, 0
    return size, kept, 1 + sum(1 for _ in islice(lines, MAX_LOST_LINES - 1))


def _lowered(
    shape: TextBox,
    paragraphs: list[Paragraph],
    typeface: Typeface,
    size: float,
    lines: list[WrappedLine],
) -> list[WrappedLine]:
    """`valign` among obstacles. Text that moves wraps anew, so its place is found by bisection."""
    height, share = shape.height or 0.0, ALIGNMENTS[shape.valign]
    low, high = 0.0, height
    for _ in range(_LOWERING_STEPS):
        top = (low + high) / 2
        area = TextArea(shape, size, typeface.baseline, top)
        moved = list(wrap(paragraphs, area, typeface, hyphenate=shape.hyphenate))
        if top <= (top + height - _foot(moved, size, typeface)) * share:
            low, lines = top, moved
        else:
            high = top
    return lines


def _smaller_sizes(size: float, min_size: float | None) -> list[float]:
    steps = [size * percent / 100 for percent in range(95, 0 if min_size is not None else 55, -5)]
    if min_size is None or min_size <= 0:
        return steps
    return [*(step for step in steps if step > min_size), min_size] if min_size < size else []


def _drawable(size: float) -> float:
    """A size at which nothing can be drawn counts as zero."""
    return min(size, _MAX_SIZE) if size > _ROUNDING else 0.0


def _text(pieces: list[TextPiece]) -> str:
    return "".join(map(_text_of, pieces))


def _block(
    shape: Text | TextBox,
    width: float,
    height: float,
    drawer: LineDrawer,
    size: float,
    shrunk: bool,
    lines: list[str],
    lost: int,
    typeface: Typeface,
) -> Block:
    named = dict.fromkeys([run.style.font for run in shape.runs if run.style.font])
    unknown = [shape.font] if typeface.unknown else []
    unknown += [name for name in named if typeface.other(name).unknown]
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
        tuple(unknown),
        (),
        typeface.shaping.language,
    )
