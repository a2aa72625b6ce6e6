"""Opening a workbook of any format. Each format's reader is imported on use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from cardloom.sheets.grid import CellGrid, unreadable

if TYPE_CHECKING:
    from cardloom.sheets.workbooks.archive import Archive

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
        *(SyntaxError, LookupError, ValueError, TypeError, ArithmeticError),  # its contents
    ) as error:
        raise unreadable(file, "is damaged, or was not completely saved") from error


def _open(data: bytes, file: str) -> Workbook:
    if data.startswith(_COMPOUND_FILE):
        from cardloom.sheets.workbooks.xls import Xls

        return Xls(data, file)

    from cardloom.sheets.workbooks.archive import Archive
    from cardloom.sheets.workbooks.builder import password_error

    archive = Archive(data, file)
    if archive.has("content.xml"):
        from cardloom.sheets.workbooks.ods import Ods

        return Ods(archive)
    if archive.has("encrypted-package"):  # As LibreOffice 24.8 and later save one.
        raise password_error(file)
    if path := _xlsx_main_part(archive):
        from cardloom.sheets.workbooks.xlsx import Xlsx

        return Xlsx(archive, path)
    raise unreadable(file, "is not an XLSX, XLS or ODS workbook")


def _xlsx_main_part(archive: Archive) -> str:
    """Some programs call it `workbook2.xml` or the like, and name it in the package's links."""
    paths = ["xl/workbook.xml"]
    if not archive.has(paths[0]) and archive.has("_rels/.rels"):
        links = archive.xml("_rels/.rels")
        paths = [link.get("Target", "").lstrip("/") for link in links]
    return next((p for p in paths if re.fullmatch(r"xl/[^/]+\.xml", p) and archive.has(p)), "")
