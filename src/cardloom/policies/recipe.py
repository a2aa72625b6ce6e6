"""A game in a form that another process can make again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from cardloom.catalog import Entry, make_game, split_class, user_class
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.cards import Outcome
from cardloom.table import Game

if TYPE_CHECKING:
    from cardloom.project_rules.settings import KitSettings


@dataclass(frozen=True)
class Recipe:
    """Calling it makes the game, and raises as `find_game` does, or ValueError."""

    rules: type[Game] | str
    """A shipped class, or `file.py:Class`."""
    cards: tuple[PrintedCard, ...]
    seats: int | None
    options: Mapping[str, object]
    kit: KitSettings | None = None
    """What to apply to `rules`, if they are a kit's."""

    @staticmethod
    def of(
        entry: Entry, seats: int | None = None, options: Mapping[str, object] | None = None
    ) -> Recipe:
        file, rules, kit = split_class(entry.name)[0], entry.rules, entry.kit
        # A class that was made for a project cannot be pickled, so it is made again from its base.
        shipped = rules.__mro__[1] if kit else rules
        return Recipe(
            f"{file}:{rules.__name__}" if file.suffix.lower() == ".py" else shipped,
            tuple(map(_detached, entry.printed_cards)),
            seats,
            dict(options or {}),
            kit.settings if kit else None,
        )

    def __call__(self) -> Game:
        rules = self.rules
        if isinstance(rules, str):
            rules = user_class(*split_class(rules), Game)
        if self.kit:
            rules = self.kit.applied_to(rules)
        return make_game(rules, self.seats, self.cards, self.options)


def _detached(card: PrintedCard) -> PrintedCard:
    """The card without the script that evaluates it. Its back decides what can be told apart."""
    return replace(card, evaluate=partial(Outcome, (), card.back, card.data, card.error))
