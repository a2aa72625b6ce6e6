"""Edits and restarts at a free table: every card, note and line of the log stays itself."""

import csv
import gc
import weakref

import pytest

from cardloom.dvorak.markup import reworded
from cardloom.project.files.notes import read_notes
from cardloom.project.files.reading import Folder
from cardloom.project.files.writing import write_atomically
from tests.free.projects import HARBOUR, SPELLS, project, save_rows
from tests.free.test_edits import RULES
from tests.rooms.support import Venue
from tests.support import write

TWINS = [f"{name},Spell,{n}" for n, name in enumerate("Imp Imp Elf Orc Elf Imp Ent Orc".split())]


def positions(venue):
    """Each card's name and cost, by stack."""
    table = venue.room.table
    return {s.name: [f"{card.name} {card['cost']}" for card in s] for s in table.stacks if s}


def evening(folder, act=lambda host: None):
    """Start a server, act, and stop it. Gives the host's page and where every card lay."""
    with Venue(folder.parent / "data") as venue:
        host = venue.serve(folder)
        act(host)
        assert not venue.complaints
        return host.catch_up(), positions(venue)


def notes(player, stack):
    cards = player.scene["stacks"][stack]["cards"]
    return [[note["text"] for note in card.get("notes", ())] for card in cards]


def note_each(host):
    for index in range(3):
        host.do("note", card=host.spot("hand0", index), text=f"Note {index}")


@pytest.mark.parametrize("moves", [0, 1])
def test_a_first_row_among_repeated_names_changes_no_other_card(tmp_path, moves):
    def play(host):
        note_each(host)
        for _ in range(moves):
            host.make("roll")

    folder = project(tmp_path / "deck", TWINS)
    first, before = evening(folder, play)
    save_rows(folder, ["Imp,Spell,50", *TWINS])
    second, after = evening(folder)
    after["draw"].remove("Imp 50")
    assert after == before
    assert second.log == [*first.log, "The deck was edited: 1 card added"]
    third, _ = evening(folder)
    assert (third.log, notes(third, "hand0")) == (second.log, notes(first, "hand0"))


def test_a_game_with_rules_keeps_its_cards_too(tmp_path):
    folder = project(tmp_path / "deck", TWINS, **{"game.py": RULES})
    _, before = evening(folder, lambda host: host.play("draw"))
    save_rows(folder, ["Imp,Spell,50", *TWINS])
    after = evening(folder)[1]
    after["draw"].remove("Imp 50")
    assert after == before


def test_a_deleted_rows_notes_do_not_pass_to_the_next_row(tmp_path):
    folder = project(tmp_path / "deck", TWINS[:4], "[table]\nseats = 1\n[[table.deal]]\ncount = 4")
    _, before = evening(folder)
    spot = {"stack": "hand0", "index": before["hand0"].index("Elf 2")}
    evening(folder, lambda host: host.do("note", card=spot, text="Cut it"))
    save_rows(folder, [*TWINS[:2], TWINS[3]])
    host, after = evening(folder)
    assert after["hand0"] == [card for card in before["hand0"] if card != "Elf 2"]
    assert (notes(host, "hand0"), host.log[-1]) == ([[]] * 3, "The edit took Elf from you")


@pytest.mark.parametrize("is_running", [False, True])
@pytest.mark.parametrize("how", ["name", "name and cost", "below a new row", "sorted"])
def test_a_renamed_card_stays_in_hand_with_its_notes(tmp_path, how, is_running):
    folder = project(tmp_path / "deck")
    first, _ = evening(folder, note_each)
    name, *rest = first.labels("hand0")
    row = int(name[-1])
    rows = SPELLS.copy()
    rows[row] = f"Zap,Spell,{row if how in ('name', 'sorted') else 77}"
    if how == "below a new row":
        rows.insert(row, "Ogre,Beast,20")
    if how == "sorted":
        rows = [*rows[:row], *rows[row + 1 :]]
        rows.insert((row + 5) % 9, f"Zap,Spell,{row}")

    def edit(host):
        save_rows(folder, rows)
        host.wait_for_log("edited")

    evening(folder, edit) if is_running else save_rows(folder, rows)
    host, _ = evening(folder)
    assert (host.labels("hand0"), notes(host, "hand0")) == (["Zap", *rest], notes(first, "hand0"))
    assert host.log[-1] == f"{name} is now called Zap"


def test_a_rename_out_of_sight_is_counted_for_everyone(tmp_path):
    folder = project(tmp_path / "deck", toml="")
    evening(folder)
    save_rows(folder, ["Zap,Spell,0", *SPELLS[1:]])
    assert evening(folder)[0].log[-1] == "The deck was edited: 1 card renamed"


@pytest.mark.parametrize("keeps_cost", [False, True])
def test_a_row_with_another_name_and_other_words_is_another_card(tmp_path, keeps_cost):
    folder = project(tmp_path / "deck")
    name, *rest = evening(folder)[0].labels("hand0")
    ogre = f"Ogre,Beast,{name[-1] if keeps_cost else 20}"
    save_rows(folder, [ogre if row.startswith(name) else row for row in SPELLS])
    assert evening(folder)[0].labels("hand0") == rest


def test_a_dvorak_card_put_in_anothers_place_is_a_new_card(venue, tmp_path):
    folder = write(tmp_path / "deck", {"deck.ddd": HARBOUR})
    host = venue.serve(folder)
    other = HARBOUR.replace("tide { name: Tide; text: Three boats", "fog { name: Fog; text: Nobody")
    write_atomically(folder / "deck.ddd", other.encode())
    assert host.wait_for_log("edited").endswith("1 card added, 1 card removed (Tide)")


def test_each_reader_gets_back_their_own_log(tmp_path):
    folder = project(tmp_path / "deck")
    with Venue(tmp_path / "data") as venue:
        host, guest, watcher = venue.serve(folder), venue.guest("South"), venue.spectator()
        watcher.do("name", name="West")
        guest.make("discard", "hand1", 0)
        guest.do("note", card=guest.spot("discard", 0), text="Dull")
        secret = guest.labels("hand1")[0]
        save_rows(folder, [row for row in SPELLS if not row.startswith(secret)])
        guest.wait_for_log("edited")
        players = [each.catch_up() for each in (host, guest, watcher)]
    assert [secret in str(each.log) for each in players] == [False, True, False]
    assert {"South took seat 2"} < set(watcher.log)
    with Venue(tmp_path / "data") as venue:
        address = venue.serve(folder).address
        for player in players:
            again = venue.join(address, secret=player.secret)
            assert (again.log, again.room["you"]) == (player.log, player.room["you"])
        venue.host.do("deal")
        assert venue.spectator().log == ["Host dealt"]


def counters(player):
    widgets = player.scene["widgets"]
    return [(each["name"], each["value"]) for each in widgets if each["type"] == "counter"]


LIFE = "[table]\nseats = 4\ncounters = { Life = 20 }\n[[table.deal]]\ncount = 1\n"


@pytest.mark.parametrize("is_running", [False, True])
def test_an_edit_to_the_table_waits_for_the_next_deal(tmp_path, is_running):
    def play(host):
        host.make("roll")
        if is_running:
            write_atomically(folder / "cardloom.toml", LIFE.encode())
            host.wait_for_log("at the next deal")

    folder = project(tmp_path / "deck")
    evening(folder, play)
    write_atomically(folder / "cardloom.toml", LIFE.encode())
    with Venue(tmp_path / "data") as venue:
        host, _, late = venue.serve(folder), venue.guest("South"), venue.guest("West")
        assert sum("at the next deal" in line for line in host.log) == 1
        assert (counters(late), len(late.labels("hand2"))) == ([("Score", 0)] * 3, 3)
        host.catch_up().do("deal")
        assert (counters(late.catch_up()), len(late.labels("hand2"))) == ([("Life", 20)] * 4, 1)


@pytest.mark.parametrize("is_running", [False, True])
def test_before_any_move_an_edit_to_the_table_applies_at_once(tmp_path, is_running):
    def edit(host):
        write_atomically(folder / "cardloom.toml", LIFE.encode())
        host.wait_for_log("now applies")

    folder = project(tmp_path / "deck")
    evening(folder, edit if is_running else lambda host: None)
    write_atomically(folder / "cardloom.toml", LIFE.encode())
    host, _ = evening(folder)
    assert (counters(host), len(host.labels("hand0"))) == ([("Life", 20)] * 4, 1)


def test_no_earlier_version_of_the_project_stays_in_memory(venue, tmp_path):
    folder = project(tmp_path / "deck")
    host, versions = venue.serve(folder), []
    host.make("place", "hand0", onto="table", at=[0.5, 0.5])
    for number in range(8):
        # A line of the log that names a card, a picture and a note could each hold on to one.
        host.make("rotate", "table", quarters=1)
        host.do("note", card=host.spot("table", 0), text="Hm")
        host.face("table", 0)
        host.face("draw", 0)
        versions += [weakref.ref(card.printed) for card in venue.room.table.game.cards]
        save_rows(folder, [f"Spell 0,Spell,{100 + number}", *SPELLS[1:]])
        host.wait_for_log("edited")
    host.catch_up()
    gc.collect()
    # The watcher's thread may still be leaving the version before this one.
    assert not any(card() for card in versions[: -len(SPELLS)])


def test_a_note_is_kept_though_its_card_is_taken_meanwhile(venue, tmp_path):
    folder = project(tmp_path / "deck")
    host, guest = venue.serve(folder), venue.guest("South")
    host.make("discard", "hand0", 0)
    (card,), seen = host.scene["stacks"]["discard"]["cards"], host.scene["version"]
    guest.make("place", "discard", onto="hand1")
    note = {"card": {"stack": "discard", "index": 0}, "seen": seen, "text": "Too dear"}
    back = host.catch_up().scene["stacks"]["hand1"]["cards"][0]["picture"]
    assert host.refusal("note", **note, picture=back) == "not_seen"
    host.do("note", **note, picture=card["picture"])
    assert notes(guest.catch_up(), "hand1")[guest.labels("hand1").index(card["label"])] == [
        "Too dear"
    ]


def test_notes_go_under_their_own_headings_in_a_rearranged_file(venue, tmp_path):
    earlier = "Done?;Note;card;player\r\nyes;Old;Imp;Ann;no heading\r\n"
    folder = project(tmp_path / "deck", **{"playtest/notes.csv": earlier})
    host = venue.serve(folder)
    host.do("note", card=host.spot("hand0", 0), text="New")
    name = host.labels("hand0")[0]
    text = (folder / "playtest" / "notes.csv").read_text("utf-8-sig")
    _, old, new = csv.reader(text.splitlines(), delimiter=";")
    assert (old, new[:5]) == (
        ["yes", "Old", "Imp", "Ann", "no heading"],
        ["", "New", name, "Host", ""],
    )
    assert [(n.note, n.key) for n in read_notes(Folder(folder))] == [("Old", ""), ("New", name)]


def test_a_vote_beats_the_file_and_keeps_the_cards_formatting(venue, tmp_path):
    deck = HARBOUR.replace("Three boats win.", '"<b>3</b> boats <i>win</i>."')
    folder = write(tmp_path / "deck", {"deck.ddd": deck})
    host = venue.serve(folder)
    host.make("propose", "table", text="4 boats win.")
    assert "<b>4</b> boats <i>win</i>." in host.download("ddd").decode()
    write_atomically(folder / "deck.ddd", deck.replace("<b>3", "<b>5").encode())
    assert host.wait_for_log("edited") == "The deck was edited"
    assert host.log[-1] == "The file changes Tide, but the players' vote on it stands"
    assert "<b>4</b>" in host.download("ddd").decode()


@pytest.mark.parametrize(
    ("markup", "plain", "kept"),
    [
        ("<b>Draw 2</b> cards.", "Draw 10 cards now.", "<b>Draw 10</b> cards now."),
        ("Draw <b>two</b>.", "Draw up to two, then stop.", "Draw up to <b>two</b>, then stop."),
        (
            "<p>A &amp; B</p><p><i>2</i><br>x</p>",
            "A & B 3 x",
            "<p>A &amp; B</p><p><i>3</i><br>x</p>",
        ),
        ("<i>Old</i>", "<script>\nnew", "<i>&lt;script&gt;<br>new</i>"),
        ("", "a < b", "a &lt; b"),
    ],
)
def test_rewording_keeps_markup_and_adds_none(markup, plain, kept):
    assert reworded(markup, plain) == kept
