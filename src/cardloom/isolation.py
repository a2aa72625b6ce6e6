"""Calls a library in another process, where a file that crashes it or never ends does no harm.

The process starts on first use and serves every later call.
"""

from __future__ import annotations

import atexit
import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Any, Final, TypeVar

from cardloom.processes import can_start_workers, start_worker

MAX_SECONDS: Final = 20
MAX_MEMORY: Final = 2 << 30
"""Only Linux enforces this."""

_T = TypeVar("_T")
_lock = Lock()
# By parent, so that a forked copy of this process starts its own.
_processes: dict[int, subprocess.Popen[bytes]] = {}


class StoppedError(Exception):
    """The call crashed, or passed a limit."""


def isolated(function: Callable[..., _T], *arguments: object) -> _T:
    """Return or raise what a top-level function does, or raise StoppedError."""
    if not can_start_workers():
        return function(*arguments)
    with _lock:
        process = _process()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((function, arguments, MAX_SECONDS), process.stdin)
            process.stdin.flush()
            answer: tuple[_T, Exception | None] = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            _stop()
            raise StoppedError from None
        except BaseException:
            _stop()
            raise
    result, error = answer
    if error:
        raise error
    return result


def _process() -> subprocess.Popen[bytes]:
    process = _processes.get(os.getpid())
    if process is None or process.poll() is not None:
        _stop()
        process = start_worker(__name__, subprocess.DEVNULL, RUST_BACKTRACE="0")
        _processes[os.getpid()] = process
    return process


@atexit.register
def _stop() -> None:
    if process := _processes.pop(os.getpid(), None):
        with suppress(OSError), process:
            process.kill()


def _serve() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # There is a lower limit already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints is no answer.
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        function, arguments, seconds = pickle.load(requests)
        # This watchdog needs no GIL, which native code may never release.
        faulthandler.dump_traceback_later(seconds, exit=True)
        answer: tuple[Any, Exception | None]
        try:
            answer = function(*arguments), None
        except MemoryError:
            return
        except Exception as error:
            answer = None, error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
