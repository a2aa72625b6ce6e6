"""How far a solitaire has come, for bots that plan or learn, and for giving up on one."""

from __future__ import annotations

from typing import Final

from cardloom.table.engine.table import Table
from cardloom.table.model.errors import blame
from cardloom.table.model.layout import Gravity

_WIN: Final = 2.0


def has_progress(table: Table) -> bool:
    if table.game.seats > 1:
        return False
    return table._has_gestures or _evaluated(table) is not None


def progress(table: Table) -> float:
    """How far a solitaire has come: by the game's evaluation, or else by how clear the table is."""
    if table.result:
        return _WIN if table.result.winners else -1.0
    if (prospects := _evaluated(table)) is not None:
        return prospects
    clutter = 0
    for stack in table.stacks:
        if stack.spread.gravity is not Gravity.CENTER:
            clutter += sum(2 if card.face_down else 1 for card in stack.cards)
        elif stack.cards and not stack.on_hit and stack.can_split(stack, 1):
            clutter += len(stack.cards) == 1
    return 100 / (100 + clutter)


def _evaluated(table: Table) -> float | None:
    try:
        return table.game.evaluate(table, 0)
    except Exception as error:
        raise blame(error) from error
