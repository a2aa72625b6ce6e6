"""What the sentences that every kit reads do at each kit's table."""

from functools import partial

import pytest

from cardloom.games.kits import KITS
from tests.kits.scenes import Scene

STONES = ["Stone"] * 3


@pytest.fixture(params=KITS)
def scene(request):
    return partial(Scene, request.param)


def test_draw(scene):
    at = scene("Draw 2 cards.").put("deck", "Urn", "Luna", "Plum").play()
    assert (at.held(), at.names("deck")) == (["Luna", *STONES, "Urn"], ["Plum"])
    assert "Test: P1 drew 2 cards" in at.log(1)
    assert "Urn" not in " ".join(at.log(1))


def test_each_other_player_discards(scene):
    at = scene("Each other player discards a card.").put("hand", "Stone", "Urn", "Luna", seat=1)
    assert at.play().table.waiting_for == [1]
    assert at.answer("Luna").names("discard", 1) == ["Luna"]
    assert at.held() == STONES


@pytest.mark.parametrize(("answer", "held"), [("Urn", 5), ("done", 4)])
def test_if_you_do(scene, answer, held):
    at = scene("You may discard a card. If you do, draw 2 cards.").put("hand", "Urn", *STONES)
    assert len(at.play("Test", answer).held()) == held


def test_a_price(scene):
    at = scene("You may discard a Relic to draw 2 cards.").put("hand", "Urn", "Luna").play()
    assert at.offered() == ["Urn"]
    assert at.answer("Urn").held() == ["Luna", "Stone", "Stone"]


def test_a_seat_with_no_such_card_is_asked_all_the_same(scene):
    at = scene("You may discard a Relic to draw 2 cards.").play()
    assert at.table.view(1).asked == (0,)
    assert at.answer("done").held() == STONES


@pytest.mark.parametrize(("choice", "held"), [(0, 4), (1, 6)])
def test_choose_one(scene, choice, held):
    at = scene("Choose one: Draw a card; or draw 3 cards.").play()
    assert len(at.answer(at.offered()[choice]).held()) == held


def test_for_each(scene):
    at = scene("Draw a card for each Fruit you have.").put("play", "Plum", "Plum", "Urn")
    assert len(at.put("play", "Plum", seat=1).play().held()) == 5


@pytest.mark.parametrize(("before", "after"), [(2, 2), (3, 5)])
def test_a_condition_on_the_hand(scene, before, after):
    at = scene("If you have 3 or more cards in hand, draw 2 cards.")
    assert len(at.put("hand", *["Stone"] * before).play().held()) == after


@pytest.mark.parametrize(("played", "held"), [("Urn", 5), ("Luna", 3)])
def test_whenever(scene, played, held):
    at = scene("Whenever you play a Relic, draw 2 cards.").put("play", "Test")
    assert len(at.play(played).held()) == held


def test_this_way(scene):
    at = scene("Discard 3 cards. Draw a card for each Moth discarded this way.")
    at.put("hand", "Luna", "Luna", "Luna", "Urn").play("Test", "Luna", "Luna", "Urn")
    assert at.held() == ["Luna", "Stone", "Stone"]


@pytest.mark.parametrize(("top", "place"), [("Urn", "play"), ("Luna", "discard")])
def test_if_it_is(scene, top, place):
    text = "Reveal the top card of your deck. If it is a Relic, play it; otherwise discard it."
    at = scene(text).put("deck", top, "Plum").play()
    assert (top in at.names(place), at.names("deck")) == (True, ["Plum"])


def test_return_from_the_discard_pile(scene):
    at = scene("Return a Relic from your discard pile to your hand.")
    at.put("discard", "Urn", "Luna", "Crown", "Plum").play()
    assert at.offered() == ["Urn", "Crown"]
    assert at.answer("Urn").held() == [*STONES, "Urn"]
    assert at.names("discard") == ["Luna", "Crown", "Plum"]


def test_keep_one_and_put_the_rest_back(scene):
    text = (
        "Reveal the top 3 cards of your deck, keep one of them, and put the rest back in any order."
    )
    at = scene(text).put("deck", "Urn", "Luna", "Plum", "Crown")
    at.play("Test", "Luna", "Plum", "Urn")
    assert "Luna" in (at.names("play") if at.kit == "draft" else at.held())
    assert at.names("deck") == ["Plum", "Urn", "Crown"]
    assert "Test: P1 revealed Urn, Luna, Plum" in at.log(1)


def test_looking_shows_nothing_to_the_others(scene):
    at = scene("Look at the top 2 cards of your deck. Put one of them into your hand.")
    at.put("deck", "Urn", "Luna", "Plum").play()
    assert at.offered() == ["Urn", "Luna"]
    seen = [
        card.name for stack in at.table.view(1).stacks.values() if stack.private for card in stack
    ]
    assert not {"Urn", "Luna"} & set(seen)
    assert "Luna" in at.answer("Luna").held()
    assert not any("Urn" in line or "Luna" in line for line in at.log(1))


def test_cards_that_set_each_other_off_stop_and_are_named(scene):
    echo = {
        "name": "Echo",
        "rules": "Whenever you discard a card, put it into your hand, then discard it.",
    }
    at = scene("Discard your hand.", echo).put("hand", "Urn").put("play", "Echo").play()
    (line,) = [line for line in at.log() if "limit" in line]
    assert line == "Test, Echo went on and on, and stopped at the limit of 30 triggers in a row"
    assert at.table.waiting_for


def test_a_loop_that_asks_stops_once_however_many_copies_there_are(scene):
    echo = {
        "name": "Echo",
        "rules": "Whenever you draw a card, discard a card. Whenever you discard a card, draw one.",
    }
    at = scene("Draw a card.", echo).put("play", *["Echo"] * 5).put("deck", *["Urn", "Luna"] * 40)
    answers = 0
    at.play()
    while at.table.view(None).asked:
        answers += 1
        at.do("pick")
    assert 0 < answers <= 50
    assert sum("limit" in line for line in at.log()) == 1


def test_a_game_of_endless_turns_ends():
    at = Scene("battler", "When you play this, return it to your hand.", life=999)
    at.put("hand", "Test").put("hand", "Test", seat=1).table.vars["runaways"] = 23
    while at.table.waiting_for:
        at.do("play", "Test")
    assert at.table.vars["over"] == "The game ended, as cards went on and on 25 times."
    assert at.table.vars["turn"] == 1
