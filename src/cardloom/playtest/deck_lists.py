"""Gets the cards into play that the two deck lists at the table leave out."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Final

from cardloom.playtest.match import Arena, Matchup

_UNLISTED_PER_DECK: Final = 6
_COPIES_OF_UNLISTED: Final = 2

DeckList = Mapping[str, int]


def mirror_matches(arena: Arena, dealt: Collection[str]) -> Iterator[Matchup]:
    """Each other list meets itself, and a card that is in none is put in the first for a while.

    In a lopsided match no card changes who wins. `dealt` has the keys of the cards in play already.
    """
    match = arena.match
    if not (match.kit and (lists := match.kit.deck_lists)):
        return
    playable = vars(arena.game)["library"].playable
    waiting = {
        each.name.casefold(): each.name
        for each in playable
        if each.card.key not in dealt and "token" not in each.kinds
    }
    ordered = [lists[name] for name in sorted(lists, key=str.casefold)]
    decks: list[DeckList] = []
    for cards in ordered:
        if unseen := waiting.keys() & {name.casefold() for name in cards}:
            decks.append(cards)
            waiting = {key: name for key, name in waiting.items() if key not in unseen}
    unlisted = sorted(waiting.values())
    for start in range(0, len(unlisted), _UNLISTED_PER_DECK):
        added = dict.fromkeys(unlisted[start : start + _UNLISTED_PER_DECK], _COPIES_OF_UNLISTED)
        decks.append({**ordered[0], **added})
    for deck in decks:
        kit = match.kit._replace(deck_lists={"a": deck, "b": deck})
        yield replace(match, kit=kit, options={**match.options, "decks": "a,b"})
