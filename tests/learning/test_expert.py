import json
import random

from cardloom import load_game
from cardloom.bots import ExpertBot, RandomBot, SearchBot, decide, play_turn
from cardloom.learning.training import train
from cardloom.table import Table
from cardloom.table.engine.inference import Inference
from tests.durak.positions import position
from tests.learning.games import Highest, played
from tests.support import run


def hearts_after(moves, seed):
    """The table, and each seat with a suit that it has failed to follow."""
    game, voids = load_game("hearts"), set()
    table = Table(game, seed)
    while table.move_count < 12 + moves:
        seat, trick = table.waiting_for[0], table["trick"].cards
        move = play_turn(table, seat, RandomBot(game, seed))
        if len(trick) % 4 and move.card.suit != trick[0].suit:
            voids.add((seat, trick[0].suit))
    return table, {(seat, suit) for seat, suit in voids if seat}


def test_a_seat_that_did_not_follow_suit_is_guessed_to_hold_none():
    def mistakes(guess, voids):
        return sum(card.suit == suit for seat, suit in voids for card in guess["hand", seat])

    plain = 0
    for seed in range(8):
        table, voids = hearts_after(30, seed)
        inference, rng = Inference(table, 0), random.Random(seed)
        guesses = [inference.sample(rng) for _ in range(4)]
        assert [mistakes(guess, voids) for guess in guesses] == [0] * 4
        assert len({guess["hand", 1].cards + guess["hand", 2].cards for guess in guesses}) > 1
        for guess in guesses:
            assert guess.appearance(0) == table.appearance(0)
            assert len({card for stack in guess.stacks for card in stack}) == 52
        plain += mistakes(table.sample(0, rng), voids)
    assert plain > 5


def test_hidden_cards_do_not_change_its_move():
    hand = "7S 7D 9C AC 10H QS"
    one = position(hand, "8S 8D 7H JC 10C 6C", talon="AS KS AH KH QD 9H")
    other = position(hand, "AS KS AH KH QD 6C", talon="10C JC 7H 8D 8S 9H")
    bot = type("Quick", (ExpertBot.using(train(one.game, effort=0)),), {"effort": 200})
    for seed in range(4):
        assert decide(one, 0, bot(one.game, seed)) == decide(other, 0, bot(other.game, seed))


def test_it_searches_its_way_past_a_learner_that_knows_nothing():
    game = Highest()
    bot = ExpertBot.using(train(game, effort=0))
    tables = [played(game, [bot, RandomBot], seed) for seed in range(12)]
    best = [max(t["hand", 0], key=lambda card: card["power"])["power"] for t in tables]
    assert sum(t["played", 0][0]["power"] > b for t, b in zip(tables, best, strict=True)) >= 10


def test_search_says_when_its_playouts_hit_their_cap():
    for target, warns in ((100, True), (1, False)):
        table = Table(load_game("hearts", target=target), 1)
        bot = type("Quick", (SearchBot,), {"effort": 100})(table.game)
        decide(table, 0, bot)
        assert ("did not end within 300 moves" in bot.warning) == warns


def test_a_playtest_passes_the_warning_on():
    flags = "--games", 1, "--move-limit", 1, "--players", "search", "--json"
    result = run("playtest", "hearts", *flags)
    assert [each["games"] for each in json.loads(result.stdout)["warnings"]] == [1]
    assert "In 1 game, `search` chose some moves blindly" in result.stderr
