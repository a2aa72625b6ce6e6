"""Small games with one right way to play, and a way to play them."""

from cardloom.session import Session
from cardloom.table import LOST, WON, Card, Game, Move, Question, Result, Stack, Table
from tests.support import script, write


def numbered(count=8):
    return [Card.named(f"Card {n}", power=n) for n in range(1, count + 1)]


class Highest(Game):
    """Each seat plays one of its three cards, and the highest wins."""

    min_seats, max_seats = 2, 5

    def stacks(self):
        yield Stack("deck", self.cards or numbered(15), hidden=True)
        for seat in range(self.seats):
            yield Stack("hand", owner=seat, private=True)
            yield Stack("played", owner=seat, private=True)

    def deal(self, table):
        table["deck"].shuffle()
        for hand in table.group("hand"):
            table["deck"].move(hand, 3)

    def moves(self, table, seat):
        return [Move("play", card) for card in table["hand", seat]]

    def play(self, table, seat, move):
        table["hand", seat].move_card(move.card, table["played", seat])
        table.next_turn()

    def powers(self, table):
        piles = table.group("played")
        return [pile[0]["power"] for pile in piles] if all(piles) else None

    def result(self, table):
        if powers := self.powers(table):
            return Result([powers.index(max(powers))])
        return None


class LowestScore(Highest):
    def result(self, table):
        if powers := self.powers(table):
            return Result([powers.index(min(powers))], scores=powers)
        return None


class Together(Highest):
    """All win if they play enough between them."""

    def result(self, table):
        if powers := self.powers(table):
            return WON if sum(powers) >= 10 * self.seats else LOST
        return None


class Alone(Highest):
    """Nobody wins or loses: there is only a score."""

    min_seats = max_seats = 1

    def result(self, table):
        return Result(scores=powers) if (powers := self.powers(table)) else None


class Asked(Highest):
    """All at once throw away up to two cards. The highest average of what is left wins."""

    def deal(self, table):
        super().deal(table)
        hands = table.group("hand")
        asked = {n: Question("Throw away", hand, count=(0, 2)) for n, hand in enumerate(hands)}
        for seat, cards in table.ask_together(asked).items():
            for card in cards:
                hands[seat].move_card(card, table["deck"])

    def result(self, table):
        hands = table.group("hand")
        return Result(scores=[sum(card["power"] for card in hand) / len(hand) for hand in hands])


def played(game, bots, seed):
    session = Session(Table(game, seed), dict(enumerate(bots)))
    while not session.table.result and session.play_bot():
        pass
    return session.table


RULES = """
from tests.learning.games import Highest


class Project(Highest):
    pass
"""


def project(folder, powers=range(1, 13)):
    """`Highest`, with its cards in a sheet."""
    rows = "".join(f"Card {n},{power}\n" for n, power in enumerate(powers, 1))
    deck = script(columns=["name: Text", "power: Number"])
    files = {"deck.goblin": deck, "Cards.csv": "name,power\n" + rows, "game.py": RULES}
    return write(folder, files)
