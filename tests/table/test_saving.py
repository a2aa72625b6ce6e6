import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import cardloom
from cardloom.catalog import find_game
from cardloom.games.golf import Golf
from cardloom.games.klondike import Klondike
from cardloom.table import Move, Refusal, SaveError, Table
from tests.support import write
from tests.table.small_games import Trader, first, keys

SAMPLE = Path(__file__).parent / "samples" / "game-v1.json"
SCRIPT = """\
Sheet: Cards
  column name: Text
  column cost: Number
Template: Face
  Text:
    x: 1
    y: 1
    size: 2
    text: [name]
Card: Deck
  sheet: Cards
  size: poker
  x_units: 20
  y_units: auto
  Front: Face
"""
NAMES = "Ant Bee Cat Doe Eel Fox Gnu Hen".split()


def trader(folder, names):
    rows = "".join(f"{name},{ord(name[0])}\n" for name in names)
    write(folder, {"deck.goblin": SCRIPT, "Cards.csv": f"name,cost\n{rows}"})
    return partial(Trader, cards=cardloom.load(folder).cards)


def test_the_first_format_still_opens_with_its_history():
    table = Table.load(SAMPLE.read_bytes(), Klondike)
    assert (table.game.draw, table.move_count, table.can_redo) == (3, 11, True)
    assert json.loads(table.save()) == json.loads(SAMPLE.read_bytes())


def test_chance_is_part_of_history_and_of_a_saved_game():
    table = Table(Trader(), 7)
    for kind in ("play", "recycle", "draw"):
        table.apply(table.turn, first(table, table.turn, kind))
    before = keys(table)
    table.undo()
    table.undo()
    table.apply(1, Move("recycle"))
    table.apply(0, Move("draw"))
    program = (
        "import sys; from tests.table.small_games import *; from cardloom.table import Table;"
        "print(keys(Table.load(sys.stdin.read(), Trader)))"
    )
    root = Path(__file__).parents[2]
    loaded = subprocess.check_output(
        [sys.executable, "-c", program], input=table.save(), text=True, cwd=root
    )
    assert loaded.strip() == str(before)


def test_reordered_rows_load_and_a_lost_card_is_named(tmp_path):
    table = Table(trader(tmp_path, NAMES)(), 1)
    table.apply(0, first(table, 0, "play"))
    resumed = Table.load(table.save(), trader(tmp_path, NAMES[::-1]))
    assert (keys(resumed), resumed.can_undo) == (keys(table), True)
    assert resumed["pile"].top["cost"] == ord(table["pile"].top.name[0])
    assert keys(Table.load(table.save(), trader(tmp_path, [*NAMES, "Owl"]))) == keys(table)
    with pytest.raises(SaveError, match="no longer has Ant, Bee"):
        Table.load(table.save(), trader(tmp_path, ["Wasp", *NAMES[2:]]))


def test_changed_rules_resume_where_the_game_stood():
    class Stricter(Klondike):
        title = "Klondike"

        def turn_over(self, stock):
            raise Refusal("No.")

    table = Table(Klondike(), 1)
    table.apply(0, Move.hit("stock"))
    resumed = Table.load(table.save(), Stricter)
    assert (keys(resumed), resumed.can_undo) == (keys(table), False)
    assert "have changed" in resumed.events[0].text


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "[]", "not a saved"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer"),
        (lambda text: text.replace('"now"', '"then"'), "damaged"),
        (lambda text: text.replace('"draw":3', '"draw":2'), "is 1 or 3"),
    ],
)
def test_a_spoilt_save_is_refused_plainly(spoil, told):
    with pytest.raises(SaveError, match=told):
        Table.load(spoil(SAMPLE.read_text(encoding="utf-8")), find_game("klondike"))


def test_another_games_save_is_named():
    with pytest.raises(SaveError, match="of Klondike, not of Golf"):
        Table.load(Table(Klondike()).save(), Golf)
