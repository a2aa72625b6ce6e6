"""Judges moves by playing guessed tables on to the end."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Final

from cardloom.table import Move, Refusal, Table
from cardloom.table.gestures import has_callbacks
from cardloom.table.moves import GESTURES

_LONGEST: Final = 300
"""The moves after which a playout counts as a draw."""
_HORIZON: Final = 12
"""The moves after which a game's own evaluation is asked."""
_HASTE: Final = 1e-4
"""What each move takes off a win, so that a won game gets finished."""
_SETUP: Final = 4
"""The effort of copying a table, in moves."""


def best_by_playouts(
    moves: Sequence[Move], seat: int, guess: Callable[[], Table], effort: int
) -> Move:
    """Try all moves on the same guesses, and drop the worse half after each round."""
    scores = dict.fromkeys(range(len(moves)), 0.0)
    while len(scores) > 1:
        share, spent = effort / math.ceil(math.log2(len(scores))), 0
        while True:
            table = guess()
            # Listing drags asks every stack about every other.
            weight = len(table.stacks) if has_callbacks(table.stacks) else 1
            for index in scores:
                after = tried(table, seat, moves[index])
                score, length = _play_out(after, seat) if after else (0.0, 0)
                scores[index] += score
                spent += _SETUP + weight * length
            spent += 2 * _SETUP
            if spent >= share:
                break
        effort -= spent
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        kept = (len(ranked) + 1) // 2 if effort > 0 else 1
        scores = {index: scores[index] for index in ranked[:kept]}
    return moves[next(iter(scores))]


def tried(table: Table, seat: int, move: Move) -> Table | None:
    """A copy with the move made, or None if it is refused."""
    after = table.copy()
    if move.kind not in GESTURES:
        after.legal(seat)  # A move just listed is applied without a second check.
    try:
        after.apply(seat, move)
    except Refusal:
        return None
    return after


def _play_out(table: Table, seat: int) -> tuple[float, int]:
    """The seat's score from 0 to 1, and the moves that it took."""
    game = table.game
    for length in range(_LONGEST):
        if result := table.result:
            won = seat in result.winners
            return (0.5 if result.draw else 1 - _HASTE * length if won else 0.0), length
        if length == _HORIZON and (prospects := game.evaluate(table, seat)) is not None:
            return prospects, length
        mover = table.turn
        if mover is None:
            mover = table.random.choice(table.waiting_for or [seat])
        if not (moves := table.legal(mover)):
            break
        try:
            table.apply(mover, game.playout(table, mover, moves))
        except Refusal:
            continue
    prospects = game.evaluate(table, seat)
    return (0.5 if prospects is None else prospects), length
