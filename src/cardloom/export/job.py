"""What a writer is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cardloom.deck.cards import Card
from cardloom.export.cache import NO_CACHE, Cache
from cardloom.export.drawn import DrawnCard
from cardloom.export.names import card_stems, deck_stems
from cardloom.export.options import ExportOptions
from cardloom.export.pages import Page, impose

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""


def no_progress(stage: str, done: int, total: int) -> None:
    """A Progress that reports nothing."""


@dataclass(frozen=True)
class Job:
    """Finished drawings: bleed, a shop's size, ink saving and proof lines are already in them."""

    title: str
    decks: Sequence[Sequence[DrawnCard]]
    options: ExportOptions = field(default_factory=ExportOptions)
    progress: Progress = no_progress
    out: Path = Path()
    """The file or folder that the result will be put in. Writers do not touch it."""
    stems: Mapping[Card, str] | None = None
    """Names for the whole project, so that a card's name is the same in a build of a few."""
    record: bytes = b""
    """The encoded record of the cards, for a PDF to store."""
    notes: list[str] = field(default_factory=list)
    """A writer adds what the user should know."""
    box_pages: Sequence[Page] = ()
    """Printed after the cards."""
    cache: Cache = NO_CACHE
    language: str = ""
    """The cards' language, if the project names one."""
    variant: str = ""
    """Ends the name of a file that is put beside those of other editions and languages."""

    @cached_property
    def cards(self) -> tuple[DrawnCard, ...]:
        return tuple(drawn for deck in self.decks for drawn in deck)

    @cached_property
    def pages(self) -> list[Page]:
        return impose(self.decks, self.options, self.box_pages)

    @cached_property
    def _stems(self) -> Mapping[Card, str]:
        return self.stems or card_stems([drawn.card for drawn in self.cards])

    @cached_property
    def _deck_stems(self) -> Mapping[str, str]:
        return deck_stems(self._stems)

    def deck_stem(self, card: Card) -> str:
        """Such as `Spells`."""
        return self._deck_stems[card.deck]

    def stem(self, card: Card) -> str:
        """Such as `Spells-Fireball`."""
        return self._stems[card]
