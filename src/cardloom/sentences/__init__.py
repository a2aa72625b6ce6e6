"""Reads a card's printed sentences into a typed tree of what they mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardloom.deck.completion import Completion
from cardloom.sentences.readings import (
    CardReading,
    CardText,
    Caution,
    GlossaryFault,
    SheetReading,
    Unread,
)
from cardloom.sentences.tree import Ability, Effect, KitName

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
    raise NotImplementedError


def meaning(tree: Sequence[Ability] | Effect) -> str:
    """Say in plain words what a card's abilities do, or one effect, with nothing left unsaid."""
    raise NotImplementedError


def complete(
    text: str, cards: Sequence[CardText], kit: KitName, glossary: Mapping[str, str] | None = None
) -> Completion:
    """What may come next in a cell, given its text up to the caret."""
    raise NotImplementedError
