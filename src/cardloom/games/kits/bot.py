"""What the kits' rule-of-thumb bots share: a rough value for any effect, and their answers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Final

from cardloom.bots import Bot, Sample
from cardloom.games.kits.definitions import THIS, Definition, Library
from cardloom.games.kits.interpreter.purposes import Purpose, aim_of
from cardloom.sentences import tree
from cardloom.table import Card, Game, Move, Seat, View
from cardloom.table.model.questions import DONE

MAX_PLAYS: Final = 60
"""In one turn, so that a card which comes back to the hand is not played for ever."""
_USUAL_COUNT: Final = 2
"""What a number that depends on the table is taken to be."""


class KitBot(Bot):
    weights: ClassVar[Mapping[str, float]]
    """What one of each resource is worth, and one of each verb done to a player's own card."""

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        super().__init__(game, seed)
        self.library: Library = vars(game)["library"]
        self._values: dict[str, float] = {}

    def move(self, view: View, seat: int) -> Move:
        """When no question is open."""
        raise NotImplementedError

    def worth(self, view: View, card: Card) -> float:
        """Of having a card; below 0 for one that is better gone."""
        raise NotImplementedError

    def choose(self, view: View, sample: Sample) -> Move:
        return self.best(view)

    def best(self, view: View) -> Move:
        legal, question = view.legal, view.question
        if len(legal) == 1:
            return legal[0]
        if question is None:
            return self.move(view, view.seat or 0)
        if not (isinstance(question.about, tuple) and len(question.about) == len(Purpose._fields)):
            return self.chance(view).choice(legal)  # A verb in Python is asking.
        purpose = Purpose(*question.about)
        if purpose.verb in ("may", "option"):
            return self._word(view, purpose)
        return max(legal, key=lambda move: self._merit_of(view, purpose, move))

    def _word(self, view: View, purpose: Purpose) -> Move:
        assert view.question
        source = self.library.of(purpose.card) if purpose.card else None
        if source is None or purpose.node < 0:
            return view.legal[0]
        node = source.nodes[purpose.node]
        effects = node.options if purpose.verb == "option" else [node]
        values = [self.value(each, source) for each in effects]
        merits = dict(zip(view.question.options, [*values, -0.01], strict=False))
        return max(view.legal, key=lambda move: merits.get(move.args.get("value"), -0.01))

    def _merit_of(self, view: View, purpose: Purpose, move: Move) -> float:
        if move == DONE:
            return 0
        if purpose.verb == "react":
            return 1
        if isinstance(move.onto, Seat):
            return self.seat_merit(view, purpose, move.onto)
        return (
            0.01 if move.card is None or move.card.hidden else self.merit(view, purpose, move.card)
        )

    def seat_merit(self, view: View, purpose: Purpose, seat: int) -> float:
        """Of picking a player."""
        is_right = (seat == view.seat) == (purpose.outcome == "good")
        return max(purpose.amount, 1) * (0.5 if is_right else -0.5)

    def merit(self, view: View, purpose: Purpose, card: Card) -> float:
        """Of picking a card. To pick nothing has 0."""
        spot, worth = view.spot(card), self.worth(view, card)
        is_theirs = spot is not None and view[spot[0]].owner not in (None, view.seat)
        if purpose.outcome == "bad":
            return worth if is_theirs else -worth
        is_helped = purpose.verb in ("change", "heal")
        return -worth if is_theirs and is_helped else worth

    # Effects, whatever the table

    def card_value(self, card: Definition) -> float:
        """Of what its sentences do, points aside."""
        if card.card.key not in self._values:
            abilities: list[Any] = [*card.having(tree.OnPlay), *card.triggered, *card.activated]
            total = sum(self.value(each.effect, card) for each in abilities)
            self._values[card.card.key] = total + self.weights["change"] * len(card.continuous)
        return self._values[card.card.key]

    def value(self, effect: tree.Effect | None, card: Definition) -> float:
        """To the player who does it."""
        match effect:
            case tree.InOrder(effects):
                return sum(self.value(each, card) for each in effects)
            case tree.AsPlayer(who, inner):
                side = {"you": 1, "controller": 1, "everyone": 0}.get(who, -1)
                own = self.value(inner, card)
                return abs(own) if who == "a player" else side * own
            case tree.May(inner):
                return max(self.value(inner, card), 0)
            case tree.Exchange(price, reward):
                return self.value(price, card) + self.value(reward, card)
            case tree.IfThen(_, then, otherwise):
                return (self.value(then, card) + self.value(otherwise, card)) / 2
            case tree.ChooseAmong(options, count):
                return sum(sorted(self.value(each, card) for each in options)[-count:])
            case tree.Repeatedly(times, inner):
                return usual(times) * self.value(inner, card)
            case tree.Later(_, inner):
                return 0.8 * self.value(inner, card)
        return self._verb_value(effect, card)

    def _verb_value(self, effect: tree.Effect | None, card: Definition) -> float:
        weights = self.weights
        match effect:
            case tree.GainResource(resource, amount, lose):
                return weights.get(resource, 0) * usual(amount) * (-1 if lose else 1)
            case tree.DrawCards(amount, until):
                return weights["draw"] * (_USUAL_COUNT if until else usual(amount))
            case tree.DealDamage(amount, target):
                return weights["damage"] * usual(amount) * _reach(target, harms=True)
            case tree.Heal(amount, target):
                return weights["life"] * usual(amount or 3) * _reach(target, harms=False)
            case tree.MoveCards():
                return self._move_value(effect, card)
            case tree.Modify(cards):
                harms = aim_of(effect, card).outcome == "bad"
                return weights["change"] * _reach(cards, harms=harms)
            case tree.Summon(_, count):
                return weights["gain"] * usual(count)
            case tree.PlayCards() | tree.PythonVerb() | tree.Unaffected():
                return weights["draw"]
        return 0

    def _move_value(self, move: tree.MoveCards, card: Definition) -> float:
        cards, weights = move.cards, self.weights
        is_good = aim_of(move, card).outcome == "good"
        if not isinstance(cards, tree.CardSet):
            return weights["draw"] if is_good else -weights["draw"] if cards == THIS else 0
        count = usual(cards.count) if cards.pick in ("chosen", "random", "top") else 1
        if is_good:
            return weights["gain" if move.verb == "gain" else "draw"] * count
        if cards.zone == "play":
            return weights["destroy"] * count * _reach(cards, harms=True)
        if cards.zone == "them":
            return 0
        own = weights["trash" if move.verb == "trash" else "discard"] * count
        return own if cards.whose == "you" else -own


def usual(amount: tree.Amount) -> float:
    if isinstance(amount, tree.Scaled):
        return usual(amount.amount) / amount.per * amount.times + amount.plus
    return amount if isinstance(amount, int) else _USUAL_COUNT


def _reach(target: tree.Target, *, harms: bool) -> float:
    """Above 0 if it falls where the player wants it, and the more so if it falls on many."""
    if isinstance(target, tree.Earlier):
        return -1 if harms and target == THIS else 1
    whose = target.who if isinstance(target, tree.Players) else target.whose
    is_all = isinstance(target, tree.CardSet) and target.pick == "all"
    if whose in ("everyone", "a player"):
        is_chosen = whose == "a player" or getattr(target, "pick", "all") not in ("all", "random")
        return 1 if is_chosen else 0
    return (1.5 if is_all else 1) * (1 if (whose in ("you", "controller")) != harms else -1)
