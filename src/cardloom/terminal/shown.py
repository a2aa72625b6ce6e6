"""A view, with all else that the game and the keyboard add to it on a screen."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardloom.table import Card, StackView, View, Widget
from cardloom.table.engine.numbers import CurrentNumber
from cardloom.table.view.answers import answers
from cardloom.table.view.projection import Spot
from cardloom.terminal import card_text
from cardloom.terminal.labels import Labels, Place


@dataclass
class Shown:
    view: View
    widgets: Sequence[Widget]
    labels: Labels
    numbers: Callable[[Card], Sequence[CurrentNumber]]
    badges: Callable[[StackView, int], Mapping[str, Any]]

    @cached_property
    def picks(self) -> dict[Place, str]:
        """The mark of each card, pile or seat that has been picked."""
        ordered = bool(self.view.question and self.view.question.ordered)
        return {
            each.place: pick_mark(each.picked, ordered)
            for each in answers(self.view, [""] * self.view.seats)
            if each.picked and each.place is not None
        }

    @cached_property
    def starts(self) -> set[Place]:
        """Where a legal move or a pick begins."""
        gestures = map(self.view.gesture, self.view.legal)
        places = (source or target for source, _, target in gestures)
        return {*self.picks, *(place for place in places if place is not None)}

    @cached_property
    def targets(self) -> set[Place]:
        places = (self.view.gesture(move).target for move in self.view.legal)
        return {place for place in places if place is not None}

    def tag(self, place: Place) -> str:
        """Its label, and the mark of a pick."""
        return f"{self.labels.of(place)} {self.picks.get(place, '')}".rstrip()

    def key_cells(self, card: Card) -> dict[str, str]:
        return card_text.key_cells(card, self.numbers(card))

    def brief(self, spot: Spot, width: int = 200) -> str:
        stack = self.view[spot[0]]
        card = stack[spot[1]]
        return card_text.brief(card, self.key_cells(card), self.badges(stack, spot[1]), width)

    def full_text(self, spot: Spot) -> list[str]:
        stack = self.view[spot[0]]
        card = stack[spot[1]]
        changed = {name: now for name, now, printed in self.numbers(card) if printed is not None}
        return card_text.full_text(card, {**changed, **self.badges(stack, spot[1])})


def pick_mark(number: int, ordered: bool) -> str:
    return f"✓{number}" if ordered else "✓"
