from __future__ import annotations

import json
import sys
from typing import Any

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import (
    ProjectArgument,
    export_options,
    given,
    project_argument,
)
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import note, show_problems, tally
from cardloom.deck.problems import counted, has_errors


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@export_options("bleed", "shop", "pdfx", "icc")
@project_argument
def command(project: ProjectArgument, as_json: bool, strict: bool, **options: Any) -> None:
    """Find mistakes in the script, the data, the printed look and the rules, and write nothing.

    Every language and edition is checked, unless you choose one.
    """
    from cardloom.api.editions import check_all
    from cardloom.export.dump import dump_problems
    from cardloom.project_rules import rules_of

    if options["bleed"] is not None and options["shop"] not in (None, "none"):
        note("`bleed` has no effect with `shop`, which sets its own")
    contents = project.load()
    with progress_bar() as progress:
        problems = check_all(contents, given(options), progress)
    if rules := rules_of(contents):
        problems += rules.problems if as_json else tuple(rules.grouped(rules.problems))
    if as_json:
        click.echo(json.dumps(dump_problems(problems), indent=2))
    else:
        show_problems(problems, contents.cards)
        click.echo(f"{counted(len(contents.cards), 'card')}, {tally(problems)}")
    if has_errors(problems) or (strict and problems):
        sys.exit(DECK_ERROR)
