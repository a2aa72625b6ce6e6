"""File names that every system takes, and that stay with a card when rows move."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from cardloom.deck.cards import Card

_MAX_PART_LENGTH = 48
"""In UTF-8 bytes, so that a whole path stays within what Windows allows."""


def slug(text: str, otherwise: str = "card") -> str:
    """Letters and digits of any script, joined by hyphens. Only for part of a longer name."""
    kept = "".join(
        character if unicodedata.category(character)[0] in "LMN" else "-"
        for character in unicodedata.normalize("NFC", text)
    )
    short = re.sub("-+", "-", kept).strip("-").encode()[:_MAX_PART_LENGTH].decode(errors="ignore")
    return short.rstrip("-") or otherwise


def card_stems(cards: Sequence[Card]) -> dict[Card, str]:
    """A name for each card that differs from the rest even where letter case is ignored."""
    slugs = {(c.deck, c.key): f"{slug(c.deck, 'deck')}-{slug(_plain_key(c))}" for c in cards}
    uses = Counter(stem.casefold() for stem in slugs.values())
    # A slug has no `_`, so neither ending can make one card's name into another's.
    stems = {
        identity: stem if uses[stem.casefold()] == 1 else f"{stem}_x{_short_hash(identity)}"
        for identity, stem in slugs.items()
    }
    copies: Counter[str] = Counter()
    named = {}
    for card in cards:
        stem = stems[card.deck, card.key]
        copies[stem] += 1
        named[card] = stem if copies[stem] == 1 else f"{stem}_{copies[stem]}"
    return named


def _plain_key(card: Card) -> str:
    """A key keeps the markers of its cell, which the card's name has lost."""
    return " ".join((card.name, *card.loop.values())) if "{" in card.key else card.key


def _short_hash(identity: tuple[str, str]) -> str:
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:8]
