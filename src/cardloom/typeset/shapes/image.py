"""Pictures fitted into boxes."""

from __future__ import annotations

from cardloom.deck.shapes import Image
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Item, Layer, Path, Picture, Stroke
from cardloom.typeset.geometry import Box
from cardloom.typeset.paint import stroke_of
from cardloom.typeset.pictures import Art, PictureError
from cardloom.typeset.pieces import LayoutNote, Materials, PictureUse, Piece

_WHOLE = Box(0.0, 0.0, 1.0, 1.0)


def draw_image(shape: Image, materials: Materials) -> Piece:
    src, notes = shape.src, []
    art, failure = find_art(src, materials)
    if art is None and not _is_blank(shape.fallback):
        if not _is_blank(src):
            message = f" shows its fallback in place of `{src}`"
            notes.append(LayoutNote("P004", "", message, failure, shape.fallback))
        src = shape.fallback
        art, failure = find_art(src, materials)
    part = _WHOLE
    if art and shape.trim:
        from cardloom.typeset.pictures.bitmaps import trimmed

        try:
            part = trimmed(art)
        except PictureError as error:
            art, failure = None, str(error)
    aspect = art.aspect * part.width / part.height if art else 1.0
    box = _box(shape, aspect)
    if box.is_empty:
        return Piece(box)
    if art is None:
        if _is_blank(src):
            return Piece(box)
        return Piece(box, (crossed_out(box),), pictures=(PictureUse(src, box, None, failure),))
    whole = kept = _fitted(aspect, box, shape.fit, shape.focus_x, shape.focus_y, shape.zoom)
    if shape.trim:
        width, height = kept.width / part.width, kept.height / part.height
        whole = Box(kept.x - part.x * width, kept.y - part.y * height, width, height)
    shown = box.overlap(kept)
    frame = outlines.rectangle(shown, shape.radius)
    picture: Item = Picture(art, whole, shape.color)
    if shape.radius > 0 or not shown.grown(1e-6).holds(whole):
        picture = Layer((picture,), clip=frame)
    stroke = stroke_of(shape)
    items = (picture, Path(frame, None, stroke)) if stroke else (picture,)
    return Piece(box, items, pictures=(PictureUse(src, whole, art),), notes=tuple(notes))


def _is_blank(src: str) -> bool:
    """An empty cell asks for no picture, which is no mistake."""
    return src.strip() in ("", "asset:")


def draw_inline_picture(
    src: str, slot: Box, tint: str, materials: Materials
) -> tuple[Item, PictureUse]:
    art, failure = find_art(src, materials)
    if art is None:
        return crossed_out(slot), PictureUse(src, slot, None, failure)
    whole = _fitted(art.aspect, slot, "contain")
    return Picture(art, whole, tint), PictureUse(src, whole, art)


def find_art(src: str, materials: Materials) -> tuple[Art | None, str]:
    try:
        return materials.art(src), ""
    except PictureError as error:
        return None, str(error)


def _box(shape: Image, aspect: float) -> Box:
    width = shape.width if shape.width is not None else (shape.height or 0.0) * aspect
    height = shape.height if shape.height is not None else width / aspect
    return Box(0.0, 0.0, width, height)


def _fitted(
    aspect: float, box: Box, fit: str, focus_x: float = 0.5, focus_y: float = 0.5, zoom: float = 1.0
) -> Box:
    """Where the whole picture lies; under `cover`, or zoomed, that reaches past the box."""
    if fit == "stretch":
        width, height = box.width * zoom, box.height * zoom
    else:
        width = (min if fit == "contain" else max)(box.width, box.height * aspect) * zoom
        height = width / aspect

    def margin(spare: float, focus: float) -> float:
        """The focus chooses what is cropped. A picture with room to spare is centred."""
        return spare * (min(max(focus, 0.0), 1.0) if spare < 0 else 0.5)

    x, y = margin(box.width - width, focus_x), margin(box.height - height, focus_y)
    return Box(box.x + x, box.y + y, width, height)


def crossed_out(box: Box) -> Item:
    top_left, top_right, bottom_right, bottom_left = box.corners()
    stroke = Stroke("#8a8f98", min(box.width, box.height, 4.0) / 50)
    cross = outlines.polyline([top_left, bottom_right]) + outlines.polyline(
        [top_right, bottom_left]
    )
    return Layer((Path(outlines.rectangle(box), "#eceef1", stroke), Path(cross, None, stroke)))
