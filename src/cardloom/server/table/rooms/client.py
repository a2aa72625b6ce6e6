"""One connection. Sending only queues, so that a slow reader holds up nobody."""

from __future__ import annotations

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable

import msgspec

from cardloom.server.table import limits
from cardloom.server.table.protocol.room import RoomInfo
from cardloom.server.table.protocol.scene import SceneInfo, StackInfo
from cardloom.server.table.protocol.server_messages import GoodbyeMessage, IdChanges, ServerMessage


def _to_builtin(value: object) -> object:
    """Rules may give any value. A subclass of a number, such as NumPy's, stays a number."""
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return str(value)


_encoder = msgspec.json.Encoder(enc_hook=_to_builtin)


class Client:
    def __init__(self, secret: str, *, host: bool) -> None:
        self.secret = secret
        self.host = host
        self.scene: tuple[dict[str, StackInfo], IdChanges, SceneInfo] | None = None
        """What its page now shows, so that only changes need be sent."""
        self.room: RoomInfo | None = None
        self.fault = ""
        self.dragging = False
        self.pointing = False
        self.draft = ""
        """The address of the last card previewed for it."""
        self._dropped = asyncio.Event()
        self._outbox: deque[str] = deque()
        self._closed = False
        self._unread = 0
        self._wakeup = asyncio.Event()

    def send(self, message: ServerMessage) -> None:
        if self._unread > limits.MAX_UNREAD_BYTES:
            self._dropped.set()
            return
        try:
            text = _encoder.encode(message).decode()
        except UnicodeEncodeError:  # Only `json` escapes a lone surrogate.
            text = json.dumps(msgspec.to_builtins(message, enc_hook=_to_builtin))
        self._unread += len(text)
        self._outbox.append(text)
        self._wakeup.set()

    def dismiss(self, reason: str) -> None:
        self.send(GoodbyeMessage(reason))
        self.close()

    def close(self) -> None:
        self._closed = True
        self._wakeup.set()

    async def wait_until_dropped(self) -> None:
        """Ends if it falls too far behind. Its page will reconnect and start afresh."""
        await self._dropped.wait()

    async def write_loop(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Write what is queued, until it is closed."""
        while await self._wakeup.wait():
            while self._outbox:
                text = self._outbox.popleft()
                self._unread -= len(text)
                await write(text)
            if self._closed:
                return
            self._wakeup.clear()
