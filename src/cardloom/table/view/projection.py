"""One snapshot as one seat sees it: the only code that decides what is hidden."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from cardloom.table.model.cards import Card, stand_in
from cardloom.table.model.moves import Move, cards_in, with_cards
from cardloom.table.model.questions import Question
from cardloom.table.model.state import Snapshot
from cardloom.table.model.variables import NOTHING

Spot = tuple[str, int]
"""A stack's name, and an index from its bottom card."""

_any_with_back = cache(stand_in)


class Projection:
    __slots__ = ("_hidden", "seat", "state")

    def __init__(self, state: Snapshot, seat: int | None) -> None:
        self.state, self.seat = state, seat
        self._hidden: dict[int, Spot] | None = None

    def cards(self, stack: str) -> tuple[Card, ...]:
        shown = self.state.settings[stack].shows_to(self.seat)
        pile = self.state.piles[stack]
        return tuple([c if shown and not c.face_down else _any_with_back(c.back) for c in pile])

    def card_vars(self, stack: str) -> tuple[Mapping[str, Any], ...]:
        scoped, pile = self.state.scoped, self.state.piles[stack]
        if scoped and self.state.settings[stack].shows_to(self.seat):
            return tuple([scoped.get(("card", card._serial), NOTHING) for card in pile])
        return (NOTHING,) * len(pile)

    def card(self, card: Card) -> Card:
        """The card, or a stand-in that has its spot if the seat may not see it."""
        spot = self._hidden_spots().get(card._serial)
        return stand_in(card.back, spot) if spot else card

    def move(self, move: Move) -> Move:
        return with_cards(move, self.card)

    def question(self) -> Question | None:
        """The seat's own, if it has one."""
        pending = self.state.pending
        question = pending.question(self.seat) if pending else None
        return question._with_cards(self.card) if question else None

    def moves(self, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        """Few moves name a hidden card, so that is ruled out first, for all of them at once."""
        named = set()
        for move in moves:
            if move.card is not None:
                named.add(move.card._serial)
            if type(move.onto) is Card:
                named.add(move.onto._serial)
            if move.args:
                named.update([card._serial for card in cards_in(*move.args.values())])
        return tuple(map(self.move, moves)) if named and self._hides_any(named) else moves

    def _hides_any(self, serials: set[int]) -> bool:
        piles, seat = self.state.piles, self.seat
        for name, stack in self.state.settings.items():
            if stack.private and not stack.shows_to(seat):
                for card in piles[name]:
                    if card._serial in serials:
                        return True
            else:
                for card in piles[name]:
                    if card.face_down and card._serial in serials:
                        return True
        return False

    def _hidden_spots(self) -> dict[int, Spot]:
        if self._hidden is None:
            self._hidden = {
                card._serial: (name, index)
                for name, stack in self.state.settings.items()
                for shown in [stack.shows_to(self.seat)]
                for index, card in enumerate(self.state.piles[name])
                if card.face_down or not shown
            }
        return self._hidden
