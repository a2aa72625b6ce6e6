from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardloom.export.options import BACKS, FLIPS, PAPERS, ExportError, ExportOptions
from cardloom.export.pages import impose, tiling_notes
from cardloom.typeset.geometry import Box
from tests.export.printing import drawn, face


def overlap(first, second):
    across = min(first.right, second.right) - max(first.x, second.x)
    down = min(first.bottom, second.bottom) - max(first.y, second.y)
    return min(across, down) > 1e-4


def within(inner, outer):
    whole = Box.around([*inner.corners(), *outer.corners()])
    return whole == pytest.approx(outer, abs=1e-3)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("cards", "sheets"), [(1, 1), (8, 1), (9, 1), (10, 2), (18, 2), (120, 14)])
def test_nine_poker_cards_fill_a_page(paper, cards, sheets):
    pages = impose([[drawn()] * cards], ExportOptions(paper=paper))
    assert [page.side for page in pages] == ["front", "back"] * sheets
    assert sum(len(page.placements) for page in pages) == 2 * cards


@pytest.mark.parametrize("decks", [[], [[]], [[], []]])
def test_nothing_to_print_is_refused(decks):
    with pytest.raises(ExportError, match="no cards to print"):
        impose(decks, ExportOptions())


@pytest.mark.parametrize(("paper", "corner"), [("a4", (9.75, 15.15)), ("letter", (12.7, 6.35))])
def test_the_full_grid_is_centred_however_few_the_cards(paper, corner):
    front, _ = impose([[drawn()]], ExportOptions(paper=paper))
    assert front.placements[0].box[:2] == pytest.approx(corner)


@pytest.mark.parametrize(
    ("backs", "order"),
    [
        ("duplex", "A front, A back, B front, B back"),
        ("separate", "A front, B front, A back, B back"),
        ("none", "A front, B front"),
        ("fold", "A both, B both"),
    ],
)
def test_each_deck_has_its_own_pages(backs, order):
    pages = impose([[drawn(deck="A")], [], [drawn(deck="B")]], ExportOptions(backs=backs))
    assert ", ".join(f"{page.placements[0].card.deck} {page.side}" for page in pages) == order


@pytest.mark.parametrize(
    ("size", "options", "said"),
    [
        ((250, 100), {}, "each has a page to itself and lies sideways"),
        ((205, 250), {}, "tiled over 2 pages; to keep them whole, use a smaller `margin`"),
        ((180, 250), {"backs": "fold"}, "each has a page to itself and is not folded"),
        ((500, 500), {}, "tiled over 6 pages"),
    ],
)
def test_a_card_that_does_not_fit_is_tiled_with_the_cures_that_work(size, options, said):
    [note] = tiling_notes([[drawn(face(size=size), deck="Big")]], ExportOptions(**options))
    assert "`Big`" in note
    assert note.endswith(said)


@pytest.mark.parametrize(
    ("size", "options", "cures"),
    [
        ((1e300, 50), {"paper": "card"}, "sides of 1 to 5080 mm"),
        ((100, 100), {"margin": 80}, "use a larger `paper`, or a smaller `margin`"),
        ((5000, 5000), {}, "check the size, or use a larger `paper`"),
    ],
)
def test_a_card_that_cannot_be_tiled_gets_a_cure(size, options, cures):
    with pytest.raises(ExportError, match=f"`Big`.*{cures}$"):
        impose([[drawn(face(size=size), deck="Big")]], ExportOptions(**options))


@pytest.mark.parametrize(
    ("size", "landscape", "cards", "turned"),
    [((63.5, 88.9), False, 3, False), ((63.5, 88.9), True, 4, False), ((60, 130), False, 3, True)],
)
def test_the_fold_runs_the_way_that_fits_most(size, landscape, cards, turned):
    options = ExportOptions(backs="fold", landscape=landscape)
    page = impose([[drawn(face(size=size))] * 9], options)[0]
    assert [place.turned for place in page.placements] == [False, turned] * cards


def test_an_offset_off_the_page_is_refused():
    with pytest.raises(ExportError, match="back_offset"):
        impose([[drawn()]], ExportOptions(back_offset=(12, 0)))


def test_labels_with_no_room_are_refused():
    with pytest.raises(ExportError, match="no room for `labels`"):
        impose([[drawn()]], ExportOptions(paper="63.5x88.9", margin=0, labels=True))


@given(
    size=st.tuples(st.floats(20, 90), st.floats(20, 90)),
    count=st.integers(1, 30),
    options=st.builds(
        ExportOptions,
        paper=st.sampled_from(list(PAPERS)),
        landscape=st.booleans(),
        margin=st.floats(4, 15),
        spacing=st.floats(0, 8),
        bleed=st.floats(0, 4),
        backs=st.sampled_from(BACKS),
        flip=st.sampled_from(FLIPS),
        labels=st.just(True),
    ),
)
def test_cards_and_labels_stay_apart_and_on_the_page(size, count, options):
    assume(options.backs != "fold" or max(size) < 75)
    for page in impose([[drawn(face(size=size, bleed=options.bleed))] * count], options):
        paper = Box(0, 0, page.width, page.height)
        inked = [place.box.grown(options.bleed) for place in page.placements]
        assert all(within(box, paper.grown(-options.margin)) for box in inked)

        label = page.marks[-1]
        [(words, x, y, em, _)] = label.items
        text = label.matrix.box(Box(x, y - 0.8 * em, words[0].advance * em, em))
        assert within(text, paper)
        assert not any(overlap(*pair) for pair in combinations([*inked, text], 2))
