"""What the rules tell the players, and the default words for it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from cardloom.table.model.cards import Card
from cardloom.table.model.moves import DRAG, HIT, Move

if TYPE_CHECKING:
    from cardloom.table.view.views import View


class Event(NamedTuple):
    kind: str
    text: str
    data: Mapping[str, Any]
    to: int | None = None
    """The only seat that hears it, or None for everyone."""


def sentence(event: Event, names: Sequence[str]) -> str:
    """Fill each `{name}` in the text from the data. A name ending in `seat` gives a player."""

    def filled(found: re.Match[str]) -> str:
        if found[1] not in event.data:
            return found[0]
        value = event.data[found[1]]
        is_seat = found[1].endswith("seat") and value in range(len(names))
        return names[value] if is_seat else _words(value)

    return capitalised(re.sub(r"\{(\w+)\}", filled, event.text))


def move_words(move: Move, view: View) -> str:
    """`Attack: 7 of hearts`."""
    onto = _stack_words(move.onto, view) if isinstance(move.onto, str) else move.onto
    if move.kind == DRAG:
        lifted = view.lifted(move)
        more = f" and {len(lifted) - 1} more" if len(lifted) > 1 else ""
        return f"Move {_words(lifted[0])}{more} to {onto}"
    if move.kind == HIT:
        return f"Click {onto}"
    parts = [
        " → ".join(_words(end) for end in (move.card, onto) if end is not None),
        *(f"{spoken(name)} {_words(value)}" for name, value in move.args.items()),
    ]
    detail = ", ".join(filter(None, parts))
    return capitalised(spoken(move.kind)) + (f": {detail}" if detail else "")


@lru_cache(maxsize=1024)
def spoken(name: str) -> str:
    """`column 3` for `column3`, `end turn` for `end_turn`."""
    return re.sub(r"(?<=[^\d ])(?=\d)", " ", name.replace("_", " "))


def _stack_words(name: str, view: View) -> str:
    """People count seats from 1, so an owned stack's name would mislead them."""
    stack = view.stacks.get(name)
    if stack is None or stack.owner is None:
        return spoken(name)
    whose = "your" if stack.owner == view.seat else f"seat {stack.owner + 1}'s"
    return f"{whose} {spoken(stack.role)}"


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value))
    return "a face-down card" if isinstance(value, Card) and value.hidden else str(value)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
