"""Fills in what a noun phrase leaves unsaid, given what its verb expects."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal, cast

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    IT,
    NOT_IT,
    REST,
    SELF,
    THIS,
    Discourse,
    NounPhrase,
    UnclearError,
)
from cardloom.sentences.grammar.nouns import CREATURE, OTHER

_COUNTED = frozenset("play enter die draw discard trash gain buy".split())


def cards_of(d: Discourse, phrase: NounPhrase, zone: t.Zone, whose: t.Who = "you") -> t.Cards:
    """The cards that a verb acts on. They are in this zone unless the phrase says otherwise."""
    if phrase.player or phrase.players:
        raise UnclearError("this can be done only to cards")
    return _selected(d, phrase, zone, whose)


def target_of(d: Discourse, phrase: NounPhrase) -> t.Target:
    """The cards in play, or players, that are damaged or healed."""
    if phrase.player:
        return t.Players(phrase.player)
    return in_play(d, _selected(d, phrase, "play", "everyone"))


def in_play(d: Discourse, cards: t.Cards) -> t.Cards:
    if cards == THIS:
        zone = "play" if d.stays_in_play else None
    elif isinstance(cards, t.Earlier):
        zone = d.it and d.it.zone
    else:
        zone = cards.zone
    if zone != "play":
        raise UnclearError("this can be done only to cards in play")
    return cards


def filters_of(
    d: Discourse, phrase: NounPhrase, zone: t.Zone | None = None
) -> tuple[t.Filter, ...]:
    """The phrase's filters, with the kind that a battler's board takes for granted."""
    filters = phrase.filters
    if phrase.creature and zone != "play":
        filters = (CREATURE, *filters)
    if OTHER not in filters or d.it is None or d.it is SELF or d.it.zone != zone:
        return filters
    # "Deal 4 damage to an enemy and 1 to all other enemies."
    is_this_there = zone == "play" and d.stays_in_play
    if is_this_there and (phrase.count != 1 or (d.trigger and not d.verbs)):
        raise UnclearError("it could be other than this card, or other than the one just named")
    d.refer_back()
    return tuple(NOT_IT if each == OTHER else each for each in filters)


def only_filters(d: Discourse, phrase: NounPhrase, *allowed: str) -> tuple[t.Filter, ...]:
    """The filters of a phrase that says what cards are like, and nothing else but `allowed`."""
    plain = vars(NounPhrase())
    for field, value in vars(phrase).items():
        said = value != plain[field] and (field, value) not in (("count", 1), ("pick", "chosen"))
        if said and field not in ("filters", "creature", "ally", "plural", "bare_in", *allowed):
            raise UnclearError("only a name, a kind or the like can stand here")
    return (CREATURE, *phrase.filters) if phrase.creature else phrase.filters


def _selected(d: Discourse, phrase: NounPhrase, zone: t.Zone, whose: t.Who) -> t.Cards:
    if phrase.earlier:
        return _others(d) if phrase.earlier is REST else phrase.earlier
    if phrase.goes_to:
        raise UnclearError("it names two places")
    if phrase.extreme:
        return _extreme(d, phrase, zone, whose)
    if phrase.to_come:
        raise UnclearError("only the cost of cards to come can be changed")
    if phrase.distinct or phrase.within == "this turn":
        raise UnclearError("such cards can be counted, but not chosen")
    if len(phrase.zones) > 1:
        raise UnclearError("this can take cards from only one place")
    if phrase.done or (
        phrase.definite and not phrase.zones and phrase.pick not in ("top", "bottom")
    ):
        return _pointed_at(d, phrase)
    if phrase.zones:
        zone = phrase.zones[0]
        whose = "everyone" if zone == "play" and whose == "everyone" else "you"
    elif phrase.pick in ("top", "bottom"):
        zone, whose = "deck", "you"
    if phrase.pick in ("top", "bottom") and (zone != "deck" or phrase.filters or phrase.creature):
        raise UnclearError("only a deck has top and bottom cards, of whatever kind")
    if zone == "them":
        return _among_them(d, phrase)
    if zone == "play" and d.kit == "battler" and t.OfKind("Spell") in phrase.filters:
        raise UnclearError("a spell is never in play")
    return _card_set(d, phrase, zone, phrase.whose or whose)


def _card_set(d: Discourse, phrase: NounPhrase, zone: t.Zone, whose: t.Who) -> t.CardSet:
    pick = phrase.pick or ("all" if phrase.plural else "chosen")
    if phrase.plural and pick == "chosen" and phrase.count is None:
        raise UnclearError("it must say how many cards")
    if not phrase.pick and not phrase.plural and not phrase.random and phrase.whose:
        raise UnclearError("it must say how many cards, such as `a` or `all`")
    is_several_players = phrase.whose == "everyone" or (
        phrase.whose == "opponents" and d.kit != "battler" and zone != "play"
    )
    if is_several_players and pick not in ("all", "top", "bottom"):
        raise UnclearError(
            "it could be one card for each player, or one in all; start with the players"
        )
    if phrase.random:
        if pick != "chosen":
            raise UnclearError("it must say how many cards are taken at random")
        pick = "random"
    if phrase.whose in ("an opponent", "a player") and zone == "play" and pick == "chosen":
        whose = "opponents" if phrase.whose == "an opponent" else "everyone"
    if whose in ("an opponent", "a player", "opponents", "left", "right"):
        d.has_player = d.has_player or whose != "opponents" or d.kit == "battler"
    return t.CardSet(
        zone,
        "you" if zone in ("supply", "trash", "them") else whose,
        filters_of(d, phrase, zone),
        cast(Any, pick),
        1 if phrase.count is None else phrase.count,
        phrase.players,
        "controller" if phrase.yours_to_choose and d.acting else "you",
        _noun(d, zone),
    )


def _noun(d: Discourse, zone: t.Zone) -> Literal["card", "creature"]:
    return "creature" if d.kit == "battler" and zone == "play" else "card"


def _extreme(d: Discourse, phrase: NounPhrase, zone: t.Zone, whose: t.Who) -> t.CardSet:
    """ "The creature with the highest attack": of equals, one is chosen."""
    assert phrase.extreme
    plain = replace(phrase, extreme=None, definite=False, random=False, pick="all", count=None)
    among = _selected(d, plain, zone, whose)
    if not isinstance(among, t.CardSet) or among.players or phrase.count not in (None, 1):
        raise UnclearError("only one card, or all of them, can have the highest or lowest number")
    stat, how = phrase.extreme
    is_all = phrase.plural or phrase.pick == "all"
    filters = (*among.filters, t.WithStat(stat, "==", t.StatOf(stat, among, how)))
    return replace(
        among, filters=filters, pick="all" if is_all else "random" if phrase.random else "chosen"
    )


def _rest(d: Discourse) -> t.Earlier:
    if d.group is None:
        raise UnclearError("no cards have been revealed, drawn or chosen")
    d.refer_back()
    return REST


def _others(d: Discourse) -> t.Cards:
    """ "The rest". At the table, that is all of a group until some are picked from it or moved."""
    rest, it, group = _rest(d), d.it, d.group
    if not it or not group or it.is_part:
        return rest
    if group.verb == "reveal until":
        is_unmoved = it.verb.startswith(group.verb) and it.zone == "deck" and "put" not in it.verb
        return t.CardSet("them", filters=(NOT_IT,)) if is_unmoved else rest
    if it is group and it.verb == "draw":
        raise UnclearError("it would be all the drawn cards; to take some of others, write `keep`")
    if it is group or (group.verb == "choose" and it.verb.startswith("choose")):
        raise UnclearError("it would be the cards just named; write `all other`, and which cards")
    return rest


def _among_them(d: Discourse, phrase: NounPhrase) -> t.CardSet:
    _rest(d)
    return _card_set(d, phrase, "them", "you")


def _pointed_at(d: Discourse, phrase: NounPhrase) -> t.Cards:
    """Cards named before: that creature, the trashed card, a revealed Treasure."""
    in_group = d.group and (not phrase.done or phrase.done in d.group.verb)
    if phrase.filters == (OTHER,) and not phrase.pick and in_group:
        return _others(d)
    if in_group and d.it and d.it.is_part and d.it.filters == (NOT_IT,) and not phrase.pick:
        # With the other cards gone, only those that were looked for are left.
        return _among_them(d, replace(phrase, zones=(), pick="all"))
    if in_group and d.group and d.group.several and (phrase.pick or phrase.plural):
        if (
            d.group.verb == "reveal until"
            and not phrase.pick
            and d.it
            and d.it.verb == "reveal until"
            and phrase.filters
        ):
            return d.pronoun()
        return _among_them(d, replace(phrase, zones=()))
    it = d.that if d.it is SELF else d.it
    fits = it and it is not SELF and phrase.done in it.verb and not phrase.pick
    if not it or not fits or phrase.whose or OTHER in phrase.filters:
        raise UnclearError("it is not clear which cards are meant")
    if it.several and (phrase.filters if phrase.plural else it.is_part):
        raise UnclearError("it is not clear which of the cards are meant")
    names_another = any(each in d.filters_used - {*it.filters} for each in phrase.filters)
    if names_another and not phrase.done:
        raise UnclearError("other cards have been named since; only the latest can be meant")
    if phrase.creature and it.verb == "draw":
        raise UnclearError("it is not clear which creature is meant")
    d.refer_back()
    d.it = it
    if phrase.plural:
        d.check_plural()
    return IT


def count_of(d: Discourse, phrase: NounPhrase) -> t.Amount:
    """How many such cards there are."""
    if (
        phrase.player
        or phrase.random
        or phrase.yours_to_choose
        or phrase.to_come
        or phrase.pick not in ("", "all")
    ):
        raise UnclearError("these cannot be counted")
    if phrase.goes_to or phrase.extreme or (phrase.earlier and phrase.done):
        raise UnclearError("these cannot be counted")
    if phrase.earlier == THIS:
        phrase = NounPhrase(filters=(t.Called(d.name),), owned=d.kit == "draft")
    if phrase.earlier:
        return t.CountOf(_selected(d, phrase, "play", "you"))
    if not phrase.done or phrase.within == "this turn":
        d.note_counted(phrase)
    if phrase.done:
        return _times_done(d, phrase)
    if phrase.players:
        raise UnclearError("players cannot be counted with cards")
    if len(phrase.zones) > 1:
        raise UnclearError("cards can be counted in only one place")
    zone = phrase.zones[0] if phrase.zones else _counting_zone(d, phrase)
    if zone == "deck" and d.scoring:
        zone = "owned"
    if zone == "them":
        _rest(d)
    is_shared = d.kit == "battler" or (d.kit == "draft" and bool(phrase.zones))
    everywhere = is_shared and zone == "play" and not phrase.owned
    whose = phrase.whose or ("everyone" if everywhere else "you")
    whose = "opponents" if whose == "an opponent" and d.kit == "battler" else whose
    if whose in ("an opponent", "a player"):
        raise UnclearError("it is not clear whose cards are counted")
    filters = (CREATURE, *phrase.filters) if phrase.creature and zone != "play" else phrase.filters
    return t.CountOf(t.CardSet(zone, whose, filters, noun=_noun(d, zone)), phrase.distinct)


def _counting_zone(d: Discourse, phrase: NounPhrase) -> t.Zone:
    if d.kit == "deck-builder":
        if phrase.owned or d.scoring:
            return "owned"
        raise UnclearError("it must say where the cards are counted, such as `in play`")
    if d.kit == "battler" and not (phrase.creature or phrase.filters):
        raise UnclearError("it must say where the cards are counted, such as `in your hand`")
    if d.kit == "battler" and t.OfKind("Spell") in phrase.filters:
        raise UnclearError("it must say where the spells are counted, such as `in your hand`")
    return "play"


def _times_done(d: Discourse, phrase: NounPhrase) -> t.Amount:
    filters = (CREATURE, *phrase.filters) if phrase.creature else phrase.filters
    this_way = phrase.within != "this turn"
    if this_way:
        if phrase.done not in d.verbs:
            raise UnclearError("this card has done no such thing before")
        d.refer_back()
    is_group = d.group and d.it == d.group and phrase.done in d.group.verb
    if this_way and phrase.done in ("reveal", "choose") and is_group:
        return t.CountOf(t.CardSet("them", "you", filters), phrase.distinct)
    if this_way and phrase.done == "put" and not filters and d.it and d.it.verb.endswith("put"):
        return t.CountOf(IT, phrase.distinct)
    if phrase.done not in _COUNTED or phrase.distinct or phrase.zones or phrase.players:
        raise UnclearError("these cannot be counted")
    anyone = phrase.done == "die" or (this_way and not d.acting)
    who = phrase.doer or phrase.whose or ("everyone" if anyone else "you")
    return t.TimesDone(
        cast(Any, phrase.done), "this way" if this_way else "this turn", filters, who
    )
