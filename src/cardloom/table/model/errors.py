"""Why a move or a saved game was not taken."""

from __future__ import annotations

import traceback
from collections.abc import Collection
from pathlib import Path
from sysconfig import get_path

from cardloom.deck.problems import did_you_mean


class Refusal(Exception):  # noqa: N818
    """A move is not allowed. Nothing has changed."""

    def __init__(self, reason: str, code: str = "not_legal") -> None:
        super().__init__(reason, code)
        self.reason = reason
        self.code = code

    def __str__(self) -> str:
        return self.reason


class RulesError(Exception):
    """A game's own code raised. Nothing has changed, and the message says where to look."""


class SaveError(ValueError):
    """A saved game cannot be resumed."""


def no_such_stack(name: object, names: Collection[str]) -> KeyError:
    fix = did_you_mean(str(name), names, f"there are {', '.join(names)}")
    if f"{name}0" in names:
        fix = f'a seat\'s own is ["{name}", seat]'
    return KeyError(f"there is no stack {name!r}; {fix}")


def blame(error: Exception) -> RulesError:
    """Point at the innermost line that the game's author wrote."""
    if isinstance(error, RulesError):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not _is_library(Path(frame.filename))]
    detail = error.args[0] if isinstance(error, KeyError) and error.args else error
    message = f"{type(error).__name__}: {detail}"
    if isinstance(error, SyntaxError) and error.filename:
        message = f"{Path(error.filename).name}, line {error.lineno}: SyntaxError: {error.msg}"
    elif theirs:
        frame = theirs[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}, in {frame.name}"
        message = f"{place}: {message}" + (f"\n    {frame.line}" if frame.line else "")
    blamed = RulesError(message)
    blamed.__cause__ = error
    return blamed


def _is_library(file: Path) -> bool:
    standard = file.is_relative_to(get_path("stdlib")) and "site-packages" not in file.parts
    package = Path(__file__).parents[2]
    is_game = file.is_relative_to(package / "games") or file.is_relative_to(package / "templates")
    return (
        standard
        or file.name.startswith(("<frozen", "<string"))
        or (package in file.parents and not is_game)
    )
