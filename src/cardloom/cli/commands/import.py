# ruff: noqa: N999 (a command's module has the command's name)
from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from cardloom.cli.commands.new import create_project
from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import one_of
from cardloom.cli.report import note, sanitize, say, show_problems
from cardloom.deck.problems import Problem, has_errors
from cardloom.project.importing.choices import LAYOUTS

_ROWS = re.compile(r" *([1-9][0-9]{0,6}) *(-? *([1-9][0-9]{0,6})?) *")


def _header(_context: object, _option: object, text: str | None) -> int | None:
    if text is None:
        return None
    if text.lower() == "none":
        return -1
    if not re.fullmatch("[0-9]{1,7}", text):
        raise click.BadParameter("give a row's number, or `none`")
    return int(text) - 1


def _rows(_context: object, _option: object, text: str | None) -> list[range]:
    ranges = []
    for part in text.split(",") if text else ():
        found = _ROWS.fullmatch(part)
        last = found and int(found[3] or (sys.maxsize if found[2] else found[1]))
        if not found or not last or last < int(found[1]):
            raise click.BadParameter("give rows as the spreadsheet numbers them: 2-20,25,30-")
        ranges.append(range(int(found[1]) - 1, last))
    return ranges


def _size(_context: object, _option: object, text: str | None) -> str:
    from cardloom.goblin.check.grids import SIZES

    if text and text not in SIZES:
        raise click.BadParameter(f"give one of {', '.join(SIZES)}")
    return text or ""


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--tab", metavar="NAME", multiple=True, help="A tab of cards. May be repeated.")
@click.option("--header", metavar="ROW", callback=_header, help="The row of headings, or none.")
@click.option("--rows", metavar="ROWS", callback=_rows, help="The rows of cards: 2-20,25,30-")
@click.option("--columns", metavar="COLUMNS", default="", help="The columns to use: A-D,Cost")
@click.option("--title", metavar="COLUMN", help="The column of names, or none.")
@click.option("--rules", metavar="COLUMN", help="The column of rules text, or none.")
@click.option("--copies", metavar="COLUMN", help="The column that says how many, or none.")
@click.option("--art", metavar="COLUMN", help="The column that names pictures, or none.")
@click.option("--layout", type=one_of(*LAYOUTS), help="How the cards look. Default: classic.")
@click.option("--size", metavar="SIZE", callback=_size, help="The cards' size, such as tarot.")
@click.option(
    "--kit",
    type=one_of("deck-builder", "draft", "battler"),
    help="Make it a game: this kit plays the sentences on the cards.",
)
def command(
    file: Path,
    folder: Path,
    tab: tuple[str, ...],
    header: int | None,
    rows: list[range],
    columns: str,
    kit: str | None,
    layout: str | None,
    size: str,
    **roles: str | None,
) -> None:
    """Make a project in DIR from a spreadsheet, a .cardgoblin.json bundle, or Dvorak cards as MUSH
    or wiki text. No file that is there already is replaced.

    The options overrule what is found in a spreadsheet. A COLUMN is a heading or a letter.
    """
    from cardloom.project.importing.importer import import_file
    from cardloom.project.importing.plan import Overrides
    from cardloom.project.importing.spreadsheet import OverrideError

    names = tuple(filter(None, map(str.strip, columns.split(","))))
    given = {role: name for role, name in roles.items() if name}
    try:
        files, problems, report = import_file(
            file, Overrides(tab, header, tuple(rows), names, given, kit or "", layout or "", size)
        )
    except OverrideError as error:
        raise click.UsageError(sanitize(str(error))) from None
    if folder.resolve() == file.parent.resolve():
        # The spreadsheet, and art that is in assets/ already, stay where they are.
        there = (name for name in files if name == file.name or name.startswith("assets/"))
        for name in [name for name in there if (folder / name).exists()]:
            del files[name]
    show_problems(problems)
    for line in report:
        click.echo(sanitize(line))
    if any("Left out" in line or "(notes" in line for line in report):
        note("--tab, --header, --rows and --columns overrule what is left out")
    found = _review(files) if kit else []
    is_broken = has_errors([*problems, *found])
    create_project(folder, files, is_broken=is_broken)
    if is_broken:
        sys.exit(DECK_ERROR)


def _review(files: Mapping[str, bytes]) -> Sequence[Problem]:
    """Say what the kit makes of the cards."""
    from cardloom.project.loading import contents_of_files
    from cardloom.project_rules import rules_of

    rules = rules_of(contents_of_files(files, "deck.goblin"))
    if not rules or not rules.rows:
        return []
    click.echo(rules.summary)
    if rules.problems:
        say("")
    show_problems(rules.grouped(rules.problems), rules.contents.cards)
    return rules.problems
