"""Plays a run's games, here or in worker processes. The records come in order either way."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Final

from cardloom.catalog import Loader, find_bot, find_game
from cardloom.playtest.games import MOVE_LIMIT, Record, play_game

_WORTH_WORKERS: Final = 1.5
"""The seconds of work left that repay starting workers."""
_BATCH_SECONDS: Final = 0.2


@dataclass(frozen=True)
class Match:
    """What to play, in words that another process can look up again."""

    game: str
    players: tuple[str, ...] = ()
    """By default, the game's usual opponent in each of its fewest seats."""
    seed: str = "1"
    options: Mapping[str, object] = field(default_factory=dict)
    move_limit: int = MOVE_LIMIT
    load: Loader | None = None


class Arena:
    """A match with its game and bots found. Raises as `find_game` does, and ValueError."""

    def __init__(self, match: Match) -> None:
        self.match = match
        with redirect_stdout(sys.stderr):
            entry = find_game(match.game, match.load)
            self.names = match.players or (entry.rules.opponent,) * entry.rules.min_seats
            if len(self.names) == 1:
                self.names *= entry.rules.min_seats
            self.bots = [find_bot(name, entry.rules) for name in self.names]
            self.game = entry(seats=len(self.names), **match.options)

    def play(self, numbers: range) -> list[Record]:
        seed, limit = self.match.seed, self.match.move_limit
        # What rules print must not spoil the results.
        with redirect_stdout(sys.stderr):
            return [play_game(self.game, self.bots, seed, number, limit) for number in numbers]


def records(arena: Arena, games: int, jobs: int | None = None) -> Generator[Record, None, None]:
    """Without `jobs`, every core is used once the run proves long enough."""
    workers, done, started = min(jobs or _cores(), games), 0, time.perf_counter()
    while done < games:
        yield from arena.play(range(done, done + 1))
        done += 1
        each = (time.perf_counter() - started) / done
        if workers > 1 and done < games and (jobs or each * (games - done) > _WORTH_WORKERS):
            size = max(1, min(int(_BATCH_SECONDS / each), (games - done) // (4 * workers)))
            yield from _from_workers(arena.match, range(done, games), size, workers)
            return


def _from_workers(match: Match, numbers: range, size: int, workers: int) -> Iterator[Record]:
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _prepare, (match,))
    pending: deque[Future[list[Record]]] = deque()
    try:
        for first in range(0, len(numbers), size):
            pending.append(pool.submit(_play, numbers[first : first + size]))
            if len(pending) > 4 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more processes.


_arenas: list[Arena] = []
"""A worker's one arena."""


def _prepare(match: Match) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _arenas.append(Arena(match))


def _play(numbers: range) -> list[Record]:
    return _arenas[0].play(numbers)
