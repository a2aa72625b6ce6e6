"""What the table does by itself after each move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardloom.games.free import made
from cardloom.games.free.actions import next_card
from cardloom.games.free.move_context import FreeContext
from cardloom.games.free.piles import MADE, TableItem, put_card
from cardloom.table import Card


@contextmanager
def tidying(context: FreeContext) -> Iterator[None]:
    """Rows are refilled, and a nameless pile of one card is that card again."""
    table = context.table
    rows = [
        (row, table[row.name].cards) for row in context.game.piles.values() if row.kind == "row"
    ]
    yield
    for row, before in rows:
        _refill(context, row, before)
    for stack in table.group(MADE):
        if stack.vars["kind"] == "pile" and len(stack) < 2 and not stack.vars.get("name"):
            made.remove(stack)


def _refill(context: FreeContext, item: TableItem, before: Sequence[Card]) -> None:
    """Each new card takes the place of one that left."""
    row, source = context.table[item.name], context.table[context.game.refill_of(item)]
    length, staying = item.opening.number if item.opening else 0, {id(card.up) for card in row}
    gaps = [index for index, card in enumerate(before) if id(card.up) not in staying]
    while len(row) < length and (card := next_card(context, source)):
        index = min(gaps.pop(0), len(row)) if gaps else len(row)
        put_card(source.remove(card), row, face_up=item.face_up, index=index)
