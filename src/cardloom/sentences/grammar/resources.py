"""Verbs that gain and lose numbers, deal damage and heal."""

from __future__ import annotations

from dataclasses import replace
from typing import Final, NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    BATTLER,
    BUILDER,
    DRAFT,
    SCORED,
    THIS,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    table,
    terminal,
)
from cardloom.sentences.grammar.movement import Objects, draw
from cardloom.sentences.grammar.scoring import worth
from cardloom.sentences.grammar.selection import target_of
from cardloom.sentences.names import Mention, spelling
from cardloom.sentences.patterns import Deferred, Parse, TokenStream, same

ANY_TARGET: Final = t.CardSet("play", "everyone", pick="chosen", players=True, noun="creature")
_FOR_A_TURN: Final = ("coins", "actions", "buys", "energy")


class Quantity(NamedTuple):
    """So much of a resource, or so many cards."""

    what: t.Resource | None
    amount: t.Amount
    sign: str = ""
    also_a_card: Mention | None = None
    """The card or kind that "an Action" could also be."""
    has_article: bool = False


@terminal("also_a_name")
def _also_a_name(_: TokenStream, index: int) -> tuple[int, Deferred]:
    """Matches nothing, and gives the card or kind that the next word could be."""
    return index, Deferred(lambda d, at: d.mentions.get(at), index)


@rule(
    "sum",
    "[sign=(+|-)] (article=(a)|<count>) [more=(more|extra|additional|bonus)] <also_a_name> "
    "<resource> "
    "[token] [lasts=(this turn|this turn only)]",
    "sign=(+) <resource> <count:equal_to>",
    "<resource> <count:equal_to>",
    "<resource> [:] sign=(+|-) <count:number>",
)
def _sum(
    d: Discourse,
    resource: t.Resource,
    count: t.Amount = 1,
    sign: str = "",
    article: str = "",
    more: str = "",
    also_a_name: Mention | None = None,
    lasts: str = "",
) -> Quantity:
    if lasts and resource not in _FOR_A_TURN:
        raise UnclearError(f"{resource} cannot be gained for only a turn")
    d.duration_taken = d.duration_taken or (d.duration == "this turn" and resource in _FOR_A_TURN)
    return Quantity(resource, count, sign, None if sign or more else also_a_name, bool(article))


@rule("sum", "sign=(+) <count> card", "<count:number> (more|extra|additional) card")
def _cards(_: Discourse, count: t.Amount, sign: str = "") -> Quantity:
    return Quantity(None, count, sign)


def _gained(d: Discourse, quantity: Quantity, lose: bool = False) -> t.Effect:
    what, amount, sign, *_ = quantity
    if d.subject and d.subject.earlier != THIS:
        raise UnclearError(f"only a player can have {what or 'cards'}")
    if lose and (sign or what is None):
        raise UnclearError("it is not clear what is lost")
    if what is None:
        return draw(d, amount)
    d.check_each()
    is_void = what == "energy" or (what in _FOR_A_TURN and (lose or sign == "-"))
    if is_void and d.acting and (not d.trigger or d.trigger.who == "you"):
        raise UnclearError(f"other players' {what} cannot change before their own turn")
    d.gained(amount)
    return t.GainResource(what, amount, lose or sign == "-")


@rule(
    "predicate",
    "verb=(gain|get|receive|add|take|earn|collect|produce|give|provide|lose|pay|spend) "
    "<quantity:sum>",
    "verb=(have) <quantity:sum>",
    first=True,
)
def _gain(d: Discourse, verb: str, quantity: Quantity) -> t.Effect | t.Ability:
    lose = verb in ("lose", "pay", "spend")
    if (card := quantity.also_a_card) and verb in ("gain", "get", "receive"):
        name = spelling(card.noun)
        if quantity.has_article:
            raise UnclearError(f"it could be `+1 {name.lower()}` or `1 {name} card`")
        if card.is_row and not d.tokens[card.start].source:
            d.clashes.add(name)
    d.last_verb = "lose" if lose else "gain"
    if (
        quantity.what == "points"
        and not d.nested
        and (d.at_end or (d.kit != "draft" and not d.is_played))
    ):
        return worth(d, quantity.amount, negative=lose or quantity.sign == "-")
    if quantity.what == "points" and not d.nested and d.kit == "draft":
        return _points_in_a_draft(d, quantity, lose)
    return _gained(d, quantity, lose)


def _points_in_a_draft(d: Discourse, quantity: Quantity, lose: bool) -> t.Effect | t.Ability:
    """Picks score at the round's end, unless the card says that it is sooner."""
    if any(token.word in ("now", "immediately") for token in d.tokens):
        return _gained(d, quantity, lose)
    return worth(d, quantity.amount, negative=lose or quantity.sign == "-")


@rule("predicate", "give <player> <quantity:sum>", "give <quantity:sum> to <player>", first=True)
def _give_to(d: Discourse, player: t.Who, quantity: Quantity) -> t.Effect | t.Ability:
    if player == "you":
        return _gain(d, "give", quantity)
    d.last_verb = "give"
    if not isinstance(quantity.amount, int):
        raise UnclearError("another player can be given only a plain number")
    acting, d.acting = d.acting, True
    effect = t.AsPlayer(player, _gained(d, quantity))
    d.acting = acting
    return effect


@rule("bare", "<quantity:sum>")
def _bare_sum(d: Discourse, quantity: Quantity) -> t.Effect | t.Ability:
    if d.last_verb == "give":
        raise UnclearError("it is not clear who gets this")
    lose = d.last_verb == "lose" and not quantity.sign
    is_gained = d.is_played and not d.at_end and (quantity.sign == "+" or d.last_verb)
    if quantity.what == "points" and not d.nested and not is_gained:
        return worth(d, quantity.amount, negative=lose or quantity.sign == "-")
    return _gained(d, quantity, lose)


@rule("bare", "[+] <resource>", lazy=True)
def _lone_icon(d: Discourse, resource: Parse) -> t.Effect | t.Ability:
    token = d.tokens[resource.start]
    if not (token.icon or token.source.startswith("{")):
        raise UnclearError("it must say how many")
    sign = "+" if d.words[resource.start - 1] == "+" else ""
    return _bare_sum(d, Quantity(d.build(resource), 1, sign))


@rule("bare", "<points:signed> [more]", kits=DRAFT)
def _lone_number(d: Discourse, points: int) -> t.Effect | t.Ability:
    if d.verbs and len(d.tokens) > 2 and not d.nested:
        raise UnclearError("it does not say what the number counts")
    return _bare_sum(d, Quantity("points", points))


@rule(
    "predicate",
    "verb=(buy) <count> [more|extra|additional] card this turn",
    "verb=(play) <count> (more|extra|additional) action [card] [this turn]",
    kits=BUILDER,
    first=True,
)
def _may_do_more(d: Discourse, verb: str, count: t.Amount) -> t.Effect:
    if {"more", "extra", "additional", "another"}.isdisjoint(d.words):
        raise UnclearError("it must say `more`, or `+1 buy`")
    return _gained(d, Quantity("buys" if verb == "buy" else "actions", count))


@rule("predicate", "(score|award) <points>", kits=SCORED)
def _score(d: Discourse, points: t.Amount) -> t.Effect | t.Ability:
    if d.acting and not d.trigger:
        raise UnclearError("it must say when other players score")
    return _gain(d, "gain", Quantity("points", points))


@rule("predicate", "[is] worth <count> coin", kits=BUILDER)
def _worth_coins(d: Discourse, count: t.Amount) -> t.Effect:
    return _gained(d, Quantity("coins", count))


# Damage and healing

table("damage_word", {"[point of] (damage|dmg)": None})
_DEAL = "(deal|do|inflict)"
rule("damage", "damage <x:equal_to>")(same)


@rule("damage", "<count> [more=(more|extra|additional)] <_:damage_word>")
def _damage(d: Discourse, count: t.Amount, more: str = "") -> t.Amount:
    if more and d.kit == "battler" and "damage" not in d.verbs:
        raise UnclearError("no card can add to other damage; deal damage of its own")
    return count


def _aimed(d: Discourse, phrase: NounPhrase) -> t.Target:
    if phrase.ally:
        raise UnclearError(
            "an ally may or may not be you; write `friendly creature` or `friendly character`"
        )
    target = target_of(d, phrase)
    if d.kit != "battler" and not isinstance(target, t.Players):
        raise UnclearError("only players have life in this kit")
    return target


def _damaged(d: Discourse, amount: t.Amount, target: t.Target) -> t.Effect:
    d.handled("damage", target, "play")
    d.last_verb = "damage"
    return t.DealDamage(amount, target)


@rule(
    "predicate",
    f"{_DEAL} <damage> [to <objects>]",
    f"{_DEAL} <damage:number> to <objects>",
    f"{_DEAL} <objects> <damage>",
    "(hit|damage) <objects> for <damage:number> [damage]",
    kits=WITH_TURNS,
)
@rule("predicate", "(gain|get|add) [+] <damage>", kits=BUILDER)
@rule("bare", "[+] <damage> [to <objects>]", kits=WITH_TURNS)
def _deal(d: Discourse, damage: t.Amount, objects: Objects | None = None) -> t.Effect:
    if objects is None:
        d.check_each()
    if objects is None and d.in_choice and d.last_verb == "damage" and d.last_object:
        objects = Objects((d.last_object,))
    if objects:
        d.last_object = objects.phrases[-1]
        return objects.each(lambda phrase: _damaged(d, damage, _aimed(d, phrase)))
    if (
        d.kit == "battler"
        and "damage" in d.verbs
        and {"more", "extra", "additional", "+"} & {*d.words}
    ):
        raise UnclearError(
            "it is not clear what takes the extra damage; write the total, and `instead`"
        )
    if d.last_verb == "take":
        raise UnclearError("it is not clear who takes this")
    d.unaimed = _damaged(d, damage, ANY_TARGET if d.kit == "battler" else t.Players("an opponent"))
    return d.unaimed


@rule("predicate", f"{_DEAL} damage to <phrase> <equal_to>", kits=WITH_TURNS)
def _deal_as_much(d: Discourse, phrase: NounPhrase, equal_to: t.Amount) -> t.Effect:
    target = _aimed(d, phrase)
    d.check_its(target)
    return _damaged(d, equal_to, target)


@rule("bare", "<number> to <objects>", kits=WITH_TURNS)
@rule("predicate", "deal <number> !<damage_word> !<phrase>", kits=WITH_TURNS)
def _deal_more(d: Discourse, number: int, objects: Objects | None = None) -> t.Effect:
    if objects and d.last_verb != "damage":
        raise UnclearError("it does not say what the number counts")
    return _deal(d, number, objects)


@rule(
    "predicate",
    f"{_DEAL} <damage> (randomly (split|divided)|(split|divided) (randomly|at random)) "
    "(among|between) <phrase>",
    kits=BATTLER,
)
def _deal_at_random(d: Discourse, damage: t.Amount, phrase: NounPhrase) -> t.Effect:
    target = _aimed(d, phrase)
    if not isinstance(target, t.CardSet) or target.pick != "all":
        raise UnclearError("damage can be split only among all of some cards")
    effect = t.Repeatedly(damage, _damaged(d, 1, replace(target, pick="random")))
    d.it, d.has_amount = None, False
    return effect


def _own_subject(d: Discourse) -> t.Target:
    subject, d.subject = d.subject, None
    return _aimed(d, subject) if subject else t.Players("you")


@rule("predicate", "(take|suffer|is dealt|are dealt) <plural> <damage>", kits=WITH_TURNS)
def _take(d: Discourse, plural: bool, damage: t.Amount) -> t.Effect:
    if plural and not d.has_subject:
        d.subject = NounPhrase(earlier=THIS)
    effect = _damaged(d, damage, _own_subject(d))
    d.last_verb = "take"
    return effect


_HEALTH = "(health|life|hp|damage|hit point)"


@rule(
    "predicate",
    f"(restore|heal|recover|regain) <count> {_HEALTH} [(to|from|on) <objects>]",
    f"(restore|heal|recover|regain) [for] (<count:number>|<count:that_many>) [{_HEALTH}] "
    "[(to|from|on) <objects>]",
    f"(restore|heal) {_HEALTH} <count:equal_to> [to <objects>]",
    f"heal <objects> (for|by) <count> [{_HEALTH}]",
    f"heal <objects> <count:number> [{_HEALTH}]",
    "(restore|heal) <objects> (to full [health]|fully|completely)",
    "fully (heal|restore) <objects> ['s health]",
    "(restore|heal|remove) all (health|damage) (to|from|on) <objects>",
    kits=WITH_TURNS,
)
def _heal(d: Discourse, count: t.Amount | None = None, objects: Objects | None = None) -> t.Effect:
    def healed(target: t.Target) -> t.Effect:
        d.handled("heal", target, "play")
        return t.Heal(count, target)

    if objects:
        return objects.each(lambda phrase: healed(_aimed(d, phrase)))
    is_own = any(token.word in ("recover", "regain") for token in d.tokens)
    if d.has_subject or is_own or d.kit != "battler":
        return healed(_own_subject(d))
    d.unaimed = healed(ANY_TARGET)
    return d.unaimed
