"""Boards and tokens that the settings do not mention are told by their size, and lie face up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from cardloom.deck.cards import Deck
from cardloom.deck.setup import OpeningPile, Selection, Setup, names_of

_SMALLEST_BOARD: Final = 140
"""Its shorter side, in millimetres."""
_MAX_BOARDS: Final = 8
_LARGEST_TOKEN: Final = 30
_MAX_TOKEN_KINDS: Final = 12
"""More kinds than this, such as letters, are for drawing at random."""


def with_default_items(setup: Setup, decks: Sequence[Deck]) -> Setup:
    """Each is numbered as it would be if it were written at the end of the settings."""
    items = list(setup.piles)
    for deck in decks:
        if deck.cards and not _is_mentioned(setup, deck, is_first=deck is decks[0]):
            for key, item in _default_items(deck):
                index = sum(each.entry[0] == key for each in items)
                items.append(item._replace(entry=(key, index), face_up=True, is_default=True))
    return setup._replace(piles=tuple(items))


def is_card_sized(size: tuple[float, float]) -> bool:
    return max(size) > _LARGEST_TOKEN and min(size) < _SMALLEST_BOARD


def _default_items(deck: Deck) -> Iterator[tuple[str, OpeningPile]]:
    size, whole = deck.cards[0].grid[:2], Selection(deck.name)
    kinds = {card.key: card for card in deck.cards}
    if max(size) <= _LARGEST_TOKEN and len(kinds) <= _MAX_TOKEN_KINDS:
        yield "piles", OpeningPile(deck.name, whole, each_card=True)
    elif min(size) >= _SMALLEST_BOARD and len(deck.cards) <= _MAX_BOARDS:
        board = OpeningPile("", kind="board", shuffle=False, locked=True)
        uses = Counter(card.name for card in kinds.values())
        for card in deck.cards:
            name = names_of(card)[uses[card.name] > 1]
            chosen = {name: 1} if len(deck.cards) > 1 else {}
            yield "boards", board._replace(cards=None if chosen else whole, listed=chosen)


def _is_mentioned(setup: Setup, deck: Deck, *, is_first: bool) -> bool:
    """Whether any setting takes its cards, or counts on its draw pile."""
    steps = [step for button in setup.buttons for step in button.steps]
    piles = {*setup.at, *setup.piles_referred_to, *(pile.name for pile in setup.piles)}
    takes_any = any(not deal.source and not any(deal.cards) for deal in setup.deals) or any(
        step.verb in ("draw", "deal") and not step.subject for step in steps
    )
    if piles & {deck.name, f"draw-{deck.name}"} or (is_first and (takes_any or "draw" in piles)):
        return True
    selections = [pile.cards for pile in setup.piles if pile.cards]
    selections += [deal.cards for deal in setup.deals if any(deal.cards)]
    named = {name for pile in setup.piles for name in pile.listed}
    named.update(piece.card for piece in setup.pieces)
    return any(
        not named.isdisjoint(names_of(card)) or any(each.takes(card) for each in selections)
        for card in deck.cards
    )
