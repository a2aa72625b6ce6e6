"""Plays training games, in which one policy holds every seat."""

from __future__ import annotations

import hashlib
import io
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Final, NamedTuple

import numpy as np

from cardloom.learning.network import Array
from cardloom.learning.policy import Policy, draw, generator
from cardloom.learning.rewards import Rewards
from cardloom.learning.vocabulary import Survey, Vocabulary
from cardloom.table import Chance, Game, Move, Refusal, RulesError, Table, View
from cardloom.table.engine.progress import has_progress, progress
from cardloom.watchdog import EndlessMoveError, Watchdog

MAX_MOVES: Final = 1_500
MAX_MOVE_SECONDS: Final = 20.0
_PATIENCE: Final = 40
"""The moves that a solitaire may go on without progress."""
_TASTE: Final = 0.8
"""The scale of a seat's random bias for each card, in log odds."""
_SURVEY_GAMES: Final = 60
_SURVEY_MOVES: Final = 6_000
_SURVEY_POSITIONS: Final = 1_500
_FORCED_WORK: Final = 0.25
_DEAL_WORK: Final = 5
_OPTION_WORK: Final = 0.06
"""Work is counted in decisions. These are what a forced move, a deal and each option add."""


class Experience(NamedTuple):
    """Decisions, each seat's of each game in a run."""

    states: Array
    moves: Array
    biases: Array
    """What the seat's taste added to the score of each row of `moves`."""
    counts: Array
    """How many rows of `moves` each decision has."""
    chosen: Array
    log_chances: Array
    rewards: Array
    """NaN but at a seat's last decision."""

    @staticmethod
    def joined(parts: Sequence[Experience]) -> Experience:
        return Experience(*map(np.concatenate, zip(*parts, strict=True)))


class Played(NamedTuple):
    experience: Experience | None
    games: int
    work: float


class Findings(NamedTuple):
    vocabulary: Vocabulary
    rewards: Rewards
    digest: str
    """Of how the games went, which tells of a change in rules that no file shows."""
    is_endless: bool
    """Whether a move never ended."""


def survey(game: Game, seed: str, move_seconds: float = MAX_MOVE_SECONDS) -> Findings:
    """Watch some games of random moves."""
    names, results, digest = Survey(game), [], hashlib.sha256()
    moves = positions = 0
    seen: set[str] = set()

    def choose(view: View, rng: Chance) -> Move:
        nonlocal positions
        # Reading every position would be slow, so past the first only a new kind is sure to be.
        kinds = {move.kind for move in view.legal} | {view.question.prompt if view.question else ""}
        if rng.random() * positions < _SURVEY_POSITIONS / 4 or not kinds <= seen:
            names.add_position(view)
            seen.update(kinds)
            positions += 1
        return rng.choice(view.legal)

    with _quietly(move_seconds) as watchdog:
        for number in range(_SURVEY_GAMES):
            try:
                table, length = _play(game, f"survey {seed} {number}", choose, watchdog)
            except EndlessMoveError:
                return Findings(names.vocabulary(), Rewards(), "endless", is_endless=True)
            if table:
                names.add_log(table.events)
                results += [table.result] if table.result else []
                digest.update(ascii((length, table.result, table.random.state)).encode())
            if (moves := moves + length) >= _SURVEY_MOVES:
                break
    rewards = Rewards.fitted_to(results, game.seats)
    return Findings(names.vocabulary(), rewards, digest.hexdigest(), is_endless=False)


def play_batch(
    game: Game, policy: Policy, rewards: Rewards, seed: str, work: float, most_games: int
) -> Played:
    """Whole games, until that much work is done. Raises EndlessMoveError."""
    decisions: list[_Decision] = []
    ends: list[float] = []
    games, done = 0, 0.0
    with _quietly(MAX_MOVE_SECONDS) as watchdog:
        while done < work and games < most_games:
            recorder = _Recorder(game, policy, f"tastes {seed} {games}")
            table, length = _play(game, f"{seed} {games}", recorder.choose, watchdog)
            games, done = games + 1, done + _DEAL_WORK + _FORCED_WORK * length + recorder.work
            for made, reward in zip(
                recorder.by_seat, rewards.of(table) if table else (), strict=False
            ):
                decisions += made
                ends += [*[math.nan] * (len(made) - 1), reward] if made else []
    if not decisions:
        return Played(None, games, done)
    states, moves, biases, chosen, chances = zip(*decisions, strict=True)
    experience = Experience(
        np.array(states),
        np.concatenate(moves),
        np.concatenate(biases),
        np.array(list(map(len, moves))),
        np.array(chosen),
        np.log(np.array(chances, np.float32)),
        np.array(ends, np.float32),
    )
    return Played(experience, games, done)


class _Decision(NamedTuple):
    state: Array
    moves: Array
    biases: Array
    chosen: int
    chance: float


class _Recorder:
    """Each seat likes or shuns each card for a whole game, so that whole strategies get tried."""

    def __init__(self, game: Game, policy: Policy, seed: str) -> None:
        self._policy = policy
        shape = game.seats, policy.layout.faces.count
        self._tastes = generator(seed).laplace(0, _TASTE, shape).astype(np.float32)
        self._observers = [policy.observer(game, seat) for seat in range(game.seats)]
        self.by_seat: list[list[_Decision]] = [[] for _ in range(game.seats)]
        self.work = 0.0

    def choose(self, view: View, rng: Chance) -> Move:
        seat, index = view.seat or 0, 0
        seen = self._observers[seat].observe(view)
        self.work += 1 + _OPTION_WORK * len(view.legal)
        if len(seen.choices) > 1:
            biases = self._tastes[seat].take(seen.faces)
            chances = self._policy.chances(seen, 1, biases)
            index = draw(chances, rng)
            chance = max(chances[index], 1e-12)
            self.by_seat[seat].append(_Decision(seen.state, seen.moves, biases, index, chance))
        alike = seen.choices[index]
        return alike[0] if len(alike) == 1 else rng.choice(alike)


def next_to_move(table: Table, last: int) -> tuple[int, tuple[Move, ...]] | None:
    """A seat and its moves. When all may move, the one after the `last` comes first."""
    seats = table.game.seats
    order = [table.turn] if table.turn is not None else range(last + 1, last + 1 + seats)
    for seat in order:
        if legal := table._checked_listing(seat % seats, None)[0]:
            return seat % seats, legal
    return None


def _play(
    game: Game, seed: str, choose: Callable[[View, Chance], Move], watchdog: Watchdog
) -> tuple[Table | None, int]:
    """The table and the moves made. There is no table if the rules failed: a playtest says why."""
    rng, seat, length = Chance(f"choices {seed}"), -1, 0
    try:
        with watchdog.watching():
            table = Table(game, Chance(seed).state)
            is_solitaire, best, reached = has_progress(table), -1.0, 0
            while length < MAX_MOVES and (turn := next_to_move(table, seat)):
                if is_solitaire and length % 5 == 0:
                    if (now := progress(table)) > best:
                        best, reached = now, length
                    elif length - reached >= _PATIENCE:
                        break
                seat, legal = turn
                move = legal[0] if len(legal) == 1 else choose(table._view_for_bot(seat), rng)
                table.apply(seat, move)
                length += 1
                watchdog.moved()
    except (Refusal, RulesError, SystemExit) as error:
        if isinstance(error.__cause__, EndlessMoveError):
            raise error.__cause__ from None
        return None, length
    return table, length


@contextmanager
def _quietly(move_seconds: float) -> Iterator[Watchdog]:
    """What rules print would come thousands of times over."""
    with redirect_stdout(io.StringIO()), Watchdog(move_seconds) as watchdog:
        yield watchdog
