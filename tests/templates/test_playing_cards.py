"""The standard pack: its cards, their pip layouts and their indices."""

from itertools import product
from xml.etree import ElementTree

import pytest

import cardloom
from cardloom.deck.shapes import Group
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.typeset.text import FontBook, set_text

FOLDER = TEMPLATES_FOLDER / "playing-cards"
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
COURTS = ["Jack", "Queen", "King"]

# Rows from top to bottom, by twelfths of the layout's height: both sides, or the middle.
LAYOUTS = {
    "Two": ((), (0, 12)),
    "Three": ((), (0, 6, 12)),
    "Four": ((0, 12), ()),
    "Five": ((0, 12), (6,)),
    "Six": ((0, 6, 12), ()),
    "Seven": ((0, 6, 12), (3,)),
    "Eight": ((0, 6, 12), (3, 9)),
    "Nine": ((0, 4, 8, 12), (6,)),
    "Ten": ((0, 4, 8, 12), (2, 10)),
}
RANKS = ["Ace", *LAYOUTS, *COURTS]


@pytest.fixture(scope="module")
def project():
    return cardloom.load(FOLDER)


@pytest.fixture(scope="module")
def fronts(project):
    return {(card.loop["rank"], card.loop["suit"]): card.front for card in project.decks[0].cards}


def labelled(shapes, label, turn=0):
    """Each shape with this label, and how far it is turned on the card."""
    found = []
    for shape in shapes:
        if isinstance(shape, Group):
            found += labelled(shape.children, label, turn + shape.rotate)
        elif shape.origin.label == label:
            found.append((shape, turn + shape.rotate))
    return found


def test_the_pack_has_52_cards_and_two_jokers_with_one_back(project):
    pack, jokers = project.decks
    assert (pack.name, jokers.name) == ("Pack", "Jokers")
    assert [(c.loop["suit"], c.loop["rank"]) for c in pack.cards] == list(product(SUITS, RANKS))
    assert [card.loop["joker"] for card in jokers.cards] == ["Red", "Black"]
    assert len({card.front for card in project.cards}) == 54
    assert len({card.back for card in project.cards}) == 1


def test_it_is_ready_to_print_with_bleed(project):
    assert project.check(bleed=3) == ()


@pytest.mark.parametrize(("count", "rank"), list(enumerate(LAYOUTS, 2)))
def test_pips_have_the_traditional_layout(fronts, count, rank):
    sides, middles = LAYOUTS[rank]
    expected = sorted([*product((-1, 1), sides), *product((0,), middles)])
    for suit in SUITS:
        pips = labelled(fronts[rank, suit], "Pip")
        assert len(pips) == count
        right = max(pip.x for pip, _ in pips) or 1
        bottom = max(pip.y for pip, _ in pips)
        places = [(round(pip.x / right, 6), round(6 + 6 * pip.y / bottom, 6)) for pip, _ in pips]
        assert sorted(places) == expected
        assert [turn for _, turn in pips] == [180 if row > 6 else 0 for _, row in places]
        assert {(pip.code, pip.style) for pip, _ in pips} == {(suit.upper(), "flat_dark")}


def test_an_ace_has_one_pip_and_the_spade_is_ornate(fronts):
    assert [len(labelled(fronts["Ace", suit], "Pip")) for suit in SUITS] == [1, 1, 1, 0]
    assert len(labelled(fronts["Ace", "Spades"], "Ornate spade")) == 1


def test_both_ends_name_the_card_in_its_colour(fronts):
    for (rank, suit), front in fronts.items():
        ranks, signs = labelled(front, "Rank"), labelled(front, "Suit")
        index = str(RANKS.index(rank) + 1) if rank in LAYOUTS else rank[0]
        assert [(shape.text, turn) for shape, turn in ranks] == [(index, 0), (index, 180)]
        assert [sign.code for sign, _ in signs] == [suit.upper()] * 4
        (ink,) = {shape.color for shape, _ in ranks + signs}
        assert (int(ink[1:3], 16) > 128) == (suit in ("Diamonds", "Hearts"))


def test_rank_and_suit_show_in_the_top_fifth_and_in_the_left_fifth(project, fronts):
    grid = project.decks[0].grid
    left_fifth, top_fifth = -0.3 * grid.x_units, -0.3 * grid.y_units  # from the centre
    fonts = FontBook({file.name: file.read_bytes() for file in (FOLDER / "fonts").iterdir()})
    for front in fronts.values():
        rank, _ = labelled(front, "Rank")[0]
        signs = [sign for sign, turn in labelled(front, "Suit") if turn == 0]
        (ink,) = set_text(rank, fonts).ink
        assert rank.x + ink.right <= left_fifth
        assert rank.y + ink.bottom <= top_fifth
        assert any(sign.x + sign.size / 2 <= left_fifth for sign in signs)
        assert any(sign.y + sign.size <= top_fifth for sign in signs)


def test_the_courts_are_twelve_different_double_headed_figures(fronts):
    drawings = set()
    for court in product(COURTS, SUITS):
        (upper, upright), (lower, turned) = labelled(fronts[court], "Figure")
        assert (upper.src, upright, turned) == (lower.src, 0, 180)
        drawings.add((FOLDER / "assets" / f"{upper.src.removeprefix('asset:')}.svg").read_bytes())
    assert len(drawings) == 12


def test_pictures_are_small_and_made_of_plain_shapes():
    pictures = list((FOLDER / "assets").iterdir())
    assert pictures
    for picture in pictures:
        tags = {element.tag.partition("}")[2] for element in ElementTree.parse(picture).iter()}
        assert tags <= {"svg", "g", "use", "path", "circle", "rect"}, picture.name
        assert picture.stat().st_size < 8000, picture.name
