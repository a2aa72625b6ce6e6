"""`cardloom play --terminal`: its flags, and the seating of its players."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardloom.cli.options import compose
from cardloom.cli.report import note

if TYPE_CHECKING:
    from cardloom.catalog import Entry

_FLAGS = ("ascii", "no_color", "plain", "lines", "width", "height")

terminal_options = compose(
    click.option("--terminal", is_flag=True, help="Play here instead of in the browser."),
    click.option("--ascii", is_flag=True, help="In the terminal, draw with ASCII alone."),
    click.option("--no-color", is_flag=True, help="In the terminal, use no colour."),
    click.option("--plain", is_flag=True, help="In the terminal, print a transcript."),
    click.option("--lines", is_flag=True, help="In the terminal, let no key act before Enter."),
    click.option("--width", type=click.IntRange(20), metavar="N", help="The most columns to use."),
    click.option("--height", type=click.IntRange(8), metavar="N", help="The most rows to use."),
)


def terminal_flags(given: dict[str, Any]) -> dict[str, Any] | None:
    """Take the terminal's flags out of a command's. None means play in the browser."""
    flags = {name: given.pop(name) for name in _FLAGS}
    in_terminal = given.pop("terminal")
    for name, value in (given if in_terminal else flags).items():
        if value and (name, value) != ("host", "127.0.0.1") and name not in ("no_browser", "data"):
            fault = "is for the browser, not" if in_terminal else "needs"
            raise click.UsageError(f"--{name.replace('_', '-')} {fault} --terminal")
    return flags if in_terminal else None


def in_terminal(
    entry: Entry | None,
    seed: str | None,
    players: list[str],
    options: dict[str, str],
    flags: dict[str, Any],
    data: Path | None,
) -> None:
    from cardloom.catalog import GAMES, HUMAN, make_game
    from cardloom.cli.autosave import Autosave
    from cardloom.policies.background import Trainer
    from cardloom.policies.names import Training
    from cardloom.table import Table
    from cardloom.terminal.driver import TerminalSettings, play, takes_unicode
    from cardloom.terminal.match import Match
    from cardloom.terminal.text import inert

    if entry is None:
        raise click.UsageError(f"name a game: a .py file, a project or one of {', '.join(GAMES)}")
    if not entry.lists_moves:
        raise click.UsageError("with no rules it is played in a browser; leave out --terminal")
    try:
        game = make_game(entry.rules, len(players) or None, entry.cards, options)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    names = players or [HUMAN, *[game.opponent] * (game.seats - 1)]
    # A piped game must give the same transcript whatever was played before.
    has_person = HUMAN in map(str.lower, names)
    is_piped = not (has_person and sys.stdin.isatty())
    warnings: list[str] = []
    if is_piped:
        trainer = Trainer(entry, note, fixed=Training(percent=5 if has_person else 100))
    else:
        trainer = Trainer(entry, warnings.append)
    seated = [None if name.lower() == HUMAN else trainer.bot(name, game) for name in names]
    if flags["ascii"] or not takes_unicode(sys.stdout):
        text = " ".join(str(cell) for card in game.cards for cell in card.cells.values())
        if inert(text, ascii=True).count("?") > text.count("?"):
            note("some cards have letters that ASCII lacks, shown as ?; UTF-8 output shows them")
    settings = TerminalSettings(color=not flags.pop("no_color"), **flags)
    kept = None if is_piped else Autosave(data, entry, game, names)
    table, greeting = kept.resume() if kept and seed is None else (None, "")
    match = Match(table or Table(game, seed), seated, kept.keep if kept else None)
    try:
        play(match, settings._replace(greeting=greeting), sys.stdin, sys.stdout)
    finally:
        trainer.close()
        for warning in (*warnings, *match.warnings):
            note(warning)
        if kept and kept.trouble:
            note(f"{kept.trouble}; choose another folder with --data")
