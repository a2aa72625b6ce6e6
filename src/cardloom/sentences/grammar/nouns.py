"""Noun phrases: which players, which cards, and where."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    BATTLER,
    BUILDER,
    DRAFT,
    NOT_IT,
    REST,
    SELF,
    THIS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    table,
    terminal,
)
from cardloom.sentences.names import Noun
from cardloom.sentences.patterns import NOUN, Deferred, TokenStream, same
from cardloom.sentences.tokens import KEYWORDS, NUMBER, stem

Traits: TypeAlias = dict[str, Any]
"""Some fields of a `NounPhrase`."""

OTHER = t.InState("other")
DAMAGED = t.InState("damaged")
CREATURE = t.OfKind("Creature")
_ANY: Traits = {"pick": "chosen"}


class NamedPlace(NamedTuple):
    zones: tuple[t.Zone, ...]
    whose: t.Who | None = None


def combined(*parts: Traits | None) -> Traits:
    """Filters add up. Anything else may be said only one way."""
    traits: Traits = {}
    for part in parts:
        for field, value in part.items() if part else ():
            if field in ("filters", "inside"):
                traits[field] = traits.get(field, ()) + value
            elif traits.setdefault(field, value) != value:
                traits[field] = _reconciled(field, traits[field], value)
    return traits


def _reconciled(field: str, first: Any, second: Any) -> Any:
    if field == "plural":
        return second
    if field == "pick" and second == "chosen" and first != "all":
        return first
    if field == "whose" and {first, second} == {"opponents", "an opponent"}:
        return "an opponent"
    raise UnclearError("it names the cards in two ways that disagree")


def having(*filters: t.Filter) -> Traits:
    return {"filters": filters}


@terminal("number", NUMBER, "one")
def _number(stream: TokenStream, index: int) -> tuple[int, Deferred] | None:
    if stream.words[index] not in (NUMBER, "one"):
        return None
    return index + 1, Deferred(lambda d, at: d.tokens[at].number, index)


@terminal("mention", NOUN)
def _mention(stream: TokenStream, index: int) -> tuple[int, Deferred] | None:
    noun = stream.nouns.get(index)
    return noun and (noun[0], Deferred(lambda d, at: d.mentions[at], index))


@terminal("name", NOUN)
def _name(stream: TokenStream, index: int) -> tuple[int, Deferred] | None:
    noun = stream.nouns.get(index)
    return noun and (noun[0], Deferred(lambda d, at: d.mentions[at].noun, index))


@terminal("kind", NOUN)
def _kind(stream: TokenStream, index: int) -> tuple[int, Deferred] | None:
    return _name(stream, index) if stream.nouns.get(index, (0, False))[1] else None


@terminal("plural")
def _plural(_: TokenStream, index: int) -> tuple[int, Deferred]:
    """Matches nothing, and tells whether the word before is plural."""
    return index, Deferred(lambda d, at: d.tokens[at].plural, index - 1)


@terminal("after_enemy")
def _after_enemy(stream: TokenStream, index: int) -> tuple[int, bool] | None:
    """Matches nothing, after an adjective that can be a noun."""
    word = stream.words[index - 1]
    return (index, word == "enemy") if word in ("enemy", "target") else None


# Players

_PLAYER = "(player|hero)"
table(
    "player",
    {
        f"(each|every|all) [of your] (other {_PLAYER}|opponent|opposing {_PLAYER}|enemy {_PLAYER})"
        "|everyone else|the other player|other players": "opponents",
        f"(each|every|all|both) {_PLAYER}|everyone|everybody": "everyone",
        f"(a|any|target|one|a target|a chosen) (opponent|other player|enemy {_PLAYER}) [of "
        "your choice]"
        "|another [target] player": "an opponent",
        f"(a|any|target|one|a target) {_PLAYER} [of your choice]": "a player",
        "[the] (player|opponent) (to|on) (your|the) left|[your|the] left [hand] (neighbor"
        "|neighbour)"
        "|the next player": "left",
        "[the] (player|opponent) (to|on) (your|the) right|[your|the] right [hand] (neighbor"
        "|neighbour)"
        "|the previous player": "right",
    },
)
table(
    "player",
    {f"[the|your] (enemy|opposing) {_PLAYER}|[the] defending player": "opponents"},
    BATTLER,
)


@rule("player", "[your|the] opponent <plural>")
def _opponent(d: Discourse, plural: bool) -> t.Who:
    if d.acting:
        raise UnclearError("it is not clear whose opponent is meant")
    return "opponents" if plural or d.kit == "battler" else "an opponent"


@rule("player", "you|yourself|your hero")
def _you(d: Discourse) -> t.Who:
    return d.you


@rule("player", "they|that (player|opponent)|themselves")
def _they(d: Discourse) -> t.Who:
    return d.they()


@rule("player", "(its|their|that (card|creature|minion|unit) 's) (owner|controller)")
def _owner(d: Discourse) -> t.Who:
    if d.pronoun() is not THIS:
        return "owner"
    if not d.stays_in_play:
        raise UnclearError("no card has been named before")
    return d.you


rule("possessive", "your [own]")(_you)
rule("possessive", "their [own]")(_they)
table("possessive", {"(its|their) owner 's": "owner"})
rule("possessive", "<x:player> 's")(same)
table("possessive", {"the enemy 's": "opponents"}, BATTLER)

# Places

table(
    "zone",
    {
        "hand": "hand",
        "deck|library|draw (pile|deck)": "deck",
        "discard [pile]|graveyard": "discard",
        "play [area]|battlefield|board|field|table|tableau|side of the (board|battlefield)": "play",
    },
)
table(
    "zone",
    {"supply [pile]|market [row]|shop|row": "supply", "(buy|card|center|centre) row": "supply"},
    BUILDER,
)
table("zone", {"trash [pile]": "trash"})
table("zone", {"collection|picks": "play"}, DRAFT)


@rule(
    "place", "[<whose:possessive>|the] <zone> [(or|and/or) [from|in] [your] <other:zone> !<phrase>]"
)
def _place(
    _: Discourse, zone: t.Zone, whose: t.Who | None = None, other: t.Zone | None = None
) -> NamedPlace:
    return NamedPlace((zone, other) if other else (zone,), whose)


table("place", {"front of you": NamedPlace(("play",), "you")})


def _located(place: NamedPlace) -> Traits:
    return {"zones": place.zones} | ({"whose": place.whose} if place.whose else {})


# The words of a noun phrase

table("keyword", {keyword.lower(): keyword for keyword in KEYWORDS}, BATTLER)

table(
    "quantity",
    {
        "a [single]": {"pick": "chosen", "count": 1},
        "any": _ANY,
        "any one": {"pick": "chosen", "count": 1},
        "another": {"pick": "chosen", "count": 1, "filters": (OTHER,)},
        "all|each|every": {"pick": "all"},
        "any (number|amount)|any or all": {"pick": "any number"},
    },
)


@rule(
    "phrase", "as many <nouns> <modifier>* as (you|they) (like|want|wish|choose) <more:modifier>*"
)
def _as_many(_: Discourse, nouns: Traits, modifier: list[Traits], more: list[Traits]) -> NounPhrase:
    return phrase_of(combined({"pick": "any number"}, nouns, *modifier, *more))


@rule("quantity", "[exactly] <count:number>", "<count:that_many>")
def _exactly(_: Discourse, count: t.Amount) -> Traits:
    return {"pick": "chosen", "count": count}


@rule("quantity", "pick=(up to|all but) (<count:number>|<count:that_many>)")
def _bounded(_: Discourse, pick: str, count: t.Amount) -> Traits:
    return {"pick": pick, "count": count}


@rule("quantity", "[the] pick=(top|bottom) [<count:number>]")
def _from_an_end(_: Discourse, pick: str, count: int = 1) -> Traits:
    return {"pick": pick, "count": count}


table("article", {"the|that|those": {"definite": True}})


@rule("article", "<whose:possessive> [pick=(top|bottom) [<count:number>]]")
def _owned_by(_: Discourse, whose: t.Who, pick: str = "", count: int = 1) -> Traits:
    return {"whose": whose} | ({"pick": pick, "count": count} if pick else {})


table(
    "participle",
    {
        "discarded": "discard",
        "trashed": "trash",
        "gained": "gain",
        "bought|purchased": "buy",
        "drawn|drew": "draw",
        "played|cast|picked|drafted": "play",
        "revealed|looked at": "reveal",
        "chosen|selected": "choose",
        "destroyed|killed|sacrificed|died": "die",
        "summoned": "enter",
        "returned": "put",
        "set aside": "aside",
    },
)

table(
    "adjective",
    {
        "other": having(OTHER),
        "random|randomly chosen": {"random": True},
        "target": {"pick": "chosen"},
        "enemy|opposing": {"whose": "opponents"},
        "different|differently named|unique|distinct": {"distinct": True},
    },
)
table(
    "adjective",
    {
        "damaged|wounded|injured": having(DAMAGED),
        "undamaged|unharmed": having(t.Unlike(DAMAGED)),
    },
    BATTLER,
)


table(
    "adjective",
    {
        "cheapest": {"extreme": ("cost", "lowest")},
        "most expensive|costliest": {"extreme": ("cost", "highest")},
    },
)


@rule("modifier", "(with|that has) the way=(highest|most|greatest|lowest|least) <stat>")
def _extreme(_: Discourse, way: str, stat: t.Stat) -> Traits:
    return {"extreme": (stat, "lowest" if way in ("lowest", "least") else "highest")}


@rule("adjective", "way=(cheaper|more expensive)")
def _cheaper(d: Discourse, way: str) -> Traits:
    return having(
        t.WithStat("cost", "<" if way == "cheaper" else ">", t.StatOf("cost", d.pronoun()))
    )


@rule("noun", "ally <plural>", kits=BATTLER)
def _ally(d: Discourse, plural: bool) -> Traits:
    return {"creature": True, "ally": True, "whose": d.you, "plural": plural}


table("phrase", {"everything": NounPhrase(pick="all", players=True, plural=True)}, BATTLER)


@rule("phrase", "everything", kits=BUILDER)
def _every_card(d: Discourse) -> NounPhrase:
    if (stem("everything")[0], "cost") not in pairwise(d.words):
        raise UnclearError("it must say which cards, such as `all cards in your hand`")
    return NounPhrase(pick="all", plural=True)


@rule("adjective", "friendly|allied")
def _friendly(d: Discourse) -> Traits:
    return {"whose": d.you}


@rule("adjective", "<done:participle>")
def _done(_: Discourse, done: str) -> Traits:
    return {"done": done}


@rule("adjective", "<keyword>")
@rule("modifier", "(with|that has|that have) <keyword>")
def _with_keyword(_: Discourse, keyword: t.Keyword) -> Traits:
    return having(t.WithKeyword(keyword))


@rule("adjective", "non <keyword>")
@rule("modifier", "without <keyword>")
def _without_keyword(_: Discourse, keyword: t.Keyword) -> Traits:
    return having(t.Unlike(t.WithKeyword(keyword)))


@rule("adjective", "non <name> [,]")
@rule("modifier", "[,] (other than|except [for]|that isn't|that (is|are) not) [a] <name> [card]")
def _unlike(d: Discourse, name: Noun) -> Traits:
    return having(t.Unlike(name))


@rule("adjective", "<number> stat=(cost|attack|health)")
def _of_number(_: Discourse, number: int, stat: t.Stat) -> Traits:
    return having(t.WithStat(stat, "==", number))


@rule("noun", "<name> [card|token|symbol|icon] <plural>", "copy of [a] <name> <plural>")
def _named(d: Discourse, name: Noun, plural: bool) -> Traits:
    if (
        isinstance(name, t.OfKind)
        and name.kind.casefold() in ("creature", "minion", "unit")
        and d.kit == "battler"
    ):
        return {"creature": True, "plural": plural}
    return {"filters": (name,), "plural": plural}


@rule("noun", "card <plural>")
def _card(_: Discourse, plural: bool) -> Traits:
    return {"plural": plural}


@rule("noun", "copy <plural> of (this [card]|<it:pronoun>)")
def _copy(d: Discourse, plural: bool, it: NounPhrase | None = None) -> Traits:
    own = it is None or it.earlier is THIS
    return {"filters": (t.Called(d.name) if own else t.InState("copy of it"),), "plural": plural}


@rule("noun", "(creature|minion|unit) [card] <plural>", kits=BATTLER)
@rule("last_noun", "(creature|minion|unit) [card] <plural>", kits=BATTLER)
def _creature(_: Discourse, plural: bool) -> Traits:
    return {"creature": True, "plural": plural}


@rule("noun", "word=(spell|token) [card] <plural>", kits=BATTLER)
@rule("last_noun", "word=(spell|token) [card] <plural>", kits=BATTLER)
def _built_in_kind(_: Discourse, word: str, plural: bool) -> Traits:
    return {"filters": (t.OfKind(word.title()),), "plural": plural}


@rule("noun", "character <plural>", kits=BATTLER)
def _character(_: Discourse, plural: bool) -> Traits:
    return {"players": True, "is_character": True, "plural": plural}


@rule(
    "noun",
    "(creature|minion|unit) joiner=(or|and|and/or) (player|hero) <plural>",
    "(player|hero) joiner=(or|and) (creature|minion|unit) <plural>",
    kits=BATTLER,
)
def _creature_or_player(_: Discourse, joiner: str, plural: bool) -> Traits:
    traits = {"players": True, "names_players": True, "plural": plural}
    return combined(traits, {"pick": "all"} if joiner == "and" else None)


rule("last_noun", "<name:kind> [card] <plural>")(_named)
table("any_card", {"card": None})
rule("comma_noun", ", <x:noun>")(same)


@rule("nouns", "<noun> <last_noun>*")
def _stacked(_: Discourse, noun: Traits, last_noun: list[Traits]) -> Traits:
    return combined(noun, *last_noun) if last_noun else noun


@rule(
    "nouns",
    "<noun> <more:comma_noun>* [,] joiner=(or|and/or|or a|and) !<any_card> <last:noun> "
    "<last_noun>* "
    "!<predicate>",
)
def _either(
    _: Discourse,
    noun: Traits,
    more: list[Traits],
    joiner: str,
    last: Traits,
    last_noun: list[Traits],
) -> Traits:
    options = [noun, *more, last]
    kinds = [each.get("filters", (CREATURE,) if each.get("creature") else ()) for each in options]
    if any(len(each) != 1 for each in kinds):
        raise UnclearError("only names and kinds can be joined like this")
    traits = {"filters": (t.AnyOf(tuple(each[0] for each in kinds)),), "plural": last["plural"]}
    return combined(traits, {"pick": "all"} if joiner == "and" else None, *last_noun)


# What follows the noun


@rule("modifier", "word=(in|on|from|of) <place>", "that (is|are) [currently] in <place>")
def _in_place(_: Discourse, place: NamedPlace, word: str = "") -> Traits:
    return {"inside": (place,)} if word in ("in", "on") else _located(place)


@rule("modifier", "(from|off|off of) [the] end=(top|bottom) of <place>")
def _at_an_end(_: Discourse, end: str, place: NamedPlace) -> Traits:
    return _located(place) | {"end": end}


@rule("modifier", "from [among] (them|it|those [card]|the revealed card)", "among them", "in it")
def _among_them(_: Discourse) -> Traits:
    return {"zones": ("them",)}


@rule(
    "modifier",
    "[that] <player> verb=(have|own|control|hold|collected|have collected) !<change> !<number>",
)
def _held(_: Discourse, player: t.Who, verb: str) -> Traits:
    zones = {"control": ("play",), "hold": ("hand",)}
    return {"whose": player} | ({"zones": zones[verb]} if verb in zones else {"owned": True})


table("modifier", {"[that] you don't control": {"whose": "opponents", "zones": ("play",)}})
table("modifier", {"[chosen] at random|randomly !<split>": {"random": True}})
table("modifier", {"of your choice|[that] you choose": {"yours_to_choose": True}})
table("modifier", {"of their choice|[that] they choose": {}})
table("modifier", {"[,] (other than|except [for]|besides) (this [card|one]|itself)": having(OTHER)})


@rule("modifier", "[that] <player> (play|cast|buy) !<phrase>")
def _to_come(_: Discourse, player: t.Who) -> Traits:
    return {"whose": player, "to_come": True}


table("modifier", {"with different names": {"distinct": True}})
table("modifier", {"that (is|are) damaged": having(DAMAGED)}, BATTLER)
table("split", {"split|divided": None})


@rule("modifier", "(named|called) <name>")
def _called(_: Discourse, name: Noun) -> Traits:
    return having(name)


@rule("modifier", "[,] other than <pronoun>")
def _not_it(_: Discourse, pronoun: NounPhrase) -> Traits:
    return having(OTHER if pronoun.earlier is THIS else NOT_IT)


@rule(
    "modifier",
    "[that] [you've|<player> [have]|was|were] <participle> [earlier=(earlier|before this)] "
    "[within=(this way|this turn)]",
)
def _handled(
    d: Discourse, participle: str, player: t.Who | None = None, within: str = "", earlier: str = ""
) -> Traits:
    traits = {"done": participle, "within": within, "filters": (OTHER,) if earlier else ()}
    return traits | ({"doer": player} if player else {})


@rule("modifier", "<stat_filter>")
def _by_stat(_: Discourse, stat_filter: t.Filter) -> Traits:
    return having(stat_filter)


# Whole phrases

table(
    "pronoun", {"the (rest|remainder|other [one|ones]|others) [of them]": NounPhrase(earlier=REST)}
)


@rule("pronoun", "them")
def _them(d: Discourse) -> NounPhrase:
    if d.has_player and not d.acting and not (d.it and d.it.several):
        return NounPhrase(player=d.they())
    if d.it is SELF:
        raise UnclearError("it is not clear which cards are meant")
    d.check_plural()
    return NounPhrase(earlier=d.pronoun())


@rule("pronoun", "it|itself|that one")
def _it(d: Discourse) -> NounPhrase:
    return NounPhrase(earlier=d.pronoun(single=True))


table("not_a_card", {"turn|round|way|game": None})


@rule(
    "pronoun",
    "this !<not_a_card> [card|creature|minion|unit|spell|one|<kind> [card]] [held=(from "
    "your hand)]",
    "me|i",
)
def _this(d: Discourse, kind: Noun | None = None, held: str = "") -> NounPhrase:
    d.from_hand = d.from_hand or bool(held)
    if d.it is SELF:
        d.counted = None
    return NounPhrase(earlier=THIS)


rule("phrase", "<x:pronoun>")(same)


@rule("phrase", "<player>")
def _players(_: Discourse, player: t.Who) -> NounPhrase:
    return NounPhrase(player=player)


def _is_open(d: Discourse) -> bool:
    return "may" in d.words or "can" in d.words


def _part(d: Discourse, quantity: Traits | None) -> Traits | None:
    """How many are meant by a quantity before "of"."""
    if quantity != _ANY:
        return quantity
    if d.kit == "battler" or not _is_open(d):
        raise UnclearError("`any of` could be one or several; write `one of` or `any number of`")
    return {"pick": "any number"}


@rule("phrase", "[<quantity> [of=(of)]] [<article>] <adjective>* <nouns> <modifier>*")
def _phrase(
    d: Discourse,
    adjective: list[Traits],
    nouns: Traits,
    modifier: list[Traits],
    quantity: Traits | None = None,
    article: Traits | None = None,
    of: str = "",
) -> NounPhrase:
    if of:
        quantity = _part(d, quantity)
    elif quantity == _ANY and nouns["plural"]:
        # "Discard any Thorns" is all of them, but "you may" leaves the number open.
        quantity = {"pick": "any number" if _is_open(d) else "all"}
    if not (quantity or article or adjective or modifier) and nouns == {
        "filters": (t.Called(d.name),),
        "plural": nouns["plural"] and d.name.endswith("s"),
    }:
        return NounPhrase(earlier=THIS)
    return phrase_of(combined(quantity, article, *adjective, nouns, *modifier))


def _excludes_players(filters: tuple[t.Filter, ...], is_character: bool) -> bool:
    """ "An enemy with Guard" is a creature, though "an enemy" may be a player."""
    if not is_character and (DAMAGED in filters or t.Unlike(DAMAGED) in filters):
        raise UnclearError("a player may or may not count as damaged; write `creature`")
    return any(not isinstance(each, t.Unlike | t.InState) for each in filters)


def phrase_of(traits: Traits) -> NounPhrase:
    implies_players = traits.get("players") and not traits.pop("names_players", False)
    is_character = traits.pop("is_character", False)
    if implies_players and _excludes_players(traits.get("filters", ()), is_character):
        traits.update(players=False, creature=True)
    if end := traits.pop("end", None):
        if traits.get("pick", "chosen") not in ("chosen", end):
            raise UnclearError("it must say how many cards")
        traits["pick"] = end
    places = list(traits.pop("inside", ()))
    if places and traits.get("zones", places[0].zones) == places[0].zones:
        traits = combined(traits, _located(places.pop(0)), {"bare_in": "zones" not in traits})
    if len(places) > 1:
        raise UnclearError("it names too many places")
    traits["goes_to"] = places[0] if places else None
    return NounPhrase(**traits)


@rule(
    "phrase",
    "[<quantity> [of]] [<article>] <adjective>* <enemy:after_enemy> <plural> <modifier>*",
    kits=BATTLER,
)
def _enemies(
    d: Discourse,
    adjective: list[Traits],
    enemy: bool,
    plural: bool,
    modifier: list[Traits],
    quantity: Traits | None = None,
    article: Traits | None = None,
) -> NounPhrase:
    """A phrase whose last adjective is its noun: "any target", "all enemies"."""
    if not adjective:
        raise UnclearError("it does not say which cards")
    if not enemy and article and article.get("definite"):
        if d.it is SELF:
            raise UnclearError("no target has been named before")
        return _it(d)
    traits = combined(quantity, article, *adjective, {"players": True, "plural": plural}, *modifier)
    if traits.pop("definite", False) and not plural and len(adjective) == 1:
        return NounPhrase(player="opponents")
    return phrase_of(traits)


@rule("phrase", "<quantity> of (them|those|the rest) <modifier>*")
def _some_of_them(d: Discourse, quantity: Traits, modifier: list[Traits]) -> NounPhrase:
    d.check_not_counted()
    return phrase_of(combined(_part(d, quantity), {"zones": ("them",)}, *modifier))


@rule("phrase", "[<quantity> of] these [card] <modifier>*")
def _these(d: Discourse, modifier: list[Traits], quantity: Traits | None = None) -> NounPhrase:
    these = {"zones": ("them",)} if d.group else having(t.Called(d.name))
    return phrase_of(combined(_part(d, quantity), these, {"plural": True}, *modifier))


@rule(
    "phrase", "[<whose:possessive>] [entire|whole] zone=(hand|deck|library|discard pile|graveyard)"
)
def _whole_zone(_: Discourse, zone: str, whose: t.Who | None = None) -> NounPhrase:
    zones: dict[str, t.Zone] = {"hand": "hand", "deck": "deck", "library": "deck"}
    return NounPhrase(zones=(zones.get(zone, "discard"),), whose=whose, pick="all", plural=True)
