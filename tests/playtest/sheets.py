"""Small projects with equal cards, one for each way of coming by a card, and cards to plant."""

import csv
import io

from tests.support import script, shape, write

STALL = """
from cardloom.bots import Bot
from cardloom.table import Game, Move, Option, Result, Stack

class Shopper(Bot):
    '''Buys the most points, and avoids a card with none.'''

    def choose(self, view, sample):
        moves = sorted(view.legal, key=lambda move: (self.merit(view, move), repr(move)))
        best = [move for move in moves if self.merit(view, move) == self.merit(view, moves[-1])]
        return self.chance(view).choice(best)

    def merit(self, view, move):
        card = move.card or (view[move["pile"][1:]].top if move.args else None)
        return self.value(card) if card else 0.5

    def value(self, card):
        return card["points"]

class Snob(Shopper):
    '''Buys the dearest.'''

    def value(self, card):
        return card["cost"]

class Stall(Game):
    '''Six times, roll for coins and buy a card. The most points, with one more roll, win.'''

    min_seats = max_seats = 2
    bots, opponent = {"shopper": Shopper, "snob": Snob}, "shopper"
    scored, backwards, by_pile, edge = Option(False), Option(False), Option(False), Option(0)

    def kinds(self):
        return sorted({card.name: card for card in self.cards}.items(), reverse=self.backwards)

    def stacks(self):
        yield from (Stack(name) for name, _ in self.kinds())
        yield from (Stack("bag", owner=seat) for seat in (0, 1))

    def deal(self, table):
        for name, card in self.kinds():
            table[name].push(*(card.copy() for _ in range(12)))
        table.vars.update(coins=table.random.randint(2, 7), turns=0)

    def moves(self, table, seat):
        cards = [card for _, card in self.kinds() if card["cost"] <= table.vars["coins"]]
        buys = [Move("buy", table[card.name].top) for card in cards]
        if self.by_pile:
            buys = [Move("buy", pile="#" + card.name) for card in cards]
        return [*buys, Move("pass")]

    def play(self, table, seat, move):
        if move.kind == "buy":
            table[move["pile"][1:] if self.by_pile else move.card.name].move(table["bag", seat])
        table.vars.update(coins=table.random.randint(2, 7), turns=table.vars["turns"] + 1)
        table.next_turn()

    def result(self, table):
        if table.vars["turns"] < 12:
            return None
        scores = [sum(card["points"] for card in table["bag", seat]) for seat in (0, 1)]
        scores[0] += self.edge + table.vars["coins"] - 4.5
        if any(card.name == "Deed" for card in self.cards):
            for seat in (0, 1):
                scores[seat] -= 100 * all(card.name != "Deed" for card in table["bag", seat])
        return Result(scores=scores) if self.scored else Result([int(scores[1] > scores[0])])
"""

_NAMES = "Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel"
HEADINGS = {
    "market": "name cost points copies",
    "deck-builder": "name kind cost start rules copies",
    "draft": "name kind rules copies",
    "battler": "name kind cost attack health rules copies",
}
FAIR = {
    "market": [(name, 2 + n // 2, 2 + n // 2, 1) for n, name in enumerate(_NAMES)],
    "deck-builder": [
        ("Penny", "Treasure", "", 6, "1 coin", 12),
        *((name, "Land", 3, "", "Worth 3 points.", 4) for name in _NAMES),
    ],
    "draft": [(name, "Tree", "Worth 3 points.", 4) for name in _NAMES],
    "battler": [(name, "Creature", 1, 2, 2, "", 2) for name in _NAMES],
}
STRONG = {
    "market": ("Giant", 3, 9, 1),
    "deck-builder": ("Giant", "Land", 3, "", "Worth 9 points.", 4),
    "draft": ("Giant", "Tree", "Worth 9 points.", 4),
    "battler": ("Giant", "Creature", 1, 6, 4, "", 2),
}
USELESS = {
    "market": ("Stump", 4, 0, 1),
    "deck-builder": ("Stump", "Land", 3, "", "", 4),
    "draft": ("Stump", "Tree", "", 4),
    "battler": ("Stump", "Spell", 1, "", "", "Gain 0 life.", 2),
}
_OPTIONS = {
    "deck-builder": "empty_piles = 2",
    "draft": "rounds = 1\nhand = 4",
    "battler": "life = 8\nhand = 1\nenergy = 2",
}


def project(folder, kind, rows):
    headings, sheet = HEADINGS[kind].split(), io.StringIO()
    csv.writer(sheet).writerows([headings, *rows])
    columns = [f"{each}: Text" for each in headings[:1]] + ["copies: Number"]
    columns += ["cost: Number", "points: Number"] if kind == "market" else []
    deck = script(shape("Text", x=9, y=20, size=9, text="[name]"), columns=columns)
    files = {"deck.goblin": deck.replace("  Front:", "  count: [copies]\n  Front:", 1)}
    if kind == "market":
        files["game.py"] = STALL
    else:
        files["cardloom.toml"] = f'[rules]\nkit = "{kind}"\n{_OPTIONS[kind]}\n'
    return write(folder, {**files, "Cards.csv": sheet.getvalue()})


def planted(folder, kind):
    return project(folder, kind, [*FAIR[kind], STRONG[kind], USELESS[kind]])
