"""Settings and saved games of the free table, as they were once written."""

from pathlib import Path

from cardloom.catalog import find_game
from cardloom.table import Table
from tests.free.projects import SPELLS, project

SAMPLES = Path(__file__).parent / "samples"
ROWS = [*SPELLS, "Map,Board,0", "Coin,Token,0", "Gem,Token,0", "Sun,Face,0", "Moon,Face,0"]


def game(folder, sample):
    return find_game(str(project(folder, ROWS, (SAMPLES / sample / "cardloom.toml").read_bytes())))


def names(stack):
    return [card.name for card in stack]


def test_an_arranged_table(tmp_path):
    table = Table(game(tmp_path, "table-v1-arranged")(), 1)
    view = table.view(0)
    market, board = (table.game.placement(view[name]) for name in ("pile-Market", "board-1"))
    assert (market.kind, market.number, market.at, market.locked) == ("row", 2, (-120, 40.5), True)
    assert (board.at, board.angle, board.snaps) == ((150, 0), 90, ((-20, -30), (20, -30)))
    assert [(card.name, card.face_down) for card in table["table"]] == [("Coin", True)]
    assert names(table.group("pile-Shop")[0]) == ["Spell 8"]
    assert sorted(names([*table["pile-Deck", 1], *table["hand1"]])) == ["Spell 0"] * 3 + ["Spell 1"]


def test_a_saved_game_resumes_and_undoes(tmp_path):
    saved = (SAMPLES / "game-v1-free.json").read_bytes()
    table = Table.load(saved, game(tmp_path / "box", "table-v1-surface"))
    assert names(table["table"]) == ["Spell 2", "Spell 0", "Coin", "Coin"]
    assert (names(table["area0"]), names(table["discard"])) == (["Spell 5"], ["Spell 8"])
    table.undo()
    assert "Spell 8" in names(table["hand1"])
