"""Breaks an endless loop in rules or a bot, so that it costs one game and not the run."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

_POLLS = 10


class EndlessMoveError(Exception):
    def __str__(self) -> str:
        return "this move took too long; look for a loop that never ends"


class Watchdog:
    """Raises EndlessMoveError in the thread that made it, if a move takes over `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._thread_id = threading.get_ident()
        self._closed = threading.Event()
        self._lock = threading.Lock()
        self._watching = False
        self._moves = 0

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()

    @contextmanager
    def watching(self) -> Iterator[None]:
        self.moved()
        self._watching = True
        try:
            yield
        finally:
            with self._lock:
                self._watching = False

    def moved(self) -> None:
        self._moves += 1

    def _watch(self) -> None:
        # It counts polls instead of reading a clock, so that a suspended computer is no timeout.
        last_moves, idle_polls = -1, 0
        while not self._closed.wait(self._seconds / _POLLS):
            with self._lock:
                idle_polls = idle_polls + 1 if self._moves == last_moves else 0
                last_moves = self._moves
                if self._watching and idle_polls >= _POLLS:
                    idle_polls = 0
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(self._thread_id), ctypes.py_object(EndlessMoveError)
                    )
