"""How a free table is laid out before anyone moves: the `[table]` part of `cardloom.toml`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, Literal, NamedTuple

from cardloom.deck.cards import Card

MAX_SEATS: Final = 8
MAX_COUNTERS: Final = 12
MAX_COUNTER: Final = 999_999_999
MAX_SIDES: Final = 1000
MAX_LABEL: Final = 200
MAX_MILLIMETRES: Final = 5000
MAX_SNAP_POINTS: Final = 2500

Point = tuple[float, float]
"""Millimetres right and down, from the centre of the table or of a seat's play area."""
ItemKind = Literal["pile", "row", "bag", "supply", "board", "die", "counter", "label"]


class Selection(NamedTuple):
    """The cards of a deck, or of any, whose cells each hold one of the values given."""

    deck: str = ""
    where: Mapping[str, tuple[str | float | bool, ...]] = {}

    def takes(self, card: Card | None) -> bool:
        if card is None or self.deck not in ("", card.deck):
            return False
        cells = {**card.cells, **card.loop}
        return all(
            column in cells and _word(cells[column]) in map(_word, values)
            for column, values in self.where.items()
        )


class Snapping(NamedTuple):
    """Where pieces settle on a board. Lengths are from its top left corner."""

    grid: Literal["square", "hex", "hex-flat"] | None = None
    cell: float = 0
    """From the centre of a cell to that of the next."""
    origin: Point | None = None
    """The centre of any one cell."""
    places: tuple[Point, ...] = ()


class OpeningPile(NamedTuple):
    """A pile, or whatever else has a place of its own: a board, a die, a counter or a label."""

    name: str
    cards: Selection | None = None
    """With None it starts empty."""
    face_up: bool = False
    shuffle: bool = True
    kind: ItemKind = "pile"
    listed: Mapping[str, int] = {}
    """Further cards, by name, with their numbers."""
    each_seat: bool = False
    each_card: bool = False
    refill: str = ""
    number: int = 0
    """A row's length, a die's sides or a counter's value."""
    at: Point | None = None
    angle: int = 0
    size: Point | None = None
    """Of a board that is printed from no card."""
    snapping: Snapping = Snapping()
    entry: tuple[str, int] = ("piles", 0)
    """Its list in `[table]`, and its index there."""
    locked: bool = False
    is_default: bool = False
    """The settings do not have it: it is for a board or tokens that they leave out."""


class OpeningPiece(NamedTuple):
    card: str
    at: Point
    angle: int = 0
    face_up: bool = True
    each_seat: bool = False


class ButtonStep(NamedTuple):
    verb: Literal["discard", "move", "draw", "deal", "shuffle", "roll", "set", "add", "pass"]
    subject: str = ""
    """A place, a die or a counter."""
    target: str = ""
    number: int | None = None


class TableButton(NamedTuple):
    name: str
    steps: tuple[ButtonStep, ...]


class OpeningDeal(NamedTuple):
    cards: Selection = Selection()
    number: int = 1
    source: str = ""
    """An opening pile's name; by default the first pile that has such cards."""
    to: str = "hand"
    face_up: bool = True


class Setup(NamedTuple):
    seats: int = 2
    counters: Mapping[str, int] = {"Score": 0}
    piles: tuple[OpeningPile, ...] = ()
    deals: tuple[OpeningDeal, ...] = ()
    pieces: tuple[OpeningPiece, ...] = ()
    buttons: tuple[TableButton, ...] = ()
    at: Mapping[str, Point] = {}
    """For the piles with no entry of their own: a deck's two, and those of `each_card`."""
    size: Point = (0, 0)
    """The least room between the seats."""
    turn_marker: bool = False

    @property
    def piles_referred_to(self) -> set[str]:
        """The names that a refill, a deal or a button uses."""
        steps = [step for button in self.buttons for step in button.steps]
        return {
            *(pile.refill for pile in self.piles),
            *(end for deal in self.deals for end in (deal.source, deal.to)),
            *(end for step in steps for end in (step.subject, step.target)),
        } - {""}


class ArrangedSetup(NamedTuple):
    """A table that was arranged by hand."""

    dealt: Setup
    arranged: Setup
    unsaved: list[str]
    """In words, what no setup can hold."""


def names_of(card: Card) -> tuple[str, str]:
    """What the settings may call a card: its name, or where two share that, `Deck:key`."""
    return card.name, f"{card.deck}:{card.key}"


def _word(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip().casefold()
