"""A battler's deal, turns and fights."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final

from cardloom.games.kits.battler.decks import decks_for
from cardloom.games.kits.interpreter.actions import Damage, Pending
from cardloom.games.kits.interpreter.resolution import Resolution, Thing, includes
from cardloom.games.kits.interpreter.scores import Scores
from cardloom.games.kits.turns import END_TURN, Turns
from cardloom.table import Card, Move, Seat, Stack

_UNREACHABLE: Final = frozenset({"Hidden", "be attacked"})


class BattlerReader(Scores):
    def is_creature(self, card: Card) -> bool:
        return "creature" in self.definition(card).kinds

    def attacks_left(self, card: Card, traits: frozenset[str]) -> int:
        """In this turn, which is its player's."""
        own, turn = self.position.vars_of(card), self.vars["turn"]
        if "attack" in traits or (own.get("entered") == turn and "Swift" not in traits):
            return 0
        when, made = own.get("attacks", (turn, 0))
        return (2 if "Twice" in traits else 1) - (made if when == turn else 0)

    def targets(self, seat: int, *, flying: bool) -> list[Thing]:
        """What a creature of this seat may attack."""
        enemies = [(card, self.traits(card)) for card in self.position["play", 1 - seat].cards]
        in_reach = [
            (card, traits)
            for card, traits in enemies
            if _UNREACHABLE.isdisjoint(traits) and (flying or "Flying" not in traits)
        ]
        guards: list[Thing] = [card for card, traits in in_reach if "Guard" in traits]
        return guards if guards and not flying else [*(c for c, _ in in_reach), Seat(1 - seat)]


class BattlerTurn(BattlerReader, Turns):
    def start(self) -> None:
        table, options = self.table, self.options
        lists: Mapping[str, Mapping[str, int]] = getattr(self.game, "deck_lists", {})
        for seat, (name, cards) in enumerate(decks_for(self.library, lists, options)):
            life = {"life": options["life"], "fatigue": 0}
            table.vars_of(seat).update({**life, "energy": 0, "max energy": 0})
            deck = table["deck", seat]
            deck.cards = [each for card, copies in cards.items() for each in card.make(copies)]
            deck.shuffle()
            deck.draw(table["hand", seat], min(options["hand"], options["hand_limit"]))
            if name:
                table.announce("deck", "{seat} took the deck {name}", seat=seat, name=name)
        self.begin_turn(0, 0)

    # Moves

    def moves(self, seat: int) -> list[Move]:
        table = self.table
        board, energy = table["play", seat].cards, table.vars_of(seat)["energy"]
        has_room = len(board) < self.options["board"]
        moves = [
            Move("play", card)
            for card in table["hand", seat].cards
            if self.stat(card, "cost") <= energy and (has_room or not self.is_creature(card))
        ]
        targets: dict[bool, list[Thing]] = {}
        for card in board:
            traits = self.traits(card)
            if self.attacks_left(card, traits) > 0 and self.stat(card, "attack") > 0:
                if (flying := "Flying" in traits) not in targets:
                    targets[flying] = self.targets(seat, flying=flying)
                moves += [Move("attack", card, target) for target in targets[flying]]
        return [*moves, *self.uses(seat), END_TURN]

    def usable(self, card: Card, seat: int) -> list[int]:
        abilities, indices = self.definition(card).activated, super().usable(card, seat)
        can_attack = indices and self.attacks_left(card, self.traits(card)) > 0
        return [n for n in indices if can_attack or not abilities[n].instead_of_attack]

    def make(self, seat: int, move: Move) -> None:
        card = move.card
        if card is None:
            self.table.announce("end_turn", "{seat} ended the turn", seat=seat)
        elif move.kind == "attack":
            assert isinstance(move.onto, Card | Seat)
            self._attack(card, seat, move.onto)
        elif move.kind == "use":
            if self.definition(card).activated[move["ability"]].instead_of_attack:
                self._count_attack(card)
            self.use(card, seat, move["ability"])
        else:
            self.table.vars_of(seat)["energy"] -= self.stat(card, "cost")
            self.play_card(card, seat)
        if card and move.kind != "attack":
            self.settle([])
        if card is None or not self.count_move(seat):
            self.end_turn()

    def play_card(
        self, card: Card, seat: int, times: int = 1, by: Resolution | None = None
    ) -> bool:
        """A spell is never in play: it waits in `cast` while it resolves."""
        if self.is_creature(card):
            return super().play_card(card, seat, times, by)
        source, cast = self.table.stack_of(card), self.table["cast", seat]
        if source is None:
            return False
        self._move(card, source, cast, "top", {})
        self.table.vars_of(card).clear()
        for _ in range(times):
            self.tell("play", "{seat} played {card}", by, seat=seat, card=card)
            self.resolve_play(card, seat, by, enters=False)
        if includes(cast.cards, card):
            cast.move_card(card, self.table["discard", seat])
        return True

    # Fighting

    def _count_attack(self, card: Card) -> None:
        own, turn = self.table.vars_of(card), self.vars["turn"]
        when, made = own.get("attacks", (turn, 0))
        own["attacks"] = turn, made + 1 if when == turn else 1

    def _spend(self, card: Card, keyword: str) -> None:
        own = self.table.vars_of(card)
        own["spent"] = [*own.get("spent", ()), keyword]

    def _attack(self, card: Card, seat: int, target: Thing) -> None:
        enemy, defender = 1 - seat, target if isinstance(target, Card) else None
        self._count_attack(card)
        if "Hidden" in self.traits(card):
            self._spend(card, "Hidden")
        if defender:
            self.table.announce("attack", "{card} attacked {onto}", card=card, onto=defender)
        else:
            self.table.announce("attack", "{card} attacked {seat}", card=card, seat=enemy)
        self.unaffected.clear()
        self.settle(self.notice("attack", seat, card) + self.notice("attacked", enemy, defender))
        is_gone = defender is not None and not self.is_in_play(defender, enemy)
        is_warded = defender is None and enemy in self.unaffected
        if is_gone or is_warded or self.is_decided or not self.is_in_play(card, seat):
            return
        hits = [Damage(Resolution(card, seat), target, self.stat(card, "attack"))]
        if defender:
            hits.append(Damage(Resolution(defender, enemy), card, self.stat(defender, "attack")))
        self.strike(hits)

    def damage_card(self, card: Card, amount: int, now: Resolution, due: Pending) -> int:
        seat = next((seat for seat in (0, 1) if self.is_in_play(card, seat)), None)
        if amount <= 0 or seat is None:
            return 0
        own, traits, keywords = self.table.vars_of(card), self.traits(card), self.traits(now.card)
        if "be damaged" in traits or "Shield" in traits:
            if "be damaged" not in traits:
                self._spend(card, "Shield")
            self.tell("shield", "{card} ignored the damage", now, card=card)
            return 0
        excess = amount - max(self.stat(card, "health"), 0)
        own["damage"] = own.get("damage", 0) + amount
        if "Venom" in keywords:
            own["poisoned"] = True
        self.tell("damage", "{card} took {amount} damage", now, card=card, amount=amount)
        due += self.notice("damaged", seat, card, amount, now)
        if "Pierce" in keywords and seat != now.controller:
            self.damage_player(seat, excess, now, due)
        return amount

    def settle(self, due: Pending) -> None:
        """One death can lead to another, when a card gave the others health."""
        while dead := list(filter(self._is_dead, self._creatures())):
            due = due + self.transfer(dead, "destroy", "discard", None, None)[1]
        super().settle(due)

    def _creatures(self) -> tuple[Card, ...]:
        first = self.active
        return self.table["play", first].cards + self.table["play", 1 - first].cards

    def _is_dead(self, card: Card) -> bool:
        own = self.table.vars_of(card)
        if "damage" in own or "changes" in own or "health" in self.library.continuous:
            return self.stat(card, "health") <= 0 or "poisoned" in own
        return False

    # Turns

    def open_turn(self, seat: int) -> None:
        own = self.table.vars_of(seat)
        level = min(own["max energy"] + 1, self.options["energy"])
        own.update({"energy": level, "max energy": level})
        self._wear_off()
        self.settle([])
        self.fire("turn start", seat)
        if not self.is_decided:
            self.draw(seat, 1, None)
        if "health" in self.library.continuous:
            self.settle([])

    def _wear_off(self) -> None:
        """Health that was given for a while takes its share of the damage with it."""
        turn = self.vars["turn"]
        for card in self._creatures():
            own = self.table.vars_of(card)
            if own.get("damage"):
                ended = [each for each in own.get("changes", ()) if each[3] == turn - 1]
                lost = sum(max(each[2], 0) for each in ended if each[:2] == ("health", "add"))
                own["damage"] = 0 if self.options["heals"] else max(own["damage"] - lost, 0)

    def close_turn(self, seat: int) -> None:
        self.fire("turn end", seat)

    # What the interpreter asks of a kit

    def draw(self, seat: int, count: int, now: Resolution | None) -> Sequence[Card]:
        table, own, drawn = self.table, self.table.vars_of(seat), list[Card]()
        deck, hand = table["deck", seat], table["hand", seat]
        for _ in range(count):
            if not self.is_alive(seat):
                break
            if not deck.cards:
                fatigue = own["fatigue"] + 1
                own.update(fatigue=fatigue, life=max(own["life"] - fatigue, 0))
                text = "{seat} had no card to draw, and lost {amount} life"
                self.tell("fatigue", text, now, seat=seat, amount=fatigue)
            elif len(hand) < self.options["hand_limit"]:
                drawn += deck.draw(hand)
            else:
                (card,) = deck.draw(table["discard", seat])
                text = "{seat} had a full hand, so {card} was discarded"
                self.tell("overdraw", text, now, seat=seat, card=card)
        self.after_drawing(seat, drawn, now)
        return drawn

    def restock(self, seat: int, wanted: int) -> None:
        """A discard pile never becomes a deck."""

    def refill_of(self, seats: Sequence[int]) -> Sequence[Card]:
        return ()

    def destination(self, zone: str, seat: int, card: Card) -> Stack | None:
        stack = self.stack(zone, seat)
        if includes(stack.cards, card):
            return stack
        if zone == "play" and (len(stack) >= self.options["board"] or not self.is_creature(card)):
            return None
        if zone == "hand" and len(stack) >= self.options["hand_limit"]:
            self.tell("overdraw", "{seat} had a full hand", None, seat=seat)
            return self.table["discard", seat]
        return stack

    def enter(self, card: Card, seat: int) -> None:
        super().enter(card, seat)
        self.table.vars_of(card)["entered"] = self.vars["turn"]

    def can_be_chosen(self, card: Card) -> bool:
        return self.traits(card).isdisjoint(("Hidden", "be chosen"))

    def gain(self, seat: int, resource: str, amount: int, now: Resolution | None) -> Pending:
        if resource == "max energy":
            own: Any = self.table.vars_of(seat)
            amount = min(amount, max(self.options["energy"] - own[resource], 0))
        return super().gain(seat, resource, amount, now)
