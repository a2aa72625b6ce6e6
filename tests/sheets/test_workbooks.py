import datetime as dt
import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from benchmarks.worst_inputs import zipped
from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.sheets import read_sheet, tab_names
from cardloom.sheets.workbooks.formats import format_number
from tests.sheets.reading import (
    CARDS,
    clean,
    places,
    read,
    refusal,
    rewritten,
    saved,
    workbook,
    written,
)

HEADER = ("name", "mana_cost")
IMP = [HEADER, ("Imp", 1)]


def sample(suffix):
    return (Path(__file__).parent / "samples" / f"libreoffice.{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_workbook_saved_by_libreoffice(suffix):
    schema = Schema("Cards", (*CARDS.columns, SheetColumn("shown", "text")))
    sheet, problems = read_sheet(sample(suffix), "misnamed.csv", schema)
    old = suffix == "xls"
    assert problems == ()
    assert tab_names(sample(suffix), "f") == ("Read me", "Base set", "Old")
    assert [(row.source_row, *row.cells.values()) for row in sheet.rows] == [
        (5, "Café  Imp", "3", "7" if old else "007"),
        (6, "Two\nlines", "0.3", "0.25" if old else "25%"),
        (7, "", "", ""),
        (8, "Twins", "6", "2" if old else "+2"),
        (9, "Twins", "1234.5", "2024-01-31"),
        (10, "Flag", "-1", "TRUE"),
        (11, "Half", "1", "0.5" if old else "1/2"),
        (12, "Clock", "1", "13:30"),
        (13, "Broken", "" if old else "#DIV/0!", ""),
    ]


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (3.0, "General", "3"),
        (3.5, "Standard", "3.5"),
        (2.5, "0", "3"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-2, "+0;-0;0", "-2"),
        (7, '"No. "000', "No. 007"),
        (3, '0" days"', "3 days"),
        (4.5, "[$€-407]0.0#", "€4.5"),
        (1500, "0.00E+00", "1.50E+03"),
        (1.5, "[h]:mm", "36:00"),
        (5, '0"%"', "5%"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (2, '[=1]0" coin";0" coins"', "2 coins"),
        (-3, "[<1]0%;0", "-300%"),
        (1234, "000-000", "001-234"),
        (0, "0;-0;;@", ""),
        (4, BUILTIN_FORMATS[5], "$4"),
        (-4, BUILTIN_FORMATS[42], "$(4)"),
        (4, BUILTIN_FORMATS[44], "$4.00"),
        (1500, '0.0,"k"', "1.5k"),
        (1.25, "# ??/??", "1 1/4"),
        (1.5, "?/8", "12/8"),
        (3, r"0\/10", "3/10"),
        (1.005, "0.00", "1.01"),
        (5, "[$-409]0", "5"),
        (5, "0d6", "5"),
        ("Imp", '0;0;0;"Sir "@', "Sir Imp"),
        ("Imp", ";;;", "Imp"),
        ("Imp", BUILTIN_FORMATS[41], "Imp"),
        (90 / 86400, "mm:ss", "01:30"),
        (45322, "mmmm d, yyyy", "January 31, 2024"),
        (45322, "[$-407]d. mmmm yyyy", "2024-01-31"),
        (45322, "yyyy", "2024"),
    ],
)
def test_text_gets_what_is_shown(number, code, shown):
    book = workbook(Tab=[HEADER, (number, 1.234)])
    book.active["A2"].number_format = code
    book.active["B2"].number_format = "0"
    assert clean(saved(book)) == [(shown, "1.234")]


def test_dates_follow_the_workbook_s_calendar_and_accidents_are_noticed():
    book = workbook(Tab=[HEADER, (dt.datetime(2024, 1, 2, 10), 1), (dt.date(2024, 2, 4), 1)])
    book.epoch = CALENDAR_MAC_1904
    book.active["A3"].number_format = "d-mmm"
    rows, problems = read(saved(book))
    assert rows == [("2024-01-02 10:00", "1"), ("2024-02-04", "1")]
    assert places(problems) == [("S004", 3, "name")]


def test_a_formula_with_no_result_is_reported_only_where_it_is_read():
    rows, problems = read(saved(workbook(Tab=[HEADER, ("Imp", "=1+2", "=3+4")])))
    assert (rows, places(problems)) == ([("Imp", "=1+2")], [("S004", 2, "mana_cost")])


def test_a_number_column_gets_a_zero_that_is_hidden():
    book = workbook(Tab=[HEADER, ("Imp", 0)])
    book.active["B2"].number_format = "0;-0;;@"
    assert clean(saved(book)) == [("Imp", "0")]


@given(
    st.floats(allow_nan=False, allow_infinity=False),
    st.text('0#?.,;%/"\\[]<=1ymdhse+@_* ', max_size=12),
)
def test_no_format_spoils_a_number(number, code):
    value = format_number(number, code, from_1904=False)
    assert value.number == number or set(code) & set("ymdhs")


def test_a_zero_that_stands_in_for_a_result_is_reported():
    def fill(book, tab, results, code="General"):
        tab.write_row(0, 0, HEADER)
        for row, (formula, result) in enumerate(results, 1):
            tab.write(row, 0, "Imp")
            tab.write_formula(row, 1, formula, book.add_format({"num_format": code}), result)

    never = written(lambda *file: fill(*file, [("=2+3", 0)]))
    rows, problems = read(never)
    assert (rows, places(problems)) == ([("Imp", "=2+3")], [("S004", 2, "mana_cost")])
    dated = written(lambda *file: fill(*file, [("=TODAY()", 0)], "yyyy-mm-dd"))
    assert places(read(dated)[1]) == [("S004", 2, "mana_cost")]
    given_results = written(lambda *file: fill(*file, [("=2+3", 5), ("=2-2", 0)]))
    assert clean(given_results) == [("Imp", "5"), ("Imp", "0")]
    by_excel = rewritten(never, "xl/workbook.xml", lambda xml: xml.replace(b"fullCalcOnLoad", b"x"))
    assert clean(by_excel) == [("Imp", "0")]


def test_a_wrong_dimension_and_a_million_styled_rows():
    def pad(xml):
        empty = b'<row r="%d" s="1" customFormat="1"><c r="A%d" s="1"/><c r="B%d" s="1"/></row>'
        rows = b"".join(empty % (n, n, n) for n in range(3, 1_048_577))
        last = b'<c r="A50000" t="inlineStr"><is><t>Far</t></is></c>'
        rows = rows.replace(b'<c r="A50000" s="1"/>', last)
        return xml.replace(b"A1:B2", b"A1").replace(b"</sheetData>", rows + b"</sheetData>")

    rows = clean(rewritten(saved(workbook(Tab=IMP)), "xl/worksheets/sheet1.xml", pad))
    assert (len(rows), rows[0], rows[-1]) == (49_999, ("Imp", "1"), ("Far", ""))


def test_a_strict_file():
    def strict(xml):
        usual = rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
        return re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", xml)

    assert clean(rewritten(sample("xlsx"), None, strict)) == clean(sample("xlsx"))


def test_flaws_in_what_is_not_read_do_no_harm():
    def spoil(xml):
        xml = xml.replace(b"<fills", b'<fills><fill odd="1"/></fills><fills')
        return xml.replace(b"</sheetData>", b'</sheetData><autoFilter ref="?"/>')

    assert clean(rewritten(saved(workbook(Tab=IMP)), None, spoil)) == [("Imp", "1")]


def test_choosing_a_tab():
    data = saved(workbook(Base=IMP, Extra_Set=[HEADER, ("Ogre", 2)]))
    rows, (problem,) = read(data)
    assert (rows, problem.code) == ([], "S003")
    assert "`Base`, `Extra_Set`" in problem.message
    assert clean(data, tab="extra set") == [("Ogre", "2")]
    assert "did you mean `Base`" in refusal(data, tab="Bass")
    assert clean(saved(workbook(Draft=[HEADER], cards=IMP))) == [("Imp", "1")]
    _, problems = read(saved(workbook(Notes=[("hello",)], Set=[("name", "cost")])))
    assert places(problems) == [("S002", 1, "mana_cost")]


def test_a_sparse_tab_is_read_and_a_far_cell_is_named():
    book = workbook(Tab=IMP)
    book.active["XFD2"] = "stray"
    book.active["A1048576"].number_format = "0.0"
    assert clean(saved(book)) == [("Imp", "1")]
    book.active["XFD1048576"] = "stray"
    assert "XFD1048576" in refusal(saved(book))


def test_bombs_are_refused():
    def repeat_columns(xml):
        cell = b'<table:table-cell office:value-type="string"'
        xml = xml.replace(b"Costs are a draft", b"x" * 30_000)
        return xml.replace(cell, cell + b' table:number-columns-repeated="999999999"', 1)

    def add_entity(xml):
        return b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml.partition(b"?>")[2]

    ods = sample("ods")
    assert "64 MiB" in refusal(rewritten(ods, "content.xml", lambda _: bytes(65 * 2**20)))
    assert "tags" in refusal(rewritten(ods, "content.xml", lambda _: b"<a/>" * 4_000_001))
    assert "too large" in refusal(rewritten(ods, "content.xml", repeat_columns))
    assert "damaged" in refusal(rewritten(ods, "content.xml", add_entity))
    xlsx, strings = sample("xlsx"), "xl/sharedStrings.xml"
    assert "64 MiB" in refusal(rewritten(xlsx, strings, lambda _: bytes(65 * 2**20)))
    assert "damaged" in refusal(rewritten(xlsx, strings, add_entity))


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_a_truncated_file_is_refused(suffix):
    assert "damaged" in refusal(sample(suffix)[:1500])


def test_a_password_is_named():
    assert "password" in refusal(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"))
    assert "password" in refusal(zipped({"mimetype": "", "encrypted-package": "?"}))


def test_the_main_part_may_have_another_name():
    data = saved(workbook(Cards=[["name", "mana_cost"], ["Imp", 1]]))
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {
            name.replace("workbook.xml", "workbook2.xml"): old.read(name).replace(
                b"workbook.xml", b"workbook2.xml"
            )
            for name in old.namelist()
        }
    assert clean(zipped(parts)) == [("Imp", "1")]


def test_problems_that_are_not_listed_are_counted():
    _, problems = read("name,mana_cost\n" + "#REF!,1\n" * 25)
    assert ["15 more rows" in each.message for each in problems] == [False] * 9 + [True]


@given(
    st.sampled_from([("xlsx", "xl/worksheets/sheet2.xml"), ("ods", "content.xml")]),
    st.integers(0, 10**6),
    st.sampled_from([b"", b"-1", b"1e999", b"x", b"99999"]),
)
def test_a_bad_attribute_gives_rows_or_a_problem(target, which, value):
    def spoil(xml):
        pieces = xml.split(b'"')
        pieces[-2 - 2 * (which % 120)] = value
        return b'"'.join(pieces)

    try:
        rows, problems = read(rewritten(sample(target[0]), target[1], spoil))
    except ProblemError as error:
        rows, problems = [], [error.problem]
    assert rows or problems
