"""Slow work that the user must be able to walk away from."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Future[T]:
    """Unlike a pool's thread, this one does not keep Ctrl-C waiting if the work never ends."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:  # A bot's `sys.exit()` too, or its caller waits for ever.
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
