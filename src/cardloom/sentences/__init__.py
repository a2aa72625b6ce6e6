"""Reads a card's printed sentences into a typed tree of what they mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardloom.deck.completion import Completion
from cardloom.sentences.completion import completion
from cardloom.sentences.paraphrase import meaning
from cardloom.sentences.reader import reader_for
from cardloom.sentences.readings import (
    CardReading,
    CardText,
    Caution,
    GlossaryFault,
    SheetReading,
    Unread,
)
from cardloom.sentences.tree import KitName

__all__ = [
    "CardReading",
    "CardText",
    "Caution",
    "GlossaryFault",
    "SheetReading",
    "Unread",
    "complete",
    "meaning",
    "read_cards",
]


def read_cards(
    cards: Sequence[CardText], kit: KitName, glossary: Mapping[str, str] | None = None
) -> SheetReading:
    """Read all of a game's cards, whose names and kinds any sentence may use.

    Sentences are cached, so call it again with all the cards after an edit.
    """
    return reader_for(kit, tuple((glossary or {}).items())).read(cards)


def complete(
    text: str, cards: Sequence[CardText], kit: KitName, glossary: Mapping[str, str] | None = None
) -> Completion:
    """What may come next in a cell, given its text up to the caret."""
    return completion(reader_for(kit, tuple((glossary or {}).items())), text, cards)
