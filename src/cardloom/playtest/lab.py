"""A whole playtest: its stages, and its findings as JSON, which every report reads."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Final, NamedTuple

from cardloom.playtest.comparison import Comparison, edits
from cardloom.playtest.estimates import ERROR_RATE, Json, proportion
from cardloom.playtest.games import GameRecord
from cardloom.playtest.learners import replayed_as, train_players, training_for
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.running import Runner
from cardloom.playtest.tally import Tally
from cardloom.policies.names import Training

FORMAT: Final = "cardloom-playtest"
VERSION: Final = 1
MAX_DEFAULT_SKILL_GAMES: Final = 20


class Version(NamedTuple):
    target: str
    """GAME, as the user gave it."""
    match: Matchup
    flags: Sequence[str] = ()
    """What else `cardloom play` needs to load it."""


class Lab:
    """Tests the first version, against the second if there is one."""

    def __init__(self, versions: Sequence[Version], games: int, skill_games: int | None) -> None:
        self._versions, self._games = versions, games
        default = min(games // 10, MAX_DEFAULT_SKILL_GAMES)
        self._skill_games = default if skill_games is None else skill_games
        # The tested version loads last, so that imports inside its functions find its own files.
        self._arenas = [Arena(version.match) for version in reversed(versions)]
        self._arenas.reverse()
        self._training = training_for(versions[0].match.seed, games)
        self._tallies = [Tally(version.match.players) for version in versions]
        self._comparison = Comparison(*self._tallies) if len(versions) > 1 else None
        self._skill: dict[str, list[int]] = {"search": [0, 0], "random": [0, 0]}
        """Each bot's wins, and the seats that it has filled."""
        self._skill_played = 0

    @property
    def played(self) -> int:
        return self._tallies[0].games

    def run(
        self, runner: Runner, progress: Callable[[str, int, int], None], jobs: int | None = None
    ) -> None:
        """However this ends, `findings` covers the games that were finished.

        Learners train on this machine, in at most `jobs` workers.
        """
        for arena in self._arenas:
            train_players(arena, self._training, jobs, progress)
        with closing(runner(self._arenas, self._games)) as games:
            for records in games:
                with _sigint_deferred():
                    (self._comparison or self._tallies[0]).add(*records)
                progress("Playing", self.played, self._games)
        if not self._skill_games:
            return
        arena = Arena(replace(self._versions[0].match, for_skill=True))
        with closing(runner([arena], self._skill_games)) as games:
            for (record,) in games:
                with _sigint_deferred():
                    self._add_skill(record)
                progress("Measuring skill", self._skill_played, self._skill_games)

    def _add_skill(self, record: GameRecord) -> None:
        self._skill_played += 1
        for seat, player in enumerate(record.players):
            # `random` is the second player or, in a solitaire, plays the odd games.
            is_random = player > 0 if len(record.players) > 1 else record.number % 2 == 1
            score = self._skill["random" if is_random else "search"]
            score[0] += seat in record.winners
            score[1] += 1

    def findings(self) -> Json:
        skill = {name: proportion(*score).as_json() for name, score in self._skill.items()}
        found = {
            "format": FORMAT,
            "version": VERSION,
            "seed": self._versions[0].match.seed,
            "error_rate": ERROR_RATE,
            **self._version_findings(0),
            "skill": {"games": self._skill_played, **skill} if self._skill_played > 1 else None,
        }
        if self._comparison:
            found["against"] = self._version_findings(1)
            found["edits"] = edits(self._arenas[0].game.cards, self._arenas[1].game.cards)
            found["changes"] = self._comparison.changes()
        return found

    def _version_findings(self, index: int) -> Json:
        game, tally = self._arenas[index].game, self._tallies[index]
        return {
            "game": game.title,
            "options": game.options,
            **_left_out(self._versions[index].match),
            **tally.as_json(),
            "examples": [
                _example(self._versions[index], record, self._training) for record in tally.examples
            ],
        }


def _left_out(match: Matchup) -> Json:
    """Only a kit leaves cards out."""
    rows = [{"name": row.name, "cell": str(row.cell), "why": row.meaning} for row in match.left_out]
    return {"left_out": rows} if match.kit else {}


def _example(version: Version, record: GameRecord, training: Training) -> Json:
    match = version.match
    players = [match.players[player] for player in record.players]
    words = ["cardloom", "play", version.target, "--seed", record.seed]
    words += ["--players", ",".join(replayed_as(name, training) for name in players)]
    for name, value in match.options.items():
        words += ["--option", f"{name}={value}"]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return {
        "ending": record.ending,
        "seed": record.seed,
        "players": players,
        "moves": record.moves,
        "error": record.error,
        "replay": join([*words, *version.flags]),
    }


@contextmanager
def _sigint_deferred() -> Iterator[None]:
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
