"""A card's current numbers, beside the printed ones."""

from __future__ import annotations

from typing import NamedTuple

from cardloom.table.engine.game import Game
from cardloom.table.model.cards import Card
from cardloom.table.model.validation import defines_hook
from cardloom.table.view.views import View


class CurrentNumber(NamedTuple):
    name: str
    value: int
    printed: int | None
    """None unless the card prints another."""


def has_numbers(game: Game) -> bool:
    return defines_hook(type(game), Game, "numbers")


def current_numbers(game: Game, view: View, card: Card) -> list[CurrentNumber]:
    given = {} if card.hidden or not has_numbers(game) else game.numbers(view, card) or {}
    cells = {name.lower(): cell for name, cell in card.cells.items()} if given else {}
    numbers = []
    for name, value in given.items():
        cell = cells.get(name.lower())
        printed = int(cell) if isinstance(cell, int | float) and cell != value else None
        numbers.append(CurrentNumber(name, int(value), printed))
    return numbers
