"""The fonts installed on this machine."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from cardloom.typeset.fonts.font_files import faces_in

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


class SystemFonts:
    """The fonts under `folders`, by default the system's and the user's. Scans on first need."""

    def __init__(self, folders: Sequence[Path] | None = None) -> None:
        self._folders = folders

    def faces(self) -> Sequence[tuple[str, hb.Face]]:
        return self._faces

    @cached_property
    def _faces(self) -> list[tuple[str, hb.Face]]:
        folders = _usual_folders() if self._folders is None else self._folders
        found: list[tuple[str, hb.Face]] = []
        for path in dict.fromkeys(path for folder in folders for path in _font_files(folder)):
            try:
                # This maps the file, so only the few tables that are looked at get read.
                blob = hb.Blob.from_file_path(str(path))
            except (hb.HarfBuzzError, UnicodeError):
                continue
            found += ((path.name, face) for face in faces_in(blob))
        return found


def _font_files(folder: Path) -> Iterator[Path]:
    visited = set()
    for parent, children, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(parent)
        if real in visited:
            children.clear()
            continue
        visited.add(real)
        children.sort()
        paths = (Path(parent, name) for name in sorted(names) if name.lower().endswith(_SUFFIXES))
        yield from (path for path in paths if os.path.isfile(path))  # noqa: PTH113  never raises


def _usual_folders() -> list[Path]:
    """The user's own come first."""
    env = os.environ.get
    if sys.platform == "win32":
        local = env("LOCALAPPDATA") or "~/AppData/Local"
        folders = [f"{local}/Microsoft/Windows/Fonts", f"{env('WINDIR') or 'C:/Windows'}/Fonts"]
    elif sys.platform == "darwin":
        folders = ["~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]
        # Where macOS keeps the fonts that it fetches on demand, PingFang among them.
        folders += sorted(map(str, Path("/System/Library/AssetsV2").glob("*MobileAsset_Font*")))
    else:
        shared = (env("XDG_DATA_DIRS") or "").split(":")
        data = [env("XDG_DATA_HOME") or "~/.local/share", *shared, "/usr/local/share", "/usr/share"]
        folders = ["~/.fonts", *(f"{folder}/fonts" for folder in data if folder)]
    # Unlike Path.expanduser, this does not raise for a user with no home.
    return [Path(os.path.expanduser(folder)) for folder in dict.fromkeys(folders)]  # noqa: PTH111
