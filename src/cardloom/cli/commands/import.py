# ruff: noqa: N999 (a command's module has the command's name)
from __future__ import annotations

import sys
from pathlib import Path

import click

from cardloom.cli.commands.new import create_project
from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.report import show_problems
from cardloom.deck.problems import has_errors


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(file: Path, folder: Path) -> None:
    """Make a project in DIR from a spreadsheet, a .cardgoblin.json bundle, or Dvorak cards as MUSH
    or wiki text. No file that is there already is replaced.
    """
    from cardloom.project.importing.importer import import_file

    files, problems = import_file(file)
    if (folder / file.name).resolve() == file.resolve():
        files.pop(file.name, None)
    show_problems(problems)
    create_project(folder, files)
    if has_errors(problems):
        sys.exit(DECK_ERROR)
