"""Runs each kind of effect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Final

from cardloom.deck.problems import counted
from cardloom.games.kits.definitions import STATS, covers_later_cards, token_card
from cardloom.games.kits.interpreter.actions import Actions, Damage, Pending, change_words
from cardloom.games.kits.interpreter.purposes import Aim
from cardloom.games.kits.interpreter.resolution import Resolution, Thing, cards_among, without
from cardloom.sentences import tree
from cardloom.table import Card, Move, Table

MAX_MADE_CARDS: Final = 500
"""Tokens and copies in one game."""


@dataclass(frozen=True)
class VerbCall:
    """What a verb written in Python is given first."""

    table: Table
    seat: int
    """The player who does it."""
    card: Card
    """The card that says it."""
    do: Callable[[str], None]
    """Does what a sentence says, as if it stood there on the card."""


class Interpreter(Actions):
    def run(self, effect: tree.Effect, now: Resolution) -> None:
        self.effects_run += 1
        self._HANDLERS[type(effect)](self, effect, now)

    def start(self) -> None:
        """Deal, and begin the first turn."""
        raise NotImplementedError

    def moves(self, seat: int) -> list[Move]:
        raise NotImplementedError

    def make(self, seat: int, move: Move) -> None:
        raise NotImplementedError

    def uses(self, seat: int) -> list[Move]:
        """The moves that use the abilities of a seat's cards in play."""
        cards = self.table["play", seat].cards if self.library.has_activated else ()
        return [Move("use", c, ability=index) for c in cards for index in self.usable(c, seat)]

    def publish(self) -> None:
        """After a move, write down for views what depends on hidden cards."""
        if self.library.depends_on_hidden:
            for card in [*self.supply(), *(card for card, _ in self.in_play())]:
                shown = {stat: self.stat(card, stat) for stat in STATS}
                self.table.vars_of(card)["published"] = {
                    **shown,
                    "traits": sorted(self.traits(card)),
                }

    # Joining effects

    def _in_order(self, node: tree.InOrder, now: Resolution) -> None:
        done = True
        for effect in node.effects:
            self.run(effect, now)
            done = done and now.done
        now.done = done

    def _as_player(self, node: tree.AsPlayer, now: Resolution) -> None:
        acts = [now.acted_by(seat) for seat in self.choose_players(node.who, node, now)]
        for each in acts:
            self.run(node.effect, each)
        if not acts or any(each.it is not now.it for each in acts):
            things = (thing for each in acts if each.it is not now.it for thing in each.it)
            now.it = list({id(thing): thing for thing in things}.values())
        if any(each.rest is not now.rest for each in acts):
            now.rest = list({id(card): card for each in acts for card in each.rest}.values())
        now.many = sum(each.many for each in acts)
        now.done = bool(acts) and all(each.done for each in acts)
        now.that_player = acts[-1].you if acts else now.that_player

    def _may(self, node: tree.May, now: Resolution) -> None:
        effect, agreed, now.agreed = node.effect, now.agreed, False
        first = _first_step(effect)
        target = getattr(first, "cards", None) or getattr(first, "target", None)
        is_choice = isinstance(target, tree.CardSet)
        if agreed or (first is effect and getattr(target, "pick", "") in ("up to", "any number")):
            agreed = True
        elif isinstance(target, tree.CardSet) and (target.pick, target.count) == ("chosen", 1):
            # One question does for both: to pick nothing is to say no.
            amount = self.count(first.amount, now) if isinstance(first, tree.DealDamage) else None
            picked, agreed = self.select(target, first, now, amount=amount, optional=True)
            now.picked = (target, picked) if agreed else None
        elif not isinstance(target, tree.Earlier) or self.earlier(target.which, now):
            agreed = self._confirm(effect, first, now)
        if agreed:
            self.run(effect, now)
        else:
            now.note(target, [] if is_choice else now.it, False)
            now.many = 0

    def _confirm(self, effect: tree.Effect, first: tree.Effect, now: Resolution) -> bool:
        source = self.definition(now.card)
        cards = getattr(first, "cards", None)
        can_pay = self.is_affordable(effect, now)
        # If a filter on the hand rules the price out, the seat is asked all the same.
        is_secret = isinstance(cards, tree.CardSet) and cards.zone == "hand" and bool(cards.filters)
        hand = self.table["hand", now.you].cards if is_secret else ()
        answers = ("Yes", "No") if can_pay else ("No",)
        prompt = f"{source.name}: do you want to? {source.words(effect)}"
        about = self.purpose(Aim("may", "", ""), effect, now)
        options = [*answers, *hand]
        return self.ask(now.you, prompt, options, now, about, where=answers.__contains__) == ["Yes"]

    def _exchange(self, node: tree.Exchange, now: Resolution) -> None:
        if now.picked or self.can_pay(node.price, now) or _is_one_card_from_hand(node.price):
            self.run(node.price, now)
        else:
            now.note(None, [], False)
        if now.done:
            self.run(node.reward, now)
            now.done = True

    def _if_then(self, node: tree.IfThen, now: Resolution) -> None:
        done = now.done
        effect = node.then if self.holds(node.condition, now) else node.otherwise
        if effect:
            self.run(effect, now)
        if node.condition in (tree.Done(), tree.Negated(tree.Done())):
            now.done = done
        elif effect is None:
            now.done = False

    def _choose_among(self, node: tree.ChooseAmong, now: Resolution) -> None:
        source = self.definition(now.card)
        words = [source.words(option).rstrip(".") for option in node.options]
        if len(set(words)) < len(words):
            words = [f"{number}. {each}" for number, each in enumerate(words, 1)]
        prompt = f"{source.name}: choose {'one' if node.count == 1 else node.count}"
        about = self.purpose(Aim("option", "", ""), node, now)
        picked = self.ask(now.you, prompt, words, now, about, count=(node.count, node.count))
        chosen = [
            option for option, text in zip(node.options, words, strict=True) if text in picked
        ]
        self._in_order(tree.InOrder(tuple(chosen)), now)

    def _repeatedly(self, node: tree.Repeatedly, now: Resolution) -> None:
        """Afterwards, "them" and "that many" cover all the times."""
        handled: dict[int, Thing] = {}
        many = 0
        for _ in range(self.count(node.times, now)):
            if self.is_runaway(now) or self.is_decided:
                break
            before = now.it
            self.run(node.effect, now)
            many += now.many
            if now.it is not before:
                handled.update({id(thing): thing for thing in now.it})
        now.it, now.many = [*handled.values()] or now.it, many

    def _later(self, node: tree.Later, now: Resolution) -> None:
        self.wait(node, now)
        now.done = True

    # Verbs

    def _gain_resource(self, node: tree.GainResource, now: Resolution) -> None:
        amount, loses = self.amount(node.amount, now), node.lose
        if amount < 0:
            amount, loses = (-amount, not loses) if type(node.amount) is int else (0, loses)
        held = self.resource(now.you, node.resource) if loses else amount
        due = self.gain(now.you, node.resource, -amount if loses else amount, now)
        now.many, now.done = max(min(amount, held), 0), held >= amount
        if due:
            self.resolve_all(due)

    def _draw_cards(self, node: tree.DrawCards, now: Resolution) -> None:
        count = self.count(node.amount, now)
        if node.until:
            count = max(count - len(self.table["hand", now.you]), 0)
        now.rest = drawn = self.draw(now.you, count, now)
        now.note(None, drawn, len(drawn) == count)

    def _move_cards(self, node: tree.MoveCards, now: Resolution) -> None:
        cards = node.cards
        if isinstance(cards, tree.CardSet) and cards.zone == "supply" and cards.count != 1:
            self._move_one_by_one(node, cards, now)
        else:
            moved, done = self._move_selected(node, cards, now)
            now.note(cards, moved, done)

    def _move_one_by_one(self, node: tree.MoveCards, cards: tree.CardSet, now: Resolution) -> None:
        """The supply shows another card each time that one is taken."""
        wanted, one = self.count(cards.count, now), replace(cards, count=1)
        taken: list[Card] = []
        while len(taken) < wanted and not self.is_runaway(now):
            self.effects_run += 1
            moved, _ = self._move_selected(node, one, now)
            if not moved:
                break
            taken += moved
        now.note(cards, taken, bool(taken) if cards.pick == "up to" else len(taken) >= wanted)

    def _move_selected(
        self, node: tree.MoveCards, target: tree.Cards, now: Resolution
    ) -> tuple[list[Card], bool]:
        found, done = self.select(target, node, now)
        cards, seat = cards_among(found), None
        if cards and node.whose != "owner" and node.to not in self.shared:
            seats = self.choose_players(node.whose, node, now)
            cards, seat = (cards, seats[0]) if seats else ([], None)
        if node.to == "deck" and node.position == "any order" and len({c.key for c in cards}) > 1:
            prompt = f"{self.definition(now.card).name}: put them back in order, the top one first"
            about = self.purpose(Aim("order", "good", ""), node, now)
            count = len(cards), len(cards)
            cards = self.ask(now.you, prompt, cards, now, about, count=count, ordered=True)
        if node.to == "deck" and node.position != "bottom":
            cards.reverse()
        moved, due = self.transfer(cards, node.verb, node.to, seat, now, node.position)
        self.settle(due)
        return moved, done and len(moved) == len(found)

    def _noted(self, node: tree.RevealCards | tree.SelectCards, now: Resolution) -> list[Thing]:
        found, done = self.select(node.cards, node, now)
        now.note(node.cards, found, done)
        if isinstance(node.cards, tree.CardSet) and node.cards.zone != "them":
            now.rest = cards_among(found)
        return found

    def _select_cards(self, node: tree.SelectCards, now: Resolution) -> None:
        self._noted(node, now)

    def _reveal_cards(self, node: tree.RevealCards, now: Resolution) -> None:
        self.show(cards_among(self._noted(node, now)), now, private=node.private)

    def _reveal_until(self, node: tree.RevealUntil, now: Resolution) -> None:
        deck, revealed, passed = self.stack("deck", now.you), list[Card](), list[Card]()
        while len(passed) < node.count:
            self.restock(now.you, len(revealed) + 1)
            if (card := deck.peek(len(revealed))) is None:
                break
            revealed.append(card)
            if self.weight(card, node.filters, now):
                passed.append(card)
        self.show(revealed, now, private=False)
        now.rest = revealed
        now.note(None, passed, len(passed) == node.count)

    def _play_cards(self, node: tree.PlayCards, now: Resolution) -> None:
        found, done = self.select(node.cards, node, now)
        played = []
        for card in cards_among(found):
            now.seen.pop(id(card), None)
            if not self.is_runaway(now) and self.play_card(card, now.you, node.times, now):
                played.append(card)
        now.rest = without(now.rest, played)
        now.note(node.cards, played, done and len(played) == len(found))

    def _deal_damage(self, node: tree.DealDamage, now: Resolution) -> None:
        amount = self.count(node.amount, now)
        found, done = self.select(node.target, node, now, amount=amount)
        dealt = self.strike([Damage(now, target, amount) for target in found])
        now.note(node.target, found, done)
        now.many = dealt

    def _heal(self, node: tree.Heal, now: Resolution) -> None:
        amount = None if node.amount is None else self.count(node.amount, now)
        found, done = self.select(node.target, node, now, amount=amount)
        due: Pending = []
        healed = sum([self.heal(target, amount, now, due) for target in found])
        self.settle(due)
        now.note(node.target, found, done)
        now.many = healed

    def _modify(self, node: tree.Modify, now: Resolution) -> None:
        if isinstance(node.cards, tree.CardSet) and covers_later_cards(node):
            self._change_costs(node, node.cards, now)
            return
        found, done = self.select(node.cards, node, now)
        changed = self.change(cards_among(found), node, now)
        self.settle([])
        now.note(node.cards, found, done and len(changed) == len(found))

    def _change_costs(self, node: tree.Modify, cards: tree.CardSet, now: Resolution) -> None:
        steps = [self.step(change, now) for change in node.changes]
        seats = self.choose_players(cards.whose, node, now)
        entry = {**self.lasting(node, now), "steps": steps, "seats": seats}
        if node.until == "next turn" and seats:
            entry["until"] = max(map(self.next_turn_of, seats))
        self.table.vars["cost_changes"] = [*self.vars.get("cost_changes", ()), entry]
        words = change_words([("cost", *step) for step in steps], False, node.until)
        self.tell("change", ("some cards " if cards.filters else "cards ") + words, now)
        now.done = True

    def _summon(self, node: tree.Summon, now: Resolution) -> None:
        count, models = self.count(node.count, now), self._models(node, now)
        made: list[Card] = []
        for model in models:
            for _ in range(count):
                target = self.destination(node.to, now.you, model)
                if target is None or not self._may_make_a_card(now):
                    break
                target.push(model.copy())
                made.append(target[-1])
                if target.role == "play":
                    self.enter(made[-1], now.you)
        if made:
            self.after_changing_hands(now.you)
            is_copy = isinstance(node.what, tree.Cards) and node.to != "play" and self.hides_owned
            cards = counted(len(made), "card") if is_copy else made
            text = "{seat} summoned {cards}" if node.to == "play" else "{seat} got {cards}"
            self.tell("summon", text, now, seat=now.you, cards=cards)
        if node.to == "deck" and made:
            self.stack("deck", now.you).shuffle()
        entered = made if node.to == "play" else []
        self.settle(
            [due for card in entered for due in self.notice("enter", now.you, card, 1, now)]
        )
        now.note(None, made, len(made) == count * max(len(models), 1))

    def _models(self, node: tree.Summon, now: Resolution) -> Sequence[Card]:
        if isinstance(node.what, tree.TokenCard):
            return [token_card(node.what)]
        if isinstance(node.what, tree.Called):
            return [self.library.by_name[node.what.name.casefold()].card]
        return cards_among(self.select(node.what, node, now)[0])

    def _may_make_a_card(self, now: Resolution) -> bool:
        made = self.vars.get("made", 0)
        if made >= MAX_MADE_CARDS:
            self.tell("limit", f"a game has at most {MAX_MADE_CARDS} tokens and copies", now)
            return False
        self.table.vars["made"] = made + 1
        return True

    def _unaffected(self, node: tree.Unaffected, now: Resolution) -> None:
        self.unaffected.add(now.you)
        self.tell("unaffected", "the attack did nothing to {seat}", now, seat=now.you)
        now.done = True

    def _python_verb(self, node: tree.PythonVerb, now: Resolution) -> None:
        values: list[Any] = []
        for each in node.arguments:
            if isinstance(each, tree.Target):
                values.append(self.select(each, node, now)[0])
                now.note(each, values[-1], True)
            else:
                values.append(self.amount(each, now))

        def do(sentence: str) -> None:
            self.resolve(self.game.read_effect(sentence), now)

        self.tell("verb", "{words}", now, words=node.text)
        self.game.python_verb(node.function)(VerbCall(self.table, now.you, now.card, do), *values)
        for seat in range(self.game.seats):
            self.after_changing_hands(seat)
        self.settle([])
        now.done = True

    _HANDLERS: ClassVar[dict[type, Callable[[Any, Any, Resolution], None]]] = {
        tree.InOrder: _in_order,
        tree.AsPlayer: _as_player,
        tree.May: _may,
        tree.Exchange: _exchange,
        tree.IfThen: _if_then,
        tree.ChooseAmong: _choose_among,
        tree.Repeatedly: _repeatedly,
        tree.Later: _later,
        tree.GainResource: _gain_resource,
        tree.DrawCards: _draw_cards,
        tree.MoveCards: _move_cards,
        tree.RevealCards: _reveal_cards,
        tree.RevealUntil: _reveal_until,
        tree.SelectCards: _select_cards,
        tree.PlayCards: _play_cards,
        tree.DealDamage: _deal_damage,
        tree.Heal: _heal,
        tree.Modify: _modify,
        tree.Summon: _summon,
        tree.Unaffected: _unaffected,
        tree.PythonVerb: _python_verb,
    }


def _first_step(effect: tree.Effect) -> tree.Effect:
    """The part that is pointless to agree to, unless it can be done: a price, or a choice."""
    if isinstance(effect, tree.Exchange):
        return effect.price
    if isinstance(effect, tree.InOrder) and isinstance(effect.effects[0], tree.SelectCards):
        return effect.effects[0]
    return effect


def _is_one_card_from_hand(price: tree.Effect) -> bool:
    """A price of one such card is asked for even if it cannot be paid, to give nothing away."""
    cards = getattr(price, "cards", None)
    return isinstance(cards, tree.CardSet) and (cards.zone, cards.count) == ("hand", 1)
