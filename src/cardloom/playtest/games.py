"""One game to a small record."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from cardloom.bots import Bot
from cardloom.playtest.draw_effects import DrawEffect, draw_effects
from cardloom.playtest.restricted_play import ChoiceLog, RestrictedSession, Trial
from cardloom.playtest.takes import WATCHED_GAMES, Sightings, watch
from cardloom.session import Session
from cardloom.table import Game, Result, Table
from cardloom.table.engine.progress import has_progress, progress
from cardloom.table.model.errors import blame
from cardloom.table.model.validation import defines_hook
from cardloom.watchdog import Watchdog

MAX_MOVES_WITHOUT_PROGRESS: Final = 80
"""After so many, a solitaire counts as lost."""

Ending = Literal["result", "limit", "stuck", "error"]


class GameRecord(NamedTuple):
    number: int
    seed: str
    players: tuple[int, ...]
    """By seat, the index of the player who sat there."""
    ending: Ending
    error: str
    winners: tuple[int, ...]
    """Seats, as are the losers."""
    losers: tuple[int, ...]
    choices: tuple[int, ...]
    """For each move, how many were legal."""
    cards: Mapping[str, DrawEffect]
    figures: Mapping[str, float] = {}
    """The game's own, if it finished."""
    warnings: tuple[str, ...] = ()
    """The bots', against their own play."""
    scores: tuple[float, ...] = ()
    margins: tuple[float, ...] = ()
    """Each side's score less the others' average; or all the scores, if there is one side."""
    sightings: Sightings | None = None
    """Of a run's first games."""
    log: ChoiceLog | None = None
    """Of a trial's game."""

    @property
    def moves(self) -> int:
        return len(self.choices)

    @property
    def drawn(self) -> bool:
        return self.ending == "result" and not self.winners and not self.losers


def win_shares(record: GameRecord) -> list[float]:
    """By seat. A drawn or unfinished game is shared out."""
    seats = len(record.players)
    undecided = 1 / max(seats, 2)
    return [
        1.0 if seat in record.winners else 0.0 if seat in record.losers else undecided
        for seat in range(seats)
    ]


def seed_of(run_seed: str, number: int) -> str:
    return hashlib.sha256(f"{run_seed}:{number}".encode(errors="surrogatepass")).hexdigest()[:16]


def play_game(
    game: Game,
    bots: Sequence[type[Bot]],
    run_seed: str,
    number: int,
    limit: int,
    shuffled: Collection[str],
    watchdog: Watchdog,
    trial: Trial | None = None,
) -> GameRecord:
    """Play a run's game of that number, from 0. Each deal moves every player one seat on."""
    deal = trial.deal(number) if trial else number
    seed = seed_of(run_seed, deal)
    players = tuple((seat - deal) % game.seats for seat in range(game.seats))
    choices: list[int] = []
    table, session, error, figures = None, None, "", {}
    try:
        with watchdog.watching():
            table = Table(game, seed)
            seated = {seat: bots[player] for seat, player in enumerate(players)}
            session = (
                RestrictedSession(table, seated, trial, number) if trial else Session(table, seated)
            )
            ending = _play(session, limit, choices, watchdog)
            figures = _own_figures(table) if table.result else {}
    except SystemExit:
        ending, error = "error", "the rules or a bot called `exit`"
    except Exception as raised:
        ending, error = "error", str(blame(raised))
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    if table and table.result:
        winners, losers = tuple(table.result.winners), tuple(table.result.losers)
    elif ending == "stuck" and game.seats == 1:
        ending, losers = "result", (0,)
    is_free = not (trial and (trial.forcing or trial.bans))
    cards = draw_effects(table, shuffled) if table and is_free else {}
    outcome = ending, error, winners, losers
    warnings = tuple(session.warnings if session else ())
    result = table.result if table else None
    return GameRecord(
        *(number, seed, players, *outcome, tuple(choices), cards, figures, warnings),
        scores=tuple(result.scores) if result else (),
        margins=_margins(result) if result and result.scores else (),
        sightings=watch(table) if table and not trial and number < WATCHED_GAMES else None,
        log=session.log if isinstance(session, RestrictedSession) else None,
    )


def _margins(result: Result) -> tuple[float, ...]:
    seats = len(result.scores)
    sides = {seat: team for team in result.teams for seat in team}
    totals = [sum(result.scores[n] for n in sides.get(seat, [seat])) for seat in range(seats)]
    if not all(map(math.isfinite, totals)):
        return ()
    if seats in (1, len(result.winners), len(result.losers), len(sides.get(0, ()))):
        return (sum(result.scores) / seats,) * seats
    return tuple([own - (sum(totals) - own) / (seats - 1) for own in totals])


def _own_figures(table: Table) -> dict[str, float]:
    given = table.game.figures(table) if defines_hook(type(table.game), Game, "figures") else {}
    figures = dict(given) if isinstance(given, Mapping) else {}
    for name, value in figures.items():
        if not (isinstance(name, str) and isinstance(value, int | float) and math.isfinite(value)):
            raise TypeError(f"`figures` gives numbers by name, not {name!r}: {value!r}")
    return figures


def _play(session: Session, limit: int, choices: list[int], watchdog: Watchdog) -> Ending:
    table = session.table
    solitaire = has_progress(table)
    best, reached = -1.0, 0
    while not table.result:
        if table.move_count >= limit:
            return "limit"
        if solitaire and (now := progress(table)) > best:
            best, reached = now, table.move_count
        if solitaire and table.move_count - reached >= MAX_MOVES_WITHOUT_PROGRESS:
            return "stuck"
        if not (count := session.play_bot()):
            return "stuck"
        choices.append(count)
        watchdog.moved()
    return "result"
