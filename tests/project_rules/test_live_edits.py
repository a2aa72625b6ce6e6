"""Edits to a kit's project reach a game at a real server."""

import pytest

from tests.project_rules.ponds import KIT, pond, sheet
from tests.rooms.support import Venue
from tests.support import save

GLOSSARY = '[rules.glossary]\n"Drizzle" = "Draw {} cards"\n'


def rain(rules):
    """Every card is free, so any hand can play one."""
    return [f"Rain,Spell,0,,,{rules}"]


@pytest.fixture
def start(tmp_path):
    def start(rules, settings=KIT, others=()):
        files = {"decks/All.txt": "30 Rain"}
        folder = pond(tmp_path, [*rain(rules), *others], settings, files)
        host = venue.serve(folder, seed="1")
        venue.guest("Guest")
        return folder, host.catch_up()

    with Venue(tmp_path / "data") as venue:
        yield start


def edit(host, folder, files):
    save(folder, files)
    return host.wait_for_log("The deck was edited")


def cards_drawn(host):
    """By playing a Rain."""
    before = len(host.labels("deck0"))
    host.play("play")
    return before - len(host.catch_up().labels("deck0"))


def test_an_edited_sentence_changes_the_card_in_hand_and_not_the_past(start):
    folder, host = start("Draw 2 cards.")
    assert cards_drawn(host) == 2
    hand = host.labels("hand0")
    assert "1 card changed" in edit(host, folder, {"Cards.csv": sheet(rain("Draw 3 cards."))})
    assert host.labels("hand0") == hand
    assert cards_drawn(host) == 3


def test_an_edited_glossary_line_changes_the_card(start):
    folder, host = start("Drizzle.", KIT + GLOSSARY.format(2))
    assert cards_drawn(host) == 2
    edit(host, folder, {"cardloom.toml": KIT + GLOSSARY.format(3)})
    assert cards_drawn(host) == 3


def test_an_edited_option_holds_at_once(start):
    folder, host = start("Draw 3 cards.")
    held = len(host.labels("hand0"))
    edit(host, folder, {"cardloom.toml": KIT + f"hand_limit = {held + 1}"})
    host.play("play")
    assert len(host.catch_up().labels("hand0")) == held + 1


def test_half_a_sentence_leaves_the_card_as_it_was(start):
    folder, host = start("Draw 2 cards.")
    save(folder, {"Cards.csv": sheet(rain("Draw 3 ca"))})
    while "Cards.csv row 2, rules" not in str(host.room):
        host.until("room")
    assert cards_drawn(host) == 2
    edit(host, folder, {"Cards.csv": sheet(rain("Draw 3 cards."))})
    assert cards_drawn(host) == 3


def test_the_table_names_a_card_that_is_left_out(start):
    _, host = start("Draw 2 cards.", others=["Mist,Spell,1,,,Frobnicate the moon."])
    assert any("Mist" in line for line in host.log)
