import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.deck.problems import ProblemError
from cardloom.dvorak import as_plain, convert_text
from tests.dvorak.reading import SAMPLES, read


def converted(text):
    ddd, warnings = convert_text(text, "lighthouse.txt")
    deck, problems = read(ddd)
    assert problems == []
    return deck, warnings


def sample(kind):
    deck, warnings = converted((SAMPLES / f"lighthouse.{kind}.txt").read_text("utf-8"))
    assert (deck.title, warnings) == ("Lighthouse", [])
    return {card.attributes["name"]: card for card in deck.cards}


def test_mush():
    cards = sample("mush")
    assert [card.count for card in cards.values()] == [1, 2, 1, 1, 1]
    assert "and/or" in cards["Brass Lamp"].attributes["text"]
    assert cards["Fog Bank"].attributes["text"] == "Everyone discards a card.<br>Then draw one."
    assert '"puss"; take a Thing costing < 2^3' in as_plain(
        cards["Keeper's Cat"].attributes["text"]
    )
    assert (cards["Dawn"].category, cards["Dawn"].plays_as) == ("Action", "action")


def test_dvorax():
    assert [
        (c.category, c.attributes["bar-background-colour"]) for c in sample("dvorax").values()
    ] == [
        ("Thing", "#000066"),
        ("Action", "#660000"),
        ("Thing - Animal", "#000066"),
        ("Special Rule", "#ffffff"),
    ]


def test_wiki():
    cards = sample("wiki")
    assert [card.count for card in cards.values()] == [1, 1, 1, 2, 1]
    fog, cat = cards["Fog Bank"].attributes, cards["Keeper's Cat"].attributes
    assert (fog["flavour"], fog["x-longtext"]) == ("<i>Visibility = nil.</i>", "true")
    assert cat["text"] == "<b>Action:</b> Take a Thing from a neighbour."
    assert cat["corner"] == '<img src="paw.png" width="25">'
    assert cards["Long Night"].plays_as == "rule"


def test_names_that_look_like_something_else():
    deck, warnings = converted("X/T/a and/or b\nDeck/A/c\nThing/T/d\nThing/T/e\nchatter")
    assert [card.attributes["name"] for card in deck.cards] == ["X", "Deck", "Thing", "Thing"]
    assert [(each.code, each.span.line) for each in warnings] == [("V010", 5)]


def test_wiki_text_that_cannot_be_followed_is_named():
    deck, warnings = converted(
        "{{Subpage|More}}\n{{card|title=Open\n"
        "{{card|title=A|text={{x|y}} <nowiki>''|}}</nowiki> '''''z'''''|bgcolor=pink}}"
    )
    assert [each.span.line for each in warnings] == [1, 2, 3]
    assert [c.attributes["text"] for c in deck.cards] == ["{{x|y}} ''|}} <b><i>z</i></b>"]


def test_a_log_with_terminal_colours():
    deck, _ = converted("\x1b[1;32mloadcard Lamp/T/Shine.\x1b[0m")
    assert [(c.attributes["name"], c.attributes["text"]) for c in deck.cards] == [
        ("Lamp", "Shine.")
    ]


def test_text_without_cards_is_refused():
    with pytest.raises(ProblemError, match="no cards"):
        convert_text("name,cost\nTug,3", "cards.csv")


_PIECES = [*"|=\n\"^;'/é ", "{{card|", "}}", "[[", "]]", "title=", "type=", "/T/", "hb/", "image="]


@given(st.lists(st.sampled_from(_PIECES), max_size=30).map("".join))
def test_whatever_is_converted_can_be_read(text):
    assert converted(text + "\n{{card|title=A}}")[0].cards
    assert converted(text + "\nA/T/b")[0].cards
