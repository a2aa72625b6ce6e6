import json

import pytest

from tests.support import run, write

RULES = """
from cardloom.table import Game, Move, Option, Result, Stack

class Toss(Game):
    min_seats = 2
    flaw = Option("none")

    def stacks(self):
        yield Stack("pile")

    def moves(self, table, seat):
        return [] if self.flaw == "stuck" else [Move("toss")]

    def play(self, table, seat, move):
        print("chatter")
        if self.flaw == "error" and table.random.random() < 0.5:
            raise KeyError("boom")
        table.vars["tossed"] = self.flaw != "limit"

    def result(self, table):
        return Result(winners=[0]) if table.vars.get("tossed") else None
"""


def playtest(*arguments, code=0):
    result = run("playtest", *arguments, "--json")
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


@pytest.fixture
def toss(tmp_path):
    return write(tmp_path, {"toss.py": RULES}) / "toss.py"


def test_results_depend_on_the_seed_alone():
    match = "durak", "--games", 20, "--players", "random,careful,cheap", "--option", "transfer=on"
    alone = playtest(*match, "--jobs", 1)
    assert playtest(*match, "--jobs", 2) == alone
    assert playtest(*match, "--jobs", 1, "--seed", 2)["moves"] != alone["moves"]
    assert [player["name"] for player in alone["players"]] == ["random", "careful", "cheap"]
    assert sum(player["losses"] for player in alone["players"]) + alone["draws"] == 20
    assert alone["players"][0]["losses"] > 12


def test_seats_rotate(toss):
    found = playtest(toss, "--games", 10, "--players", "random,search")
    assert found["seats"] == [{"wins": 10, "losses": 0}, {"wins": 0, "losses": 10}]
    assert [player["wins"] for player in found["players"]] == [5, 5]


@pytest.mark.parametrize("flaw", ["stuck", "limit"])
def test_a_game_that_cannot_end_is_counted_apart(toss, flaw):
    found = playtest(toss, "--games", 8, "--option", f"flaw={flaw}", "--move-limit", 5)
    assert (found["unfinished"][flaw], found["draws"], len(found["examples"])) == (8, 0, 5)


def test_an_error_in_the_rules_spoils_only_its_own_game(toss):
    found = playtest(toss, "--games", 20, "--option", "flaw=error", code=1)
    assert 0 < found["unfinished"]["error"] == 20 - found["seats"][0]["wins"] < 20
    assert "toss.py, line 17, in play" in found["examples"][0]["error"]


def test_a_solitaire_that_goes_nowhere_is_lost():
    found = playtest("klondike", "--games", 2, "--players", "random", "--jobs", 1)
    assert (found["players"][0]["losses"], found["examples"]) == (2, [])


def test_the_summary(toss):
    lines = run("playtest", toss, "--games", 1).stdout.splitlines()
    assert lines[0] == "Toss: 1 game, 0 draws, 1.0 moves a game"
    assert lines[-2].split() == ["seat", "1", "1", "0", "100.0%"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["golf", "--players", "random,random"], "Golf has 1 seat, not 2"),
        (["durak", "--players", "human,cheap"], "no bot `human`"),
        (["durak", "--option", "transfers=on"], "did you mean `transfer`"),
        (["durak", "--games", 0], "--games"),
        (["durac"], "did you mean `durak`"),
    ],
)
def test_misuse(arguments, words):
    result = run("playtest", *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True)
