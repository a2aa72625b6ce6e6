"""Writing a folder of files, and clearing away those that an earlier build left in it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from cardloom.project.files.temporary import temporary_path
from cardloom.project.files.writing import (
    LEDGER,
    errors_named,
    replace_file,
    write_atomically,
)

_VERSION = 1


class Written(NamedTuple):
    files: tuple[Path, ...]
    removed: int


def write_folder(folder: Path, kind: str, files: Iterable[tuple[str, bytes]]) -> Written:
    """Nothing in the folder changes until every file is made, and an equal file is left alone.

    A hidden ledger lists what each format wrote. A file is removed only if it is listed
    there, is no longer wanted, and still holds the bytes that were written.
    """
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    digests = {}
    existing = {path.name for path in folder.iterdir()}
    with ExitStack() as cleanup:
        if is_new:
            cleanup.callback(_remove_if_empty, folder)
        with errors_named(folder):
            staging = cleanup.enter_context(temporary_path(folder))
            staging.mkdir()
        changed = set()
        for name, data in files:
            digests[name] = _digest(data)
            if name not in existing or not _holds(folder / name, data):
                with errors_named(folder / name):
                    (staging / name).write_bytes(data)
                changed.add(name)
        for name in sorted(changed):
            with errors_named(folder / name):
                replace_file(staging / name, folder / name)

    ledger = _read_ledger(folder)
    stale = _stale(folder, ledger.get(kind, {}), digests)
    for path in stale:
        path.unlink()
    text = json.dumps({"version": _VERSION, "formats": ledger | {kind: digests}}, indent=1)
    write_atomically(folder / LEDGER, text.encode())
    return Written(tuple(folder / name for name in digests), len(stale))


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(data) and path.read_bytes() == data
    return False


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _stale(folder: Path, earlier: dict[str, str], now: dict[str, str]) -> list[Path]:
    # Where letter case is ignored, `ox.png` may be the file just written as `Ox.png`.
    by_folded = {name.casefold(): folder / name for name in now}
    return [
        path
        for path in folder.iterdir()
        if path.name in earlier
        and path.is_file()
        and not ((twin := by_folded.get(path.name.casefold())) and twin.samefile(path))
        and _digest(path.read_bytes()) == earlier[path.name]
    ]


def _read_ledger(folder: Path) -> dict[str, dict[str, str]]:
    """Empty if it is missing, damaged or of another version: then nothing is removed."""
    with suppress(OSError, ValueError, RecursionError):
        match json.loads((folder / LEDGER).read_bytes()):
            case {"version": 1, "formats": dict(formats)}:
                return {kind: files for kind, files in formats.items() if isinstance(files, dict)}
    return {}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
