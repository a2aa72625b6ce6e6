"""The `cardloom` command. Each command is a module, imported on use."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from importlib import import_module
from types import ModuleType

import click

from cardloom.cli.errors import configure_streams, handle_user_errors, resend_lost_interrupts

COMMANDS = {
    "new": "Start a project from a template.",
    "studio": "Edit a project beside its cards, in the browser.",
    "check": "Find mistakes in the script, the data and the printed look.",
    "build": "Write the cards as a PDF, as pictures, or in another format.",
    "box": "Write a tuck box that fits the deck.",
    "rules": "Say in plain words how a kit understands each card.",
    "play": "Play a game in the browser or the terminal, with friends and bots.",
    "playtest": "Have bots play a game many times, and learn which seat and cards win.",
    "balance": "Find small edits to cells that make the cards fair.",
    "stats": "Count the cards by column, and work out the odds of a draw.",
    "calibrate": "Write a page that measures how far your printer shifts backs.",
    "icons": "Search the icons.",
    "import": "Make a project from a spreadsheet, a bundle or Dvorak text.",
    "dump": "Print every card and shape as JSON.",
}


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from cardloom.deck.problems import did_you_mean

            if not ctx.resilient_parsing and (fix := did_you_mean(cmd_name, COMMANDS)):
                ctx.fail(f"there is no command `{cmd_name}`; {fix}")
            return None
        command: click.Command = import_module(f"cardloom.cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        with handle_user_errors():
            return super().invoke(ctx)


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardloom", prog_name="cardloom")
def cardloom() -> None:
    """Write a deck once, print it, play it, and learn whether it is fair."""


def main() -> None:
    # A build makes many lasting objects and little garbage, so collecting often is waste.
    gc.set_threshold(200_000)
    # So is searching them for garbage on the way out.
    atexit.register(gc.freeze)
    configure_streams()
    sys.unraisablehook = resend_lost_interrupts
    _keep_numpy_from_openpyxl()
    cardloom(prog_name="cardloom")


def _keep_numpy_from_openpyxl() -> None:
    """It would load NumPy only to write NumPy's numbers to workbooks, which no command does."""
    numbers = ModuleType("openpyxl.compat.numbers")
    vars(numbers).update(NUMERIC_TYPES=(int, float), NUMPY=False)
    sys.modules.setdefault(numbers.__name__, numbers)
