"""Amounts, comparisons, and conditions."""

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
    THIS,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    table,
)
from cardloom.sentences.grammar.selection import cards_of, count_of, only_filters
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
        return _resource_of(d, phrase.player, "life")
    cards = cards_of(d, phrase, "play")
    if not isinstance(cards, t.Earlier):
        raise UnclearError("it is not clear whose number is meant")
    return t.StatOf(stat, cards)


@rule("measure", "<whose:possessive> [current|remaining] <resource:held> [total]")
def _resource_of(_: Discourse, whose: t.Who, resource: t.Resource) -> t.Amount:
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
    return scaled(_resource_of(d, player, resource), per=per)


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
def _with_stat(
    _: Discourse, bound: Bound, stat: t.Stat, or_so: t.Relation | None = None
) -> t.Filter:
    return t.WithStat(stat, or_so or bound.relation, bound.amount)


# Conditions

_HAVE = "verb=(have|control|hold|own|are holding|have collected)"
_NOT = "no=(don't|do not)"
_ZONES: dict[str, t.Zone] = {"control": "play", "hold": "hand", "are holding": "hand"}


@rule("how_many", "<relation> <number>", "<number> <relation:or_so>")
def _how_many(_: Discourse, relation: t.Relation, number: int) -> Bound:
    return Bound(relation, number)


table("how_many", {"no [more]": Bound("==", 0), "only one": Bound("==", 1)})


def enough(d: Discourse, phrase: NounPhrase, how_many: Bound | None) -> t.Condition:
    """A bare number is a least: who has 3 Moths also has 2."""
    if how_many is None:
        if phrase.pick not in ("", "chosen"):
            raise UnclearError("it must say how many cards")
        how_many = Bound(
            "==" if phrase.count == 0 else ">=", phrase.count or int(phrase.count != 0)
        )
        phrase = replace(phrase, pick="", count=None)
    return t.Compare(count_of(d, phrase), *how_many)


@rule("test", f"<player> [{_NOT}] [also] {_HAVE} [<how_many> [of]] <phrase>")
def _has_cards(
    d: Discourse,
    player: t.Who,
    verb: str,
    phrase: NounPhrase,
    how_many: Bound | None = None,
    no: str = "",
) -> t.Condition:
    if phrase.earlier or phrase.whose not in (None, player):
        raise UnclearError("it is not clear whose cards are counted")
    if player in ("opponents", "everyone") and (d.kit != "battler" or player == "everyone"):
        raise UnclearError("it is not clear whose cards are counted")
    if player == "an opponent" and d.kit == "battler":
        player = "opponents"
    zones = phrase.zones or ((_ZONES[verb],) if verb in _ZONES else ())
    condition = enough(d, replace(phrase, whose=player, zones=zones, owned=True), how_many)
    return negated(condition) if no else condition


@rule("test", "there (is|are) [<how_many>] <phrase>")
def _there_are(d: Discourse, phrase: NounPhrase, how_many: Bound | None = None) -> t.Condition:
    return enough(d, phrase, how_many)


@rule("test", "<player> have way=(more|fewer|less) <phrase> than <other:player> [do]")
def _has_more(
    d: Discourse, player: t.Who, way: str, phrase: NounPhrase, other: t.Who
) -> t.Condition:
    if d.kit != "battler" and {player, other} - {"you", "left", "right"}:
        raise UnclearError("it is not clear whose cards are counted")
    left, right = (count_of(d, replace(phrase, whose=who, owned=True)) for who in (player, other))
    return t.Compare(left, ">" if way == "more" else "<", right)


@rule(
    "test",
    "<player> have way=(more|fewer|less) <resource:held> than <other:player> [do]",
    kits=BATTLER,
)
def _has_more_resource(
    d: Discourse, player: t.Who, way: str, resource: t.Resource, other: t.Who
) -> t.Condition:
    left, right = (_resource_of(d, who, resource) for who in (player, other))
    return t.Compare(left, ">" if way == "more" else "<", right)


@rule(
    "test",
    "<player> (have|is at|are at) (<how_many>|<number>) [unspent] <resource:held> [left] [<or_so>]",
    "<player:possessive> <resource:held> [total] is <how_many>",
)
def _has_resource(
    d: Discourse,
    player: t.Who,
    resource: t.Resource,
    how_many: Bound | None = None,
    number: int = 0,
    or_so: t.Relation = ">=",
) -> t.Condition:
    return t.Compare(_resource_of(d, player, resource), *(how_many or (or_so, number)))


table("base_verb", {verb: verb for verb in "play draw discard trash gain buy".split()})
table("base_verb", {"cast": "play"})


@rule(
    "test",
    "(you've|<player> [have]) [already] <done:participle> [<how_many>] <phrase> [within=(this way"
    "|this turn)]",
    "<player> no=(didn't|did not) <done:base_verb> <phrase> within=(this way|this turn)",
    "<player> no=(haven't|have not) <done:participle> <phrase> within=(this way|this turn)",
    "[<how_many>] <phrase> (was|were|is|are|have been) <done:participle> within=(this way"
    "|this turn)",
)
def _has_done(
    d: Discourse,
    done: str,
    phrase: NounPhrase,
    player: t.Who | None = None,
    how_many: Bound | None = None,
    within: str = "",
    no: str = "",
) -> t.Condition:
    condition = enough(d, replace(phrase, done=done, within=within, doer=player), how_many)
    return negated(condition) if no else condition


@rule("test", "[<how_many>] <phrase>", kits=BATTLER)
def _has_happened(d: Discourse, phrase: NounPhrase, how_many: Bound | None = None) -> t.Condition:
    """As in "a creature died this turn"."""
    if not phrase.within:
        raise UnclearError("it does not say what must be so")
    return enough(d, phrase, how_many)


@rule(
    "test",
    "<player> (do|did) [so]",
    "<player> no=(don't|do not|didn't|did not|can't|couldn't) [do so]",
)
def _did(d: Discourse, player: t.Who, no: str = "") -> t.Condition:
    if player != "you" or not d.verbs:
        raise UnclearError("that player has not been told to do anything")
    d.refers_back = d.asks_done = True
    return t.Negated(t.Done()) if no else t.Done()


@rule("test", "<whose:possessive> zone=(hand|deck|discard pile) is empty")
def _is_empty(d: Discourse, whose: t.Who, zone: str) -> t.Condition:
    zones: dict[str, t.Zone] = {"hand": "hand", "deck": "deck", "discard pile": "discard"}
    return t.Compare(count_of(d, NounPhrase(zones=(zones[zone],), whose=whose)), "==", 0)


@rule(
    "test",
    "there (is|are) (<how_many>|a) empty [supply] pile",
    "(<how_many>|a|any) [supply] pile (is|are) empty",
    kits=BUILDER,
)
def _piles_empty(_: Discourse, how_many: Bound | None = None) -> t.Condition:
    return t.Compare(t.EmptyPiles(), *(how_many or (">=", 1)))


def _pointed(d: Discourse, phrase: NounPhrase) -> t.Earlier:
    cards = cards_of(d, phrase, "play")
    if not isinstance(cards, t.Earlier):
        raise UnclearError("it is not clear which card is meant")
    return cards


@rule(
    "test",
    "<phrase> (no=(is not|isn't|'s not|wasn't|are not|aren't)|is|'s|was|are) [still|both|all] "
    "(<like:phrase>"
    "|<adjective>)",
)
def _is_a(
    d: Discourse,
    phrase: NounPhrase,
    like: NounPhrase | None = None,
    adjective: dict[str, object] | None = None,
    no: str = "",
) -> t.Condition:
    cards = _pointed(d, phrase)
    like = like or NounPhrase(**adjective or {})  # type: ignore[arg-type]
    condition: t.Condition = t.Matches(cards, only_filters(d, like, "whose"))
    if like.whose:
        condition = t.Joined("and", (condition, is_in_play(cards, like.whose)))
    return negated(condition) if no else condition


def is_in_play(cards: t.Earlier, whose: t.Who) -> t.Condition:
    same_card = t.Unlike(t.InState("other" if cards == THIS else "not it"))
    return t.Compare(t.CountOf(t.CardSet("play", whose, (same_card,))), ">=", 1)


@rule("test", "<phrase> (is|'s) [still] in play", "<phrase> (survives|is still alive)")
def _still_in_play(d: Discourse, phrase: NounPhrase) -> t.Condition:
    return is_in_play(_pointed(d, phrase), "everyone")


@rule(
    "test",
    "(that|this) (kills|destroys) <phrase>",
    "<phrase> (dies|is destroyed) [this way]",
    kits=BATTLER,
)
def _killed(d: Discourse, phrase: NounPhrase) -> t.Condition:
    if _pointed(d, phrase) != IT or not d.it or "damage" not in d.it.verb:
        raise UnclearError("no card has been dealt damage")
    return t.Compare(t.TimesDone("die", "this way", (), "everyone"), ">=", 1)


@rule("test", "<phrase> have <keyword>")
def _has_keyword(d: Discourse, phrase: NounPhrase, keyword: t.Keyword) -> t.Condition:
    return t.Matches(_pointed(d, phrase), (t.WithKeyword(keyword),))


@rule("test", "<phrase> costs <bound> [<_:unit>]", "<phrase> have <bound> <stat> [<or_so>]")
def _has_stat(
    d: Discourse,
    phrase: NounPhrase,
    bound: Bound,
    stat: t.Stat = "cost",
    or_so: t.Relation | None = None,
) -> t.Condition:
    return t.Matches(_pointed(d, phrase), (_with_stat(d, bound, stat, or_so),))


@rule(
    "test",
    "this is the first <phrase> [you (play|cast) this turn]",
    "this is the first time (you|you've) played <phrase> this turn",
)
def _is_first(d: Discourse, phrase: NounPhrase) -> t.Condition:
    if phrase.done not in ("", "play") or "turn" not in d.words:
        raise UnclearError("it must say `you played this turn`")
    played = replace(
        phrase,
        pick="",
        count=None,
        done="play",
        within="this turn",
        to_come=False,
        filters=(*phrase.filters, t.InState("other")),
    )
    return t.Compare(count_of(d, played), "==", 0)


table("test", {"damaged": t.Matches(THIS, (t.InState("damaged"),))}, BATTLER)


@rule("test", "<measure> is <bound>")
def _compared(_: Discourse, measure: t.Amount, bound: Bound) -> t.Condition:
    return t.Compare(measure, *bound)


@rule("condition", "<test> [by=(and|or) [if] <other:condition>]")
def _joined(
    _: Discourse, test: t.Condition, by: str = "", other: t.Condition | None = None
) -> t.Condition:
    if other is None:
        return test
    if isinstance(other, t.Joined) and other.by != by:
        raise UnclearError("it mixes `and` with `or`")
    return t.Joined("and" if by == "and" else "or", (test, other))
