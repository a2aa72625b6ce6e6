"""Training: rounds of self-play and learning. The result depends on the seed, not the workers."""

from __future__ import annotations

import gc
import math
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Final, NamedTuple

from cardloom.learning.network import Weights
from cardloom.learning.policy import Policy
from cardloom.learning.ppo import Optimizer
from cardloom.learning.rewards import Rewards
from cardloom.learning.self_play import Experience, Findings, Played, play_batch, survey
from cardloom.table import Game
from cardloom.watchdog import EndlessMoveError
from cardloom.workers import ONE_BLAS_THREAD, can_start_workers, cores, worker_pool

WORK: Final = 380_000
"""At an effort of 1, in decisions."""
MAX_GAMES: Final = 10_000
"""At an effort of 1. A short game needs no more, and so trains sooner."""
_BATCHES: Final = 8
"""In a round, whatever the number of workers."""
_ROUNDS: Final = 120
"""At an effort of 1."""
_MIN_EFFORT_FOR_WORKERS: Final = 0.03

Progress = Callable[[str, int, int], None]
Rounds = Generator[tuple[Policy, float], None, None]
"""The policy at first and after each round, with the share of the training that is done."""
_Start = Callable[[Policy, str], Callable[[], Played]]
"""Starts a batch with a seed, and gives the call that waits for it."""


class _Plan(NamedTuple):
    rewards: Rewards
    work: float
    games: int
    """With `work`, where a batch stops."""


def train(
    game: Game,
    seed: str | int = 0,
    effort: float = 1.0,
    start: Policy | None = None,
    *,
    remake: Callable[[], Game] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Policy:
    """Learn a game, with its seats and options, from nothing or from what `start` knows.

    Workers are used if there is a `remake`, which they can be sent and which makes the same game.
    Raises StoppedError if one dies.
    """
    return finished(rounds(game, seed, effort, start, remake=remake, jobs=jobs), progress)


def finished(steps: Rounds, progress: Progress | None = None) -> Policy:
    with closing(steps):
        for step in steps:
            if progress:
                progress("Training", round(100 * step[1]), 100)
    return step[0]


def rounds(
    game: Game,
    seed: str | int = 0,
    effort: float = 1.0,
    start: Policy | None = None,
    *,
    remake: Callable[[], Game] | None = None,
    jobs: int | None = None,
    found: Findings | None = None,
) -> Rounds:
    """As `train`, round by round. It ends early if a move of the game never does."""
    if not 0 <= effort < math.inf:
        raise ValueError(f"`effort` is a number from 0 up, where 1 is the usual, not {effort}")
    found = found or survey(game, str(seed))
    policy = Policy.untrained(found.vocabulary, str(seed))
    first = policy = policy.taught_by(start) if start else policy
    can_learn = effort and found.vocabulary.verbs and not found.is_endless
    yield policy, float(not can_learn)
    if not can_learn:
        return
    # A short training has smaller rounds, so that it still has several.
    batches = _BATCHES * _ROUNDS * max(effort, math.sqrt(effort))
    work, games = WORK * effort, MAX_GAMES * effort
    plan = _Plan(found.rewards, work / batches, math.ceil(games / batches))
    workers = min(jobs or cores(), _BATCHES) if effort >= _MIN_EFFORT_FOR_WORKERS else 1
    optimizer = Optimizer(policy, str(seed))
    with ExitStack() as stack, suppress(EndlessMoveError):
        begin: _Start = partial(_start_here, game, plan)
        if remake and workers > 1 and can_start_workers():
            begin = stack.enter_context(_in_workers(remake, policy, plan, workers))
        number, done = 0, 0.0
        waits = [begin(policy, f"{seed} 0 {n}") for n in range(_BATCHES)]
        while done < 1:
            played = [wait() for wait in waits]
            count = sum(each.games for each in played)
            before, number = done, number + 1
            done = min(done + max(sum(each.work for each in played) / work, count / games), 1)
            # The next round is played while this one is learned from, so it is one policy behind.
            waits = [begin(policy, f"{seed} {number} {n}") for n in range(_BATCHES) if done < 1]
            parts = [each.experience for each in played if each.experience]
            weights = optimizer.learn(Experience.joined(parts), before) if parts else policy.weights
            policy = Policy(
                first.layout, weights, policy.games + count, first.effort + effort * done
            )
            yield policy, done


def _start_here(game: Game, plan: _Plan, policy: Policy, seed: str) -> Callable[[], Played]:
    return partial(play_batch, game, policy, plan.rewards, seed, plan.work, plan.games)


@contextmanager
def _in_workers(
    remake: Callable[[], Game], policy: Policy, plan: _Plan, count: int
) -> Iterator[_Start]:
    with worker_pool(count, partial(_prepare, remake, policy, plan), **ONE_BLAS_THREAD) as start:
        yield lambda policy, seed: start(_play, policy.weights, seed)


_prepared: list[tuple[Game, Policy, _Plan]] = []
"""A worker's own."""


def _prepare(remake: Callable[[], Game], policy: Policy, plan: _Plan) -> None:
    gc.set_threshold(20_000)
    _prepared.append((remake(), policy, plan))


def _play(weights: Weights, seed: str) -> Played:
    game, first, plan = _prepared[0]
    return _start_here(game, plan, Policy(first.layout, weights), seed)()
