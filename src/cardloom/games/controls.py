"""Controls for moves that are not listed: menus, forms, and a tray of cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from cardloom.table import Card, Move


class FormField(NamedTuple):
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
    only: Literal["seen", "hidden"] | None = None
    """The cards that it is for."""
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


class StackStyle(NamedTuple):
    title: str = ""
    loose: bool = False
    """Whether its cards lie anywhere, by their variables `x`, `y`, `angle` and `counters`."""
    zooms: bool = False
    """Whether a mouse that rests on a card enlarges it."""
    zone: Zone | None = None
    label: str = ""
    """For a stack that has none of its own."""
