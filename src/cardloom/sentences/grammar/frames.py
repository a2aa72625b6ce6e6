"""Words that govern a clause from before or behind: `if`, `for each`, `twice`, `this turn`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import negated, scaled
from cardloom.sentences.grammar.context import (
    Discourse,
    UnclearError,
    in_order,
    rule,
)
from cardloom.sentences.grammar.scopes import (
    Body,
    Frame,
    Step,
    conditional,
    effect_of,
    nested,
)
from cardloom.sentences.grammar.scoring import for_each_card
from cardloom.sentences.walking import nodes_of


@rule("opening", "word=(if|unless) <condition>", first=True)
@rule("closing", "[,] word=(if|only if|but only if|unless) <condition>")
def _if(d: Discourse, word: str, condition: t.Condition) -> Frame:
    return partial(conditional, d, negated(condition) if word == "unless" else condition)


@rule("opening", "if so")
def _if_so(d: Discourse) -> Frame:
    d.refers_back = d.asks_done = True
    return partial(conditional, d, t.Done())


@rule("opening", "until then")
def _until_then(d: Discourse) -> Frame:
    if not d.waits_a_turn:
        raise UnclearError("no later time has been named")
    return _for_a_time(d, "until your next turn")


@rule("opening", "<duration>")
def _for_a_time(d: Discourse, duration: t.Duration) -> Frame:
    def frame(body: Body) -> list[Step]:
        d.duration, d.duration_taken = duration, False
        steps = body()
        if not d.duration_taken:
            raise UnclearError("nothing here can last for a time")
        d.duration = None
        return steps

    return frame


@rule("closing", "<times>")
def _several_times(d: Discourse, times: int) -> Frame:
    def frame(body: Body) -> list[Step]:
        effect = nested(d, body)
        if any(isinstance(node, t.KeywordChange) for node in nodes_of(effect)):
            raise UnclearError("a keyword cannot be repeated; put a comma between keywords")
        return [t.Repeatedly(times, effect)]

    return frame


@rule("closing", "<for_each>")
def _for_each_after(d: Discourse, for_each: t.Amount) -> Frame:
    return lambda body: [_multiplied(effect_of(body()), for_each, d)]


@rule("opening", "<for_each>")
def _for_each_before(d: Discourse, for_each: t.Amount) -> Frame:
    def frame(body: Body) -> list[Step]:
        d.it = None
        effect = effect_of(body())
        aim = getattr(effect, "target", getattr(effect, "cards", None))
        if isinstance(aim, t.CardSet) and not isinstance(effect, t.Continuous):
            return [t.Repeatedly(for_each, effect)]
        return [_multiplied(effect, for_each, d)]

    return frame


def _multiplied(effect: Any, count: t.Amount, d: Discourse) -> Any:
    def times(amount: t.Amount | None) -> t.Amount:
        if not isinstance(amount, int):
            raise UnclearError("only a plain number can be multiplied")
        return scaled(count, amount)

    aim = getattr(effect, "target", None) or getattr(effect, "cards", None)
    pick = getattr(aim, "pick", "")
    match effect:
        case t.Worth():
            return for_each_card(d, replace(effect, amount=times(effect.amount)))
        case t.GainResource() | t.DrawCards(until=False):
            return replace(effect, amount=times(effect.amount))
        case t.DealDamage() | t.Heal() if pick != "random":
            multiplied = replace(effect, amount=times(effect.amount))
            if effect is d.unaimed:
                d.unaimed = multiplied
            return multiplied
        case t.Summon():
            return replace(effect, count=times(effect.count))
        case t.MoveCards(cards=t.CardSet(pick="chosen" | "random" | "top" | "up to") as cards):
            return replace(effect, cards=replace(cards, count=times(cards.count)))
        case t.Modify() | t.Continuous() if pick != "random":
            if all(isinstance(each, t.StatChange) and not each.becomes for each in effect.changes):
                stats: Any = effect.changes
                changes = tuple(replace(each, amount=times(each.amount)) for each in stats)
                return replace(effect, changes=changes)
            raise UnclearError("only a number that is added can be multiplied")
        case t.InOrder() if all(isinstance(e, t.GainResource | t.Worth) for e in effect.effects):
            return in_order([_multiplied(each, count, d) for each in effect.effects])
    if any(isinstance(node, t.Ability) for node in nodes_of(effect)):
        raise UnclearError("a standing rule cannot be repeated")
    return t.Repeatedly(count, effect)


@rule("opening", "do (this|the following) <times>")
def _several_times_before(d: Discourse, times: int) -> Frame:
    return _several_times(d, times)
