"""The places on a free table, and how a card lies in each."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardloom.deck.setup import OpeningPile
from cardloom.table import Card, Stack, StackView

HAND: Final = "hand"
AREA: Final = "area"
MIDDLE: Final = "table"

# Where cards go that nobody aimed, as shares of the way across: side by side, then between.
_BERTHS: Final = (0, 1 / 3, 2 / 3, 1, 1 / 6, 1 / 2, 5 / 6, *((2 * n + 1) / 12 for n in range(6)))
_TOO_NEAR: Final = 0.08


class Pile(NamedTuple):
    name: str
    label: str
    words: str
    """Within a sentence."""
    face_up: bool
    deck: str | None = None
    """The deck whose draw or discard pile it is."""
    opening: OpeningPile | None = None


def piles_for(cards: Sequence[Card], opening: Sequence[OpeningPile]) -> Iterator[Pile]:
    printed = sorted(filter(None, (card.printed for card in cards)), key=lambda c: c.project_card)
    decks = list(dict.fromkeys(card.deck for card in printed)) or [""]
    for deck in decks:
        suffix = "" if deck == decks[0] else f"-{deck}"
        whose = f"{deck} " if len(decks) > 1 else ""
        yield Pile(f"draw{suffix}", whose.strip() or "Draw", f"the {whose}draw pile", False, deck)
        yield Pile(f"discard{suffix}", "Discard", f"the {whose}discard pile", True, deck)
    for pile in opening:
        yield Pile(
            f"pile-{pile.name}", pile.name, f"the {pile.name} pile", pile.face_up, None, pile
        )


def is_loose(stack: Stack | StackView) -> bool:
    """Whether its cards lie anywhere, at the `x` and `y` of their variables, from 0 to 1."""
    return stack.role in (AREA, MIDDLE)


def in_public(stack: Stack, card: Card) -> bool:
    return not stack.private and not card.face_down


def lay(
    card: Card,
    target: Stack,
    *,
    face_up: bool,
    at: tuple[float, float] | None = None,
    index: int | None = None,
) -> None:
    """Put down a card that is in no stack. It keeps its counters only while it lies loose."""
    marks = target.table.vars_of(card)
    if is_loose(target):
        marks["x"], marks["y"] = at or (_berth(target), 0.5)
    else:
        marks.clear()
    cards = list(target.cards)
    cards.insert(len(cards) if index is None else index, card.up if face_up else card.down)
    target.cards = tuple(cards)


def _berth(stack: Stack) -> float:
    taken = [stack.table.vars_of(card)["x"] for card in stack]
    free = (x for x in _BERTHS if all(math.fabs(x - each) > _TOO_NEAR for each in taken))
    return round(next(free, _BERTHS[len(taken) % len(_BERTHS)]), 3)
