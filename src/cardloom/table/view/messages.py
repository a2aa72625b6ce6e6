"""The default words for a move."""

from __future__ import annotations

from collections.abc import Sequence

from cardloom.table.model.events import capitalised, spoken, value_words
from cardloom.table.model.moves import DRAG, HIT, Move
from cardloom.table.model.places import Seat
from cardloom.table.model.questions import PICK
from cardloom.table.model.results import Result
from cardloom.table.view.views import View


def move_words(move: Move, view: View, names: Sequence[str] = ()) -> str:
    """`Attack: 7 of hearts`."""
    onto = stack_words(move.onto, view, names) if isinstance(move.onto, str) else move.onto
    if isinstance(onto, Seat):
        onto = "you" if onto == view.seat else _seat_words(onto, names)
    if view.asked and "value" in move.args:
        return str(move["value"]) if move.kind == PICK else f"Not {move['value']}"
    if move.kind == DRAG:
        lifted = view.lifted(move)
        more = f" and {len(lifted) - 1} more" if len(lifted) > 1 else ""
        return f"Move {value_words(lifted[0])}{more} to {onto}"
    if move.kind == HIT:
        return f"Click {onto}"
    parts = [
        " → ".join(value_words(end) for end in (move.card, onto) if end is not None),
        *(f"{spoken(name)} {value_words(value)}" for name, value in move.args.items()),
    ]
    detail = ", ".join(filter(None, parts))
    return capitalised(spoken(move.kind)) + (f": {detail}" if detail else "")


def stack_words(name: str, view: View, names: Sequence[str] = ()) -> str:
    """People count seats from 1, so an owned stack's name would mislead them."""
    stack = view.stacks.get(name)
    if stack is None or stack.owner is None:
        return spoken(name)
    whose = "your" if stack.owner == view.seat else f"{_seat_words(stack.owner, names)}'s"
    return f"{whose} {spoken(stack.role)}"


def with_names(words: str, move: Move, view: View, names: Sequence[str]) -> str:
    """A game's words for a move. If they are the default ones, players are called by name."""
    if move.onto is None or words != move_words(move, view):
        return words
    return move_words(move, view, names)


def standings(result: Result, seats: int) -> list[tuple[Sequence[int], str, bool]]:
    """Each team or lone seat, its score if any, and whether it won. The best come first."""
    teamed = {seat for team in result.teams for seat in team}
    sides = [*result.teams, *((seat,) for seat in range(seats) if seat not in teamed)]
    scores = result.scores or [0] * seats
    rows = [
        (side, sum(scores[n] for n in side), side[0] in result.winners) for side in sides if side
    ]
    # In some games, such as Hearts, the lowest score wins.
    highest = max(total for _, total, _ in rows)
    sign = -1 if result.draw or any(won and total == highest for _, total, won in rows) else 1
    rows.sort(key=lambda row: (not row[2], sign * row[1]))
    return [(side, f"{total:.10g}" if result.scores else "", won) for side, total, won in rows]


def _seat_words(seat: int, names: Sequence[str]) -> str:
    return names[seat] if seat in range(len(names)) else f"seat {seat + 1}"
