"""A kit's project in `check`, `rules`, `play` and `playtest`, with and without a `game.py`."""

import json

import pytest

import cardloom
from tests.project_rules.ponds import COLUMNS, HEADER, KIT, ROWS, UNREAD, deck_script, pond, sheet
from tests.support import run

QUICK = "--games", 4, "--skill-games", 0, "--players", "random"
SUBCLASS = """\
from pathlib import Path

from cardloom.games.kits import Battler
from cardloom.table import Option

Path(__file__).with_name("ran").touch()


class Pond(Battler):
    tide = Option(1)
"""


@pytest.fixture
def folder(tmp_path):
    return pond(tmp_path, [*ROWS, *UNREAD])


def test_programs_get_an_r001_for_each_cell(folder):
    project = cardloom.load(folder)
    cells = [f"Cards.csv row {row}, rules" for row in (7, 8, 9)]
    for problems in (project.problems, project.check()):
        assert [(each.code, str(each.cell)) for each in problems] == [("R001", c) for c in cells]
    result = run("check", folder, "--json")
    assert (result.exit_code, result.stdout.count('"R001"')) == (0, 3)
    assert project.build().problems == ()


@pytest.mark.parametrize(
    "command", [["check"], ["rules"], ["playtest", *QUICK], ["play", "--terminal"]]
)
def test_on_screen_cards_that_stop_at_one_word_make_one_warning(folder, command):
    said = run(*command, folder, stdin="").stderr
    _, splash, other = said.split("warning[R001]")
    assert all(words in splash for words in ("row 7, rules", "Splash", "Heron (row 8)"))
    assert "row 9, rules" in other


def test_the_glossary_line_that_is_offered_cures_the_warning(tmp_path):
    rows = [*ROWS, "Net,Spell,1,,,Destroy a critter."]
    said = run("check", pond(tmp_path, rows)).stderr
    line = said[said.index('"critter" = ') :].splitlines()[0].rstrip("`")
    folder = pond(tmp_path, rows, f"{KIT}[rules.glossary]\n{line}")
    assert run("check", folder).stdout == "24 cards, no problems\n"


def test_rules_as_json_has_one_entry_a_row(tmp_path):
    rows = [f"{row},4" for row in (*ROWS, *UNREAD, "Bad,Spell,two,,,")] + ["", "Old,Spell,1,,,,0"]
    files = {
        "deck.goblin": deck_script([*COLUMNS, "rules: Text", "n: Number"], "[n] + 0 * [cost]"),
        "Cards.csv": sheet(rows, HEADER + ",n"),
    }
    (cards,) = json.loads(run("rules", pond(tmp_path, files=files), "--json").stdout).values()
    assert [list(card) for card in cards] == [["name", "read", "meaning"]] * 10
    assert [card["name"] for card in cards] == [row.partition(",")[0] for row in rows if row]
    assert [card["read"] for card in cards] == [True] * 5 + [False] * 5
    assert all(card["meaning"] for card in cards)


def test_rules_says_what_each_card_does(folder):
    result = run("rules", folder)
    assert result.exit_code == 0
    assert "2 cards" in next(line for line in result.stdout.splitlines() if line.startswith("Rain"))
    assert result.stdout.endswith("The battler kit reads 5 of 8 cards\n")


def test_rules_without_a_kit_says_how_to_choose_one(tmp_path):
    result = run("rules", pond(tmp_path, settings=""))
    assert (result.exit_code, "[rules]" in result.stderr) == (2, True)


def test_a_playtest_names_the_cards_that_it_left_out(folder, tmp_path):
    result = run("playtest", folder, *QUICK, "-o", report := tmp_path / "report.html")
    assert "Played without 3 cards that cannot be read: Otter, Heron, Mist." in result.stdout
    assert "<strong>Heron</strong> <small>Cards.csv row 8, rules" in report.read_text("utf-8")
    found = json.loads(run("playtest", folder, *QUICK, "--json").stdout)
    assert [card["name"] for card in found["left_out"]] == ["Otter", "Heron", "Mist"]
    assert "Otter" not in [card["name"] for card in found["cards"]]


@pytest.mark.parametrize("files", [{}, {"game.py": SUBCLASS}], ids=["kit", "subclass"])
def test_workers_play_with_the_same_settings(tmp_path, files):
    settings = KIT + 'life = 6\n[rules.glossary]\n"Splash:" = "When this enters play,"'
    folder = pond(tmp_path, [*ROWS, *UNREAD[:2]], settings, files | {"decks/a.txt": "12 Otter"})
    alone, shared = (run("playtest", folder, *QUICK, "--json", "--jobs", n).stdout for n in (1, 2))
    assert alone == shared
    assert (json.loads(alone)["options"]["life"], json.loads(alone)["games"]) == (6, 4)


@pytest.mark.parametrize("settings", [KIT + "tide = 3", "[rules]\ntide = 3"])
def test_check_knows_a_subclass_and_its_options_without_running_it(tmp_path, settings):
    folder = pond(tmp_path, [*ROWS, UNREAD[0]], settings, {"game.py": SUBCLASS})
    assert run("check", folder).stdout == "24 cards, 1 warning\n"
    assert run("rules", folder).exit_code == 0
    assert not (folder / "ran").exists()
    game = cardloom.load_game(folder)
    assert (type(game).__name__, game.tide, (folder / "ran").exists()) == ("Pond", 3, True)


def test_a_game_of_another_kit_is_refused(tmp_path):
    folder = pond(tmp_path, settings='[rules]\nkit = "draft"', files={"game.py": SUBCLASS})
    with pytest.raises(cardloom.ProblemError, match="`Pond` does not extend the kit `draft`"):
        cardloom.load_game(folder)


def test_a_bundle_is_not_played_without_its_code(tmp_path):
    project = cardloom.load(pond(tmp_path, files={"game.py": SUBCLASS}))
    with pytest.raises(LookupError, match="cardloom import"):
        cardloom.load_game(project.build(tmp_path / "a.cardgoblin.json").path)


def test_a_missing_column_stops_play_and_says_what_to_add(tmp_path):
    rows = [",".join(row.split(",")[:2]) for row in ROWS]
    files = {"deck.goblin": deck_script(COLUMNS[:2]), "Cards.csv": sheet(rows, "name,kind")}
    result = run("playtest", pond(tmp_path, files=files))
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("R002", "Cards.csv", "`cost`"))
