"""What an `if` or a `while` can ask."""

from __future__ import annotations

from dataclasses import replace

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import Bound, negated, resource_of, with_stat
from cardloom.sentences.grammar.context import (
    BATTLER,
    BUILDER,
    DRAFT,
    IT,
    THIS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    table,
)
from cardloom.sentences.grammar.nouns import OTHER, Traits, combined, having, phrase_of
from cardloom.sentences.grammar.selection import cards_of, count_of, only_filters
from cardloom.sentences.patterns import same

_HAVE = "verb=(have|control|hold|own|are holding|have collected)"
_NOT = "no=(don't|do not)"
_ZONES: dict[str, t.Zone] = {"control": "play", "hold": "hand", "are holding": "hand"}


@rule("how_many", "<relation> <number>", "<number> <relation:or_so>")
def _how_many(_: Discourse, relation: t.Relation, number: int) -> Bound:
    return Bound(relation, number)


table("how_many", {"no [more]": Bound("==", 0), "only one": Bound("==", 1)})


def _bare_number(number: t.Amount) -> Bound:
    """It is a least, since who has 3 Moths also has 2. But 0 is none."""
    return Bound("==" if number == 0 else ">=", number)


def enough(d: Discourse, phrase: NounPhrase, how_many: Bound | None) -> t.Condition:
    if how_many is None:
        is_any = phrase.pick in ("all", "any number") and _says_only_any(d)
        if phrase.pick not in ("", "chosen") and not is_any:
            raise UnclearError("it must say how many cards")
        how_many = _bare_number(1 if phrase.count is None else phrase.count)
        phrase = replace(phrase, pick="", count=None)
    count = count_of(d, phrase)
    is_handled = phrase.within != "this turn" and (phrase.done or phrase.zones == ("them",))
    is_all_handled = is_handled and not (phrase.filters or phrase.creature)
    if phrase.plural and how_many.relation in (">", ">=") and not is_all_handled:
        d.counts_several = True
    return t.Compare(count, *how_many)


def _says_only_any(d: Discourse) -> bool:
    """As in "if you have any Moths", which asks for one or more."""
    return "any" in d.words and {"all", "each", "every", "number", "amount"}.isdisjoint(d.words)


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


rule("comma_phrase", ", <x:phrase>")(same)


@rule(
    "test",
    f"<player> {_HAVE} [both|at least] <first:phrase> <more:comma_phrase>* [,] and <last:phrase> "
    "!<predicate>",
)
def _has_each(
    d: Discourse,
    player: t.Who,
    verb: str,
    first: NounPhrase,
    more: list[NounPhrase],
    last: NounPhrase,
) -> t.Condition:
    """In "a Moth and a Relic in play", both are in play."""
    phrases = [replace(each, zones=each.zones or last.zones) for each in (first, *more, last)]
    return t.Joined("and", tuple(_has_cards(d, player, verb, each) for each in phrases))


@rule("test", "you have <how_many>", kits=DRAFT)
def _has_copies(d: Discourse, how_many: Bound) -> t.Condition:
    return _has_cards(d, "you", "have", NounPhrase((t.Called(d.name),), plural=True), how_many)


@rule("test", "this is your only <nouns>", "this is the only <nouns> you have")
def _is_only(d: Discourse, nouns: Traits) -> t.Condition:
    others = phrase_of(combined(nouns, having(OTHER), {"plural": True}))
    return _has_cards(d, "you", "have", others, Bound("==", 0))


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
    left, right = (resource_of(d, who, resource) for who in (player, other))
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
    or_so: t.Relation | None = None,
) -> t.Condition:
    bound = Bound(or_so, number) if or_so else _bare_number(number)
    return t.Compare(resource_of(d, player, resource), *(how_many or bound))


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
    cards = NounPhrase(zones=(zones[zone],), whose=whose, plural=True)
    return t.Compare(count_of(d, cards), "==", 0)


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


@rule("test", "[<how_many>] <phrase> (is|are) in play")
def _are_in_play(d: Discourse, phrase: NounPhrase, how_many: Bound | None = None) -> t.Condition:
    if how_many is None and (phrase.earlier or phrase.definite or phrase.done):
        return _still_in_play(d, phrase)
    if phrase.zones or phrase.earlier or phrase.definite:
        raise UnclearError("it is not clear which cards are counted")
    if d.kit == "deck-builder" and not phrase.whose:
        raise UnclearError("it must say whose cards, as in `if you have a card in play`")
    return enough(d, replace(phrase, zones=("play",)), how_many)


@rule("test", "<phrase> (is still|'s [still]) in play", "<phrase> (survives|is still alive)")
def _still_in_play(d: Discourse, phrase: NounPhrase) -> t.Condition:
    return is_in_play(_pointed(d, phrase), "everyone")


@rule(
    "test",
    "(that|this) (kills|destroys) <phrase>",
    "<phrase> (dies|died|is destroyed|was destroyed) [this way]",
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
    return t.Matches(_pointed(d, phrase), (with_stat(d, bound, stat, or_so),))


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
        plural=True,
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
