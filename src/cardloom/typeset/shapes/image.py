"""Pictures fitted into boxes."""

from __future__ import annotations

from cardloom.deck.shapes import Image
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Item, Layer, Path, Picture, Stroke
from cardloom.typeset.geometry import Box
from cardloom.typeset.paint import stroke_of
from cardloom.typeset.pictures import Art, PictureError
from cardloom.typeset.pieces import Materials, PictureUse, Piece


def draw_image(shape: Image, materials: Materials) -> Piece:
    art, failure = _find(shape.src, materials)
    box = _box(shape, art.aspect if art else 1.0)
    if box.is_empty:
        return Piece(box)
    if art is None:
        # An empty cell asks for no picture, which is no mistake.
        if shape.src.strip() in ("", "asset:"):
            return Piece(box)
        return Piece(
            box, (_crossed_out(box),), pictures=(PictureUse(shape.src, box, None, failure),)
        )
    whole = _fitted(art.aspect, box, shape.fit, shape.focus_x, shape.focus_y)
    shown = box.overlap(whole)
    frame = outlines.rectangle(shown, shape.radius)
    picture: Item = Picture(art, whole, shape.color)
    if shape.radius > 0 or not shown.grown(1e-6).holds(whole):
        picture = Layer((picture,), clip=frame)
    stroke = stroke_of(shape)
    items = (picture, Path(frame, None, stroke)) if stroke else (picture,)
    return Piece(box, items, pictures=(PictureUse(shape.src, whole, art),))


def draw_inline_picture(
    src: str, slot: Box, tint: str, materials: Materials
) -> tuple[Item, PictureUse]:
    art, failure = _find(src, materials)
    if art is None:
        return _crossed_out(slot), PictureUse(src, slot, None, failure)
    whole = _fitted(art.aspect, slot, "contain")
    return Picture(art, whole, tint), PictureUse(src, whole, art)


def _find(src: str, materials: Materials) -> tuple[Art | None, str]:
    try:
        return materials.art(src), ""
    except PictureError as error:
        return None, str(error)


def _box(shape: Image, aspect: float) -> Box:
    width = shape.width if shape.width is not None else (shape.height or 0.0) * aspect
    height = shape.height if shape.height is not None else width / aspect
    return Box(0.0, 0.0, width, height)


def _fitted(aspect: float, box: Box, fit: str, focus_x: float = 0.5, focus_y: float = 0.5) -> Box:
    """Where the whole picture lies; under `cover` that reaches past the box."""
    if fit == "stretch":
        return box
    if fit == "contain":
        width, focus_x, focus_y = min(box.width, box.height * aspect), 0.5, 0.5
    else:
        width = max(box.width, box.height * aspect)
    height = width / aspect
    return Box(
        box.x + (box.width - width) * min(max(focus_x, 0.0), 1.0),
        box.y + (box.height - height) * min(max(focus_y, 0.0), 1.0),
        width,
        height,
    )


def _crossed_out(box: Box) -> Item:
    top_left, top_right, bottom_right, bottom_left = box.corners()
    stroke = Stroke("#8a8f98", min(box.width, box.height, 4.0) / 50)
    cross = outlines.polyline([top_left, bottom_right]) + outlines.polyline(
        [top_right, bottom_left]
    )
    return Layer((Path(outlines.rectangle(box), "#eceef1", stroke), Path(cross, None, stroke)))
