"""The kit, playing the sentences of `market`, agrees with that game's own code."""

import csv
from collections import Counter
from math import sqrt
from statistics import fmean, variance

import pytest

import cardloom
from cardloom.games.kits import DeckBuilder
from cardloom.table import Card, Table
from tests.released.playing import MARKET, SAMPLES

GAMES = 120
STARTS = {"Copper": 7, "Estate": 3}


def kit_game():
    cards = []
    for row in csv.DictReader((SAMPLES / "market/Cards.csv").read_text("utf-8").splitlines()):
        kind = row["kind"] + (", Attack" if row["special"] == "militia" else "")
        numbers = {name: int(row[name]) for name in ("cost", "coins", "actions")}
        start = STARTS.get(row["name"], 0)
        card = Card.named(row["name"], kind=kind, rules=row["rules"], start=start, **numbers)
        cards += [card.copy() for _ in range(int(row["copies"]))]
    game = DeckBuilder(cards=cards, end_pile="Province")
    assert not game.library.left_out
    return game


def choose(moves, provinces, wanted):
    """Big Money, and the actions that are still `wanted`. It reads either game's moves."""
    by = {(move.kind, move.card and move.card.name): move for move in moves}
    kinds = {move.kind for move in moves}
    if kinds & {"done", "reveal", "suffer"}:
        return moves[0]
    if kinds & {"discard", "pick"}:
        return min(moves, key=lambda m: 2.5 if "Action" in m.card["kind"] else m.card["coins"])
    if "end_turn" not in kinds:
        return max(moves, key=lambda m: (m.card["actions"], m.card["cost"]) if m.card else (-1, 0))
    late = [name for name, left in (("Duchy", 4), ("Estate", 2)) if provinces <= left]
    wishes = ["Province", *late, "Gold", *+wanted, "Duchy" if provinces <= 5 else "", "Silver"]
    return next((by["buy", name] for name in wishes if ("buy", name) in by), by["end_turn", None])


def outcomes(game, pile, plans):
    """For each game: the first plan's share of the win, and the turns."""
    for number in range(GAMES):
        table, first = Table(game, f"{pile}{number}", history=False), number % 2
        wanted = [Counter(plans[seat != first]) for seat in range(2)]
        while not table.result:
            move = choose(table.legal(seat := table.turn), len(table[pile]), wanted[seat])
            if move.kind == "buy":
                wanted[seat][move.card.name] -= 1
            table.apply(seat, move)
        won = 0.5 if table.result.draw else float(first in table.result.winners)
        yield won, table.vars_of(0)["turns"] + table.vars_of(1)["turns"]


@pytest.mark.parametrize(
    "plans", [({"Smithy": 1}, {}), ({"Militia": 2}, {"Moat": 2, "Village": 1})], ids=str
)
def test_wins_and_lengths_agree_within_noise(plans):
    theirs = zip(*outcomes(cardloom.load_game(MARKET), "Province", plans), strict=True)
    ours = zip(*outcomes(kit_game(), "Province pile", plans), strict=True)
    for one, other in zip(ours, theirs, strict=True):
        noise = sqrt((variance(one) + variance(other)) / GAMES)
        assert abs(fmean(one) - fmean(other)) < 3.5 * noise
