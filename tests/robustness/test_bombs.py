"""Small files that ask for a great deal."""

import os
import re
import struct
import zlib
from pathlib import Path

import pytest

import cardloom
from benchmarks.worst_inputs import write_input, xlsx
from cardloom import workers
from cardloom.cli.report import MAX_KINDS_SHOWN
from cardloom.goblin.limits import MAX_SYNTAX_ERRORS
from cardloom.goblin.syntax import lexer
from cardloom.sheets.reader import read_tabs
from cardloom.typeset.pictures import PictureError, load_art
from cardloom.typeset.text import FontBook
from tests.pictures.making import svg
from tests.support import run, script, shape, write

BOX = shape("Rectangle", x=0, y=0, width=60, height=80, color="navy", opacity=0.5)
WORD = shape("Text", x=9, y=9, size=5, text='"Ox"')
DDD = "deck { name: Many }\n"


def problems(folder, files):
    return cardloom.load(write(folder, files), offline=True).check()


def test_an_svg_that_never_ends_is_refused_and_the_next_is_drawn(monkeypatch):
    noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="99999999"/></filter>'
    with monkeypatch.context() as patch:
        patch.setattr(workers, "MAX_SECONDS", 0.5)
        with pytest.raises(PictureError, match="simplify its filters"):
            load_art(svg(noise + '<rect width="100" height="100" filter="url(#f)"/>'))
    assert load_art(svg('<rect width="100" height="100"/>')).pdf.startswith(b"%PDF")


def test_a_crash_stays_in_the_other_process_and_errors_come_back():
    with pytest.raises(workers.StoppedError):
        workers.isolated(os._exit, 1)
    with pytest.raises(ValueError, match="seven"):
        workers.isolated(int, "seven")
    assert workers.isolated(os.getpid) == workers.isolated(os.getpid) != os.getpid()


def test_a_web_font_that_lies_about_its_size():
    table = zlib.compress(bytes(30 << 20))
    header = struct.pack(">4sIIHHI24x", b"wOFF", 0x10000, 64 + len(table), 1, 0, 1000)
    font = header + struct.pack(">4s4I", b"glyf", 64, len(table), 30 << 20, 0) + table
    assert FontBook({"a.woff": font}).unreadable == {"a.woff": "the web font is damaged"}


def test_an_xls_file_that_makes_its_library_panic_is_only_damaged(tmp_path, capfd):
    data = (Path(__file__).parents[1] / "sheets/samples/libreoffice.xls").read_bytes()
    deck = script(WORD, columns=["name: Text"])
    damaged = data[:3640] + b"\xff\xff\xff\x7f" + data[3644:]
    found = problems(tmp_path, {"deck.goblin": deck, "Cards.xls": damaged})
    assert [problem.code for problem in found] == ["S001"]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "settings", ["a." * 40_000 + "a = 1", "a = " + "[" * 9000, "#\n" * 60_000], ids=range(3)
)
def test_settings(tmp_path, settings):
    (problem,) = problems(tmp_path, {"deck.goblin": script(WORD), "cardloom.toml": settings})
    assert problem.code == "F003"
    assert "recursion" not in problem.message


def test_columns_that_only_have_defaults_count_as_cells(tmp_path):
    deck = script(WORD, columns=["t: Text", *(f"c{n}: Number = 1" for n in range(200))])
    (problem,) = problems(tmp_path, {"deck.goblin": deck, "Cards.csv": "t\n" + "x\n" * 20_000})
    assert "cells" in problem.message


def test_contrast_is_found_through_any_number_of_veils(tmp_path):
    veils = "Repeat: 400 as i\n" + "".join(f"  {line}\n" for line in BOX.splitlines() * 3)
    found = problems(tmp_path, {"deck.goblin": script(veils + WORD)})
    assert [problem.code for problem in found] == ["P007"]


def test_a_script_is_read_no_further_than_its_first_mistakes(tmp_path):
    assert len(problems(tmp_path, {"deck.goblin": "Shet: A\n" * 3000})) == MAX_SYNTAX_ERRORS


def test_thousands_of_mistakes_are_summed_up(tmp_path):
    cards = "".join(f"c{n} {{ count: no{n} }}\n" for n in range(2000))
    said = run("check", write(tmp_path, {"deck.ddd": DDD + cards})).stderr
    assert said.count("error[V004]") == MAX_KINDS_SHOWN
    assert "...and 1,900 more errors" in said


def test_only_the_first_missing_pictures_get_a_suggestion(tmp_path):
    cards = "".join(f"c{n} {{ picture: ow{n}.png }}\n" for n in range(50))
    found = problems(tmp_path, {"deck.ddd": DDD + cards, "owl.png": b""})
    assert ["owl.png" in problem.fix for problem in found] == [True] * 30 + [False] * 20


def test_a_layout_for_every_card(tmp_path):
    cards = "".join(f"c{n} {{ layout: look{n} }}\n" for n in range(500))
    assert [problem.code for problem in problems(tmp_path, {"deck.ddd": DDD + cards})] == ["V006"]


@pytest.mark.parametrize(
    "long",
    [
        f"let a: {'+'.join('1' * 60)}",
        f"Style: A\n  x: {'+'.join('1' * 60)}",
        f'let a: "{"[b]" * 99}"',
    ],
    ids=["let", "style", "string"],
)
def test_a_script_with_too_many_tokens_is_read_no_further(tmp_path, monkeypatch, long):
    monkeypatch.setattr(lexer, "MAX_TOKENS", 100)
    assert not problems(tmp_path, {"deck.goblin": script(WORD)})
    (problem,) = problems(tmp_path, {"deck.goblin": f"{long}\n?\n" + script(WORD)})
    assert (problem.code, problem.span.line) == ("E010", len(long.splitlines()))


@pytest.mark.parametrize("name", ["script: brackets", "xlsx: text", "svg: reuse", "ddd: doubling"])
def test_the_benchmarks_inputs_are_refused(tmp_path, name):
    write_input(name, tmp_path)
    (problem,) = problems(tmp_path, {})
    assert re.search("more than|over|past", f"{problem.message} {problem.fix}")


def test_a_tab_that_is_read_a_little_at_a_time_loses_no_row():
    rows = "".join(f'<row><c s="0"/><c><v>{n}</v></c></row><row><c/></row>' for n in range(5000))
    ((_, _, grid),) = read_tabs(xlsx(rows)["Cards.xlsx"], "Cards.xlsx")
    assert grid.column(1, 0)[::2] == [str(n) for n in range(5000)]


@pytest.mark.parametrize(
    ("last", "said"), [("/ 0", "`200 / 0` divides"), ("% 0", "`200 % 0` divides"), ("/ 8", "")]
)
def test_a_long_sum_keeps_its_order_and_names_the_step_that_fails(tmp_path, last, said):
    total = " + ".join(["[card]"] * 200)
    deck = script(shape("Text", x=f"({total}) {last} - 5", y=9, size=5, text='"Ox"'))
    (card,) = cardloom.load(write(tmp_path, {"deck.goblin": deck})).cards
    assert card.problems[0].message.startswith(said) if said else card.front[0].x == 20


def test_a_far_cell_is_refused_before_the_rows_above_it_are_read_unless_it_is_empty():
    far = '<row r="200000"><c r="A200000" t="s"><v>{}</v></c></row>'
    strings = "<si><t>stray</t></si><si><t/></si>"

    def tab(first, stray):
        rows = f"<row><c><v>{first}</v></c></row>{far.format(stray)}"
        ((_, _, found),) = read_tabs(xlsx(rows, strings)["Cards.xlsx"], "Cards.xlsx")
        return found

    assert "A200000" in tab("damaged", 0).message
    assert tab(7, 1).rows == [["7"]]
