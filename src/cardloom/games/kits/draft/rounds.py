"""A draft's deal, picks and scoring.

A picked card waits in its seat's private `chosen` until all have picked. To the interpreter, each
pick is one turn, and it is every seat's.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.games.kits.definitions import Definition, Scoring
from cardloom.games.kits.interpreter.effects import Interpreter
from cardloom.games.kits.interpreter.resolution import Resolution, without
from cardloom.games.kits.interpreter.scores import ScoreLine, Scores
from cardloom.games.kits.options import items
from cardloom.table import Card, Move

MAX_PICKS: Final = 100
"""In one round. Only cards that go back to the hand can reach it."""


def wanted_hand(options: Mapping[str, Any], seats: int) -> int:
    """Past the list's end, its last number holds."""
    sizes = items(options["hand"])
    return int(sizes[min(seats - 2, len(sizes) - 1)])


def hand_size(options: Mapping[str, Any], seats: int, cards: int) -> int:
    return min(wanted_hand(options, seats), cards // (seats * int(options["rounds"])))


def passes_left(options: Mapping[str, Any], round_number: int) -> bool:
    direction: str = options["direction"]
    return direction == "left" or (direction == "alternate" and round_number % 2 == 1)


class DraftReader(Scores):
    shared = ("deck", "trash")
    owned = ("play", "aside")
    has_bonuses = True

    def next_turn_of(self, seat: int) -> int:
        return int(self.vars["turn"]) + 1

    def picks(self, seat: int) -> list[Card]:
        """Those of this round."""
        cards, vars_of = self.position["play", seat].cards, self.position.vars_of
        return [card for card in cards if "kept" not in vars_of(card)]

    def round_lines(self) -> list[ScoreLine]:
        picks = [self.picks(seat) for seat in range(self.game.seats)]
        bonuses = [
            ScoreLine(seat, self.definition(card).name, plus)
            for seat, cards in enumerate(picks)
            for card in cards
            if (plus := self.position.vars_of(card).get("plus"))
        ]
        return self.score_lines(picks, _scores_each_round) + bonuses

    def final_lines(self) -> list[ScoreLine]:
        cards = [self.position["play", seat].cards for seat in range(self.game.seats)]
        return self.score_lines(cards, lambda card, ability: ability.at_game_end)

    def wanted(self, seat: int) -> int:
        """How many cards a seat takes in this pick."""
        own: Mapping[str, Any] = self.position.vars_of(seat)
        return int(own["takes"])

    def is_picking(self, seat: int) -> bool:
        position = self.position
        return len(position["chosen", seat]) < self.wanted(seat) and len(position["hand", seat]) > 0


def _scores_each_round(card: Card, ability: Scoring) -> bool:
    return not ability.at_game_end


class DraftRounds(DraftReader, Interpreter):
    def start(self) -> None:
        table, library, seats = self.table, self.library, self.game.seats
        table["deck"].cards = [
            c for each in library.playable for c in each.make(library.copies(each))
        ]
        table["deck"].shuffle()
        size = hand_size(self.options, seats, len(table["deck"]))
        if size < wanted_hand(self.options, seats):
            text = f"With {counted(len(table['deck']), 'card')}, hands shrink to {size}"
            table.announce("hands", text)
        table.vars.update(round=0, hand=size)
        table.turn = None
        for seat in range(seats):
            table.vars_of(seat).update(points=0, takes=1)
        self._begin_round()
        self._go_on()

    # Picking

    def moves(self, seat: int) -> list[Move]:
        if not self.is_picking(seat):
            return []
        table = self.table
        hand = table["hand", seat].cards
        moves = [Move("pick", card) for card in hand]
        if self.wanted(seat) == 1 and len(hand) > 1:
            cards = table["play", seat].cards
            moves += [Move("use", card) for card in cards if self._extra_pick(card)]
        return moves

    def _extra_pick(self, card: Card) -> int:
        extra = self.definition(card).extra_pick
        return extra.count if extra and extra.count > 1 and not self.is_silenced(card) else 0

    def make(self, seat: int, move: Move) -> None:
        table, card = self.table, move.card
        assert card
        if move.kind == "use":
            table.vars_of(seat)["takes"] = count = self._extra_pick(card)
            table.vars_of(card)["passed"] = True
            table.announce("use", f"{{seat}} used {{card}} to take {count}", seat=seat, card=card)
            return
        table["hand", seat].move_card(card, table["chosen", seat])
        table.announce("chosen", to=seat)
        self._go_on()

    def _go_on(self) -> None:
        """A hand's last card picks itself."""
        table, seats = self.table, range(self.game.seats)
        while not self.vars["over"]:
            picking = [seat for seat in seats if self.is_picking(seat)]
            if any(len(table["hand", seat]) > 1 for seat in picking):
                return
            for seat in picking:
                table["hand", seat].move(table["chosen", seat])
            self._finish_pick()

    def _finish_pick(self) -> None:
        table, count = self.table, self.game.seats
        # Nobody is always the first to resolve a card.
        order = self.seats_from(self.vars["turn"] % count)
        picks = [(seat, table["chosen", seat].cards) for seat in order]
        for seat, cards in picks:
            if cards:
                table["chosen", seat].move(table["play", seat], len(cards))
                table.announce("pick", "{seat} picked {cards}", seat=seat, cards=cards)
            for card in cards:
                self.enter(card, seat)
        for seat, cards in picks:
            table.vars["active"] = seat
            for card in cards:
                self.resolve_play(card, seat)
        for seat in order:
            self.fire("turn end", seat)
            if self.wanted(seat) > 1:
                self._pass_on_used(seat)
        table.pass_round("hand", 1 if passes_left(self.options, self.vars["round"]) else -1)
        table.vars["picks"] += 1
        if self.vars["picks"] >= MAX_PICKS:
            table.announce("limit", f"The round reached its limit of {MAX_PICKS} picks")
        elif any(table["hand", seat].cards for seat in order):
            self._begin_pick()
            return
        self._end_round()

    def _pass_on_used(self, seat: int) -> None:
        table = self.table
        table.vars_of(seat)["takes"] = 1
        for card in table["play", seat].cards:
            if "passed" in table.vars_of(card):
                table.vars_of(card).clear()
                table["play", seat].move_card(card, table["hand", seat])

    def _begin_pick(self) -> None:
        turn = self.table.vars["turn"] = self.vars["turn"] + 1
        self.expire(turn)
        self.fire_for_all("turn start")

    def resolve_play(
        self, card: Card, seat: int, by: Resolution | None = None, *, enters: bool = True
    ) -> None:
        if enters:
            self._take_bonus(card, seat)
        super().resolve_play(card, seat, by, enters=enters)

    def _take_bonus(self, card: Card, seat: int) -> None:
        """The earliest "your next Fish is worth more" that this card fits is used up."""
        vars_of = self.table.vars_of
        cards = self.table["play", seat].cards
        sources = [each for each in cards if self.definition(each).next_worth]
        for source in sorted(sources, key=lambda each: vars_of(each).get("order", 0)):
            if vars_of(source).get("order", 0) >= vars_of(card).get("order", 0):
                return
            bonus, own = self.definition(source).next_worth, vars_of(source)
            is_ready = bonus and not ("used" in own or "kept" in own or self.is_silenced(source))
            now = Resolution(source, seat)
            if bonus and is_ready and self.weight(card, bonus.filters, now):
                own["used"] = True
                vars_of(card).update(times=bonus.times, plus=bonus.plus)
                self.tell("bonus", "{card} is worth more", now, card=card)
                return

    # Rounds

    def _begin_round(self) -> None:
        table, seats = self.table, self.game.seats
        table.vars.update(round=self.vars["round"] + 1, picks=0)
        table.announce("round", f"Round {self.vars['round']} of {self.options['rounds']}")
        self.restock(0, seats * self.vars["hand"])
        size = min(self.vars["hand"], len(table["deck"]) // seats)
        for seat in range(seats):
            table["deck"].draw(table["hand", seat], size)
        self._begin_pick()

    def _end_round(self) -> None:
        table = self.table
        self.fire_for_all("round end")
        self._score(self.round_lines(), f"in round {self.vars['round']}")
        if self.vars["round"] >= self.options["rounds"]:
            self.fire_for_all("game end")
            self._score(self.final_lines(), "at the game's end", skips_none=True)
            table.vars["over"] = "The last round is over."
            return
        for seat in range(self.game.seats):
            play = table["play", seat]
            kept = [card for card in play.cards if self._stays(card, seat)]
            gone = without(play.cards, kept)
            for card in gone:
                table.vars_of(card).clear()
            for card in kept:
                table.vars_of(card)["kept"] = True
            play.cards = kept
            table["discard", seat].cards += tuple(gone)
            table["discard", seat].gather([table["hand", seat]])
        self._begin_round()

    def _stays(self, card: Card, seat: int) -> bool:
        """It scores at the game's end, or is counted by a set or a majority that does."""
        found: Definition = self.definition(card)
        ends = any(each.trigger.happening == "game end" for each in found.triggered)
        return (
            ends
            or any(each.at_game_end for each in found.scoring)
            or any(
                self.weight(card, filters, Resolution(bearer.card, seat))
                for bearer, filters in self.library.counted_at_game_end
            )
        )

    def _score(self, lines: Sequence[ScoreLine], when: str, *, skips_none: bool = False) -> None:
        for seat in range(self.game.seats):
            own = [line for line in lines if line.seat == seat]
            points = sum(line.points for line in own)
            self.table.vars_of(seat)["points"] += points
            if self.has_log and (own or not skips_none):
                text = f"{{seat}} scored {counted(points, 'point')} {when}"
                parts = [f"{self._printed_name(line.name)} {line.points}" for line in own]
                text += ": {parts}" if parts else ""
                self.table.announce("score", text, seat=seat, points=points, parts=parts)

    def _printed_name(self, name: str) -> str:
        found = self.library.called(name)
        return str(found.card) if found else name

    # What the interpreter asks of a kit

    def restock(self, seat: int, wanted: int) -> None:
        """The deck is everyone's, and so are the cards that refill it."""
        deck, spent = self.table["deck"], self.refill_of(())
        if len(deck) < wanted and spent:
            top, deck.cards = deck.cards, spent
            for each in range(self.game.seats):
                self.table["discard", each].clear()
            deck.shuffle()
            deck.cards += top

    def refill_of(self, seats: Sequence[int]) -> Sequence[Card]:
        return self.cards_in("discard", range(self.game.seats))

    def draw(self, seat: int, count: int, now: Resolution | None) -> Sequence[Card]:
        self.restock(seat, count)
        drawn = self.table["deck"].draw(self.table["hand", seat], count)
        self.after_drawing(seat, drawn, now)
        return drawn

    def might_hold(self, seat: int) -> Sequence[Card]:
        return [each.card for each in self.library.playable]
