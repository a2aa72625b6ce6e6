"""Plays a run's games, here or in workers. The records come in order either way."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, Protocol

from cardloom.playtest.games import GameRecord
from cardloom.playtest.match import Arena, Matchup, play_all
from cardloom.processes import cores

_WORTH_WORKERS: Final = 1.5
"""The seconds of work left that repay starting workers."""
_MAX_WORKERS: Final = 61 if sys.platform == "win32" else sys.maxsize
"""Windows can wait on no more processes."""
_BATCH_SECONDS: Final = 0.2
_MAX_BATCH_SIZE: Final = 200
_QUEUED: Final = 8
"""The batches that may wait for each worker. This bounds the memory in use."""

Records = Generator[tuple[GameRecord, ...], None, None]
"""For each game, its record in every version."""
Runner = Callable[[Sequence[Arena], int], Records]
Batch = tuple[list[tuple[GameRecord, ...]], float]
"""With the seconds that it took."""


class WorkerError(Exception):
    """The run cannot go on. The games so far are good."""


class Pending(Protocol):
    def result(self) -> Batch: ...


def timed(arenas: Sequence[Arena], numbers: range) -> Batch:
    started = time.perf_counter()
    return play_all(arenas, numbers), time.perf_counter() - started


def in_order(
    numbers: range, submit: Callable[[range], Pending], workers: Callable[[], int]
) -> Iterator[tuple[GameRecord, ...]]:
    """Hand out batches that are long enough to be worth sending, and shorter near the end."""
    pending: deque[Pending] = deque()
    size = 1
    while numbers or pending:
        width = max(workers(), 1)
        while numbers and len(pending) < _QUEUED * width:
            count = max(1, min(size, len(numbers) // (2 * width)))
            pending.append(submit(numbers[:count]))
            numbers = numbers[count:]
        records, seconds = pending.popleft().result()
        size = min(int(_BATCH_SECONDS * len(records) / max(seconds, 1e-6)), _MAX_BATCH_SIZE)
        yield from records


def on_this_computer(arenas: Sequence[Arena], games: int, jobs: int | None = None) -> Records:
    """Without `jobs`, every core is used once the run proves long enough."""
    workers = min(jobs or cores(), games, _MAX_WORKERS)
    done, started = 0, time.perf_counter()
    while done < games and (workers == 1 or not jobs):
        yield from play_all(arenas, range(done, done + 1))
        done += 1
        each = (time.perf_counter() - started) / done
        if workers > 1 and each * (games - done) > _WORTH_WORKERS:
            break
    if done < games:
        yield from _in_processes([arena.match for arena in arenas], range(done, games), workers)


def _in_processes(matches: list[Matchup], numbers: range, workers: int) -> Records:
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare, (matches,))
    try:
        yield from in_order(numbers, lambda batch: pool.submit(_play, batch), lambda: workers)
    except BrokenExecutor:
        raise WorkerError("a worker process died; `--jobs 1` may show why") from None
    finally:
        # Shutting down alone would wait for slow games whose results nobody wants.
        for process in list(pool._processes.values()):
            process.terminate()
        pool.shutdown()


def serve_parent() -> None:
    """Leave Ctrl-C and standard output to the parent process, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


_arenas: list[Arena] = []
"""A worker's own."""


def _prepare(matches: list[Matchup]) -> None:
    serve_parent()
    _arenas.extend(map(Arena, matches))


def _play(numbers: range) -> Batch:
    return timed(_arenas, numbers)
