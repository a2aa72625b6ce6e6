"""Trains the learners among a playtest's players."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from cardloom.playtest.match import Arena
from cardloom.playtest.running import WorkerError
from cardloom.policies.names import LEARNERS, Training, split_training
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

    recipe, game = arena.match.recipe, arena.game
    try:
        policies = {
            each: trained(
                recipe, each.seed, each.percent / 100, game=game, jobs=jobs, progress=progress
            )
            for each in dict.fromkeys(wanted.values())
        }
    except StoppedError as why:
        raise WorkerError(f"a worker process died ({why}); `--jobs 1` may show why") from None
    arena.teach({name: policies[training] for name, training in wanted.items()})


def replayed_as(player: str, training: Training) -> str:
    """The name by which `cardloom play` seats the very same bot."""
    return training.name_for(player) if player.lower() in LEARNERS else player
