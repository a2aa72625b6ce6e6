"""An author's usual mistakes, each in an otherwise good game."""

import json

import pytest

from cardloom.catalog import find_game
from cardloom.table import Game, Gravity, SaveError, Stack, Table
from tests.support import run, write

GOOD = """\
from cardloom.table import *
class OneCard(Game):
    min_seats = 2
    def stacks(self):
        yield Stack("pile", at=(0, 0))
        for seat in range(self.seats):
            yield Stack("hand", owner=seat, private=True)
    def deal(self, table):
        table["hand", 0].push(*standard_deck()[:2])
    def moves(self, table, seat):
        for card in table["hand", seat]:
            yield Move("play", card, onto="pile")
    def play(self, table, seat, move):
        table["hand", seat].move_card(move.card, table["pile"])
        table.turn = 0
    def result(self, table):
        if not table["hand", 0]:
            return Result(winners=[0])
    def widgets(self, view):
        yield Label("Go")
"""


def played(folder, good="", bad=""):
    assert good in GOOD
    game = write(folder, {"mine.py": GOOD.replace(good, bad, 1)}) / "mine.py"
    return run("play", game, "--terminal", stdin="1\n1\n")


@pytest.mark.parametrize(
    ("good", "bad", "line", "words"),
    [
        ("min_seats", "seats", 2, "set `min_seats` and `max_seats`"),
        ("= 2", "= 2; adviser = 'low'", 2, "there is no bot `low`"),
        ("= 2", "= 2\n    def __init__(self): ...", 2, "must take (self, **given)"),
        ("table, seat):", "table):", 2, "`moves` must be a function of (self, table, seat)"),
        ("table.turn = 0", "yield", 2, "`play` cannot use `yield`"),
        ("(0, 0)", "1", 5, "`at` is two numbers"),
        ("at=(0, 0)", "size='ab'", 5, "`size` is two numbers"),
        ("at=(0, 0)", "look='Pile'", 5, "Look(placeholder="),
        ("at=(0, 0)", "can_split=True", 5, "`can_split` must be a function of (stack, count)"),
        ("at=(0, 0)", "can_drop=lambda stack: 1", 5, "(stack, cards, source)"),
        ('Stack("pile", at=(0, 0))', "[]", 0, "one Stack at a time"),
        ("owner=seat", "owner=seat + 1", 0, "the seats are 0 to 1"),
        ('"play", card', '"play", [card]', 12, "give anything else by name"),
        ('Move("play", card, onto="pile")', "card", 0, "give moves, like"),
        ('onto="pile"', 'onto="piles"', 0, "did you mean `pile`?"),
        ('"play"', '"hit"', 0, "give the kind another name"),
        ('onto="pile")', 'onto="pile"); table.random.random()', 0, "must not change the table"),
        ('table["hand", seat]:', 'table["hand"]:', 11, '["hand", seat]'),
        ('table["pile"]', '"pile"', 14, 'write table["pile"]'),
        (".move_card(", ".move(", 14, "move_card(card, target)"),
        ("table.turn = 0", "table.turn = 2", 0, "the seats are 0 to 1"),
        ("table.turn = 0", "self.score = 1", 15, 'use table.vars["score"]'),
        ("table.turn = 0", "table.score = 1", 15, "no attribute 'score'"),
        ("[0])", "0)", 18, "winners=[seat]"),
        ("[0])", "[2])", 0, "seats count from 0"),
        ('Label("Go")', '"Go"', 0, "give a Label"),
        ('"Go"', 'view["piles"]', 20, "did you mean `pile`?"),
    ],
)
def test_a_mistake_is_told_with_its_cure(tmp_path, good, bad, line, words):
    result = played(tmp_path, good, bad)
    assert result.exit_code == 1
    assert words in result.stderr
    assert f"mine.py, line {line}," in result.stderr if line else ".py" not in result.stderr


@pytest.mark.parametrize("verb", ["yield", "return"])
def test_the_good_game_plays(tmp_path, verb):
    lines = played(tmp_path, "yield Label", f"{verb} Label").stdout.splitlines()
    assert (lines[0], "Go" in lines, lines[-1]) == ("One Card", True, "You won")


def test_stacks_with_no_place_do_not_cover_others():
    class Unplaced(Game):
        def stacks(self):
            yield Stack("deck")
            yield Stack("row", gravity=Gravity.WEST)
            yield Stack("pile", at=(2, 0))
            yield Stack("below", at=(0, 1))
            yield Stack("hand", owner=0, gravity=Gravity.WEST)
            yield Stack("won", owner=0)

    table = Table(Unplaced())
    for each in (table, Table.load(table.save(), Unplaced)):
        across = {name: stack.at[0] for name, stack in each.view(0).stacks.items()}
        assert across == {"deck": 0, "pile": 2, "row": 3.2, "below": 0, "hand0": 0, "won0": 4.2}


@pytest.mark.parametrize("result", ["x", [["0"], [], ""], [[5], [], ""], [0]])
def test_a_saved_result_that_names_no_seat_is_refused(result):
    golf = find_game("golf")
    document = json.loads(Table(golf()).save())
    document["now"]["result"] = result
    with pytest.raises(SaveError, match="damaged"):
        Table.load(json.dumps(document), golf)


@pytest.mark.parametrize(
    "own", ["NAME = Option(3)", "NAME = [1, 2]", "def NAME(self, table, seat): raise ValueError"]
)
@pytest.mark.parametrize("name", ["numbers", "figures"])
def test_a_game_may_use_the_name_of_a_later_hook_for_something_else(tmp_path, name, own):
    result = played(tmp_path, "= 2", "= 2\n    " + own.replace("NAME", name))
    assert result.stdout.splitlines()[-1] == "You won"
    tested = run("playtest", tmp_path / "mine.py", "--games", 2, "--players", "random", "--json")
    assert (tested.exit_code, json.loads(tested.stdout)["figures"]) == (0, [])
