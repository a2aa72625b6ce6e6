"""Opening a workbook of any format. Each format's reader is imported on use."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from cardloom.sheets.grid import CellGrid, unreadable

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class Workbook(Protocol):
    tabs: dict[str, bool]
    """Whether each tab is visible, by name and in order."""

    def grid(self, tab: str) -> CellGrid: ...


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


@contextmanager
def open_workbook(data: bytes, file: str) -> Iterator[Workbook]:
    """Open a workbook; damage found while it is open becomes a ProblemError."""
    from zipfile import BadZipFile
    from zlib import error as inflate_error

    try:
        yield _open(data, file)
    except (
        *(BadZipFile, inflate_error, EOFError, OSError, RuntimeError),  # the archive
        *(
            SyntaxError,
            LookupError,
            ValueError,
            TypeError,
            ArithmeticError,
        ),  # its contents
    ) as error:
        raise unreadable(file, "is damaged, or was not completely saved") from error


def _open(data: bytes, file: str) -> Workbook:
    if data.startswith(_COMPOUND_FILE):
        from cardloom.sheets.workbooks.xls import Xls

        return Xls(data, file)

    from cardloom.sheets.workbooks.archive import Archive

    archive = Archive(data, file)
    if archive.has("content.xml"):
        from cardloom.sheets.workbooks.ods import Ods

        return Ods(archive)
    if archive.has("xl/workbook.xml"):
        from cardloom.sheets.workbooks.xlsx import Xlsx

        return Xlsx(archive)
    raise unreadable(file, "is not an XLSX, XLS or ODS workbook")
