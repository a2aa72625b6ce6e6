"""The 36 cards, which beats which, and their shuffle."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Iterator
from itertools import count
from typing import Final

from cardloom.table import ACE, JACK, KING, QUEEN, SUITS, Card, Suit

HAND: Final = 6
"""The cards in a full hand, and the most attacks in a bout."""

_RANKS: Final = (ACE, KING, QUEEN, JACK, 10, 9, 8, 7, 6)
_SUITS: Final = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)

PACK: Final = tuple(Card(rank, suit) for suit in _SUITS for rank in _RANKS)
"""In the order in which hands are held."""
PLACE: Final = {card.key: place for place, card in enumerate(PACK)}
VALUE: Final = {rank: value for value, rank in enumerate(reversed(_RANKS))}
"""From 0 for a six to 8 for an ace."""
SIX: Final = {card.suit: card for card in PACK if card.rank == 6}


def beats(card: Card, attack: Card, trump: Suit) -> bool:
    if card.suit == attack.suit:
        return VALUE[card.rank] > VALUE[attack.rank]
    return card.suit == trump


BEATERS: Final = {
    trump: {
        attack.key: frozenset(card.key for card in PACK if beats(card, attack, trump))
        for attack in PACK
    }
    for trump in SUITS
}
"""By trump suit and an attack's key, the keys of the cards that beat it."""


def shuffled(seed: str, deal: int) -> list[Card]:
    """The pack in dealing order. Game::Durak gives the same for the same seed and deal."""
    words = _words(seed.encode(errors="surrogatepass")[:32].ljust(32), deal)
    cards = list(PACK)
    for size in range(len(cards), 1, -1):
        fair = 2**32 - 2**32 % size
        while (word := next(words)) >= fair:
            pass
        cards[size - 1], cards[word % size] = cards[word % size], cards[size - 1]
    return cards


def _words(seed: bytes, deal: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(
            ">8I", hashlib.sha256(b"%sdeal:%d:%d" % (seed, deal, block)).digest()
        )
