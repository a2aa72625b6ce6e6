"""Takes a game's stacks, and finds room for those that it gave no place."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardloom.table.engine.stack import ANYWHERE, Stack
from cardloom.table.model.layout import ONE_CARD, Gravity

if TYPE_CHECKING:
    from cardloom.table.engine.game import Game

_ROW_WIDTH: Final = 4
_GAP: Final = 0.2


def stacks_of(game: Game) -> list[Stack]:
    game._in_play = True
    stacks, owners = list(game.stacks() or ()), (None, *range(game.seats))
    if not stacks:
        raise TypeError("`stacks` must yield at least one Stack")
    for stack in stacks:
        if not isinstance(stack, Stack):
            raise TypeError(f"`stacks` must yield one Stack at a time, not {stack!r}")
        if stack.owner not in owners:
            raise ValueError(f"`{stack.role}` has the owner {stack.owner!r}; {seats_are(game)}")
    for owner in {stack.owner for stack in stacks if stack.at is ANYWHERE}:
        area = [stack for stack in stacks if stack.owner == owner and stack.at is not None]
        if len(area) > 1:
            _line_up(area)
    return stacks


def seats_are(game: Game) -> str:
    return f"the seats are 0 to {game.seats - 1}" if game.seats > 1 else "the only seat is 0"


def _line_up(area: list[Stack]) -> None:
    """Each takes the first free place in the top row. A row of cards gets room to spread."""
    for stack in area:
        if stack.at is not ANYWHERE:
            continue
        if stack.spread.gravity in (Gravity.WEST, Gravity.EAST) and stack.spread.size is ONE_CARD:
            stack.spread = stack.spread._replace(size=(_ROW_WIDTH, 1))
        (width, height), x = stack.spread.size, 0.0
        taken = [
            (other.at[0], other.at[0] + other.spread.size[0])
            for other in area
            if other.at and other.at is not ANYWHERE and not callable(other.at)
            if -other.spread.size[1] < other.at[1] < height
        ]
        for start, end in sorted(taken):
            if x + width > start and x < end:
                x = end + _GAP
        stack.at = (x, 0)
