"""What is wrong with a project, and where."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardloom.deck.codes import WARNINGS


class Span(NamedTuple):
    """A place in a text file. Lines and columns count from 1; line 0 means the whole file."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 0
    source_line: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class Cell(NamedTuple):
    """A place in a sheet.

    `row` counts from the first row under the header; `source_row` is the number that the
    spreadsheet shows. A row of 0 or an empty column means all of them.
    """

    file: str
    sheet: str
    row: int = 0
    source_row: int = 0
    column: str = ""
    tab: str = ""

    def __str__(self) -> str:
        tab = f" tab `{self.tab}`" if self.tab else ""
        row = f" row {self.source_row}" if self.source_row else ""
        return self.file + tab + row + (f", {self.column}" if self.column else "")


@dataclass(frozen=True, slots=True)
class Problem:
    """One finding, with whichever places apply: script, cell, card."""

    code: str
    message: str
    fix: str = ""
    span: Span | None = None
    cell: Cell | None = None
    deck: str = ""
    deck_card: int = 0
    cards: int = field(default=1, compare=False)
    """How many cards, copies aside, share this finding; the places are those of the first."""

    @property
    def severity(self) -> Literal["error", "warning"]:
        return "warning" if self.code in WARNINGS else "error"

    def __str__(self) -> str:
        place = self.cell or self.span
        return f"{place}: {self.message}" if place else self.message


class ProblemError(Exception):
    """Raised where a problem leaves nothing to go on with."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return str(self.problem)


def errors_among(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.severity == "error" for problem in problems)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is most likely a misspelling of, if any is close."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return a problem's fix for a misspelt word."""
    match = nearest(word, choices)
    return f"did you mean `{match}`?" if match else otherwise


class Speller:
    """Suggests for the first few misspellings only: searching is slow, and nobody reads more."""

    def __init__(self, most: int = 30) -> None:
        self._left = most

    def nearest(self, word: str, choices: Iterable[str]) -> str | None:
        self._left -= 1
        return nearest(word, choices) if self._left >= 0 else None

    def did_you_mean(self, word: str, choices: Iterable[str], otherwise: str = "") -> str:
        self._left -= 1
        return did_you_mean(word, choices, otherwise) if self._left >= 0 else otherwise


def counted(number: int, noun: str) -> str:
    """Write `1 card` or `2 cards`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
