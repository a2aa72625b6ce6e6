"""Trains the learners among a playtest's players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from cardloom.bots.turns import LEARNERS
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.running import Bench, worker_deaths_reported
from cardloom.policies.names import Training, split_training
from cardloom.table import Game

_GAMES_FOR_FULL_TRAINING: Final = 100
_MIN_STUDY: Final = 400
_SECOND_PERCENT: Final = 30
"""Of the first learner's training, for one that gives a second opinion."""
_ADAPTING: Final = 0.2


def training_for(seed: str, games: int) -> Training:
    """A run of a few games only tries the rules out, and should not wait long."""
    return Training.seeded_by(seed, min(100, max(1, 100 * games**2 // _GAMES_FOR_FULL_TRAINING**2)))


def study_size(games: int) -> int:
    """Once a learner is fully trained, a study too small to tell anything would waste that."""
    return max(games, _MIN_STUDY) if games >= _GAMES_FOR_FULL_TRAINING else games


def names_a_learner(players: Iterable[str]) -> bool:
    return any(split_training(name)[0].lower() == "learner" for name in players)


def sensible_bots(rules: type[Game], players: Sequence[str], usual: Training) -> list[str]:
    """Two bots that came to their play apart: a learner, and the game's own or another learner."""
    named = [name for name in dict.fromkeys(players) if names_a_learner([name])] or ["learner"]
    own = [
        name for name in (*players, rules.opponent, *reversed([*rules.bots])) if name in rules.bots
    ]
    if own or len(named) > 1:
        return [*named, *own][:2]
    first = split_training(named[0])[1] or usual
    second = Training.seeded_by(f"{first.seed}b", max(first.percent * _SECOND_PERCENT // 100, 1))
    return [named[0], second.name_for("learner")]


def judges(rules: type[Game], players: Sequence[str], seed: str, games: int) -> list[str]:
    """For a sweep or a balancing: the bots that were named, unless that leaves it to the lab."""
    if players and not names_a_learner(players):
        return list(dict.fromkeys(players))
    return sensible_bots(rules, players, training_for(seed, games))


def self_play_arenas(
    match: Matchup, bots: Sequence[str], usual: Training, bench: Bench
) -> list[Arena]:
    """For each bot, the match with that bot, trained, in every seat."""
    arenas = [Arena(replace(match, players=(bot,) * len(match.players))) for bot in bots]
    for arena in arenas:
        train_players(arena, usual, bench)
    return arenas


def adapted(arena: Arena, match: Matchup, bench: Bench, *, train: bool = True) -> Arena:
    """Another version with the arena's players. Learners go on from what they know."""
    known = {name: p for name, p in arena.match.policies.items() if name in arena.match.players}
    other = Arena(replace(match, players=arena.match.players, policies=known))
    if known and train:
        from cardloom.learning.training import train as learn

        go_on = partial(learn, remake=match.recipe, jobs=bench.jobs, progress=bench.progress)
        with worker_deaths_reported():
            for name, policy in known.items():
                other.teach(
                    {name: go_on(other.game, match.seed, policy.effort * _ADAPTING, policy)}
                )
    return other


def train_players(arena: Arena, usual: Training, bench: Bench) -> None:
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
        jobs=bench.jobs,
        progress=bench.progress,
        move_seconds=match.move_seconds,
    )
    with worker_deaths_reported():
        policies = {
            each: train(each.seed, each.percent / 100) for each in sorted({*wanted.values()})
        }
    arena.teach({name: policies[training] for name, training in wanted.items()})


def replayed_as(player: str, training: Training) -> str:
    """The name by which `cardloom play` seats the very same bot."""
    return training.name_for(player) if player.lower() in LEARNERS else player
