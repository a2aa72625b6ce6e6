"""What a project is made from, wherever it is kept."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from cardloom.deck.problems import Problem
from cardloom.deck.rows import Schema, Sheet
from cardloom.goblin import Source
from cardloom.project.files.assets import Assets
from cardloom.project.files.reading import Folder
from cardloom.project.settings.file import Settings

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
    problems: Sequence[Problem] = ()
    sheet_names: Sequence[str] = ()
    """The sheets that are known to have rows somewhere, declared or not."""
    texts_read: list[str] = field(default_factory=list)
    """The scripts and `.ddd` files read so far. It grows as includes are followed."""
