"""What the cards of Hearts are worth, and a bot that plays by rules of thumb."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from cardloom.bots import Bot, Sample
from cardloom.table import ACE, KING, QUEEN, Card, Move, Suit, View

QUEEN_OF_SPADES: Final = Card.parse("QS")


def strength(card: Card) -> int:
    return KING + 1 if card.rank == ACE else card.rank


def points(card: Card) -> int:
    return 13 if card == QUEEN_OF_SPADES else int(card.suit == Suit.HEARTS)


class Wary(Bot):
    """Passes its dangerous cards, leads low, ducks when it can, and sheds points when void."""

    def choose(self, view: View, sample: Sample) -> Move:
        moves = {move.card: move for move in view.legal if move.card}
        cards, trick = list(moves), view["trick"].cards
        if view.question:
            return moves[max(cards, key=lambda card: _danger(card, cards))]
        if len(trick) % 4 == 0:
            return moves[min(cards, key=lambda card: _danger(card, ()))]
        if cards[0].suit != trick[0].suit:
            return moves[max(cards, key=lambda card: _danger(card, cards) + 4 * points(card))]
        return moves[_follow(cards, trick)]


def _danger(card: Card, hand: Sequence[Card]) -> float:
    """High spades catch the queen, and low ones guard against her. A short suit is soon void."""
    if card.suit == Suit.SPADES:
        return 30 + points(card) if strength(card) >= QUEEN else strength(card) - 5
    return strength(card) + 2 * points(card) - sum(each.suit == card.suit for each in hand) / 2


def _follow(cards: Sequence[Card], trick: Sequence[Card]) -> Card:
    best = max(strength(card) for card in trick if card.suit == trick[0].suit)
    safe = [card for card in cards if card != QUEEN_OF_SPADES] or cards
    under = [card for card in cards if strength(card) < best]
    is_last = len(trick) == 3
    if is_last and QUEEN_OF_SPADES not in under and not any(map(points, trick)):
        return max(safe, key=strength)
    if under:
        return max(under, key=lambda card: (points(card), strength(card)))
    return max(safe, key=strength) if is_last else min(safe, key=strength)
