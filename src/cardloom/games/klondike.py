from collections.abc import Iterator

from cardloom.games.foundations import cards_home, foundations, send_home
from cardloom.table import (
    KING,
    SUITS,
    WON,
    Counter,
    Fan,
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


class Klondike(Game):
    """Build each suit on its foundation, from ace to king.

    Columns build down in alternate colours, and any face-up run may move. Only a king fills an
    empty column. Click the stock to turn cards onto the waste, and again when it is empty to
    start over. Double-click a card to send it to its foundation.
    """

    opponent = "search"
    draw = Option(1, (1, 3), help="Cards turned from the stock at a time")

    def stacks(self) -> Iterator[Stack]:
        home = rules.send_to(*SUITS)
        yield Stack(
            "stock",
            can_hit=lambda stock: stock or stock.table["waste"],
            on_hit=self.turn_over,
            look=Look(placeholder="icon:clockwise-rotation"),
        )
        yield Stack(
            "waste",
            at=(1, 0),
            fan=Fan(self.draw),
            can_split=rules.top_card_only,
            on_double_click=home,
        )
        yield from foundations(3)
        follows = rules.descending_alternate_colors
        for n in range(7):
            yield Stack(
                f"column{n + 1}",
                at=(n, 1),
                gravity=Gravity.NORTH,
                size=(1, 3.6),
                step=(0.14, 0.3),
                can_split=rules.runs(follows),
                can_drop=rules.builds(follows, on_empty=lambda card: card.rank == KING),
                on_double_click=home,
                look=Look(placeholder="K"),
            )

    def deal(self, table: Table) -> None:
        stock = table["stock"]
        stock.push(*standard_deck(face_down=True))
        stock.shuffle()
        for count, column in enumerate(table.group("column"), 1):
            stock.move(column, count)
            column.turn()

    def turn_over(self, stock: Stack) -> None:
        waste = stock.table["waste"]
        if stock:
            stock.flip(waste, min(self.draw, len(stock)))
        else:
            waste.flip(stock, len(waste))

    def after_move(self, table: Table) -> None:
        rules.turn_up_tops(table.group("column"))

    def automatic(self, table: Table) -> Move | None:
        """Finish a game that can no longer be lost."""
        columns = table.group("column")
        if table["stock"] or table["waste"] or any(c.cards[0].face_down for c in columns if c):
            return None
        return send_home(table, columns, only_spare=False)

    def result(self, table: Table) -> Result | None:
        return WON if cards_home(table) == 52 else None

    def widgets(self, view: View) -> Iterator[Counter]:
        yield Counter("Stock", len(view["stock"]))

    def suggest(self, view: View) -> Move | None:
        def worth(move: Move) -> float:
            if move.kind == "hit":
                return 1
            source = view[move["source"]]
            uncovers = source.name != "waste" and sum(card.hidden for card in source)
            if source.name in SUITS:
                return 0
            if uncovers and uncovers + move["count"] == len(source):
                return 4 + uncovers
            return 3 if move.onto in SUITS else 2 if source.name == "waste" else 0

        return max(view.legal, key=worth, default=None)

    def evaluate(self, table: Table, seat: int) -> float:
        buried = sum(card.face_down for column in table.group("column") for card in column)
        return (cards_home(table) + 3 * (21 - buried)) / 115
