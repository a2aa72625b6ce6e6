"""A card's name has no markers, wherever it is shown. Its key keeps them."""

import json

import pytest

import cardloom
from tests.support import run, script, shape, write

DECK = script(shape("Text", x=5, y=5, size=3, text='"[name]"'), columns=["name: Text"])


def project(folder, *names):
    files = {"deck.goblin": DECK, "Cards.csv": "\n".join(["name", *names])}
    return cardloom.load(write(folder, files))


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["{i}Night{/i} Owl {HEARTS}"], ["Night Owl"]),
        (["{color:red}Fire{/color}ball {icon:flame} {asset:a b}"], ["Fireball"]),
        (["Ace of {HEARTS}", "Ace of {SPADES}"], ["Ace of Hearts", "Ace of Spades"]),
        (["{icon:broadsword}"], ["broadsword"]),
        (["{{b} {b}unclosed {NOT AN ICON}"], ["{b} {b}unclosed {NOT AN ICON}"]),
        (["{b}{/b}"], ["1"]),
    ],
)
def test_names_lose_what_the_card_does_not_print_and_keys_stay(tmp_path, cells, names):
    cards = project(tmp_path, *cells).cards
    assert [card.name for card in cards] == names
    assert [card.key for card in cards] == cells


def test_files_messages_and_tabletop_simulator_use_the_plain_name(tmp_path):
    deck = project(tmp_path, "{i}Night{/i} Owl {HEARTS}", "{b}Ox{/b}" + " and more" * 9)
    assert deck.build(format="svg").files[0].name == "Deck-Night-Owl-front.svg"
    (pile,) = json.loads(deck.build(format="tts", dpi=20).files[-1].read_bytes())["ObjectStates"]
    assert pile["ContainedObjects"][0]["Nickname"] == "Night Owl"
    assert 'card 2 "Ox and more' in run("check", tmp_path).output
