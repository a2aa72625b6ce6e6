"""Text, text boxes and icons, with the icons and pictures that sit in a line."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from cardloom.deck.colors import WHITE
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Icon, Painted, Text, TextBox
from cardloom.typeset.drawing import Item, Layer, Paint, Path, Stroke
from cardloom.typeset.fonts.font import Word, bundled_font
from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.icons import ICON_NAMES, IconDrawing, draw_icon
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.pieces import Materials, PictureUse, Piece
from cardloom.typeset.shapes.image import draw_inline_picture
from cardloom.typeset.text import FontBook, Slot, set_text
from cardloom.typeset.text.glyph_art import outer_edge

_EM = Box(0.0, 0.0, 1.0, 1.0)
_ICON_BASELINE = 0.8
_MAX_SPELT_CODE_LENGTH = 60
_PICTURE_MARKER = re.compile(r"\{\{|\{((?:asset|icon):[^{}]*)\}")
_NO_SUCH_ICON = "there is no such icon; `cardloom icons WORD` searches the icons"


def draw_text(shape: Text | TextBox, materials: Materials) -> Piece:
    pictures = []
    if any("{" in run.value for run in shape.runs):
        # The language leaves a marker as text if its name matches nothing.
        named = dict.fromkeys(filter(None, _PICTURE_MARKER.findall(shape.text)))
        icons = (code for code in named if code.startswith("icon:") and code not in ICON_NAMES)
        pictures = [PictureUse(code, _EM, None, _NO_SUCH_ICON) for code in icons]
        shape = replace(shape, runs=tuple(_with_missing_assets(shape.runs, named)))
    block = set_text(shape, materials.fonts)
    items = block.items
    for slot in block.slots:
        if slot.run.kind == "icon":
            items += (_inline_icon(shape, slot, materials.fonts),)
        else:
            tint = slot.run.style.color or WHITE
            item, use = draw_inline_picture(f"asset:{slot.run.value}", slot.box, tint, materials)
            items += (item,)
            pictures.append(use)
    return Piece(Box(0.0, 0.0, block.width, block.height), items, (), block, tuple(pictures))


def _with_missing_assets(runs: Iterable[Run], named: Collection[str]) -> Iterator[Run]:
    """Gives each `{asset:NAME}` that is still text a slot, to be crossed out and reported."""
    for run in runs:
        start = 0
        for found in re.finditer(r"\{(asset:([^{}]*))\}", run.value):
            if found[1] in named:
                if before := run.value[start : found.start()]:
                    yield run._replace(value=before)
                yield Run("asset", found[2], run.style)
                start = found.end()
        if rest := run.value[start:]:
            yield run._replace(value=rest)


def draw_icon_shape(shape: Icon, materials: Materials) -> Piece:
    size = shape.size
    if size <= 0:
        return Piece(Box(0.0, 0.0, 0.0, 0.0))
    stroke = _stroke_in_ems(shape, size)
    icon = _icon(shape.code, shape.style, fill_of(shape, _EM), stroke, materials.fonts)
    layer = Layer(icon.items, Matrix(size, 0.0, 0.0, size))
    return Piece(Box(0.0, 0.0, icon.advance * size, size), (layer,))


def _inline_icon(shape: Text | TextBox, slot: Slot, fonts: FontBook) -> Item:
    """Fit the icon into its square slot, centred."""
    box = slot.shown
    stroke = _stroke_in_ems(shape, box.height) if isinstance(shape, Text) else None
    icon = _icon(slot.run.value, "flat_dark", slot.run.style.color or shape.color, stroke, fonts)
    size = box.height / max(icon.advance, 1.0)
    left = box.x + (box.width - icon.advance * size) / 2
    return Layer(icon.items, Matrix(size, 0.0, 0.0, size, left, box.y + (box.height - size) / 2))


def _stroke_in_ems(shape: Painted, size: float) -> Stroke | None:
    stroke = stroke_of(shape)
    if stroke is None or size <= 0:
        return None
    return Stroke(stroke.paint, stroke.width / size, stroke.dash / size, round=True)


def _icon(
    code: str, style: str, fill: Paint | None, stroke: Stroke | None, fonts: FontBook
) -> IconDrawing:
    """The project's Dicier font wins over our pictures; an unknown code shows as its letters."""
    word = None if code.startswith("icon:") else fonts.dicier(code, style)
    if word is None:
        if icon := draw_icon(code, style, fill, stroke):
            return icon
        word = bundled_font("Geist_400Regular.ttf").shape(code[:_MAX_SPELT_CODE_LENGTH])
    return _outlined(word, fill, stroke)


def _outlined(word: Word, fill: Paint | None, stroke: Stroke | None) -> IconDrawing:
    outlines = []
    pen = 0.0
    for glyph in word.glyphs:
        move = translation(pen + glyph.dx, _ICON_BASELINE + glyph.dy)
        outlines.append(word.font.outline(glyph.id).transformed(move))
        pen += glyph.advance
    strokes = [Path(o if fill else outer_edge(o, 1), None, stroke) for o in outlines if stroke]
    fills = [Path(outline, fill) for outline in outlines if fill]
    return IconDrawing(word.advance, (*strokes, *fills))
