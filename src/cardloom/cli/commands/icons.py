from __future__ import annotations

import click

from cardloom.cli.report import note


@click.command()
@click.argument("words", metavar="WORD", nargs=-1, required=True)
def command(words: tuple[str, ...]) -> None:
    """List the icons that match WORD, best first.

    Use one as an Icon's `code`, or in braces within text: {icon:broadsword}.
    """
    from cardloom.typeset.icons import search

    word = " ".join(words)
    codes = search(word)
    for code in codes:
        click.echo(code)
    if not codes:
        note(f"no icon matches `{word}`; try a shorter or plainer word")
