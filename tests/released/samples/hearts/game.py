from itertools import combinations

from cardloom.bots import Bot
from cardloom.table import (
    ACE,
    QUEEN,
    Card,
    Counter,
    Game,
    Gravity,
    Label,
    Move,
    Option,
    Refusal,
    Result,
    Stack,
    Suit,
    standard_deck,
)

TWO_C, QUEEN_S = Card.parse("2C"), Card.parse("QS")


def power(card):
    return 14 if card.rank == ACE else card.rank


def points(card):
    return 13 if card == QUEEN_S else int(card.suit == Suit.HEARTS)


def duck(state, seat, moves):
    """Pass high cards, lead low, duck under the trick, dump points when void."""
    danger = lambda c: (
        power(c) + 20 * (c.suit == Suit.SPADES and power(c) >= QUEEN) + 2 * (c.suit == Suit.HEARTS)
    )
    if state.vars["phase"] == "pass":
        return max(moves, key=lambda m: sum(map(danger, [m.card] if m.card else m["cards"])))
    trick = state["trick"].cards
    if not trick:
        return min(moves, key=lambda m: danger(m.card))
    led = trick[0].suit
    if moves[0].card.suit != led:
        return max(moves, key=lambda m: danger(m.card) + 5 * points(m.card))
    high = max(power(c) for c in trick if c.suit == led)
    under = [m for m in moves if power(m.card) < high]
    if under:
        return max(under, key=lambda m: power(m.card) + points(m.card))
    safe = [m for m in moves if m.card != QUEEN_S] or moves
    return (max if len(trick) == 3 else min)(safe, key=lambda m: power(m.card))


class Duck(Bot):
    def choose(self, view, sample):
        return duck(view, view.seat, view.legal)


class Hearts(Game):
    """Pass three cards, follow suit, avoid hearts and the queen of spades. Lowest score wins."""

    min_seats = max_seats = 4
    target = Option(100, (1, 50, 100), help="Points that end the game; 1 is a single hand")
    passing = Option(
        "staged", ("staged", "at-once"), help="Pick the three cards one by one, or as one move"
    )
    bots, opponent = {"duck": Duck}, "duck"

    def stacks(self):
        yield Stack("deck", private=True, at=None)
        yield Stack(
            "trick", at=(0, 0), gravity=Gravity.WEST, size=(4.3, 1), step=1.1, label="Trick"
        )
        for s in range(4):
            yield Stack(
                "hand",
                owner=s,
                private=True,
                gravity=Gravity.WEST,
                size=(5, 1),
                step=(0.2, 0.5),
                order=lambda c: (c.suit, power(c)),
            )
            yield Stack(
                "out",
                owner=s,
                private=True,
                gravity=Gravity.WEST,
                step=0.3,
                size=(1.6, 1),
                label="To pass",
            )
            yield Stack("won", owner=s, label="Taken")

    def deal(self, table):
        table["deck"].push(*standard_deck())
        table.vars["hand"] = -1
        for s in range(4):
            table.vars_of(s)["score"] = 0
        self.new_hand(table)

    def new_hand(self, table):
        table["deck"].gather(table.group("won"))
        table["deck"].shuffle()
        for s in range(4):
            table["deck"].move(table["hand", s], 13)
        table.vars.update(hand=table.vars["hand"] + 1, broken=False, phase="pass")
        table.turn = None
        if table.vars["hand"] % 4 == 3:
            self.start_play(table)

    def start_play(self, table):
        table.vars["phase"] = "play"
        table.turn = next(s for s in range(4) if TWO_C in table["hand", s].cards)

    def moves(self, table, seat):
        hand, trick = table["hand", seat].cards, table["trick"].cards
        if table.vars["phase"] == "pass":
            if len(table["out", seat]) == 3:
                return []
            if self.passing == "at-once":
                return [Move("pass", cards=list(three)) for three in combinations(hand, 3)]
            return [Move("pass", c, table["out", seat]) for c in hand]
        first = len(hand) == 13
        if trick:
            ok = [c for c in hand if c.suit == trick[0].suit] or [
                c for c in hand if not (first and points(c))
            ]
        elif first:
            ok = [TWO_C]
        else:
            ok = [c for c in hand if table.vars["broken"] or c.suit != Suit.HEARTS]
        return [Move("play", c, "trick") for c in hand if c in (ok or hand)]

    def why_not(self, table, seat, move):
        if move.card and table.turn == seat:
            return Refusal("Follow suit." if len(table["trick"]) else "You cannot lead that yet.")

    def play(self, table, seat, move):
        if move.kind == "pass":
            for card in [move.card] if move.card else move["cards"]:
                table["hand", seat].move_card(card, table["out", seat])
            if all(len(out) == 3 for out in table.group("out")):
                shift = (1, 3, 2)[table.vars["hand"] % 4]
                for s in range(4):
                    table["out", s].move(table["hand", (s + shift) % 4], 3)
                self.start_play(table)
            return
        trick = table["trick"]
        table["hand", seat].move_card(move.card, trick, animate=True)
        table.announce("play", "{seat} played the {card}", seat=seat, card=move.card)
        if move.card.suit == Suit.HEARTS:
            table.vars["broken"] = True
        table.next_turn()
        if len(trick) == 4:
            best = max(range(4), key=lambda i: (trick[i].suit == trick[0].suit, power(trick[i])))
            table.turn = winner = (table.turn + best) % 4
            trick.move(table["won", winner], 4)
            if not len(table["hand", seat]):
                self.score(table)

    def score(self, table):
        taken = [sum(map(points, table["won", s])) for s in range(4)]
        if 26 in taken:
            taken = [26 - n for n in taken]
        for s, n in enumerate(taken):
            table.vars_of(s)["score"] += n
            table.announce("score", "{seat} took {n} points", seat=s, n=n)
        if not self.result(table):
            self.new_hand(table)

    def result(self, table):
        scores = [table.vars_of(s)["score"] for s in range(4)]
        if max(scores) >= self.target:
            return Result(
                winners=[s for s in range(4) if scores[s] == min(scores)],
                reason=f"Scores: {scores}",
            )

    def widgets(self, view):
        if view.vars["phase"] == "pass":
            yield Label("Pass three cards " + ("left", "right", "across")[view.vars["hand"] % 4])
        for s in range(4):
            yield Counter("Score", view.vars_of(s)["score"], owner=s)
