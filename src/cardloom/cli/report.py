"""Problems as compiler-style diagnostics, and other messages to stderr."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import click

from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem, Span, counted, errors_among

MAX_SHOWN_OF_A_KIND = 5
MAX_KINDS_SHOWN = 100
"""Of warnings, and again of errors."""
_MAX_PLACES_LISTED = 30
_MAX_SOURCE_LENGTH = 110
_MAX_MESSAGE_LENGTH = 600
_COLORS = {"error": "red", "warning": "yellow"}
# Control codes and direction overrides in a user's text must not reach the terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def sanitize(text: str) -> str:
    return _CONTROLS.sub(lambda found: " " if found[0] in "\t\r\n" else "\ufffd", text)


def display_width(text: str) -> int:
    """The columns that sanitized text takes in a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Slow to import.

    return wcswidth(text)


def say(text: str) -> None:
    """Write a message for the user, which is not a result."""
    click.echo(text, err=True, color=False if os.environ.get("NO_COLOR") else None)


def print_error(message: str) -> None:
    say(f"{click.style('error', fg='red', bold=True)}: {sanitize(message)}")


def note(message: str) -> None:
    say(f"{click.style('note', fg='cyan', bold=True)}: {sanitize(message)}")


def show_problems(problems: Iterable[Problem], cards: Iterable[Card] = ()) -> None:
    """Show warnings and then errors, so that the errors are the last thing on screen."""
    names = {(card.deck, card.deck_card): card.name for card in cards}
    kinds: dict[str, dict[object, list[Problem]]] = {"warning": {}, "error": {}}
    for problem in problems:
        cell = problem.cell
        place = problem.span or (cell and (cell.file, cell.tab, cell.column))
        # Each R001 stands for a different word, with a cure of its own.
        kind = problem if problem.code == "R001" else (problem.code, place)
        kinds[problem.severity].setdefault(kind, []).append(problem)
    for severity, by_kind in kinds.items():
        groups = list(by_kind.values())
        _show_groups(groups[:MAX_KINDS_SHOWN], names)
        if more := sum(map(len, groups[MAX_KINDS_SHOWN:])):
            say(f"...and {counted(more, f'more {severity}')}\n")


def _show_groups(kinds: Iterable[Sequence[Problem]], names: Mapping[tuple[str, int], str]) -> None:
    for alike in kinds:
        for n, problem in enumerate(alike[:MAX_SHOWN_OF_A_KIND]):
            say("\n".join(_lines(problem, names, with_source=n == 0)) + "\n")
        if rest := alike[MAX_SHOWN_OF_A_KIND:]:
            say(f"...and {len(rest):,} more like that{_places(rest)}\n")


def tally(problems: Sequence[Problem]) -> str:
    errors = len(errors_among(problems))
    counts = (errors, "error"), (len(problems) - errors, "warning")
    return ", ".join(counted(*each) for each in counts if each[0]) or "no problems"


def listed(items: Iterable[object]) -> str:
    distinct = [str(item) for item in dict.fromkeys(items)]
    more = ", ..." if len(distinct) > _MAX_PLACES_LISTED else ""
    return ", ".join(distinct[:_MAX_PLACES_LISTED]) + more


def _places(problems: Sequence[Problem]) -> str:
    if rows := listed(each.cell.source_row for each in problems if each.cell):
        return f", in rows {rows}"
    cards = listed(each.deck_card for each in problems if each.deck_card)
    return f", on cards {cards}" if cards else ""


def _lines(
    problem: Problem, names: Mapping[tuple[str, int], str], with_source: bool
) -> Iterator[str]:
    color, span = _COLORS[problem.severity], problem.span
    has_line = span is not None and span.line > 0
    headline = problem.message if has_line and not problem.cell else str(problem)
    label = click.style(f"{problem.severity}[{problem.code}]", fg=color, bold=True)
    yield f"{label}: {click.style(_truncated(headline), bold=True)}"
    margin = " " * len(str(span.line if span else 0))
    if span and has_line:
        yield _gutter(f"{margin}--> ") + sanitize(str(span))
        if span.source_line and with_source:
            source, carets = _excerpt(span)
            yield _gutter(f"{span.line} | ") + source
            yield _gutter(f"{margin} | ") + click.style(carets, fg=color, bold=True)
    if problem.deck_card:
        name = names.get((problem.deck, problem.deck_card))
        card = f"{problem.deck} card {problem.deck_card}" + (f' "{name[:60]}"' if name else "")
        others = f", and {counted(problem.cards - 1, 'other')}" if problem.cards > 1 else ""
        yield _gutter(f"{margin} = ") + f"on {sanitize(card)}{others}"
    if problem.fix:
        yield _gutter(f"{margin} = ") + f"help: {_truncated(problem.fix)}"


def _excerpt(span: Span) -> tuple[str, str]:
    """The source line, cut to fit around the place, and the carets that go under it."""
    line, start = sanitize(span.source_line), max(span.column - 1, 0)
    before, rest = line[:start].ljust(start), line[start:]
    if len(before) > _MAX_SOURCE_LENGTH // 2 and len(line) > _MAX_SOURCE_LENGTH:
        before = "..." + before[-_MAX_SOURCE_LENGTH // 2 :]
    room = _MAX_SOURCE_LENGTH - len(before)
    shown = before + rest[:room] + ("..." if len(rest) > room else "")
    marked = rest[:room][: span.length]
    return shown, " " * display_width(before) + "^" * max(display_width(marked), 1)


def _gutter(text: str) -> str:
    return click.style(text, fg="blue", bold=True)


def _truncated(text: str) -> str:
    return sanitize(text[:_MAX_MESSAGE_LENGTH]) + ("..." if len(text) > _MAX_MESSAGE_LENGTH else "")
