"""The pictures beside a spreadsheet that its cells name."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from PIL import Image

from cardloom.project.files.assets import PICTURE_SUFFIXES
from cardloom.project.files.reading import Folder
from cardloom.project.importing.fields import ImportedColumn

MAX_SEARCHED_FOLDERS = 500
_SAMPLED = 5
_IN_CELL = "asset:picture_"
_NEEDS_NO_FILE = (_IN_CELL, "http://", "https://")


class ArtColumn(NamedTuple):
    field: ImportedColumn
    prefix: str
    """The folders that every cell starts with, and that `assets/` takes the place of."""
    files: dict[str, str]
    """Each picture's path on disk, by its path in the project."""
    missing: list[str]
    similar: list[str]
    """The cells whose picture has another suffix, or other spaces and signs in its name."""
    is_cutout: bool
    """Whether the pictures are figures to show whole, and not scenes that may be cropped."""


class NearbyPictures:
    def __init__(self, folder: Path, *others: Path) -> None:
        self._folder = folder
        # Squib keeps a game's sheets in data/, and its pictures beside that.
        siblings = ("img", "images", "art") if folder.name == "data" else ()
        self._roots = [folder, *others, *filter(_is_own, (folder.parent / n for n in siblings))]

    def read(self, path: str) -> bytes:
        return Folder(self._folder, self._roots).read(path)

    def find_column(
        self, fields: Sequence[ImportedColumn], title: ImportedColumn | None
    ) -> ArtColumn | None:
        """The column that names the most files; else the titles, if most have a picture."""
        named = [each for each in fields if each.cells and (each.is_files or each.role == "art")]
        in_cells = [each for each in named if any(v.startswith(_IN_CELL) for v in each.values)]
        columns = [art for each in named if (art := self.of(each)).files or each in in_cells]
        if columns:
            return max(columns, key=lambda art: (art.field.role == "art", len(art.files)))
        if title is None or any(each.is_files for each in named):
            return None
        art = self.of(title)
        return art if len(art.files) > len(art.missing) else None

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
        sample = [self._is_cutout(path) for path in list(found.values())[:_SAMPLED]]
        similar = [cell for cell in files if _key(cell).split("/")[-1] not in self._paths]
        missing = [cell for cell in cells if cell not in files]
        return ArtColumn(
            field, prefix, dict(homes.values()), missing, similar, 2 * sum(sample) >= len(sample)
        )

    def _is_cutout(self, path: str) -> bool:
        """A drawing, or a picture with see-through parts."""
        # Pillow raises SyntaxError for a PNG whose later chunks are broken.
        damaged = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
        with suppress(*damaged), Image.open(path) as image:
            return (
                image.has_transparency_data
                and image.convert("RGBA").getchannel("A").histogram()[0] > 0
            )
        return True

    def _find(self, cell: str) -> str | None:
        """The designer's folders may have moved, so less and less of the path has to agree."""
        parts = _key(cell).split("/")
        endings = ("/".join(parts[start:]) for start in range(len(parts))[-8:])
        keys = (*endings, _loose(parts[-1]))
        return next((self._paths[each] for each in keys if each in self._paths), None)

    @cached_property
    def _paths(self) -> dict[str, str]:
        """Each picture by every ending of its path, with and without suffix. The nearest wins."""
        paths: dict[str, str] = {}
        waiting = deque((root, root) for root in self._roots)
        for _ in range(MAX_SEARCHED_FOLDERS):
            root, folder = waiting.popleft()
            _, folders, files = next(os.walk(folder), ("", [], []))
            waiting += ((root, folder / name) for name in sorted(folders) if _is_own(folder / name))
            for file in (folder / name for name in sorted(files)):
                if file.suffix.lower() in PICTURE_SUFFIXES and _is_own(file):
                    path = file.relative_to(root.parent)
                    for parts in (path.parts, path.with_suffix("").parts):
                        for start in range(len(parts)):
                            paths.setdefault(_key("/".join(parts[start:])), file.as_posix())
                    paths.setdefault(_loose(_key(file.name)), file.as_posix())
            if not waiting:
                break
        return paths


def _is_own(path: Path) -> bool:
    return not path.name.startswith(".") and not path.is_symlink()


def _loose(key: str) -> str:
    """`Fire Bolt!` names `fire_bolt.png`. The slash keeps these apart from paths."""
    stem = PurePosixPath(key).stem if key.endswith(PICTURE_SUFFIXES) else key
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", stem)))
    return f"/{letters or key}"


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
