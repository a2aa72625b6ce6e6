"""Tabletop Simulator's sheets, cut up the way the game does it."""

import json
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest

import cardloom
from cardloom.export.job import Job
from cardloom.export.options import ExportOptions
from cardloom.export.tts import write_tts
from tests.export.pictures import opened
from tests.export.printing import drawn, face
from tests.support import script, shape, write

BASE = "https://example.org/cards/"


def numbered(count, *, unique_backs=False, deck="Cards"):
    shared = face("#000000")
    return [
        drawn(face(f"#{n:02x}0000"), face(f"#00{n:02x}00") if unique_backs else shared, deck=deck)
        for n in range(count)
    ]


def export(*decks, dpi=20):
    files = dict(write_tts(Job("Game", decks, ExportOptions(dpi=dpi, base_url=BASE))))
    return json.loads(files.pop("Game-cards.json"))["ObjectStates"], files


def cut_out(cards, files):
    """Each card's front and back colour. A slot must hold one colour to its very edge."""
    sheet_at = cache(lambda address: opened(files[unquote(address.removeprefix(BASE))]))

    def color(address, columns, rows, slot):
        sheet = sheet_at(address)
        assert (sheet.mode, sheet.width % columns, sheet.height % rows) == ("RGB", 0, 0)
        width, height = sheet.width // columns, sheet.height // rows
        x, y = slot % columns * width, slot // columns * height
        [(_, only)] = sheet.crop((x, y, x + width, y + height)).getcolors()
        return only

    for card in cards:
        number, slot = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(number)]
        place = sheet["NumWidth"], sheet["NumHeight"], slot
        assert 2 <= place[0] <= 10
        assert 2 <= place[1] <= 7
        assert sheet["BackIsHidden"]
        back = place if sheet["UniqueBack"] else (1, 1, 0)
        yield color(sheet["FaceURL"], *place), color(sheet["BackURL"], *back)


@pytest.mark.parametrize("unique_backs", [False, True])
@pytest.mark.parametrize(("count", "sheets"), [(2, 1), (69, 1), (70, 1), (71, 2), (140, 2)])
def test_each_card_is_cut_from_its_own_slot(count, sheets, unique_backs):
    [deck], files = export(numbered(count, unique_backs=unique_backs))
    cards = deck["ContainedObjects"]
    assert len(deck["CustomDeck"]) == sheets
    assert deck["DeckIDs"] == [card["CardID"] for card in cards]
    expected = [((n, 0, 0), (0, n * unique_backs, 0)) for n in range(count)]
    assert list(cut_out(cards, files)) == expected


def test_a_lone_card_is_a_card_beside_the_deck():
    (lone, deck), files = export([drawn(face("#0000ff"), deck="Rules")], numbered(71))
    assert (lone["Name"], deck["Name"]) == ("Card", "DeckCustom")
    assert list(cut_out([lone], files)) == [((0, 0, 255), (0, 0, 255))]
    assert not lone["CustomDeck"].keys() & deck["CustomDeck"].keys()
    assert lone["Transform"]["posX"] + 2.5 < deck["Transform"]["posX"]


def test_a_full_sheet_stays_within_4096_pixels():
    _, files = export(numbered(70), dpi=300)
    assert sorted(opened(file).size for file in files.values()) == [(409, 573), (4090, 4011)]


def test_only_a_changed_sheet_gets_a_new_name():
    before, after = (export(numbered(count))[1].keys() for count in (3, 4))
    assert [name[-9:] for name in before & after] == ["-back.png"]


def test_a_project_keeps_its_names_and_copies_and_points_at_local_files(tmp_path):
    text = shape("Text", x=5, y=5, size=9, text="[name]")
    deck = script(text, columns=["name: Text", "count: Number"]) + "  count: [count]\n"
    write(tmp_path, {"deck.goblin": deck, "Cards.csv": 'name,count\nÉpée,3\n"A ""b""",1\n'})
    built = cardloom.load(tmp_path).build(tmp_path / "for the table", format="tts", dpi=30)
    [saved] = built.path.glob("*-cards.json")
    [pile] = json.loads(saved.read_bytes())["ObjectStates"]
    assert [card["Nickname"] for card in pile["ContainedObjects"]] == ["Épée"] * 3 + ['A "b"']
    assert pile["DeckIDs"] == [100, 100, 100, 101]
    for side in ("FaceURL", "BackURL"):
        path = Path(tmp_path.anchor, pile["CustomDeck"]["1"][side].removeprefix("file:///"))
        assert path.is_file()
    assert any("--base-url" in note for note in built.notes)
