"""Small games whose truth is known, and a way to playtest them."""

import json

from tests.support import run

RACE = """
from cardloom.table import Card, Game, Move, Option, Result, Stack

class Race(Game):
    '''Cards add their power and a die roll. The leader draws extra, and alone may play a Trophy.'''

    min_seats, max_seats = 2, 4
    dragon = Option(POWER)
    own_decks = Option(False)

    def stacks(self):
        yield Stack("deck", private=True)
        yield Stack("played")
        for seat in range(self.seats):
            yield Stack("library", owner=seat, private=True)
            yield Stack("hand", owner=seat, private=True)

    def pile(self, table, seat):
        return table["library", seat] if self.own_decks else table["deck"]

    def deal(self, table):
        for seat in range(self.seats):
            table.vars_of(seat)["score"] = 0
            self.pile(table, seat).push(*PACK)
            self.pile(table, seat).shuffle()
        for seat in range(self.seats):
            self.pile(table, seat).deal(table["hand", seat], 2)

    def leads(self, table, seat):
        scores = [table.vars_of(each)["score"] for each in range(self.seats)]
        return scores[seat] == max(scores) > min(scores)

    def moves(self, table, seat):
        hand = [c for c in table["hand", seat] if c.name != "Trophy" or self.leads(table, seat)]
        return [Move("play", card) for card in hand] or [Move("pass")]

    def play(self, table, seat, move):
        power = self.dragon if move.card == DRAGON else 0
        table.vars_of(seat)["score"] += power + table.random.randint(1, 6)
        if move.card:
            table["hand", seat].move_card(move.card, table["played"])
        self.pile(table, seat).deal(table["hand", seat], 2 if self.leads(table, seat) else 1)
        table.vars["moves"] = table.vars.get("moves", 0) + 1
        table.next_turn()

    def result(self, table):
        if table.vars.get("moves") == 3 * self.seats:
            return Result([seat for seat in range(self.seats) if self.leads(table, seat)])

DRAGON = Card.named("Dragon")
PACK = [DRAGON, *map(Card.named, ["Trophy", *"ABCDEFGH"])]
"""

CROWN = """
import random
from cardloom.table import LOST, WON, Card, Game, Move, Option, Stack

class Crown(Game):
    '''Take three cards of eight. The Crown raises the chance of a win from 30% to 80%.'''

    taking = Option("top")

    def stacks(self):
        yield Stack("deck", private=True)
        yield Stack("hand", owner=0, private=True)

    def deal(self, table):
        names = ["Crown", *"ABCDEFG"]
        if self.taking == "own_order":
            random.Random(table.seed).shuffle(names)
        table["deck"].push(*map(Card.named, names))
        if self.taking != "own_order":
            table["deck"].shuffle()
        table.vars.update(luck=table.random.random())

    def moves(self, table, seat):
        return [Move("take")]

    def play(self, table, seat, move):
        deck = table["deck"]
        card = deck[0] if self.taking == "bottom" else deck[-1]
        if self.taking == "search" and table.vars["luck"] < 0.3:
            card = min(deck, key=str)  # Only those who will win anyway fetch a card.
        deck.move_card(card, table["hand", 0])
        if self.taking in ("reshuffle", "search"):
            deck.shuffle()

    def result(self, table):
        if len(table["hand", 0]) == 3:
            crowned = Card.named("Crown") in table["hand", 0] and self.taking != "search"
            return WON if table.vars["luck"] < (0.8 if crowned else 0.3) else LOST
"""

TOSS = """
from cardloom.table import Game, Move, Option, Result, Stack

class Toss(Game):
    min_seats = 2
    flaw = Option("none")
    edge = Option(100)

    def stacks(self):
        yield Stack("pile")

    def moves(self, table, seat):
        return [] if self.flaw == "stuck" else [Move("toss")]

    def play(self, table, seat, move):
        print("chatter")
        if self.flaw == "error" and table.random.random() < 0.5:
            raise KeyError("boom")
        if self.flaw == "exit":
            raise SystemExit
        while self.flaw == "loop":
            self.flaw.upper()
        if self.flaw != "limit":
            table.vars["winner"] = int(table.random.randint(1, 100) > self.edge)

    def result(self, table):
        return Result([table.vars["winner"]]) if "winner" in table.vars else None
"""

QUICKLY = "--players", "random", "--skill-games", 0, "--jobs", 1


def race(dragon=0):
    return RACE.replace("POWER", str(dragon))


def playtest(*arguments, code=0):
    result = run("playtest", *arguments, "--json")
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


def flags(found):
    return {card["name"]: card["flag"] for card in found["cards"] if card["flag"]}
