from cardloom.bots import bots_for, decide, play_turn
from cardloom.games.durak import Durak
from cardloom.table import Table
from tests.durak.positions import play, position

TALON = "7C 8C 9C 10C JC QC KH"


def choice(name, table):
    move = decide(table, table.turn, bots_for(Durak)[name](table.game))
    return move.card.key if move.card else move.kind


def test_cheap_keeps_pairs_and_careful_leads_them():
    table = position("7S 8S 8D 6H", "AS")
    assert (choice("cheap", table), choice("careful", table)) == ("7S", "8S")


def test_both_exchange_at_once():
    table = position("7S 6H", "AS", talon=TALON)
    assert choice("cheap", table) == choice("careful", table) == "swap"


def test_careful_saves_a_high_trump_only_while_the_talon_is_long():
    early = play(position("AS 7D", "10H 6D", talon=TALON), "attack AS")
    assert (choice("cheap", early), choice("careful", early)) == ("10H", "take")
    late = play(position("AS 7D", "10H 6D", talon=TALON[3:]), "attack AS")
    low = play(position("AS 7D", "9H 6D", talon=TALON), "attack AS")
    assert (choice("careful", late), choice("careful", low)) == ("10H", "9H")


def test_cheap_seldom_loses_to_random():
    game, fools = Durak(), []
    bots = [bots_for(game)[name](game) for name in ("cheap", "random")]
    for seed in range(30):
        table = Table(game, seed)
        while not table.result:
            play_turn(table, table.turn, bots[table.turn])
        fools += table.result.losers
    assert fools.count(1) >= 26
