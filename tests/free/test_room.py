"""The free table among several connections: secrets, races, seats, notes and a crash."""

import csv
import json
import re
from pathlib import Path

import cardloom
from cardloom.catalog import find_game
from cardloom.project.files.notes import read_notes
from cardloom.project.files.reading import Folder
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.project.variants import Variant
from tests.free.projects import SPELLS, project, save_rows
from tests.support import write

CANARY_TO_SEAT_1 = """\
[[table.piles]]
name = "Start"
where = { kind = "Start" }
shuffle = false

[[table.deal]]
from = "Start"

[[table.deal]]
count = 2
"""


def test_the_canary_is_seen_by_its_holder_alone(venue, tmp_path):
    def rows(cost, *more):
        return ["Plain,Start,0", f"CANARY,Start,{cost}", *SPELLS, *more]

    folder = project(tmp_path / "deck", rows(1), CANARY_TO_SEAT_1)
    host = venue.serve(folder)
    holder, spectator = venue.guest("South"), venue.spectator()
    assert "CANARY" in holder.face("hand1", "CANARY")

    def edit(*rows):
        save_rows(folder, rows)
        holder.wait_for_log("edited")

    def from_tray(onto):
        exhibits = holder.catch_up().scene["tray"]["exhibits"]
        spot = next(each["spot"] for each in exhibits if each["card"]["label"] == "CANARY")
        holder.make("place", *spot, onto=onto)

    holder.do("note", card=holder.spot("hand1", "CANARY"), text="CANARY is too strong")
    for index in range(3):
        carry = {"from": ["hand1", index], "count": 1, "near": "table", "at": [0, 0]}
        holder.send(type="carry", carry=carry)
        holder.send(type="carry", carry=None)
    holder.make("place", "hand1", "CANARY", onto="hand1", index=1)
    holder.make("shuffle", onto="hand1")
    host.make("deal", onto="draw", count=1)
    edit(*rows(2))
    holder.make("place", "hand1", "CANARY", onto="table", face_up=False)
    host.make("place", "table", onto="area0", at=[0.3, 0.3])
    host.make("rotate", "area0", quarters=1)
    host.make("mark", "area0", by=1)
    assert host.refusal("note", card=host.spot("area0", 0), text="What is it?") == "not_seen"
    holder.make("peek", "area0")
    edit(*rows(3, "Ogre,Beast,20"))
    holder.make("peek", "area0")
    from_tray("draw")
    host.make("shuffle", onto="draw")
    holder.make("look", onto="draw")
    from_tray("hand1")
    for _ in range(2):
        holder.do("undo")
        host.do("vote", agree=True)
    holder.do("redo")
    holder.do("redo")
    late = venue.guest("West")
    assert "CANARY" in holder.catch_up().labels("hand1")
    edit("Plain,Start,0", *SPELLS)
    assert "The edit took CANARY from you" in holder.log

    told = json.dumps(holder.heard)
    pictures = set(re.findall(r'(pictures/\w+\.svg)", "label": "CANARY', told))
    assert len(pictures) >= 3
    for other in host, spectator, late:
        other.catch_up().reconnect()
        heard = json.dumps(other.heard)
        for secret in "CANARY", holder.secret, venue.room.table.seed, *pictures:
            assert secret not in heard
    assert len({c["carry"]["from"][1] for c in host.got("carry") if c["carry"]}) == 1


def test_moves_against_one_state_all_land_or_are_told_why_not(venue, tmp_path):
    host = venue.serve(project(tmp_path / "deck", SPELLS[:3], toml="[table]\nseats = 4"))
    players = [host, *map(venue.guest, "ABC")]
    for seat, player in enumerate([each.catch_up() for each in players]):
        move = {"kind": "place", "onto": f"hand{seat}", "args": {"source": "draw"}}
        player.start("move", move=move)
        player.start("move", move={"kind": "score", "args": {"name": "Pot", "by": 1, "player": 0}})
    answers = [player.until("done", "refused") for player in players for _ in range(2)]
    assert [each["reason"] for each in answers if "reason" in each] == [
        "There is no card left there."
    ]
    assert sorted(len(host.catch_up().labels(f"hand{n}")) for n in range(4)) == [0, 1, 1, 1]
    assert {"type": "counter", "name": "Pot", "value": 4, "owner": 0} in host.scene["widgets"]


def test_a_held_card_survives_a_drop_on_it_and_its_holder_leaving(venue, tmp_path):
    host, guest = venue.serve(project(tmp_path / "deck")), venue.guest("South")
    guest.make("place", "hand1", onto="table", at=[0.5, 0.5])
    guest.send(
        type="carry", carry={"from": ["table", 0], "count": 1, "near": "table", "at": [0, 0]}
    )
    host.until("carry")
    host.make("place", "hand0", onto="table", at=[0.5, 0.5])
    guest.close()
    names = host.labels("table")
    for name in names:
        host.make("discard", "table", name)
    assert (host.labels("discard"), len(set(names))) == (names, 2)


def test_a_latecomer_gets_a_seat_and_the_opening_deal(venue, tmp_path):
    host = venue.serve(project(tmp_path / "deck"))
    hand, guests = host.labels("hand0"), [venue.guest(f"Friend {n}") for n in range(7)]
    assert host.catch_up().labels("hand0") == hand
    assert [len(host.labels(f"hand{seat}")) for seat in range(8)] == [3, 3, 3, 1, 0, 0, 0, 0]
    assert all(guests[1].catch_up().labels("hand2"))
    assert venue.spectator().refusal("sit") == "seat_taken"


def test_notes_are_pinned_and_reach_the_designer_as_text(venue, tmp_path):
    folder = project(tmp_path / "deck")
    host, guest = venue.serve(folder), venue.guest("+South")
    name, text = guest.labels("hand1")[0], '=1+1, "too"\ngood'
    # A file in the way stands for a spreadsheet's lock.
    write(folder, {"playtest": ""})
    guest.do("note", card=guest.spot("hand1", 0), text=text)
    assert "notes are kept" in venue.complaints[0]
    (folder / "playtest").unlink()
    guest.make("discard", "hand1", 0)
    host.do("note", card=host.catch_up().spot("discard", 0), text="Agreed")
    assert host.scene["stacks"]["discard"]["cards"][0]["notes"][0] == {"by": "+South", "text": text}
    saved = (folder / "playtest" / "notes.csv").read_bytes()
    assert saved == host.download("csv")
    first, _ = csv.DictReader(saved.decode("utf-8-sig").splitlines(keepends=True))
    assert (first["card"], first["note"], first["player"]) == (name, f"'{text}", "'+South")
    assert int(first["row"]) == int(name[-1]) + 2
    assert not cardloom.load(folder).problems


def test_the_sample_of_notes_is_read(tmp_path):
    sample = (Path(__file__).parent / "samples" / "notes-v1.csv").read_bytes()
    (note,) = read_notes(Folder(write(tmp_path, {"playtest/notes.csv": sample})))
    assert (note.key, note.note) == ("Spell 1", "=Too cheap, surely")


def test_kill_and_restart_lose_no_move_seat_or_note(venue, tmp_path):
    folder = project(tmp_path / "deck")
    process, address = venue.launch(folder)
    venue.host = venue.join(address)
    _, late = venue.guest("South"), venue.guest("West")
    late.make("place", "hand2", onto="table", at=[0.25, 0.75])
    late.make("roll")
    late.do("note", card=late.spot("table", 0), text="Dull")

    def seen():
        return re.sub(r"pictures/\w+", "", json.dumps(late.scene, sort_keys=True))

    before = seen()
    process.kill()
    process.wait()
    venue.launch(folder)
    late.reconnect()
    assert seen() == before


def test_the_table_names_cards_in_the_language_that_they_show(venue, tmp_path):
    folder = project(tmp_path, toml='language = "en"\n[[table.deal]]\ncount = 1\n')
    write(folder, {"Cards.csv": "name,name (de),kind,cost\nSpark,Funke,Spell,1\n"})
    german = load_contents(folder, (), Downloader(), Variant(language="de"))
    host = venue.serve(find_game(str(folder), lambda _: german))
    assert host.labels("hand0") == ["Funke"]
    host.make("discard", "hand0", 0)
    assert "You moved Funke from your hand to the discard pile" in host.catch_up().log
    assert venue.room.table["discard"].top.name == "Spark"
