from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import (
    ProjectArgument,
    bleed_option,
    given,
    one_of,
    printer_options,
    project_argument,
)
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import inert, listed, note, say, show_problems, tally
from cardloom.deck.problems import ProblemError, counted, has_errors

if TYPE_CHECKING:
    from cardloom.project.loading import Contents

_GUIDES = one_of("dotted", "red", "bold", "off")


@click.command()
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="Where to write.  [default: in the project's folder, named after it]",
)
@click.option("--cards", metavar="1-9,14", help="Only these cards, counted across the project.")
@click.option("--watch", is_flag=True, help="Build again whenever a file is saved.")
@printer_options
@click.option(
    "--backs", type=one_of("duplex", "separate", "fold", "none"), help="Where the backs go."
)
@click.option("--margin", type=float, metavar="MM", help="The least space at the paper's edge.")
@click.option("--spacing", type=float, metavar="MM", help="The space between cards.")
@bleed_option
@click.option("--cut-lines", type=_GUIDES, help="Lines along the cuts.")
@click.option("--crosses", type=_GUIDES, help="Crosses at the cards' corners.")
@click.option("--labels/--no-labels", default=None, help="Number each sheet, front and back.")
@project_argument
def command(
    project: ProjectArgument, out: Path | None, cards: str | None, watch: bool, **options: Any
) -> None:
    """Write the project's cards as true-size pages, ready to print.

    Options that are not given come from [print] in cardloom.toml.
    """

    def build_once(contents: Contents) -> int:
        return _build(contents, out, cards, given(options))

    if watch:
        from cardloom.cli.watching import watch_project

        watch_project(project, build_once)
    else:
        sys.exit(build_once(project.load()))


def _build(
    contents: Contents, out: Path | None, cards: str | None, options: Mapping[str, Any]
) -> int:
    from cardloom.api.building import build

    try:
        with progress_bar() as progress:
            built = build(contents, out, cards, options, progress)
    except ProblemError as error:
        problems = contents.all_problems([error.problem])
        show_problems(problems, contents.cards)
        say(f"Nothing was written: {tally(problems)}")
        return DECK_ERROR
    show_problems(built.problems, contents.cards)
    if built.left_out:
        rows = listed(inert(str(card.place)) for card in built.left_out)
        say(f"Left out {counted(len(built.left_out), 'card')} with errors: {rows}")
    for each in built.notes:
        note(each)
    problems_found = f" ({tally(built.problems)})" if built.problems else ""
    click.echo(f"Wrote {inert(str(_nearby(built.path)))}: {built.summary}{problems_found}")
    return DECK_ERROR if has_errors(built.problems) else 0


def _nearby(path: Path) -> Path:
    here = Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
