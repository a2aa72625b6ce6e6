import pytest

from cardloom.catalog import find_game
from tests.free.projects import HARBOUR, SPELLS, project, save_rows
from tests.rooms.support import Venue
from tests.support import save, write

RULES = """\
from cardloom.table import Counter, Game, Move, Stack


class Spend(Game):
    def stacks(self):
        yield Stack("draw", private=True)
        yield Stack("hand", owner=0, private=True)

    def deal(self, table):
        table["draw"].push(*self.cards)
        table["draw"].move(table["hand0"], 3)

    def moves(self, table, seat):
        return [Move("draw")]

    def play(self, table, seat, move):
        table["draw"].move(table["hand0"])

    def widgets(self, view):
        yield Counter("Cost", sum(card["cost"] for card in view["hand0"]))
"""


@pytest.fixture
def folder(tmp_path):
    return project(tmp_path / "deck")


def edit(player, folder, rows):
    save_rows(folder, rows)
    return player.wait_for_log("The deck was edited")


def without(name, rows=SPELLS):
    return [row for row in rows if not row.startswith(f"{name},")]


def sizes(player):
    return {name: len(stack["cards"]) for name, stack in player.scene["stacks"].items()}


def test_a_changed_cell_redraws_one_card_where_it_lies_and_keeps_undo(venue, folder):
    host = venue.serve(folder)
    host.make("place", "hand0", onto="table", at=[0.5, 0.5])
    host.make("mark", "table", by=2)
    (name,), hand = host.labels("table"), host.scene["stacks"]["hand0"]["cards"]
    faces = [host.face("hand0", index) for index in (0, 1)]
    line = edit(host, folder, [f"{name},Spell,77", *reversed(without(name))])
    assert line == f"The deck was edited: 1 card changed ({name})"
    assert f"{name} costs 77" in host.face("table", 0)
    assert host.scene["stacks"]["table"]["cards"][0]["vars"] == {"×": 2}
    assert host.scene["stacks"]["hand0"]["cards"] == hand
    assert faces == [host.face("hand0", index) for index in (0, 1)]
    host.do("undo")
    host.do("undo")
    assert f"{name} costs 77" in host.face("hand0", name)


def test_cards_are_added_and_removed_by_key_and_the_edit_is_stored(tmp_path, folder):
    with Venue(tmp_path / "data") as venue:
        host, watcher = venue.serve(folder), venue.spectator()
        host.make("draw", onto="draw")
        gone, *kept = host.labels("hand0")
        rows = [*without(gone), "Ogre,Beast,20", "Imp,Beast,21"]
        assert edit(host, folder, rows) == "The deck was edited: 2 cards added, 1 card removed"
        assert (host.labels("hand0"), sizes(host)["draw"]) == (kept, 5)
        assert host.log[-1] == f"The edit took {gone} from you"
        assert gone not in str(watcher.catch_up().log)
    save_rows(folder, without(kept[0], [*rows, "Elf,Beast,22"]))
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(folder)
        assert (host.labels("hand0"), sizes(host)["draw"]) == (kept[1:], 6)


def test_a_card_stays_in_hand_when_its_key_shifts(venue, folder):
    host = venue.serve(folder)
    name, *rest = host.labels("hand0")
    rows = [row.replace(name, "Renamed") for row in SPELLS]
    assert edit(host, folder, rows) == "The deck was edited: 1 card renamed"
    # With two rows of one title, every key is a row's number.
    assert edit(host, folder, ["Renamed,Twin,50", *rows]) == "The deck was edited: 1 card added"
    assert host.labels("hand0") == ["Renamed", *rest]


def test_a_mistake_takes_no_card_away_and_only_the_host_hears_of_it(venue, folder):
    host, guest = venue.serve(folder), venue.guest("South")
    before, name = sizes(host.catch_up()), host.labels("hand0")[0]
    script = (folder / "deck.goblin").read_text()

    def mistake_after(save, words):
        save()
        while words not in host.room.get("mistake", ""):
            host.until("room")
        assert sizes(host.catch_up()) == before
        assert f"{name} costs" in host.face("hand0", name)

    mistake_after(lambda: save_rows(folder, [*without(name), f"{name},Spell,lots"]), "lots")
    mistake_after(lambda: save(folder, {"deck.goblin": script + "Oops"}), "deck.goblin")
    save(folder, {"deck.goblin": script})
    mistake_after((folder / "Cards.csv").unlink, "no data file")
    save_rows(folder, SPELLS)
    while "mistake" in host.room:
        host.until("room")
    assert "mistake" not in str(guest.catch_up().heard)


def test_a_game_with_rules_plays_by_the_new_cells(venue, folder):
    host = venue.serve(write(folder, {"game.py": RULES}))
    host.play("draw")
    assert host.scene["widgets"][0]["value"] == 6 + 7 + 8 + 9
    edit(host, folder, [*SPELLS[:9], "Spell 9,Spell,100"])
    assert (host.scene["widgets"][0]["value"], host.scene["canUndo"]) == (6 + 7 + 8 + 100, True)
    edit(host, folder, ["Ogre,Beast,20", *SPELLS[:9]])
    assert (host.scene["widgets"][0]["value"], sizes(host)["draw"]) == (6 + 7 + 8, 7)
    host.play("draw")


def test_an_empty_ddd_is_no_mistake_and_takes_its_first_cards(venue, tmp_path):
    folder = write(tmp_path / "deck", {"deck.ddd": ""})
    assert find_game(str(folder)).reread()[1] == ""
    host = venue.serve(folder)
    save(folder, {"deck.ddd": HARBOUR})
    host.wait_for_log("21 cards added")
    assert (host.labels("table"), host.catch_up().room["game"]["title"]) == (["Tide"], "Harbour")


def test_edits_to_a_ddd_meet_the_players_amendments(venue, tmp_path):
    folder = write(tmp_path / "deck", {"deck.ddd": HARBOUR})
    host = venue.serve(folder)
    host.make("propose", name="Gull")
    host.make("repeal", "table")
    hand, evening = host.labels("hand0"), host.download("ddd").decode()
    save(folder, {"deck.ddd": evening.replace("count: 10", "count: 11")})
    host.wait_for_log("2 cards added")
    assert (host.labels("hand0"), sizes(host)["draw"], sizes(host)["table"]) == (hand, 13, 0)
