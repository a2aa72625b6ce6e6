"""Games for the terminal to draw, and matches of them."""

from pathlib import Path

import cardloom
from cardloom.catalog import find_game
from cardloom.games.durak.pack import PACK
from cardloom.table import Table
from cardloom.terminal.match import Match
from tests.durak.positions import play, position

DUEL = str(Path(cardloom.__file__).parent / "templates" / "duel")
SMALL_GAMES = str(Path(__file__).parents[1] / "table" / "small_games.py")

HOSTILE = """
from cardloom.table import *

class Hostile(Game):
    title = "Title\\x1b[2J"

    def stacks(self):
        yield Stack("hand", owner=0, private=True, gravity=Gravity.WEST, label="\\x1b]0;x\\x07")

    def deal(self, table):
        table["hand", 0].push(Card.named("火の玉ドラゴン", cost=3, text="Burn\\x1b[31m all"))
        table["hand", 0].push(Card.named("Café\\x1b[5m\\x9b", cost=1))

    def moves(self, table, seat):
        return [Move("play", card) for card in table["hand", 0]]

    def play(self, table, seat, move):
        table["hand", 0].remove(move.card)
        table.announce("play", "{card}", card=move.card)
        assert move.card["cost"] == 3, "a fault in the rules"
"""


def match_of(name, seats=None, seed="1", **options):
    game = find_game(name)(seats=seats, **options)
    return Match(Table(game, seed), [None] * game.seats)


def durak_holding(count):
    """Seat 1 holds `count` cards, and must answer an attack."""
    if count == 6:
        table = position("7S 7D 8C 9C AC KC", "10S 6S 10H 7C 9D 6D 6C", talon="AS KS QH")
        return play(table, "attack 7S", "beat 10S", "attack 7D")
    rest = [card.key for card in PACK if card.key != "9S"]
    theirs = " ".join(["9S", *rest[count : count + 2]])
    talon = " ".join(rest[count + 2 :][:1])
    return play(position(theirs, " ".join(rest[:count]), talon=talon), "attack 9S")
