"""File names that every system takes, and that stay with a card when rows move."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from cardloom.deck.cards import Card

_MAX_PART_LENGTH = 48
"""In UTF-8 bytes, so that a whole path stays within what Windows allows."""
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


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
    slugs = {key: f"{slug(key[0], 'deck')}-{label}" for key, label in _labels(cards).items()}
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


def deck_stems(cards: Mapping[Card, str]) -> dict[str, str]:
    """A name for each deck that differs from the other decks' and from the cards' own stems."""
    slugs = {deck: slug(deck, "deck") for deck in {card.deck for card in cards}}
    uses = Counter(stem.casefold() for stem in (*slugs.values(), *cards.values()))
    return {
        deck: stem if uses[stem.casefold()] == 1 else f"{stem}_x{_short_hash((deck, ''))}"
        for deck, stem in slugs.items()
    }


def _labels(cards: Sequence[Card]) -> dict[tuple[str, str], str]:
    """One repeated name makes every key of a deck a row number. Only its own files need that."""
    firsts = {(card.deck, card.key): card for card in reversed(cards)}
    names = {key: slug(" ".join((c.name, *c.loop.values()))) for key, c in firsts.items()}
    uses = Counter((deck, name.casefold()) for (deck, _), name in names.items())
    labels = {}
    for key, card in firsts.items():
        labels[key] = slug(_plain_key(card))
        is_titled = card.name not in (" ".join(card.loop.values()), str(card.deck_card))
        if is_titled and card.key.partition("/")[0] == f"row {card.row}":
            is_repeated = uses[card.deck, names[key].casefold()] > 1
            labels[key] = f"{names[key]}-row-{card.row}" if is_repeated else names[key]
    return labels


def file_words(text: str) -> str:
    """Text with its spaces, less what a system refuses or a shop reads as a field."""
    words = re.sub(r"[^\w'’!&+() -]", _mark_or_space, unicodedata.normalize("NFC", text)).split()
    short = " ".join(words).encode()[: 2 * _MAX_PART_LENGTH].decode(errors="ignore").strip()
    return f"{short}_" if _WINDOWS_DEVICES.fullmatch(short) else short or "card"


def _mark_or_space(found: re.Match[str]) -> str:
    return found[0] if unicodedata.category(found[0])[0] == "M" else " "


def _plain_key(card: Card) -> str:
    """A key keeps the markers of its cell, which the card's name has lost."""
    return " ".join((card.name, *card.loop.values())) if "{" in card.key else card.key


def _short_hash(identity: tuple[str, str]) -> str:
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:8]
