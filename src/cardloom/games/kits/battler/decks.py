"""Which cards each seat of a battler plays with, and what is wrong with them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cardloom.deck.problems import Problem, counted, did_you_mean
from cardloom.games.kits.definitions import Definition, Library
from cardloom.games.kits.options import items
from cardloom.games.kits.reading import cell_of
from cardloom.games.kits.review import Locate

DeckLists = Mapping[str, Mapping[str, int]]


def decks_for(
    library: Library, lists: DeckLists, options: Mapping[str, Any]
) -> list[tuple[str, dict[Definition, int]]]:
    """For each seat, its list's name, if it has one, and its copies of each card."""
    by_name = {name.casefold(): name for name in sorted(lists, key=str.casefold)}
    chosen = [name.casefold() for name in items(options["decks"])] or list(by_name)
    names = [by_name[name] for name in chosen if name in by_name]
    if not names:
        cards = {c: library.copies(c) for c in library.playable if "token" not in c.kinds}
        return [("", cards)] * 2
    decks = []
    for name in (names * 2)[:2]:
        found = ((library.called(card), copies) for card, copies in sorted(lists[name].items()))
        decks.append((name, {card: copies for card, copies in found if card}))
    return decks


def check_battler(
    library: Library, lists: DeckLists, options: Mapping[str, Any], locate: Locate
) -> Iterator[Problem]:
    for card in library.playable:
        for column in ("attack", "health") if "creature" in card.kinds else ():
            least = 1 if column == "health" else 0
            if card.numbers.get(column, -1) < least:
                message = f"the creature {card.name} has no `{column}`"
                fix = f"write a whole number, {least} or more"
                yield Problem("R002", message, fix, cell=cell_of(card.card, column))
    yield from _unknown_names(library, lists, items(options["decks"]), locate)
    for name, cards in dict(decks_for(library, lists, options)).items():
        size, span = sum(cards.values()), locate(("decks", name, "") if name else ("rules", "kit"))
        if size <= options["hand"]:
            message = (
                f"the deck {name}".strip() + f" has {counted(size, 'card')} that can be played, "
                f"and the first hand and draw take {options['hand'] + 1}"
            )
            fix = "add cards or copies, or mend those that are left out"
            yield Problem("R009" if size else "R004", message, fix, span)


def _unknown_names(
    library: Library, lists: DeckLists, chosen: list[str], locate: Locate
) -> Iterator[Problem]:
    span = locate(("rules", "decks"))
    for name in chosen:
        if name.casefold() not in map(str.casefold, lists):
            fix = did_you_mean(name, lists, f"write its cards in decks/{name}.txt")
            yield Problem("R003", f"`decks` names `{name}`, but there is no such list", fix, span)
    if len(chosen) > 2:
        message = f"`decks` names {len(chosen)} lists, but there are two players"
        yield Problem("F003", message, "name one list for each", span)
    known = {card.name.casefold(): card.name for card in library.by_key.values()}
    for name, cards in lists.items():
        for card in (card for card in cards if card.casefold() not in known):
            message = f"the deck {name} names `{card}`, but the game has no such card"
            fix = did_you_mean(card, known.values(), "write a name from the sheet")
            yield Problem("R003", message, fix, locate(("decks", name, card)))
