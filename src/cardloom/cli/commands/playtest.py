from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardloom.cli.errors import DECK_ERROR, MISUSE
from cardloom.cli.experiments import (
    as_misuse,
    find_playable,
    run_experiment,
    runner_for,
    running_options,
    seed_option,
    show_findings,
    write_report,
)
from cardloom.cli.options import (
    ProjectArgument,
    edition_options,
    players_option,
    trust_options,
    variant_option,
)

if TYPE_CHECKING:
    from cardloom.catalog import Entry
    from cardloom.playtest.match import Matchup
    from cardloom.playtest.running import Experiment


@click.command()
@click.argument("game", default=".")
@click.option(
    "--games", default=100, metavar="N", type=click.IntRange(1), help="How many; by default 100."
)
@players_option("A bot for each seat, like search,careful or mine.py:MyBot,random.")
@seed_option
@variant_option
@click.option("--against", metavar="OTHER", help="Compare with this earlier version of the game.")
@click.option(
    "--skill-games",
    metavar="N",
    type=click.IntRange(0),
    help="More games, of search against random; by default a tenth as many, up to 20.",
)
@click.option(
    "--sweep",
    metavar="WHAT=VALUES",
    help='Try a number at several values, like "Smithy.cost=3..6" or "life=15,20".',
)
@click.option("--decks", is_flag=True, help="Play each deck list against each.")
@running_options
@edition_options
@trust_options
def command(
    game: str,
    games: int,
    players: list[str],
    seed: str,
    options: dict[str, str],
    against: str | None,
    skill_games: int | None,
    sweep: str | None,
    decks: bool,
    move_limit: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    out: Path | None,
    offline: bool,
    allow_folders: tuple[Path, ...],
    allow_private_hosts: bool,
    edition: str,
    language: str,
    values: dict[str, str],
) -> None:
    """Have bots play GAME many times, and learn which seat and which cards win."""
    from cardloom.cli.playtest_summary import show_unfinished, summarise
    from cardloom.playtest.lab import Lab, Version
    from cardloom.playtest.learners import names_a_learner
    from cardloom.playtest.match import Matchup

    if (sweep is not None) + decks + (against is not None) > 1:
        raise click.UsageError("give only one of --sweep, --decks and --against")
    runner = runner_for(jobs, scheduler)
    trust = ProjectArgument(
        Path(), offline, allow_folders, allow_private_hosts, edition, language, values
    )
    targets = [game] if against is None else [game, against]
    # What the rules print must not spoil the results.
    with redirect_stdout(sys.stderr):
        entries = [find_playable(target, trust, options) for target in targets]
        first = Matchup.of(entries[0], players, seed, options, move_limit)
        with as_misuse():
            tuning = _tuning(entries[0], first, players, games, sweep, decks)
        status = run_experiment(tuning, runner, jobs) if tuning else 0
    if tuning:
        if status != MISUSE:
            show_findings(tuning.findings(), as_json, out)
        sys.exit(status)
    with redirect_stdout(sys.stderr):
        others = [
            Matchup.of(each, first.players, seed, options, move_limit) for each in entries[1:]
        ]
        versions = map(partial(Version, flags=_flags(trust)), targets, [first, *others])
        with as_misuse():
            lab = Lab(list(versions), games, skill_games, not players or names_a_learner(players))
        status = run_experiment(lab, runner, jobs)
    found = lab.findings()
    if as_json and status != MISUSE:
        click.echo(json.dumps(found, indent=2))
    elif lab.played:
        summarise(found)
    show_unfinished(found)
    if against is not None:
        show_unfinished(found["against"], f" of {against}")
    if out and lab.played:
        from cardloom.playtest.report import report_page

        write_report(out, report_page(found, entries[0]))
    has_failures = any(card.error for card in first.cards) or found["unfinished"]["error"]
    sys.exit(status or (DECK_ERROR if has_failures else 0))


def _tuning(
    entry: Entry, match: Matchup, players: list[str], games: int, sweep: str | None, decks: bool
) -> Experiment | None:
    if sweep is not None:
        from cardloom.playtest.learners import judges
        from cardloom.playtest.tuning.sweep import Sweep

        return Sweep(entry, match, judges(entry.rules, players, match.seed, games), games, sweep)
    if decks:
        from cardloom.playtest.tuning.decks import DeckMatrix

        return DeckMatrix(match, games)
    return None


def _flags(trust: ProjectArgument) -> list[str]:
    switches = {"--offline": trust.offline, "--allow-private-hosts": trust.allow_private_hosts}
    flags = [flag for flag, is_on in switches.items() if is_on] + trust.variant.flags()
    return flags + [word for each in trust.allow_folders for word in ("--allow-folder", str(each))]
