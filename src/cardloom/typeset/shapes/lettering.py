"""Text, text boxes and icons, with the icons and pictures that sit in a line."""

from __future__ import annotations

from cardloom.deck.colors import WHITE
from cardloom.deck.shapes import Icon, Painted, Text, TextBox
from cardloom.typeset.drawing import Item, Layer, Paint, Path, Stroke
from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.icons import IconDrawing, draw_icon
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.pieces import Materials, Piece
from cardloom.typeset.shapes.image import draw_inline_picture
from cardloom.typeset.text import FontBook, Slot, set_text
from cardloom.typeset.text.font import Word, bundled_font

_EM = Box(0.0, 0.0, 1.0, 1.0)
_ICON_BASELINE = 0.8
_MAX_SPELT_CODE_LENGTH = 60


def draw_text(shape: Text | TextBox, materials: Materials) -> Piece:
    block = set_text(shape, materials.fonts)
    items = block.items
    pictures = []
    for slot in block.slots:
        if slot.run.kind == "icon":
            items += (_inline_icon(shape, slot, materials.fonts),)
        else:
            tint = slot.run.style.color or WHITE
            item, use = draw_inline_picture(f"asset:{slot.run.value}", slot.box, tint, materials)
            items += (item,)
            pictures.append(use)
    return Piece(Box(0.0, 0.0, block.width, block.height), items, (), block, tuple(pictures))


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
    strokes = [Path(outline, None, stroke) for outline in outlines if stroke]
    fills = [Path(outline, fill) for outline in outlines if fill]
    return IconDrawing(word.advance, (*strokes, *fills))
