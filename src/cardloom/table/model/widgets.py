"""What a table shows beside its stacks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from cardloom.table.model.moves import Move


class Label(NamedTuple):
    """A line of text, by a seat's name if it has an owner."""

    text: str
    owner: int | None = None


class Counter(NamedTuple):
    """A named figure, by a seat's name if it has an owner."""

    name: str
    value: int | float | str
    owner: int | None = None


class Button(NamedTuple):
    """Makes a move. It is enabled when the move is listed or of an open kind."""

    label: str
    move: Move
    confirm: str = ""
    """A question to ask first."""


Widget = Label | Counter | Button


def checked_widgets(given: Iterable[Widget] | None) -> list[Widget]:
    """What a game's `widgets` gave. A lone widget is a tuple, and must not be taken apart."""
    widgets = [given] if isinstance(given, Widget) else list(given or ())
    for widget in widgets:
        if not isinstance(widget, Widget):
            raise TypeError(f"`widgets` gave {widget!r}; give a Label, a Counter or a Button")
    return widgets
