"""One connection. Sending only queues, so that a slow reader holds up nobody."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from cardloom.server.table import limits

_encode = json.JSONEncoder(separators=(",", ":"), default=str, check_circular=False).encode


class Client:
    def __init__(self, secret: str, *, host: bool) -> None:
        self.secret = secret
        self.host = host
        self.scene: dict[str, Any] | None = None
        """What its page now shows, so that only changes need be sent."""
        self.room: dict[str, Any] | None = None
        self.fault = ""
        self.carrying = False
        self.draft = ""
        """The address of the last card previewed for it."""
        self._dropped = asyncio.Event()
        self._outbox: deque[str] = deque()
        self._hung_up = False
        self._unread = 0
        self._news = asyncio.Event()

    def send(self, kind: str, /, **fields: object) -> None:
        if self._unread > limits.MAX_UNREAD_BYTES:
            self._dropped.set()
            return
        text = _encode({"type": kind, **fields})
        self._unread += len(text)
        self._outbox.append(text)
        self._news.set()

    def dismiss(self, reason: str) -> None:
        self.send("goodbye", reason=reason)
        self.hang_up()

    def hang_up(self) -> None:
        self._hung_up = True
        self._news.set()

    async def wait_until_dropped(self) -> None:
        """Ends if it falls too far behind. Its page will reconnect and start afresh."""
        await self._dropped.wait()

    async def deliver(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Write what is queued, until it is hung up on."""
        while await self._news.wait():
            while self._outbox:
                text = self._outbox.popleft()
                self._unread -= len(text)
                await write(text)
            if self._hung_up:
                return
            self._news.clear()
