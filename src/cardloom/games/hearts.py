from collections.abc import Iterator

from cardloom.games.hearts_bot import Wary, points, strength
from cardloom.table import (
    Card,
    Counter,
    Game,
    Gravity,
    Look,
    Move,
    Option,
    Question,
    Refusal,
    Result,
    Stack,
    Suit,
    Table,
    View,
    standard_deck,
)

PASSES = (("to your left", 1), ("to your right", -1), ("across", 2), ("", 0))
TWO_OF_CLUBS = Card.parse("2C")


class Hearts(Game):
    """Take no hearts, at 1 point each, nor the queen of spades, at 13. The lowest score wins.

    Before each hand, pass three cards: left, then right, then across. Every fourth hand is held.
    The two of clubs leads. Follow suit if you can; the highest card of that suit takes the trick
    and leads the next. Aces are high. Unless you have nothing else, play no points on the first
    trick, and lead no heart until one has been played.

    Take all 26 points to shoot the moon: then everyone else scores them instead.
    """

    min_seats = max_seats = 4
    target = Option(100, (1, 50, 100), help="The score that ends the game; 1 is a single hand")
    bots, opponent, adviser = {"wary": Wary}, "wary", "wary"

    def stacks(self) -> Iterator[Stack]:
        yield Stack("deck", standard_deck(), hidden=True, at=None)
        yield Stack("trick", gravity=Gravity.WEST, size=(4.3, 1), step=1.1, look=Look(None))
        for seat in range(4):
            yield Stack(
                "hand",
                owner=seat,
                private=True,
                order=_by_suit,
                gravity=Gravity.WEST,
                size=(7, 1),
                step=(0.1, 0.5),
            )

    def deal(self, table: Table) -> None:
        table.vars.update(hands=0, scores=[0] * 4)
        self.deal_and_pass(table)

    def deal_and_pass(self, table: Table) -> None:
        deck, hands = table["deck"], table.group("hand")
        deck.gather([table["trick"]])
        deck.shuffle()
        for hand in hands:
            deck.move(hand, 13)
        table.vars.update(taken=[0] * 4, broken=False)
        where, step = PASSES[table.vars["hands"] % 4]
        if step:
            asked = {n: Question(f"Pass three cards {where}", hands[n], count=3) for n in range(4)}
            for seat, cards in table.ask_together(asked).items():
                for card in cards:
                    hands[seat].move_card(card, hands[(seat + step) % 4])
                table.announce("pass", "You got {cards}", to=(seat + step) % 4, cards=cards)
        table.turn = next(seat for seat in range(4) if TWO_OF_CLUBS in hands[seat].cards)

    def moves(self, table: Table, seat: int) -> list[Move]:
        hand, trick = table["hand", seat].cards, table["trick"].cards
        if len(trick) % 4:
            allowed = [card for card in hand if card.suit == trick[0].suit]
            allowed = allowed or [card for card in hand if len(hand) < 13 or not points(card)]
        elif len(hand) == 13:
            allowed = [card for card in hand if card == TWO_OF_CLUBS]
        else:
            allowed = [card for card in hand if table.vars["broken"] or card.suit != Suit.HEARTS]
        return [Move("play", card) for card in allowed or hand]

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        hand, trick = table["hand", seat].cards, table["trick"].cards
        is_allowed = Move("play", move.card) in table.legal(seat)
        if table.turn != seat or move.card not in hand or is_allowed:
            return None
        if not len(trick) % 4:
            first = len(hand) == 13
            return Refusal("The 2 of clubs leads." if first else "No heart has been played yet.")
        if any(card.suit == trick[0].suit for card in hand):
            return Refusal(f"You must follow suit with {trick[0].suit}.")
        return Refusal("You cannot play points on the first trick.")

    def play(self, table: Table, seat: int, move: Move) -> None:
        trick = table["trick"]
        if move.card is None:
            self.deal_and_pass(table)
            return
        if len(trick) == 4:  # It has lain there for all to see.
            trick.move(table["deck"], 4)
        table["hand", seat].move_card(move.card, trick, animate=True)
        table.announce("play", "{seat} played the {card}", seat=seat, card=move.card)
        table.vars["broken"] |= move.card.suit == Suit.HEARTS
        table.next_turn()
        if len(trick) == 4:
            best = max((card for card in trick if card.suit == trick[0].suit), key=strength)
            table.turn = winner = (seat + 1 + trick.cards.index(best)) % 4
            self.score(table, winner, sum(map(points, trick)))

    def score(self, table: Table, winner: int, won: int) -> None:
        taken = list(table.vars["taken"])
        taken[winner] += won
        table.vars["taken"] = taken
        words = f"the trick, and {won} point{'s' if won > 1 else ''}" if won else "the trick"
        table.announce("trick", "{seat} took " + words, seat=winner)
        if not table["hand", 0]:
            if 26 in taken:
                table.announce("moon", "{seat} shot the moon!", seat=taken.index(26))
                taken = [26 - each for each in taken]
            table.vars["scores"] = list(map(sum, zip(table.vars["scores"], taken, strict=True)))
            table.vars.update(hands=table.vars["hands"] + 1, taken=[0] * 4)

    def automatic(self, table: Table) -> Move | None:
        return None if any(table.group("hand")) else Move("deal")

    def result(self, table: Table) -> Result | None:
        scores = table.vars["scores"]
        lowest = [seat for seat in range(4) if scores[seat] == min(scores)]
        return Result(lowest, scores=scores) if max(scores) >= self.target else None

    def widgets(self, view: View) -> Iterator[Counter]:
        for seat, (score, taken) in enumerate(
            zip(view.vars["scores"], view.vars["taken"], strict=True)
        ):
            yield Counter("Score", f"{score} + {taken}" if taken else score, seat)


def _by_suit(card: Card) -> tuple[int, int]:
    return "CDSH".index(card.key[-1]), strength(card)
