"""One game to a small record."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

from cardloom.bots import Bot, play_turn
from cardloom.bots.planning import can_plan, progress
from cardloom.table import Game, Table
from cardloom.table.errors import blame

MOVE_LIMIT: Final = 2_000
PATIENCE: Final = 80
"""The moves that a solitaire may go on without progress before it counts as lost."""

Ending = Literal["result", "limit", "stuck", "error"]


class Record(NamedTuple):
    number: int
    seed: str
    players: tuple[int, ...]
    """By seat, the index of the player who sat there."""
    ending: Ending
    moves: int
    winners: tuple[int, ...] = ()
    """Seats, as are the losers."""
    losers: tuple[int, ...] = ()
    error: str = ""


def seed_of(run_seed: str, number: int) -> str:
    return hashlib.sha256(f"{run_seed}:{number}".encode(errors="surrogatepass")).hexdigest()[:16]


def play_game(
    game: Game, bots: Sequence[type[Bot]], run_seed: str, number: int, limit: int = MOVE_LIMIT
) -> Record:
    """Play a run's game of that number, from 0. Each game moves every player one seat on."""
    seed = seed_of(run_seed, number)
    players = tuple((seat - number) % game.seats for seat in range(game.seats))
    table = None
    try:
        table = Table(game, seed)
        ending = _play(table, [bots[player](game, seed) for player in players], limit)
    except Exception as error:
        moves = table.move_count if table else 0
        return Record(number, seed, players, "error", moves, error=str(blame(error)))
    record = Record(number, seed, players, ending, table.move_count)
    if result := table.result:
        return record._replace(winners=tuple(result.winners), losers=tuple(result.losers))
    if ending == "stuck" and game.seats == 1:
        return record._replace(ending="result", losers=(0,))
    return record


def _play(table: Table, bots: Sequence[Bot], limit: int) -> Ending:
    solitaire, seats = can_plan(table), table.game.seats
    best, reached = -1.0, 0
    while not table.result:
        if table.move_count >= limit:
            return "limit"
        if solitaire and (now := progress(table)) > best:
            best, reached = now, table.move_count
        if solitaire and table.move_count - reached >= PATIENCE:
            return "stuck"
        # When all may move, they take it in turns to be asked first.
        everyone = [(table.move_count + step) % seats for step in range(seats)]
        asked = everyone if table.turn is None else [table.turn]
        if not any(play_turn(table, seat, bots[seat]) for seat in asked):
            return "stuck"
    return "result"
