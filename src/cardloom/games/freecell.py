import secrets
from collections.abc import Iterator
from itertools import cycle

from cardloom.games.foundations import cards_home, foundations, send_home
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

CELLS = [f"cell{n}" for n in range(1, 5)]
FOLLOWS = rules.descending_alternate_colors
LAST_DEAL = 2**31 - 1


class FreeCell(Game):
    """Build each suit on its foundation, from ace to king.

    Columns build down in alternate colours, and any card fills an empty one. Each of the four
    cells holds one card. A run moves as a unit if there is room to move it card by card.
    The seed is the deal's number in Microsoft FreeCell.
    """

    title = "FreeCell"
    opponent = "search"
    autoplay = Option(True, help="Send cards that are no longer needed to the foundations")

    def stacks(self) -> Iterator[Stack]:
        for n, name in enumerate(CELLS):
            yield Stack(
                name,
                at=(n, 0),
                can_split=rules.top_card_only,
                can_drop=lambda cell, cards, source: not cell and len(cards) == 1,
                on_double_click=rules.send_to(*SUITS),
            )
        yield from foundations(4, take_back=False)
        for n in range(8):
            yield Stack(
                f"column{n + 1}",
                at=(n, 1),
                gravity=Gravity.NORTH,
                size=(1, 3.8),
                step=(0.15, 0.3),
                can_split=rules.runs(FOLLOWS),
                can_drop=self.takes_run,
                on_double_click=rules.send_to(*SUITS, *CELLS),
            )

    def takes_run(self, column: Stack, cards: tuple[Card, ...], source: Stack) -> bool:
        if column.top and not FOLLOWS(column.top, cards[0]):
            return False
        table = column.table
        cells = sum(not table[name] for name in CELLS)
        columns = sum(not each for each in table.group("column") if each not in (column, source))
        return len(cards) <= (cells + 1) << columns

    def new_seed(self) -> str:
        return str(1 + secrets.randbelow(1_000_000))

    def deal(self, table: Table) -> None:
        numbered = table.seed.isdecimal() and len(table.seed) < 11
        state = int(table.seed) if numbered else 0
        if not 1 <= state <= LAST_DEAL:
            state = table.random.randint(1, LAST_DEAL)
        table.vars["deal"] = state
        pack = [Card(rank, suit) for rank in range(1, 14) for suit in SUITS]
        columns = cycle(table.group("column"))
        while pack:
            state = (state * 214013 + 2531011) & LAST_DEAL
            chosen = (state >> 16) % len(pack)
            pack[chosen], pack[-1] = pack[-1], pack[chosen]
            next(columns).push(pack.pop())

    def automatic(self, table: Table) -> Move | None:
        sources = table.group("column") + table.group("cell")
        return send_home(table, sources, only_spare=True) if self.autoplay else None

    def result(self, table: Table) -> Result | None:
        return WON if cards_home(table) == 52 else None

    def widgets(self, view: View) -> Iterator[Counter]:
        yield Counter("Deal", str(view.vars["deal"]))

    def suggest(self, view: View) -> Move | None:
        def worth(move: Move) -> int:
            source, target = view[move["source"]], view[str(move.onto)]
            under = source.cards[: -move["count"]][-1:]
            if move.onto in SUITS:
                return 4
            if not target:
                return 1 if under else 0
            return 0 if under and FOLLOWS(under[0], view.lifted(move)[0]) else 3 - len(under)

        return max(view.legal, key=worth, default=None)

    def evaluate(self, table: Table, seat: int) -> float:
        blocked = sum(
            any(upper.rank > card.rank for upper in column.cards[index + 1 :])
            for column in table.group("column")
            for index, card in enumerate(column)
        )
        free = sum(not table[name] for name in CELLS)
        return (2 * cards_home(table) + 44 - blocked + free) / 152
