"""A deck-builder's bot: it buys income while there is time to use it, and then points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from cardloom.games.kits.bot import MAX_PLAYS, KitBot, usual
from cardloom.games.kits.deck_builder.turn import DeckBuilderReader
from cardloom.games.kits.definitions import Definition, walk
from cardloom.games.kits.interpreter.purposes import Purpose
from cardloom.games.kits.interpreter.resolution import Resolution
from cardloom.sentences import tree
from cardloom.table import Card, Game, Move, View

_USUAL_TURNS: Final = 28
_MAX_TURNS_AHEAD: Final = 14
_MIN_INCOME: Final = 6
"""A deck is not trashed below this many coins."""


class Buyer(KitBot):
    weights: ClassVar = {
        "coins": 1,
        "actions": 0.15,
        "buys": 0.2,
        "points": 1.3,
        "life": 0.3,
        "draw": 1,
        "damage": 1,
        "gain": 1,
        "change": 0.5,
        "discard": -0.5,
        "trash": 0.3,
        "destroy": 0.5,
    }

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        super().__init__(game, seed)
        self._rate = max([0.5, *map(_points_per_coin, self.library.playable)])
        self._actions = {card: _actions_given(card) for card in self.library.playable}
        self._outlook: _Outlook | None = None

    def move(self, view: View, seat: int) -> Move:
        *moves, last = view.legal
        plays = {self.library.of(m.card): m for m in moves if m.kind == "play" and m.card}
        useful = [card for card in plays if self.card_value(card) >= 0]
        if useful and view.vars["moves"] < MAX_PLAYS:
            return plays[max(useful, key=self._urgency)]
        for move in moves:
            if move.kind == "use" and move.card:
                card = self.library.of(move.card)
                if self.value(card.activated[move["ability"]].effect, card) > 0:
                    return move
        offers = [(self.worth(view, m.card), m) for m in moves if m.kind == "buy" and m.card]
        worth, best = max(offers, key=lambda offer: offer[0], default=(0, last))
        # Late on it buys whatever loses no point, so that the supply runs out.
        least = -0.9 if view.vars_of(seat)["turns"] > _USUAL_TURNS else 0
        return best if worth > least or self._is_row_stuck(view) else last

    def _is_row_stuck(self, view: View) -> bool:
        """A row changes only by a purchase, so one that nobody wants would stay for ever."""
        row = [card for name in view.vars["slots"] for card in view[name].cards]
        return bool(row) and all(self.worth(view, card) <= 0 for card in row)

    def _urgency(self, card: Definition) -> tuple[bool, float]:
        return self._actions.get(card, 0) > 0, self.card_value(card)

    def _now(self, view: View) -> _Outlook:
        if self._outlook is None or self._outlook.view is not view:
            self._outlook = _Outlook(self, view)
        return self._outlook

    def worth(self, view: View, card: Card) -> float:
        """In points: its own, and what it adds to the average card each time that it is drawn."""
        found, now = self.library.of(card), self._now(view)
        value = self.card_value(found)
        if now.reader.is_action(found) and not self._actions.get(found, 0):
            value *= now.spare_actions
        if not found.kinds.isdisjoint(now.reader.staying):
            value *= 2
        points = sum(now.points(each, card) for each in found.scoring)
        return points * now.points_matter + (value - now.average) * now.draws * self._rate

    def merit(self, view: View, purpose: Purpose, card: Card) -> float:
        found = self.library.of(card)
        is_own = (spot := view.spot(card)) is not None and view[spot[0]].owner == view.seat
        if purpose.verb == "trash" and is_own:
            is_needed = self.card_value(found) > 0 and self._now(view).income <= _MIN_INCOME + 1
            return -abs(self.worth(view, card)) if is_needed else -self.worth(view, card)
        if purpose.verb in ("gain", "trash", "copy", "destroy", "change"):
            return super().merit(view, purpose, card)
        is_played = found.on_play is not None
        value = self.card_value(found) if is_played else -0.1
        return -value if purpose.outcome == "bad" else value + 0.2


class _Outlook:
    """How a seat's deck stands, and how long the game has to go."""

    def __init__(self, bot: Buyer, view: View) -> None:
        game: Any = bot.game
        self.view, self._seat = view, view.seat or 0
        self.reader = reader = DeckBuilderReader(game, view)
        self._owned = reader.cards_in("owned", [self._seat])
        cards = [bot.library.of(card) for card in self._owned]
        self.income = sum(map(bot.card_value, cards))
        self.average = self.income / max(len(cards), 1)
        self._turns = min(self._turns_left(), _MAX_TURNS_AHEAD)
        cycle = (len(cards) + self._turns / 2) / game.hand
        self.draws = max(self._turns / max(cycle, 1) - 0.5, 0)
        """How often a new card will be drawn."""
        self.points_matter = 0.3 if game.life else 1
        ending = sum(1 - bot._actions.get(card, 0) for card in cards if reader.is_action(card))
        load = ending * game.hand / (len(cards) + 1) / game.actions if game.actions else 0
        self.spare_actions = min(max(1 - load, 0), 1)

    def _turns_left(self) -> float:
        view, options = self.view, self.reader.options
        piles = sorted(len(view[name]) for name in view.vars["piles"])
        turns = [max(_USUAL_TURNS - view.vars_of(self._seat)["turns"], 2)]
        if end_pile := self.reader.end_pile():
            turns.append(len(view[end_pile]) * 3.6 / view.seats)
        if options["market"]:
            turns.append(len(view["stock"]) / view.seats / (1.4 if options["buys"] != 1 else 1))
        elif options["empty_piles"]:
            turns.append(sum(piles[: options["empty_piles"]]) * 1.3 / view.seats)
        return float(min(turns))

    def points(self, ability: Any, card: Card) -> float:
        if isinstance(ability, tree.Worth) and isinstance(ability.amount, int):
            return ability.amount if ability.condition is None else ability.amount / 2
        if isinstance(ability, tree.Worth):
            return self.reader.amount(ability.amount, Resolution(card, self._seat)) * 1.2
        if isinstance(ability, tree.SetScore):
            return ability.points / ability.size
        return 1


def _actions_given(card: Definition) -> float:
    gains: Sequence[Any] = [
        n for n in walk(card.on_play) if getattr(n, "resource", "") == "actions"
    ]
    return sum(usual(each.amount) for each in gains if isinstance(each, tree.GainResource))


def _points_per_coin(card: Definition) -> float:
    points = sum(each.amount for each in card.having(tree.Worth) if isinstance(each.amount, int))
    return min(points / max(card.numbers.get("cost", 0), 4), 2)
