import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.sheets import read_sheet

CARDS = Schema("Cards", (SheetColumn("name", "text"), SheetColumn("mana_cost", "number")))


def read(data, schema=CARDS, tab=None):
    """Return each row's cells as a tuple, and the problems."""
    data = data.encode() if isinstance(data, str) else data
    sheet, problems = read_sheet(data, "cards.csv", schema, tab)
    return [tuple(row.cells.values()) for row in sheet.rows], problems


def clean(data, schema=CARDS, tab=None):
    rows, problems = read(data, schema, tab)
    assert problems == ()
    return rows


def places(problems):
    return [(p.code, p.cell.source_row, p.cell.column) for p in problems]


def refusal(data, tab=None):
    with pytest.raises(ProblemError) as caught:
        read(data, tab=tab)
    assert caught.value.problem.code == "S001"
    return f"{caught.value.problem.message}; {caught.value.problem.fix}"


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    return book


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def written(fill):
    """A workbook by XlsxWriter, which writes as Excel does. `fill` gets the book and its tab."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        fill(book, book.add_worksheet())
    return stream.getvalue()


def rewritten(data, part, change):
    """With one part changed, or with all if `part` is None."""
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, change(content) if part in (name, None) else content)
    return stream.getvalue()
