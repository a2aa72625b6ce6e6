"""A whole playtest: its stages, and its findings as JSON, which every report reads."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Final, NamedTuple

from cardloom.playtest.advice import advice, not_measured
from cardloom.playtest.card_rows import card_findings
from cardloom.playtest.comparison import Comparison, edits
from cardloom.playtest.estimates import ERROR_RATE, MIN_GAMES, Json, proportion
from cardloom.playtest.games import GameRecord
from cardloom.playtest.learners import (
    replayed_as,
    self_play_arenas,
    sensible_bots,
    study_size,
    train_players,
    training_for,
)
from cardloom.playtest.match import Arena, Matchup
from cardloom.playtest.running import Bench, Runner, sigint_deferred
from cardloom.playtest.takes import has_own_cards
from cardloom.playtest.tally import Tally
from cardloom.policies.names import Training

if TYPE_CHECKING:
    from cardloom.playtest.study import Study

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
    """Tests the first version, against the second if there is one.

    With `study`, more games and bots measure the first version's cards.
    """

    def __init__(
        self, versions: Sequence[Version], games: int, skill_games: int | None, study: bool = False
    ) -> None:
        self._versions, self._games, self._wants_study = versions, games, study
        self._study: Study | None = None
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
        """However this ends, `findings` covers the games that were finished."""
        bench = Bench(runner, progress, jobs)
        for arena in self._arenas:
            train_players(arena, self._training, bench)
        with closing(bench.runner(self._arenas, self._games)) as games:
            for records in games:
                with sigint_deferred():
                    (self._comparison or self._tallies[0]).add(*records)
                bench.progress("Playing", self.played, self._games)
        if self._is_worth_a_study():
            from cardloom.playtest.study import Study

            tested = self._arenas[0]
            bots = sensible_bots(type(tested.game), tested.match.players, self._training)
            arenas = self_play_arenas(tested.match, bots, self._training, bench)
            self._study = Study(arenas, study_size(self._games))
            self._study.run(bench)
        if not self._skill_games:
            return
        arena = Arena(replace(self._versions[0].match, for_skill=True))
        with closing(bench.runner([arena], self._skill_games)) as games:
            for (record,) in games:
                with sigint_deferred():
                    self._add_skill(record)
                bench.progress("Measuring skill", self._skill_played, self._skill_games)

    def _is_worth_a_study(self) -> bool:
        tally = self._tallies[0]
        works = 2 * tally.unfinished.total() < tally.games and tally.games >= MIN_GAMES
        return self._wants_study and works and has_own_cards(tally.seen)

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
        found |= card_findings(found, self._arenas[0].game, self._tallies[0].seen, self._study)
        found["not_measured"] = not_measured(found, self._tallies[0].seen, self._wants_study)
        found["advice"] = advice(found)
        if self._comparison:
            found["against"] = self._version_findings(1)
            other = self._arenas[1].game, self._tallies[1].seen
            found["against"] |= card_findings(found["against"], *other, None)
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
