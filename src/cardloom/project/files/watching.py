"""Noticing when a project's files are saved."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from watchfiles import Change, watch

from cardloom import sheets
from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.locate import BUNDLE_SUFFIX, SCRIPT_SUFFIXES
from cardloom.project.files.writing import LEDGER

_SOURCE_SUFFIXES = (*SCRIPT_SUFFIXES, *sheets.SUFFIXES, ".toml", ".icc", ".icm", BUNDLE_SUFFIX)
_SUFFIXES_BY_FOLDER = {"assets": PICTURE_SUFFIXES, "fonts": FONT_SUFFIXES, "decks": (".txt",)}
_WRITTEN_BY_BUILDS = tuple(
    f"-{side}.{suffix}" for side in ("front", "back") for suffix in ("png", "jpg", "svg")
)
_TICK_MS = 50


def changes(folders: Sequence[Path], stop: threading.Event | None = None) -> Iterator[None]:
    """Yield once as soon as the watch is set, so that no save is missed, then after each save."""
    started = False
    for changed in watch(
        *folders,
        watch_filter=_is_wanted,
        step=_TICK_MS,
        rust_timeout=_TICK_MS,
        yield_on_timeout=True,
        stop_event=stop,
        ignore_permission_denied=True,
    ):
        if changed or not started:
            started = True
            yield


def _is_wanted(change: Change, name: str) -> bool:
    path = Path(name)
    return is_source(path) or (change == Change.added and _holds_sources(path))


def _holds_sources(folder: Path) -> bool:
    """Files that reach a new folder before its own watch is set cause no event."""
    try:
        if folder.name.startswith(".") or not folder.is_dir() or (folder / LEDGER).exists():
            return False
        return any(map(is_source, folder.rglob("*")))
    except OSError:
        return False


def is_source(path: Path) -> bool:
    """Whether a file may be read by a project, as against written by a build or an editor."""
    name = path.name.lower()
    if name.startswith((".", "~$")):
        return False
    # A `.ddd` file may name a picture in any folder.
    if name.endswith(tuple(PICTURE_SUFFIXES)) and not _is_output(path):
        return True
    folders = {part.lower() for part in path.parts}
    return name.endswith(_SOURCE_SUFFIXES) or any(
        folder in folders and (name.endswith(suffixes) or not path.suffix)
        for folder, suffixes in _SUFFIXES_BY_FOLDER.items()
    )


def _is_output(picture: Path) -> bool:
    """A build's pictures wait in a hidden folder, then move beside its ledger."""
    return picture.name.endswith(_WRITTEN_BY_BUILDS) and (
        picture.parent.name.startswith(".") or picture.with_name(LEDGER).exists()
    )
