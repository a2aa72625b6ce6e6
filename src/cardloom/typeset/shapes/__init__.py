"""Each kind of shape measured and drawn in its own coordinates."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardloom.deck import shapes
from cardloom.typeset.geometry import scaling
from cardloom.typeset.pieces import Materials, Piece, Placed, placement
from cardloom.typeset.shapes import containers, figures, icon, image, qr, text

_DRAW: dict[type[shapes.Shape], Callable[[Any, Materials], Piece]] = {
    shapes.Rectangle: figures.draw_rectangle,
    shapes.BlankCard: figures.draw_rectangle,
    shapes.Ellipse: figures.draw_ellipse,
    shapes.Line: figures.draw_line,
    shapes.Polygon: figures.draw_polygon,
    shapes.FreePath: figures.draw_path,
    shapes.Text: text.draw_text,
    shapes.TextBox: text.draw_text,
    shapes.Icon: icon.draw_icon_shape,
    shapes.Image: image.draw_image,
    shapes.Qr: qr.draw_qr,
    shapes.Miniature: containers.measure_miniature,
}


def place(shape: shapes.Shape, materials: Materials) -> Placed:
    if isinstance(shape, shapes.Container) and shape.has_body:
        piece = containers.arrange(shape, [place(child, materials) for child in shape.children])
    else:
        piece = _DRAW[type(shape)](shape, materials)
    matrix = placement(shape, piece.box)
    if isinstance(shape, shapes.Group):
        matrix = scaling(shape.scale, shape.scale).then(matrix)
    return Placed(shape, piece, matrix)
