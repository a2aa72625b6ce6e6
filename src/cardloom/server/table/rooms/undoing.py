"""How far a seat's undo and redo reach, and who must agree."""

from __future__ import annotations

from dataclasses import dataclass

from cardloom.server.table.rooms.seating import Seating
from cardloom.table import Table
from cardloom.table.view.information_set import reveals


@dataclass
class Vote:
    asker: int
    waiting_for: list[int]


def steps_to_undo(table: Table, seat: int | None) -> int:
    """Back to before the seat's last move; 0 if it has made none."""
    mine = (n for n, step in enumerate(reversed(table.steps), 1) if step.seat == seat)
    return next(mine, 0) if seat is not None else 0


def steps_to_redo(table: Table, seating: Seating, seat: int | None) -> int:
    """The seat's own next move, and the bots' that followed it."""
    undone = table.undone
    if not undone or undone[0].seat != seat:
        return 0
    people = (n for n, step in enumerate(undone) if n and not seating.seats[step.seat].bot)
    return next(people, len(undone))


def must_agree(table: Table, seating: Seating, seat: int) -> list[int]:
    """Everyone else, if the undo takes back another person's move or one that showed something."""
    others = [each for each in seating.people if each != seat]
    steps = table.steps[-steps_to_undo(table, seat) :]
    # The end of a game shows its seed.
    harmless = not table.result and not any(
        step.seat in others or reveals(step, table.game.seats) for step in steps
    )
    return [] if harmless else others
