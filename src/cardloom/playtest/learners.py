"""Trains the learners among a playtest's players."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from cardloom.bots.turns import LEARNERS
from cardloom.playtest.match import Arena
from cardloom.playtest.running import WorkerError
from cardloom.policies.names import Training, split_training
from cardloom.workers import StoppedError

_GAMES_FOR_FULL_TRAINING: Final = 100


def training_for(seed: str, games: int) -> Training:
    """A run of a few games only tries the rules out, and should not wait long."""
    return Training.seeded_by(seed, min(100, max(1, 100 * games**2 // _GAMES_FOR_FULL_TRAINING**2)))


def train_players(
    arena: Arena, usual: Training, jobs: int | None, progress: Callable[[str, int, int], None]
) -> None:
    """Players whose names give no training get the `usual`. Raises WorkerError."""
    wanted = {name: split_training(name)[1] or usual for name in arena.untrained}
    if not wanted:
        return
    from cardloom.policies.cache import trained

    match = arena.match
    train = partial(
        trained,
        match.recipe,
        game=arena.game,
        jobs=jobs,
        progress=progress,
        move_seconds=match.move_seconds,
    )
    try:
        policies = {
            each: train(each.seed, each.percent / 100) for each in sorted({*wanted.values()})
        }
    except StoppedError as why:
        raise WorkerError(f"a worker process died ({why}); `--jobs 1` may show why") from None
    arena.teach({name: policies[training] for name, training in wanted.items()})


def replayed_as(player: str, training: Training) -> str:
    """The name by which `cardloom play` seats the very same bot."""
    return training.name_for(player) if player.lower() in LEARNERS else player
