"""Users' mistakes as messages and exit codes, never tracebacks."""

from __future__ import annotations

import _thread
import errno
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

DECK_ERROR, MISUSE, INTERRUPTED = 1, 2, 130

_RESEND_SECONDS = 0.05
_FIXES = {
    errno.EACCES: "close it if another program has it open, or choose another place",
    errno.EPERM: "close it if another program has it open, or choose another place",
    errno.EROFS: "choose another place",
    errno.ENOSPC: "free some space, or choose another place",
    errno.EDQUOT: "free some space, or choose another place",
    errno.EFBIG: "build fewer cards at a time, or choose another place",
    errno.EEXIST: "a file has the name of one of its folders, so choose another place",
    errno.EISDIR: "give the name of a file",
}


def configure_streams() -> None:
    """Let output go on where a stream is closed, or cannot encode a user's text."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def resend_lost_interrupts(unraisable: sys.UnraisableHookArgs) -> None:
    """Python drops a Ctrl-C that lands in a finalizer, such as the one that ends every import."""
    if unraisable.exc_type is KeyboardInterrupt:
        # Sent from this thread, it would land in this hook.
        timer = threading.Timer(_RESEND_SECONDS, _thread.interrupt_main)
        timer.daemon = True
        timer.start()
    else:
        sys.__unraisablehook__(unraisable)


@contextmanager
def handle_user_errors() -> Iterator[None]:
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
        raise
    except Exception as error:
        raise click.exceptions.Exit(report_user_error(error)) from None


def report_user_error(error: Exception) -> int:
    """Print a user's mistake and return its exit code. Anything else is ours, and is raised."""
    from cardloom.catalog import NotFoundError
    from cardloom.cli.report import print_error, show_problems
    from cardloom.deck.problems import ProblemError
    from cardloom.export.options import ExportError
    from cardloom.table import Refusal, RulesError

    if isinstance(error, ProblemError):
        show_problems([error.problem])
        return DECK_ERROR
    if isinstance(error, RulesError):
        print_error(str(error))
        return DECK_ERROR
    if isinstance(error, OSError) and error.strerror:
        parts = (error.strerror.lower(), _FIXES.get(error.errno or 0))
        print_error(
            (f"{error.filename}: " if error.filename else "") + "; ".join(filter(None, parts))
        )
    elif isinstance(error, OSError | ExportError | NotFoundError | Refusal):
        print_error(str(error))
    elif isinstance(error, MemoryError):
        print_error("there is not enough memory; use smaller pictures, or fewer cards at a time")
    elif isinstance(error, UnicodeEncodeError) and error.encoding != "utf-8":
        letters = error.object[error.start : error.end]
        print_error(
            f"this system's encoding has no `{letters}` for a file's name; set PYTHONUTF8=1"
        )
    else:
        raise error
    return MISUSE
