"""A draft's bot: it takes what adds most to its lead, now and among the picks that may follow."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Final

from cardloom.games.kits.bot import KitBot
from cardloom.games.kits.definitions import Definition
from cardloom.games.kits.draft.rounds import DraftReader
from cardloom.games.kits.interpreter.purposes import Purpose
from cardloom.sentences import tree
from cardloom.table import Card, Chance, Move, View

_FUTURES: Final = 2
_BONUS_POINTS: Final = 2
"""What a card is taken to add to a later pick."""


class Drafter(KitBot):
    weights: ClassVar = {
        "points": 1,
        "life": 0,
        "draw": 0.3,
        "damage": 0,
        "gain": 1.5,
        "change": 0,
        "discard": -0.2,
        "trash": -0.2,
        "destroy": 1.5,
    }
    _futures: Sequence[_Future] = ()

    @cached_property
    def _pack(self) -> list[Card]:
        return [
            card.card for card in self.library.playable for _ in range(self.library.copies(card))
        ]

    def move(self, view: View, seat: int) -> Move:
        picks = {m.card.key: (m.card, m) for m in view.legal if m.kind == "pick" and m.card}
        worths = {key: self.worth(view, card) for key, (card, _) in picks.items()}
        best = sorted(worths, key=worths.__getitem__, reverse=True)
        if view.legal[-1].kind == "use" and len(best) > 1 and worths[best[1]] >= 2:
            return view.legal[-1]
        return picks[best[0]][1]

    def worth(self, view: View, card: Card) -> float:
        left = max(len(view["hand", view.seat or 0]) - 1, 0)
        if not self._futures or self._futures[0].position is not view:
            chance = self.chance(view)
            count = _FUTURES if left > 1 else 1
            self._futures = [
                _Future(self.game, view, self._pack, left, chance) for _ in range(count)
            ]
        found = self.library.of(card)
        gain = sum(future.gain([card]) for future in self._futures) / len(self._futures)
        if left > 1 and any(
            isinstance(each, tree.SetScore | tree.ScaleScore) for each in found.scoring
        ):
            more = min(left // 2, 2)
            gain = max(gain, self._futures[0].gain([card] * (more + 1)) / (more + 1) * 0.85)
        return gain + self._effects(found, left)

    def _effects(self, card: Definition, left: int) -> float:
        bonus = _BONUS_POINTS * min(left / 5, 1) if card.next_worth or card.extra_pick else 0
        return bonus + self.card_value(card) * (left / 3 if card.triggered else 1)

    def merit(self, view: View, purpose: Purpose, card: Card) -> float:
        spot = view.spot(card)
        if purpose.outcome == "bad" and spot and view[spot[0]].role == "hand":
            return self.worth(view, card) - 1  # That hand is about to be passed on.
        return super().merit(view, purpose, card)


class _Future(DraftReader):
    """The picks as they might be at the round's end."""

    has_bonuses = False

    def __init__(
        self, game: Any, view: View, pack: Sequence[Card], left: int, chance: Chance
    ) -> None:
        super().__init__(game, view)
        self._seat = seat = view.seat or 0
        # A hand comes round again, so its cards are likelier than the pack's.
        likely = view["hand", seat].cards or pack
        self._cards = [
            [
                *view["play", each].cards,
                *(chance.choice(likely if n % 2 else pack) for n in range(left)),
            ]
            for each in range(view.seats)
        ]
        self._more: Sequence[Card] = ()
        self._base = self._lead()

    def cards_in(self, zone: str, seats: Sequence[int]) -> Sequence[Card]:
        if zone not in ("play", "owned") or len(seats) != 1:
            return super().cards_in(zone, seats)
        cards = self._cards[seats[0]]
        return [*cards, *self._more] if seats[0] == self._seat else cards

    def _lead(self) -> float:
        holdings = [self.cards_in("play", [seat]) for seat in range(len(self._cards))]
        lines, others = self.score_lines(holdings, only=self._seat), len(holdings) - 1
        return sum(points if seat == self._seat else -points / others for seat, _, points in lines)

    def gain(self, cards: Sequence[Card]) -> float:
        self._more = cards
        return self._lead() - self._base
