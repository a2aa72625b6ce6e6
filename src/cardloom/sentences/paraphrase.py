"""Says in plain words what a tree means, with nothing left unsaid."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final, assert_never

from cardloom.sentences import tree as t

_RELATIONS: Final = {
    "<": "less than",
    "<=": "at most",
    "==": "exactly",
    ">=": "at least",
    ">": "more than",
}
_OPPOSITES: Final = {
    "<": "at least",
    "<=": "more than",
    "==": "not exactly",
    ">=": "less than",
    ">": "at most",
}
_PLAYERS: Final = {
    "opponents": "each opponent",
    "an opponent": "an opponent of your choice",
    "everyone": "each player",
    "a player": "a player of your choice",
    "left": "the player to your left",
    "right": "the player to your right",
    "that player": "that player",
    "owner": "its owner",
}
_OWNERS: Final = {
    "opponents": "your opponents'",
    "an opponent": "a chosen opponent's",
    "everyone": "any player's",
    "a player": "a chosen player's",
    "left": "your left neighbour's",
    "right": "your right neighbour's",
    "that player": "that player's",
    "owner": "its owner's",
}
_UNITS: Final = {"coins": "coin", "actions": "action", "buys": "buy", "points": "point"}
_PAST: Final = {
    "play": "played",
    "enter": "put into play",
    "die": "destroyed",
    "draw": "drawn",
    "discard": "discarded",
    "trash": "trashed",
    "gain": "gained",
    "buy": "bought",
}
_HAPPENS: Final = {
    "enter": "enters play",
    "die": "dies",
    "attack": "attacks",
    "deal damage": "deals damage",
    "attacked": "is attacked",
    "damaged": "takes damage",
    "healed": "is healed",
    "gain life": "gains life",
    "damage player": "deals damage to an opponent",
    "damage creature": "deals damage to a creature",
    "kill": "kills a creature",
}
_UNTIL: Final = {
    "always": "",
    "this turn": " this turn",
    "until your next turn": " until your next turn",
    "next turn": " until the end of its player's next turn",
}
_ADJECTIVES: Final[dict[t.Filter, str]] = {
    t.InState("other"): "other",
    t.InState("damaged"): "damaged",
    t.Unlike(t.InState("damaged")): "undamaged",
}
_IF_A_PLAYER: Final[dict[t.Filter, str]] = {
    t.InState("not it"): " (if not that one)",
    t.InState("damaged"): " (if damaged)",
    t.Unlike(t.InState("damaged")): " (if undamaged)",
}
_PLACES: Final = {0: "", 1: "second ", 2: "third "}
_GOVERNING: Final = (t.InOrder, t.AsPlayer, t.May, t.Exchange, t.IfThen, t.ChooseAmong, t.Later)


def meaning(tree: Sequence[t.Ability] | t.Effect) -> str:
    """Say in plain words what a card's abilities do, or one effect, with nothing left unsaid."""
    voice = _Voice()
    if not isinstance(tree, Sequence):
        return _sentence(voice.effect(tree))
    return " ".join(_sentence(voice.ability(each)) for each in tree) or "Does nothing."


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _listed(items: Iterable[str], by: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {by} {last}" if others else last


def _inflected(word: str, takes_s: bool) -> str:
    return f"{word}s" if takes_s else word


def _counted(number: int, noun: str) -> str:
    return f"{number} {_inflected(noun, abs(number) != 1)}"


class _Voice:
    """Speaks to the card's player, or with `acting` of another who is the tree's "you"."""

    def __init__(self, acting: bool = False) -> None:
        self.acting = acting
        self._it = "it"
        self.you, self.your = ("they", "their") if acting else ("you", "your")

    # Players and cards

    def player(self, who: t.Who) -> str:
        if who in ("you", "controller"):
            return "themselves" if who == "you" and self.acting else "you"
        return _PLAYERS[who].replace("your", self.your)

    def whose(self, who: t.Who) -> str:
        if who in ("you", "controller"):
            return self.your if who == "you" else "your"
        return _OWNERS[who].replace("your", self.your)

    def place(self, zone: t.Zone, who: t.Who) -> str:
        if zone in ("supply", "trash"):
            return f"the {zone}"
        names = {"discard": "discard pile", "play": "side", "aside": "cards set aside"}
        return f"{self.whose(who)} {names.get(zone, zone)}"

    def trait(self, test: t.Filter, negated: bool = False) -> str:
        no = "not " if negated else ""
        match test:
            case t.OfKind(kind):
                return f"{no}of kind {kind}"
            case t.Called(name):
                return f"{no}named {name}"
            case t.Symbol(name):
                return f"{no}counting as {name}"
            case t.WithKeyword(keyword):
                return f"{'without' if negated else 'with'} {keyword}"
            case t.WithStat(stat, relation, amount):
                return f"{no}with {stat} {_RELATIONS[relation]} {self.amount(amount)}"
            case t.InState(state):
                return {
                    "other": ("other than this one", "the same as this one"),
                    "not it": ("other than that one", "the same as that one"),
                    "damaged": ("with damage", "with no damage"),
                    "same name": ("named as this one", "not named as this one"),
                    "copy of it": ("named as that one", "not named as that one"),
                }[state][negated]
            case t.Unlike(t.AnyOf((t.WithStat(stat, "<", least), t.WithStat(_, ">", most)))):
                return f"{no}with {stat} from {self.amount(least)} to {self.amount(most)}"
            case t.Unlike(other):
                return self.trait(other, not negated)
            case t.AnyOf(filters):
                words = [self.trait(each) for each in filters]
                return f"neither {' nor '.join(words)}" if negated else _listed(words, "or")
        assert_never(test)

    def such(self, filters: Sequence[t.Filter], plural: bool = False, noun: str = "card") -> str:
        """As in "other Relic cards with cost at most 3"."""
        adjectives = [_ADJECTIVES[each] for each in filters if each in _ADJECTIVES]
        names = [name for each in filters if (name := _noun(each))]
        traits = [
            self.trait(each) for each in filters if not _noun(each) and each not in _ADJECTIVES
        ]
        side, _, noun = noun.rpartition(" ")
        if "Creature" in names:
            names, noun = [name for name in names if name != "Creature"], "creature"
        words = " ".join(filter(None, [*adjectives, side, *names, _inflected(noun, plural)]))
        return f"{words} {' and '.join(traits)}" if traits else words

    def one(self, filters: Sequence[t.Filter], noun: str = "card") -> str:
        words = self.such(filters, False, noun)
        if words.startswith("other "):
            return f"an{words}"
        return f"{'an' if words[0] in 'AEIOUaeiou' else 'a'} {words}"

    def located(self, cards: t.CardSet, plural: bool, preposition: str = "in") -> str:
        sides = {"you": "" if self.acting else "friendly ", "opponents": "enemy ", "everyone": ""}
        side = sides.get(cards.whose) if cards.noun == "creature" else None
        if side is not None and (side or cards.whose == "everyone"):
            such = self.such(cards.filters, plural, f"{side}creature")
            player = {"you": "you", "opponents": f"{self.your} opponent"}.get(cards.whose, "player")
            player += "".join(_IF_A_PLAYER.get(each, "") for each in cards.filters)
            return (
                f"{such} {'and' if cards.pick == 'all' else 'or'} {player}"
                if cards.players
                else such
            )
        such = self.such(cards.filters, plural, cards.noun)
        if cards.players:
            such = f"{'players and' if plural else 'player or'} {such}"
        if cards.zone == "them":
            return f"{such} among those cards"
        if cards.zone == "owned":
            return f"{such} among all of {self.whose(cards.whose)} cards"
        if cards.zone != "play":
            return f"{such} {preposition} {self.place(cards.zone, cards.whose)}"
        side = "any side" if cards.whose == "everyone" else self.place("play", cards.whose)
        return f"{such} in play on {side}"

    def target(self, target: t.Target, preposition: str = "in") -> str:
        if isinstance(target, t.Players):
            return self.player(target.who)
        if isinstance(target, t.Earlier):
            return {"this": "this card", "it": self._it, "rest": "the rest"}[target.which]
        words = self.card_set(target, preposition)
        self._it = "them" if target.count != 1 or target.pick in ("all", "any number") else "it"
        return words

    def card_set(self, target: t.CardSet, preposition: str) -> str:
        pick, count = target.pick, target.count
        if pick == "all":
            return f"every {self.located(target, False, preposition)}"
        number = str(count) if isinstance(count, int) else "X"
        where = "" if isinstance(count, int) else f" (X is {self.amount(count)})"
        if pick in ("top", "bottom"):
            cards = (
                f"{number} {self.such(target.filters, True)}"
                if count != 1
                else self.such(target.filters)
            )
            return f"the {pick} {cards} of {self.place(target.zone, target.whose)}{where}"
        cards = self.located(target, count != 1 or pick == "any number", preposition)
        if pick == "random" and target.players:
            among = self.located(replace(target, pick="all"), False)
            return f"{number} at random among every {among}{where}"
        if pick == "random":
            return f"{number} random {cards}{where}"
        chooser = "you" if target.chooser == "controller" else self.you
        start = {"chosen": number, "any number": "any number of"}.get(pick, f"{pick} {number}")
        return f"{start} {cards}{where} ({chooser} choose)"

    # Amounts and conditions

    def each_of(self, amount: t.Amount, plural: bool) -> str | None:
        """What an amount counts, if it counts things."""
        match amount:
            case t.CountOf(t.CardSet(pick="all") as cards, distinct):
                words = self.located(cards, plural)
                return f"differently named {words}" if distinct else words
            case t.TimesDone(happening, within, filters, who):
                by = (
                    "anyone"
                    if who == "everyone"
                    else "them"
                    if who == "you" and self.acting
                    else self.player(who)
                )
                whose = "" if who == "everyone" else f" on {self.place('play', who)}"
                doer = whose if happening in ("die", "enter") else f" by {by}"
                doer = "" if who == "everyone" and within == "this way" else doer
                return (
                    f"{self.such(filters, plural)} {_PAST.get(happening, happening)}{doer} {within}"
                )
            case t.EmptyPiles():
                return _inflected("empty supply pile", plural)
        return None

    def amount(self, amount: t.Amount) -> str:
        if things := self.each_of(amount, True):
            return f"the number of {things}"
        match amount:
            case t.CountOf(cards, distinct):
                among = "those cards" if cards == t.Earlier("it") else self.target(cards)
                return (
                    f"the number of names among {among}" if distinct else f"the number of {among}"
                )
            case t.StatOf(stat, _, "highest" | "lowest" as how):
                return f"the {how} {stat} among them"
            case t.StatOf(stat, cards):
                return (
                    f"its {stat}"
                    if cards == t.Earlier("it")
                    else f"the {stat} of {self.target(cards)}"
                )
            case t.ResourceOf(resource, who):
                return f"{self.whose(who)} {resource}"
            case t.ThatMany():
                return "that amount"
            case t.Scaled(inner, times, per, plus):
                words = self.amount(inner)
                if per != 1:
                    words += f" divided by {per}, rounded down"
                if times != 1:
                    words += f" times {times}" if per == 1 else f", times {times}"
                return words + (f" {'plus' if plus > 0 else 'minus'} {abs(plus)}" if plus else "")
        return str(amount)

    def so_much(self, amount: t.Amount, unit: str, countable: bool = True, sign: str = "-") -> str:
        """As in "2 coins", "1 coin for each Relic card" or "coins equal to its cost"."""

        def of(number: int) -> str:
            return f"{number:{sign}} {_inflected(unit, countable and abs(number) != 1)}"

        if isinstance(amount, int):
            return of(amount)
        scaled = amount if isinstance(amount, t.Scaled) else t.Scaled(amount)
        if not scaled.plus and (things := self.each_of(scaled.amount, scaled.per != 1)):
            every = "each" if scaled.per == 1 else f"every full {scaled.per}"
            return f"{of(scaled.times)} for {every} {things}"
        return f"{_inflected(unit, countable)} equal to {self.amount(amount)}"

    def condition(self, condition: t.Condition, negated: bool = False) -> str:
        no = " not" if negated else ""
        match condition:
            case t.Compare(t.CountOf(t.Earlier("it")), ">=", 1):
                return f"there was{no} such a card"
            case t.Compare(
                t.CountOf(
                    t.CardSet("play", who, (t.Unlike(t.InState("other" | "not it" as state)),))
                ),
                ">=",
                1,
            ):
                side = "" if who == "everyone" else f" on {self.place('play', who)}"
                return f"{'this card' if state == 'other' else 'it'} is{no} in play{side}"
            case t.Compare(left, relation, right):
                compared = _OPPOSITES[relation] if negated else _RELATIONS[relation]
                is_none = (compared, right) in (("exactly", 0), ("less than", 1))
                if is_none and (things := self.each_of(left, True)):
                    return f"there are no {things}"
                if isinstance(right, int) and (things := self.each_of(left, right != 1)):
                    return f"there {'is' if right == 1 else 'are'} {compared} {right} {things}"
                return f"{self.amount(left)} is {compared} {self.amount(right)}"
            case t.Matches(cards, (t.InState("damaged"),)):
                return f"{self.target(cards)} is{no} damaged"
            case t.Matches(cards, filters):
                return f"{self.target(cards)} is{no} {self.one(filters)}"
            case t.Done():
                return (
                    f"{self.you} did{no} do that in full"
                    if negated
                    else f"{self.you} did that in full"
                )
            case t.Negated(other):
                return self.condition(other, not negated)
            case t.Joined(by, conditions):
                joiner = {"and": " or ", "or": " and "}[by] if negated else f" {by} "
                return joiner.join(
                    f"({self.condition(e, negated)})"
                    if isinstance(e, t.Joined)
                    else self.condition(e, negated)
                    for e in conditions
                )
        assert_never(condition)

    def event(self, trigger: t.Trigger) -> str:
        happening, cards = trigger.happening, trigger.cards
        who = {"you": self.you, "opponents": "an opponent", "everyone": "any player"}[trigger.who]
        if happening in ("game end", "round end"):
            return f"the {happening}s"
        if cards is None:
            verb = _HAPPENS.get(happening, f"{happening}s")
            first, _, rest = verb.partition(" ")
            own = f"{'are' if first == 'is' else first[:-1]} {rest}".strip()
            return f"{who} {own if trigger.who == 'you' else verb}"
        if isinstance(cards, t.Earlier):
            return f"{self.target(cards)} {_HAPPENS.get(happening) or 'is ' + _PAST[happening]}"
        if happening in _HAPPENS:
            side = {"you": "friendly ", "opponents": "enemy ", "everyone": ""}[trigger.who]
            return f"{self.one(cards, f'{side}card')} {_HAPPENS[happening]}"
        return f"{who} {_inflected(happening, trigger.who != 'you')} {self.one(cards)}"

    def when(self, trigger: t.Trigger, once: bool = False, until: t.Duration = "always") -> str:
        after = ", after that card's own effect" if trigger.after else ""
        if trigger.first:
            span = "in each turn" if until == "always" else until
            return f"the first time {self.event(trigger)} {span}{after}"
        if trigger.happening in ("turn start", "turn end"):
            turns = {
                "you": f"{self.your} turn",
                "opponents": "each opponent's turn",
                "everyone": "each turn",
            }
            turn = turns[trigger.who] + _UNTIL[until]
            turn = (
                ("this turn" if until == "this turn" else f"{self.your} next turn")
                if once
                else turn
            )
            return f"at the {trigger.happening.removeprefix('turn ')} of {turn}"
        is_single = trigger.cards == t.Earlier("this") or trigger.happening == "game end"
        start = "the next time" if once else "when" if is_single else "whenever"
        return f"{start} {self.event(trigger)}{_UNTIL[until]}{after}"

    def changes(self, changes: Sequence[t.CardChange]) -> str:
        def said(change: t.CardChange) -> str:
            match change:
                case t.StatChange(stat, amount, True):
                    return f"has its {stat} set to {self.amount(amount)}"
                case t.StatChange(stat, amount):
                    return f"gets {self.so_much(amount, stat, False, '+')}"
                case t.KeywordChange(keyword, lose):
                    return f"{'loses' if lose else 'gains'} {keyword}"
                case t.Cannot(what):
                    return f"cannot {what}"
            return "loses all its abilities and changes"

        groups: dict[str, list[str]] = {}
        for verb, _, what in (said(change).partition(" ") for change in changes):
            groups.setdefault(verb, []).append(what)
        return ", and ".join(f"{verb} {_listed(whats)}" for verb, whats in groups.items())

    def changed(self, cards: t.Cards, changes: Sequence[t.CardChange]) -> str:
        is_one = isinstance(cards, t.Earlier) or cards.pick == "all" or cards.count == 1
        turn = ""
        if isinstance(cards, t.CardSet) and cards.zone == "supply":
            turn = f" for {self.player(cards.whose)}"
        is_one = is_one and not (cards == t.Earlier("it") and self._it == "them")
        return f"{'' if is_one else 'each of '}{self.target(cards)} {self.changes(changes)}{turn}"

    # Effects

    def part(self, effect: t.Effect) -> str:
        """An effect within another, bracketed if its end would be unclear."""
        return f"[{self.effect(effect)}]" if isinstance(effect, _GOVERNING) else self.effect(effect)

    def effect(self, effect: t.Effect) -> str:
        match effect:
            case t.InOrder(effects):
                return "; then ".join(
                    self.part(e)
                    if isinstance(e, t.ChooseAmong) and e is not effects[-1]
                    else self.effect(e)
                    for e in effects
                )
            case t.AsPlayer(who, t.InOrder(())):
                return f"pick {self.player(who)}"
            case t.AsPlayer("you", inner):
                return self.effect(inner)
            case t.AsPlayer(who, inner):
                voice = _Voice(who != "controller")
                if isinstance(inner, t.May):
                    return f"{self.player(who)} may {voice.part(inner.effect)}"
                if isinstance(inner, (*_GOVERNING, t.Modify)):
                    return f"{self.player(who)} does this: {voice.part(inner)}"
                return f"{self.player(who)} must {voice.effect(inner)}"
            case t.May(inner):
                verb = "choose that " if isinstance(inner, t.Modify) else ""
                words = self.effect(inner) if isinstance(inner, t.Exchange) else self.part(inner)
                return f"{self.you} may {verb}{words}"
            case t.Exchange(price, reward):
                return f"{self.part(price)}, and if that was done in full, {self.part(reward)}"
            case t.IfThen(condition, then, otherwise):
                other = f", and otherwise {self.part(otherwise)}" if otherwise else ""
                return f"if {self.condition(condition)}, {self.part(then)}{other}"
            case t.ChooseAmong(options, count):
                listed = "; or ".join(map(self.part, options))
                return f"choose {'one' if count == 1 else f'{count} different'}: {listed}"
            case t.Repeatedly(times, inner):
                return f"do this {self.so_much(times, 'time')}: {self.part(inner)}"
            case t.Later(trigger, inner, until, once):
                return f"{self.when(trigger, once, until)}, {self.part(inner)}"
        return self.action(effect)

    def action(self, effect: t.Effect) -> str:
        match effect:
            case t.GainResource(resource, amount, lose):
                much = self.so_much(amount, _UNITS.get(resource, resource), resource in _UNITS)
                return f"{'lose' if lose else 'gain'} {much}"
            case t.DrawCards(amount, until):
                self._it = "it" if amount == 1 else "them"
                much = self.so_much(amount, "card")
                return f"draw until {self.you} hold {much}" if until else f"draw {much}"
            case t.MoveCards():
                return self.move(effect)
            case t.RevealCards(cards, private):
                return f"{'look at' if private else 'reveal'} {self.target(cards)}"
            case t.RevealUntil(filters, count):
                self._it = "it" if count == 1 else "them"
                found = f"{count} {self.such(filters, count != 1)}"
                return (
                    f"reveal cards from the top of {self.your} deck until {self.you} find {found}"
                )
            case t.SelectCards(cards):
                return f"pick {self.target(cards)}"
            case t.PlayCards(cards, times):
                words = f"play {self.target(cards, 'from')} for free"
                return words if times == 1 else f"{words} {times} times"
            case t.DealDamage(amount, target):
                return f"deal {self.so_much(amount, 'damage', False)} to {self.target(target)}"
            case t.Heal(amount, target):
                much = "all health" if amount is None else self.so_much(amount, "health", False)
                return f"restore {much} to {self.target(target)}"
            case t.Modify(cards, changes, until):
                return f"{self.changed(cards, changes)}{_UNTIL[until]}"
            case t.Summon():
                return self.summons(effect)
            case t.PythonVerb(function, arguments, text):
                values = [
                    self.target(e) if isinstance(e, t.Target) else self.amount(e) for e in arguments
                ]
                given = f" with {_listed(values)}" if values else ""
                return f'do "{text}" by the Python method {function}{given}'
        assert isinstance(effect, t.Unaffected), effect
        return "be unaffected by that attack"

    def move(self, move: t.MoveCards) -> str:
        cards, place = self.target(move.cards, "from"), self.place(move.to, move.whose)
        if move.whose == "owner":
            place = place.replace("its owner's", "the owner's")
        if move.cards == t.CardSet("deck") and (move.to, move.position) == ("deck", "shuffled"):
            return f"shuffle {self.your} deck"
        if move.to == "play" and getattr(move.cards, "zone", "") == "play":
            return f"take control of {cards}"
        usual = {"trash": "trash", "draw": "hand"}.get(move.verb, "discard")
        if move.verb not in ("put", "gain") and move.to == usual:
            return f"{move.verb} {cards}"
        where = {
            "top": f"on top of {place}",
            "bottom": f"under {place}",
            "any order": f"on top of {place} in any order",
            "shuffled": f"into {place}, which is shuffled",
        }[move.position]
        if move.to != "deck":
            where = f"into play on {place}" if move.to == "play" else f"into {place}"
        return f"{move.verb} {cards} {where}"

    def summons(self, summon: t.Summon) -> str:
        what, count = summon.what, summon.count if isinstance(summon.count, int) else 1
        if isinstance(what, t.TokenCard):
            traits = [f" with {_listed(what.keywords)}"] if what.keywords else []
            traits += [f" of kind {_listed(what.kinds)}"] if what.kinds else []
            size = f"{what.attack}/{what.health}"
            name = "" if what.name == "Token" else f"{what.name} "
            model = f"{name}{_inflected('token', count != 1)} ({size}){''.join(traits)}"
        else:
            original = what.name if isinstance(what, t.Called) else self.target(what)
            model = f"{'copy' if count == 1 else 'copies'} of {original}"
        times = "" if count == summon.count else f", {self.so_much(summon.count, 'time')}"
        self._it = "it" if summon.count == 1 else "them"
        verb, preposition = ("summon", "on") if summon.to == "play" else ("create", "in")
        return f"{verb} {count} {model} {preposition} {self.place(summon.to, 'you')}{times}"

    # Abilities

    def ability(self, ability: t.Ability) -> str:
        match ability:
            case t.OnPlay(effect):
                return f"when played, {self.effect(effect)}"
            case t.Triggered(trigger, effect, zone):
                where = f"while this is in {'your hand' if zone == 'hand' else 'play'}, "
                is_own = trigger.cards == t.Earlier("this")
                return f"{'' if is_own else where}{self.when(trigger)}, {self.effect(effect)}"
            case t.Continuous(cards, changes, condition):
                parts = [] if cards == t.Earlier("this") else ["this is in play"]
                parts += [self.condition(condition)] if condition else []
                start = f"while {' and '.join(parts)}" if parts else "at all times"
                return f"{start}, {self.changed(cards, changes)}"
            case t.Activated(effect, instead):
                when = "instead of attacking with this" if instead else "while this is in play"
                return f"once in each of your turns, {when}, you may {self.part(effect)}"
            case t.HasKeyword(keyword):
                return f"has {keyword}"
            case t.CountsAs(what, count):
                return f"counts as {count} {_noun(what)}"
            case t.NextWorth(filters, times, plus):
                gains = [f"{times} times as much"] if times != 1 or not plus else []
                gains += [f"{_counted(plus, 'point')} more"] if plus else []
                return (
                    f"the next {self.such(filters)} you pick this round is worth {_listed(gains)}"
                )
            case t.ExtraPick(count):
                return (
                    f"on a later pick, you may take {count} cards and put this in the hand you pass"
                )
        words = self.score(ability)
        return f"at the end of the game, {words}" if ability.at_game_end else words

    def score(self, ability: t.Worth | t.SetScore | t.ScaleScore | t.MajorityScore) -> str:
        if isinstance(ability, t.Worth):
            condition = f" if {self.condition(ability.condition)}" if ability.condition else ""
            who = "however many you have, these are" if ability.once else "each copy is"
            return f"{who} worth {self.so_much(ability.amount, 'point')}{condition}"
        cards = self.such(ability.filters, True)
        if isinstance(ability, t.MajorityScore):
            way = "fewest" if ability.fewest else "most"
            places = [
                f"the {_PLACES.get(at, 'next ')}{way}{'' if at else f' {cards}'} "
                f"{'loses' if points < 0 else 'scores'} {_counted(abs(points), 'point')}"
                for at, points in enumerate(ability.points)
            ]
            only = ", but only if they have this card" if ability.holders_only else ""
            return f"the player with {_listed(places)}{only}; ties split the points"
        if ability.distinct:
            cards = f"differently named {cards}"
        if isinstance(ability, t.SetScore):
            points = _counted(ability.points, "point")
            return f"each full set of {ability.size} {cards} you have scores {points}"
        steps = [f"{_counted(points, 'point')} for {count}" for count, points in ability.steps]
        return f"your {cards} together score {_listed(steps)} or more"


def _noun(test: t.Filter) -> str:
    match test:
        case t.OfKind(name) | t.Called(name) | t.Symbol(name):
            return name
        case t.AnyOf(filters) if all(map(_noun, filters)):
            return _listed(map(_noun, filters), "or")
    return ""
