import contextlib
import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.sheets import read_sheet, same_name, tab_names
from tests.sheets.reading import CARDS, clean, places, read, refusal


@pytest.mark.parametrize(
    "text",
    [
        "name,mana_cost\nImp,1.5\nOgre,3",
        "name,mana_cost\rImp,1.5\rOgre,3\r\r",
        "name,mana_cost\r\nImp,1.5\nOgre,3\r\n,\r\n,\r\n\x1a",
        "Mana Cost\xa0,notes, NAME\n1.5,x,Imp\n3.0,,Ogre\n",
        "name;mana-cost\nImp;1,5\nOgre;3\n",
        "sep=;\nname;mana_cost\nImp;1,5\nOgre;3\n",
        "name\tmana_cost\t\nImp\t1.5\t\nOgre\t3\t\t\n",
        'mana_cost, name\n1.5, "Imp"\n3, Ogre\n',
        "My deck, v2, draft\nname\n\nname;mana_cost\nImp;1,5\nOgre;3\n",
        "```csv\nname,mana_cost\nImp,1.5\nOgre,3\n```\n",
        "name,name,mana_cost,Name\n,Imp,1.5,Imp\n,Ogre,3,Ogre\n",
        'name,mana_cost\n"Imp" ,"1,5"\nOgre,3\n',
    ],
)
def test_every_way_of_saving_gives_the_same_rows(text):
    assert clean(text) == [("Imp", "1.5"), ("Ogre", "3")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    data = b'sep=,\nTitle\n\nname,mana_cost\n"a\r\nb",1\n\n,\nc\n\n'
    sheet, _ = read_sheet(data, "cards.csv", CARDS)
    assert [(row.source_row, row.cells["name"]) for row in sheet.rows] == [
        (4, "a\nb"),
        (5, ""),
        (6, ""),
        (7, "c"),
    ]


def test_a_single_column_may_hold_bare_commas():
    schema = Schema("S", (SheetColumn("text", "text"),))
    assert clean("text\nHello, you\nBye\n", schema) == [("Hello, you",), ("Bye",)]


def test_a_missing_column_names_the_nearest_heading():
    rows, problems = read("Deck\nname;mana cots\nImp;1\n")
    assert (rows, places(problems)) == ([], [("S002", 2, "mana_cost")])
    assert "`mana cots`" in problems[0].fix


def test_a_column_with_a_default_may_be_absent_but_a_misspelling_is_noticed():
    schema = Schema(
        "S", (SheetColumn("name", "text"), SheetColumn("power", "number", has_default=True))
    )
    assert clean("name\nImp\n", schema) == [("Imp", "")]
    assert places(read("name,powr\nImp,2\n", schema)[1]) == [("S004", 1, "power")]


def test_columns_that_differ_only_in_case_match_exactly():
    schema = Schema("S", (SheetColumn("hp", "text"), SheetColumn("HP", "text")))
    assert clean("HP,hp\na,b\n", schema) == [("b", "a")]


def test_differing_columns_under_one_heading_are_ambiguous():
    rows, (problem,) = read("name,mana_cost,Name\na,1,b\n")
    assert (rows, problem.code) == ([], "S003")
    assert "A and C" in problem.message


def test_an_unquoted_comma_is_reported():
    _, problems = read("mana_cost,name\n1,Draw 2, then stop\n")
    assert places(problems) == [("S003", 2, "")]
    assert "`then stop`" in problems[0].message


def test_an_unclosed_quote_swallows_nothing():
    rows, problems = read('name,mana_cost\n"Imp,1\n"Big" Ogre,2\n"a,\nb",3\n')
    assert rows == [('"Imp', "1"), ('"Big" Ogre', "2"), ("a,\nb", "3")]
    assert places(problems) == [("S003", 2, "")]


def test_two_stray_quotes_that_pair_up_are_noticed():
    _, problems = read('name,mana_cost\n"Imp,1\nOgre,2\nPole 6",3\n')
    assert places(problems) == [("S004", 2, "")]


def test_repeated_headers_and_totals_are_left_out():
    rows, problems = read("name,mana_cost\na,1\nname,mana_cost\nb,2\nTotal,3\n")
    assert rows == [("a", "1"), ("", ""), ("b", "2"), ("", "")]
    assert places(problems) == [("S004", 3, ""), ("S004", 5, "")]
    assert clean("name,mana_cost\na,1\nb,2\nTotal,9\n")[-1] == ("Total", "9")


def test_what_is_not_a_spreadsheet_is_named():
    assert "signing in" in refusal("<!DOCTYPE html><title>Sign in</title>")
    assert "PDF" in refusal("%PDF-1.7\n")
    assert "not a text file" in refusal(bytes(range(128)) * 9)


def test_limits():
    assert "100,000 rows" in refusal("name,mana_cost\n" + "a\n" * 100_001)
    assert "2,000,000 cells" in refusal("name,mana_cost\n" + "," * 2_000_001 + "a")
    assert clean("name,mana_cost\na,1\n" + ",\n" * 1_000_000) == [("a", "1")]


def test_names():
    assert same_name("Spell Cards", "spell_cards")
    assert not same_name("A-", "A")
    assert tab_names(b"name\n", "misnamed.xlsx") == ()


def test_plain_csv_imports_no_heavy_library():
    code = (
        "import sys; from cardloom.sheets import read_sheet; from cardloom.deck.rows import Schema;"
        "before = set(sys.modules); read_sheet(b'a', 'a.csv', Schema('S', ()));"
        "print({'chardet', 'python_calamine', 'pyexpat'} & set(sys.modules),"
        " 'zipfile' in set(sys.modules) - before)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set() False\n"


@given(
    st.lists(st.text('ab é,;\t"\n|').map("x{}".format), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
)
def test_written_text_is_read_back(names, separator, codec):
    rows = [(name, str(number)) for number, name in enumerate(names)]
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("name", "mana_cost"), *rows])
    assert read(stream.getvalue().encode(codec))[0] == rows


@given(st.binary() | st.text('a1.,;"\r\n \0').map(str.encode))
def test_any_bytes_give_rows_or_a_problem(body):
    with contextlib.suppress(ProblemError):
        rows, problems = read(b"name,mana_cost\n" + body)
        assert all(len(row) == 2 for row in rows)
        assert all(problem.fix for problem in problems)
