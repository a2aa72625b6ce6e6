"""Temporary files beside their destination, and removing those of a process that was killed.

Each has a lock file, which its writer holds open. The system releases it if the writer dies.
"""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NAME = re.compile(r"\.cardloom-[0-9a-f]{12}\.(tmp|lock)")


@contextmanager
def temporary_path(folder: Path) -> Iterator[Path]:
    """A free name for a file or a folder. `tempfile` would leave it private to this user."""
    while True:
        path = folder / f".cardloom-{os.urandom(6).hex()}.tmp"
        lock = path.with_suffix(".lock")
        try:
            with lock.open("xb") as held:
                with suppress(OSError):  # Where locks do not work, nothing is swept either.
                    _lock(held, wait=True)
                if lock.exists():  # Else a sweep took it in the moment before it was locked.
                    yield path
                    return
        finally:
            _remove(path)
            _remove(lock)


def remove_abandoned(folder: Path) -> None:
    """Remove the temporary files in a folder whose writers are gone."""
    with suppress(OSError):
        for path in [path for path in folder.iterdir() if _NAME.fullmatch(path.name)]:
            with suppress(OSError):
                _remove_if_unlocked(path.with_suffix(".lock"))
                _remove(path.with_suffix(".tmp"))


if sys.platform == "win32":

    def _lock(file: BinaryIO, *, wait: bool) -> None:
        """An open file cannot be deleted, which is lock enough."""

    def _remove_if_unlocked(lock: Path) -> None:
        lock.unlink(missing_ok=True)

else:
    import fcntl

    def _lock(file: BinaryIO, *, wait: bool) -> None:
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _remove_if_unlocked(lock: Path) -> None:
        with suppress(FileNotFoundError), lock.open("r+b", buffering=0) as file:
            _lock(file, wait=False)
            lock.unlink()


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
