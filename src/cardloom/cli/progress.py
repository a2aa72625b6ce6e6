"""A progress bar that appears only when work is slow and someone is watching."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

DELAY_SECONDS = 0.6


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    due = time.monotonic() + DELAY_SECONDS if sys.stderr.isatty() else float("inf")
    update: Callable[[str, int, int], None] | None = None

    with ExitStack() as stack:

        def report(stage: str, done: int, total: int) -> None:
            nonlocal update
            if time.monotonic() >= due:
                update = update or _start_bar(stack)
                update(stage, done, total)

        yield report


def _start_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task("")
    return lambda stage, done, total: bar.update(
        task, description=stage, completed=done, total=total
    )
