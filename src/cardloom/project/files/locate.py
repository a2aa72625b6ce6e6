"""From the path that a user gives to the file that holds the script."""

from __future__ import annotations

from fnmatch import fnmatchcase
from pathlib import Path

from cardloom import sheets
from cardloom.project.files.reading import Folder

SCRIPT_SUFFIXES = (".goblin", ".ddd")
BUNDLE_SUFFIX = ".cardgoblin.json"
RULES_FILE = "game.py"


class ProjectNotFoundError(FileNotFoundError):
    """The path is not a project. The message says what would be."""


def find_script(path: Path) -> Path:
    if path.is_dir():
        return path / _choose(path, Folder(path).names())
    if not path.is_file():
        raise ProjectNotFoundError(f"there is no file or folder {path}")
    if not path.name.lower().endswith((*SCRIPT_SUFFIXES, ".json")):
        if path.name.lower().endswith(sheets.SUFFIXES):
            raise ProjectNotFoundError(
                f"{path} is not a project without a script: {_import_it(path)}"
            )
        kinds = ", ".join(SCRIPT_SUFFIXES)
        raise ProjectNotFoundError(
            f"{path} is not a project: give a folder, or a {kinds} or {BUNDLE_SUFFIX} file"
        )
    return path


def _import_it(spreadsheet: Path) -> str:
    words = (
        f'"{each}"' if " " in str(each) else str(each) for each in (spreadsheet, spreadsheet.parent)
    )
    return f"get one that fits the columns with `cardloom import {' '.join(words)}`"


def _choose(folder: Path, names: list[str]) -> str:
    # A Goblin script beside a Dvorak deck is its layout.
    for pattern in ("deck.goblin", "deck.ddd", "*.ddd", "*.goblin", f"*{BUNDLE_SUFFIX}"):
        found = [name for name in names if fnmatchcase(name.lower(), pattern)]
        if len(found) == 1:
            return found[0]
        if found:
            raise ProjectNotFoundError(
                f"{folder.resolve()} holds several scripts ({', '.join(found)}): name one"
            )
    for suffix in SCRIPT_SUFFIXES:
        for name in names:
            if name.lower().endswith(f"{suffix}.txt"):
                cure = f"rename it to deck{suffix}"
                raise ProjectNotFoundError(f"{folder / name} ends in .txt: {cure}")
    cure = "start a deck with `cardloom new my-deck`"
    if data := [name for name in names if name.lower().endswith(sheets.SUFFIXES)]:
        cure = _import_it(folder / data[0])
    if below := min(folder.glob("*/deck.goblin"), default=None):
        cure = f"name a project's folder, such as `{below.parent}`, or {cure}"
    raise ProjectNotFoundError(f"there is no deck.goblin in {folder.resolve()}: {cure}")
