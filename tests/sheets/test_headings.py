"""`from`, and the settings that choose a sheet's rows."""

import json

import pytest

import cardloom
from cardloom.goblin.editor.completion import Completer
from cardloom.goblin.editor.renaming import rename_column
from cardloom.goblin.inputs import Names, Source
from tests.support import run, write

DECK = """
Card: Deck
  sheet: Cards
  size: poker
  x_units: 20
  y_units: auto
  Front: Face

Template: Face
  Rectangle:
    x: 0
    y: 0
    width: 1
    height: 1
    color: red
"""


def load(folder, columns, csv, choices=""):
    script = "Sheet: Cards\n" + "".join(f"  column {each}\n" for each in columns) + DECK
    settings = f'[sheets.Cards]\nfile = "Cards.csv"\n{choices}'
    write(folder, {"deck.goblin": script, "Cards.csv": csv, "cardloom.toml": settings})
    return cardloom.load(folder)


def cells(project):
    return [tuple(map(str, card.cells.values())) for card in project.cards]


def problems(project):
    return [(each.code, each.cell and each.cell.source_row) for each in project.check()]


@pytest.mark.parametrize(
    ("heading", "written"),
    [
        ("Cost 🔨", "Cost 🔨"),
        ("COST  🔨", "cost🔨"),
        ("⚔️", "⚔"),
        ("効果", "効果"),
        ("1", "1"),
        ("Cost [gold] {x}", "Cost [gold] {x}"),
        ("Cost [gold]", "Cost [[gold]"),
        ('"the ""big"" one"', "the “big” one"),
        ('"two\nlines"', "two lines"),
        ("a\\b", "a\\\\b"),
        ("", "column C"),
        ("Cost", "Cost (2)"),
    ],
)
def test_from_binds_any_heading(tmp_path, heading, written):
    columns = ["name: Text", f'wood: Number from "{written}" = 7']
    project = load(tmp_path, columns, f"Name,Cost,{heading}\nMill,1,4\nHut,2,\n")
    assert (cells(project), problems(project)) == ([("Mill", "4"), ("Hut", "7")], [])


def test_from_is_not_a_reserved_word(tmp_path):
    project = load(tmp_path, ["from: Text", 'to: Text from "Nach"'], "From,Nach\nA,B\n")
    assert cells(project) == [("A", "B")]


@pytest.mark.parametrize("clause", ["from", "from Cost", 'from ""', '= 1 from "Cost"'])
def test_a_badly_written_from_is_explained(tmp_path, clause):
    (problem,) = load(tmp_path, [f"cost: Number {clause}"], "Cost\n1\n").check()
    assert (problem.code, problem.span.line) == ("E001", 2)


@pytest.mark.parametrize("rows", ["Mill,1,4", "Mill,1,1", "Mill,,4"])
def test_two_headings_are_never_taken_for_one(tmp_path, rows):
    (problem,) = load(
        tmp_path, ["name: Text", "cost: Text"], f"Name,Cost 💰,Cost 🔨\n{rows}"
    ).check()
    assert problem.code == "S003"
    assert 'from "Cost 💰"' in problem.fix


def test_headings_that_differ_only_in_spelling_are_told_apart(tmp_path):
    columns = ['a: Text from "1-2"', 'b: Text from "12"', 'c: Text from "HP"', "hp: Text"]
    assert cells(load(tmp_path, columns, "12,1-2,hp,HP\nb,a,d,c\n")) == [("a", "b", "c", "d")]


def test_a_renamed_heading_is_noticed_in_spite_of_a_default(tmp_path):
    project = load(tmp_path, ["name: Text", 'n: Number from "枚数" = 1'], "Name,Qty\nOx,3\n")
    assert problems(project) == [("S004", 1)]


@pytest.mark.parametrize("csv", ["2,Ant\n1,Bee\n", "2;Ant\n1;Bee\n", "2\tAnt\n1\tBee\n"])
def test_columns_given_by_letter_need_no_header(tmp_path, csv):
    project = load(tmp_path, ['name: Text from "column B"', 'n: Number from "column A"'], csv)
    assert (cells(project), problems(project)) == ([("Ant", "2"), ("Bee", "1")], [])


def test_a_letter_does_not_read_a_column_that_was_moved_under_it(tmp_path):
    project = load(tmp_path, ["name: Text", 'note: Text from "column B"'], "Id,Name,\n1,Ox,big\n")
    assert problems(project) == [("S002", 1)]


def test_cards_sorted_above_the_header_are_not_lost_in_silence(tmp_path):
    columns, csv = ["name: Text", "cost: Number"], "Zoo,draft\nAnt,1\nName,Cost\nOx,2\n"
    assert problems(load(tmp_path, columns, csv)) == [("S004", 2)]
    assert problems(load(tmp_path, columns, csv, "header = 3")) == []


def test_a_card_that_is_empty_in_the_scripts_columns_is_not_lost_in_silence(tmp_path):
    csv = "Id,Name,Rules,Notes\n1,Ant,Dig.,\n2,Ox,,\n3,,,\n,,,ask again\n"
    assert problems(load(tmp_path, ["rules: Text"], csv)) == [("S004", 3)]


def test_rows_are_skipped_by_their_text_wherever_they_move(tmp_path):
    csv = "Name,Cost\nNew,5\nBugs,\nAnt,1\nOx,2\nOx,3\nAll,99\nEel,4\nIdeas,When\nYak,soon\n"
    choices = 'skip = ["Bugs", "All | #", "Ox | 2", 8]\nstop = "Ideas | When"'
    project = load(tmp_path, ["name: Text", "cost: Number"], csv, choices)
    assert (cells(project), problems(project)) == ([("New", "5"), ("Ant", "1"), ("Ox", "3")], [])


@pytest.mark.parametrize("start", [3, 4, 5, 99])
def test_the_header_is_found_after_rows_above_it_come_or_go(tmp_path, start):
    project = load(tmp_path, ["name: Text"], "Name\nAnt\nBee\nName\nOx\n", f"header = {start}")
    assert cells(project) == [("Ox",)]


@pytest.mark.parametrize(
    ("columns", "csv"),
    [
        (["name: Text", 'wood: Number from "Cost 🔨"'], "Name,Cost 💰,Cost 🔨\nMill,1,4\n"),
        (['name: Text from "column A"', 'wood: Number from "column B"'], "Mill,4\n"),
    ],
)
def test_a_bundle_needs_no_from_and_gives_it_back(tmp_path, columns, csv):
    load(tmp_path / "a", columns, csv)
    bundle = tmp_path / "a.cardgoblin.json"
    assert "F008" not in run("build", tmp_path / "a", "-o", bundle).stderr
    written = json.loads(bundle.read_text(encoding="utf-8"))
    assert written["code"] == "Sheet: Cards\n  column name: Text\n  column wood: Number\n" + DECK
    assert run("import", bundle, tmp_path / "b").exit_code == 0
    assert (tmp_path / "b/deck.goblin").read_bytes() == (tmp_path / "a/deck.goblin").read_bytes()
    for path in (bundle, tmp_path / "b"):
        assert cells(cardloom.load(path)) == [("Mill", "4")]


def test_renaming_a_column_leaves_its_heading_alone():
    script = 'Sheet: S\n  column gold: Text from "Cost [gold]"\nlet a: "[gold]"\n'
    (renamed,) = rename_column([Source("a", script)], "gold", "coin")
    assert renamed.text == 'Sheet: S\n  column coin: Text from "Cost [gold]"\nlet a: "[coin]"\n'


def test_completion_offers_from_after_a_columns_type():
    text = "Sheet: S\n  column wood: Number f"
    completion = Completer([Source("a", text)], Names((), ()), ()).complete(text)
    assert [choice.label for choice in completion.choices] == ["from"]
