"""Keeps policies in the user's cache folder. It only ever saves time: a miss trains the same."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

import cardloom
from cardloom.catalog import split_class
from cardloom.learning.policy import Policy
from cardloom.learning.self_play import MAX_MOVE_SECONDS, survey
from cardloom.learning.training import Progress, Rounds, finished, rounds
from cardloom.policies.recipe import Recipe
from cardloom.project.files.user_folders import cache_folder
from cardloom.project.files.writing import write_atomically
from cardloom.table import Game

MAX_POLICIES: Final = 100
"""Past this, those that were used longest ago are deleted."""
_PLAYING_CODE: Final = ("games", "learning", "sentences", "table")


def trained(
    recipe: Recipe,
    seed: str = "1",
    effort: float = 1.0,
    *,
    game: Game | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    move_seconds: float = MAX_MOVE_SECONDS,
) -> Policy:
    """What `train` gives from nothing, on all cores. `game` saves making the recipe's again."""
    steps = cached_rounds(recipe, game or recipe(), seed, effort, jobs, move_seconds)
    return finished(steps, progress)


def cached_rounds(
    recipe: Recipe,
    game: Game,
    seed: str,
    effort: float,
    jobs: int | None,
    move_seconds: float = MAX_MOVE_SECONDS,
) -> Rounds:
    # Random games tell of a change that no file here shows, such as in a library that rules use.
    found = survey(game, seed, move_seconds)
    name = digest(fingerprint(recipe, game), found.digest, seed, float(effort))
    if not (policy := read(name)):
        steps = rounds(game, seed, effort, remake=recipe, jobs=jobs, found=found)
        with closing(steps):
            for policy, done in steps:
                yield policy, done
        assert policy
        if done < 1:  # A move that never ended has cut it short.
            return
        write(name, policy)
    yield policy, 1


def fingerprint(recipe: Recipe, game: Game) -> str:
    """Of the rules' code, their settings and the cells."""
    folder = split_class(recipe.rules)[0].parent if isinstance(recipe.rules, str) else None
    cards = [(card.key, card.name, card.back, sorted(card.cells.items())) for card in game.cards]
    code = [_text_digest(file) for file in _code_in(folder)] if folder else []
    settings = type(game).__name__, game.seats, sorted(game.options.items()), recipe.kit
    return digest(_own_code(), code, settings, cards)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def read(name: str) -> Policy | None:
    """A damaged or outdated file is deleted."""
    path = _path(name)
    with suppress(OSError):
        try:
            policy = Policy.from_bytes(path.read_bytes())
        except ValueError:
            path.unlink()
            return None
        with suppress(OSError):
            path.touch()
        return policy
    return None


def write(name: str, policy: Policy) -> None:
    """A folder that cannot be written only means training again."""
    with suppress(OSError):
        write_atomically(path := _path(name), policy.to_bytes())
        files = sorted(path.parent.glob("*.policy"), key=lambda file: file.stat().st_mtime)
        for file in files[:-MAX_POLICIES]:
            file.unlink()


def _path(name: str) -> Path:
    return cache_folder() / "policies" / f"{name}.policy"


@cache
def _own_code() -> str:
    root = Path(cardloom.__file__).parent
    files = [file for part in _PLAYING_CODE for file in _code_in(root / part)]
    return digest(np.__version__, list(map(_text_digest, files)))


def _code_in(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if path.suffix.lower() == ".py":
                yield path
            elif not path.is_symlink() and path.is_dir() and any(path.glob("__init__.py")):
                yield from _code_in(path)


def _text_digest(file: Path) -> str:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError:
        return ""
