"""Excel 97-2003 workbooks."""

from __future__ import annotations

import datetime as dt
import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from cardloom.sheets.grid import Grid
from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.builder import GridBuilder, Value, duration, locked, moment

# An XLSX file with a password is wrapped in the same container as an XLS file.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


class Xls:
    def __init__(self, data: bytes, file: str) -> None:
        if _ENCRYPTED in data:
            raise locked(file)
        self._file = file
        self._builder = GridBuilder(file)
        with self._calamine_errors():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.tabs = {
            tab.name: tab.visible == SheetVisibleEnum.Visible
            for tab in self._book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet
        }

    def grid(self, tab: str) -> Grid:
        with self._calamine_errors():
            sheet = self._book.get_sheet_by_name(tab)
            rows = sheet.to_python(skip_empty_area=False)
        grid = Grid()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell != "":
                    self._builder.put(grid, row, column, _value(cell))
        for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
            self._builder.merge_down(grid, top, bottom, column)
        return grid

    @contextmanager
    def _calamine_errors(self) -> Iterator[None]:
        try:
            yield
        except PasswordError:
            raise locked(self._file) from None
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Rust is not an Exception.
            raise ValueError(error) from error


def _value(cell: object) -> Value:
    match cell:
        case bool():
            return Value(str(cell).upper())
        case int() | float():
            return Value(plain(float(cell)), float(cell))
        case dt.datetime():
            return moment(cell)
        case dt.date():
            return moment(dt.datetime.combine(cell, dt.time()))
        case dt.time():
            return duration(cell.hour * 3600 + cell.minute * 60 + cell.second)
        case dt.timedelta():
            return duration(cell.total_seconds())
    return Value(str(cell))
