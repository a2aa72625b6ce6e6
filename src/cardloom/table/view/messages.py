"""The default words for a move."""

from __future__ import annotations

from cardloom.table.model.events import capitalised, spoken, value_words
from cardloom.table.model.moves import DRAG, HIT, Move
from cardloom.table.model.places import Seat
from cardloom.table.model.questions import PICK
from cardloom.table.view.views import View


def move_words(move: Move, view: View) -> str:
    """`Attack: 7 of hearts`."""
    onto = _stack_words(move.onto, view) if isinstance(move.onto, str) else move.onto
    if isinstance(onto, Seat):
        onto = "you" if onto == view.seat else f"seat {onto + 1}"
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


def _stack_words(name: str, view: View) -> str:
    """People count seats from 1, so an owned stack's name would mislead them."""
    stack = view.stacks.get(name)
    if stack is None or stack.owner is None:
        return spoken(name)
    whose = "your" if stack.owner == view.seat else f"seat {stack.owner + 1}'s"
    return f"{whose} {spoken(stack.role)}"
