"""The `[table]` part of `cardloom.toml`, and whether the cards have what it names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Final

from cardloom.deck.cards import Deck
from cardloom.deck.problems import Problem, did_you_mean
from cardloom.deck.setup import OpeningDeal, OpeningPile, Selection, Setup
from cardloom.project.settings.toml_source import KeyPath, mistake

if TYPE_CHECKING:
    from cardloom.project.settings.schema import DealSection, PileSection, TableSection

_PLACES: Final = ("hand", "area", "table")


def read_setup(text: str, section: TableSection) -> Setup:
    """Raises ProblemError."""
    piles: dict[str, OpeningPile] = {}
    for index, entry in enumerate(section.piles):
        name, path = entry.name.strip(), ("table", "piles", index, "name")
        if not name:
            raise mistake(text, path, "each pile needs a name", 'add `name = "Market"`')
        if name in piles:
            raise mistake(text, path, f"two piles are called `{name}`", "rename one")
        cards = None if entry.deck is None and entry.where is None else _selection(entry)
        piles[name] = OpeningPile(name, cards, entry.face_up, entry.shuffle)
    deals = tuple(
        _deal(text, ("table", "deal", index), entry, list(piles))
        for index, entry in enumerate(section.deal)
    )
    return Setup(section.seats, section.counters, tuple(piles.values()), deals)


def setup_problems(text: str, setup: Setup, decks: Sequence[Deck]) -> Iterator[Problem]:
    """The decks and columns that the set-up names and the project lacks."""
    selections: dict[str, Sequence[Selection | None]] = {
        "piles": [pile.cards for pile in setup.piles],
        "deal": [deal.cards for deal in setup.deals],
    }
    for key, entries in selections.items():
        for index, selection in enumerate(entries):
            if selection and decks:
                yield from _selection_problems(text, ("table", key, index), selection, decks)


def _selection_problems(
    text: str, path: KeyPath, selection: Selection, decks: Sequence[Deck]
) -> Iterator[Problem]:
    wanted, where = selection
    names = [deck.name for deck in decks]
    if wanted and wanted not in names:
        fix = did_you_mean(wanted, names, f"the decks are {', '.join(names)}")
        yield mistake(text, (*path, "deck"), f"there is no deck `{wanted}`", fix).problem
    samples = [deck.cards[0] for deck in decks if deck.cards and wanted in ("", deck.name)]
    columns = dict.fromkeys(name for card in samples for name in (*card.cells, *card.loop))
    for column in where:
        if samples and column not in columns:
            message = f"no card has a column `{column}`"
            fix = did_you_mean(column, columns, f"the columns are {', '.join(columns)}")
            yield mistake(text, (*path, "where", column), message, fix).problem


def _deal(text: str, path: KeyPath, entry: DealSection, piles: Sequence[str]) -> OpeningDeal:
    source = entry.source
    if source and source not in piles:
        fix = did_you_mean(source, piles, "name a pile of [[table.piles]], or leave `from` out")
        raise mistake(text, (*path, "from"), f"there is no pile `{source}`", fix)
    if entry.to not in _PLACES:
        message = f"cards cannot be dealt to `{entry.to}`"
        raise mistake(text, (*path, "to"), message, f"use {', '.join(_PLACES)}")
    return OpeningDeal(_selection(entry), entry.count, source, entry.to, entry.face_up)


def _selection(entry: PileSection | DealSection) -> Selection:
    where = {
        column: values if isinstance(values, tuple) else (values,)
        for column, values in (entry.where or {}).items()
    }
    return Selection(entry.deck or "", where)
