"""What a game tells a screen beyond its view: menus, forms, a tray, and where stacks lie.

The Structs go to the browser as they are.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from cardloom.deck.setup import ItemKind, Point
from cardloom.table import Card, Move

Condition = Literal["seen", "hidden", "locked", "unlocked", "fanned", "squared", "filled"]


class FormField(Struct, frozen=True):
    """Asks for one argument of a move."""

    name: str
    label: str
    value: str | int
    least: int = 0
    most: int = 0
    """Of a number, or of a text's length."""
    choices: Sequence[tuple[str | int, str]] = ()
    """Values, with their labels."""


class Action(NamedTuple):
    """An item of a menu: a move, or `more` items. In a card's menu the screen adds the card."""

    label: str
    move: Move | None = None
    key: str = ""
    fields: Sequence[FormField] = ()
    more: Sequence[Action] = ()
    only: Condition | None = None
    """The cards or stacks that it is for."""
    preview: bool = False
    """Whether to show the card that its fields would make."""


class StackMenu(NamedTuple):
    for_cards: Sequence[Action]
    for_stack: Sequence[Action]
    click: Move | None = None
    drop: Move | None = None
    """Takes any card that is dragged here. The screen adds the card, and its `at` or `index`."""


class Menus(NamedTuple):
    stacks: Mapping[str, StackMenu]
    table: Sequence[Action]
    buttons: Sequence[Action]
    score: Move
    """Changes the seat's own counter. The screen adds its `name` and `by`."""
    selection: Sequence[Action] = ()
    """For several things at once. The screen adds their `cards` and `stacks`."""
    felt: Sequence[Action] = ()
    """For a bare spot. The screen adds the loose stack there, and the point as `mm`."""
    carry: Move | None = None
    """Drops what was dragged. The screen adds its `cards` and `stacks`, and `onto` or `points`."""


class TrayCard(NamedTuple):
    card: Card
    caption: str = ""
    spot: tuple[str, int] | None = None
    """Where it lies, if its menu applies."""


class Tray(NamedTuple):
    title: str
    cards: Sequence[TrayCard]
    buttons: Sequence[Action]
    """The last is the default."""
    text: str = ""


Zone = Literal["hand", "pile", "market", "stage", "row", "field"]
"""A part of the screen, which is sized and wrapped to suit the window.

`hand` is a seat's hand, and `pile` a small pile such as its deck. `market` is a place in the grid
of shared cards. `row` is a seat's cards in play, drawn by its name; on the `stage` they are drawn
large in the middle instead. A `field` is a row that faces the other seats' fields.
"""


class PlacementInfo(Struct, frozen=True, omit_defaults=True):
    """How a stack lies on a surface. Lengths are in millimetres."""

    kind: ItemKind | Literal["hand", "area", "middle"]
    seat: int | None
    """The seat whose play area `at` is measured from, if not from the table's centre."""
    at: Point
    size: Point
    menu: str
    """Its key among the menus' `stacks`. Add the stack as `onto` to moves there that lack one."""
    angle: int = 0
    fanned: bool = False
    locked: bool = False
    number: int = 0
    """A row's length, or a die's sides."""
    value: int = 0
    """What a die or a counter shows."""
    rolls: int = 0
    snaps: Sequence[Point] = ()
    """Where pieces settle, from its centre."""
    reach: float = 0
    """How far each of those draws a piece."""


class PieceShapeInfo(Struct, frozen=True, omit_defaults=True):
    size: Point
    outline: str = ""
    """SVG path data from its top left corner, unless it is a plain card."""


class SurfaceInfo(Struct, frozen=True):
    """A table in millimetres. Each viewer has the first of the `seats`, and the rest follow."""

    seats: Sequence[Point]
    """The centres of the play areas."""
    mat: tuple[float, float, float, float]
    """The left, top, width and height of a seat's mat, from the centre of its play area."""
    middle: tuple[float, float, float, float]
    """The same of the shared part, from the table's centre."""
    shapes: Sequence[PieceShapeInfo] = ()


class StackStyle(NamedTuple):
    title: str = ""
    loose: bool = False
    """Whether its cards lie anywhere, by their variables: `mm`, or `x` and `y`, and `angle`."""
    zooms: bool = False
    """Whether a mouse that rests on a card enlarges it."""
    zone: Zone | None = None
    label: str = ""
    """For a stack that has none of its own."""
    placement: PlacementInfo | None = None
