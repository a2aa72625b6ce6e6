from collections.abc import Iterator
from itertools import pairwise

from cardloom.table import (
    SUITS,
    WON,
    Card,
    Counter,
    Game,
    Gravity,
    Move,
    Option,
    Result,
    Stack,
    Table,
    View,
    rules,
)


class Spider(Game):
    """Make eight runs from king down to ace, each in one suit. A finished run leaves the table.

    A card goes on any card one rank higher, or in an empty column, but only a run in one suit
    moves as a unit. Click the stock to deal a card to every column; none may be empty.
    """

    opponent = "search"
    suits = Option(1, (1, 2, 4), help="Suits in the pack; more is harder")

    def stacks(self) -> Iterator[Stack]:
        yield Stack("stock", can_hit=self.can_deal, on_hit=self.deal_row)
        for n in range(8):
            yield Stack(f"run{n + 1}", at=(n + 2, 0))
        for n in range(10):
            yield Stack(
                f"column{n + 1}",
                at=(n, 1),
                gravity=Gravity.NORTH,
                size=(1, 4.4),
                step=(0.1, 0.3),
                can_split=rules.runs(rules.descending_in_suit),
                can_drop=rules.builds(rules.descending),
            )

    def deal(self, table: Table) -> None:
        stock, suits = table["stock"], SUITS[-self.suits :] * (8 // self.suits)
        stock.push(*(Card(rank, suit).down for suit in suits for rank in range(1, 14)))
        stock.shuffle()
        for n, column in enumerate(table.group("column")):
            stock.move(column, 6 if n < 4 else 5)
            column.turn()

    def can_deal(self, stock: Stack) -> bool:
        columns = stock.table.group("column")
        too_few_to_fill = sum(map(len, columns)) < len(columns)
        return bool(stock) and (all(columns) or too_few_to_fill)

    def deal_row(self, stock: Stack) -> None:
        for column in stock.table.group("column"):
            stock.flip(column)

    def automatic(self, table: Table) -> Move | None:
        for column in table.group("column"):
            if len(column) >= 13 and rules.is_run(column.last(13), rules.descending_in_suit):
                return Move("clear", onto=column)
        return None

    def play(self, table: Table, seat: int, move: Move) -> None:
        table[str(move.onto)].move(next(run for run in table.group("run") if not run), 13)

    def after_move(self, table: Table) -> None:
        rules.turn_up_tops(table.group("column"))

    def result(self, table: Table) -> Result | None:
        return WON if all(table.group("run")) else None

    def widgets(self, view: View) -> Iterator[Counter]:
        yield Counter("Deals left", len(view["stock"]) // 10)

    def suggest(self, view: View) -> Move | None:
        def joint(below: tuple[Card, ...], card: Card) -> int:
            fits = below and rules.descending(below[-1], card)
            return 1 + (below[-1].suit == card.suit) if fits else 0

        def worth(move: Move) -> float:
            if move.kind == "hit":
                return 0.5
            card, left = view.lifted(move)[0], view[move["source"]].cards[: -move["count"]]
            gain = joint(view[str(move.onto)].cards, card) - joint(left, card)
            return gain + (0.75 if left and left[-1].hidden else 0)

        return max(view.legal, key=worth, default=None)

    def evaluate(self, table: Table, seat: int) -> float:
        columns = table.group("column")
        pairs = [pair for column in columns for pair in pairwise(column)]
        joined = sum(rules.is_run(pair, rules.descending_in_suit) for pair in pairs)
        buried = sum(card.face_down for column in columns for card in column)
        return (joined + sum(map(len, table.group("run"))) + 44 - buried) / 148
