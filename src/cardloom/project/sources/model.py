"""What a project is made from, wherever it is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from cardloom.deck.problems import Problem
from cardloom.deck.rows import Schema, Sheet
from cardloom.goblin import Source
from cardloom.project.files.assets import Assets
from cardloom.project.files.reading import Folder
from cardloom.project.settings.file import Settings
from cardloom.project.variants import Variant

ReadSheet = Callable[[Schema, Sequence[Schema]], tuple[Sheet, Sequence[Problem]]]
"""Given one sheet and all that are in use, finds its rows or raises ProblemError."""


@dataclass(frozen=True, kw_only=True)
class Sources:
    name: str
    folder: Folder
    main_file: str
    """The script or `.ddd` file that the project starts from."""
    script: Source
    include: Callable[[str, str], Source]
    read_sheet: ReadSheet
    assets: Assets
    fonts: Mapping[str, bytes] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    variant: Variant = field(default_factory=Variant)
    problems: Sequence[Problem] = ()
    sheet_names: Sequence[str] = ()
    """The sheets that are known to have rows somewhere, declared or not."""
    texts_read: list[str] = field(default_factory=list)
    """The scripts and `.ddd` files read so far. It grows as includes are followed."""

    def with_pictures(self, sheets: Iterable[Sheet], *, as_files: bool = False) -> Sources:
        """With the pictures in cells as assets; for a bundle, as if they lay in assets/."""
        found = {PurePosixPath(f): data for sheet in sheets for f, data in sheet.pictures.items()}
        readers = {file.stem: partial(bytes, data) for file, data in found.items()}
        files = {file.stem: f"assets/{file}" for file in found if as_files}
        return replace(self, assets=self.assets.joined(readers, files)) if found else self
