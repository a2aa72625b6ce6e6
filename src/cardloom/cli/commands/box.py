from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from cardloom.cli.commands.build import build_and_report
from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import ProjectArgument, export_options, given, project_argument
from cardloom.deck.problems import has_errors
from cardloom.export.options import OPTIONS


@click.command()
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="The PDF to write.  [default: in the project's folder, named after it]",
)
@click.option("--cards", metavar="DECK", help="The decks, by name, or the cards that it holds.")
@export_options(*(name for name, option in OPTIONS.items() if "box" in option.formats))
@project_argument
def command(project: ProjectArgument, out: Path | None, cards: str | None, **options: Any) -> None:
    """Write a tuck box that fits the deck, to cut, fold and glue.

    Its panels are the templates that the Card block names as BoxFront, BoxBack, BoxSide and
    BoxTop. Without them it shows the cards' back and the project's title.
    """
    from cardloom.api.building import BuildRequest

    request = BuildRequest(out=out, format="box", cards=cards, options=given(options))
    built = build_and_report(project.load(), request)
    sys.exit(0 if built and not has_errors(built.problems) else DECK_ERROR)
