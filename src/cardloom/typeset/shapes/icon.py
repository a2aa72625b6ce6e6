"""Icons, alone or in a line of text: the shipped ones, and the project's own pictures."""

from __future__ import annotations

import math

from cardloom.deck.shapes import Icon, Outlined, Text, TextBox
from cardloom.typeset.drawing import Item, Layer, Paint, Path, Picture, Stroke
from cardloom.typeset.fonts.font import Word, bundled_font
from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.icons import ICON_NAMES, IconDrawing, draw_icon
from cardloom.typeset.icons.game_icons import PREFIX
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.pictures import PictureError
from cardloom.typeset.pieces import LayoutNote, Materials, PictureUse, Piece
from cardloom.typeset.shapes.image import crossed_out, find_art
from cardloom.typeset.text import FontBook, Slot
from cardloom.typeset.text.glyph_art import outer_edge

_EM = Box(0.0, 0.0, 1.0, 1.0)
_ICON_BASELINE = 0.8
_MAX_SPELT_CODE_LENGTH = 60
_OUTLINE_COPIES = 16


def is_own(code: str, materials: Materials) -> bool:
    """Whether it means a picture of the project. A shipped icon of the same name wins."""
    if not code.startswith(PREFIX):
        return False
    name = code.removeprefix(PREFIX)
    is_asset = name in materials.assets or name.rpartition("#")[0] in materials.assets
    return is_asset and code not in ICON_NAMES


def own_aspect(code: str, materials: Materials) -> float:
    art, _ = find_art(_source(code), materials)
    return art.aspect if art else 1.0


def _source(code: str) -> str:
    return "asset:" + code.removeprefix(PREFIX)


def draw_icon_shape(shape: Icon, materials: Materials) -> Piece:
    size = shape.size
    if size <= 0:
        return Piece(Box(0.0, 0.0, 0.0, 0.0))
    if is_own(shape.code, materials):
        box = Box(0.0, 0.0, own_aspect(shape.code, materials) * size, size)
        return _own_icon(shape.code, box, shape.color, stroke_of(shape), materials)
    stroke = _stroke_in_ems(shape, size)
    icon = _icon(shape.code, shape.style, fill_of(shape, _EM), stroke, materials.fonts)
    layer = Layer(icon.items, Matrix(size, 0.0, 0.0, size))
    box = Box(0.0, 0.0, icon.advance * size, size)
    return Piece(box, (layer,), notes=_clashes(shape.code, materials))


def draw_inline_icon(shape: Text | TextBox, slot: Slot, materials: Materials) -> Piece:
    """A shipped icon is fitted into its square slot, centred."""
    box, code, color = slot.shown, slot.run.value, slot.run.style.color or shape.color
    if is_own(code, materials):
        return _own_icon(code, box, color, stroke_of(shape), materials)
    icon = _icon(code, "flat_dark", color, _stroke_in_ems(shape, box.height), materials.fonts)
    size = box.height / max(icon.advance, 1.0)
    left = box.x + (box.width - icon.advance * size) / 2
    layer = Layer(icon.items, Matrix(size, 0.0, 0.0, size, left, box.y + (box.height - size) / 2))
    return Piece(box, (layer,), notes=_clashes(code, materials))


def _clashes(code: str, materials: Materials) -> tuple[LayoutNote, ...]:
    name = code.removeprefix(PREFIX)
    if name == code or name not in materials.assets:
        return ()
    message = f" shows the shipped `{code}`, not the project's picture `{name}`"
    fix = f"for yours, add the file's suffix, as in `{code}.svg`; or rename the file"
    return (LayoutNote("P011", "", message, fix, code),)


def _own_icon(
    code: str, box: Box, color: str | None, stroke: Stroke | None, materials: Materials
) -> Piece:
    from cardloom.typeset.pictures.recoloring import as_icon, silhouette

    items: list[Item] = []
    try:
        art = materials.art(_source(code))
        if stroke and isinstance(stroke.paint, str):
            # A picture has no outline to stroke, so copies of it are set in a ring.
            edge, reach = silhouette(art, stroke.paint), stroke.width / 2
            for step in range(_OUTLINE_COPIES):
                angle = math.tau * step / _OUTLINE_COPIES
                move = translation(reach * math.cos(angle), reach * math.sin(angle))
                items.append(Picture(edge, move.box(box)))
        items.append(Picture(as_icon(art, color) if color else art, box))
    except PictureError as error:
        return Piece(box, (crossed_out(box),), pictures=(PictureUse(code, box, None, str(error)),))
    return Piece(box, tuple(items), pictures=(PictureUse(code, box, art),))


def _stroke_in_ems(shape: Outlined, size: float) -> Stroke | None:
    stroke = stroke_of(shape)
    if stroke is None or size <= 0:
        return None
    return Stroke(stroke.paint, stroke.width / size, stroke.dash / size, round=True)


def _icon(
    code: str, style: str, fill: Paint | None, stroke: Stroke | None, fonts: FontBook
) -> IconDrawing:
    """The project's Dicier font wins over our pictures; an unknown code shows as its letters."""
    word = None if code.startswith(PREFIX) else fonts.dicier(code, style)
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
