"""A project to a bundle and back."""

import csv
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from cardloom.project.bundle import reader, writer
from cardloom.typeset.fonts.font import BUNDLED_FONTS
from tests.support import run, script, shape, stripes, write

SAMPLES = Path(__file__).parent / "samples"
CASES = Path(__file__).parents[1] / "conformance/cases"
TEXT = shape("Text", x=5, y=5, size=3, text="[a]")
CODE = script(TEXT, columns=["a: Text", "n: Number"])


def cards_of(path):
    """All that the dump says, less the places in files."""
    dumped = json.loads(run("dump", path).stdout)
    for deck in dumped["decks"]:
        for card in deck["cards"]:
            del card["source_row"]
    return dumped["decks"], sorted(problem["code"] for problem in dumped["problems"])


def bundled(folder, *options):
    path = folder.parent / f"{folder.name}.cardgoblin.json"
    result = run("build", folder, "-o", path, *options)
    assert result.exit_code == 0, result.output
    return path, result.stderr


def imported(bundle):
    folder = bundle.parent / "again"
    result = run("import", bundle, folder)
    assert result.exit_code == 0, result.output
    return folder


def bundle_of(folder, rows, edited=(), **more):
    sheets = {"Cards": {"rows": rows, "editedRows": list(edited)}}
    bundle = {"version": 2, "code": CODE, "sheets": sheets, "assets": {}} | more
    return write(folder, {"x.cardgoblin.json": json.dumps(bundle)}) / "x.cardgoblin.json"


@pytest.mark.parametrize("template", ["duel", "dvorak"])
def test_a_template_survives_the_round_trip(tmp_path, template):
    run("new", tmp_path / "a", "--template", template)
    bundle, _ = bundled(tmp_path / "a")
    assert cards_of(tmp_path / "a") == cards_of(bundle) == cards_of(imported(bundle))


@pytest.mark.parametrize(
    "case",
    [
        path
        for kind in ("cell", "deck", "gen")
        for path in sorted(CASES.glob(f"{kind}-*.cardgoblin.json"))
    ],
    ids=lambda path: path.name.partition(".")[0],
)
def test_cardgoblins_bundles_give_the_same_cards_as_folders(tmp_path, case):
    assert run("import", case, tmp_path).exit_code == 0
    assert cards_of(tmp_path) == cards_of(case)


def test_what_cardgoblin_cannot_hold_still_travels(tmp_path):
    art = shape("Image", x=0, y=0, width=9, height=9, src='"asset:Old Owl.PNG"')
    files = {
        "deck.goblin": 'Include: "parts/more.goblin"\n' + script(TEXT, art, columns=["a: Text"]),
        "parts/more.goblin": "let spare: 1\n",
        "assets/birds/old owl.png": stripes("red"),
        "assets/huge.png": stripes("red") + os.urandom(2**21),
        "assets/small.jpg": b"as it is",
        "fonts/Own.ttf": (BUNDLED_FONTS / "Geist_400Regular.ttf").read_bytes(),
        "game.py": "raise SystemExit\n",
    }
    settings = 'title = "Owls"  # mine\n[sheets]\nCards = "data.csv"\n'
    folder = write(
        tmp_path / "a", {**files, "cardloom.toml": settings, "data.csv": "Notes;A\nhm;x"}
    )
    bundle, said = bundled(folder)
    assert all(what in said for what in ("F008", "`Include`", "`huge`", "`old owl`"))
    assets = json.loads(bundle.read_bytes())["assets"]
    assert {name: asset["mime"] for name, asset in assets.items()} == {"small": "image/jpeg"}
    again = imported(bundle)
    for name in files:
        assert (again / name).read_bytes() == (folder / name).read_bytes()
    assert (again / "Cards.csv").read_text("utf-8-sig").split() == ["a,Notes", "x,hm"]
    assert "# mine" in (again / "cardloom.toml").read_text()
    assert cards_of(folder) == cards_of(bundle) == cards_of(again)
    assert cardloom.load(bundle).title == "Owls"


def test_a_new_marker_in_a_cell_is_warned_of_once(tmp_path):
    rows = "a,n\nplain,1\n{b}bold{/b},2\n{b}again{/b},3\n"
    _, said = bundled(write(tmp_path / "a", {"deck.goblin": CODE, "x.csv": rows}))
    assert said.count("F008") == 1
    assert "x.csv row 3, a: CardGoblin cannot read the marker `{b}`" in said


def test_a_plain_project_needs_no_warning_and_no_verbatim_sheet(tmp_path):
    rows = '\ufeffa ,n\n"Draw 2, then say ""go""\nnow",-1\n007,2\n=1+1,3\n'
    bundle, said = bundled(write(tmp_path / "a", {"deck.goblin": CODE, "x.csv": rows}))
    again = imported(bundle)
    assert "F008" not in said
    assert "verbatim" not in (again / "cardloom.toml").read_text()
    assert cards_of(again) == cards_of(tmp_path / "a")
    with (again / "Cards.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[2:] == [["007", "2"], ["'=1+1", "3"]]


CELLS = st.text("a1,.;'\"=+- \n\r\té\xa0\u0301", max_size=5)


@given(st.lists(st.tuples(CELLS, CELLS, st.booleans()), max_size=4))
def test_any_cells_read_back_the_same(tmp_path_factory, rows):
    cells = [{"a": a, "n": n} for a, n, _ in rows]
    bundle = bundle_of(tmp_path_factory.mktemp("b"), cells, [edited for *_, edited in rows])
    before, after = cardloom.load(bundle), cardloom.load(imported(bundle))
    assert [(c.row, c.data) for c in after.cards] == [(c.row, c.data) for c in before.cards]


def test_unread_sheets_and_columns_come_back_out(tmp_path):
    sheets = {
        "Cards": {"rows": [{"a": "x", "n": "1", "__orphan__b": "old"}], "editedRows": [False]},
        "../Ideas": {"rows": [{"idea": "bees", "by": "me"}], "editedRows": [False]},
    }
    again, _ = bundled(imported(bundle_of(tmp_path, [], sheets=sheets)))
    assert json.loads(again.read_bytes())["sheets"] == sheets


@pytest.mark.parametrize(
    "name", ["../up.txt", "{root}/up.txt", "..\\up.txt", ".git/config", "C:up"]
)
def test_import_writes_only_plain_files_in_its_folder(tmp_path, name):
    extras = {"version": 1, "files": {name.format(root=tmp_path): "aGk="}}
    bundle = bundle_of(tmp_path, [], cardloom=extras)
    result = run("import", bundle, tmp_path / "in")
    (saved,) = [p for p in tmp_path.rglob("*") if p.is_file() and p.read_bytes() == b"hi"]
    assert saved.is_relative_to(tmp_path / "in/outside")
    assert "F004" in result.stderr


def test_rows_travel_even_if_they_lack_a_declared_column(tmp_path):
    code = CODE + "Sheet: Later\n  column cost: Number\n"
    files = {"deck.goblin": code, "Cards.csv": "a,n\nx,1", "Later.csv": "idea\nbees"}
    bundle, _ = bundled(write(tmp_path / "a", files))
    assert json.loads(bundle.read_bytes())["sheets"]["Later"]["rows"] == [{"idea": "bees"}]


def test_import_replaces_nothing(tmp_path):
    write(tmp_path, {"in/deck.goblin": "mine"})
    assert run("import", bundle_of(tmp_path, []), tmp_path / "in").exit_code == 2
    assert [path.read_text() for path in (tmp_path / "in").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "text",
    ["loadcard Tug/T/Pulls.\n" * 2, "{{card|title=Tug|type=Thing|text=Pulls.}}\n" * 2],
    ids=["mush", "wiki"],
)
def test_card_lists_import_as_dvorak_decks(tmp_path, text):
    folder = imported(write(tmp_path, {"list.txt": text.encode("utf-16")}) / "list.txt")
    assert [(c.name, c.data["text"]) for c in cardloom.load(folder).cards] == [
        ("Tug", "Pulls.")
    ] * 2


def test_extras_version_1(tmp_path):
    project = cardloom.load(SAMPLES / "bundle-extras-v1.cardgoblin.json")
    assert (project.title, project.check()) == ("Owls", ())
    assert [card.front[0].text for card in project.cards] == ["Hoot, Barn Owl"]
    (problem,) = cardloom.load(bundle_of(tmp_path, [], cardloom={"version": 2})).problems
    assert problem.fix == "upgrade cardloom"


def test_an_imported_game_is_bundled_with_one_warning(tmp_path):
    write(tmp_path, {"Cards.csv": "name,cost,text\nOwl,1,Draw a card.\nFox,2,Gain 2 coins.\n"})
    assert run("import", tmp_path / "Cards.csv", tmp_path / "game").exit_code == 0
    _, said = bundled(tmp_path / "game")
    assert said.count("F008") == 1
    assert " more" in said


@pytest.mark.parametrize(("limit", "noun"), [("MAX_ROWS", "rows"), ("MAX_VALUES", "values")])
def test_a_bundle_past_a_limit_is_neither_read_nor_written(tmp_path, monkeypatch, limit, noun):
    folder = write(tmp_path / "a", {"deck.goblin": CODE, "x.csv": "a,n\n" + "x,1\n" * 51})
    bundle, _ = bundled(folder)
    for module in (reader, writer):
        monkeypatch.setattr(module, limit, 50)
    for result in (
        run("check", bundle),
        run("build", folder, "-o", tmp_path / "b.cardgoblin.json"),
    ):
        assert result.exit_code == 1
        assert f"more than 50 {noun}" in result.stderr
    assert not (tmp_path / "b.cardgoblin.json").exists()


def test_brackets_and_commas_in_text_are_no_values(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_VALUES", 50)
    folder = write(tmp_path / "a", {"deck.goblin": CODE, "x.csv": 'a,n\n"' + '\\"",[' * 60 + '",1'})
    assert cards_of(bundled(folder)[0])[0] == cards_of(folder)[0]


def test_columns_that_a_bundle_s_rows_lack_count_as_cells(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_CELLS", 50)
    sheets = {"Cards": {"rows": [{}] * 26, "editedRows": []}}
    write(tmp_path, {"a.json": json.dumps({"version": 1, "code": CODE, "sheets": sheets})})
    assert "more than 50 cells" in run("check", tmp_path / "a.json").stderr


def test_a_name_that_windows_takes_for_a_device_is_not_unpacked_as_it_is(tmp_path):
    extras = {"files": {"fonts/con.ttf": ""}}
    document = {"version": 1, "code": CODE, "sheets": {}, "cardloom": extras}
    again = imported(write(tmp_path, {"a.json": json.dumps(document)}) / "a.json")
    assert [path.name for path in again.rglob("*.ttf")] == ["_con.ttf"]
