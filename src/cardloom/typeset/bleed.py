"""Extends the rectangles and pictures that touch a card's edge into the bleed."""

from __future__ import annotations

from cardloom.deck.shapes import Image, Rectangle
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Item, Layer, Path, Picture
from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.pieces import Piece

# A shape this close to the edge, in mm, was meant to touch it.
_TOUCHING = 0.05
# `fit: contain` leaves a picture of nearly the right shape this far inside its box, in mm.
_MAX_SLIVER = 1.0
# Anti-aliased vector edges that only abut leave a pale seam, so reflections overlap by this, in mm.
_OVERLAP = 0.15


def extend_into_bleed(
    shape: Rectangle | Image, piece: Piece, to_card: Matrix, card: Box, bleed: float
) -> tuple[Item, ...]:
    """The piece's items, reaching `bleed` mm past each edge of the card that it touches."""
    from_card = to_card.inverse()
    if not piece.items or from_card is None or not to_card.keeps_boxes_upright:
        return piece.items
    shown = piece.box.overlap(piece.pictures[0].box) if piece.pictures else piece.box
    inside = from_card.box(card.grown(-_TOUCHING))
    outside = from_card.box(card.grown(bleed))
    sliver = _MAX_SLIVER / max(to_card.stretch)
    meant = piece.box.overlap(shown.grown(sliver)) if piece.pictures else shown
    extended = _extended(shown, meant, inside, outside)
    if extended == shown or not shown.meets(inside):
        return piece.items
    # Rounded corners go past the bleed too; left in place they would be white notches in it.
    frame = outlines.rectangle(
        _extended(shown, meant, inside, outside.grown(shape.radius)), shape.radius
    )

    items: list[Item] = []
    if isinstance(shape, Rectangle):
        if fill := fill_of(shape, shown):
            items.append(Path(frame, fill))
    elif art := piece.pictures[0].art:
        picture = Picture(art, piece.pictures[0].box, shape.color)
        overlap = 0 if art.pixels else _OVERLAP / max(to_card.stretch)
        items.append(Layer(_mirrored(picture, extended, overlap), clip=frame))
    else:
        return piece.items
    if stroke := stroke_of(shape):
        border = outlines.rectangle(shown, shape.radius)
        if not stroke.dash and extended.holds(outside.grown(-1e-6)):
            # A border round the whole card takes in what its rounded corners leave.
            items.append(Path(outlines.rectangle(extended) + border, stroke.paint, even_odd=True))
        elif not stroke.dash:
            items += [
                Path(outlines.rectangle(box), stroke.paint) for box in _strips(shown, extended)
            ]
        items.append(Path(border, None, stroke))
    return tuple(items)


def edge_in_bleed(
    shape: Rectangle | Image, box: Box, to_card: Matrix, card: Box, bleed: float
) -> outlines.Outline:
    """The outline of its box, likewise carried past each edge that it touches."""
    from_card = to_card.inverse()
    if box.is_empty:
        return outlines.Outline(())
    if from_card and to_card.keeps_boxes_upright:
        inside = from_card.box(card.grown(-_TOUCHING))
        if box.meets(inside):
            box = _extended(box, box, inside, from_card.box(card.grown(bleed)).grown(shape.radius))
    return outlines.rectangle(box, shape.radius)


def _extended(box: Box, meant: Box, inside: Box, outside: Box) -> Box:
    """`box`, taken to `outside` on each side where `meant` reaches `inside`."""
    left = min(box.x, outside.x) if meant.x <= inside.x else box.x
    top = min(box.y, outside.y) if meant.y <= inside.y else box.y
    right = max(box.right, outside.right) if meant.right >= inside.right else box.right
    bottom = max(box.bottom, outside.bottom) if meant.bottom >= inside.bottom else box.bottom
    if (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom):
        return box
    return Box(left, top, right - left, bottom - top)


def _strips(box: Box, extended: Box) -> list[Box]:
    """The parts of `extended` that lie beyond each side of `box`."""
    strips = (
        extended._replace(width=box.x - extended.x),
        extended._replace(height=box.y - extended.y),
        extended._replace(x=box.right, width=extended.right - box.right),
        extended._replace(y=box.bottom, height=extended.bottom - box.bottom),
    )
    return [strip for strip in strips if not strip.grown(-1e-9).is_empty]


def _mirrored(picture: Picture, extended: Box, overlap: float) -> tuple[Item, ...]:
    """The picture, with its reflections wherever it falls short of `extended`."""
    box = picture.box
    across = _reflections(box.x, box.right, extended.x, extended.right, overlap)
    down = _reflections(box.y, box.bottom, extended.y, extended.bottom, overlap)
    return tuple(Layer((picture,), Matrix(a, 0, 0, d, e, f)) for a, e in across for d, f in down)


def _reflections(
    start: float, end: float, low: float, high: float, overlap: float
) -> list[tuple[float, float]]:
    """Scale and shift along one axis for each copy; the picture itself is last, on top."""
    sides = (2 * start + overlap, start - low), (2 * end - overlap, high - end)
    return [*((-1.0, shift) for shift, gap in sides if gap > 1e-9), (1.0, 0.0)]
