"""The pictures beside a spreadsheet that its cells name."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cardloom.project.files.assets import PICTURE_SUFFIXES
from cardloom.project.files.reading import Folder
from cardloom.project.importing.fields import ImportedColumn

MAX_SEARCHED_FOLDERS = 500
_IN_CELL = "asset:picture_"
_NEEDS_NO_FILE = (_IN_CELL, "http://", "https://")


class ArtColumn(NamedTuple):
    field: ImportedColumn
    prefix: str
    """The folders that every cell starts with, and that `assets/` takes the place of."""
    files: dict[str, str]
    """Each picture's path from the spreadsheet, by its path in the project."""
    missing: list[str]


class NearbyPictures:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Squib keeps a game's sheets in data/, and its pictures beside that.
        siblings = ("img", "images", "art") if folder.name == "data" else ()
        self._roots = [folder, *filter(_is_own, (folder.parent / name for name in siblings))]

    def read(self, path: str) -> bytes:
        return Folder(self._folder, self._roots).read(path)

    def find_column(
        self, fields: Sequence[ImportedColumn], title: ImportedColumn | None
    ) -> ArtColumn | None:
        """The column that names the most files; else the titles, if each has a picture."""
        named = [each for each in fields if each.cells and (each.is_files or each.role == "art")]
        in_cells = [each for each in named if any(v.startswith(_IN_CELL) for v in each.values)]
        columns = [art for each in named if (art := self.of(each)).files or each in in_cells]
        if columns:
            return max(columns, key=lambda art: (art.field.role == "art", len(art.files)))
        return art if title and not named and not (art := self.of(title)).missing else None

    def of(self, field: ImportedColumn) -> ArtColumn:
        names = (cell for cell in field.values if not cell.startswith(_NEEDS_NO_FILE))
        cells = sorted({cell.replace("\\", "/").removeprefix("asset:") for cell in names})
        found = {cell: path for cell in cells if (path := self._find(cell))}
        levels = zip(*(cell.split("/")[:-1] for cell in found), strict=False)
        prefix = "".join(f"{names[0]}/" for names in takewhile(lambda n: len(set(n)) == 1, levels))
        files = {}
        for cell, path in found.items():
            name = cell.replace(prefix, "")
            suffix = "" if name.lower().endswith(PICTURE_SUFFIXES) else PurePosixPath(path).suffix
            if not re.search(r'(^|/)[./]|[<>:"|?*]', name):
                files[cell] = f"assets/{name}{suffix}"
        homes = {_key(home): (home, found[cell]) for cell, home in files.items()}
        return ArtColumn(field, prefix, dict(homes.values()), [c for c in cells if c not in files])

    def _find(self, cell: str) -> str | None:
        """The designer's folders may have moved, so less and less of the path has to agree."""
        parts = _key(cell).split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts))[-8:])
        return next((self._paths[each] for each in endings if each in self._paths), None)

    @cached_property
    def _paths(self) -> dict[str, str]:
        """Each picture by every ending of its path, with and without suffix. The nearest wins."""
        paths: dict[str, str] = {}
        waiting = deque(self._roots)
        for _ in range(MAX_SEARCHED_FOLDERS):
            _, folders, files = next(os.walk(folder := waiting.popleft()), ("", [], []))
            waiting += (folder / name for name in sorted(folders) if _is_own(folder / name))
            for file in (folder / name for name in sorted(files)):
                if file.suffix.lower() in PICTURE_SUFFIXES and _is_own(file):
                    path = Path(os.path.relpath(file, self._folder))
                    for parts in (path.parts, path.with_suffix("").parts):
                        for start in range(len(parts)):
                            paths.setdefault(_key("/".join(parts[start:])), path.as_posix())
            if not waiting:
                break
        return paths


def _is_own(path: Path) -> bool:
    return not path.name.startswith(".") and not path.is_symlink()


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
