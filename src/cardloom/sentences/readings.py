"""What the reader is given, and what it gives back."""

from __future__ import annotations

from typing import NamedTuple

from cardloom.sentences.tree import Ability


class CardText(NamedTuple):
    """One row's cells as written, markers and all. `kind` has commas between its kinds."""

    name: str
    kind: str = ""
    rules: str = ""
    keywords: str = ""
    effect: str = ""


class Unread(NamedTuple):
    """A sentence that could not be read."""

    column: str
    """`rules`, `keywords` or `effect`."""
    sentence: str
    word: str
    """Where reading stopped, as printed. Empty if the sentence ended too soon."""
    reason: str
    """A message that stands alone, such as: no card is called `Thron`."""
    nearest: str = ""
    """The nearest sentence that works."""
    glossary: tuple[str, str] | None = None
    """A glossary entry to offer: the words, and a meaning that makes the sentence readable."""


class Caution(NamedTuple):
    """A warning about a card that was read all the same."""

    code: str
    column: str
    message: str
    fix: str


class CardReading(NamedTuple):
    """A card with anything `unread` has no abilities, and is left out of the game."""

    abilities: tuple[Ability, ...] = ()
    reminders: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    cautions: tuple[Caution, ...] = ()
    borrowed: tuple[str, ...] = ()
    """The tokens that it summons by name alone."""


class GlossaryFault(NamedTuple):
    """An error in the glossary. The entry is not used."""

    entry: str
    message: str
    fix: str


class SheetReading(NamedTuple):
    cards: tuple[CardReading, ...]
    """One for each card given, in order."""
    faults: tuple[GlossaryFault, ...] = ()
