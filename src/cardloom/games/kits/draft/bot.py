"""A draft's bot: it takes what adds most to its score, counting on a few more of the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from cardloom.games.kits.bot import KitBot
from cardloom.games.kits.draft.rounds import DraftReader
from cardloom.games.kits.interpreter.purposes import Purpose
from cardloom.table import Card, Move, View

_MAX_HOPED_FOR: Final = 3
_BONUS_POINTS: Final = 2.5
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
    _scorer: _Supposing | None = None

    def move(self, view: View, seat: int) -> Move:
        picks = {m.card.key: (m.card, m) for m in view.legal if m.kind == "pick" and m.card}
        worths = {key: self.worth(view, card) for key, (card, _) in picks.items()}
        best = sorted(worths, key=worths.__getitem__, reverse=True)
        if view.legal[-1].kind == "use" and len(best) > 1 and worths[best[1]] >= 2:
            return view.legal[-1]
        return picks[best[0]][1]

    def worth(self, view: View, card: Card) -> float:
        if self._scorer is None or self._scorer.position is not view:
            game: Any = self.game
            self._scorer = _Supposing(game, view)
        scorer, found, seat = self._scorer, self.library.of(card), view.seat or 0
        left = max(len(view["hand", seat]) - 1, 0)
        worth = self.card_value(found)
        if found.next_worth or found.extra_pick:
            worth += _BONUS_POINTS * min(left / 5, 1)
        is_single = all(type(getattr(each, "amount", None)) is int for each in found.scoring)
        if any(each.at_game_end for each in found.scoring):
            left += view.vars["hand"] * (self.game.options["rounds"] - view.vars["round"])
        hoped = 0 if is_single else min(left // 2, _MAX_HOPED_FOR)
        chance = min(0.4 + left / 20, 0.9)
        gains = [scorer.gain([card] * (n + 1)) / (n + 1) * chance**n for n in range(hoped + 1)]
        return worth + max(gains)

    def merit(self, view: View, purpose: Purpose, card: Card) -> float:
        spot = view.spot(card)
        if purpose.outcome == "bad" and spot and view[spot[0]].role == "hand":
            return self.worth(view, card) - 1  # That hand is about to be passed on.
        return super().merit(view, purpose, card)


class _Supposing(DraftReader):
    """Scores a seat's picks as if it had some more."""

    has_bonuses = False

    def __init__(self, game: Any, view: View) -> None:
        super().__init__(game, view)
        self._seat = view.seat or 0
        self._cards = [view["play", seat].cards for seat in range(view.seats)]
        self._more: Sequence[Card] = ()
        self._base = self._lead()

    def cards_in(self, zone: str, seats: Sequence[int]) -> Sequence[Card]:
        if zone in ("play", "owned") and list(seats) == [self._seat]:
            return [*self._cards[self._seat], *self._more]
        return super().cards_in(zone, seats)

    def _lead(self) -> float:
        holdings = [self.cards_in("play", [seat]) for seat in range(len(self._cards))]
        return sum(line.points for line in self.score_lines(holdings, only=self._seat))

    def gain(self, cards: Sequence[Card]) -> float:
        self._more = cards
        return self._lead() - self._base
