"""What every format is read into before the script's columns are looked for, and its limits."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.deck.runs import Run

MAX_ROWS: Final = 100_000
MAX_CELLS: Final = 2_000_000
MAX_TEXT: Final = 32 * 2**20

SAVE_AGAIN: Final = "open it in a spreadsheet program and save it as XLSX, ODS or CSV UTF-8"


class SheetProblem(NamedTuple):
    """A problem that does not yet know its sheet."""

    code: str
    message: str
    fix: str


@dataclass(slots=True)
class CellGrid:
    """Cells as a spreadsheet shows them, from A1. Rows and columns count from 0."""

    rows: list[list[str]] = field(default_factory=list)
    separator: str = ""
    """Empty for a workbook."""
    numbers: dict[tuple[int, int], float] = field(default_factory=dict)
    """The values that a workbook stores as numbers, whatever it shows."""
    notes: dict[tuple[int, int], SheetProblem] = field(default_factory=dict)
    """Findings that matter only if the script reads their cell."""
    runs: dict[tuple[int, int], tuple[Run, ...]] = field(default_factory=dict)
    """The cells that hold rich text, or a picture as one `asset` run. `rows` has them plain."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By file name, whose stem is the asset's name."""
    tab: str = ""
    """For messages, if the file has several."""

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row] if 0 <= row < len(self.rows) else []
        return cells[column] if 0 <= column < len(cells) else ""

    def column(self, index: int, start: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows[start:]]


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def unreadable(file: str, reason: str, fix: str = SAVE_AGAIN) -> ProblemError:
    return ProblemError(Problem("S001", f"`{file}` {reason}", fix, span=Span(file)))


def too_large(file: str, what: str) -> ProblemError:
    fix = "delete stray cells, or copy just the cards to a new file"
    return unreadable(file, f"is too large: {what}", fix)
