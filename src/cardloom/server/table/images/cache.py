"""Pictures at addresses that only those who were shown them can know."""

from __future__ import annotations

import asyncio
import gzip
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import PurePosixPath


class ImageCache:
    """Pictures by random address. Each is drawn once, off the event loop, when first fetched."""

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[], str]] = {}
        self._drawn: dict[str, Future[bytes]] = {}
        # One thread, because typesetting keeps caches.
        self._thread = ThreadPoolExecutor(1, "pictures")

    def put(self, draw: Callable[[], str]) -> str:
        name = secrets.token_hex(12)
        self._waiting[name] = draw
        return f"pictures/{name}.svg"

    def is_drawn(self, address: str) -> bool:
        return PurePosixPath(address).stem in self._drawn

    def remove(self, address: str) -> None:
        self._waiting.pop(PurePosixPath(address).stem, None)
        self._drawn.pop(PurePosixPath(address).stem, None)

    async def run(self, job: Callable[[], bytes]) -> bytes:
        """Do other typesetting on the same thread."""
        return await asyncio.wrap_future(self._thread.submit(job))

    async def gzipped(self, name: str) -> bytes | None:
        if draw := self._waiting.pop(name, None):
            self._drawn[name] = self._thread.submit(lambda: gzip.compress(draw().encode(), 4))
        drawn = self._drawn.get(name)
        return await asyncio.shield(asyncio.wrap_future(drawn)) if drawn else None
