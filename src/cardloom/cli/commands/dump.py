from __future__ import annotations

import json
import sys

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import ProjectArgument, project_argument
from cardloom.deck.problems import has_errors


@click.command()
@project_argument
def command(project: ProjectArgument) -> None:
    """Print the project's problems, decks, cards and shapes as one JSON object."""
    from cardloom.export.dump import dump

    contents = project.load()
    problems = contents.all_problems()
    dumped = dump(contents.decks, problems, contents.materials)
    click.echo(json.dumps(dumped, indent=2 if sys.stdout.isatty() else None))
    if has_errors(problems):
        sys.exit(DECK_ERROR)
