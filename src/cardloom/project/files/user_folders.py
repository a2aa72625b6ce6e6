"""Where cardloom keeps what belongs to no project."""

from __future__ import annotations

import hashlib
import os
import re
from pathlib import Path


def cache_folder() -> Path:
    if folder := os.environ.get("CARDLOOM_CACHE"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_cache_path("cardloom", appauthor=False)


def games_folder() -> Path:
    if folder := os.environ.get("CARDLOOM_DATA"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("cardloom", appauthor=False) / "rooms"


def game_stem(game: str, identity: str) -> str:
    """A name for a file there: one that a person can recognise, and that differs by `identity`."""
    stem = re.sub(r"\W+", "-", Path(game).stem, flags=re.ASCII)[:40]
    return f"{stem}-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:8]}"
