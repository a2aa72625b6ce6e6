from functools import partial

import pytest

from cardloom.games.kits import Draft
from cardloom.table import Table
from tests.kits.scenes import EXTRAS, Scene, cards_of

scene = partial(Scene, "draft")
KITE, ACORN = {"name": "Kite"}, {"name": "Acorn"}
TROUT = {"name": "Trout", "kind": "Fish", "rules": "Worth 3 points."}


def end_round(at, *picks):
    for seat in range(at.game.seats):
        at.stack("play", seat).push(
            *at.put("aside", *picks[seat], seat=seat).stack("aside", seat).cards
        )
        at.put("aside", seat=seat).put("hand", "Stone", seat=seat)
    at.do("pick", seat=0)
    return [at.own("points", seat) for seat in range(at.game.seats)]


def scored(rules, *picks, rows=(), **options):
    return end_round(scene(rules, *rows, seats=len(picks), **options), *picks)


def scored_by_count(rules, *counts, name="Test", **more):
    return scored(rules, *([name] * count for count in counts), **more)


# Sentences


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("Worth 2 points.", [0, 2, 6, 14]),
        ("2", [0, 2, 6, 14]),
        ("Each set of 3 is worth 8 points.", [0, 0, 8, 16]),
        ("Worth 1, 3, 7 points for 1, 2, 3 of these.", [0, 1, 7, 7]),
    ],
)
def test_points_by_count(rules, points):
    assert scored_by_count(rules, 0, 1, 3, 7) == points


def test_a_set_of_a_named_card_scores_once():
    picks = ["Test", "Test", *["Acorn"] * 5], ["Test", "Acorn"]
    assert scored("A set of 4 Acorns scores 9 points.", *picks, rows=[ACORN]) == [9, 0]


def test_points_for_each():
    picks = ["Test", "Test", "Plum", "Plum", "Urn"], ["Plum"]
    assert scored("Worth 1 point for each Fruit you have.", *picks) == [4, 0]


MAJORITY = KITE | {"rules": "The most Kites score 5 points; the second most score 2."}


@pytest.mark.parametrize(
    ("kites", "points"),
    [
        ((3, 2, 1), [5, 2, 0]),
        ((2, 2, 1), [3, 3, 0]),
        ((3, 1, 1), [5, 1, 1]),
        ((1, 0, 0), [5, 0, 0]),
    ],
)
def test_a_majority(kites, points):
    assert scored_by_count("", *kites, name="Kite", rows=[MAJORITY]) == points


def test_counts_as():
    assert scored("Counts as 2 Kites.", ["Test"], ["Kite"], rows=[MAJORITY]) == [5, 2]


def test_a_card_that_scores_at_the_end_stays_between_rounds():
    rules = "At the end of the game, the player with the fewest Kites loses 4 points."
    at = scene("", KITE | {"rules": rules}, TROUT, rounds=2)
    assert end_round(at, ["Kite", "Kite", "Trout"], []) == [3, 0]
    assert (at.names("play"), at.names("discard")) == (["Kite", "Kite"], ["Stone", "Trout"])
    assert end_round(at, [], ["Kite"]) == [3, -4]
    assert (at.table.result.winners, at.table.result.scores) == ((0,), (3, -4))


def test_the_next_fish():
    at = scene("Your next Fish is worth twice as much.", TROUT)
    at.put("hand", *["Stone"] * 6).put("hand", *["Stone"] * 6, seat=1)
    at.play("Trout").play("Test").play("Urn").play("Trout").play("Trout")
    assert end_round(at, [], []) == [3 + 6 + 3, 0]


def test_take_two_and_pass_this_on():
    at = scene("On a later pick, you may take 2 cards and pass this on.")
    at.put("hand", "Stone", "Urn", "Luna", "Plum", seat=1).play()
    at.do("use", "Test", 0).do("pick", "Urn", 0).do("pick", "Luna", 0).do("pick", seat=1)
    assert (at.names("play"), at.names("hand", 1)) == (["Luna", "Urn"], ["Plum", "Test"])


# Rules


def test_no_pick_shows_until_all_are_in():
    at = scene().put("hand", "Urn", "Luna").do("pick", "Urn", 0)
    assert at.table.waiting_for == [1]
    assert all(card.hidden for card in at.table.view(1)["chosen", 0])
    assert "Urn" not in " ".join(at.log(1))
    assert "P1 picked Urn" in at.do("pick").log(1)


@pytest.mark.parametrize(
    ("direction", "takers"), [("left", [1, 1]), ("right", [2, 2]), ("alternate", [1, 2])]
)
def test_hands_pass(direction, takers):
    at = scene("", seats=3, direction=direction)
    for taker in takers:
        for seat in range(3):
            at.put("hand", *["Stone" if seat else "Urn"] * 3, seat=seat)
        assert "Urn" in at.play("Stone").names("hand", taker)
        end_round(at, [], [], [])


@pytest.mark.parametrize(("seats", "hand", "size"), [(2, "9, 7", 9), (4, "9, 7", 7), (6, "8", 6)])
def test_the_size_of_a_hand(seats, hand, size):
    table = Table(Draft(cards=cards_of("draft", EXTRAS), seats=seats, hand=hand), 1)
    assert [len(table["hand", seat]) for seat in range(seats)] == [size] * seats
    assert any(event.kind == "hands" for event in table.events) == (seats == 6)
    while not table.result:
        table.apply(seat := table.waiting_for[0], table.legal(seat)[0])
    assert table.move_count == 3 * seats * (size - 1)
