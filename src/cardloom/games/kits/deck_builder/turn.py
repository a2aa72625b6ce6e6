"""A deck-builder's deal and turns.

The variable `supply` names the stacks of `piles` and `slots`. A seat's `owned` lists the keys of
all its cards, which anyone who watched could count.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.games.kits.deck_builder.supply import by_cost, pile_name, plan_supply
from cardloom.games.kits.definitions import UNSEEN, Definition
from cardloom.games.kits.interpreter.resolution import Resolution, includes, without
from cardloom.games.kits.interpreter.scores import ScoreLine, Scores
from cardloom.games.kits.interpreter.triggers import Occurrence
from cardloom.games.kits.options import kinds_of
from cardloom.games.kits.turns import END_TURN, Turns
from cardloom.table import Card, Look, Move, Stack, View

PLAY_TREASURES: Final = Move("play_treasures")
_PILES_ACROSS: Final = 7


class DeckBuilderReader(Scores):
    hides_owned = False
    _is_scoring = False

    @property
    def staying(self) -> frozenset[str]:
        return kinds_of(self.options["stays"])

    def is_action(self, card: Definition) -> bool:
        return "action" in card.kinds or not (
            "treasure" in card.kinds or card.kinds.isdisjoint(self.staying)
        )

    def supply(self) -> list[Card]:
        position = self.position
        piles = [position[name].cards for name in self.vars["supply"]]
        return [cards[-1] for cards in piles if cards]

    def empty_piles(self) -> int:
        return sum(not self.position[name].cards for name in self.vars["piles"])

    def cards_in(self, zone: str, seats: Sequence[int]) -> Sequence[Card]:
        if zone == "owned" and isinstance(self.position, View):
            keys = [key for seat in seats for key in self.position.vars_of(seat).get("owned", ())]
            return [self.library.by_key.get(key, UNSEEN).card for key in keys]
        return super().cards_in(zone, seats)

    def lines(self) -> list[ScoreLine]:
        self._is_scoring = True
        lines = self.score_lines([self.cards_in("owned", [n]) for n in range(self.game.seats)])
        self._is_scoring = False
        return lines

    def scores(self) -> list[int]:
        scores = [self.position.vars_of(seat)["points"] for seat in range(self.game.seats)]
        for seat, _, points in self.lines():
            scores[seat] += points
        return scores

    def resource(self, seat: int, name: str) -> int:
        if name == "points" and not self._is_scoring:
            return self.scores()[seat]
        return super().resource(seat, name)

    def end_pile(self) -> str:
        """Its stack's name, if there is one. An edit may have renamed its card."""
        card = self.library.called(self.options["end_pile"])
        name = pile_name(card.name) if card else ""
        return name if name in self.vars["piles"] else self.vars["end_pile"] if card else ""


class DeckBuilderTurn(DeckBuilderReader, Turns):
    _attack: Card | None = None

    @cached_property
    def _new_owners(self) -> set[int]:
        return set()

    # The deal

    def start(self) -> None:
        table, seats = self.table, range(self.game.seats)
        self._deal_supply()
        for seat in seats:
            life = self.options["life"]
            table.vars_of(seat).update(coins=0, actions=0, buys=0, points=0, turns=0, life=life)
            cards = [c for d in self.library.playable for c in d.make(d.numbers.get("start", 0))]
            table["deck", seat].cards = cards
            table["deck", seat].shuffle()
            table["deck", seat].draw(table["hand", seat], self.options["hand"])
        self._new_owners.update(seats)
        self.begin_turn(0, 0)

    def _deal_supply(self) -> None:
        table, options = self.table, self.options
        fixed, others, spare = plan_supply(self.library, options, self.game.seats)
        if options["piles"]:
            table.random.shuffle(others)
            del others[options["piles"] :]
        slots = [f"slot{number + 1}" for number in range(options["market"])]
        piles: dict[str, list[Card]] = {}
        for card in sorted(fixed if slots else fixed + others, key=by_cost):
            piles.setdefault(pile_name(card.name), []).extend(card.make(spare[card]))
        for index, name in enumerate([*piles, *slots]):
            line, place = divmod(index, _PILES_ACROSS)
            look = Look(piles[name][0].name if name in piles else "")
            stack = Stack(name, at=(1.1 * place, 1.25 * line), look=look)
            table.add_stack(stack).cards = piles.get(name, ())
        ender = self.library.called(options["end_pile"])
        end_pile = pile_name(ender.name) if ender else ""
        table.vars.update(piles=[*piles], slots=slots, supply=[*piles, *slots], ran_out=False)
        table.vars["end_pile"] = end_pile if end_pile in piles else ""
        if slots:
            table["stock"].cards = [each for card in others for each in card.make(spare[card])]
            table["stock"].shuffle()
            for name in slots:
                self.after_leaving(table[name])

    # Moves

    def moves(self, seat: int) -> list[Move]:
        hand, own = self.table["hand", seat].cards, self.table.vars_of(seat)
        definition = self.definition
        if self.vars["phase"] == "action":
            actions = hand if self._has_left(own, "actions") else ()
            plays = [Move("play", card) for card in actions if self.is_action(definition(card))]
            return [*plays, *self.uses(seat), PLAY_TREASURES]
        plays = [Move("play", card) for card in hand if "treasure" in definition(card).kinds]
        coins = own["coins"]
        buys = [
            Move("buy", card)
            for card in (self.supply() if self._has_left(own, "buys") else ())
            if self.stat(card, "cost") <= coins and "cost" in definition(card).numbers
        ]
        return [*plays, *self.uses(seat), *buys, END_TURN]

    def _has_left(self, own: Any, resource: str) -> bool:
        return bool(own[resource] or not self.options[resource])

    def make(self, seat: int, move: Move) -> None:
        card, own = move.card, self.table.vars_of(seat)
        if move.kind == "end_turn":
            self.table.announce("end_turn", "{seat} ended the turn", seat=seat)
            self.end_turn()
            return
        if card is None:
            self.table.vars["phase"] = "buy"
            self.table.announce("phase", "{seat} went on to buy", seat=seat)
        elif move.kind == "buy":
            self._buy(card, seat)
        elif move.kind == "use":
            self.use(card, seat, move["ability"])
        else:
            if self.vars["phase"] == "action" and own["actions"]:
                own["actions"] -= 1
            self.play_card(card, seat)
        self._go_on(seat)
        is_spent = move.kind == "buy" and len(self.moves(seat)) == 1
        if not self.count_move(seat) or is_spent:
            self.end_turn()

    def _go_on(self, seat: int) -> None:
        """With no action to play, the treasures play themselves."""
        if self.vars["phase"] == "action":
            if len(self.moves(seat)) > 1:
                return
            self.table.vars["phase"] = "buy"
        played: set[int] = set()
        while (
            self.is_alive(seat) and not self.is_decided and (cards := self._treasures(seat, played))
        ):
            played.update(map(id, cards))
            self._play_treasures(cards, seat)

    def _treasures(self, seat: int, played: set[int]) -> list[Card]:
        """One that has come back to the hand waits to be played, or it might never stop."""
        hand = [(card, self.definition(card)) for card in self.table["hand", seat].cards]
        return [c for c, d in hand if "treasure" in d.kinds and not d.asks and id(c) not in played]

    def _play_treasures(self, cards: Sequence[Card], seat: int) -> None:
        """Those that only give coins share one line of the log."""
        table = self.table
        hand, play, own = table["hand", seat], table["play", seat], table.vars_of(seat)
        is_watched = not self.library.noticed.isdisjoint(("play", "enter", "attack", "attacked"))
        plain = [] if is_watched else [c for c in cards if self.definition(c).coins is not None]
        if plain:
            coins = sum([self.definition(card).coins or 0 for card in plain])
            hand.cards = without(hand.cards, plain)
            play.cards += tuple(plain)
            own["coins"] += coins
            if self.has_log:
                text = "{seat} played {cards} for " + counted(coins, "coin")
                table.announce("treasures", text, seat=seat, cards=plain)
        for card in without(cards, plain) if len(plain) < len(cards) else ():
            if includes(hand.cards, card) and not self.is_decided:
                self.play_card(card, seat)

    def _buy(self, card: Card, seat: int) -> None:
        table, own, cost = self.table, self.table.vars_of(seat), self.stat(card, "cost")
        own.update(coins=own["coins"] - cost, buys=max(own["buys"] - 1, 0))
        table.announce("buy", "{seat} bought {card}", seat=seat, card=card)
        source = next(table[name] for name in self.vars["supply"] if table[name].top is card)
        self._move(card, source, table["discard", seat], "top", {})
        self.settle(self.notice("buy", seat, card) + self.notice("gain", seat, card))

    # Turns

    def open_turn(self, seat: int) -> None:
        own, options = self.table.vars_of(seat), self.options
        own.update(
            actions=own["actions"] + options["actions"],
            buys=own["buys"] + options["buys"],
            turns=own["turns"] + 1,
        )
        self.table.vars["phase"] = "action"
        self.fire("turn start", seat)
        self._go_on(seat)

    def close_turn(self, seat: int) -> None:
        """Cards that reach the hand at the end of the turn stay for the next."""
        table = self.table
        play, hand, turn = table["play", seat], table["hand", seat], self.vars["turn"]
        held = hand.cards
        self.fire("turn end", seat)
        fresh = () if hand.cards is held else without(hand.cards, held)
        waiting = {each["source"] for each in self.vars.get("later", ()) if each["until"] > turn}
        staying = self.staying
        kept = [
            card
            for card in (play.cards if waiting or staying else ())
            if self.definition(card).kinds & staying or table.vars_of(card).get("mark") in waiting
        ]
        gone = [*without(play.cards, kept), *without(hand.cards, fresh)]
        for card in gone:
            table.vars_of(card).clear()
        play.cards, hand.cards = kept, fresh
        table["discard", seat].cards += tuple(gone)
        table.vars_of(seat).update(coins=0, actions=0, buys=0)
        table["deck", seat].draw(hand, self.options["hand"], refill=table["discard", seat])

    def ending(self) -> str:
        end_pile, limit = self.end_pile(), self.options["empty_piles"]
        if end_pile and not self.table[end_pile].cards:
            return f"The {end_pile} ran out."
        if self.vars["ran_out"]:
            return "The market ran out."
        if limit and (empty := self.empty_piles()) >= min(limit, self._piles_to_empty()):
            return f"{counted(empty, 'pile')} ran out."
        return ""

    def _piles_to_empty(self) -> int:
        """With no row, a game of fewer piles than `empty_piles` ends when they are all gone."""
        return int(self.options["empty_piles"]) if self.vars["slots"] else len(self.vars["piles"])

    # What the interpreter asks of a kit

    def destination(self, zone: str, seat: int, card: Card) -> Stack | None:
        if zone != "supply":
            return self.stack(zone, seat)
        name = pile_name(self.definition(card).name)
        return self.table[name] if name in self.table else self.table["stock"]

    def after_leaving(self, source: Stack) -> None:
        is_gap = not source.cards and source.name in self.vars["slots"]
        if is_gap and not self.table["stock"].draw(source):
            self.table.vars["ran_out"] = True

    def after_changing_hands(self, seat: int) -> None:
        self._new_owners.add(seat)

    def listeners(self, happening: str) -> list[tuple[Card, int]]:
        if happening != "game end":
            return self.in_play()
        return [(card, n) for n in self.seats_from(0) for card in self.cards_in("owned", [n])]

    def before_effect(self, now: Resolution) -> None:
        if "attack" in self.definition(now.card).kinds:
            outer = self._attack, self.unaffected
            self._attack, self.unaffected = now.card, set()
            self.fire("attack", now.you, now.card)
            for seat in self.players("opponents", now):
                self.fire("attacked", seat)
            now.spared = frozenset(self.unaffected)
            self._attack, self.unaffected = outer

    def cause_of(self, event: Occurrence) -> Card:
        return (event.happening == "attacked" and self._attack) or super().cause_of(event)

    def publish(self) -> None:
        super().publish()
        for seat in self._new_owners:
            keys = sorted([card.key for card in self.cards_in("owned", [seat])])
            self.table.vars_of(seat)["owned"] = keys
