"""Durak from a chosen position."""

from cardloom.games.durak import Durak, bouts
from cardloom.games.durak.pack import PACK
from cardloom.table import Card, Move, Table

BY_KEY = {card.key: card for card in PACK}


def position(*hands, talon="", trump="hearts", **options):
    """Seat 0 leads. The talon is written from its top card to the turn-up."""

    def cards(keys):
        return [BY_KEY[key] for key in keys.split()]

    class Arranged(Durak):
        def deal(self, table):
            for seat, hand in enumerate(hands):
                table["hand", seat].push(*cards(hand))
            table["turnup"].push(*cards(talon)[-1:])
            table["talon"].push(*cards(talon)[-2::-1])
            table.vars.update(trump=trump, out=(), ending=None, fool=None)
            table.vars.update(six_passed=False, six_in_play=bool(talon))
            bouts.begin(table, 0)

    return Table(Arranged(seats=len(hands), **options), "arranged")


def move(text):
    kind, *card = text.split()
    return Move(kind, *map(Card.parse, card))


def play(table, *moves):
    for text in moves:
        table.apply(table.turn, move(text))
    return table


def legal(table):
    return [f"{m.kind} {m.card.key}" if m.card else m.kind for m in table.legal(table.turn)]


def held(table, seat):
    return " ".join(card.key for card in table["hand", seat])
