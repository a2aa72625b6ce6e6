"""A battler's bot: it spends its energy, makes the trades that pay, and else hits the opponent."""

from __future__ import annotations

from typing import Any, ClassVar, Final

from cardloom.games.kits.battler.turn import BattlerReader
from cardloom.games.kits.bot import MAX_PLAYS, KitBot
from cardloom.games.kits.definitions import Definition, walk
from cardloom.games.kits.interpreter.purposes import Purpose, aim_of
from cardloom.games.kits.interpreter.resolution import Resolution
from cardloom.sentences import tree
from cardloom.table import Card, Move, Seat, View

_WINS: Final = 1000


class Fighter(KitBot):
    weights: ClassVar = {
        "life": 0.4,
        "energy": 0.8,
        "max energy": 1.5,
        "draw": 1.5,
        "damage": 1,
        "gain": 2,
        "change": 1.5,
        "discard": -1.2,
        "trash": -1.2,
        "destroy": 4,
    }

    def _reader(self, view: View) -> BattlerReader:
        game: Any = self.game
        return BattlerReader(game, view)

    def move(self, view: View, seat: int) -> Move:
        reader, (*moves, last) = self._reader(view), view.legal
        attacks = [move for move in moves if move.kind == "attack"]
        at_face = [move for move in attacks if isinstance(move.onto, Seat)]
        power = sum(reader.stat(move.card, "attack") for move in at_face if move.card)
        if power >= view.vars_of(1 - seat)["life"]:
            return at_face[0]
        plays = [(self._play_merit(reader, seat, m), m) for m in moves if m.kind != "attack"]
        merit, best = max(plays, key=lambda each: each[0], default=(0, last))
        if merit > 0 and view.vars["moves"] < MAX_PLAYS:
            return best
        threat = sum(reader.stat(card, "attack") for card in view["play", 1 - seat])
        in_danger = threat * 2 >= view.vars_of(seat)["life"]
        fights = [(self._fight_merit(reader, move, in_danger), move) for move in attacks]
        merit, best = max(fights, key=lambda each: each[0], default=(0, last))
        return best if merit > 0 else last

    def _play_merit(self, reader: BattlerReader, seat: int, move: Move) -> float:
        """The dearest card first, so that little energy is wasted."""
        assert move.card
        card, cost = self.library.of(move.card), reader.stat(move.card, "cost")
        if move.kind == "use":
            ability = card.activated[move["ability"]]
            forgone = reader.stat(move.card, "attack") if ability.instead_of_attack else 0
            return self.value(ability.effect, card) - forgone
        if "creature" in card.kinds:
            return cost + 1.5
        is_useful = self.card_value(card) >= 0 and self._has_targets(reader, seat, card)
        return cost + 1 if is_useful else 0

    def _has_targets(self, reader: BattlerReader, seat: int, card: Definition) -> bool:
        """Whether a spell would fall on more of the right side's creatures than the other's."""
        now = Resolution(card.card, seat)
        for node in walk(card.on_play):
            cards = getattr(node, "cards", None) or getattr(node, "target", None)
            if not (isinstance(cards, tree.CardSet) and isinstance(node, tree.Effect)):
                continue
            if cards.zone != "play" or cards.players:
                continue
            outcome, seats = aim_of(node, card).outcome, reader.players(cards.whose, now)
            boards = (reader.cards_in("play", [n]) if n in seats else () for n in (seat, 1 - seat))
            own, theirs = (len(reader.fitting(board, cards.filters, now)) for board in boards)
            if seats == [seat] or outcome != "bad":
                return bool(own or (theirs and not outcome))
            return theirs > (own if cards.pick in ("all", "random") else 0)
        return True

    def _fight_merit(self, reader: BattlerReader, move: Move, in_danger: bool) -> float:
        assert move.card
        card, target = move.card, move.onto
        if not isinstance(target, Card):
            return reader.stat(card, "attack") * (0.3 if in_danger else 0.8)
        gain, loss = self._harm(reader, card, target), self._harm(reader, target, card)
        return gain * (1.3 if "Guard" in reader.traits(target) else 1) - loss * 0.8

    def _harm(self, reader: BattlerReader, card: Card, target: Card) -> float:
        amount = reader.stat(card, "attack")
        is_deadly = amount > 0 and "Venom" in reader.traits(card)
        return self._damage_merit(reader, target, _WINS if is_deadly else amount)

    def _damage_merit(self, reader: BattlerReader, card: Card, amount: int) -> float:
        if "Shield" in reader.traits(card):
            return 1
        return self._body(reader, card) if amount >= reader.stat(card, "health") else amount / 3

    def _body(self, reader: BattlerReader, card: Card) -> float:
        stats = reader.stat(card, "attack") * 1.2 + reader.stat(card, "health") * 0.8
        return stats + len(reader.traits(card)) + max(self.card_value(self.library.of(card)), 0) / 2

    def worth(self, view: View, card: Card) -> float:
        reader = self._reader(view)
        return (
            self._body(reader, card) if reader.is_creature(card) else reader.stat(card, "cost") + 1
        )

    def merit(self, view: View, purpose: Purpose, card: Card) -> float:
        usual = super().merit(view, purpose, card)
        if purpose.verb == "damage":
            harm = self._damage_merit(self._reader(view), card, purpose.amount or 2)
            return harm if usual > 0 else -harm
        return usual if purpose.verb != "heal" or view.vars_of(card).get("damage") else 0.0

    def seat_merit(self, view: View, purpose: Purpose, seat: int) -> float:
        is_lethal = purpose.verb == "damage" and purpose.amount >= view.vars_of(seat)["life"]
        return super().seat_merit(view, purpose, seat) * (_WINS if is_lethal else 1)
