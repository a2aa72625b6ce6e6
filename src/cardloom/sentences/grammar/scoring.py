"""What cards are worth: alone, in sets, on a scale and by majority."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import scaled
from cardloom.sentences.grammar.context import (
    DRAFT,
    SCORED,
    THIS,
    Discourse,
    NounPhrase,
    UnclearError,
    in_order,
    rule,
    table,
)
from cardloom.sentences.grammar.selection import only_filters
from cardloom.sentences.names import Noun
from cardloom.sentences.patterns import same
from cardloom.sentences.tokens import NUMBER
from cardloom.sentences.walking import nodes_of

_POINT = "([victory] point|vp|pt)"
_UNITS = frozenset(("point", "vp", "pt"))
_SCORES = "([is|are] worth|score|give|earn|get|gain|win|=|:)"
_MORE = frozenset("+ plus more extra additional bonus also another and or but instead".split())


class Counted(NamedTuple):
    """The cards that a set, a scale or a majority counts."""

    filters: tuple[t.Filter, ...]
    distinct: bool = False


rule("points", f"<x:signed> [{_POINT}]", f"{_POINT} <x:equal_to>", kits=SCORED)(same)
table("points", {"nothing|no point": 0}, SCORED)
rule("fixed_points", f"<x:signed> [{_POINT}]", kits=SCORED)(same)


def _counts_own_name(d: Discourse, tree: object) -> bool:
    return any(
        node == (t.Called(d.name),) for node in (getattr(n, "filters", 0) for n in nodes_of(tree))
    )


def worth(d: Discourse, amount: t.Amount, negative: bool = False, each: bool = False) -> t.Worth:
    d.must_stand("what a card is worth")
    each = each or d.words[-1] == "each"
    once = not each and d.kit == "draft" and _counts_own_name(d, d.conditions)
    if isinstance(amount, int):
        is_loss = negative or amount < 0
        is_plain = not d.conditions and {"for", "per", "/"}.isdisjoint(d.words)
        # "-2 if you have a Fish" is taken off, but "worth -2" and "nothing" may be all there is.
        may_replace = _MORE.isdisjoint(d.words) and (not is_loss or "worth" in d.words)
        follows = (d.conditions and d.plain_worth) or (is_plain and d.words[0] == "then")
        if follows and may_replace:
            raise UnclearError(
                "it could add to the points before, or replace them; write `+` or `instead`"
            )
        d.plain_worth = d.plain_worth or (is_plain and amount != 0)
    return t.Worth(scaled(amount, -1) if negative else amount, once=once)


@rule(
    "predicate",
    "[is|are] worth [a (extra|additional)] <points> [(more|extra|additional) [point|vp]] "
    "[each=(each|apiece)]",
    kits=SCORED,
)
def _is_worth(d: Discourse, points: t.Amount, each: str = "") -> t.Ability:
    if d.is_played and "treasure" in d.kinds and not d.at_end and _UNITS.isdisjoint(d.words):
        raise UnclearError("a treasure could be worth coins or points; say which")
    subject = d.subject
    size = subject.count if subject and subject.pick == "chosen" else None
    if subject and isinstance(size, int) and size > 1 and isinstance(points, int) and not each:
        d.subject = None
        return _set(d, size, points, _counted(d, replace(subject, pick="", count=None)))
    if subject and subject.filters == (t.Called(d.name),) and subject.pick in ("", "all"):
        d.subject, each = None, "each"
    ability = worth(d, points, each=bool(each) or d.has_subject)
    if ability.once:
        raise UnclearError("it could be for each card or for all; write `each`, or `score`")
    if d.subject and d.subject.earlier != THIS:
        return _others_are_worth(d, ability)
    return ability


def _others_are_worth(d: Discourse, ability: t.Worth) -> t.Worth:
    """ "Each Fruit is worth 1 more point." """
    subject, d.subject = d.subject, None
    assert subject
    is_more = any(token.word in ("more", "extra", "additional", "+") for token in d.tokens)
    if not is_more or not isinstance(ability.amount, int) or subject.pick not in ("", "all"):
        raise UnclearError("other cards can only be worth `more`")
    filters = _counted(d, replace(subject, pick="")).filters
    count = t.CountOf(t.CardSet("play" if d.kit == "draft" else "owned", "you", filters))
    return t.Worth(scaled(count, ability.amount))


def for_each_card(d: Discourse, ability: t.Worth) -> t.Ability:
    """In a draft, "5 points for every 2 of these" is about a set."""
    match ability.amount:
        case t.Scaled(t.CountOf(t.CardSet("play", "you", filters), False), points, per, 0):
            if per > 1 and filters == (t.Called(d.name),):
                return _set(d, per, points, Counted(filters))
    return ability


@rule("counted", "[of] <phrase>")
def _counted(d: Discourse, phrase: NounPhrase) -> Counted:
    if phrase.earlier == THIS:
        return Counted((t.Called(d.name),))
    if phrase.whose not in (None, "you") or phrase.zones not in ((), ("play",)):
        raise UnclearError("only a player's own picks are counted")
    filters = only_filters(d, phrase, "distinct", "whose", "owned", "zones")
    return Counted(filters, phrase.distinct)


@rule("counted", "[of] them|copy|of a kind")
def _own(d: Discourse) -> Counted:
    d.scores_own_name = d.symbol is None
    return Counted((d.symbol or t.Called(d.name),))


def _table_wide(d: Discourse, counted: Counted | None) -> Counted:
    d.must_stand("a set, a scale or a majority")
    if d.conditions:
        raise UnclearError("a set, a scale or a majority cannot depend on a condition")
    return _own(d) if counted is None or counted == Counted(()) else counted


# Sets

table("set_size", {"pair": 2, "trio|triple|triplet": 3})
rule("set_size", "(set|group) of <x:number>")(same)
_SET = "[complete|full] <size:set_size> [<counted>]"


@rule(
    "predicate",
    f"[each|every|a|per|for (each|every)] {_SET} [,] [{_SCORES}] [you] <points:fixed_points>",
    f"[[is] worth|score|gain] <points:fixed_points> (for (each|every|a)|per|/) {_SET}",
    f"(each|every) <size:number> [<counted>] {_SCORES} <points:fixed_points>",
    "collect <size:number> [<counted>] (to (score|earn|get)|for) <points:fixed_points>",
    kits=SCORED,
)
def _set(d: Discourse, size: int, points: int, counted: Counted | None = None) -> t.Ability:
    if size < 1:
        raise UnclearError("nothing can be counted in sets of 0")
    filters, distinct = _table_wide(d, counted)
    if d.scale and (counted is None or d.scale.filters == filters):
        raise UnclearError("it is not clear whether both sets score; write one scale")
    d.scale = t.SetScore(filters, size, points, distinct=distinct)
    return d.scale


rule("plus_name", "+ <x:name>")(same)
rule("and_name", "(,|and|, and|+) [a|one] <x:name>")(same)
_NAMES = "[a|one] <name> <second:and_name> <more:and_name>*"


@rule(
    "predicate", "<name> <second:plus_name> <more:plus_name>* = <points:fixed_points>", kits=DRAFT
)
@rule(
    "predicate",
    f"[each|every|a] ([complete|full] (set|pair) of {_NAMES}|{_NAMES} (set|pair)) {_SCORES} "
    "<points:fixed_points>",
    "[worth|score] <points:fixed_points> (for (each|every)|per) [complete|full] (set|pair) "
    f"of {_NAMES}",
    kits=SCORED,
)
def _set_of_names(
    d: Discourse, name: Noun, second: Noun, more: list[Noun], points: int
) -> t.Ability:
    names = (name, second, *more)
    if len(set(names)) == 1:
        return _set(d, len(names), points, Counted((name,)))
    if len(set(names)) < len(names) or not all(isinstance(each, t.Called) for each in names):
        raise UnclearError("a set is of one kind, or of cards that all have different names")
    return _set(d, len(names), points, Counted((t.AnyOf(names),), True))


# Scales

table("scale_mark", {"/": None})
rule("next_number", "[,|/|and|or|, and|, or] <x:signed>")(same)
rule("next_count", "[,|/|and|or|, and|, or] <x:number>")(same)


@rule("numbers", "<first:signed> <second:next_number> <more:next_number>*")
@rule("counts", "<first:number> <second:next_count> <more:next_count>* [+|or more]")
def _numbers(_: Discourse, first: int, second: int, more: list[int]) -> list[int]:
    return [first, second, *more]


@rule(
    "predicate",
    f"[[is|are] worth|score] <numbers> [{_POINT}] "
    "[(for|with|if you have) <counts> [<counted>]] [[,] respectively]",
    f"[for] <counts> [<counted>] {_SCORES} <numbers> [{_POINT}] [[,] respectively]",
    kits=SCORED,
)
def _scale(
    d: Discourse, numbers: list[int], counts: Sequence[int] = (), counted: Counted | None = None
) -> t.Ability:
    if not counts and (len(numbers) < 3 or d.kit != "draft"):
        raise UnclearError("it must say for how many cards, as in `for 1, 2, 3 of these`")
    if (NUMBER, "-") in pairwise(d.words):
        raise UnclearError("a dash between numbers could be a minus; part them with `/` or commas")
    counts = counts or range(1, len(numbers) + 1)
    if len(counts) != len(numbers):
        raise UnclearError(f"it gives {len(numbers)} scores for {len(counts)} numbers of cards")
    if any(first >= second for first, second in pairwise(counts)):
        raise UnclearError("the numbers of cards must rise")
    filters, distinct = _table_wide(d, counted)
    d.scale = t.ScaleScore(filters, tuple(zip(counts, numbers, strict=True)), distinct=distinct)
    return d.scale


class ScaleStep(NamedTuple):
    cards: int
    points: int
    counted: Counted | None
    is_open: bool


@rule(
    "scale_step",
    f"[x] <cards:number> [x] [more=(+|or more)] [<counted>] {_SCORES} <points:fixed_points>",
    f"<points:signed> {_POINT} for <cards:number> [more=(+|or more)] [<counted>]",
    kits=DRAFT,
)
def _scale_step(
    _: Discourse, cards: int, points: int, more: str = "", counted: Counted | None = None
) -> ScaleStep:
    return ScaleStep(cards, points, counted, bool(more))


rule("next_step", "(,|and|, and|or|, or) <x:scale_step>")(same)


@rule("predicate", "[worth|score] <first:scale_step> <more:next_step>*", kits=DRAFT)
def _steps(d: Discourse, first: ScaleStep, more: list[ScaleStep]) -> t.Ability:
    steps = [first, *more]
    named = {each.counted for each in steps if each.counted and each.counted.filters}
    if len(named) > 1:
        raise UnclearError("a scale counts one kind of card")
    counted = next(iter(named), None)
    pairs = [(each.cards, each.points) for each in steps]
    before, d.scale = d.scale, None
    if before and (counted is None or counted.filters == before.filters):
        # A scale with a step on each line.
        earlier = (
            before.steps if isinstance(before, t.ScaleScore) else [(before.size, before.points)]
        )
        pairs, counted = [*earlier, *pairs], Counted(before.filters, before.distinct)
        d.replaced, d.refers_back = (*d.replaced, before), True
    if len(pairs) == 1 and not first.is_open:
        return _set(d, first.cards, first.points, counted)
    return _scale(d, [points for _, points in pairs], [cards for cards, _ in pairs], counted)


# Majorities

table("place_in_ranking", {"first": 1, "second|runner up": 2, "third": 3})
_WHOEVER = "[[the] player (with|who has|that has)|whoever has|if you have] [the]"
_AWARD = (
    f"[,] [you] [{_SCORES}|lose=(lose)] "
    f"(<points:fixed_points> !<scale_mark>|<places:slashed> [{_POINT}])"
)


@rule("slashed", "<first:signed> / <second:signed> [/ <third:signed>]")
def _slashed(_: Discourse, first: int, second: int, third: int | None = None) -> list[int]:
    return [first, second] if third is None else [first, second, third]


@rule(
    "predicate",
    f"{_WHOEVER} [<place:place_in_ranking>] way=(most|fewest|least) [<counted>] {_AWARD}",
    f"{_WHOEVER} <place:place_in_ranking> [place] {_AWARD}",
    f"[worth|score|gain|lose=(lose)] <points:fixed_points> [for|to|for having] {_WHOEVER} "
    "([<place:place_in_ranking>] way=(most|fewest|least) [<counted>]"
    "|<place:place_in_ranking> [place])",
    kits=SCORED,
)
def _majority(
    d: Discourse,
    place: int = 1,
    way: str = "",
    counted: Counted | None = None,
    lose: str = "",
    points: int = 0,
    places: Sequence[int] = (),
) -> t.Ability:
    if ("each", "player") in pairwise(d.words):
        raise UnclearError("tied players split the points, so write `The player with`")
    before = d.ranking
    if before and (counted is None or counted.filters in ((), before.filters)):
        counted, d.refers_back = Counted(before.filters), True
    filters, distinct = _table_wide(d, counted)
    if distinct:
        raise UnclearError("a majority counts cards, not different names")
    awards = tuple(-abs(each) if lose else each for each in places or [points])
    fewest = way != "most" if way else bool(before and before.fewest)
    if place > 1:
        if not before or (before.filters, before.fewest, len(before.points)) != (
            filters,
            fewest,
            place - 1,
        ):
            raise UnclearError("the place before this one must be given first")
        awards, d.replaced = before.points + awards, (*d.replaced, before)
    elif not way:
        raise UnclearError("it must say `most` or `fewest`")
    is_own = filters in ((t.Called(d.name),), (d.symbol,))
    says_you = before.holders_only if before and place > 1 else "you" in d.words
    d.ranking = t.MajorityScore(filters, awards, fewest, holders_only=says_you and not is_own)
    return d.ranking


# Counting as other cards, and later picks


@rule("alias", "[<count>] <name> [card|symbol|icon]")
def _alias(d: Discourse, name: Noun, count: Any = 1) -> t.CountsAs:
    d.must_stand("`counts as`")
    if d.conditions or not isinstance(count, int):
        raise UnclearError("a card must always count as the same")
    if d.scores_own_name:
        raise UnclearError("`counts as` must come before the sentence that scores it")
    d.symbol = name
    return t.CountsAs(name, count)


@rule("predicate", "[also] count as <alias> [and [as] <other:alias>]")
def _counts_as(_: Discourse, alias: Any, other: Any = None) -> t.Effect:
    return in_order([alias, other] if other else [alias])


@rule(
    "sentence",
    "[this [card]|these] ([is|are] scored|score) [only] at (the end of the game|game end)",
    "(keep [this [card]|these]|[this [card]|these] stay) until (the end of the game|game end)",
    kits=SCORED,
    first=True,
)
def _scored_last(d: Discourse) -> list[t.Ability]:
    d.scores_at_game_end = True
    return []


table("factor", {"twice [as much|as many point]|double [point]|doubled": 2})
table("factor", {"triple [point]|tripled|thrice": 3})
rule(
    "factor",
    "<x:number> times [as much|as many point|its (point|value)]",
    "x <x:number>",
    "<x:number> x",
)(same)
_NEXT = "[your|the] next <phrase> [you (pick|take|draft)] [this round]"


@rule(
    "predicate",
    f"{_NEXT} [[is] worth|score|is|count] <times:factor>",
    f"{_NEXT} ([is] worth|score|get) (<plus:with_sign> [{_POINT}]|<plus:number> "
    f"((more|extra) [{_POINT}]|{_POINT} (more|extra)))",
    f"verb=(double|triple) [the (point|value) of] {_NEXT}",
    kits=DRAFT,
)
def _next_is_worth(
    d: Discourse, phrase: NounPhrase, times: int = 1, plus: int = 0, verb: str = ""
) -> t.Ability:
    d.must_stand("what the next pick is worth")
    if d.conditions:
        raise UnclearError("what the next pick is worth cannot depend on a condition")
    if phrase.whose not in (None, "you") or phrase.done not in ("", "play"):
        raise UnclearError("only your own next pick can be worth more")
    filters = only_filters(d, phrase, "whose", "to_come", "done")
    return t.NextWorth(filters, {"double": 2, "triple": 3}.get(verb, times), plus)


_LATER = "((on|in|during) a (later|future) (pick|turn)|later)"
_HAND = "(the|that|your) hand [you pass]"
_GIVE_UP = f"(pass this [card] [on|along]|(put|return) this [card] [back] (in|into|to) {_HAND})"


@rule(
    "sentence",
    f"{_LATER} [,] [you may] (take|pick|draft|keep) <number> [card] [instead of one] "
    f"(and|, and|, then|then|if you) {_GIVE_UP}",
    f"[{_LATER} [,]] [you may] (swap|trade|exchange) [this [card]] for <number> [card] [{_LATER}]",
    f"{_LATER} [,] [you may] {_GIVE_UP} to (take|pick|draft|keep) <number> [card]",
    kits=DRAFT,
)
def _extra_pick(d: Discourse, number: int) -> list[t.Ability]:
    d.must_stand("a later pick")
    if d.conditions or number < 2:
        raise UnclearError("a later pick always takes 2 or more cards")
    return [t.ExtraPick(number)]
