"""Reading a project's folder, and nothing outside it."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from cardloom.deck.problems import Problem, ProblemError, Span, Speller

MAX_FILE_SIZE = 256 * 2**20
# Editors' lock files and hidden files lie beside the real ones.
_IGNORED_PREFIXES = (".", "~$")
_IGNORED_NAMES = ("thumbs.db", "desktop.ini")
_MAX_LISTED_DEPTH = 16


def file_error(file: str, message: str, fix: str = "", code: str = "F001") -> ProblemError:
    return ProblemError(Problem(code, message, fix, Span(file)))


class Folder:
    """A deck may come from a stranger, so every read is held to the folders allowed."""

    def __init__(self, root: Path, also_allowed: Iterable[Path] = ()) -> None:
        self.root = root.resolve()
        self.allowed = [self.root, *(folder.resolve() for folder in also_allowed)]
        self._speller = Speller()

    def read(self, name: str, limit: int = MAX_FILE_SIZE) -> bytes:
        """Read the file at `name`, a path from the root, or raise ProblemError."""
        try:
            path = self.resolve(name)
            if not path.is_file():
                # A Mac decomposes the accents in a name, and Git or a zip may compose them again.
                known = self.names(Path(name).parent.as_posix())
                alike = [each for each in known if normalize("NFC", each) == normalize("NFC", name)]
                if not alike or not (path := self.resolve(alike[0])).is_file():
                    raise self._missing(name, known)
            if path.stat().st_size > limit:
                raise _too_large(name, limit)
            return path.read_bytes()
        except (OSError, ValueError, RuntimeError) as error:
            reason = getattr(error, "strerror", None) or error
            fix = "if another program has it open, close it there"
            raise file_error(name, f"the file cannot be read: {reason}", fix) from None

    def _missing(self, name: str, known: Iterable[str]) -> ProblemError:
        return file_error(name, "there is no such file", self._speller.did_you_mean(name, known))

    def resolve(self, name: str) -> Path:
        """Where the file really is. Raises ProblemError if that is outside the folders allowed."""
        path = self.root / name.replace("\\", "/")
        # Even resolving a network path would make Windows sign in to that host.
        if any(path.drive.casefold() == folder.drive.casefold() for folder in self.allowed):
            path = path.resolve()
        if not any(path.is_relative_to(folder) for folder in self.allowed):
            fix = f"copy it in, or pass --allow-folder {path.parent}"
            raise file_error(name, "the file is outside the project's folder", fix)
        return path

    def names(self, folder: str = ".") -> list[str]:
        """The files directly in a folder, as paths from the root. One outside has none."""
        entries = self._entries(folder) if self._may_list(folder) else []
        return [name for name, is_folder in entries if not is_folder]

    def _may_list(self, folder: str) -> bool:
        try:
            self.resolve(folder)
        except (ProblemError, OSError, ValueError, RuntimeError):
            return False
        return True

    def walk(self, folder: str, depth: int = 8) -> Iterator[str]:
        """The files in and below a top-level folder, whatever the case of its name."""
        for name, is_folder in self._entries("."):
            if is_folder and name.casefold() == folder:
                yield from self._below(name, depth)

    def _below(self, folder: str, depth: int) -> Iterator[str]:
        entries = self._entries(folder)
        yield from (name for name, is_folder in entries if not is_folder)
        for name, is_folder in entries:
            if is_folder and depth and not self._is_link(name):
                yield from self._below(name, depth - 1)

    def _is_link(self, name: str) -> bool:
        return (self.root / name).is_symlink()

    def _entries(self, folder: str) -> list[tuple[str, bool]]:
        try:
            prefix = "" if folder == "." else f"{folder}/"
            with os.scandir(self.root / folder) as entries:
                return sorted(
                    (prefix + entry.name, entry.is_dir())
                    for entry in entries
                    if not entry.name.startswith(_IGNORED_PREFIXES)
                    and entry.name.casefold() not in _IGNORED_NAMES
                )
        except OSError:
            return []


class MemoryFolder(Folder):
    """Files by their paths from the root. It never touches the disk."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.root = Path()
        self._files = files
        self._speller = Speller()

    def read(self, name: str, limit: int = MAX_FILE_SIZE) -> bytes:
        data = self._files.get(posixpath.normpath(name.replace("\\", "/")))
        if data is None:
            raise self._missing(name, self._files)
        if len(data) > limit:
            raise _too_large(name, limit)
        return data

    def _may_list(self, folder: str) -> bool:
        return True

    def _is_link(self, name: str) -> bool:
        return False

    def _entries(self, folder: str) -> list[tuple[str, bool]]:
        return sorted(self._listings.get(folder, ()))

    @cached_property
    def _listings(self) -> dict[str, set[tuple[str, bool]]]:
        """What lies directly in each folder."""
        listings: dict[str, set[tuple[str, bool]]] = {}
        for file in self._files:
            names = list(accumulate(file.split("/", _MAX_LISTED_DEPTH), "{}/{}".format))
            for folder, name in zip([".", *names], names, strict=False):
                listings.setdefault(folder, set()).add((name, name != file))
        return listings


def _too_large(name: str, limit: int) -> ProblemError:
    return file_error(name, f"the file is over the limit of {limit // 2**20} MiB")
