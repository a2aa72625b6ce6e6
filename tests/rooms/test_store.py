import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardloom.server.table.rooms.store import Store
from tests.rooms.support import Venue
from tests.rooms.test_secrets import canary_project
from tests.support import run
from tests.table.small_games import Trader

SAMPLE = Path(__file__).parent / "samples" / "rooms-v1.sql"
SMALL_GAMES = Path(__file__).parents[1] / "table" / "small_games.py"


def store_path(folder, game):
    with closing(Store.open(folder, game)) as store:
        return store.path


def test_kill_and_restart_lose_no_move_seat_or_link(venue):
    arguments = f"{SMALL_GAMES}:Trader", "--players", "human,human"
    process, address = venue.launch(*arguments)
    host, guest = venue.join(address), venue.join(process.stdout.readline().strip())
    guest.do("sit", name="South")
    host.play("play")
    guest.play("recycle")
    host.play("bury")
    host.do("undo")
    last = {**host.choice("draw"), "id": "last"}
    host.do("move", **last)
    guest.catch_up()
    process.kill()
    process.wait()

    def shown(player):
        return [player.labels(name) for name in player.scene["stacks"]], player.room["you"]

    before = shown(host), shown(guest)
    chosen = guest.choice("draw")
    assert venue.launch(*arguments)[1] == address
    host.reconnect()
    guest.reconnect()
    host.do("move", **last)
    assert (shown(host), shown(guest)) == before
    guest.do("move", **chosen)
    assert guest.scene["moveCount"] == 4


@pytest.mark.parametrize(
    ("asked", "resumes"),
    [
        ({}, True),
        ({"options": {"draw": "3"}, "players": ["human"]}, True),
        ({"options": {"draw": "1"}}, False),
        ({"players": ["random"]}, False),
        ({"seed": "7"}, False),
    ],
)
def test_the_last_game_resumes_unless_another_is_asked_for(tmp_path, asked, resumes):
    with Venue(tmp_path) as venue:
        old = venue.serve("klondike", seed="7", options={"draw": 3})
        old.play("hit")
        old.play("hit")
        old.do("undo")
    with Venue(tmp_path) as venue:
        assert (venue.serve("klondike", **asked).room_id == old.room_id) == resumes
        again = venue.join(f"{venue.host.base}?room={old.room_id}", secret=old.secret)
        assert again.labels("waste") == old.labels("waste")
        again.do("redo")


def test_two_servers_of_one_game_keep_apart(venue):
    first, second = venue.serve("golf"), venue.serve("golf")
    first.play("hit")
    assert (first.scene["moveCount"], second.catch_up().scene["moveCount"]) == (1, 0)


def test_an_edited_deck_resumes_or_says_what_changed(tmp_path):
    project = canary_project(tmp_path / "project")
    rows = (project / "Cards.csv").read_text().splitlines()

    def run_with(*rows):
        (project / "Cards.csv").write_text("\n".join(["name", *rows]))
        with Venue(tmp_path / "data") as venue:
            host = venue.serve(project)
            if not host.scene["moveCount"]:
                host.play("draw")
            return host.room_id, host.labels("hand0"), venue.complaints

    first = run_with(*rows[1:])
    assert run_with(*reversed(rows[1:])) == first
    room, _, (complaint,) = run_with(*rows[1:-2], "Renamed")
    assert room != first[0]
    assert "Plain 10, Plain 9" in complaint


def test_a_game_with_no_moves_follows_edits_to_its_deal(tmp_path):
    for card in ("AS", "KH"):
        (tmp_path / "mine.py").write_text(
            "from cardloom.table import *\nclass Mine(Game):\n"
            f"  def stacks(self): return [Stack('pile', [Card.parse('{card}')])]"
        )
        with Venue(tmp_path / "data") as venue:
            labels = venue.serve(tmp_path / "mine.py").labels("pile")
    assert labels == ["king of hearts"]


def test_a_move_that_cannot_be_stored_is_not_made(venue):
    host = venue.serve(Trader)
    host.play("draw")
    database = venue.lobby.services.store._db
    database.execute("PRAGMA query_only = ON")
    assert host.refusal("move", move={"kind": "resign"}, seen=1) == "not_stored"
    database.execute("PRAGMA query_only = OFF")
    host.reconnect()
    assert (host.scene["moveCount"], host.scene["result"]) == (1, None)
    assert "cannot write" in venue.complaints[0]


def test_only_the_latest_requests_are_remembered(venue, monkeypatch):
    monkeypatch.setattr("cardloom.server.table.rooms.store._MAX_REQUESTS_KEPT", 2)
    host = venue.serve(Trader)
    host.play("draw")
    for name in "abcbca":
        host.do("chat", text=name, id=name)
    assert [line[-2] for line in host.log if line.startswith("Host:")] == [*"abca"]


def test_the_version_1_sample_opens(venue):
    path = store_path(venue.folder, "klondike")
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SAMPLE.read_text(encoding="utf-8"))
    host = venue.serve("klondike")
    assert (host.scene["seed"], host.scene["moveCount"], host.scene["canRedo"]) == ("7", 2, True)
    assert host.room["you"]["name"] == "North"


def test_a_newer_or_damaged_store_is_refused_and_left_alone(tmp_path):
    path = store_path(tmp_path, "golf")
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    for message, content in (("newer", path.read_bytes()), ("move it away", b"x" * 4096)):
        path.write_bytes(content)
        result = run("play", "golf", "--no-browser", "--data", tmp_path)
        assert (result.exit_code, path.read_bytes()) == (2, content)
        assert message in result.stderr
