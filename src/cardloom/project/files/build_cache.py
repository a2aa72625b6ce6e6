"""Pictures kept between builds: a file for each, holding a checksum and then the picture.

Writes need no lock. Equal keys hold equal bytes, and a file that is half written, or damaged later,
fails its checksum and is made again.
"""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Final, Self

from isal import isal_zlib

from cardloom.project.files.user_folders import cache_folder

MAX_CACHE_BYTES: Final = 2 << 30


class BuildCache:
    """One build's use of the cache. Leaving it removes the least recently used files."""

    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._max_bytes = max_bytes
        self._used = 0
        self._has_grown = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_grown:
            with suppress(OSError):
                self._evict()

    def has(self, key: str) -> bool:
        return os.access(self._folder / key, os.R_OK)

    def get(self, key: str) -> bytes | None:
        path = self._folder / key
        try:
            with path.open("rb", buffering=0) as file:
                checksum, data = file.read(4), file.readall()
        except OSError:
            return None
        if checksum != _checksum(key, data):
            return None
        self._used += len(data)
        with suppress(OSError):
            os.utime(path)
        return data

    def put(self, key: str, data: bytes) -> None:
        """A build larger than the cache keeps its first part. A full disk only slows the next."""
        if self._used + len(data) > self._max_bytes:
            return
        self._used += len(data)
        with suppress(OSError):
            if not self._has_grown:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._has_grown = True
            with (self._folder / key).open("wb") as file:
                file.writelines((_checksum(key, data), data))

    @cached_property
    def _folder(self) -> Path:
        return cache_folder() / "pictures-v1"

    def _evict(self) -> None:
        files = []
        for path in self._folder.iterdir():
            with suppress(OSError):  # Another build may be evicting too.
                status = path.stat()
                files.append((status.st_mtime_ns, status.st_size, path))
        kept = 0
        for _, size, path in sorted(files, reverse=True):
            kept += size
            if kept > self._max_bytes:
                with suppress(OSError):
                    path.unlink()


def _checksum(key: str, data: bytes) -> bytes:
    return isal_zlib.crc32(data, isal_zlib.crc32(key.encode())).to_bytes(4)
