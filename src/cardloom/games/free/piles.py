"""The places on a free table, and how a card lies in each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from cardloom.deck.setup import OpeningPile
from cardloom.table import Card, Stack, StackView

HAND: Final = "hand"
AREA: Final = "area"
MIDDLE: Final = "table"

# Default places for cards, as fractions of the width: side by side, then between.
_SLOTS: Final = tuple(n / 12 for n in (0, 4, 8, 12, 2, 6, 10, 1, 3, 5, 7, 9, 11))
_MIN_GAP: Final = 0.08


class SharedPile(NamedTuple):
    name: str
    label: str
    words: str
    """Within a sentence."""
    face_up: bool
    deck: str | None = None
    """The deck whose draw or discard pile it is."""
    opening: OpeningPile | None = None


def piles_for(cards: Sequence[Card], opening: Sequence[OpeningPile]) -> Iterator[SharedPile]:
    printed = sorted(filter(None, (card.printed for card in cards)), key=lambda c: c.project_card)
    decks = list(dict.fromkeys(card.deck for card in printed)) or [""]
    for deck in decks:
        suffix = "" if deck == decks[0] else f"-{deck}"
        whose = f"{deck} " if len(decks) > 1 else ""
        yield SharedPile(
            f"draw{suffix}", whose.strip() or "Draw", f"the {whose}draw pile", False, deck
        )
        yield SharedPile(f"discard{suffix}", "Discard", f"the {whose}discard pile", True, deck)
    for pile in opening:
        yield SharedPile(
            f"pile-{pile.name}", pile.name, f"the {pile.name} pile", pile.face_up, None, pile
        )


def is_loose(stack: Stack | StackView) -> bool:
    """Whether its cards lie anywhere, at the `x` and `y` of their variables, from 0 to 1."""
    return stack.role in (AREA, MIDDLE)


def in_public(stack: Stack, card: Card) -> bool:
    return not stack.private and not card.face_down


def put_card(
    card: Card,
    target: Stack,
    *,
    face_up: bool,
    at: tuple[float, float] | None = None,
    index: int | None = None,
) -> None:
    """Put down a card that is in no stack. It keeps its counters only while it lies loose."""
    card_vars = target.table.vars_of(card)
    if is_loose(target):
        card_vars["x"], card_vars["y"] = at or (_free_slot(target), 0.5)
    else:
        card_vars.clear()
    cards = list(target.cards)
    cards.insert(len(cards) if index is None else index, card.up if face_up else card.down)
    target.cards = tuple(cards)


def _free_slot(stack: Stack) -> float:
    taken = [stack.table.vars_of(card)["x"] for card in stack]
    free = (x for x in _SLOTS if all(abs(x - each) > _MIN_GAP for each in taken))
    return round(next(free, _SLOTS[len(taken) % len(_SLOTS)]), 3)
