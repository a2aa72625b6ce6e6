"""What `playtest` and `balance` share: their flags, finding the game, and running to the end."""

from __future__ import annotations

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardloom.cli.errors import DECK_ERROR, INTERRUPTED, MISUSE
from cardloom.cli.kit_problems import show_kit_problems
from cardloom.cli.options import ProjectArgument, compose
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import note, print_error, sanitize, show_problems
from cardloom.deck.problems import counted, errors_among

if TYPE_CHECKING:
    from cardloom.catalog import Entry
    from cardloom.playtest.estimates import Json
    from cardloom.playtest.running import Experiment, Runner


def _report_path(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the report is a web page, so end its name with .html")
    return path


seed_option = click.option(
    "--seed", default="1", metavar="S", help="The same seed gives the same results."
)
running_options = compose(
    click.option(
        "--move-limit",
        default=2000,
        metavar="N",
        type=click.IntRange(1),
        help="Stop a game after this many moves; by default 2000.",
    ),
    click.option("--jobs", metavar="N", type=click.IntRange(1, 61), help="By default, all cores."),
    click.option(
        "--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
    click.option(
        "-o",
        "--out",
        metavar="REPORT.html",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=_report_path,
        help="Write a report with charts.",
    ),
)


@contextmanager
def as_misuse() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.UsageError(sanitize(str(error))) from None


def show_findings(found: Json, as_json: bool, out: Path | None) -> None:
    """Of a sweep, a matrix of decks or a balancing."""
    from cardloom.cli.playtest_summary import summarise_tuning
    from cardloom.playtest.report import tuning_page

    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        summarise_tuning(found)
    if out and found["games"]:
        write_report(out, tuning_page(found))


def write_report(out: Path, page: str) -> None:
    from cardloom.project.files.writing import write_atomically

    write_atomically(out, page.encode(errors="replace"))
    note(f"wrote {out}")


def find_playable(target: str, trust: ProjectArgument, options: dict[str, str]) -> Entry:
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


def runner_for(jobs: int | None, scheduler: str | None) -> Runner:
    from cardloom.playtest.running import run_locally

    if scheduler is None:
        return partial(run_locally, jobs=jobs)
    if jobs:
        raise click.UsageError("a cluster's workers set the pace, so leave out --jobs")
    from cardloom.playtest.cluster import run_on_cluster

    return partial(run_on_cluster, address=scheduler, notify=note)


def run_experiment(experiment: Experiment, runner: Runner, jobs: int | None) -> int:
    """The exit code so far."""
    from cardloom.playtest.running import WorkerError

    # Unlike a build, this leaves garbage: every finished table.
    gc.set_threshold(5_000)
    try:
        with progress_bar() as progress:
            experiment.run(runner, progress, jobs)
    except KeyboardInterrupt:
        note(f"stopped after {counted(experiment.played, 'game')}")
        return INTERRUPTED
    except WorkerError as error:
        print_error(str(error))
        return DECK_ERROR if experiment.played else MISUSE
    return 0
