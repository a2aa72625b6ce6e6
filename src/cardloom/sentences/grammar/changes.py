"""Verbs that change a card's numbers and keywords, and that make new cards."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Final, TypeAlias

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import scaled
from cardloom.sentences.grammar.context import (
    BATTLER,
    IT,
    SELF,
    THIS,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    UnclearError,
    in_order,
    rule,
    table,
)
from cardloom.sentences.grammar.movement import Destination, Objects
from cardloom.sentences.grammar.scopes import looks_back
from cardloom.sentences.grammar.selection import cards_of, in_play
from cardloom.sentences.names import Mention, Noun, spelling
from cardloom.sentences.patterns import Parse, same

Changes: TypeAlias = tuple[t.CardChange, ...]

_SELF: Final = NounPhrase(earlier=THIS)

table(
    "duration",
    {
        "[for|during] this turn [only]|for the (turn|rest of (the|this|your) turn)"
        "|until [the] end of [the|this|your] turn": "this turn",
        "until [the (start|beginning) of] your next turn": "until your next turn",
    },
)
table("lasting", {"[during|on] [its|their] next turn": "next turn", "permanently": "always"})
rule("lasting", "<x:duration>")(same)


@rule("signed", "[sign=(+|-)] <number>")
@rule("with_sign", "sign=(+|-) <number>")
def _signed(_: Discourse, number: int, sign: str = "") -> int:
    return -number if sign == "-" else number


@rule("change", "<attack:with_sign> / <health:signed>", kits=BATTLER)
def _both_stats(_: Discourse, attack: int, health: int) -> Changes:
    changes = t.StatChange("attack", attack), t.StatChange("health", health)
    return tuple(each for each in changes if each.amount) or changes


@rule(
    "change",
    "<amount:with_sign> [to] <stat> [and <other:stat>]",
    "[+] <stat> <amount:equal_to>",
    "<stat> <amount:with_sign>",
    kits=BATTLER,
)
def _one_stat(_: Discourse, amount: t.Amount, stat: t.Stat, other: t.Stat | None = None) -> Changes:
    return tuple(t.StatChange(each, amount) for each in (stat, other) if each)


@rule("change", "<amount:count> [more|extra|additional] <stat>", kits=BATTLER, lazy=True)
def _unsigned_stat(d: Discourse, amount: Parse, stat: Parse) -> Changes:
    """ "2 attack" is the number, but "an attack" and "2 attacks" are things that are done."""
    word, before = d.tokens[stat.start], d.words[amount.start : stat.start]
    is_deed = word.plural or before[0] in ("a", "another") or before[-1] in ("extra", "additional")
    if word.word == "attack" and is_deed:
        raise UnclearError("it could be the number or the deed; write `+1 attack`, or `Twice`")
    return _one_stat(d, d.build(amount), d.build(stat))


@rule("change", "<keyword>", kits=BATTLER)
def _keyword(_: Discourse, keyword: t.Keyword) -> Changes:
    return (t.KeywordChange(keyword),)


rule("change", '" <x:ban> [.] "', kits=BATTLER)(same)
rule("comma_change", ", <x:change>")(same)


@rule("changes", "<change> [<more:comma_change>* [,] and <last:change> !<damage_word>]")
def _changes(_: Discourse, change: Changes, more: Any = (), last: Changes = ()) -> Changes:
    return sum(more, change) + last


table(
    "ban",
    {
        "(can't|can not|may not) attack": (t.Cannot("attack"),),
        "(can't|can not) be attacked": (t.Cannot("be attacked"),),
        "(can't|can not) (be (damaged|dealt damage)|take damage)|(take no|(is|are) immune "
        "to) damage": (t.Cannot("be damaged"),),
        "(can't|can not) be (chosen|targeted)": (t.Cannot("be chosen"),),
    },
    BATTLER,
)
rule("alteration", "(get|gain|have|receive|give) <x:changes>", "<x:ban>", kits=BATTLER)(same)
table(
    "alteration",
    {"lose (all [of] [its|their]|its|their) (ability|text)": (t.LoseAbilities(),)},
    BATTLER,
)


_ARRIVES = "(is played|is summoned|enters [play]|comes into play)"
_SPELLED_OUT: Final[dict[t.Keyword, str]] = {
    "Swift": f"can attack (immediately|at once|right away|[on] the turn [that] it {_ARRIVES})",
    "Twice": "can attack twice [(each|per|a|every) turn]",
    "Guard": "must be attacked first",
    "Venom": "(destroy|kill) any (creature|minion|unit) damaged by this [creature|minion|unit]",
}
for _name, _words in _SPELLED_OUT.items():
    table("alteration", {_words: (t.KeywordChange(_name),)}, BATTLER)


@rule("alteration", "lose <changes>", kits=BATTLER)
def _loses(_: Discourse, changes: Changes) -> Changes:
    def lost(change: Any) -> t.CardChange:
        if isinstance(change, t.KeywordChange):
            return replace(change, lose=True)
        if not isinstance(change, t.StatChange) or (
            isinstance(change.amount, int) and change.amount < 0
        ):
            raise UnclearError("it is not clear what is lost")
        return replace(change, amount=scaled(change.amount, -1))

    return tuple(map(lost, changes))


@rule("alteration", "become [a] <attack:number> / <health:number>", kits=BATTLER)
def _becomes(_: Discourse, attack: int, health: int) -> Changes:
    return t.StatChange("attack", attack, True), t.StatChange("health", health, True)


@rule(
    "alteration",
    "cost <number> [<_:unit>] [way=(less|more|fewer) [<_:unit>]] [to (buy|play|cast)]",
)
def _costs(_: Discourse, number: int, way: str = "") -> Changes:
    return (t.StatChange("cost", number if way in ("more", "") else -number, not way),)


rule("and_alteration", "[,] and <x:alteration>")(same)


def _is_cost(changes: Changes) -> bool:
    return all(getattr(change, "stat", "") == "cost" for change in changes)


def _changed(d: Discourse, phrase: NounPhrase, changes: Changes) -> t.Cards:
    if phrase.player or phrase.players:
        raise UnclearError("only cards have such numbers and keywords, not players")
    if not _is_cost(changes):
        cards = cards_of(d, phrase, "play", "everyone")
        is_held = cards == IT and d.it and d.it.zone == "hand"
        return cards if is_held or phrase.zones == ("hand",) else in_play(d, cards)
    zone: t.Zone = "supply" if d.kit == "deck-builder" else "hand"
    cards = cards_of(d, replace(phrase, to_come=False), zone, "everyone")
    if isinstance(cards, t.CardSet) and cards.zone == "supply":
        return replace(cards, whose=phrase.whose or "you")
    return cards


def _modify(
    d: Discourse, phrase: NounPhrase, changes: Changes, lasting: t.Duration | None, states: bool
) -> Any:
    """With `states`, the words say how things are, and so may be a standing rule."""
    cards, until = _changed(d, phrase, changes), d.take_duration(lasting)
    d.check_its(cards)
    d.last_verb, d.last_object = "" if cards == THIS else "change", phrase
    is_fixed = cards == THIS or (isinstance(cards, t.CardSet) and cards.pick == "all")
    can_stand = d.stays_in_play or (cards == THIS and _is_cost(changes))
    if (states or d.standing) and is_fixed and can_stand and not (d.nested or until):
        if t.LoseAbilities() in changes or looks_back(cards):
            raise UnclearError("this can only happen once, so it must say when")
        return t.Continuous(cards, changes)
    if _is_cost(changes) and not until and is_fixed and cards != THIS and not phrase.zones:
        raise UnclearError("it must say for how long, such as `this turn`")
    if (
        cards == THIS
        and _is_cost(changes)
        and d.trigger
        and d.trigger.cards != THIS
        and not d.from_hand
    ):
        raise UnclearError(
            "a card in play has been paid for; start with `While this is in your hand,`"
        )
    if phrase is not _SELF:
        d.handled("change", cards)
    return t.Modify(cards, changes, until or "always")


@rule(
    "predicate",
    "<alteration> <more:and_alteration>* [<lasting>] [[,] (but not less than|to a minimum of) "
    "<least:number> [<_:unit>]]",
    lazy=True,
)
def _altered(d: Discourse, alteration: Parse, **parts: Any) -> Any:
    verb, is_signed = d.tokens[alteration.start], d.words[alteration.start + 1] in "+-"
    groups: list[Changes] = d.build([alteration, *parts["more"]])
    lasting, changes = d.build(parts.get("lasting")), sum(groups, ())
    subject, d.subject = d.subject, None
    if d.build(parts.get("least")):
        raise UnclearError("a cost can be kept only from going below 0")
    if subject is None and (life := _as_life(d, changes, is_signed, lasting)):
        return life
    if subject is None and d.has_subject:
        raise UnclearError("only cards have such numbers and keywords, not players")
    if lasting == "next turn" and len(groups) > 1:
        first = _modify(d, subject or _SELF, sum(groups[:-1], ()), "always", False)
        again = NounPhrase(earlier=IT if first.cards != THIS else THIS)
        return in_order([first, _modify(d, again, groups[-1], lasting, False)])
    states = subject is not None or verb.word not in ("gain", "get", "lose") or verb.plural
    return _printed(d, _modify(d, subject or _SELF, changes, lasting, states))


def _as_life(d: Discourse, changes: Changes, is_signed: bool, lasting: Any) -> t.Effect | None:
    """ "Gain 3 health" is life, unless it is a creature's own."""
    change = changes[0]
    if (
        len(changes) > 1
        or not isinstance(change, t.StatChange)
        or change.stat != "health"
        or lasting
    ):
        return None
    if not d.has_subject and d.stays_in_play:
        if is_signed:
            return None
        raise UnclearError("it could be your life or this card's health; write `life` or `+`")
    d.gained(amount := change.amount)
    is_lost = (amount if isinstance(amount, int) else getattr(amount, "times", 1)) < 0
    d.last_verb = "lose" if is_lost else "gain"
    return t.GainResource("life", scaled(amount, -1) if is_lost else amount, is_lost)


def _printed(d: Discourse, rule: Any) -> Any:
    """A card that always has a keyword is printed with it."""
    is_own = isinstance(rule, t.Continuous) and rule.cards == THIS and not d.conditions
    if is_own and all(isinstance(each, t.KeywordChange) and not each.lose for each in rule.changes):
        return in_order([t.HasKeyword(each.keyword) for each in rule.changes])  # type: ignore[misc]
    return rule


@rule("bare", "<changes> [<lasting>]", kits=BATTLER, lazy=True)
def _bare_change(d: Discourse, changes: Parse, lasting: Parse | None = None) -> Any:
    built, until = d.build(changes), d.build(lasting)
    subject, d.subject = d.subject, None
    if not subject and d.in_choice and d.last_verb == "change":
        subject = d.last_object
    if not subject and d.it not in (None, SELF) and "instead" in d.words:
        subject = NounPhrase(earlier=d.pronoun())
    if (d.last_verb in ("change", "lose") and not subject) or d.last_verb == "summon":
        raise UnclearError("it is not clear which card this is for")
    if not subject and (life := _as_life(d, built, d.words[changes.start] in "+-", until)):
        return life
    if not (subject or d.nested or d.conditions or until or d.duration):
        printed = _printed(d, t.Continuous(THIS, built))
        if not isinstance(printed, t.Continuous):
            return printed
    return _modify(d, subject or _SELF, built, until, True)


@rule(
    "predicate",
    "(give|grant) <objects> <changes> [or <other:changes>] [<lasting>]",
    "(give|grant|add) <changes> to <objects> [<lasting>]",
    kits=BATTLER,
)
def _give(
    d: Discourse,
    objects: Objects,
    changes: Changes,
    other: Changes | None = None,
    lasting: t.Duration | None = None,
) -> t.Effect:
    states = bool(d.subject) or d.tokens[0].plural

    def given(changes: Changes) -> t.Effect:
        stands = states and not other and not objects.either
        return objects.each(lambda phrase: _modify(d, phrase, changes, lasting, stands))

    return t.ChooseAmong((given(changes), given(other))) if other else given(changes)


@rule("predicate", "remove <changes> from <objects> [<lasting>]", kits=BATTLER)
def _remove(
    d: Discourse, changes: Changes, objects: Objects, lasting: t.Duration | None = None
) -> t.Effect:
    return objects.each(lambda phrase: _modify(d, phrase, _loses(d, changes), lasting, False))


@rule("predicate", "silence <objects>", "remove all ability from <objects>", kits=BATTLER)
def _silence(d: Discourse, objects: Objects) -> t.Effect:
    return objects.each(lambda phrase: _modify(d, phrase, (t.LoseAbilities(),), None, False))


@rule(
    "whose_stat",
    "<phrase> 's <stat> [and <other:stat>]",
    "the <stat> [and <other:stat>] of <phrase>",
)
def _whose_stat(
    _: Discourse, phrase: NounPhrase, stat: t.Stat, other: t.Stat | None = None
) -> tuple[NounPhrase, list[t.Stat]]:
    return phrase, [stat, other] if other else [stat]


@rule("whose_stat", "(its|their) <stat> [and <other:stat>]")
def _its_stat(d: Discourse, stat: t.Stat, other: t.Stat | None = None) -> Any:
    return _whose_stat(d, NounPhrase(earlier=d.pronoun()), stat, other)


@rule(
    "predicate",
    "verb=(set|change|reduce) <whose_stat> way=(to) <number> [<lasting>]",
    "verb=(increase|raise|reduce|lower|decrease) <whose_stat> way=(by) <number> [<_:unit>] "
    "[<lasting>]",
    kits=WITH_TURNS,
)
def _adjust(
    d: Discourse,
    verb: str,
    whose_stat: tuple[NounPhrase, list[t.Stat]],
    way: str,
    number: int,
    lasting: t.Duration | None = None,
) -> Any:
    amount = number if way == "to" or verb in ("increase", "raise") else -number
    changes = tuple(t.StatChange(stat, amount, way == "to") for stat in whose_stat[1])
    return _modify(d, whose_stat[0], changes, lasting, False)


@rule("predicate", "subtract <number> from <whose_stat> [<lasting>]", kits=WITH_TURNS)
def _subtract(
    d: Discourse,
    number: int,
    whose_stat: tuple[NounPhrase, list[t.Stat]],
    lasting: t.Duration | None = None,
) -> Any:
    return _adjust(d, "reduce", whose_stat, "by", number, lasting)


@rule("statement", "<whose_stat> (is|are) [always] <equal_to>", kits=BATTLER, first=True)
def _is_equal(d: Discourse, whose_stat: tuple[NounPhrase, list[t.Stat]], equal_to: t.Amount) -> Any:
    changes = tuple(t.StatChange(stat, equal_to, True) for stat in whose_stat[1])
    return [_modify(d, whose_stat[0], changes, None, True)]


@rule("predicate", "verb=(double|swap|switch) <whose_stat> [<lasting>]", kits=BATTLER)
def _by_own_numbers(
    d: Discourse,
    verb: str,
    whose_stat: tuple[NounPhrase, list[t.Stat]],
    lasting: t.Duration | None = None,
) -> t.Effect:
    cards = in_play(d, cards_of(d, whose_stat[0], "play", "everyone"))
    d.handled("change", cards)
    if cards != THIS and d.it and d.it.several:
        raise UnclearError("this can be done to only one card")
    one = THIS if cards == THIS else IT
    changes = tuple(t.StatChange(stat, t.StatOf(stat, one)) for stat in whose_stat[1])
    if verb != "double":
        if len(set(whose_stat[1])) != 2:
            raise UnclearError("it must name two numbers to swap")
        swaps = zip(whose_stat[1], reversed(whose_stat[1]), strict=True)
        changes = tuple(t.StatChange(a, t.StatOf(b, one), True) for a, b in swaps)
    doubled = t.Modify(one, changes, d.take_duration(lasting) or "always")
    return doubled if cards == one else t.InOrder((t.SelectCards(cards), doubled))


# New cards

_SUMMON = "(summon|create)"


@rule(
    "new_card",
    "<count> <attack:number> / <health:number> <before:keyword>* "
    "(<name> [creature|minion|unit] [token]|[creature|minion|unit|token] [token]) [with <changes>]",
    kits=BATTLER,
)
def _token(
    _: Discourse,
    count: t.Amount,
    attack: int,
    health: int,
    before: list[t.Keyword],
    name: Noun | None = None,
    changes: Changes = (),
) -> t.Summon:
    keywords = [each.keyword for each in changes if isinstance(each, t.KeywordChange)]
    if len(keywords) < len(changes):
        raise UnclearError("a token can have only keywords")
    if health < 1:
        raise UnclearError("a token needs at least 1 health")
    title = spelling(name) if name else "Token"
    kinds = (title,) if isinstance(name, t.OfKind) and title.casefold() != "creature" else ()
    return t.Summon(t.TokenCard(title, attack, health, (*before, *keywords), kinds), count)


@rule("new_card", "<count> [copy of] <mention> [card|token|spell|creature]", kits=BATTLER)
def _new_row(d: Discourse, count: t.Amount, mention: Mention) -> t.Summon:
    name = spelling(mention.noun)
    if not isinstance(mention.noun, t.Called):
        raise UnclearError(f"no card is called `{name}`; give its numbers, as in `a 1/1 {name}`")
    if not mention.is_row:
        d.borrowed.add(name)
    return t.Summon(mention.noun, count)


@rule("new_card", "<count> [exact=(exact)] copy of <phrase>", kits=BATTLER)
def _new_copy(d: Discourse, count: t.Amount, phrase: NounPhrase, exact: str = "") -> t.Summon:
    if exact:
        raise UnclearError("a copy is as printed, with no damage or changes; leave out `exact`")
    return t.Summon(cards_of(d, phrase, "play", "everyone"), count)


@rule(
    "predicate",
    f"{_SUMMON} <new_card> [and <other:new_card> !<predicate>] [for <player>]",
    kits=BATTLER,
)
@rule(
    "predicate", "verb=(add|put|shuffle|create) <new_card> <destination>", kits=BATTLER, first=True
)
def _summon(
    d: Discourse,
    new_card: t.Summon,
    other: t.Summon | None = None,
    player: t.Who | None = None,
    verb: str = "",
    destination: Destination | None = None,
) -> t.Effect:
    zone, whose, _ = destination or Destination("play", player)
    if zone not in ("play", "hand", "deck") or (zone == "deck" and verb != "shuffle"):
        raise UnclearError("new cards go into play or a hand, or are shuffled into a deck")
    if verb in ("put", "shuffle") and isinstance(new_card.what, t.Called) and "copy" not in d.words:
        raise UnclearError("it must say where the card comes from, or `a copy of` it")
    effect = in_order([replace(each, to=zone) for each in (new_card, other) if each])
    d.handled("enter", None, zone, several=new_card.count != 1)
    if other:
        d.it = None
    d.last_verb = "summon"
    if whose in (None, "you"):
        return effect
    if isinstance(new_card.what, t.CardSet) or not isinstance(new_card.count, int):
        raise UnclearError("only a token or a named card can be made for another player")
    return t.AsPlayer(whose or "you", effect)


@rule("predicate", "(transform|turn) <phrase> into <new_card>", kits=BATTLER)
def _transform(d: Discourse, phrase: NounPhrase, new_card: t.Summon) -> t.Effect:
    """The old card leaves the game without dying."""
    cards = in_play(d, cards_of(d, phrase, "play", "everyone"))
    d.handled("put", cards)
    if new_card.count != 1 or isinstance(new_card.what, t.Cards) or (d.it and d.it.several):
        raise UnclearError("one card can turn into one token, or into a card by its name")
    d.it = None
    made = t.AsPlayer("you" if cards == THIS else "owner", new_card)
    return t.Exchange(t.MoveCards("put", cards, "trash"), made)
