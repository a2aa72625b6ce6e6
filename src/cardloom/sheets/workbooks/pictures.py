"""Pictures in cells. A cell reads as an Image's `src`: `asset:NAME` or a web address."""

from __future__ import annotations

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from cardloom.deck.runs import Run
from cardloom.sheets.grid import CellGrid, SheetProblem, is_blank
from cardloom.sheets.names import column_index
from cardloom.sheets.workbooks.archive import Archive
from cardloom.sheets.workbooks.builder import GridBuilder, Value

_PICTURE_SOURCE = re.compile(r"asset:|https?://", re.IGNORECASE)
# Google Sheets exports its own functions as a string inside DUMMYFUNCTION.
_PICTURE_FORMULA = re.compile(r'(?:[\w.]+\(){0,2}"?(?:[\w.]+\.)?(?:IMAGE|DISPIMG)\(', re.IGNORECASE)
_ADDRESS_ARGUMENT = re.compile(r'\s*"+(https?://[^"]+)"+\s*[,;)]', re.IGNORECASE)
_CELL_ARGUMENT = re.compile(r"\s*(?:\[\.)?\$?([A-Z]{1,3})\$?([0-9]{1,7})\]?\s*[,;)]")


class CellPictures:
    def __init__(self, archive: Archive, builder: GridBuilder) -> None:
        self._archive, self._builder = archive, builder
        self._values: dict[str, Value] = {}
        self.files: dict[str, bytes] = {}

    def value(self, target: str) -> Value:
        """A picture in the archive, as an asset named by its content; or one on the web."""
        if target.lower().startswith(("http://", "https://")):
            return Value(target)
        if not self._archive.has(target):
            return unusable_picture("that was not saved in the file")
        if target not in self._values:
            data = self._archive.read(target)
            name = f"picture_{hashlib.sha256(data).hexdigest()[:12]}"
            self.files[name + posixpath.splitext(target)[1].lower()] = data
            self._values[target] = Value(f"asset:{name}", runs=(Run("asset", name),))
        return self._values[target]

    def put_floating(self, grid: CellGrid, pictures: Sequence[tuple[int, int, Value]]) -> None:
        """A picture fills the empty cell under it, in a headed column that is mostly pictures."""
        if not pictures:
            return
        used = {row for row, cells in enumerate(grid.rows) if not is_blank(cells)}
        art = Counter(at for row, at, _ in pictures if row in used and not grid.cell(row, at))
        texts: dict[int, list[int]] = {column: [] for _, column, _ in pictures}
        for row, cells in enumerate(grid.rows):
            for column, cell in enumerate(cells):
                if column in texts and cell.strip() and not _PICTURE_SOURCE.match(cell):
                    texts[column].append(row)
        for row, column, picture in pictures:
            cell, rows = grid.cell(row, column), texts[column]
            if rows and rows[0] < row and len(rows) <= art[column] + 1 and not cell.strip():
                self._builder.put(grid, row, column, picture)
            elif cell != picture.shown and row in used:
                message = "a picture that floats over this cell is left out"
                fix = "to print pictures, give them a column of their own, one to a cell"
                grid.notes[row, column] = SheetProblem("S004", message, fix)

    def put_formulas(self, grid: CellGrid, formulas: Mapping[tuple[int, int], str]) -> None:
        """`=IMAGE(...)` gives its address, unless the picture itself was saved."""
        for place, formula in formulas.items():
            call = _PICTURE_FORMULA.match(formula)
            if call and not _PICTURE_SOURCE.match(grid.cell(*place)):
                self._builder.put(grid, *place, _address(formula[call.end() :], grid))


def unusable_picture(reason: str) -> Value:
    fix = "put the picture in assets/ and write `asset:NAME` in the cell, or write its web address"
    return Value("", note=SheetProblem("S004", f"the cell shows a picture {reason}", fix))


def _address(arguments: str, grid: CellGrid) -> Value:
    if address := _ADDRESS_ARGUMENT.match(arguments):
        return Value(address[1])
    if other := _CELL_ARGUMENT.match(arguments):
        column = column_index(other[1]) or 0
        return Value(grid.cell(int(other[2]) - 1, column) or " ")
    return unusable_picture("by a formula, and neither it nor its address was saved")
