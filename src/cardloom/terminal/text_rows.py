"""Stacks and answers as short pieces of painted text, where there is no room for cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Final, NamedTuple

from cardloom.table import Gravity, StackView
from cardloom.table.model.events import spoken
from cardloom.terminal.card_text import figures
from cardloom.terminal.grid import Grid, Paint
from cardloom.terminal.labels import Place
from cardloom.terminal.shown import Shown
from cardloom.terminal.text import columns, shortened

_GAP: Final = 2
_MAX_FIGURES_WIDTH: Final = 9


class Phrase(NamedTuple):
    text: str
    paint: Paint = "label"


Lines = list[list[tuple[int, Phrase]]]
"""Each phrase with its column."""


def flowed(phrases: Iterable[Phrase], width: int, *, even: bool = False) -> Lines:
    """Wrap phrases whole. `even` ones stand in columns."""
    cut = [each._replace(text=shortened(each.text, width)) for each in phrases if each.text]
    widest = max((columns(each.text) for each in cut), default=0) if even else 0
    lines: Lines = []
    column = 0
    for phrase in cut:
        if not lines or column + max(widest, columns(phrase.text)) > width:
            lines.append([])
            column = 0
        lines[-1].append((column, phrase))
        column += max(widest, columns(phrase.text)) + _GAP
    return lines


def text_block(lines: Lines, width: int) -> Grid:
    block = Grid(width, len(lines))
    for row, line in enumerate(lines):
        for column, phrase in line:
            block.put(row, column, *phrase)
    return block


def is_pile(stack: StackView) -> bool:
    return stack.spread.gravity is Gravity.CENTER and not stack.spread.fan


def stack_phrases(shown: Shown, stack: StackView, cursor: Collection[Place]) -> list[Phrase]:
    """A pile is one phrase. A row is its title and its cards, with like ones counted."""
    name, count = stack.name, len(stack)
    in_play = name in shown.starts or name in shown.targets
    title = stack.label if any(map(str.isalpha, stack.label)) else spoken(stack.role)
    counted = title if str(count) in title else f"{title} {count}"
    if all(card.hidden for card in stack) or (is_pile(stack) and stack.owner is not None):
        top = name, count - 1
        place = top if top in shown.starts and is_pile(stack) else name
        if in_play or place == top:
            return [_phrase(shown, place, counted, cursor)]
        return [Phrase(counted.lower(), "quiet")] if stack else []
    if is_pile(stack):
        top = name, count - 1
        named = shown.brief(top, _MAX_FIGURES_WIDTH)
        words = (
            f"{named} ×{count}" if len({each.key for each in stack}) == 1 else f"{counted}: {named}"
        )
        return [_phrase(shown, name if in_play else top, words, cursor)]
    phrases = [
        _phrase(shown, name, f"{title}:", cursor) if in_play else Phrase(f"{title}:", "quiet")
    ]
    alike = Counter[str]()
    for index in range(count - stack.spread.pickable(count), count):
        spot, card = (name, index), stack[index]
        if spot in shown.starts or spot in shown.targets or name == shown.labels.hand:
            phrases.append(_phrase(shown, spot, shown.brief(spot, _MAX_FIGURES_WIDTH), cursor))
        elif (
            figures(shown.badges(stack, index)) or shown.numbers(card) or card.hidden or card.color
        ):
            alike[shown.brief(spot, _MAX_FIGURES_WIDTH)] += 1
        else:
            alike[str(card)] += 1
    return phrases + [Phrase(text if n == 1 else f"{text} ×{n}") for text, n in alike.items()]


def _phrase(shown: Shown, place: Place, words: str, cursor: Collection[Place]) -> Phrase:
    lit = place in shown.starts or place in shown.targets or not shown.view.legal
    paint: Paint = "pick" if place in cursor else "label" if lit else "quiet"
    return Phrase(f"{shown.tag(place)}:{words}", paint)
