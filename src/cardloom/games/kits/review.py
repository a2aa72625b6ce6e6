"""What a kit makes of a project's cards, before any game is dealt."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from cardloom.deck.problems import Cell, Problem, Span

Locate = Callable[[tuple[str, ...]], Span | None]
"""Finds a setting, such as `("rules", "end_pile")` or `("rules", "glossary", WORDS)`, or a deck
list's line as `("decks", LIST, CARD)`. With an empty CARD, that is the whole list."""


class RowReading(NamedTuple):
    """How one row was understood."""

    name: str
    read: bool
    meaning: str
    """In plain words. For an unread card, why it is left out of the game."""
    cell: Cell | None = None
    """The cell that holds its sentences."""
    word: str = ""
    """For an unread card, the word where reading stopped, if one word is to blame."""
    glossary_line: tuple[str, str] | None = None
    """For an unread card, a glossary entry to offer: the designer's words and their meaning."""


class KitReview(NamedTuple):
    rows: tuple[RowReading, ...]
    """One for each row, in the order of the sheets."""
    problems: tuple[Problem, ...]
    """An R001 for each unread row, and all else. With an error among them no game can be dealt."""
