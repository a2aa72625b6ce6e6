import pytest

from cardloom.bots import RandomBot, play_turn
from cardloom.games.hearts import Hearts
from cardloom.games.hearts_bot import Wary
from cardloom.table import Card, Move, Table


def keys(cards):
    return " ".join(card.key for card in cards)


def allowed(table):
    return keys(move.card for move in table.legal(table.turn))


def play(table, cards):
    for key in cards.split():
        table.apply(table.turn, Move("play", Card.parse(key)))
    return table


def dealt(*hands, **variables):
    """A hand after the passing, with seat 0 to lead."""
    table = Table(Hearts(), "1")
    while table.view(None).asked:
        seat = table.view(None).asked[0]
        table.apply(seat, table.legal(seat)[0])
    for stack, hand in zip(table.group("hand"), hands, strict=True):
        stack.clear()
        stack.push(*map(Card.parse, hand.split()))
    table.vars.update(variables)
    table.turn = 0
    return table


def suit(letter, without=""):
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    return " ".join(rank + letter for rank in ranks if rank not in without.split())


def test_cards_pass_left_right_across_and_then_are_held():
    table, steps = Table(Hearts(), "3"), []
    for hand in range(4):
        passed = []
        for seat in table.view(None).asked:
            for _ in range(3):
                passed += [table.legal(seat)[0].card] * (seat == 0)
                table.apply(seat, table.legal(seat)[0])
        steps.append({table.stack_of(card).owner for card in passed})
        assert [len(stack) for stack in table.group("hand")] == [13] * 4
        assert allowed(table) == "2C"
        while table.vars["hands"] == hand:
            table.apply(table.turn, table.legal(table.turn)[0])
    assert steps == [{1}, {3}, {2}, set()]


def test_no_points_fall_on_the_first_trick_unless_there_is_nothing_else():
    table = play(dealt(suit("C"), suit("S"), suit("H"), suit("D")), "2C")
    assert allowed(table) == suit("S", without="Q")
    assert allowed(play(table, "2S")) == suit("H")


def test_suit_is_followed_the_ace_wins_and_hearts_must_be_broken():
    table = dealt("3C 2H 4D", "AC KS 3H", "KC QS 5H", "AS 6H 7H")
    assert allowed(table) == "3C 4D"
    assert allowed(play(table, "3C")) == "AC"
    assert allowed(play(table, "AC KC 6H")) == "KS 3H"
    assert (table.turn, list(table.vars["taken"])) == (1, [0, 1, 0, 0])
    assert allowed(dealt("2H 3H", "4H 5H", "6H 7H", "8H 9H")) == "2H 3H"


@pytest.mark.parametrize(
    ("taken", "scores", "winners"),
    [([12, 0, 0, 0], [80, 116, 36, 46], (2,)), ([0, 12, 0, 0], [94, 102, 10, 20], (2,))],
)
def test_shooting_the_moon_and_the_end(taken, scores, winners):
    table = dealt("AS", "QS", "2H", "2S", taken=taken, scores=[80, 90, 10, 20])
    result = play(table, "AS QS 2H 2S").result
    assert (list(result.scores), result.winners) == (scores, winners)


def test_the_default_opponent_takes_far_fewer_points_than_random_play():
    totals = [0] * 4
    for seed in range(40):
        table = Table(Hearts(target=1), seed)
        bots = [kind(table.game, seed) for kind in (Wary, RandomBot, RandomBot, RandomBot)]
        while not table.result:
            play_turn(table, seat := table.waiting_for[0], bots[seat])
        totals = [total + score for total, score in zip(totals, table.result.scores, strict=True)]
    assert totals[0] * 2 < min(totals[1:])
