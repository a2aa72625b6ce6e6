"""What the print checks look at, and what they give back."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.shapes import Origin, Shape, word_for
from cardloom.typeset.drawing import Item
from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.pictures import Art
from cardloom.typeset.pieces import Piece

if TYPE_CHECKING:
    from PIL.Image import Image


class ColorShift(NamedTuple):
    printed: str
    press: str


class Standards(NamedTuple):
    safe_margin: float = 0.0
    """How far inside the cut text and symbols must stay, in mm. Zero turns the check off."""
    min_dpi: int = 200
    thumbnail: Callable[[Art], Image] | None = None
    """Shows the bleed check what a picture has at its edges. None turns that check off."""
    color_shift: Callable[[str], ColorShift | None] | None = None
    """Tells of a colour that a press cannot reach. None turns that check off."""


class PrintFinding(NamedTuple):
    """A print problem of a face, before it is tied to a card."""

    code: str
    message: str
    fix: str
    origin: Origin
    subject: object = None
    """What causes it. Findings of one shape with equal subjects are reported as one."""
    quote: str = ""
    """Text that tells which of the shape's cells is at fault."""
    excess: float = 0.0
    """Of two findings with one code, the worse has more."""


class Mark(NamedTuple):
    """A shape as it lands on the card."""

    shape: Shape
    piece: Piece
    items: tuple[Item, ...]
    """The piece's items, extended into the bleed."""
    to_card: Matrix
    opacity: float
    ink: Box | None
    """The box around what it shows, in its own coordinates; None for blank text."""
    bounds: Box
    """The same on the card, in mm, as far as it is not clipped."""
    window: Box | None = None
    """The box, on the card, that a Group clips it to."""

    @staticmethod
    def of(
        shape: Shape,
        piece: Piece,
        items: tuple[Item, ...],
        to_card: Matrix,
        opacity: float,
        window: Box | None = None,
    ) -> Mark:
        ink = _around(piece.text.ink) if piece.text else piece.box
        bounds = to_card.box(ink or piece.box)
        bounds = bounds.overlap(window) if window else bounds
        return Mark(shape, piece, items, to_card, opacity, ink, bounds, window)

    @property
    def name(self) -> str:
        """As the script has it: `TextBox "Rules"`."""
        kind, label = word_for(type(self.shape)), self.shape.origin.label
        return f'{kind} "{label}"' if label else f"the {kind}"

    def finding(
        self, code: str, message: str, fix: str, subject: object = None, excess: float = 0.0
    ) -> PrintFinding:
        return PrintFinding(code, message, fix, self.shape.origin, subject, excess=excess)


def _around(boxes: tuple[Box, ...]) -> Box | None:
    if len(boxes) < 2:
        return boxes[0] if boxes else None
    left, top = min([box.x for box in boxes]), min([box.y for box in boxes])
    right = max([x + width for x, _, width, _ in boxes])
    bottom = max([y + height for _, y, _, height in boxes])
    return Box(left, top, right - left, bottom - top)
