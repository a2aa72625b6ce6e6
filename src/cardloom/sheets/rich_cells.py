"""What a workbook's rich text and pictures mean to the columns that read them."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardloom.deck.rows import Sheet, SheetColumn, SheetRow
from cardloom.deck.runs import Run
from cardloom.sheets.grid import CellGrid, SheetProblem
from cardloom.sheets.names import quote


def typed_cells(grid: CellGrid, column: SheetColumn, place: int, start: int) -> list[str]:
    """Only Text can show formatting. Elsewhere, note in the grid any that changes a meaning."""
    cells = grid.column(place, start)
    for row, cell in enumerate(cells if grid.runs and column.type != "text" else (), start):
        runs = grid.runs.get((row, place), ()) if cell else ()
        if any(run.style.strike or run.style.script != "normal" for run in runs):
            cells[row - start] = kept = "".join(run.value for run in runs if not run.style.strike)
            message = f"{quote(cell)} is partly struck out, raised or lowered"
            note = SheetProblem("S004", f"{message}: read as {quote(kept)}", "retype it plainly")
            grid.notes[row, place] = note
    return cells


def with_rich_cells(sheet: Sheet, grid: CellGrid, text_places: Mapping[str, int]) -> Sheet:
    if not grid.runs:
        return sheet
    rows = []
    for row in sheet.rows:
        found = {name: grid.runs.get((row.source_row - 1, at)) for name, at in text_places.items()}
        runs = {
            n: tuple(map(_clean, each))
            for n, each in found.items()
            if each and _is_read(row, n, each)
        }
        rows.append(row._replace(runs=runs))
    used = {each[0].value for row in rows for each in row.runs.values() if each[0].kind == "asset"}
    pictures = {f: data for f, data in grid.pictures.items() if posixpath.splitext(f)[0] in used}
    return replace(sheet, rows=tuple(rows), pictures=pictures)


def _is_read(row: SheetRow, name: str, runs: Sequence[Run]) -> bool:
    """A translation keeps its formatting too, though the script declares no column for it."""
    return (
        bool(row.cells[name]) if name in row.cells else name in row.spare and runs[0].kind == "text"
    )


def _clean(run: Run) -> Run:
    text = run.value.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    return run._replace(value=unicodedata.normalize("NFC", text))
