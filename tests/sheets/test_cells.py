import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.deck.rows import Schema, SheetColumn
from tests.sheets.reading import clean, places, read

MANUAL = (Path(__file__).parents[2] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")


def column(kind, *cells, separator=",", cases=("Fire_Spirit", "A")):
    quoted = ('"{}"'.format(cell.replace('"', '""')) for cell in cells)
    text = "\n".join(f"{cell}{separator}x" for cell in ("value", *quoted))
    rows, problems = read(text, Schema("S", (SheetColumn("value", kind, cases),)))
    return [cell for (cell,) in rows], problems


def test_the_manual_s_examples():
    examples = re.findall(r"^\| (\w+) \| `(.+)` \| `(.+)` \|$", MANUAL, re.MULTILINE)
    assert len(examples) > 15
    for kind, typed, expected in examples:
        assert column(kind.lower(), typed) == ([expected], ())


@pytest.mark.parametrize(
    ("kind", "cell"),
    [
        *(("number", cell) for cell in ("1,2,3", "1 2", "2-4", "3 HP", "1e999", "nan", "²", "--1")),
        ("enum", "A-"),
        ("bool", "maybe"),
        ("color", "#ff"),
        ("text", " 3.0 "),
        ("text", "'Tis 3\xa0HP"),
    ],
)
def test_other_cells_stay_as_typed(kind, cell):
    assert column(kind, cell) == ([cell], ())


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ["1.234"], ["1.234"]),
        (",", ["1,234", "2.5"], ["1234", "2.5"]),
        (",", ["1,200", "800"], ["1200", "800"]),
        (";", ["1,234", "1.234", "2,5"], ["1.234", "1234", "2.5"]),
        (";", ["0,125", "1\u202f000", "1'000"], ["0.125", "1000", "1000"]),
        (",", ["\xa0３ ", "12,34,567", "1E3"], ["3", "1234567", "1000"]),
    ],
)
def test_neighbours_settle_the_decimal_mark(separator, cells, expected):
    assert column("number", *cells, separator=separator) == (expected, ())


@pytest.mark.parametrize(("separator", "cell"), [(",", "1,234"), (";", "1.234"), (";", "1,234")])
def test_an_unsettled_number_is_reported_with_cures_that_work(separator, cell):
    cells, problems = column("number", "7", cell, separator=separator)
    assert (cells[1], places(problems)) == (cell, [("S003", 3, "value")])
    cures = re.findall("`(.+?)`", problems[0].fix)
    assert [column("number", cure, separator=separator) for cure in cures] == [
        (["1234"], ()),
        (["1.234"], ()),
    ]


@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]))
def test_any_locale_s_money_is_read(cents, marks):
    typed = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    (cell,), problems = column("number", typed, separator=";")
    assert (float(cell), problems) == (cents / 100, ())


def test_cases_that_differ_only_in_case_need_exact_spelling():
    cells, problems = column("enum", " Ab", "ab", cases=("Ab", "AB"))
    assert (cells, places(problems)) == (["Ab", "ab"], [("S003", 3, "value")])


def test_pasted_text_is_tidied():
    assert column("text", "Cafe\u0301\xa0noir\0") == (["Café noir"], ())


def test_an_error_in_text_is_a_warning_and_is_not_listed_endlessly():
    cells, problems = column("text", *["#REF!"] * 30)
    assert cells == ["#REF!"] * 30
    assert [problem.code for problem in problems] == ["S004"] * 10


def test_unticked_checkboxes_alone_make_no_card():
    schema = Schema("S", (SheetColumn("name", "text"), SheetColumn("rare", "bool")))
    rows = clean("name,rare\nImp,FALSE\n,TRUE\n,FALSE\n", schema)
    assert rows == [("Imp", "false"), ("", "true"), ("", "")]
