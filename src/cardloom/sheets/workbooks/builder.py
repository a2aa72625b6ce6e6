"""Filling grids from a workbook's scattered cells, within limits."""

from __future__ import annotations

import datetime as dt
import math
from typing import NamedTuple

from cardloom.deck.problems import ProblemError
from cardloom.deck.runs import Run
from cardloom.sheets.grid import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_TEXT,
    CellGrid,
    SheetProblem,
    too_large,
    unreadable,
)
from cardloom.sheets.names import column_letters, quote


class Value(NamedTuple):
    shown: str
    number: float | None = None
    note: SheetProblem | None = None
    runs: tuple[Run, ...] = ()


EMPTY = Value("")


class GridBuilder:
    """One for each workbook, so that its tabs share the limits."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._cells = self._text = 0

    def put(self, grid: CellGrid, row: int, column: int, value: Value) -> None:
        if value == EMPTY:
            return
        if row < 0:
            raise ValueError("rows start at 1")
        if row >= MAX_ROWS:
            cell = f"{column_letters(column)}{row + 1}"
            raise too_large(self._file, f"cell {cell} lies beyond row {MAX_ROWS:,}")
        shown, number, note, runs = value
        if (new_rows := row + 1 - len(grid.rows)) > 0:
            grid.rows.extend([] for _ in range(new_rows))
            self._cells += new_rows
        cells, place = grid.rows[row], (row, column)
        gap = column - len(cells)
        self._cells += (gap + 1 if gap > 0 else 1) + len(runs)
        self._text += len(shown)
        if self._cells > MAX_CELLS:
            raise too_large(self._file, f"it has more than {MAX_CELLS:,} cells")
        if self._text > MAX_TEXT:
            raise too_large(self._file, f"it has more than {MAX_TEXT >> 20} MiB of text")
        if "\r" in shown:
            shown = shown.replace("\r\n", "\n").replace("\r", "\n")
        if gap < 0:
            cells[column] = shown
            for known in (grid.numbers, grid.notes, grid.runs):
                known.pop(place, None)
        else:
            if gap:
                cells += [""] * gap
            cells.append(shown)
        if runs:
            grid.runs[place] = runs
        if number is not None and math.isfinite(number):
            grid.numbers[place] = number
        if note:
            grid.notes[place] = note

    def merge_down(self, grid: CellGrid, top: int, bottom: int, column: int) -> None:
        """Give a merged cell's value to each row that it spans."""
        place = top, column
        value = Value(grid.cell(*place), grid.numbers.get(place), runs=grid.runs.get(place, ()))
        if value != EMPTY:
            for row in range(top + 1, min(bottom + 1, len(grid.rows))):
                self.put(grid, row, column, value)


def uncalculated(formula: str) -> Value:
    typed = f"={formula or '…'}"
    message = f"the formula {quote(typed)} has no saved result"
    fix = "open the file in a spreadsheet program, recalculate it, and save it again"
    return Value(typed, note=SheetProblem("S004", message, fix))


def date_value(when: dt.datetime, *, year_shown: bool = True) -> Value:
    shown = when.isoformat(" ", "seconds").removesuffix(":00").removesuffix(" 00:00")
    if year_shown:
        return Value(shown)
    message = f"the cell holds the date {shown}, as happens when `1/2` or `2-4` is typed"
    return Value(
        shown, note=SheetProblem("S004", message, "format the column as text and retype the cell")
    )


def duration_value(seconds: float) -> Value:
    minutes, second = divmod(round(seconds), 60)
    return Value(f"{minutes // 60}:{minutes % 60:02}" + (f":{second:02}" if second else ""))


def password_error(file: str) -> ProblemError:
    return unreadable(file, "is protected by a password", "save a copy without the password")
