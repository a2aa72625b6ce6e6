"""Whether a solitaire can go no further, though it may still have moves that lead in circles."""

from __future__ import annotations

import heapq
from collections.abc import Hashable
from typing import Final

from cardloom.bots.playouts import tried
from cardloom.table import Move, Table
from cardloom.table.engine.progress import progress
from cardloom.table.model.moves import DOUBLE_CLICK

MAX_POSITIONS: Final = 6_000


def is_stuck(table: Table, max_positions: int = MAX_POSITIONS) -> bool | None:
    """True only if no line of play ends the game, gets further, or shows an unseen card.

    None if there are too many positions to tell. Raises RulesError.
    """
    if table.game.seats > 1 or table.game.open_kinds or table.result:
        return False
    states = [table._state.snapshot(), *(step.before for step in table.steps)]
    piles = {id(pile): pile for state in states for pile in state.piles.values()}
    seen = {card._serial for pile in piles.values() for card in pile if not card.face_down}
    start, found = progress(table), {_position(table)}
    # Best first: a way on seldom begins with a step back.
    frontier = [(-start, 0, table)]
    while frontier:
        here = heapq.heappop(frontier)[2]
        if here.question(0):
            return False
        if len(found) > max_positions:
            return None
        clicked = (stack for stack in here.stacks if stack._settings.on_double_click)
        for move in (*here.legal(0), *(Move(DOUBLE_CLICK, onto=each.name) for each in clicked)):
            if (after := tried(here, 0, move)) is None:
                continue
            if after.result or after.random.state != table.random.state:
                return False
            if (position := _position(after)) in found:
                continue
            shown = {card._serial for stack in after.stacks for card in stack if not card.face_down}
            if not shown <= seen or (worth := progress(after)) > start:
                return False
            found.add(position)
            heapq.heappush(frontier, (-worth, len(found), after))
    return True


def _position(table: Table) -> Hashable:
    return table.appearance(0), tuple(stack.cards for stack in table.stacks)
