"""Excel 97-2003 workbooks."""

from __future__ import annotations

import datetime as dt
import io
from itertools import islice
from typing import NamedTuple

from cardloom.sheets.grid import MAX_CELLS, CellGrid
from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.builder import (
    GridBuilder,
    Value,
    date_value,
    duration_value,
    password_error,
)
from cardloom.workers import StoppedError, isolated

# An XLSX file with a password is wrapped in the same container as an XLS file.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


class _Tab(NamedTuple):
    visible: bool
    cells: list[tuple[int, int, object]]
    merged: list[tuple[tuple[int, int], tuple[int, int]]]


class Xls:
    def __init__(self, data: bytes, file: str) -> None:
        if _ENCRYPTED in data:
            raise password_error(file)
        self._builder = GridBuilder(file)
        try:
            # On a damaged file, calamine may panic, which prints a backtrace.
            self._tabs = isolated(_read_tabs, data, file)
        except StoppedError as error:
            raise ValueError("calamine stopped") from error
        self.tabs = {name: tab.visible for name, tab in self._tabs.items()}

    def grid(self, tab: str) -> CellGrid:
        grid = CellGrid()
        for row, column, cell in self._tabs[tab].cells:
            self._builder.put(grid, row, column, _value(cell))
        for (top, column), (bottom, _) in self._tabs[tab].merged:
            self._builder.merge_down(grid, top, bottom, column)
        return grid


def _read_tabs(data: bytes, file: str) -> dict[str, _Tab]:
    import python_calamine as calamine

    tabs = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in book.sheets_metadata:
            if tab.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(tab.name)
                filled = (
                    (row, column, cell)
                    for row, cells in enumerate(sheet.to_python(skip_empty_area=False))
                    for column, cell in enumerate(cells)
                    if cell != ""
                )
                visible = tab.visible == calamine.SheetVisibleEnum.Visible
                merged = sheet.merged_cell_ranges or []
                tabs[tab.name] = _Tab(visible, list(islice(filled, MAX_CELLS + 1)), merged)
    except calamine.PasswordError:
        raise password_error(file) from None
    except calamine.CalamineError as error:
        raise ValueError(str(error)) from None
    return tabs


def _value(cell: object) -> Value:
    match cell:
        case bool():
            return Value(str(cell).upper())
        case int() | float():
            return Value(plain(float(cell)), float(cell))
        case dt.datetime():
            return date_value(cell)
        case dt.date():
            return date_value(dt.datetime.combine(cell, dt.time()))
        case dt.time():
            return duration_value(cell.hour * 3600 + cell.minute * 60 + cell.second)
        case dt.timedelta():
            return duration_value(cell.total_seconds())
    return Value(str(cell))
