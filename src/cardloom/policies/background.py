"""Trains for a table while people play at it. The bot always has the latest policy."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Final
from weakref import ReferenceType, ref

from cardloom.bots import Bot, LearnerBot
from cardloom.catalog import Entry, find_bot
from cardloom.policies.names import Training, split_training
from cardloom.policies.recipe import Recipe
from cardloom.table import Game
from cardloom.workers import ONE_BLAS_THREAD, Worker, can_start_workers, cores

if TYPE_CHECKING:
    from cardloom.learning.policy import Policy

MAX_TRAININGS: Final = 2
"""At once, for one game's different seats and options. A further one stops the oldest."""
_MAX_KEPT: Final = 16
_EFFORT_AFTER_EDIT: Final = 0.4
_FIRST_WAIT_SECONDS: Final = 2.0
"""How long a bot's first move may wait for a policy, which the cache may well have."""
_SILENT_SECONDS: Final = 10.0
_UPDATE_SECONDS: Final = 2.0


class _TrainingJob:
    """One training, in a worker that a thread follows."""

    def __init__(self, entry: Entry, policy: Policy | None, *, is_awaited: bool) -> None:
        self.entry, self.policy, self.is_awaited = entry, policy, is_awaited
        self.has_news = threading.Event()
        self.is_over = threading.Event()
        self._worker: Worker | None = None

    def start(self, complain: Callable[[str], None], *arguments: object) -> None:
        self._worker = Worker(capture=True, **ONE_BLAS_THREAD)
        threading.Thread(target=self._follow, args=(complain, arguments), daemon=True).start()

    def stop(self) -> None:
        self.is_over.set()
        if self._worker:
            self._worker.stop()

    def _follow(self, complain: Callable[[str], None], arguments: tuple[object, ...]) -> None:
        assert self._worker
        try:
            self._worker.submit(_train, *arguments)
            while policy := self._worker.receive():
                self.policy = policy
                self.has_news.set()
        except Exception as error:
            if not self.is_over.is_set():
                complain(f"the learner's training stopped ({error}), so it may play badly")
        finally:
            self.has_news.set()
            self.stop()


class Trainer:
    """Finds one game's bots. Set `entry` after an edit, and learners go on from what they knew.

    With a `fixed` training, a learner's first move waits for all of it, and so is always the same.
    """

    def __init__(
        self, entry: Entry, complain: Callable[[str], None], *, fixed: Training | None = None
    ) -> None:
        self.entry, self._complain, self._fixed = entry, complain, fixed
        self._jobs: dict[str, _TrainingJob] = {}
        self._lock = threading.Lock()

    def bot(self, player: str, game: Game | None = None) -> type[Bot]:
        """As `find_bot`. Given the `game`, any training starts now and not at the first move."""
        name, training = split_training(player)
        bot = find_bot(name, self.entry.rules)
        if not (issubclass(bot, LearnerBot) and bot.needs_policy() and can_start_workers()):
            return bot
        training = training or self._fixed
        if game:
            self._job(game, training)
        latest: tuple[ReferenceType[Game], _TrainingJob] | None = None

        def policy(game: Game) -> Policy | None:
            nonlocal latest
            if not (latest and latest[0]() is game):
                latest = ref(game), (job := self._job(game, training))
                if training and not job.is_over.wait(_SILENT_SECONDS):
                    self._complain(f"waiting for `{player}` to train, which can take minutes")
                    job.is_over.wait()
                elif not job.policy:
                    job.has_news.wait(_FIRST_WAIT_SECONDS)
            return latest[1].policy

        return bot.using(policy)

    def close(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.stop()

    def _job(self, game: Game, training: Training | None) -> _TrainingJob:
        key = ascii((game.seats, sorted(game.options.items()), training))
        with self._lock:
            earlier = self._jobs.pop(key, None)
            if earlier and earlier.entry is self.entry:
                return self._jobs.setdefault(key, earlier)
            if earlier:
                earlier.stop()
            running = [
                name
                for name, job in self._jobs.items()
                if not (job.is_awaited or job.is_over.is_set())
            ]
            for name in {*running[: 1 - MAX_TRAININGS], *list(self._jobs)[:-_MAX_KEPT]}:
                self._jobs.pop(name).stop()
            job = self._jobs[key] = _TrainingJob(
                self.entry, earlier.policy if earlier else None, is_awaited=bool(training)
            )
            recipe = Recipe.of(self.entry, game.seats, game.options)
            job.start(self._complain, recipe, training, self.entry.name + key)
            return job


def _train(recipe: Recipe, training: Training | None, table: str) -> Iterator[Policy | None]:
    """Runs in the worker. Gives a policy now and then, and None after the last."""
    from cardloom.learning.training import rounds
    from cardloom.policies import cache

    game = recipe()
    if training:
        yield cache.trained(recipe, training.seed, training.percent / 100, game=game)
        yield None
        return
    if sys.platform != "win32":
        os.nice(5)
    # These two go on from earlier policies, so the lab never reads them.
    latest, complete = cache.digest(table), cache.digest(table, cache.fingerprint(recipe, game))
    if not (policy := cache.read(complete)):
        jobs = max(cores() - 1, 1)
        if policy := cache.read(latest):
            yield policy
            effort = max(1 - policy.effort, _EFFORT_AFTER_EDIT)
            steps = rounds(game, policy.games, effort, policy, remake=recipe, jobs=jobs)
        else:
            steps = cache.cached_rounds(recipe, game, Training().seed, 1, jobs)
        due = 0.0
        with closing(steps):
            for policy, _ in steps:
                if time.monotonic() >= due:
                    cache.write(latest, policy)
                    yield policy
                    due = time.monotonic() + _UPDATE_SECONDS
        assert policy
        cache.write(complete, policy)
    cache.write(latest, policy)
    yield policy
    yield None
