"""Breaks an endless loop in rules or a bot, so that it costs one game and not the run."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class EndlessMoveError(Exception):
    def __str__(self) -> str:
        return "this move took too long; look for a loop that never ends"


class Watchdog:
    """Raises EndlessMoveError in the thread that made it, if a move takes over `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._watched = threading.get_ident()
        self._over = threading.Event()
        self._lock = threading.Lock()
        self._watching = False
        self._moves = 0

    def __enter__(self) -> Self:
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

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
        # Counting short waits, rather than reading a clock, forgives a computer that slept.
        seen, idle, waits = -1, 0, 10
        while not self._over.wait(self._seconds / waits):
            with self._lock:
                seen, idle = self._moves, idle + 1 if self._moves == seen else 0
                if self._watching and idle >= waits:
                    idle = 0
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(self._watched), ctypes.py_object(EndlessMoveError)
                    )
