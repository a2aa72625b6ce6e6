"""Stacks that come and go in play, as a page is told of them."""

import pytest

from tests.free.projects import SPELLS, project, save_rows
from tests.rooms.support import Venue

MELDS = """\
from cardloom.table import Game, Gravity, Move, Stack, standard_deck


class Melds(Game):
    def stacks(self):
        yield Stack("spare")
        yield Stack("hand", owner=0, private=True, gravity=Gravity.WEST, size=(4, 1))

    def deal(self, table):
        table["hand0"].push(*(self.cards or standard_deck())[:5])

    def moves(self, table, seat):
        return [Move("meld"), Move("take_back"), Move("tidy")]

    def play(self, table, seat, move):
        melds = table.group("meld")
        if move.kind == "meld":
            label = lambda stack: f"{len(stack)} melded"
            meld = table.add_stack(Stack(f"meld{len(melds) + 1}", label=label))
            table["hand0"].move(meld, animate=True)
        elif move.kind == "take_back":
            melds[-1].move(table["hand0"], animate=True)
            table.remove_stack(melds[-1])
        else:
            table.remove_stack(table["spare"])
"""


@pytest.fixture
def folder(tmp_path):
    return project(tmp_path / "deck", toml="", **{"game.py": MELDS})


def names(player):
    return " ".join(player.scene["stacks"])


def test_a_stack_comes_and_goes_and_undo_puts_it_back_in_its_order(venue, folder):
    host = venue.serve(folder)
    for kind in ("meld", "meld", "take_back", "tidy"):
        host.play(kind)
    assert names(host) == "hand0 meld1"
    for expected in ("spare hand0 meld1", "spare hand0 meld1 meld2", "spare hand0 meld1"):
        host.do("undo")
        assert names(host) == expected
    host.do("redo")
    assert host.labels("meld2") == ["Spell 3"]


def test_they_outlast_a_restart(tmp_path, folder):
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(folder)
        host.play("meld")
        host.play("tidy")
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(folder)
        assert (names(host), host.labels("meld1")) == ("hand0 meld1", ["Spell 4"])
        host.do("undo")
        assert names(host) == "spare hand0 meld1"


@pytest.mark.parametrize("renamed", [False, True])
def test_they_outlast_an_edit(venue, folder, renamed):
    host = venue.serve(folder)
    host.play("meld")
    host.play("tidy")
    row = "Charm,Spell,4" if renamed else "Spell 4,Spell,77"
    save_rows(folder, [*SPELLS[:4], row, *SPELLS[5:]])
    host.wait_for_log("The deck was edited")
    assert (names(host), host.labels("meld1")) == ("hand0 meld1", [row.split(",")[0]])
    if not renamed:
        assert host.scene["canUndo"]
        assert host.scene["stacks"]["meld1"]["label"] == "1 melded"
