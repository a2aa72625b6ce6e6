"""CSV and TSV text to a grid, with notes on misplaced quotes and separators."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from cardloom.sheets.dialect import Dialect
from cardloom.sheets.grid import MAX_CELLS, MAX_ROWS, CellGrid, SheetProblem, is_blank, too_large
from cardloom.sheets.header import Header, usual_row
from cardloom.sheets.names import quote


def read_delimited(
    text: str, dialect: Dialect, file: str
) -> tuple[CellGrid, dict[int, SheetProblem]]:
    """Return the cells, and notes by row."""
    separator = dialect.separator
    text = text[len(dialect.preamble) :].replace("\r\n", "\n").replace("\r", "\n")
    # Excel can pad a file with a million empty rows; DOS ends one with Ctrl+Z.
    end = text.find("\n", len(text.rstrip(f"{separator}\n \x1a")))
    text = (text if end < 0 else text[:end]).rstrip("\x1a").removesuffix("\n```")
    if text.count(separator) > MAX_CELLS:
        raise too_large(file, f"it has more than {MAX_CELLS:,} cells")
    notes: dict[int, SheetProblem] = {}
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=dialect.padded, strict=True
    )
    try:
        rows = list(islice(reader, MAX_ROWS + 1))
    except csv.Error:
        rows = list(islice(_split_leniently(text, dialect, notes), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise too_large(file, f"it has more than {MAX_ROWS:,} rows")
    return CellGrid(rows, separator), notes


def cell_pattern(dialect: Dialect) -> re.Pattern[str]:
    """Matches a cell: its text if quoted, its text if bare, and the separator or line end."""
    stop = re.escape(dialect.separator) + r"\r\n"
    padding = " *+" if dialect.padded else ""
    return re.compile(rf'{padding}(?:"((?:[^"]++|"")*+)" *+|([^{stop}]*+))(\r\n|[{stop}]|\Z)')


def _split_leniently(
    text: str, dialect: Dialect, notes: dict[int, SheetProblem]
) -> Iterator[list[str]]:
    """Keep as text any quotes that do not enclose a whole cell, so that they swallow no rows."""
    row: list[str] = []
    index = 0
    for match in cell_pattern(dialect).finditer(text):
        quoted, bare, ending = match.groups()
        row.append(bare if quoted is None else quoted.replace('""', '"'))
        if bare and bare.startswith('"') and bare.count('"') % 2:
            message = f"the quote that opens {quote(bare)} is not closed at the end of a cell"
            fix = 'close the quote, and write each quote inside the cell as `""`'
            notes[index] = SheetProblem("S003", message, fix)
        if ending != dialect.separator:
            yield row
            if not ending:
                return
            row, index = [], index + 1


def misshapen_rows(grid: CellGrid, header: Header) -> Iterator[tuple[int, SheetProblem]]:
    width, separator = len(header.titles or usual_row(grid.rows)), grid.separator
    width = max([width, *(places[0] + 1 for places in header.places.values())])
    for index, row in enumerate(grid.rows[header.row + 1 :], header.row + 1):
        if len(row) > width and not is_blank(row[width:]):
            extra = quote(separator.join(row[width:]))
            message = f"the row has {len(row)} cells but the header has {width}: {extra} is extra"
            shown = "a tab" if separator == "\t" else f"`{separator}`"
            fix = f"put quotes around the cell that contains {shown}, or add a heading"
            yield index, SheetProblem("S003", message, fix)
        elif "\n" in (line := separator.join(row)) and _looks_like_rows(line, separator, width):
            message = "a quoted cell runs over several lines that look like rows of their own"
            yield index, SheetProblem("S004", message, "look for a stray quote in this row")


def _looks_like_rows(text: str, separator: str, width: int) -> bool:
    # Prose has a space after its commas, and two lines of verse can pass for two short rows.
    if width == 1 or (width == 2 and f"{separator}\n" in text):
        return False
    counts = (line.count(separator) - line.count(f"{separator} ") for line in text.split("\n"))
    return all(count == width - 1 for count in counts)
