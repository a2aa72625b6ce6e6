"""Groups, rows and columns."""

from __future__ import annotations

from cardloom.deck.shapes import Column, Container, Group, Miniature, Row
from cardloom.typeset.geometry import ALIGNMENTS, Box, translation
from cardloom.typeset.pieces import Materials, Piece, Placed

_EMPTY = Box(0.0, 0.0, 0.0, 0.0)


def arrange(shape: Container, children: list[Placed]) -> Piece:
    if isinstance(shape, Row | Column):
        return _stack(shape, [child for child in children if not _is_blank(child)])
    shown = children[:1] if isinstance(shape, Group) and shape.clip else children
    corners = [corner for child in shown for corner in _bounds(child).corners()]
    return Piece(Box.around(corners) if corners else _EMPTY, children=tuple(children))


def measure_miniature(shape: Miniature, _: Materials) -> Piece:
    """The typesetter fills it, as a card of its own."""
    return Piece(Box(0.0, 0.0, shape.width, shape.width * shape.paper.height / shape.paper.width))


def _stack(shape: Row | Column, children: list[Placed]) -> Piece:
    """A child's measured box takes its turn; its own x and y then nudge it from there."""
    boxes = [_bounds(child) for child in children]
    in_row = isinstance(shape, Row)
    sizes = [(box.width, box.height) if in_row else (box.height, box.width) for box in boxes]
    thickness = max((breadth for _, breadth in sizes), default=0.0)
    along = 0.0
    arranged = []
    for child, box, (length, breadth) in zip(children, boxes, sizes, strict=True):
        aside = (thickness - breadth) * ALIGNMENTS[shape.align]
        x, y = (along, aside) if in_row else (aside, along)
        move = translation(x - box.x + child.shape.x, y - box.y + child.shape.y)
        arranged.append(child._replace(matrix=child.matrix.then(move)))
        along += length + shape.gap
    total = along - shape.gap if children else 0.0
    width, height = (total, thickness) if in_row else (thickness, total)
    return Piece(Box(0.0, 0.0, width, height), children=tuple(arranged))


def _bounds(child: Placed) -> Box:
    return child.matrix.box(child.piece.box)


def _is_blank(child: Placed) -> bool:
    """Empty text and empty containers take no place, so an empty cell leaves no double gap."""
    piece = child.piece
    if child.shape.has_body:
        return all(_is_blank(inner) for inner in piece.children)
    if piece.text is None:
        return False
    has_fixed_height = getattr(child.shape, "height", None) is not None
    return not has_fixed_height and not "".join(piece.text.lines).strip()
