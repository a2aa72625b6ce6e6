"""Saved copies of downloads: one file for each, holding the body's SHA-256 and then the body."""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardloom.project.files.user_folders import cache_folder
from cardloom.project.files.writing import write_atomically

VERSION = 2
"""Version 1 holds the body alone, so damage to it cannot be seen."""


def has(key: str) -> bool:
    """Whether there is a copy with a checksum, sound or not."""
    return os.access(_path(key), os.R_OK)


def read(key: str) -> bytes | None:
    """None if there is no copy, or it is damaged."""
    try:
        if not has(key):
            return _path(key, 1).read_bytes()
        with _path(key).open("rb") as file:
            checksum, body = file.read(sha256().digest_size), file.read()
    except OSError:
        return None
    return body if sha256(body).digest() == checksum else None


def why_missing(key: str) -> str:
    return "has a damaged saved copy" if has(key) else "has no saved copy"


def saved_at(key: str) -> float:
    return _path(key, VERSION if has(key) else 1).stat().st_mtime


def write(key: str, body: bytes) -> bool:
    """Whether the copy was saved."""
    try:
        write_atomically(_path(key), sha256(body).digest() + body)
    except OSError:
        return False
    with suppress(OSError):
        _path(key, 1).unlink()
    return True


def _path(key: str, version: int = VERSION) -> Path:
    name = sha256(key.encode(errors="backslashreplace")).hexdigest()
    return cache_folder() / f"downloads-v{version}" / name
