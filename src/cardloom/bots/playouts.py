"""Judges moves by playing guessed tables on to the end."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Final

from cardloom.table import Move, Refusal, Result, Table
from cardloom.table.model.moves import GESTURES

MAX_PLAYOUT_MOVES: Final = 300
"""The moves after which a playout counts as a draw."""
_HORIZON: Final = 12
"""The moves after which a game's own evaluation is asked."""
_COST_PER_MOVE: Final = 1e-4
"""What each move takes off a win, so that a won game gets finished."""
_COPY, _GUESS = 3, 8
"""The effort of copying a table and of guessing one, in moves."""
_CERTAIN: Final = 4
"""The guesses that must play out exactly alike to show that nothing is left to chance."""
_USUAL_MOVE_BONUS: Final = 0.25


def best_by_playouts(
    moves: Sequence[Move],
    guess: Callable[[], Table],
    judge: Callable[[Table, Move], tuple[float, int]],
    effort: int,
    usual: Move | None,
    usual_bonus: float = _USUAL_MOVE_BONUS,
) -> Move:
    """Try all moves on the same guesses, and drop the worse half after each round.

    `judge` gives a move's score from 0 to 1, and the moves that it took.
    A `usual` move is given up only for one that does clearly better.
    """
    totals = dict.fromkeys(range(len(moves)), 0.0)
    guesses, outcomes = 0, set()
    while len(totals) > 1:
        left = effort - effort / math.ceil(math.log2(len(totals)))
        while True:
            table = guess()
            scores = tuple(judge(table, moves[each]) for each in totals)
            # Listing drags asks every stack about every other.
            weight = len(table.stacks) if table._has_gestures else 1
            effort -= _GUESS
            for index, (score, length) in zip(totals, scores, strict=True):
                totals[index] += score
                effort -= _COPY + weight * length
            guesses += 1
            outcomes.add(scores)
            if guesses == _CERTAIN and len(outcomes) == 1:
                effort = 0
            if effort <= max(left, 0):
                break
        lead = usual_bonus * math.sqrt(guesses)
        ranked = sorted(totals, key=lambda each: -totals[each] - lead * (moves[each] == usual))
        kept = (len(ranked) + 1) // 2 if effort > 0 else 1
        totals = {index: totals[index] for index in ranked[:kept]}
    return moves[next(iter(totals))]


def tried(table: Table, seat: int, move: Move) -> Table | None:
    """A copy with the move made, or None if it is refused."""
    if move.kind not in GESTURES:
        table.legal(seat)  # Every copy then shares this one listing.
    after = table.copy()
    try:
        after.apply(seat, move)
    except Refusal:
        return None
    return after


def outcome(result: Result, seat: int, length: int) -> float:
    return 0.5 if result.draw else 1 - _COST_PER_MOVE * length if seat in result.winners else 0.0


def play_out(table: Table | None, seat: int) -> tuple[float | None, int]:
    """The seat's score from 0 to 1, or None if the cap leaves it unknown, and the moves made."""
    if table is None:
        return 0.0, 0
    game = table.game
    for length in range(MAX_PLAYOUT_MOVES):
        if result := table.result:
            return outcome(result, seat, length), length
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
    return (0.5 if prospects is None and not moves else prospects), length
