"""One game to a small record."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Collection, Mapping, Sequence
from typing import Final, Literal, NamedTuple

from cardloom.bots import Bot
from cardloom.playtest.draw_effects import DrawEffect, draw_effects
from cardloom.session import Session
from cardloom.table import Game, Table
from cardloom.table.engine.progress import has_progress, progress
from cardloom.table.model.errors import blame
from cardloom.table.model.validation import defines_hook
from cardloom.watchdog import Watchdog

PATIENCE: Final = 80
"""The moves that a solitaire may go on without progress before it counts as lost."""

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

    @property
    def moves(self) -> int:
        return len(self.choices)

    @property
    def drawn(self) -> bool:
        return self.ending == "result" and not self.winners and not self.losers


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
) -> GameRecord:
    """Play a run's game of that number, from 0. Each game moves every player one seat on."""
    seed = seed_of(run_seed, number)
    players = tuple((seat - number) % game.seats for seat in range(game.seats))
    choices: list[int] = []
    table, session, error, figures = None, None, "", {}
    try:
        with watchdog.watching():
            table = Table(game, seed)
            session = Session(table, {seat: bots[player] for seat, player in enumerate(players)})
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
    cards = draw_effects(table, shuffled) if table else {}
    outcome = ending, error, winners, losers
    warnings = tuple(session.warnings if session else ())
    return GameRecord(number, seed, players, *outcome, tuple(choices), cards, figures, warnings)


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
        if solitaire and table.move_count - reached >= PATIENCE:
            return "stuck"
        if not (count := session.play_bot()):
            return "stuck"
        choices.append(count)
        watchdog.moved()
    return "result"
