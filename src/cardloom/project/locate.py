"""From the path that a user gives to the file that holds the script."""

from __future__ import annotations

from pathlib import Path

from cardloom.project.files import Folder

SCRIPT_SUFFIXES = (".goblin",)
_BUNDLE_SUFFIX = ".cardgoblin.json"


class ProjectNotFoundError(FileNotFoundError):
    """The path is not a project. The message says what would be."""


def find_script(path: Path) -> Path:
    if path.is_dir():
        return path / _choose(path, Folder(path).names())
    if not path.is_file():
        raise ProjectNotFoundError(f"there is no file or folder {path}")
    if not path.name.lower().endswith((*SCRIPT_SUFFIXES, ".json")):
        kinds = ", ".join(SCRIPT_SUFFIXES)
        raise ProjectNotFoundError(
            f"{path} is not a project: give a folder, or a {kinds} or {_BUNDLE_SUFFIX} file"
        )
    return path


def _choose(folder: Path, names: list[str]) -> str:
    for endings in (("deck.goblin",), SCRIPT_SUFFIXES, (_BUNDLE_SUFFIX,)):
        found = [name for name in names if _matches(name.lower(), endings)]
        if len(found) == 1:
            return found[0]
        if found:
            raise ProjectNotFoundError(
                f"{folder.resolve()} holds several scripts ({', '.join(found)}): name one"
            )
    if misnamed := [name for name in names if name.lower().endswith(".goblin.txt")]:
        raise ProjectNotFoundError(f"{folder / misnamed[0]} ends in .txt: rename it to deck.goblin")
    raise ProjectNotFoundError(
        f"there is no deck.goblin in {folder.resolve()}: start a deck with `cardloom new my-deck`"
    )


def _matches(name: str, patterns: tuple[str, ...]) -> bool:
    """A pattern is a suffix if it starts with a dot, else a whole name."""
    return any(name.endswith(each) if each[0] == "." else name == each for each in patterns)
