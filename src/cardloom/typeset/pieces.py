"""A shape once it is measured and drawn, but not yet put on the card."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from cardloom.deck.shapes import PIVOTS, Boxed, Shape
from cardloom.typeset.drawing import Item
from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.pictures import Art
from cardloom.typeset.text import Block, FontBook


class Materials(NamedTuple):
    fonts: FontBook
    art: Callable[[str], Art]
    """Finds the picture for a `src`, or raises PictureError."""
    language: str = ""
    """The tag of the text's language, as `de` or `zh-Hant`; empty if the project names none."""
    assets: Collection[str] = ()
    """The names of the project's pictures."""


class PictureUse(NamedTuple):
    """A picture that a shape asked for: where all of it lies, or why it could not be had."""

    src: str
    box: Box
    art: Art | None
    failure: str = ""


class LayoutNote(NamedTuple):
    """A warning that arose while a shape was drawn. The shape's name goes inside its message."""

    code: str
    before: str
    after: str
    fix: str
    subject: str


class Piece(NamedTuple):
    """In grid units, in the shape's own coordinates."""

    box: Box
    items: tuple[Item, ...] = ()
    children: tuple[Placed, ...] = ()
    text: Block | None = None
    pictures: tuple[PictureUse, ...] = ()
    notes: tuple[LayoutNote, ...] = ()


class Placed(NamedTuple):
    """A piece with the transform into its parent's coordinates."""

    shape: Shape
    piece: Piece
    matrix: Matrix


def placement(shape: Shape, box: Box) -> Matrix:
    """Put the pivot of the shape's box on (x, y) and turn it there."""
    left = top = 0.0
    if isinstance(shape, Boxed):
        across, down = PIVOTS[shape.pivot]
        left, top = -across * box.width, -down * box.height
    if not shape.rotate:
        return translation(shape.x + left, shape.y + top)
    return translation(left, top).then(rotation(shape.rotate)).then(translation(shape.x, shape.y))
