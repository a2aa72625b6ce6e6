"""SVG images by address, in an LRU cache."""

from __future__ import annotations

import asyncio
import gzip
import hashlib
import secrets
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final

MAX_BYTES: Final = 96 * 2**20


class ImageCache:
    """Use it on one thread, or from one event loop."""

    def __init__(self) -> None:
        self._images: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0
        self._recipes: dict[str, Callable[[], str]] = {}
        self._drawing: dict[str, asyncio.Task[bytes]] = {}
        # One thread, because typesetting keeps caches.
        self._thread = ThreadPoolExecutor(1, "images")

    def put(self, svg: str) -> str:
        """Keep an image for `get`, at an address that is a hash of it."""
        data = svg.encode(errors="replace")
        address = f"picture/{hashlib.sha256(data).hexdigest()[:24]}"
        self._store(address, data)
        return address

    def get(self, address: str) -> bytes | None:
        if address in self._images:
            self._images.move_to_end(address)
        return self._images.get(address)

    def put_secret(self, draw: Callable[[], str], address: str = "") -> str:
        """Offer an image to `gzipped`, at an unguessable address: a new one unless given.

        It is drawn when it is first fetched, and again if it has been evicted.
        """
        address = address or f"pictures/{secrets.token_hex(12)}.svg"
        self._recipes[address] = draw
        return address

    async def gzipped(self, name: str) -> bytes | None:
        address = f"pictures/{name}.svg"
        if address not in self._recipes:
            return None
        if data := self.get(address):
            return data
        if address not in self._drawing:
            self._drawing[address] = asyncio.create_task(
                self._draw(address, self._recipes[address])
            )
        return await asyncio.shield(self._drawing[address])

    def remove(self, address: str) -> None:
        self._recipes.pop(address, None)
        self._size -= len(self._images.pop(address, b""))

    async def run(self, job: Callable[[], bytes]) -> bytes:
        """Do some typesetting on the thread that draws."""
        return await asyncio.wrap_future(self._thread.submit(job))

    async def _draw(self, address: str, draw: Callable[[], str]) -> bytes:
        try:
            data = await self.run(lambda: gzip.compress(draw().encode(), 4))
        finally:
            del self._drawing[address]
        self._store(address, data)
        return data

    def _store(self, address: str, data: bytes) -> None:
        self._size += len(data) - len(self._images.pop(address, b""))
        self._images[address] = data
        while self._size > MAX_BYTES and len(self._images) > 1:
            self._size -= len(self._images.popitem(last=False)[1])
