"""What the rules tell the players, and the default words for it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cardloom.table.model.cards import Card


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
        return names[value] if is_seat else value_words(value)

    return capitalised(re.sub(r"\{(\w+)\}", filled, event.text))


@lru_cache(maxsize=1024)
def spoken(name: str) -> str:
    """`column 3` for `column3`, `end turn` for `end_turn`."""
    return re.sub(r"(?<=[^\d ])(?=\d)", " ", name.replace("_", " "))


def value_words(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(value_words, value))
    return "a face-down card" if isinstance(value, Card) and value.hidden else str(value)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
