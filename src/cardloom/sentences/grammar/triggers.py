"""Words that say when: triggers, "while", and abilities that a player sets off."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.conditions import is_in_play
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
    Referent,
    UnclearError,
    in_order,
    rule,
    steps_of,
    table,
)
from cardloom.sentences.grammar.movement import Destination
from cardloom.sentences.grammar.scopes import Body, Frame, OpenScope, Step, conditional, effect_of
from cardloom.sentences.grammar.selection import cards_of, only_filters
from cardloom.sentences.patterns import same
from cardloom.sentences.walking import nodes_of

ATTACKED: Final = t.Trigger("attacked")
_AFTERWARDS: Final[dict[str, t.Zone]] = {
    "draw": "hand",
    "discard": "discard",
    "die": "discard",
    "trash": "trash",
    "gain": "discard",
    "buy": "discard",
}

table("player_verb", {"play|cast": "play", "draw": "draw", "discard": "discard", "trash": "trash"})
table("player_verb", {"gain|get": "gain", "buy|purchase": "buy"}, BUILDER)
table("player_verb", {"pick|draft|take|gain|collect": "play"}, DRAFT)
table("player_verb", {"summon": "enter", "gain": "enter"}, BATTLER)

_IS = "[is|are|gets]"
table(
    "card_verb",
    {f"{_IS} (played|cast)": "play", f"{_IS} drawn": "draw", f"{_IS} discarded": "discard"},
)
table("card_verb", {f"{_IS} (picked|drafted|taken)": "play"}, DRAFT)
table(
    "card_verb",
    {f"{_IS} gained": "gain", f"{_IS} (bought|purchased)": "buy", f"{_IS} trashed": "trash"},
    BUILDER,
)
table(
    "card_verb",
    {
        "enter [play|the (battlefield|board|field)]|come into play|arrive"
        f"|{_IS} (summoned|put into play)": "enter",
        f"die|{_IS} (destroyed|killed)": "die",
    },
)
table("card_verb", {f"{_IS} attacked": "attacked"}, WITH_TURNS)
table(
    "card_verb",
    {
        "attack": "attack",
        "deal damage": "deal damage",
        f"{_IS} healed": "healed",
        "(deal damage to|damage|hit) (a player|a hero|(your|a|the) opponent|the "
        "enemy hero)": "damage player",
        "(deal damage to|damage|hit) a (creature|minion|unit)": "damage creature",
        "kill [a (creature|minion|unit)]": "kill",
    },
    BATTLER,
)
table("card_verb", {f"take damage|{_IS} (damaged|dealt damage)": "damaged"}, WITH_TURNS)
table("card_verb", {"gain (life|health|hp)": "gain life"}, WITH_TURNS)


def _who(d: Discourse, who: t.Who | None) -> Any:
    sides = {"an opponent": "opponents", "a player": "everyone", None: "everyone"}
    side = sides.get(who, who)
    if side not in ("you", "opponents", "everyone") or d.acting:
        raise UnclearError("a trigger can watch only you, your opponents or everyone")
    return side


def _on_cards(
    d: Discourse, happening: t.Happening, phrase: NounPhrase, who: t.Who | None
) -> t.Trigger:
    if phrase.earlier or phrase.definite:
        cards = cards_of(d, phrase, "play")
        assert isinstance(cards, t.Earlier)
        if who not in (None, "you"):
            raise UnclearError("a trigger on one card cannot depend on the player")
        return t.Trigger(happening, "you", cards)
    if phrase.player or phrase.players:
        raise UnclearError("a trigger watches either cards or players")
    if who and phrase.whose not in (None, who):
        raise UnclearError("a trigger can watch only one player's cards")
    if happening == "discard" and phrase.zones:
        raise UnclearError("a trigger cannot tell where a card was discarded from")
    if phrase.zones == ("play",):
        phrase = replace(phrase, zones=())
    filters = only_filters(d, phrase, "whose", "owned")
    return t.Trigger(happening, _who(d, who or phrase.whose), filters)


@rule("event", "<player> <player_verb> [or <other:player_verb>] <phrase>")
def _player_does(
    d: Discourse, player: t.Who, player_verb: t.Happening, phrase: NounPhrase, other: Any = None
) -> list[t.Trigger]:
    verbs = dict.fromkeys(each for each in (player_verb, other) if each)
    if verbs.keys() == {"gain", "buy"}:
        del verbs["buy"]
    triggers = [_on_cards(d, each, phrase, player) for each in verbs]
    is_attack = triggers == [t.Trigger("play", "opponents", (t.OfKind("Attack"),))]
    return [ATTACKED] if is_attack and d.kit == "deck-builder" else triggers


@rule("event", "[<phrase>] <card_verb> [or <other:card_verb>]")
def _happens_to(
    d: Discourse, card_verb: t.Happening, phrase: NounPhrase | None = None, other: Any = None
) -> list[t.Trigger]:
    if phrase and phrase.players and card_verb in ("damaged", "healed") and not other:
        cards = _on_cards(d, card_verb, replace(phrase, players=False), None)
        if cards.cards:
            raise UnclearError("a trigger watches either cards or players")
        return [cards, t.Trigger(card_verb, cards.who)]

    def trigger(card_verb: t.Happening) -> t.Trigger:
        is_yours = card_verb == "attacked" and d.kit != "battler"
        subject = phrase or (NounPhrase(player="you") if is_yours else NounPhrase(earlier=THIS))
        if not subject.player and card_verb != "gain life":
            return _on_cards(d, card_verb, subject, None)
        if not subject.player or card_verb not in ("attacked", "damaged", "healed", "gain life"):
            raise UnclearError("that cannot happen to them")
        return t.Trigger(card_verb, _who(d, subject.player))

    return [trigger(each) for each in (card_verb, other) if each]


table(
    "event",
    {"a (opponent|other player) attack you|another player attack [you]": [ATTACKED]},
    BUILDER,
)
table("event", {"the game ends": [t.Trigger("game end")]}, SCORED)
table("event", {"the round ends": [t.Trigger("round end")]}, DRAFT)
table(
    "event",
    {
        "your turn (starts|begins)": [t.Trigger("turn start")],
        "your turn ends": [t.Trigger("turn end")],
    },
    WITH_TURNS,
)


def triggered(
    d: Discourse, triggers: Sequence[t.Trigger], until: t.Duration | None = None, once: bool = False
) -> Frame:
    """A standing ability; or with `until` or `once`, an effect that waits."""
    first = triggers[0]
    waits = (
        until is not None
        or once
        or (first.cards not in (THIS, None) and isinstance(first.cards, t.Earlier))
    )
    is_on_play = triggers == [t.Trigger("play", "you", THIS)] and not waits
    if not waits:
        if d.nested or d.at_end:
            raise UnclearError(
                "a trigger within another must say for how long, such as `this turn`"
            )
        if not d.stays_in_play and first.cards != THIS and not d.from_hand:
            raise UnclearError("a spell does not stay in play, so it must say for how long")
    if waits and once and len(triggers) > 1:
        raise UnclearError("only one thing can be waited for")

    held = False

    def close(effect: t.Effect) -> t.Effect:
        if is_on_play:
            return effect
        if waits:
            return in_order([t.Later(each, effect, until or "always", once) for each in triggers])
        is_held = held or _is_used_from_hand(first, effect)
        zone: Any = "hand" if is_held and first.cards != THIS else "play"
        return effect_of([t.Triggered(each, effect, zone) for each in triggers])

    def frame(body: Body) -> list[Step]:
        nonlocal held
        scope = OpenScope(d, "trigger", close)
        before = d.duration, d.standing, d.from_hand
        d.duration, d.standing = None, False
        _enter(d, first, waits or is_on_play)
        d.it = d.it if len({each.cards for each in triggers}) == 1 else None
        steps = scope.around(d, body)
        held = d.from_hand
        d.duration, d.standing, d.from_hand = before
        if not waits:
            d.refers_back = d.instead
        return steps

    return frame


def _is_used_from_hand(trigger: t.Trigger, effect: t.Effect) -> bool:
    return trigger.cards != THIS and any(
        (isinstance(node, t.RevealCards | t.PlayCards) and node.cards == THIS)
        or (trigger == ATTACKED and getattr(node, "verb", "") == "discard" and node.cards == THIS)
        for node in nodes_of(effect)
    )


def _enter(d: Discourse, trigger: t.Trigger, keeps_it: bool) -> None:
    happening = trigger.happening
    d.at_end = d.scoring = happening in ("game end", "round end") and not keeps_it
    d.trigger, d.nested = trigger, not d.at_end
    d.group, d.that, d.verbs = None, None, frozenset()
    d.conditions = d.conditions if d.at_end else ()
    d.has_amount = happening in ("damaged", "deal damage", "healed", "gain life")
    d.has_amount = d.has_amount or happening in ("damage player", "damage creature")
    d.has_two_amounts = d.amount_is_bonus = False
    d.has_player = trigger.who != "you"
    if trigger.cards is not None:
        d.counted = None
    if isinstance(trigger.cards, tuple):
        is_spell = t.OfKind("Spell") in trigger.cards and d.kit == "battler"
        zone: t.Zone = "discard" if is_spell else _AFTERWARDS.get(happening, "play")
        d.it = Referent(happening, zone, filters=trigger.cards)
        d.filters_used |= set(trigger.cards)
        d.introduced = True
    elif trigger == ATTACKED:
        d.it, d.introduced = None, True
    elif trigger.cards == THIS or not keeps_it:
        d.it = SELF if trigger.cards == THIS or d.it is SELF or d.it is None else None
    if happening in ("damage player", "damage creature", "kill"):
        # The table remembers the card that struck, and not what it struck.
        d.it, d.has_player = SELF if happening == "damage player" else None, False


@rule(
    "trigger",
    "word=(when|whenever|after|(each|every|any) time) <event> [<duration>]",
    "once=(the next time|next time) <event> [<duration>]",
    "once=(once) <duration> [,] word=(when|whenever|after) <event>",
)
def _when(
    d: Discourse,
    event: list[t.Trigger],
    duration: t.Duration | None = None,
    once: str = "",
    word: str = "",
) -> Frame:
    triggers = [_ordered(each, word) for each in event]
    return triggered(d, triggers, d.take_duration(duration), bool(once))


def _ordered(trigger: t.Trigger, word: str) -> t.Trigger:
    """ "After you play a spell" waits for the spell."""
    is_arrival = trigger.happening in ("play", "enter") and isinstance(trigger.cards, tuple)
    return replace(trigger, after=True) if is_arrival and word == "after" else trigger


@rule("trigger", "(when|whenever|after) <phrase> survives damage", kits=BATTLER)
def _survives(d: Discourse, phrase: NounPhrase) -> Frame:
    trigger = _on_cards(d, "damaged", phrase, None)
    alive = is_in_play(THIS if trigger.cards == THIS else IT, "everyone")
    frame = triggered(d, [trigger])
    return lambda body: frame(lambda: conditional(d, alive, body))


@rule("opening", "if <event>")
def _if_ever(d: Discourse, event: list[t.Trigger]) -> Frame:
    if any(each != ATTACKED and each.cards != THIS for each in event):
        raise UnclearError("it is not clear how often; write `whenever` or `the first time`")
    return triggered(d, event)


@rule(
    "predicate",
    "(put|place) the next <phrase> [you player_verb=(gain|buy)] this turn <destination>",
    kits=BUILDER,
)
def _next_gained(
    d: Discourse, phrase: NounPhrase, destination: Destination, player_verb: str = "buy"
) -> t.Effect:
    trigger = t.Trigger(
        "gain" if player_verb == "gain" else "buy",
        "you",
        only_filters(d, phrase, "to_come", "whose"),
    )
    move = t.MoveCards("put", IT, destination.zone, "you", destination.position)
    return t.Later(trigger, move, "this turn", once=True)


@rule(
    "trigger",
    "[the] first time <event> [<duration>|each=(each turn|in a turn|in each turn|per turn)]",
    "[the] first time each=(each turn) <event>",
    "once each=(per turn|each turn|a turn) [,] word=(when|whenever|after) <event>",
)
def _first_time(
    d: Discourse,
    event: list[t.Trigger],
    duration: t.Duration | None = None,
    each: str = "",
    word: str = "",
) -> Frame:
    until = d.take_duration(duration)
    if len(event) > 1 or not (each or until == "this turn"):
        raise UnclearError("it must say `this turn` or `each turn`, of one thing")
    return triggered(d, [replace(_ordered(event[0], word), first=True)], until)


table("moment", {"play|cast": "play", "entry|entering [play]|enter|arrival|summon": "enter"})
table("moment", {"pick|draft": "play"}, DRAFT)
table("moment", {"death": "die", "attack": "attack"}, BATTLER)
table("moment", {"gain": "gain", "buy|purchase": "buy", "trash": "trash"}, BUILDER)


@rule("opening", "(on|upon) <moment>")
def _on(d: Discourse, moment: t.Happening) -> Frame:
    return triggered(d, [t.Trigger(moment, "you", THIS)])


table("edge", {"start|beginning": "turn start", "end": "turn end"})
table(
    "whose_turn",
    {
        "[each of] your": "you",
        "(each|every) [player 's]": "everyone",
        "(your|each|a|the) (opponent|enemy|other player) 's|the enemy": "opponents",
    },
)


@rule("trigger", "[at] [the] <edge> of [<whose_turn>|this=(this|the)] turn", kits=WITH_TURNS)
def _each_turn(d: Discourse, edge: t.Happening, whose_turn: Any = None, this: str = "") -> Frame:
    is_passing = d.nested or not d.stays_in_play or bool(d.verbs and not whose_turn)
    if edge == "turn end" and whose_turn in (None, "you") and (is_passing or this == "this"):
        return triggered(d, [t.Trigger(edge, "everyone")], "this turn", once=True)
    if whose_turn is None and d.kit == "battler":
        raise UnclearError("it must say whose turn: `your turn` or `each turn`")
    return triggered(d, [t.Trigger(edge, whose_turn or "you")], d.take_duration(None))


@rule("trigger", "[at] [the] <edge> of your next turn", "[on] [your] next turn", kits=WITH_TURNS)
def _next_turn(d: Discourse, edge: t.Happening = "turn start") -> Frame:
    if edge == "turn end":
        raise UnclearError("an effect can wait only for the start of your next turn")
    d.waits_a_turn = True
    waiting = triggered(d, [t.Trigger(edge)], once=True)
    says_whose = any(d.words[at : at + 2] == ["your", "next"] for at in range(len(d.words)))

    def frame(body: Body) -> list[Step]:
        steps = waiting(body)
        if not says_whose and any(isinstance(n, t.AsPlayer) for n in nodes_of(effect_of(steps))):
            raise UnclearError("it is not clear whose next turn is meant")
        return steps

    return frame


@rule(
    "trigger",
    "now [,] and [again] [at the (start|beginning) of|on] [your] next turn",
    kits=WITH_TURNS,
)
def now_and_next_turn(d: Discourse) -> Frame:
    def frame(body: Body) -> list[Step]:
        scope = OpenScope(
            d,
            "trigger",
            lambda now: in_order([now, t.Later(t.Trigger("turn start"), now, once=True)]),
        )
        d.nested, d.it, d.waits_a_turn = True, None, True
        return scope.around(d, body)

    return frame


@rule("trigger", "[at] [the] end of [the] game|[at] [the] game ['s] end|endgame", kits=SCORED)
def _game_end(d: Discourse) -> Frame:
    return triggered(d, [t.Trigger("game end")])


@rule("trigger", "[at] [the] end of [the|each|this] round|[at] [the] round ['s] end", kits=DRAFT)
def _round_end(d: Discourse) -> Frame:
    return triggered(d, [t.Trigger("round end")])


rule("opening", "<x:trigger>")(same)

_WHILE = "(while|as long as|so long as)"


@rule(
    "opening",
    f"{_WHILE} [this [card] is|it 's|you have this] in place=(play|your hand)",
    f"{_WHILE} <condition>",
)
@rule(
    "closing",
    f"{_WHILE} [this [card] is|it 's|you have this] in place=(play|your hand)",
    f"{_WHILE} <condition>",
)
def _while(d: Discourse, place: str = "", condition: t.Condition | None = None) -> Frame:
    d.must_stand("`while`")

    def frame(body: Body) -> list[Step]:
        d.standing, d.from_hand = True, place == "your hand"
        steps = conditional(d, condition, body) if condition else body()
        d.standing = d.from_hand = False
        effect = effect_of(steps)
        rules: Any = steps_of(effect.then if condition and isinstance(effect, t.IfThen) else effect)
        if rules == (t.Unaffected(),):
            return steps
        if not all(
            isinstance(each, t.Triggered if place == "your hand" else t.Ability) for each in rules
        ):
            raise UnclearError("what follows `while` must last, and not happen once")
        return steps

    return frame


@rule(
    "opening",
    "once (per|each|a|on your|during your|in each of your) turn",
    "attack=(instead of attacking) [with (this [card|creature|minion|unit]|it)]",
    kits=WITH_TURNS,
)
@rule(
    "closing",
    "attack=(instead of attacking) [with (this [card|creature|minion|unit]|it)]",
    kits=BATTLER,
)
def activated(d: Discourse, attack: str = "") -> Frame:
    if not d.stays_in_play or (attack and d.kit != "battler"):
        raise UnclearError("only a card that stays in play can be used like this")
    if d.nested or d.conditions:
        raise UnclearError("it must stand at the start of a sentence of its own")

    def close(effect: t.Effect) -> t.Ability:
        first, *rest = steps_of(effect)
        first = first.effect if isinstance(first, t.May) else first
        return t.Activated(in_order([first, *rest]), bool(attack))

    def frame(body: Body) -> list[Step]:
        scope = OpenScope(d, "trigger", close)
        d.nested, d.it, d.counted, d.group, d.verbs = True, SELF, None, None, frozenset()
        return scope.around(d, body)

    return frame
