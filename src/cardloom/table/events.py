"""What the rules tell the players, and the default words for it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cardloom.table.cards import Card
from cardloom.table.moves import DRAG, HIT, Move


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
        return names[value] if found[1].endswith("seat") and value is not None else _words(value)

    return _capitalised(re.sub(r"\{(\w+)\}", filled, event.text))


def move_words(move: Move, lifted: Sequence[Card] = ()) -> str:
    """`Attack: 7 of hearts`. `lifted` holds the cards that a drag carries."""
    if move.kind == DRAG:
        more = f" and {len(lifted) - 1} more" if len(lifted) > 1 else ""
        return f"Move {_words(lifted[0])}{more} to {spoken(str(move.onto))}"
    if move.kind == HIT:
        return f"Click {spoken(str(move.onto))}"
    onto = spoken(move.onto) if isinstance(move.onto, str) else move.onto
    parts = [
        "" if move.card is None else _words(move.card),
        "" if onto is None else f"{'→ ' if move.card else ''}{_words(onto)}",
        ", ".join(f"{spoken(name)} {_words(value)}" for name, value in move.args.items()),
    ]
    detail = " ".join(filter(None, parts))
    return _capitalised(spoken(move.kind)) + (f": {detail}" if detail else "")


@lru_cache(maxsize=1024)
def spoken(name: str) -> str:
    """`column 3` for `column3`, `end turn` for `end_turn`."""
    return re.sub(r"(?<=[^\d ])(?=\d)", " ", name.replace("_", " "))


def _words(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_words, value))
    return "a face-down card" if isinstance(value, Card) and value.hidden else str(value)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
