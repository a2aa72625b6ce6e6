from __future__ import annotations

import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import ProjectArgument, project_argument
from cardloom.cli.report import display_width, note, sanitize, show_problems
from cardloom.deck.problems import errors_among

if TYPE_CHECKING:
    from cardloom.games.kits.review import RowReading
    from cardloom.project_rules.review import ProjectRules

_MAX_WIDTH = 100
_MAX_NAME_WIDTH = 24


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the readings as JSON.")
@project_argument
def command(project: ProjectArgument, as_json: bool) -> None:
    """Say in plain words how the project's kit understands each card. No game.py is run."""
    from cardloom.games.kits import KITS
    from cardloom.project_rules import rules_of

    contents = project.load()
    errors = errors_among(contents.all_problems())
    rules = rules_of(contents)
    if rules is None and not errors:
        raise click.UsageError(
            "this project has no kit; in cardloom.toml, write `[rules]` and under it kit = "
            + " or ".join(f'"{name}"' for name in KITS)
        )
    rows, problems = (rules.rows, rules.grouped(rules.problems)) if rules else ((), [])
    if as_json:
        cards = [{"name": row.name, "read": row.read, "meaning": row.meaning} for row in rows]
        click.echo(json.dumps({"cards": cards}, indent=2))
    elif rules and rows:
        _show_readings(rules)
    show_problems([*errors, *problems], contents.cards)
    if rules and rows and not as_json:
        for line in _other_columns(rules):
            note(line)
        click.echo(rules.summary)
    if errors or errors_among(problems):
        sys.exit(DECK_ERROR)


def _show_readings(rules: ProjectRules) -> None:
    names = [sanitize(row.name) for row in rules.rows]
    indent = max((n for n in map(display_width, names) if n <= _MAX_NAME_WIDTH), default=0) + 2
    width = min(shutil.get_terminal_size((_MAX_WIDTH, 0)).columns, _MAX_WIDTH)
    for name, row in zip(names, rules.rows, strict=True):
        lines = list(_wrapped(row, max(width - indent, 20)))
        padding = indent - display_width(name)
        start = " " * padding if padding >= 2 else "\n" + " " * indent
        color = None if row.read else "yellow"
        click.echo(
            click.style(name, fg=color or "cyan", bold=True)
            + start
            + ("\n" + " " * indent).join(click.style(line, fg=color) for line in lines)
        )
    click.echo()


def _wrapped(row: RowReading, width: int) -> Iterator[str]:
    for line in row.meaning.splitlines():
        yield from textwrap.wrap(sanitize(line), width, subsequent_indent="  ")


def _other_columns(rules: ProjectRules) -> Iterator[str]:
    for sheet, columns in rules.columns.items():
        others = [
            f"{' and '.join(f'`{each}`' for each in sources)} as `{column}`"
            for column, sources in columns.items()
            if [each.casefold() for each in sources] != [column]
        ]
        if others:
            yield f"in {rules.contents.sheets[sheet].file}, the kit reads {', '.join(others)}"
