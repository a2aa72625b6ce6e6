import pickle
from pathlib import Path

import numpy as np
import pytest

from cardloom import load_game
from cardloom.bots import LearnerBot, RandomBot, decide
from cardloom.learning import network
from cardloom.learning.policy import Policy
from cardloom.learning.training import train
from cardloom.table import Card, Move, Table
from tests.durak.positions import position
from tests.learning.games import Alone, Asked, Highest, LowestScore, Together, numbered, played

SAMPLE = Path(__file__).parent / "samples" / "highest-v2.policy"


def share_of_best_moves(game, policy, best=max):
    tables = [Table(game, seed) for seed in range(60)]
    moves = [decide(table, 0, LearnerBot.using(policy)(game)) for table in tables]
    wanted = [best(table["hand", 0], key=lambda card: card["power"]) for table in tables]
    return np.mean([move.card == card for move, card in zip(moves, wanted, strict=True)])


@pytest.mark.parametrize(
    ("game", "best"),
    [
        (Highest(), max),
        (Highest(seats=4), max),
        (LowestScore(), min),
        (Together(), max),
        (Alone(), max),
    ],
)
def test_it_learns_whatever_wins(game, best):
    assert share_of_best_moves(game, train(game, effort=0), best) < 0.6
    assert share_of_best_moves(game, train(game, effort=0.05), best) > 0.85


def test_it_learns_to_answer_a_question_in_steps():
    game = Asked()
    bot = LearnerBot.using(train(game, effort=0.05))
    hands = [played(game, [bot, RandomBot], seed)["hand", 0] for seed in range(100)]
    # Keeping the best of three cards of 15 gives 12 on average, and random play 8.
    assert np.mean([np.mean([card["power"] for card in hand]) for hand in hands]) > 11


def test_training_depends_on_the_seed_and_not_on_the_workers():
    alone = train(Highest(), "a", 0.03)
    assert train(Highest(), "a", 0.03, remake=Highest, jobs=3) == alone
    assert train(Highest(), "b", 0.03) != alone


def test_progress_runs_up_to_the_whole():
    calls = []
    train(Highest(), effort=0.02, progress=lambda *call: calls.append(call))
    assert len(calls) > 5
    assert sorted(calls) == calls
    assert calls[-1] == ("Training", 100, 100)


def test_it_goes_on_from_what_it_knew_after_an_edit():
    before = train(Highest(cards=numbered(12)), effort=0.05)
    cards = [Card.named(f"Card {n}", power=n, weight=n % 3) for n in range(2, 16)]
    edited = Highest(cards=cards, seats=3)
    assert share_of_best_moves(edited, train(edited, effort=0)) < 0.6
    assert share_of_best_moves(edited, train(edited, effort=0, start=before)) > 0.8


def test_preferences_cover_every_move_with_the_likeliest_first():
    game = Highest()
    view = Table(game, 3).view(0)
    moves, chances = zip(*LearnerBot.using(stored())(game).preferences(view), strict=True)
    assert list(moves) == sorted(view.legal, key=lambda move: -move.card["power"])
    assert sum(chances) == pytest.approx(1)


def stored():
    return Policy.from_bytes(SAMPLE.read_bytes())


def test_a_stored_policy_still_plays_well_and_travels_as_its_bytes():
    assert share_of_best_moves(Highest(), stored()) > 0.85
    assert stored().to_bytes() == SAMPLE.read_bytes()
    assert pickle.loads(pickle.dumps(stored())) == stored()


def test_hidden_cards_change_no_preference():
    hand = "7S 7D 9C AC 10H QS"
    one = position(hand, "8S 8D 7H JC 10C 6C", talon="AS KS AH KH QD 9H")
    other = position(hand, "AS KS AH KH QD 6C", talon="10C JC 7H 8D 8S 9H")
    bot = LearnerBot.using(train(one.game, effort=0.003))
    found = [bot(table.game).preferences(table.view(0)) for table in (one, other)]
    assert found[0] == found[1]
    assert len({chance for _, chance in found[0]}) == 6


def test_a_bot_that_has_followed_a_game_and_its_undos_sees_what_a_new_one_does():
    game = load_game(Path(__file__).parents[1] / "released" / "samples" / "market")
    bot = LearnerBot.using(train(game, effort=0.003))
    table, followers = Table(game, 1), [bot(game), bot(game)]
    for number in range(60):
        view = table.view(table.turn)
        assert followers[view.seat].preferences(view) == bot(game).preferences(view)
        table.apply(view.seat, decide(table, view.seat, RandomBot(game)))
        for _ in range(5 if number % 15 == 14 else 0):
            table.undo()


class Dawdle(Highest):
    def moves(self, table, seat):
        return [*super().moves(table, seat), Move("wait")]

    def play(self, table, seat, move):
        if move.card:
            super().play(table, seat, move)


def test_a_favourite_move_that_changes_nothing_is_given_up():
    game = Dawdle()
    policy = train(game, effort=0)
    wait = policy.layout.move_labels.index("verb: wait")
    policy.weights["crossed"][wait, wait] = 20
    table = played(game, [LearnerBot.using(policy)] * 2, 1)
    assert table.result
    assert 6 < table.move_count < 100


class Faulty(Highest):
    def play(self, table, seat, move):
        print("played")
        assert move.card["power"] != 3
        super().play(table, seat, move)


def test_games_in_which_the_rules_fail_are_left_out_and_nothing_is_printed(capsys):
    assert share_of_best_moves(Faulty(), train(Faulty(), effort=0.05)) > 0.8
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("effort", [-1, float("nan"), float("inf")])
def test_a_senseless_effort_is_refused(effort):
    with pytest.raises(ValueError, match="`effort` is a number from 0 up"):
        train(Highest(), effort=effort)


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(1)
    shapes = network.initial_weights(7, 2, 9, 3, rng)
    weights = {name: rng.normal(0, 0.2, each.shape) for name, each in shapes.items()}
    states, moves, counts = rng.normal(size=(3, 7)), rng.normal(size=(9, 9)), np.array([2, 4, 3])
    pull = rng.normal(size=9)

    def loss(weights):
        scores = network.batch_scores(weights, states, moves, counts)[0]
        return scores @ pull + np.arctanh(network.batch_values(weights, states)[0]) @ pull[:3]

    scores, actor = network.batch_scores(weights, states, moves, counts)
    assert network.move_scores(weights, states[1], moves[2:6]) == pytest.approx(scores[2:6])
    gradients = actor(pull) | network.batch_values(weights, states)[1](pull[:3])
    assert weights.keys() - gradients.keys() == {"mean", "variance"}
    for name, gradient in gradients.items():
        step = rng.normal(0, 1e-7, gradient.shape)
        change = loss(weights | {name: weights[name] + step}) - loss(weights)
        assert change == pytest.approx((gradient * step).sum(), rel=1e-3), name
