from __future__ import annotations

import json
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import ProjectArgument, players_option, trust_options, variant_option
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import complain, inert, note
from cardloom.deck.problems import counted

if TYPE_CHECKING:
    from cardloom.playtest.tally import Score, Tally
    from cardloom.project.loading import Contents

INTERRUPTED: Final = 130
_ENDINGS: Final = {
    "limit": "reached the move limit",
    "stuck": "got stuck, with no result and no legal move",
    "error": "raised an error",
}


@dataclass(frozen=True)
class _Trust:
    """Loads projects as the flags allow. Unlike a lambda, it can be sent to a worker."""

    flags: tuple[bool, tuple[Path, ...], bool]

    def __call__(self, path: Path) -> Contents:
        return ProjectArgument(path, *self.flags).load()


@click.command()
@click.argument("game")
@click.option(
    "--games", default=100, metavar="N", type=click.IntRange(1), help="How many; by default 100."
)
@players_option("A bot for each seat, like search,careful or mine.py:MyBot,random.")
@click.option("--seed", default="1", metavar="S", help="The same seed gives the same results.")
@variant_option
@click.option("--jobs", metavar="N", type=click.IntRange(1, 61), help="By default, all cores.")
@click.option(
    "--move-limit",
    default=2000,
    metavar="N",
    type=click.IntRange(1),
    help="Stop a game after this many moves; by default 2000.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@trust_options
def command(
    game: str,
    games: int,
    players: list[str],
    seed: str,
    options: dict[str, str],
    jobs: int | None,
    move_limit: int,
    as_json: bool,
    offline: bool,
    allow_folders: tuple[Path, ...],
    allow_private_hosts: bool,
) -> None:
    """Have bots play GAME many times, changing seats after each game, and count who wins."""
    from cardloom.playtest.running import Arena, Match, records
    from cardloom.playtest.tally import Tally

    load = _Trust((offline, allow_folders, allow_private_hosts))
    try:
        arena = Arena(Match(game, tuple(players), seed, options, move_limit, load))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    tally = Tally(arena.names)
    try:
        with progress_bar() as progress, closing(records(arena, games, jobs)) as played:
            for record in played:
                tally.add(record)
                progress("Playing", tally.games, games)
    except KeyboardInterrupt:
        note(f"stopped after {counted(tally.games, 'game')}")
    if as_json:
        click.echo(
            json.dumps({"game": arena.game.title, "seed": seed, **tally.as_json()}, indent=2)
        )
    elif tally.games:
        _summarise(arena.game.title, tally)
    _tell_of_unfinished(tally)
    if tally.games < games:
        sys.exit(INTERRUPTED)
    if tally.unfinished["error"]:
        sys.exit(DECK_ERROR)


def _summarise(title: str, tally: Tally) -> None:
    length = f"{tally.moves / tally.games:.1f} moves a game"
    click.echo(
        f"{inert(title)}: {counted(tally.games, 'game')}, {counted(tally.draws, 'draw')}, {length}"
    )
    seats = [f"seat {seat + 1}" for seat in range(len(tally.seats))]
    width = max(map(len, (*tally.names, *seats)))

    def rows(names: list[str], scores: list[Score]) -> None:
        for name, score in zip(names, scores, strict=True):
            figures = f"{score.wins:>8,}{score.losses:>8,}{score.wins / tally.games:>8.1%}"
            click.echo(f"{inert(name):<{width}}{figures}")

    click.echo(f"\n{'':<{width}}{'wins':>8}{'losses':>8}{'won':>8}")
    rows(list(tally.names), tally.players)
    if len(seats) > 1:
        click.echo()
        rows(seats, tally.seats)


def _tell_of_unfinished(tally: Tally) -> None:
    for ending, count in tally.unfinished.items():
        first = next(record for record in tally.examples if record.ending == ending)
        message = f"{counted(count, 'game')} {_ENDINGS[ending]}, first with the seed {first.seed}"
        if first.error:
            complain(f"{message}: {first.error}")
        else:
            note(message)
