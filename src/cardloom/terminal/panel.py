"""The lines between the table and the footer: the open question, and the card at the cursor."""

from __future__ import annotations

from typing import Final

from cardloom.table import Question
from cardloom.table.view.answers import progress
from cardloom.table.view.projection import Spot
from cardloom.terminal.card_text import is_custom, wording
from cardloom.terminal.choices import Choice
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.labels import Place
from cardloom.terminal.screen import page_lines
from cardloom.terminal.shown import Shown
from cardloom.terminal.stacks import runs_across
from cardloom.terminal.text import shortened
from cardloom.terminal.text_rows import Lines, Phrase, flowed, text_block
from cardloom.terminal.turn import Turn, prompt_words

_MAX_PROMPT_LINES: Final = 2
_MAX_ANSWER_LINES: Final = 3
_MIN_HEIGHT_FOR_RULES: Final = 20
_MORE: Final = " m all"


def panel(turn: Turn, current: Choice | None, card: Spot | None, display: Display) -> Grid:
    width, view = display.width - 2, turn.view
    # This line is kept when empty, so that the table does not jump as the cursor moves.
    has_rules = any(is_custom(each) for stack in view.stacks.values() for each in stack)
    top = int(has_rules and display.height >= _MIN_HEIGHT_FOR_RULES)
    prompt = _prompt_lines(view.question, display) if view.question else []
    phrases = [
        Phrase(turn.answer_words(each), "pick" if each is current else "label")
        for each in turn.choices.all
        if each.answer and not _is_drawn(turn.shown, each.start)
    ]
    lines = _around_cursor(flowed(phrases, width - len(_MORE)), width)
    grid = Grid(display.width, top + len(prompt) + len(lines))
    if top and card:
        grid.put(0, 1, shortened(_rules(turn.shown, card), width))
    for row, text in enumerate(prompt, top):
        grid.band(row, text, "ask")
    grid.lay(top + len(prompt), 1, text_block(lines, width))
    return grid


def _prompt_lines(question: Question, display: Display) -> list[str]:
    room = _MAX_PROMPT_LINES * (display.width - 2) - len(progress(question)) - 16
    return page_lines(
        [f"{shortened(prompt_words(question), room)}   ({progress(question)})"], display
    )


def _rules(shown: Shown, spot: Spot) -> str:
    card = shown.view[spot[0]][spot[1]]
    words = wording(card) if is_custom(card) and not card.hidden else []
    return f"{card}: {' '.join(words)}" if words else ""


def _is_drawn(shown: Shown, place: Place | None) -> bool:
    """Whether it is a card that the table shows with its label."""
    if not isinstance(place, tuple):
        return False
    stack = shown.view[place[0]]
    if stack.at is None or stack[place[1]].hidden:
        return False
    return stack.name == shown.labels.hand or (runs_across(stack) and not stack.private)


def _around_cursor(lines: Lines, width: int) -> Lines:
    if len(lines) <= _MAX_ANSWER_LINES:
        return lines
    cursor = (n for n, line in enumerate(lines) if any(each.paint == "pick" for _, each in line))
    first = max(0, min(next(cursor, 0) - 1, len(lines) - _MAX_ANSWER_LINES))
    *above, last = lines[first : first + _MAX_ANSWER_LINES]
    return [*above, [*last, (width - len(_MORE), Phrase(_MORE, "quiet"))]]
