import pytest

from cardloom.bots import RandomBot
from cardloom.bots.turns import play_turn
from cardloom.games.kits import KITS
from cardloom.table import Table
from tests.kits.random_sentences import game_of_sentences


def beats_random(game, seed):
    table, seat = Table(game, seed, history=False), seed % 2
    bots = {seat: game.bots["quick"](game, seed), 1 - seat: RandomBot(game, seed)}
    while not table.result:
        asked = table.waiting_for[0]
        play_turn(table, asked, bots[asked])
    return table.result.winners == (seat,)


@pytest.mark.parametrize("kit", KITS)
def test_the_quick_bot_beats_random_on_decks_that_it_has_not_seen(kit):
    """At nine in ten, fewer than 20 of 26 would happen once in a hundred."""
    games = (game_of_sentences(kit, 100 + seed, seats=2) for seed in range(26))
    assert sum(beats_random(game, seed) for seed, game in enumerate(games)) >= 20
