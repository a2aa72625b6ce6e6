"""A progress bar that appears only when work is slow and someone is watching."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cardloom.cli.report import sanitize

DELAY_SECONDS = 0.6


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """It appears on time even if the step under way is a long one."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    lock, latest = threading.Lock(), ("Starting", 0, 1)
    update: Callable[[str, int, int], None] | None = None

    def report(stage: str, done: int, total: int) -> None:
        nonlocal latest
        with lock:
            latest = stage, done, total
            if update:
                update(*latest)

    def show() -> None:
        nonlocal update
        started = _start_bar(stack)
        with lock:
            update = started
            update(*latest)

    with ExitStack() as stack:
        timer = threading.Timer(DELAY_SECONDS, show)
        timer.start()
        try:
            yield report
        finally:
            timer.cancel()
            timer.join()


def _start_bar(stack: ExitStack) -> Callable[[str, int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    # A stage may hold the name of a card or a deck.
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task("")
    return lambda stage, done, total: bar.update(
        task, description=sanitize(stage), completed=done, total=total
    )
