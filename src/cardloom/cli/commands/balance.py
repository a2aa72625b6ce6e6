from __future__ import annotations

import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from cardloom.cli.errors import MISUSE
from cardloom.cli.experiments import (
    as_misuse,
    find_playable,
    run_experiment,
    runner_for,
    running_options,
    seed_option,
    show_findings,
)
from cardloom.cli.options import ProjectArgument, players_option, project_argument, variant_option
from cardloom.cli.report import note
from cardloom.deck.problems import counted


@click.command()
@project_argument
@click.option("--apply", is_flag=True, help="Write the confirmed edits to the sheet.")
@click.option(
    "--games",
    default=600,
    metavar="N",
    type=click.IntRange(30),
    help="Measure as a playtest of this many games does; by default 600.",
)
@players_option("The bots that judge, a seat each; by default the learner and a second bot.")
@seed_option
@variant_option
@running_options
def command(
    project: ProjectArgument,
    apply: bool,
    games: int,
    players: list[str],
    seed: str,
    options: dict[str, str],
    move_limit: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    out: Path | None,
) -> None:
    """Find the fewest small edits to cells that make PROJECT's cards fair.

    Nothing is changed without --apply.
    """
    from cardloom.playtest.learners import judges
    from cardloom.playtest.match import Matchup
    from cardloom.playtest.tuning.balance import Balancer
    from cardloom.project.cell_edits import write_edits

    runner = runner_for(jobs, scheduler)
    with redirect_stdout(sys.stderr):
        entry = find_playable(str(project.path), project, options)
        match = Matchup.of(entry, players, seed, options, move_limit)
        with as_misuse():
            balancer = Balancer(entry, match, judges(entry.rules, players, seed, games), games)
        status = run_experiment(balancer, runner, jobs)
    if status != MISUSE:
        show_findings(balancer.findings(), as_json, out)
    edits = balancer.confirmed_edits
    if edits and apply and not status:
        assert entry.project
        files = write_edits(entry.project, edits)
        note(f"changed {counted(len(edits), 'cell')} in {', '.join(files)}")
    elif edits:
        note("nothing was changed" + ("" if apply else "; the same command with --apply does that"))
    sys.exit(status)
