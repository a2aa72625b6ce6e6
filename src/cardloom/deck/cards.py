"""Decks and their cards. Faces are worked out when first read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Cell, Problem
from cardloom.deck.shapes import Face

CellValue = str | float | bool | None

BOX_PANELS: Final = {
    "BoxFront": "the front of the deck's box",
    "BoxBack": "the back of the box",
    "BoxSide": "both sides of the box, with the long edge across",
    "BoxTop": "the lid and the bottom of the box",
}
"""The lines of a Card block that name a template for the box, with what each draws."""


class Grid(NamedTuple):
    """A card's cut size, and the units that its shapes are measured in."""

    width_mm: float
    height_mm: float
    x_units: float
    y_units: float


class Outcome(NamedTuple):
    """What evaluating a card gave."""

    front: Face
    back: Face
    data: Mapping[str, str]
    error: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Card:
    """One physical card. Positions count from 1."""

    deck: str
    grid: Grid = field(repr=False)
    key: str
    """An identity within the deck that survives edits. Copies share it."""
    name: str
    """Its first Text cell without markers, else its loop cases, else its number."""
    place: Cell = field(repr=False)
    """Its row."""
    copy: int
    deck_card: int
    project_card: int
    loop: Mapping[str, str] = field(repr=False)
    cells: Mapping[str, CellValue] = field(repr=False)
    """Typed cells by column: a case is its name, a whole Number an int, a bad cell None."""
    evaluate: Callable[[], Outcome] = field(repr=False)
    translated_at: Mapping[str, Cell] = field(repr=False, default_factory=dict)
    """For each column that is printed in translation, the cell that holds it."""
    cut: Cut | None = field(repr=False, default=None)
    """Its deck's."""

    @cached_property
    def _outcome(self) -> Outcome:
        return self.evaluate()

    @property
    def row(self) -> int:
        return self.place.row

    @property
    def front(self) -> Face:
        return self._outcome.front

    @property
    def back(self) -> Face:
        return self._outcome.back

    @property
    def data(self) -> Mapping[str, str]:
        """The text of every column, virtual ones included."""
        return self._outcome.data

    @property
    def error(self) -> tuple[str, ...]:
        """The codes that make this card a placeholder with empty faces; none if it is good."""
        return self._outcome.error

    @property
    def problems(self) -> tuple[Problem, ...]:
        """What evaluating it found. Other cards may report the same problem."""
        return self._outcome.problems


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    sheet: str
    grid: Grid
    cards: tuple[Card, ...] = field(repr=False)
    cut: Cut | None = None
    """The outline of its pieces; None if they are plain rectangles."""
    box_panels: Mapping[str, Callable[[float, float], Card]] = field(
        repr=False, default_factory=dict
    )
    """For each of `BOX_PANELS` that it has: from a size in mm, a card with that as its front."""


def printed_name(card: Card) -> str:
    """Its name in the language that it is printed in."""
    for column in card.translated_at:
        if " ".join(str(card.cells[column]).split()) == card.name:
            printed = " ".join(card.data[column].split())
            return card.name if "{" in printed else printed
    return card.name
