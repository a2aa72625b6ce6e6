"""What can be said of a custom card: its key cells, and its full text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from cardloom.deck.shapes import Container, Face, Lettering
from cardloom.table import Card
from cardloom.table.engine.numbers import CurrentNumber
from cardloom.table.model.events import spoken
from cardloom.terminal.pieces import index
from cardloom.terminal.text import columns

_BOOKKEEPING: Final = {"number", "no", "id", "copies", "count", "qty", "quantity"}
_MAX_KEY_CELLS: Final = 3
_MAX_FIGURE_LENGTH: Final = 12
"""A number in a longer text than this is part of a sentence."""


def is_custom(card: Card) -> bool:
    return bool(card.back) if card.hidden else card.color is None


def key_cells(card: Card, current: Sequence[CurrentNumber] = ()) -> dict[str, str]:
    """Its `current` numbers, with an arrow on each that differs from print, or else the printed."""
    if not current:
        return _printed_numbers(card)
    cells = {name.lower(): cell for name, cell in _printed_numbers(card).items()}
    for name, now, printed in current:
        cells[name.lower()] = f"{now}{'' if printed is None else '↑' if now > printed else '↓'}"
    return cells


def _printed_numbers(card: Card) -> dict[str, str]:
    """The numbers that stand out on its face; its first numbers if the face shows no digits."""
    numbers = {
        name: f"{value:g}" if isinstance(value, float) else str(value)
        for name, value in card.cells.items()
        if type(value) in (int, float) and name.lower() not in _BOOKKEEPING
    }
    texts = [text for text in _texts(card) if text != str(card)]
    if re.search(r"\d", "".join(texts)):
        short = " ".join(text for text in texts if len(text) <= _MAX_FIGURE_LENGTH)
        figures, chosen = re.findall(r"-?\d+(?:\.\d+)?", short), {}
        for name, value in numbers.items():
            if value in figures:
                chosen[name] = figures.pop(figures.index(value))
        numbers = chosen
    return dict(list(numbers.items())[:_MAX_KEY_CELLS])


def figures(values: Mapping[str, Any], width: int = 200) -> str:
    """`cost 4, attack 3`, or `c4 a3` where there is less room. A flag is only its name."""
    shown = [
        (spoken(name), "" if value is True else str(value))
        for name, value in values.items()
        if value is not False and value is not None and value != ""
    ]
    for letters, gap, between in ((None, " ", ", "), (3, "", " "), (1, "", " "), (1, "", "")):
        text = between.join(
            name[:letters] + gap + value if value else name[: letters and 4]
            for name, value in shown
        )
        if columns(text) <= width:
            break
    return text


def wording(card: Card) -> list[str]:
    """The words on its face, or in its cells if it has no face, without its name."""
    texts = _texts(card) or [each for each in card.cells.values() if isinstance(each, str)]
    return [text for text in texts if text != str(card) and any(map(str.isalpha, text))]


def main_wording(card: Card) -> str:
    """The text that prints its `rules` cell, or else its first that is not a column's label."""
    texts = [text for text in wording(card) if text.lower() not in card.cells]
    ending = tuple(str(card.cells.get("rules") or "").split()[-1:])
    return next((text for text in texts if text.endswith(ending)), " ".join(texts[:1]))


def brief(card: Card, cells: Mapping[str, str], marks: Mapping[str, Any], width: int) -> str:
    """`10♠`, or `Wolf (cost 2, damage 1)`. `width` is the room for its cells."""
    details = ", ".join(filter(None, (figures(cells, width), figures(marks))))
    name = "##" if card.hidden else str(card) if is_custom(card) else index(card)
    return f"{name} ({details})" if details else name


def full_text(card: Card, marks: Mapping[str, Any]) -> list[str]:
    words = wording(card)
    cells = {name: value for name, value in card.cells.items() if value not in (card.name, *words)}
    now = [f"Now: {figures(marks, 10_000)}"] if figures(marks) else []
    return [line for line in (str(card), *words, figures(cells, 10_000), *now) if line]


def _texts(card: Card) -> list[str]:
    return [text for text in _lettering(card.printed.front) if text] if card.printed else []


def _lettering(face: Face) -> Iterator[str]:
    for shape in face:
        if isinstance(shape, Container) and shape.has_body:
            yield from _lettering(shape.children)
        elif isinstance(shape, Lettering):
            parts = (
                run.value if run.kind == "text" else f"[{run.value.removeprefix('icon:')}]"
                for run in shape.runs
            )
            yield " ".join("".join(parts).split())
