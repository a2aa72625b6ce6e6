"""Reading the `[table]` part of `cardloom.toml`, and holding it to the cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final

from cardloom.deck.cards import Deck
from cardloom.deck.problems import Problem, did_you_mean
from cardloom.deck.setup import (
    MAX_COUNTER,
    MAX_COUNTERS,
    MAX_SEATS,
    OpeningDeal,
    OpeningPile,
    Selection,
    Setup,
)

if TYPE_CHECKING:
    from cardloom.project.settings.file import Settings

MAX_ENTRIES: Final = 24
_MAX_DEALT: Final = 200
_PLACES: Final = ("hand", "area", "table")
_CHOOSING: Final = {"deck": str, "where": dict, "face_up": bool}


def parse_setup(file: Settings, table: Mapping[str, Any]) -> Setup:
    """Raises ProblemError."""
    file.expect(table, {"seats": int, "counters": dict, "piles": list, "deal": list})
    usual = Setup()
    counters = table.get("counters", usual.counters)
    file.expect(counters, dict.fromkeys(counters, int))
    if len(counters) > MAX_COUNTERS:
        raise file.mistake("counters", f"a seat has at most {MAX_COUNTERS} counters")
    for name in counters:
        _number(file, counters, name, 0, -MAX_COUNTER, MAX_COUNTER)
    piles: dict[str, OpeningPile] = {}
    for pile in (_pile(file, entry) for entry in _entries(file, table, "piles")):
        if piles.setdefault(pile.name, pile) is not pile:
            raise file.mistake(pile.name, f"two piles are called `{pile.name}`", "rename one")
    deals = [_deal(file, entry, [*piles]) for entry in _entries(file, table, "deal")]
    seats = _number(file, table, "seats", usual.seats, 1, MAX_SEATS)
    return Setup(seats, counters, tuple(piles.values()), tuple(deals))


def setup_problems(settings: Settings, decks: Sequence[Deck]) -> Iterator[Problem]:
    """The decks and columns that the set-up names and the project lacks."""
    setup = settings.table
    chosen = [pile.cards for pile in setup.piles] + [deal.cards for deal in setup.deals]
    names = [deck.name for deck in decks]
    for wanted, where in filter(None, chosen if decks else ()):
        if wanted and wanted not in names:
            fix = did_you_mean(wanted, names, f"the decks are {', '.join(names)}")
            yield settings.mistake(wanted, f"there is no deck `{wanted}`", fix).problem
        samples = [deck.cards[0] for deck in decks if deck.cards and wanted in ("", deck.name)]
        columns = dict.fromkeys(name for card in samples for name in (*card.cells, *card.loop))
        for column in where if samples else ():
            if column not in columns:
                fix = did_you_mean(column, columns, f"the columns are {', '.join(columns)}")
                yield settings.mistake(column, f"no card has a column `{column}`", fix).problem


def _entries(file: Settings, table: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    entries: list[Any] = table.get(key, [])
    if not all(isinstance(entry, dict) for entry in entries):
        raise file.mistake(key, f"`{key}` must hold tables", f"start each with [[table.{key}]]")
    if len(entries) > MAX_ENTRIES:
        raise file.mistake(key, f"`{key}` has at most {MAX_ENTRIES} entries")
    return entries


def _pile(file: Settings, entry: Mapping[str, Any]) -> OpeningPile:
    file.expect(entry, {"name": str, "shuffle": bool, **_CHOOSING})
    if not (name := entry.get("name", "").strip()):
        raise file.mistake("piles", "each pile needs a name", 'add `name = "Market"`')
    cards = _selection(file, entry) if entry.keys() & {"deck", "where"} else None
    return OpeningPile(name, cards, entry.get("face_up", False), entry.get("shuffle", True))


def _deal(file: Settings, entry: Mapping[str, Any], piles: Sequence[str]) -> OpeningDeal:
    file.expect(entry, {"count": int, "from": str, "to": str, **_CHOOSING})
    source, to = entry.get("from", ""), entry.get("to", "hand")
    if source and source not in piles:
        fix = did_you_mean(source, piles, "name a pile of [[table.piles]], or leave `from` out")
        raise file.mistake(source, f"there is no pile `{source}`", fix)
    if to not in _PLACES:
        raise file.mistake(to, f"cards cannot be dealt to `{to}`", f"use {', '.join(_PLACES)}")
    number = _number(file, entry, "count", 1, 0, _MAX_DEALT)
    return OpeningDeal(_selection(file, entry), number, source, to, entry.get("face_up", True))


def _selection(file: Settings, entry: Mapping[str, Any]) -> Selection:
    where = {}
    for column, given in entry.get("where", {}).items():
        where[column] = tuple(given) if isinstance(given, list) else (given,)
        if not all(isinstance(value, str | int | float) for value in where[column]):
            fix = f'write {column} = "Sea", or {column} = [1, 2]'
            raise file.mistake(column, f"`{column}` must be a value or a list of values", fix)
    return Selection(entry.get("deck", ""), where)


def _number(
    file: Settings, table: Mapping[str, Any], key: str, default: int, least: int, most: int
) -> int:
    if not least <= (number := int(table.get(key, default))) <= most:
        raise file.mistake(key, f"`{key}` must be from {least:,} to {most:,}")
    return number
