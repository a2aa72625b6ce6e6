"""Finding a game again, dealing again, and the guards around both."""

import os
import sqlite3
import struct
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from cardloom.server.table.rooms.store import Store
from tests.free.projects import project, save_rows
from tests.free.test_between_evenings import TWINS, positions
from tests.rooms.support import Venue
from tests.rooms.test_store import SAMPLE, store_path
from tests.support import run
from tests.table.small_games import Trader


def test_the_same_command_resumes_after_a_seat_went_to_a_bot(tmp_path):
    with Venue(tmp_path) as venue:
        old = venue.serve("durak", players=["human", "human"])
        old.do("assign", seat=1, bot="careful")
    with Venue(tmp_path) as venue:
        host = venue.serve("durak", players=["human", "human"])
        assert (host.room_id, host.room["seats"][1]["kind"]) == (old.room_id, "bot")


def test_a_second_server_says_where_the_other_game_is(tmp_path):
    with (
        closing(Store.open(tmp_path, "golf")) as first,
        closing(Store.open(tmp_path, "golf")) as second,
    ):
        assert (first.remark, "another server is running" in second.remark) == ("", True)
    os.utime(first.path, (0, 0))
    with closing(Store.open(tmp_path, "golf")) as again:
        assert "a second server has run" in again.remark


def test_the_list_offers_unfinished_games(venue):
    host = venue.serve("klondike", options={"draw": 3})
    host.play("hit")
    other = venue.join(host.base, secret=host.secret)
    assert other.do("open", game="klondike", options={"draw": 1})["room"] != host.room_id
    (offered,) = venue.join(host.base, secret=host.secret).got("games")[0]["unfinished"]
    assert (offered["room"], offered["title"], offered["details"]) == (
        host.room_id,
        "Klondike",
        "Draw 3",
    )


@pytest.mark.parametrize(("public_url", "kind"), [("", "bot"), ("http://localhost:1", "open")])
def test_new_seats_go_to_bots_if_nobody_can_come(venue, public_url, kind):
    host = venue.serve("durak", public_url, players=["human", "careful"])
    host.do("deal", seats=4)
    assert [seat["kind"] for seat in host.room["seats"]] == ["person", "bot", kind, kind]


def test_two_who_press_play_again_get_one_deal(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    guest.do("move", move={"kind": "resign"})
    seen = host.catch_up().scene["version"]
    for player in guest, host, guest:
        player.do("deal", seen=seen)
    assert host.catch_up().scene["version"] == seen + 1


def test_a_bad_option_is_refused_in_the_forms_words(venue):
    answer = venue.serve("hearts").ask("deal", options={"target": "ten"})
    assert answer["reason"] == "Target must be 1 or 50 or 100, not “ten”."


def test_any_zeroed_page_of_the_store_gets_the_message(tmp_path):
    with Venue(tmp_path) as venue:
        venue.serve("golf").play("hit")
    path, size = store_path(tmp_path, "golf"), 4096
    sound = path.read_bytes()
    for start in range(0, len(sound), size):
        path.write_bytes(damaged := sound[:start] + bytes(size) + sound[start + size :])
        with pytest.raises(OSError, match="move it away"):
            Store.open(tmp_path, "golf")
        assert path.read_bytes() == damaged
    result = run("play", "golf", "--no-browser", "--data", tmp_path)
    assert (result.exit_code, "move it away" in result.stderr) == (2, True)


def test_only_the_host_may_begin_a_large_message(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    # The head of a masked text frame of 8 MB, and none of its body.
    guest.socket.socket.sendall(struct.pack("!BBQI", 0x81, 0xFF, 8_000_000, 0))
    with pytest.raises(ConnectionClosed) as closed:
        guest.until("nothing")
    assert closed.value.rcvd.code == 1009
    assert host.refusal("load", text="x" * 1_000_000) == "bad_save"


def open_sample(venue, version, folder):
    path = store_path(venue.folder, str(folder.resolve()))
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SAMPLE.with_name(version).read_text(encoding="utf-8"))
    return venue.serve(folder)


@pytest.mark.parametrize("sample", ["rooms-v1-free.sql", "rooms-v2.sql"])
def test_a_stored_free_table_opens_after_an_edit(venue, tmp_path, sample):
    folder = project(tmp_path / "deck", TWINS)
    save_rows(folder, ["Ogre,Beast,50", *TWINS])
    host = open_sample(venue, sample, folder)
    where = positions(venue)
    assert (where["hand0"], where["discard"]) == (["Ent 6", "Imp 5"], ["Orc 3"])
    assert "Ogre 50" in where["draw"]
    assert host.scene["stacks"]["discard"]["cards"][0]["notes"] == [{"by": "Host", "text": "Dull"}]
    assert any("pinned a note" in line for line in host.log) == (sample == "rooms-v2.sql")
