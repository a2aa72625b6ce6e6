"""Verbs that draw, show, choose, play and move cards."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import (
    BATTLER,
    BUILDER,
    DRAFT,
    IT,
    THIS,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    Referent,
    UnclearError,
    in_order,
    rule,
    table,
)
from cardloom.sentences.grammar.nouns import NamedPlace, Traits, combined, phrase_of
from cardloom.sentences.grammar.selection import cards_of, in_play, only_filters
from cardloom.sentences.names import Noun
from cardloom.sentences.patterns import Parse, same
from cardloom.sentences.tokens import NUMBER


class Destination(NamedTuple):
    zone: t.Zone
    whose: t.Who | None = None
    position: Any = "top"


class Objects(NamedTuple):
    """What a verb acts on: all of the phrases, or one of them."""

    phrases: tuple[NounPhrase, ...]
    either: bool = False

    def each(self, act: Callable[[NounPhrase], t.Effect]) -> t.Effect:
        effects = [_from_any_zone(phrase, act) for phrase in self.phrases]
        return t.ChooseAmong(tuple(effects)) if self.either else in_order(effects)


def _from_any_zone(phrase: NounPhrase, act: Callable[[NounPhrase], t.Effect]) -> t.Effect:
    """Cards from "your hand or discard pile" are taken one at a time, each from either."""
    if len(phrase.zones) < 2:
        return act(phrase)
    if phrase.pick not in ("chosen", "up to") or phrase.count is None or phrase.random:
        raise UnclearError("only a number of cards can be chosen from two places")
    one = replace(phrase, pick="chosen", count=1)
    effect: t.Effect = t.ChooseAmong(tuple(act(replace(one, zones=(z,))) for z in phrase.zones))
    effect = t.May(effect) if phrase.pick == "up to" else effect
    return effect if phrase.count == 1 else t.Repeatedly(phrase.count, effect)


@rule("one_object", "<phrase>")
def _object(_: Discourse, phrase: NounPhrase) -> Objects:
    return Objects((phrase,))


rule("objects", "<phrase>")(_object)


@rule("objects", "<first:phrase> joiner=(and|or) <second:phrase> !<predicate> !<modal>", lazy=True)
def _two_objects(d: Discourse, first: Parse, joiner: str, second: Parse) -> Objects:
    phrase, before = d.build(first), (d.it, d.introduced)
    if not (phrase.earlier or phrase.player) and d.words[second.start] in ("its", "their"):
        # "A creature and its owner."
        d.it, d.introduced = Referent("", "play"), True
    other = d.build(second)
    d.it, d.introduced = before
    if other.zones and not (phrase.zones or phrase.earlier or phrase.player):
        phrase = replace(phrase, zones=other.zones, whose=phrase.whose or other.whose)
    return Objects((phrase, other), joiner == "or")


@rule("objects", "<quantity> !<phrase> !<resource> !<stat> !<damage_word> <modifier>*")
@rule("one_object", "<quantity> !<phrase> <modifier>*")
def _some(d: Discourse, quantity: Traits, modifier: list[Traits]) -> Objects:
    """A number alone: "look at 3 cards and trash one", "draw 2 cards, then discard 1"."""
    if not d.verbs or "count" not in quantity:
        raise UnclearError("it does not say which cards")
    among = {"zones": ("them",)} if d.group and d.group.verb != "draw" else None
    return Objects((phrase_of(combined(quantity, among, *modifier)),))


# Where cards go


@rule("destination", "[back|directly|straight] (to|into|in|onto|on) <place> [<order>]")
def _to_place(_: Discourse, place: NamedPlace, order: bool = False) -> Destination:
    if len(place.zones) > 1:
        raise UnclearError("cards can go to only one place")
    return Destination(place.zones[0], place.whose, "any order" if order else "top")


@rule(
    "destination",
    "[back|directly|straight] (to|onto|on|at) [the] end=(top|bottom) [of <place>] [<order>]",
    "end=(under|beneath) <place> [<order>]",
)
def _to_an_end(
    _: Discourse, end: str, place: NamedPlace | None = None, order: bool = False
) -> Destination:
    if place and place.zones != ("deck",):
        raise UnclearError("only a deck has a top and a bottom")
    position = "bottom" if end != "top" else "any order" if order else "top"
    return Destination("deck", place.whose if place else None, position)


@rule("destination", "back [<order>]")
def _back(d: Discourse, order: bool = False) -> Destination:
    if not d.group or d.group.zone != "deck":
        raise UnclearError("it is not clear where the cards go back to")
    return Destination("deck", "owner", "any order" if order else "top")


table("destination", {"aside [face down|face up]": Destination("aside")})
table("order", {"in (any order|the order of your choice|any order (you|they) (like|choose))": True})


def _move(d: Discourse, verb: Any, cards: t.Cards, to: Destination) -> t.Effect:
    whose = to.whose or ("owner" if verb == "put" and to.zone != "play" else "you")
    if (
        whose == "owner"
        and isinstance(cards, t.CardSet)
        and cards.whose == "you"
        and cards.zone != "them"
    ):
        whose = "you"
    if to.zone in ("trash", "supply") or (whose == "owner" and _is_ownerless(d, cards)):
        whose = "you"
    noted = {"destroy": "die", "sacrifice": "die"}.get(
        verb, "aside" if to.zone == "aside" else verb
    )
    d.handled(noted, cards, to.zone)
    return _if_any(cards, t.MoveCards(verb, cards, to.zone, whose, to.position))


def _is_ownerless(d: Discourse, cards: t.Cards) -> bool:
    zone = cards.zone if isinstance(cards, t.CardSet) else d.it and d.it.zone
    return zone in ("supply", "trash")


def _if_any(cards: t.Cards, effect: t.Effect) -> t.Effect:
    """No card costs "1 more than it" where there was no "it"."""
    for each in cards.filters if isinstance(cards, t.CardSet) else ():
        amount = each.amount if isinstance(each, t.WithStat) else None
        if (amount.amount if isinstance(amount, t.Scaled) else amount) == t.StatOf("cost", IT):
            return t.IfThen(t.Compare(t.CountOf(IT), ">=", 1), effect)
    return effect


# Drawing


def draw(d: Discourse, amount: t.Amount, until: bool = False) -> t.Effect:
    d.check_each()
    has_two_amounts = d.hides_earlier(amount) and not until
    d.handled("draw", None, "hand", several=amount != 1)
    d.group, d.has_two_amounts = d.it, has_two_amounts
    return t.DrawCards(amount, until)


@rule(
    "predicate",
    "draw <count> [more|extra|additional|new] card [from [the top of] (your|their|the) deck]",
    "draw <count:that_many>",
    "draw [a number of] card <count:equal_to>",
)
def _draw(d: Discourse, count: t.Amount) -> t.Effect:
    return draw(d, count)


@rule("predicate", "draw <number> [more]")
def _draw_some(d: Discourse, number: int) -> t.Effect:
    """After "look at 3 cards", "draw one" is one of those."""
    if d.group and d.group.zone == "deck":
        return _draw_such(d, NounPhrase(zones=("them",), pick="chosen", count=number))
    return draw(d, number)


@rule("predicate", "draw up to <number> card")
def _draw_up_to(d: Discourse, number: int) -> t.Effect:
    effect = t.Repeatedly(number, t.May(draw(d, 1)))
    d.has_two_amounts = False
    return effect


@rule(
    "predicate",
    "draw [card] until (you|they) (have|hold) <number> [card] [in [your|their] hand]",
    "draw [card] until (your|their) hand (has|holds) <number> [card]",
    "draw [back] up to <number> [card] in [your|their] hand",
    "refill (your|their) hand to <number> [card]",
)
def _draw_until(d: Discourse, number: int) -> t.Effect:
    return draw(d, number, until=True)


@rule("predicate", "draw <phrase>")
def _draw_such(d: Discourse, phrase: NounPhrase) -> t.Effect:
    """Drawing "a Moth" takes one from the deck, unseen until then."""
    is_shown = phrase.earlier or phrase.zones == ("them",) or phrase.done
    if is_shown and d.group and d.group.zone == "deck":
        return _move(d, "draw", cards_of(d, phrase, "deck"), Destination("hand"))
    if phrase.pick != "chosen" or phrase.zones not in ((), ("deck",)):
        raise UnclearError("cards are drawn by number, from a deck")
    if not (phrase.filters or phrase.creature):
        phrase = replace(phrase, pick="top")
    else:
        phrase = replace(phrase, random=True)
    return _move(d, "draw", cards_of(d, phrase, "deck"), Destination("hand"))


# Discarding, trashing and destroying

table("removal", {"discard": "discard", "trash": "trash"})


def _is_on_board(d: Discourse, verb: str, phrase: NounPhrase) -> bool:
    """ "A Moth" is discarded from a hand, but "one of your Moths" is hardly there."""
    if phrase.zones or phrase.earlier or phrase.done or phrase.pick in ("top", "bottom"):
        return False
    is_named = phrase.creature or bool(phrase.filters)
    if d.kit == "battler":
        is_spell = t.OfKind("Spell") in phrase.filters
        return is_named and (verb == "trash" or bool(phrase.whose and not is_spell))
    if not phrase.whose or (d.kit == "deck-builder" and not is_named):
        return False
    if d.kit == "draft" and (is_named or phrase.owned):
        return True
    raise UnclearError("it must say where the cards are, such as `in your hand` or `in play`")


def _remove(d: Discourse, verb: str, phrase: NounPhrase) -> t.Effect:
    on_board = _is_on_board(d, verb, phrase)
    cards = cards_of(d, phrase, "play", "everyone") if on_board else cards_of(d, phrase, "hand")
    theirs = isinstance(cards, t.Earlier) or cards.whose != "you" or cards.zone == "them"
    if isinstance(cards, t.CardSet) and cards.zone in ("supply", "trash") and verb == "discard":
        raise UnclearError("only a player's cards can be discarded")
    to = (
        Destination("trash")
        if verb == "trash"
        else Destination("discard", "owner" if theirs else "you")
    )
    return _move(d, verb, cards, to)


@rule("predicate", "remove <objects> from the game")
def _remove_from_game(d: Discourse, objects: Objects) -> t.Effect:
    return _removal(d, "trash", objects)


@rule("predicate", "reveal [,] (and|then) <removal> <phrase>")
def _reveal_and_remove(d: Discourse, removal: str, phrase: NounPhrase) -> t.Effect:
    return t.InOrder((_reveal(d, "reveal", phrase), _remove(d, removal, NounPhrase(earlier=IT))))


@rule("predicate", "<removal> <objects>")
def _removal(d: Discourse, removal: str, objects: Objects) -> t.Effect:
    return objects.each(lambda phrase: _remove(d, removal, phrase))


@rule("predicate", "<removal> joiner=(and/or|or) <other:removal> <phrase>")
def _either_removal(
    d: Discourse, removal: str, joiner: str, other: str, phrase: NounPhrase
) -> t.Effect:
    effects = _remove(d, removal, phrase), _remove(d, other, phrase)
    if joiner == "or" and phrase.count in (None, 1) and phrase.pick != "any number":
        return t.ChooseAmong(effects)
    if phrase.pick != "any number":
        raise UnclearError("it is not clear how many cards go each way")
    return t.InOrder(effects)


@rule(
    "predicate",
    "<removal> [card] (down to|until (you|they) (have|hold) [only]) <number> [card] [in [your"
    "|their] hand]",
)
def _down_to(d: Discourse, removal: str, number: int) -> t.Effect:
    return _remove(d, removal, NounPhrase(pick="all but", count=number))


@rule("predicate", "(destroy|kill) <objects>", kits=WITH_TURNS)
def _destroy(d: Discourse, objects: Objects) -> t.Effect:
    def destroy(phrase: NounPhrase) -> t.Effect:
        cards = cards_of(d, phrase, "play", "everyone" if d.kit == "battler" else "opponents")
        return _move(d, "destroy", in_play(d, cards), Destination("discard", "owner"))

    return objects.each(destroy)


@rule("predicate", "dies|(is|are) destroyed", kits=BATTLER)
def _dies(d: Discourse) -> t.Effect:
    subject, d.subject = d.subject, None
    if subject is None:
        raise UnclearError("it does not say which cards")
    return _destroy(d, Objects((subject,)))


@rule("predicate", "sacrifice <objects>", kits=WITH_TURNS)
def _sacrifice(d: Discourse, objects: Objects) -> t.Effect:
    def sacrifice(phrase: NounPhrase) -> t.Effect:
        cards = in_play(d, cards_of(d, phrase, "play"))
        return _move(d, "sacrifice", cards, Destination("discard", "owner"))

    return objects.each(sacrifice)


@rule("predicate", "mill <count> [card]")
def _mill(d: Discourse, count: t.Amount) -> t.Effect:
    return _move(d, "put", t.CardSet("deck", pick="top", count=count), Destination("discard"))


# Gaining and putting

_PUTTING = "[,|;] (putting|and put|put) (it|them)"
_FREE = "for free|at no cost|without paying [for it|(its|their|the) [mana|energy] cost]"


@rule(
    "predicate",
    f"(gain|get|receive) <objects> [[{_PUTTING}] <destination> <modifier>*] [{_FREE}]",
    kits=BUILDER,
)
def _gain(
    d: Discourse,
    objects: Objects,
    destination: Destination | None = None,
    modifier: list[Traits] | None = None,
) -> t.Effect:
    def gain(phrase: NounPhrase) -> t.Effect:
        to = destination or Destination("discard")
        if modifier:
            extra = only_filters(d, phrase_of(combined(*modifier)))
            phrase = replace(phrase, filters=phrase.filters + extra)
        is_bound = phrase.goes_to or (phrase.bare_in and phrase.zones in (("hand",), ("deck",)))
        if not destination and is_bound:
            phrase, to = _split_destination(phrase)
        _check_gained(d, phrase, is_joined=len(objects.phrases) > 1)
        return _move(d, "gain", cards_of(d, phrase, "supply"), to)

    return objects.each(gain)


@rule("predicate", "(gain|get) <phrase> from (the <name>|its) pile", kits=BUILDER)
def _gain_from_pile(d: Discourse, phrase: NounPhrase, name: Noun | None = None) -> t.Effect:
    if phrase.zones or len(phrase.filters) != 1 or name not in (None, phrase.filters[0]):
        raise UnclearError("it must name the card of that pile")
    return _gain(d, Objects((phrase,)))


@rule("predicate", "return <pronoun> to (the <name>|its) pile", kits=BUILDER)
def _return_to_pile(d: Discourse, pronoun: NounPhrase, name: Noun | None = None) -> t.Effect:
    if name and (pronoun.earlier != THIS or name != t.Called(d.name)):
        raise UnclearError("a card can go back only to its own pile")
    return _put(d, "return", Objects((pronoun,)), Destination("supply"))


def _check_gained(d: Discourse, phrase: NounPhrase, is_joined: bool) -> None:
    """ "Get 1 card and 1 action" is hardly about the supply."""
    if phrase.pick != "chosen" or phrase.zones:
        return
    pairs = set(pairwise(d.words))
    if not phrase.filters and (phrase.plural or (NUMBER, "card") in pairs or "gain" not in d.words):
        raise UnclearError(
            "it is not clear whether the cards are drawn or gained; write `draw`, or `from the "
            "supply`"
        )
    if is_joined and phrase.filters == (t.OfKind("Action"),) and ("action", "card") not in pairs:
        raise UnclearError("it could be `+1 action` or `1 Action card`")


@rule("predicate", "(gain|get) a copy of <phrase>", kits=BUILDER)
def _gain_a_copy(d: Discourse, phrase: NounPhrase) -> t.Effect:
    if phrase.count != 1:
        raise UnclearError("it must name one card")
    chosen = _choose(d, phrase)
    copy = NounPhrase(filters=(t.InState("copy of it"),), pick="chosen", count=1)
    return t.InOrder((chosen, _gain(d, Objects((copy,)))))


@rule("predicate", "give <player> <objects>", "give <objects> to <player>", kits=BUILDER)
def _give_cards(d: Discourse, player: t.Who, objects: Objects) -> t.Effect:
    if any(each.earlier or each.zones or each.whose or each.definite for each in objects.phrases):
        raise UnclearError("another player can be given only cards from the supply")
    effect = t.AsPlayer(player, _gain(d, objects))
    d.it = None
    return effect


def _split_destination(phrase: NounPhrase) -> tuple[NounPhrase, Destination]:
    """In "put the Moths in your hand", the hand is where they go."""
    if phrase.goes_to and len(phrase.goes_to[0]) == 1:
        return replace(phrase, goes_to=None), Destination(phrase.goes_to[0][0], phrase.goes_to[1])
    if not phrase.bare_in or len(phrase.zones) != 1:
        raise UnclearError("it does not say where the cards go")
    to = Destination(phrase.zones[0], phrase.whose)
    return replace(phrase, zones=(), whose=None, bare_in=False), to


@rule("predicate", "verb=(put|place|move|return|add|shuffle) <objects> [<destination>]")
def _put(
    d: Discourse, verb: str, objects: Objects, destination: Destination | None = None
) -> t.Effect:
    def put(phrase: NounPhrase) -> t.Effect:
        to = destination
        if to is None and verb == "shuffle" and phrase.zones == ("deck",) and not phrase.filters:
            to = Destination("deck", phrase.whose)
        elif to is None:
            phrase, to = _split_destination(phrase)
        is_placed = phrase.zones or phrase.earlier or phrase.done or phrase.definite or d.group
        if verb == "add" and d.kit == "deck-builder" and to.zone == "discard" and not is_placed:
            return _gain(d, Objects((phrase,)), to)
        is_any = phrase.pick == "chosen" and not (phrase.filters or phrase.random)
        if to.zone == "aside" and phrase.zones == ("deck",) and is_any:
            raise UnclearError("it could be the top card, or one that is searched for")
        if verb == "shuffle":
            if to.zone != "deck":
                raise UnclearError("cards can be shuffled only into a deck")
            to = to._replace(position="shuffled")
        return _move(d, "put", _source(d, verb, phrase, to), to)

    return objects.each(put)


@rule(
    "predicate",
    "verb=(put|place|keep|take|add) <first:one_object> [<to:destination>] [,] and "
    "<second:pronoun> <then:destination>",
    lazy=True,
)
def _put_both(
    d: Discourse, verb: str, first: Parse, second: Parse, then: Parse, to: Parse | None = None
) -> t.Effect:
    """ "Put one into your hand and the rest under your deck." """
    place = _keep if verb in ("keep", "take") else partial(_put, verb="put")
    kept = place(d, objects=d.build(first), destination=d.build(to))
    return in_order([kept, _put(d, "put", Objects((d.build(second),)), d.build(then))])


def _source(d: Discourse, verb: str, phrase: NounPhrase, to: Destination) -> t.Cards:
    """The cards to put somewhere, from the one place that makes sense."""
    if (
        phrase.earlier
        or phrase.zones
        or phrase.done
        or phrase.definite
        or phrase.pick in ("top", "bottom")
    ):
        return cards_of(d, phrase, "play", "everyone" if d.kit == "battler" else "you")
    if d.group and d.group.several and d.group.verb != "draw" and not phrase.whose:
        return cards_of(d, replace(phrase, zones=("them",)), "them")
    on_board = d.kit == "battler" and (phrase.creature or phrase.filters) and to.zone != "play"
    if on_board and verb != "add":
        mine = to.whose == "you"
        return cards_of(d, phrase, "play", "you" if mine else "everyone")
    # A card that is named may as well be a new one.
    is_new = any(isinstance(each, t.Called) for each in phrase.filters) or (
        phrase.filters and (verb == "shuffle" or to.whose not in (None, "you", "owner"))
    )
    if to.zone == "deck" and verb != "add" and not is_new:
        return cards_of(d, phrase, "hand")
    if to.zone == "aside":
        return cards_of(d, phrase, "hand")
    cure = ", or begin with `gain`" if d.kit == "deck-builder" else ""
    raise UnclearError(f"it must say where the cards come from, such as `from your hand`{cure}")


@rule(
    "predicate",
    "set aside <objects> [face down|face up]",
    "set <objects> aside [face down|face up]",
)
def _set_aside(d: Discourse, objects: Objects) -> t.Effect:
    return _put(d, "put", objects, Destination("aside"))


def _is_from_supply(d: Discourse, phrase: NounPhrase) -> bool:
    is_known = phrase.earlier or phrase.done or phrase.definite or phrase.whose or d.group
    return phrase.zones == ("supply",) or bool(phrase.filters and not (phrase.zones or is_known))


@rule("predicate", "verb=(keep|take) <objects> [<destination>]")
def _keep(
    d: Discourse, objects: Objects, destination: Destination | None = None, verb: str = "keep"
) -> t.Effect:
    is_new = all(_is_from_supply(d, phrase) for phrase in objects.phrases)
    if verb == "take" and d.kit == "deck-builder" and is_new:
        return _gain(d, objects, destination)
    if not (destination or any(phrase.goes_to for phrase in objects.phrases)):
        destination = Destination("play" if d.kit == "draft" else "hand", "you")
    return _put(d, "add", objects, destination)


@rule("predicate", "(take|gain) control of <phrase>", "steal <phrase>", kits=BATTLER)
@rule("predicate", "steal <phrase>", "(steal|take) <phrase> from <player>", kits=DRAFT)
def _take_control(d: Discourse, phrase: NounPhrase, player: t.Who | None = None) -> t.Effect:
    if d.kit == "draft" and not (phrase.filters or phrase.zones):
        raise UnclearError("it could be from a hand or from the picks; name a kind, or the place")
    if player == "opponents":
        raise UnclearError("it could be one card from each player, or one in all")
    cards = in_play(
        d, cards_of(d, replace(phrase, whose=player or phrase.whose), "play", "opponents")
    )
    return _move(d, "put", cards, Destination("play", "you"))


# Showing, choosing and playing


def _gather(d: Discourse, verb: str, cards: t.Cards) -> None:
    d.handled(verb, cards)
    if isinstance(cards, t.CardSet) and cards.zone != "them":
        d.group = d.it


@rule("predicate", "verb=(reveal|show|look at|look through) <phrase>")
def _reveal(d: Discourse, verb: str, phrase: NounPhrase) -> t.Effect:
    cards = cards_of(d, phrase, "hand")
    if (
        isinstance(cards, t.CardSet)
        and cards.zone == "hand"
        and not (phrase.zones or cards.filters)
    ):
        raise UnclearError(
            "it must say where the cards are, such as `the top 3 cards of your deck`"
        )
    _gather(d, "reveal", cards)
    return t.RevealCards(cards, private=verb.startswith("look"))


@rule(
    "predicate",
    "reveal card from [the top of] (your|their) deck until ((you|they) (reveal|find)|revealing) "
    "(<phrase>|one <stat_filter>)",
)
def _reveal_until(
    d: Discourse, phrase: NounPhrase | None = None, stat_filter: t.Filter | None = None
) -> t.Effect:
    phrase = phrase or NounPhrase(filters=(stat_filter,) if stat_filter else ())
    filters, count = only_filters(d, phrase, "count"), phrase.count or 1
    if not isinstance(count, int):
        raise UnclearError("it must give a number of cards")
    d.handled("reveal", None)
    d.it = d.group = Referent("reveal until", "deck", True)
    d.it = d.it._replace(several=count != 1)
    return t.RevealUntil(filters, count)


@rule("predicate", "(choose|pick|select) <phrase>")
def _choose(d: Discourse, phrase: NounPhrase) -> t.Effect:
    if phrase.player in ("an opponent", "a player") and not d.acting:
        d.has_player, d.it = True, None
        return t.AsPlayer(phrase.player, t.InOrder(()))
    on_board = d.kit == "battler" and (phrase.creature or phrase.filters or phrase.players)
    if not (on_board or phrase.zones or phrase.done or phrase.earlier):
        raise UnclearError("it must say where the cards are, such as `in your hand`")
    cards = cards_of(d, phrase, "play", "everyone" if on_board else "you")
    _gather(d, "choose", cards)
    return t.SelectCards(cards)


@rule("predicate", "search <place> for <phrase>")
def _search(d: Discourse, place: NamedPlace, phrase: NounPhrase) -> t.Effect:
    if phrase.zones:
        raise UnclearError("it names two places")
    return _choose(d, replace(phrase, zones=place.zones, whose=place.whose))


table("times", {"once": 1, "twice": 2, "thrice": 3})
rule("times", "<x:number> times")(same)


@rule("predicate", f"(play|cast) <phrase> [<times>] [{_FREE}]")
def _play(d: Discourse, phrase: NounPhrase, times: int = 1) -> t.Effect:
    if phrase.random and not (phrase.zones or phrase.whose or phrase.done):
        raise UnclearError("it must say where the card comes from, such as `from your hand`")
    cards = cards_of(d, phrase, "hand")
    if cards == THIS and (d.trigger is None or d.trigger == t.Trigger("play", "you", THIS)):
        raise UnclearError("this card is being played already, and cannot have a further price")
    d.handled("play", cards, "play")
    return t.PlayCards(cards, times)


@rule(
    "predicate",
    "(be|are|is) (unaffected|immune|not affected) [(by|to) (it|[that|the|a] attack [card])]",
    "(ignore|block|avoid) (it|[that|the|a] attack|its effect)",
    "(it|that attack|the attack) (doesn't|does not) affect you",
    kits=BUILDER,
)
def _unaffected(d: Discourse) -> t.Effect:
    if d.acting or (d.trigger and d.trigger.happening != "attacked"):
        raise UnclearError("only the player who is attacked can be unaffected")
    d.verbs |= {"unaffected"}
    d.refer_back()
    return t.Unaffected()
