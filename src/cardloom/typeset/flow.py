"""Tells each TextBox of a face which shapes its lines must flow round."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardloom.deck.shapes import Container, Face, Image, Obstacle, Shape, TextBox
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.pictures import PictureError
from cardloom.typeset.pieces import Materials, Placed
from cardloom.typeset.shapes import place
from cardloom.typeset.shapes.figures import edge_of

MAX_OBSTACLES = 50
"""Outlines that one TextBox flows round. With more, it flows round the box that holds them."""
_MAX_PASSES = 3
_MAX_SIDE = 1e4

_Corners = tuple[tuple[float, float], ...]


def has_obstacle(shape: Shape) -> bool:
    if shape.keep_clear is not None:
        return True
    return (
        isinstance(shape, Container) and shape.has_body and any(map(has_obstacle, shape.children))
    )


def flowed(face: Face, materials: Materials) -> Face:
    """Text that flows grows longer, and may move what follows it in a Column; hence the passes."""
    for _ in range(_MAX_PASSES):
        placed = [place(shape, materials) for shape in face]
        found = [(each, matrix) for each, matrix in _walk(placed, IDENTITY) if _is_obstacle(each)]
        obstacles = [(each, matrix, list(_contours(each))) for each, matrix in found]
        before, face = face, tuple(_with_obstacles(each, IDENTITY, obstacles) for each in placed)
        if face == before or not any(isinstance(shape, Container) for shape in face):
            break
    return face


def _is_obstacle(placed: Placed) -> bool:
    """Empty text and a picture from an empty cell leave their place to the text."""
    shape, piece, _ = placed
    is_empty = not piece.items and (piece.text is not None or isinstance(shape, Image))
    return shape.keep_clear is not None and not is_empty


def _walk(shapes: Iterable[Placed], outer: Matrix) -> Iterator[tuple[Placed, Matrix]]:
    for placed in shapes:
        matrix = placed.matrix.then(outer)
        yield placed, matrix
        yield from _walk(placed.piece.children, matrix)


def _contours(placed: Placed) -> Iterator[_Corners]:
    from cardloom.typeset.path_ops import contours

    shape, piece, _ = placed
    box = piece.box
    if not max(box.width, box.height) < _MAX_SIDE:
        yield box.corners()
    elif piece.pictures and not piece.text:
        yield _picture_contour(placed)
    else:
        yield from map(tuple, contours(edge_of(shape, box)))


def _picture_contour(placed: Placed) -> _Corners:
    """What the picture shows inside its box, without its see-through margins."""
    from cardloom.typeset.pictures.bitmaps import profile

    box, (_, whole, art, _) = placed.piece.box, placed.piece.pictures[0]
    try:
        shares = profile(art) if art else Box(0.0, 0.0, 1.0, 1.0).corners()
    except PictureError:
        return box.corners()
    return tuple(
        (
            min(max(whole.x + across * whole.width, box.x), box.right),
            min(max(whole.y + down * whole.height, box.y), box.bottom),
        )
        for across, down in shares
    )


def _with_obstacles(
    placed: Placed, outer: Matrix, obstacles: list[tuple[Placed, Matrix, list[_Corners]]]
) -> Shape:
    shape, piece, matrix = placed
    to_face = matrix.then(outer)
    # Nothing flows round itself, or round what holds it.
    others = [each for each in obstacles if each[0] is not placed]
    if isinstance(shape, Container):
        # A Row or a Column places all but its blank children, in order.
        waiting = deque(piece.children)
        children = tuple(
            _with_obstacles(waiting.popleft(), to_face, others)
            if waiting and waiting[0].shape is child
            else child
            for child in shape.children
        )
        return replace(shape, children=children)
    from_face = to_face.inverse()
    if not isinstance(shape, TextBox) or from_face is None:
        return shape
    area = piece.box if shape.height is not None else piece.box._replace(height=_MAX_SIDE)
    near = []
    for other, its_matrix, contours in others:
        into_box, gap = its_matrix.then(from_face), other.shape.keep_clear or 0.0
        for contour in filter(None, contours):
            corners = tuple(into_box.point(*corner) for corner in contour)
            if Box.around(corners).grown(gap).meets(area):
                near.append(Obstacle(corners, gap))
    if len(near) > MAX_OBSTACLES:
        around = Box.around(corner for each in near for corner in each.corners)
        near = [Obstacle(around.corners(), max(each.gap for each in near))]
    return replace(shape, obstacles=tuple(near))
