from collections.abc import Iterator

from cardloom.table import (
    KING,
    WON,
    Card,
    Counter,
    Game,
    Gravity,
    Look,
    Move,
    Option,
    Result,
    Stack,
    Table,
    View,
    rules,
    standard_deck,
)


class Golf(Game):
    """Clear the seven columns onto the waste.

    A column's top card may go on the waste if it is one rank higher or lower, in any suit.
    Nothing goes on a king. When you are stuck, turn a card from the stock, which is dealt once.
    """

    opponent = "search"
    wrap = Option(False, help="Kings and aces are neighbours")

    def stacks(self) -> Iterator[Stack]:
        yield Stack("stock", at=(2.5, 2), can_hit=rules.has_cards, on_hit=self.turn_over)
        yield Stack("waste", at=(3.5, 2), can_drop=rules.builds(self.one_rank_apart))
        for n in range(7):
            yield Stack(
                f"column{n + 1}",
                at=(n, 0),
                gravity=Gravity.NORTH,
                can_split=rules.top_card_only,
                on_double_click=rules.send_to("waste"),
                look=Look(placeholder=None),
            )

    def deal(self, table: Table) -> None:
        stock = table["stock"]
        stock.push(*standard_deck(face_down=True))
        stock.shuffle()
        for column in table.group("column"):
            stock.flip(column, 5)
        self.turn_over(stock)

    def turn_over(self, stock: Stack) -> None:
        stock.flip(stock.table["waste"])

    def one_rank_apart(self, lower: Card, upper: Card) -> bool:
        gap = abs(lower.rank - upper.rank)
        return gap in (1, 12) if self.wrap else gap == 1 and lower.rank != KING

    def result(self, table: Table) -> Result | None:
        return None if any(table.group("column")) else WON

    def widgets(self, view: View) -> Iterator[Counter]:
        yield Counter("Stock", len(view["stock"]))
        yield Counter("To clear", sum(map(len, view.group("column"))))

    def suggest(self, view: View) -> Move | None:
        drags = [move for move in view.legal if move.kind == "drag"]
        return max(drags, key=lambda move: len(view[move["source"]]), default=None)

    def evaluate(self, table: Table, seat: int) -> float:
        return 1 - sum(map(len, table.group("column"))) / 35
