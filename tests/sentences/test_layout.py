import pytest

from cardloom.sentences import tree as t
from tests.sentences.reading import read, stop, tree

LABELS = {"Arrival:": "When this enters play,", "Farewell:": "When this dies,"}


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Draw a card\nGain 2 life", "Draw a card. Gain 2 life."),
        ("Draw a card\r\nfor each Moth you have", "Draw a card for each Moth you have."),
        ("Give a creature\n+2/+2", "Give a creature +2/+2."),
        (
            "If you have a Moth, draw a card\nand gain 1 life",
            "If you have a Moth, draw a card and gain 1 life.",
        ),
        ("Draw a card · Gain 2 life", "Draw a card. Gain 2 life."),
        ("{b}Draw{/b} {color:red}2{/color} **cards**!", "Draw 2 cards."),
        ("Your Moths cost (1) less.", "Your Moths cost 1 less."),
        ("Destroy an enemy creature (at random).", "Destroy a random enemy creature."),
        ("Draw a card\nOR\nGain 2 life", "Choose one: draw a card; or gain 2 life."),
        ("Choose one -\nDraw a card\nGain 2 life", "Choose one: draw a card; or gain 2 life."),
        (
            "Choose one:\n- Draw a card.\n- Gain 2 life.\nGuard",
            "Guard. Draw a card or gain 2 life.",
        ),
        ("Choose one: draw 1, gain 1 life; gain 3 life", "Draw 1 and gain 1 life, or gain 3 life."),
        (
            "Choose one: draw 1, gain 1 life, gain 3 life",
            "Choose one: draw 1; gain 1 life; gain 3 life",
        ),
        (
            "When this dies:\nDraw a card\nGain 2 life\nGuard",
            "When this dies, draw a card and gain 2 life. Guard.",
        ),
        (
            "When this dies:\n\nDraw a card\n\nGain 2 life",
            "When this dies, draw a card and gain 2 life.",
        ),
        (
            "When this dies:\nDraw a card\n\nGain 2 life",
            "When this dies, draw a card. Gain 2 life.",
        ),
        (
            "When this dies: Draw a card. Gain 2 life.",
            "When this dies, draw a card and gain 2 life.",
        ),
        (
            "Arrival: Draw a card. Gain 2 life.",
            "When this enters play, draw a card and gain 2 life.",
        ),
        ("Arrival — draw a card", "When this enters play, draw a card."),
        ("Arrival/Farewell: Draw a card.", "When this enters play or dies, draw a card."),
        ("Guard, Arrival: Draw a card.", "Guard. When this enters play, draw a card."),
        (
            "Arrival: Draw 1.\nFarewell: Draw 2.",
            "When this enters play, draw 1. When this dies, draw 2.",
        ),
        ("Farewell: Draw 1.\nGuard\nDraw 2.", "When this dies, draw 1. Guard. Draw 2."),
        ("Farewell: Draw 1.\n---\nDraw 2.", "When this dies, draw 1. Draw 2."),
    ],
)
def test_layout_does_not_change_the_meaning(written, plain):
    assert tree("battler", written, LABELS) == tree("battler", plain)


@pytest.mark.parametrize("text", ["", " \n", "-", "No effect."])
def test_a_card_may_do_nothing(text):
    assert tree("battler", text) == ()


def test_reminders_are_listed_and_not_read():
    reading = read("battler", "Guard (Enemies attack it first.)\n{i}Draw near, and listen.{/i}")
    assert reading.abilities == (t.HasKeyword("Guard"),)
    assert sorted(reading.reminders) == ["Draw near, and listen.", "Enemies attack it first."]


def test_a_word_in_italics_is_still_a_rule():
    assert tree("battler", "Draw {i}two{/i} cards.") == tree("battler", "Draw 2 cards.")


def test_keywords_are_the_first_line():
    both = tree("battler", "Draw a card.", keywords="Guard, Swift")
    assert both == tree("battler", "Guard, Swift\nDraw a card.")
    assert stop("battler", "Draw a card.", keywords="Sneaky").column == "keywords"


def test_effect_is_read_instead_of_both():
    reading = read("battler", "Ziehe 2 Karten.", keywords="Wache", effect="Draw two cards.")
    assert (reading.abilities, reading.cautions) == (tree("battler", "Draw 2 cards."), ())
    assert stop("battler", "Draw a card.", effect="Dance.").column == "effect"


@pytest.mark.parametrize(
    ("rules", "effect", "warns"),
    [
        ("Drink deep: take three.", "Draw 2 cards.", True),
        ("Ziehe 1 Karte.", "Draw 2 cards.", True),
        ("Ziehe 1 Karte.", "Draw a card.", False),
        ("The well is deep.", "Draw 2 cards.", False),
    ],
)
def test_printed_numbers_that_differ_from_the_effect_are_a_caution(rules, effect, warns):
    assert bool(read("battler", rules, effect=effect).cautions) == warns
