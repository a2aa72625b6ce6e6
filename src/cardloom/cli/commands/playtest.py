from __future__ import annotations

import gc
import json
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardloom.cli.errors import DECK_ERROR, INTERRUPTED, MISUSE
from cardloom.cli.kit_problems import show_kit_problems
from cardloom.cli.options import (
    ProjectArgument,
    edition_options,
    players_option,
    trust_options,
    variant_option,
)
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import note, print_error, show_problems
from cardloom.deck.problems import counted, errors_among

if TYPE_CHECKING:
    from cardloom.catalog import Entry
    from cardloom.playtest.lab import Lab
    from cardloom.playtest.running import Runner


def _report_path(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the report is a web page, so end its name with .html")
    return path


@click.command()
@click.argument("game", default=".")
@click.option(
    "--games", default=100, metavar="N", type=click.IntRange(1), help="How many; by default 100."
)
@players_option("A bot for each seat, like search,careful or mine.py:MyBot,random.")
@click.option("--seed", default="1", metavar="S", help="The same seed gives the same results.")
@variant_option
@click.option("--against", metavar="OTHER", help="Compare with this earlier version of the game.")
@click.option(
    "--skill-games",
    metavar="N",
    type=click.IntRange(0),
    help="More games, of search against random; by default a tenth as many, up to 20.",
)
@click.option(
    "--move-limit",
    default=2000,
    metavar="N",
    type=click.IntRange(1),
    help="Stop a game after this many moves; by default 2000.",
)
@click.option("--jobs", metavar="N", type=click.IntRange(1, 61), help="By default, all cores.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@click.option(
    "-o",
    "--out",
    metavar="REPORT.html",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_report_path,
    help="Write a report with charts and the cards' pictures.",
)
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
    from cardloom.playtest.match import Matchup

    runner = _runner(jobs, scheduler)
    trust = ProjectArgument(
        Path(), offline, allow_folders, allow_private_hosts, edition, language, values
    )
    targets = [game] if against is None else [game, against]
    # What the rules print must not spoil the results.
    with redirect_stdout(sys.stderr):
        entries = [_find(target, trust, options) for target in targets]
        first = Matchup.of(entries[0], players, seed, options, move_limit)
        others = [
            Matchup.of(each, first.players, seed, options, move_limit) for each in entries[1:]
        ]
        versions = map(partial(Version, flags=_flags(trust)), targets, [first, *others])
        try:
            lab = Lab(list(versions), games, skill_games)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        status = _run(lab, runner, jobs)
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
        from cardloom.project.files.writing import write_atomically

        write_atomically(out, report_page(found, entries[0]).encode(errors="replace"))
        note(f"wrote {out}")
    has_failures = any(card.error for card in first.cards) or found["unfinished"]["error"]
    sys.exit(status or (DECK_ERROR if has_failures else 0))


def _find(target: str, trust: ProjectArgument, options: dict[str, str]) -> Entry:
    from cardloom.catalog import find_game

    entry = find_game(target, lambda path: trust._replace(path=path).load())
    if not entry.lists_moves:
        raise click.UsageError(
            f"bots need rules to play by, and `{target}` has no game.py and no kit; "
            'in cardloom.toml, write `[rules]` and under it kit = "deck-builder", "draft" or '
            '"battler". `cardloom stats` needs no rules'
        )
    show_kit_problems(entry, options)
    if entry.project and (bad := sum(bool(card.error) for card in entry.project.cards)):
        show_problems(errors_among(entry.project.all_problems()), entry.project.cards)
        note(f"{target} is played without {counted(bad, 'card')} with errors")
    return entry


def _flags(trust: ProjectArgument) -> list[str]:
    switches = {"--offline": trust.offline, "--allow-private-hosts": trust.allow_private_hosts}
    flags = [flag for flag, is_on in switches.items() if is_on] + trust.variant.flags()
    return flags + [word for each in trust.allow_folders for word in ("--allow-folder", str(each))]


def _runner(jobs: int | None, scheduler: str | None) -> Runner:
    from cardloom.playtest.running import run_locally

    if scheduler is None:
        return partial(run_locally, jobs=jobs)
    if jobs:
        raise click.UsageError("a cluster's workers set the pace, so leave out --jobs")
    from cardloom.playtest.cluster import run_on_cluster

    return partial(run_on_cluster, address=scheduler, notify=note)


def _run(lab: Lab, runner: Runner, jobs: int | None) -> int:
    """The exit code so far."""
    from cardloom.playtest.running import WorkerError

    # Unlike a build, this leaves garbage: every finished table.
    gc.set_threshold(5_000)
    try:
        with progress_bar() as progress:
            lab.run(runner, progress, jobs)
    except KeyboardInterrupt:
        note(f"stopped after {counted(lab.played, 'game')}")
        return INTERRUPTED
    except WorkerError as error:
        print_error(str(error))
        return DECK_ERROR if lab.played else MISUSE
    return 0
