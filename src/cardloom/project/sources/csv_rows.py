"""Rows as CSV, and back with every cell as it was."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice

from cardloom.deck.formula_escape import guarded, unguarded
from cardloom.deck.problems import Cell, Problem, counted
from cardloom.deck.rows import Schema, Sheet, SheetRow
from cardloom.encoding import encoding_warnings
from cardloom.project.files.reading import file_error
from cardloom.sheets import decode_text
from cardloom.sheets.dialect import detect_dialect
from cardloom.sheets.grid import MAX_CELLS, MAX_ROWS, MAX_TEXT, is_blank, too_large

KEEP = "@keep"
"""Heads a column whose mark makes a card of a row that is otherwise blank."""


def headings(rows: Iterable[SheetRow], schema: Schema) -> list[str]:
    declared = [column.name for column in schema.columns]
    return list(dict.fromkeys([*declared, *(name for row in rows for name in row.cells)]))


def is_blank_card(row: SheetRow, schema: Schema) -> bool:
    filled = any(row.cells.get(column.name, "").strip() for column in schema.columns)
    return not filled and (row.edited or not schema.columns)


def write_csv(rows: Sequence[SheetRow], schema: Schema) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    names = headings(rows, schema)
    marks = [is_blank_card(row, schema) for row in rows]
    keep_column = [KEEP] if any(marks) or not names else []
    out = io.StringIO()
    writer = csv.writer(out)
    titles = {column.name: column.heading for column in schema.columns}
    writer.writerow([*(guarded(titles.get(name) or name) for name in names), *keep_column])
    for row, mark in zip(rows, marks, strict=True):
        cells = [guarded(row.cells.get(name, "")) for name in names]
        if keep_column:
            cells.append("x" if mark else "")
        writer.writerow(cells)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def read_csv(data: bytes, file: str, schema: Schema) -> tuple[Sheet, list[Problem]]:
    """Take the first row as the header, and tidy nothing."""
    if len(data) > MAX_TEXT:
        raise too_large(file, f"it has more than {MAX_TEXT >> 20} MiB of text")
    text = decode_text(data, file)
    separator = detect_dialect(text, schema).separator
    if text.count(separator) > MAX_CELLS:
        raise too_large(file, f"it has more than {MAX_CELLS:,} cells")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    try:
        header, *body = list(islice(reader, MAX_ROWS + 1)) or [[]]
    except csv.Error as error:
        raise file_error(file, f"this is not CSV: {error}", "save it as CSV UTF-8") from None
    if len(body) >= MAX_ROWS or len(body) * len(schema.columns) > MAX_CELLS:
        raise too_large(file, f"it has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
    header = [unguarded(title) for title in header]
    titles = {column: column.heading or column.name for column in schema.columns}
    if missing := [t for column, t in titles.items() if t not in header and not column.has_default]:
        fix = "add it to the first row, or remove `verbatim` from cardloom.toml"
        raise file_error(file, f"there is no column `{missing[0]}`", fix, "S002")
    rows = []
    for number, record in enumerate(body, 2):
        cells = dict(zip(header, map(unguarded, record), strict=False))
        cells |= {column.name: cells[title] for column, title in titles.items() if title in cells}
        kept = bool(cells.pop(KEEP, ""))
        rows.append(SheetRow(cells, number, kept))
    problems = encoding_warnings(data, file)
    if overlong := [n for n, record in enumerate(body, 1) if not is_blank(record[len(header) :])]:
        message = f"the cells beyond the header are left out, in {counted(len(overlong), 'row')}"
        fix = "put quotes around a cell that contains the separator, or add a heading"
        first = Cell(file, schema.name, overlong[0], overlong[0] + 1)
        problems.append(Problem("S004", message, fix, cell=first))
    return Sheet(schema.name, file, tuple(rows)), problems
