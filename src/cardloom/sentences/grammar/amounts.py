"""Amounts and comparisons."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    BATTLER,
    BUILDER,
    DRAFT,
    IT,
    SCORED,
    SELF,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    table,
)
from cardloom.sentences.grammar.selection import cards_of, count_of
from cardloom.sentences.patterns import same


class Bound(NamedTuple):
    relation: t.Relation
    amount: t.Amount


def scaled(amount: t.Amount, times: int = 1, per: int = 1, plus: int = 0) -> t.Amount:
    if per == 0:
        raise UnclearError("nothing can be counted in sets of 0")
    if isinstance(amount, int):
        return amount // per * times + plus
    if (times, per, plus) == (1, 1, 0):
        return amount
    if isinstance(amount, t.Scaled) and per == 1:
        return replace(amount, times=amount.times * times, plus=amount.plus * times + plus)
    return t.Scaled(amount, times, per, plus)


def negated(condition: t.Condition) -> t.Condition:
    return condition.condition if isinstance(condition, t.Negated) else t.Negated(condition)


table("resource", {"coin|money": "coins", "action": "actions", "buy": "buys"}, BUILDER)
table("resource", {"[victory] point|vp|pt": "points"}, SCORED)
table("resource", {"life [point]|hit point": "life"}, WITH_TURNS)
table("resource", {"health|hp": "life"}, BUILDER)
table(
    "resource",
    {"energy|mana": "energy", "(max|maximum) (energy|mana)": "max energy"},
    BATTLER,
)
rule("held", "<x:resource>")(same)
table("held", {"health|hp": "life"}, BATTLER)
table("stat", {"[mana|energy|coin] cost": "cost"})
table("stat", {"attack|power|atk|strength": "attack", "health|hp|toughness": "health"}, BATTLER)
table("unit", {"coin|energy|mana": None})

rule("count", "<x:number>", "a (extra|additional) <x:number>", "<x:that_many>")(same)
table("count", {"a|another|a (extra|additional)": 1})


@rule("that_many", "(that|as) (many|much)|(that|the same) (number|amount) [of]")
def _that_many(d: Discourse) -> t.Amount:
    if not d.has_amount:
        raise UnclearError("no amount has been named before")
    if d.has_two_amounts:
        raise UnclearError("it could be either of two amounts; put it right after the one it means")
    d.refer_back()
    return t.ThatMany()


@rule("count", "x", kits=WITH_TURNS)
def _x(d: Discourse) -> t.Amount:
    if d.x is None:
        raise UnclearError("it must say what X is, as in `where X is the number of ...`")
    return d.x


rule("value", "<x:number>", "<x:measure>")(same)


@rule("measure", "[the] number of <phrase>")
def _number_of(d: Discourse, phrase: NounPhrase) -> t.Amount:
    return count_of(d, phrase)


@rule("measure", "word=(its|their) <stat> [in coins]")
def _its_stat(d: Discourse, word: str, stat: t.Stat) -> t.Amount:
    d.says_its = True
    return t.StatOf(stat, d.pronoun(single=word == "its"))


@rule("measure", "<phrase> 's <stat>", "the <stat> of <phrase>")
def _stat_of(d: Discourse, phrase: NounPhrase, stat: t.Stat) -> t.Amount:
    if phrase.player and stat == "health":
        return resource_of(d, phrase.player, "life")
    cards = cards_of(d, phrase, "play")
    if not isinstance(cards, t.Earlier):
        raise UnclearError("it is not clear whose number is meant")
    return t.StatOf(stat, cards)


@rule("measure", "<whose:possessive> [current|remaining] <resource:held> [total]")
def resource_of(_: Discourse, whose: t.Who, resource: t.Resource) -> t.Amount:
    if whose in ("an opponent", "a player", "everyone"):
        raise UnclearError("it is not clear which player is meant")
    return t.ResourceOf(resource, whose)


@rule("measure", "the (damage (dealt|taken)|life (lost|gained)) [this way]", kits=WITH_TURNS)
def _amount_before(d: Discourse) -> t.Amount:
    return _that_many(d)


@rule("measure", "factor=(twice|double|half) <measure>", "<times:number> times <measure>")
def _multiple(_: Discourse, measure: t.Amount, factor: str = "", times: int = 2) -> t.Amount:
    return scaled(measure, per=2) if factor == "half" else scaled(measure, times)


@rule("equal_to", "equal to <value> [sign=(plus|+|-) <number>] [[,] (rounded|rounding) down]")
def _equal_to(_: Discourse, value: t.Amount, sign: str = "", number: int = 0) -> t.Amount:
    return scaled(value, plus=-number if sign == "-" else number)


_EACH = "(for (each|every)|per)"
_DOWN = "[[,] (round|rounded|rounding) down]"


@rule("for_each", f"{_EACH} <phrase> {_DOWN}")
@rule("for_each", "/ <phrase>", kits=DRAFT)
def _for_each(d: Discourse, phrase: NounPhrase) -> t.Amount:
    if phrase.pick == "chosen" and isinstance(phrase.count, int):
        return scaled(count_of(d, replace(phrase, pick="", count=None)), per=phrase.count)
    return count_of(d, phrase)


@rule("for_each", "for each of <phrase>")
def _for_each_of(d: Discourse, phrase: NounPhrase) -> t.Amount:
    return count_of(d, phrase)


@rule("for_each", "for each [one] [[so] <participle> [this way]]")
def _for_each_one(d: Discourse, participle: str = "") -> t.Amount:
    if participle:
        return count_of(d, NounPhrase(done=participle))
    if d.it in (None, SELF):
        raise UnclearError("it does not say what is counted")
    return t.CountOf(d.pronoun())


table("for_each", {f"{_EACH} empty [supply] pile [in the supply]": t.EmptyPiles()}, BUILDER)


@rule("for_each", f"{_EACH} [<per:number>] <resource:held> <player> have {_DOWN}")
def _for_each_resource(d: Discourse, resource: t.Resource, player: t.Who, per: int = 1) -> t.Amount:
    return scaled(resource_of(d, player, resource), per=per)


@rule("for_each", f"{_EACH} [<per:number>] <_:unit> it costs {_DOWN}")
def _for_each_of_cost(d: Discourse, per: int = 1) -> t.Amount:
    return scaled(t.StatOf("cost", d.pronoun()), per=per)


# Comparisons

table(
    "relation",
    {
        "up to|at most|no (more|greater) than|(less than|lower than) or equal to": "<=",
        "at least|no (less|fewer) than|(greater|more) than or equal to": ">=",
        "(less|fewer|lower) than|under|below": "<",
        "(more|greater|higher) than|over|above": ">",
        "exactly|equal to": "==",
    },
)
table(
    "or_so", {"or (less|fewer|lower|under|below)": "<=", "or (more|greater|higher|above)|+": ">="}
)


@rule("bound", "[<relation>] <value> [[<_:unit>] <or_so>]")
def _bound(
    _: Discourse,
    value: t.Amount,
    relation: t.Relation | None = None,
    or_so: t.Relation | None = None,
) -> Bound:
    if relation and or_so:
        raise UnclearError("it compares the number in two ways")
    return Bound(relation or or_so or "==", value)


_COSTING = "(costing|that costs|which costs|with [a] [mana|energy] cost [of]|of cost)"


@rule("stat_filter", f"{_COSTING} <bound> [<_:unit>]")
def _costing(_: Discourse, bound: Bound) -> t.Filter:
    return t.WithStat("cost", *bound)


@rule(
    "stat_filter",
    f"{_COSTING} [<relation>] [<number> [<_:unit>]] way=(more|less) [than <phrase>]",
    f"{_COSTING} way=(more|less) than <phrase>",
    f"{_COSTING} (the way=(same)|way=(as much)) as <phrase> [<relation:or_so>]",
    "(with|of) the way=(same) cost [as <phrase>]",
    "costing the way=(same) [as <phrase>]",
)
def _costing_relative(
    d: Discourse,
    way: str,
    relation: t.Relation | None = None,
    number: int | None = None,
    phrase: NounPhrase | None = None,
) -> t.Filter:
    cards = cards_of(d, phrase, "play") if phrase else d.pronoun(single=True)
    is_same = way in ("same", "as much")
    if not isinstance(cards, t.Earlier) or (relation and number is None and not is_same):
        raise UnclearError("it is not clear which cost is meant")
    if cards == IT and d.it and d.it.verb == "draw" and d.it.follows_others:
        raise UnclearError("it could be the cost of the drawn card, or of the one before")
    cost = t.StatOf("cost", cards)
    if number is None:
        return t.WithStat(
            "cost", (relation or "==") if is_same else ">" if way == "more" else "<", cost
        )
    if way == "less" and relation not in (None, "=="):
        raise UnclearError("it is not clear whether that is the most or the least it may cost")
    return t.WithStat(
        "cost", relation or "==", scaled(cost, plus=number if way == "more" else -number)
    )


@rule(
    "stat_filter",
    f"{_COSTING} [from|between] <least:number> [<_:unit>] (to|and) <most:number> [<_:unit>]",
)
def _costing_between(_: Discourse, least: int, most: int) -> t.Filter:
    outside = t.WithStat("cost", "<", least), t.WithStat("cost", ">", most)
    return t.Unlike(t.AnyOf(outside))


@rule(
    "stat_filter",
    "(with|that has|that have) <bound> <stat> [<or_so>]",
    "(with|that has|that have) [a] <stat> [of] <bound>",
    "whose <stat> is <bound>",
)
def with_stat(
    _: Discourse, bound: Bound, stat: t.Stat, or_so: t.Relation | None = None
) -> t.Filter:
    if or_so and bound.relation not in ("==", or_so):
        raise UnclearError("it compares the number in two ways")
    return t.WithStat(stat, or_so or bound.relation, bound.amount)
