"""What is said about an unread sentence, and what is offered while one is typed."""

import pytest

from cardloom.sentences import CardText, complete, read_cards
from tests.sentences.reading import OTHERS, read, stop, tree


@pytest.mark.parametrize(
    ("kit", "text", "word", "nearest", "entry"),
    [
        ("deck-builder", "Scrap a card.", "Scrap", "Trash a card.", ("Scrap", "trash")),
        ("deck-builder", "+2 florins", "florins", "+2 coins.", ("florins", "coins")),
        ("deck-builder", "Draw a crad.", "crad", "Draw a card.", None),
        ("deck-builder", "Draw 2 shiny cards.", "shiny", "Draw 2 cards.", ("shiny", "")),
        ("battler", "Give a Moth Taunt.", "Taunt", "Give a Moth Guard.", ("Taunt", "Guard")),
        (
            "battler",
            "Destroy a critter.",
            "critter",
            "Destroy a creature.",
            ("critter", "creature"),
        ),
        (
            "battler",
            "Fanfare: Draw a card.",
            "Fanfare",
            "When this enters play, draw a card.",
            ("Fanfare:", "When this enters play,"),
        ),
    ],
)
def test_the_word_the_nearest_sentence_and_a_glossary_line(kit, text, word, nearest, entry):
    unread = stop(kit, f"Draw a card. {text}")
    assert (unread.column, unread.sentence) == ("rules", text.rstrip("."))
    assert (unread.word, unread.nearest, unread.glossary) == (word, nearest, entry)
    assert tree(kit, nearest)
    if entry:
        assert tree(kit, text, dict([entry])) == tree(kit, nearest)


def test_a_repair_for_one_card_is_not_offered_where_it_does_not_fit():
    texts = "Destroy a Big Bad Wolf.", "Destroy a Big."
    cards = [CardText(f"Axe {n}", "Spell", text) for n, text in enumerate(texts)]
    entries = [card.unread[0].glossary for card in read_cards(cards, "battler").cards]
    assert entries == [("Big Bad Wolf", "creature"), ("Big", "creature")]


def test_a_card_that_does_not_exist():
    unread = stop("deck-builder", "Each other player gains a Thron.")
    assert unread.reason == "no card or kind is called `Thron`; did you mean `Thorn`?"
    assert (unread.nearest, unread.glossary) == ("Each other player gains a Thorn.", None)


def test_a_sentence_that_ends_too_soon():
    unread = stop("battler", "Deal 3 damage to")
    assert (unread.word, unread.nearest) == ("", "Deal 3 damage.")


def test_the_nearest_sentence_leaves_no_word_dangling():
    assert stop("battler", "Gain 1 life each turn.").nearest == "Gain 1 life."


def test_the_nearest_sentence_is_not_the_opposite():
    assert stop("battler", "Don't draw a card next turn.").nearest != "Draw a card next turn."


def test_every_unread_sentence_is_named():
    reading = read("battler", "Juggle. Draw a card. Deal 2 damage sideways.")
    assert [each.word for each in reading.unread] == ["Juggle", "sideways"]


def test_a_stop_within_a_glossary_entry():
    glossary = {"Bless TARGET N": "TARGET gets +N/+N", "hex": "jinx"}
    assert stop("battler", "Bless a dragon 2.", glossary).word == "dragon"
    assert "only as `Bless TARGET N`" in stop("battler", "Bless a Moth.", glossary).reason
    assert "reads `Hex` as `jinx`" in stop("battler", "Hex a Moth.", glossary).reason


def test_a_renamed_card_is_noticed_by_the_cards_that_name_it():
    text = "Gain a Castle."
    assert tree("deck-builder", text, others=[CardText("Castle")])
    assert stop("deck-builder", text, others=[CardText("Palace")]).word == "Castle"
    assert tree("deck-builder", text, others=[CardText("Castle")])


@pytest.mark.parametrize(
    ("text", "typed", "offered", "absent"),
    [
        ("", 0, "Arrival:", "coin"),
        ("Dr", 2, "Draw 2 cards.", "Deal"),
        ("Guard. Deal 3 damage to a fr", 2, "friendly", "Fruit cards"),
        ("Arrival: Summon a L", 1, "Luna", "life"),
        ("Give a creature +1/+1 and Gu", 2, "Guard", "gain"),
        ("If you have a Moth, des", 3, "destroy", "deal"),
        ("Destroy an enemy be", 2, "beast", "Arrival:"),
    ],
)
def test_completion_offers_what_can_come_next(text, typed, offered, absent):
    glossary = {"Arrival:": "When this enters play,", "beast": "creature"}
    found = complete(text, OTHERS, "battler", glossary)
    labels = [choice.label for choice in found.choices]
    assert (found.typed, offered in labels, absent in labels) == (typed, True, False)


@pytest.mark.parametrize("text", ["Juggle the ", "Guard (It must be att"])
def test_nothing_is_offered_where_nothing_can_be_read(text):
    assert complete(text, OTHERS, "battler").choices == []
