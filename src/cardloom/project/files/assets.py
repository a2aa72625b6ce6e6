"""A project's art, by the names that scripts and cells use."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import PurePosixPath

from cardloom.deck.problems import Problem, Span
from cardloom.project.files.reading import Folder

MIME_TYPES = {
    ".png": "image/png",
    **dict.fromkeys((".jpg", ".jpeg", ".jfif"), "image/jpeg"),
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
    ".gif": "image/gif",
    ".bmp": "image/bmp",
    **dict.fromkeys((".tif", ".tiff"), "image/tiff"),
}
PICTURE_SUFFIXES = tuple(MIME_TYPES)
FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")

Reader = Callable[[], bytes]


class Assets(Collection[str]):
    """`spellings` maps other ways to write a name, as `_normalized` gives them, to that name.

    `files` gives the path from the project's root of each asset that is a file.
    """

    def __init__(
        self,
        readers: Mapping[str, Reader],
        spellings: Mapping[str, str] | None = None,
        files: Mapping[str, str] | None = None,
    ) -> None:
        self._readers = readers
        self._spellings = spellings or {}
        self.files = files or {}

    def joined(self, readers: Mapping[str, Reader], files: Mapping[str, str]) -> Assets:
        return Assets({**self._readers, **readers}, self._spellings, {**self.files, **files})

    def canonical(self, name: str) -> str | None:
        return name if name in self._readers else self._spellings.get(_normalized(name))

    def ambiguous_matches(self, name: str) -> list[str]:
        """The pictures in subfolders that a bare name or file name could mean."""
        bare = _normalized(name)
        stems = {bare, PurePosixPath(bare).stem} if "/" not in bare else set()
        return [
            each for each in self if "/" in each and _normalized(each).rpartition("/")[2] in stems
        ]

    def read(self, name: str) -> bytes:
        """Read by canonical name, or raise ProblemError."""
        return self._readers[name]()

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.canonical(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)


def find_assets(folder: Folder, files: Iterable[str]) -> tuple[Assets, list[Problem]]:
    """Name each picture by its stem. One whose stem is shared keeps its path within assets/."""
    paths = {file: PurePosixPath(file.partition("/")[2]) for file in files}
    paths = {file: path for file, path in paths.items() if path.suffix.lower() in PICTURE_SUFFIXES}
    ambiguous = _ambiguous(paths.values())
    chosen: dict[str, str] = {}
    spellings: dict[str, str] = {}
    problems = []
    for file, path in paths.items():
        forms = [path.stem, path.with_suffix("").as_posix(), path.as_posix()]
        free = (form for form in forms if form not in chosen and _normalized(form) not in ambiguous)
        name = next(free, file)
        if name not in forms[:2]:
            message = f"`asset:{forms[1]}` means {chosen[forms[1]]}, not this file"
            fix = f"remove one of the two, or write `asset:{name}`"
            problems.append(Problem("F004", message, fix, Span(file)))
        chosen[name] = file
        for form in (*forms, path.name):
            if _normalized(form) not in ambiguous:
                spellings.setdefault(_normalized(form), name)
    readers: dict[str, Reader] = {name: partial(folder.read, file) for name, file in chosen.items()}
    return Assets(readers, spellings, chosen), problems


def _ambiguous(paths: Iterable[PurePosixPath]) -> set[str]:
    """Bare names that several subfolders use. A file directly in assets/ settles the matter."""
    folders_of: dict[str, set[tuple[str, ...]]] = {}
    for path in paths:
        for form in (path.stem, path.name):
            folders_of.setdefault(_normalized(form), set()).add(path.parent.parts)
    return {form for form, folders in folders_of.items() if len(folders) > 1 and () not in folders}


def _normalized(name: str) -> str:
    """A deck must build alike on every system, so letter case and Unicode form do not count."""
    return unicodedata.normalize("NFC", name).strip().replace("\\", "/").casefold()
