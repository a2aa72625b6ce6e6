"""A sheet's file with one cell changed, and all else as it was."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from xml.sax.saxutils import escape
from zipfile import ZipFile, is_zipfile

from cardloom.deck.rows import Schema
from cardloom.sheets.editing import EditableFile
from cardloom.sheets.grid import CellGrid
from cardloom.sheets.header import find_header, unique_headings
from cardloom.sheets.reader import read_tabs
from cardloom.sheets.workbooks import is_workbook


def rewritings(
    data: bytes, file: str, schema: Schema, row: int, column: str, before: str, after: str
) -> Iterator[bytes]:
    """The ways in which the cell might be meant. Read each back to find the right one.

    `row` is the number that a spreadsheet shows.
    """
    if not is_workbook(data):
        editable = EditableFile.of_csv(data, file, schema)
        rows = [record.cells for record in editable.records]
        has_preamble = bool(editable.dialect and editable.dialect.preamble)
        for at in range(row - 1, max(row - 2 - has_preamble, -1), -1):
            for place in _places(rows, schema, column) if at < len(rows) else ():
                yield _in_csv(editable, at, place, before, after)
    elif is_zipfile(io.BytesIO(data)):
        grids = [grid for _, _, grid in read_tabs(data, file) if isinstance(grid, CellGrid)]
        for place in dict.fromkeys(p for g in grids for p in _places(g.rows, schema, column)):
            yield from _in_xlsx(data, row, place, after)


def _places(rows: Sequence[Sequence[str]], schema: Schema, column: str) -> list[int]:
    header = find_header(rows, schema)
    spare = [n for n, title in enumerate(unique_headings(header.titles)) if title == column]
    return header.places.get(column) or spare


def _in_csv(editable: EditableFile, at: int, place: int, before: str, after: str) -> bytes:
    record = editable.records[at]
    cells = [*record.cells, *[""] * (place + 1 - len(record.cells))]
    # Spaces round the text stay, and so does the line's own ending.
    is_plain = before and cells[place].strip() == before
    cells[place] = cells[place].replace(before, after) if is_plain else after
    records = list(editable.spliced(at, 1, [cells]).records)
    records[at] = records[at]._replace(line_end=record.line_end)
    return replace(editable, records=tuple(records)).encoded()[0]


def _in_xlsx(data: bytes, row: int, place: int, text: str) -> Iterator[bytes]:
    """One for each tab in which that cell holds no formula."""
    from openpyxl.utils import get_column_letter

    address = f"{get_column_letter(place + 1)}{row}"
    pattern = re.compile(rf'<c\b(?=[^>]*\br="{address}")([^>]*?)(?:/>|>(.*?)</c>)'.encode(), re.S)
    value = f' t="inlineStr"><is><t xml:space="preserve">{escape(text)}</t></is>'
    value = f"><v>{text}</v>" if re.fullmatch(r"-?[0-9]+", text) else value
    with ZipFile(io.BytesIO(data)) as old:
        for part in (name for name in old.namelist() if re.search(r"worksheets/[^/]*xml$", name)):
            found = pattern.search(xml := old.read(part))
            if not found or b"<f" in (found[2] or b""):
                continue
            cell = b"<c" + re.sub(rb' t="\w*"', b"", found[1]) + value.encode() + b"</c>"
            with ZipFile(written := io.BytesIO(), "w") as new:
                for entry in old.infolist():
                    changed = xml[: found.start()] + cell + xml[found.end() :]
                    new.writestr(
                        copy(entry), changed if entry.filename == part else old.read(entry)
                    )
            yield written.getvalue()
