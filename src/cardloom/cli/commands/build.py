from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import (
    ProjectArgument,
    export_options,
    given,
    one_of,
    project_argument,
)
from cardloom.cli.progress import progress_bar
from cardloom.cli.report import listed, note, sanitize, say, show_problems, tally
from cardloom.deck.problems import Problem, ProblemError, counted, has_errors
from cardloom.export.formats import FORMATS
from cardloom.export.options import BOX_OPTIONS, OPTIONS

if TYPE_CHECKING:
    from cardloom.api.building import BuildRequest
    from cardloom.api.results import Build
    from cardloom.export.record import Change
    from cardloom.project.contents import Contents

_FORMATS = "\n".join(f"  {each.name:10}{each.help}" for each in FORMATS.values())


@click.command(epilog=f"\b\nFormats:\n{_FORMATS}")
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="The file or folder to write.  [default: in the project's folder, named after it]",
)
@click.option(
    "--format",
    "kind",
    type=one_of(*FORMATS),
    metavar="NAME",
    help="What to write; see below.  [default: by OUT's suffix, else pdf]",
)
@click.option(
    "--cards",
    metavar="1-9,14",
    help="Only these cards, counted across the project, or these decks, by name.",
)
@click.option(
    "--since",
    metavar="PRINTED.pdf",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Only the cards that are new or changed since this PDF.",
)
@click.option(
    "--rule-book/--no-rule-book", default=None, help="Add a Dvorak deck's `rules` as cards."
)
@click.option(
    "--all-editions", is_flag=True, help="Build each edition of cardloom.toml; OUT is a folder."
)
@click.option("--watch", is_flag=True, help="Build again whenever a file is saved.")
@export_options(*(name for name in OPTIONS if name not in BOX_OPTIONS))
@project_argument
def command(
    project: ProjectArgument,
    out: Path | None,
    kind: str | None,
    cards: str | None,
    since: Path | None,
    rule_book: bool | None,
    all_editions: bool,
    watch: bool,
    **options: Any,
) -> None:
    """Write the project's cards: as true-size pages to print, or in another format.

    Options that are not given come from [print] in cardloom.toml.
    """
    from cardloom.api.building import BuildRequest
    from cardloom.api.editions import every_edition

    if all_editions and since:
        raise click.UsageError("--since compares one edition; choose it with --edition")
    request = BuildRequest(
        out=out,
        out_is_folder=all_editions,
        format=kind,
        cards=cards,
        since=since,
        rule_book=rule_book,
        options=given(options),
    )

    def build_all(contents: Contents) -> list[Build | None]:
        editions = every_edition(contents, out) if all_editions else [contents]
        told: set[Problem | str] = set()
        return [build_and_report(each, request, told) for each in editions]

    if watch:
        from cardloom.cli.watching import watch_project

        def build_again(contents: Contents) -> Sequence[Path]:
            return [file for built in build_all(contents) if built for file in built.files]

        watch_project(project, build_again)
    else:
        builds = build_all(project.load())
        sys.exit(0 if all(b and not has_errors(b.problems) for b in builds) else DECK_ERROR)


def build_and_report(
    contents: Contents, request: BuildRequest, told: set[Problem | str] | None = None
) -> Build | None:
    """`told` gathers the problems and notes shown, which the next edition then leaves out."""
    from cardloom.api.building import build

    told = set() if told is None else told
    try:
        with progress_bar() as progress:
            built = build(contents, request, progress)
    except ProblemError as error:
        problems = contents.all_problems([error.problem])
        show_problems([each for each in problems if each not in told], contents.cards)
        told.update(problems)
        say(f"Nothing was written: {tally(problems)}")
        return None
    show_problems([each for each in built.problems if each not in told], contents.cards)
    if built.left_out:
        rows = listed(sanitize(str(card.place)) for card in built.left_out)
        say(f"Left out {counted(len(built.left_out), 'card')} with errors: {rows}")
    for each in built.notes:
        if each not in told:
            note(each)
    told.update(built.problems, built.notes)
    outcome = (
        f"Wrote {sanitize(str(_relative_to_cwd(built.path)))}"
        if built.files
        else "Nothing to print"
    )
    problems_found = f" ({tally(built.problems)})" if built.problems else ""
    click.echo(f"{outcome}: {built.summary}{problems_found}")
    decks = {deck.name for deck in contents.decks} | {each.deck for each in built.take_out}
    _list_changes("Take out", built.take_out, with_deck=len(decks) > 1)
    _list_changes("Put in", built.put_in, with_deck=len(decks) > 1)
    return built


def _list_changes(verb: str, changes: Sequence[Change], with_deck: bool) -> None:
    if changes:
        click.echo(f"\n{verb} {counted(sum(each.copies for each in changes), 'card')}:")
    for deck, name, copies, reason in changes:
        card = f"{deck}: {name}" if with_deck else name
        click.echo(f"{copies:3} x {sanitize(card)} ({reason})")


def _relative_to_cwd(path: Path) -> Path:
    here = Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
