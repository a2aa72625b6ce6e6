"""Plays a run's games, here or in workers. The records come in order either way."""

from __future__ import annotations

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Final, NamedTuple, Protocol

from cardloom.playtest.estimates import Json
from cardloom.playtest.games import GameRecord
from cardloom.playtest.match import Arena, Matchup, play_all
from cardloom.workers import StoppedError, can_start_workers, cores, worker_pool

_MIN_SECONDS_FOR_WORKERS: Final = 1.5
"""The seconds of work left that repay starting workers."""
_BATCH_SECONDS: Final = 0.2
_MAX_BATCH_SIZE: Final = 200
_MAX_QUEUED: Final = 8
"""The batches that may wait for each worker. This bounds the memory in use."""

Records = Generator[tuple[GameRecord, ...], None, None]
"""For each game, its record in every version."""
Runner = Callable[[Sequence[Arena], int], Records]
Batch = tuple[list[tuple[GameRecord, ...]], float]
"""With the seconds that it took."""
Pending = Callable[[], Batch]
"""Waits for a batch that has been started."""


class WorkerError(Exception):
    """The run cannot go on. The games so far are good."""


class Bench(NamedTuple):
    """Where a run's games are played, and who hears how far it has come."""

    runner: Runner
    progress: Callable[[str, int, int], None]
    jobs: int | None = None
    """The most workers for training, which is done on this machine."""

    def labelled(self, label: str) -> Bench:
        return self._replace(progress=lambda stage, *n: self.progress(f"{label}: {stage}", *n))


@contextmanager
def sigint_deferred() -> Iterator[None]:
    """Defer Ctrl-C, so that a game is counted wholly or not at all."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received = []
    previous = signal.signal(signal.SIGINT, lambda *_: received.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if received:
        signal.raise_signal(signal.SIGINT)


class Experiment(Protocol):
    @property
    def played(self) -> int: ...
    def run(
        self, runner: Runner, progress: Callable[[str, int, int], None], jobs: int | None = None
    ) -> None: ...
    def findings(self) -> Json: ...


def play_batch(arenas: Sequence[Arena], numbers: range) -> Batch:
    started = time.perf_counter()
    return list(play_all(arenas, numbers)), time.perf_counter() - started


def in_order(
    numbers: range, start: Callable[[range], Pending], workers: Callable[[], int]
) -> Iterator[tuple[GameRecord, ...]]:
    """Hand out batches that are long enough to be worth sending, and shorter near the end."""
    pending: deque[Pending] = deque()
    size = 1
    while numbers or pending:
        width = max(workers(), 1)
        while numbers and len(pending) < _MAX_QUEUED * width:
            count = max(1, min(size, len(numbers) // (2 * width)))
            pending.append(start(numbers[:count]))
            numbers = numbers[count:]
        wait = pending.popleft()
        records, seconds = wait()
        size = min(int(_BATCH_SECONDS * len(records) / max(seconds, 1e-6)), _MAX_BATCH_SIZE)
        yield from records


def run_locally(arenas: Sequence[Arena], games: int, jobs: int | None = None) -> Records:
    """Without `jobs`, every core is used once the run proves long enough."""
    workers = min(jobs or cores(), games) if can_start_workers() else 1
    done, started = 0, time.perf_counter()
    with closing(play_all(arenas, range(games if workers == 1 or not jobs else 0))) as records:
        for done, record in enumerate(records, 1):
            yield record
            each = (time.perf_counter() - started) / done
            if workers > 1 and each * (games - done) > _MIN_SECONDS_FOR_WORKERS:
                break
    if done < games:
        yield from _in_processes([arena.match for arena in arenas], range(done, games), workers)


def _in_processes(matches: list[Matchup], numbers: range, count: int) -> Records:
    with worker_deaths_reported(), worker_pool(count, partial(_prepare, matches)) as start:
        yield from in_order(numbers, partial(start, _play), lambda: count)


@contextmanager
def worker_deaths_reported() -> Iterator[None]:
    try:
        yield
    except StoppedError as why:
        raise WorkerError(f"a worker process died ({why}); `--jobs 1` may show why") from None


_arenas: list[Arena] = []
"""A worker's own."""


def _prepare(matches: list[Matchup]) -> None:
    _arenas.extend(map(Arena, matches))


def _play(numbers: range) -> Batch:
    return play_batch(_arenas, numbers)
