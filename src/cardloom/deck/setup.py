"""How a free table is laid out before anyone moves: the `[table]` part of `cardloom.toml`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, NamedTuple

from cardloom.deck.cards import Card

MAX_SEATS: Final = 8
MAX_COUNTERS: Final = 12
MAX_COUNTER: Final = 999_999_999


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


class OpeningPile(NamedTuple):
    name: str
    cards: Selection | None = None
    """With None it starts empty."""
    face_up: bool = False
    shuffle: bool = True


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


def _word(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip().casefold()
