"""Sweeps, decks against decks, and balancing."""

import codecs
import json
from functools import partial

import openpyxl
import pytest

from cardloom.catalog import find_game
from cardloom.deck.problems import ProblemError
from cardloom.playtest.match import Matchup
from cardloom.playtest.running import run_locally
from cardloom.playtest.tuning.balance import Balancer
from cardloom.playtest.tuning.numbers import numbers_of, with_lists_joined
from cardloom.playtest.tuning.sweep import Sweep
from cardloom.project.cell_edits import write_edits
from tests.playtest.planted import playtest
from tests.playtest.sheets import FAIR, HEADINGS, STRONG, planted, project
from tests.support import run, write

SHOPPER = "--players", "shopper", "--option", "scored=on"


@pytest.fixture
def stall(tmp_path):
    return project(tmp_path, "market", [*FAIR["market"], STRONG["market"]])


def balance(*arguments):
    result = run("balance", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_sweep_gives_the_cards_figure_at_each_value(stall):
    given = stall, "--sweep", "giant.points=0,3,9", "--games", 90, *SHOPPER
    found = playtest(*given, "--jobs", 1)
    assert [row["card"]["flag"] for row in found["values"]] == ["weak", None, "strong"]
    assert "Giant came nearest to fair with giant.points = 3." in found["advice"]


def test_a_sweep_of_an_option_depends_on_the_seed_alone(stall):
    given = stall, "--sweep", "edge=-8,8", "--games", 90, *SHOPPER
    found = playtest(*given, "--jobs", 1)
    behind, ahead = (row["seats"][0] for row in found["values"])
    assert behind["high"] < 0.5 < ahead["low"]
    assert playtest(*given, "--jobs", 2) == found


def test_a_sweep_that_is_stopped_at_once_leaves_the_earlier_report(stall, tmp_path, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("cardloom.playtest.running.run_locally", interrupted)
    report = write(tmp_path, {"report.html": "earlier"}) / "report.html"
    playtest(stall, "--sweep", "edge=-8,8", *SHOPPER, "-o", report, code=130)
    assert report.read_text("utf-8") == "earlier"


def test_a_sweep_of_a_number_in_a_sentence(tmp_path):
    given = "--sweep", "Giant.points=1,8", "--games", 60, "--players", "random", "--jobs", 1
    low, high = playtest(planted(tmp_path, "draft"), *given)["values"]
    assert (low["text"], high["text"]) == ("Worth 1 point.", "Worth 8 points.")
    assert low["card"]["gap"]["value"] < 0 < high["card"]["gap"]["low"]


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ("Giant.cost", "is not a sweep"),
        ("Gaint.cost=1..2", "did you mean `Giant`"),
        ("Giant.price=1..2", "it has copies (1), cost (3), points (9)"),
        ("Giant.cost=1..999999999", "1 to 25 values"),
        ("Giant.cost=cheap", "not a whole number"),
        ("egde=1..2", "did you mean `edge`"),
        ("edge=wide", "the option `edge` is a whole number"),
    ],
)
def test_a_sweep_that_cannot_be_made(stall, sweep, words):
    result = run("playtest", stall, "--sweep", sweep)
    assert (result.exit_code, words in " ".join(result.stderr.split())) == (2, True), result.stderr


def test_decks_meet_from_both_seats(tmp_path):
    lists = {"Big": "6 Giant", "Ash": "6 Ash", "Elm": "6 Elm"}
    write(planted(tmp_path, "battler"), {f"decks/{name}.txt": each for name, each in lists.items()})
    found = playtest(tmp_path, "--decks", "--games", 30, "--players", "quick", "--jobs", 1)
    ash, big, _ = found["decks"]
    assert [cell and cell["flag"] for cell in big["against"]] == ["strong", None, "strong"]
    assert ash["against"][1]["low"] == pytest.approx(1 - big["against"][0]["high"])
    assert (ash["against"][2]["value"], found["games"]) == (0.5, 90)


def test_decks_need_lists(stall):
    result = run("playtest", stall, "--decks")
    assert (result.exit_code, "decks/NAME.txt" in result.stderr) == (2, True)


def test_balance_mends_one_cell_and_changes_nothing_until_asked(stall):
    sheet = (stall / "Cards.csv").read_text("utf-8").replace(",", ";").replace("Elm", '"Élm"')
    before = codecs.BOM_UTF16_LE + sheet.replace("\n", "\r\n").encode("utf-16-le")
    write(stall, {"Cards.csv": before})
    given = stall, "--games", 90, *SHOPPER, "--jobs", 1
    found = balance(*given)
    (edit,) = found["edits"]
    assert (edit["name"], edit["column"], edit["confirmed"]) == ("Giant", "points", True)
    assert edit["after"] in "345"
    assert not any(card["flag"] for card in found["cards"])
    assert (stall / "Cards.csv").read_bytes() == before
    assert balance(*given, "--apply") == found
    old, new = (f"Giant;3;{each};".encode("utf-16-le") for each in (9, edit["after"]))
    assert (stall / "Cards.csv").read_bytes() == before.replace(old, new)


def test_balance_says_when_no_number_can_mend_a_card(tmp_path):
    found = balance(planted(tmp_path, "draft"), "--games", 90, "--players", "quick", "--jobs", 1)
    assert [(edit["name"], edit["confirmed"]) for edit in found["edits"]] == [("Giant", True)]
    assert "No edit to a number was found that mends Stump, still too weak." in found["advice"]


@pytest.mark.parametrize("stage", ["Giant.points = 6", "Check 1"])
def test_ctrl_c_leaves_what_was_finished(stall, stage):
    def interrupt(now, *_):
        if now.startswith(stage):
            raise KeyboardInterrupt

    entry = find_game(str(stall))
    given = entry, Matchup.of(entry, options={"scored": "on"}), ["shopper"], 90
    experiment = Balancer(*given) if stage == "Check 1" else Sweep(*given, "Giant.points=3,6")
    with pytest.raises(KeyboardInterrupt):
        experiment.run(partial(run_locally, jobs=1), interrupt)
    found = experiment.findings()
    assert (found["complete"], len(found.get("values") or found["edits"])) == (False, 1)
    assert not any(edit["confirmed"] for edit in found.get("edits", ()))


def number_of(folder, name, unit):
    entry = find_game(str(folder))
    card = next(card for card in entry.cards if card.name == name)
    numbers = with_lists_joined(list(numbers_of(entry, card)))
    return entry, next(each for each in numbers if each.unit == unit)


@pytest.mark.parametrize(
    ("rules", "unit", "value", "edited"),
    [
        ("Draw two cards.", "card", 1, "Draw one card."),
        ("Worth {b}1{/b} point.", "point", 3, "Worth {b}3{/b} points."),
        (
            "Worth 2, 6 points for 1, 2 of these.",
            "point",
            3,
            "Worth 1, 3 points for 1, 2 of these.",
        ),
    ],
)
def test_an_edited_sentence_still_reads_well(tmp_path, rules, unit, value, edited):
    project(tmp_path, "draft", [*FAIR["draft"], ("Yew", "Tree", rules, 2)])
    assert number_of(tmp_path, "Yew", unit)[1].edit(value).after == edited


def test_a_workbook_keeps_all_but_the_cell(tmp_path):
    (planted(tmp_path, "draft") / "Cards.csv").unlink()
    book = openpyxl.Workbook()
    book.active["C9"] = "notes"
    tab = book.create_sheet("Cards")
    for row in (["My deck"], HEADINGS["draft"].split(), *FAIR["draft"], STRONG["draft"]):
        tab.append(row)
    tab["C9"].fill = openpyxl.styles.PatternFill("solid", fgColor="FFFF00")
    book.save(tmp_path / "Cards.xlsx")
    entry, number = number_of(tmp_path, "Giant", "point")
    assert write_edits(entry.project, [number.edit(4)]) == ["Cards.xlsx"]
    book = openpyxl.load_workbook(tmp_path / "Cards.xlsx")
    cell = book["Cards"]["C9"]
    assert (cell.value, cell.fill.fgColor.rgb) == ("Worth 4 points.", "00FFFF00")
    assert book.active["C9"].value == "notes"


def test_a_row_that_moved_since_it_was_measured_is_not_written(tmp_path):
    entry, number = number_of(project(tmp_path, "draft", FAIR["draft"]), "Birch", "point")
    before = (project(tmp_path, "draft", FAIR["draft"][::-1]) / "Cards.csv").read_bytes()
    with pytest.raises(ProblemError, match="changed since it was measured"):
        write_edits(entry.project, [number.edit(4)])
    assert (tmp_path / "Cards.csv").read_bytes() == before
