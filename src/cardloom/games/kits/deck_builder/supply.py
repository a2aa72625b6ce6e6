"""Which cards a deck-builder deals to the players, to piles and to the row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cardloom.games.kits.definitions import Definition, Library
from cardloom.games.kits.options import items
from cardloom.sentences import tree


class SupplyPlan(NamedTuple):
    fixed: list[Definition]
    """These have a pile in every game."""
    others: list[Definition]
    """These make the row, or the rest of the piles."""
    spare: Mapping[Definition, int]
    """The copies that the starting decks leave."""


def plan_supply(library: Library, options: Mapping[str, Any], seats: int) -> SupplyPlan:
    spare = {
        card: library.copies(card) - seats * card.numbers.get("start", 0)
        for card in sorted(library.playable, key=by_cost)
    }
    names = [*items(options["always"]), options["end_pile"], *_gained_by_name(library)]
    named = {name.strip().casefold() for name in names}
    fixed, others = [], []
    for card in (card for card, copies in spare.items() if copies > 0):
        is_starter = card.numbers.get("start", 0) > 0
        if card.name.casefold() in named or not (is_starter or "cost" in card.numbers):
            fixed.append(card)
        elif not (is_starter and options["market"]):
            others.append(card)
    return SupplyPlan(fixed, others, spare)


def by_cost(card: Definition) -> tuple[int, str]:
    return card.numbers.get("cost", -1), card.name


def pile_name(card_name: str) -> str:
    return f"{card_name} pile"


def _gained_by_name(library: Library) -> Iterator[str]:
    """ "Each other player gains a Thorn" needs a pile of Thorns."""
    for node in (node for card in library.playable for node in card.nodes):
        if isinstance(node, tree.CardSet) and node.zone == "supply" and node.pick != "all":
            yield from (each.name for each in node.filters if isinstance(each, tree.Called))
