"""Two rules of thumb. Neither remembers a card."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from cardloom.bots import Bot, Sample
from cardloom.games.durak.pack import VALUE
from cardloom.games.durak.position import talon_size
from cardloom.table import Move, Table, View

_TRUMP_COST: Final = 20


class Cheap(Bot):
    """Exchanges when it can, and otherwise plays its cheapest card."""

    def choose(self, view: View, sample: Sample) -> Move:
        assert view.seat is not None
        return cheapest(view, view.seat, view.legal, pair_cost=1)


class Careful(Bot):
    """Like `cheap`, but attacks with pairs, and takes a small bout to save a high trump."""

    def choose(self, view: View, sample: Sample) -> Move:
        assert view.seat is not None
        return careful(view, view.seat, view.legal)


def cheapest(position: Table | View, seat: int, moves: Sequence[Move], pair_cost: int) -> Move:
    best, least = moves[-1], 2 * _TRUMP_COST
    if best.kind == "swap" or len(moves) == 1:
        return best
    trump, ranks = position.vars["trump"], [card.rank for card in position["hand", seat].cards]
    for move in moves:
        if card := move.card:
            cost = VALUE[card.rank]
            if card.suit == trump and move.kind != "show":
                cost += _TRUMP_COST
            if ranks.count(card.rank) > 1:
                cost += pair_cost
            if cost < least:
                best, least = move, cost
    return best


def careful(position: Table | View, seat: int, moves: Sequence[Move]) -> Move:
    now = position.vars
    if seat != now["defender"]:
        return cheapest(position, seat, moves, pair_cost=-2)
    move = cheapest(position, seat, moves, pair_cost=1)
    card = move.card
    dear = card and card.suit == now["trump"] and VALUE[card.rank] > VALUE[9]
    if dear and move.kind != "show" and now["attacks"] <= 2 and talon_size(position) > 6:
        return moves[-1]
    return move
