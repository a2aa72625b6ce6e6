"""What the rooms of one server share."""

from __future__ import annotations

import asyncio
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from cardloom.games.capabilities import capabilities
from cardloom.images.cache import ImageCache
from cardloom.server.serving import Server
from cardloom.server.table.protocol.room import InvitationInfo
from cardloom.server.table.rooms.store import Store
from cardloom.table import Game

_MAX_BOT_THREADS: Final = 6
"""More would take the interpreter from the event loop for longer."""


@dataclass
class Services:
    store: Store
    server: Server
    complain: Callable[[str], None]
    evict: Callable[[str], object]
    """Drops a room from memory, given its id."""
    images: ImageCache = field(default_factory=ImageCache)
    bot_threads: asyncio.Semaphore = field(
        default_factory=partial(asyncio.Semaphore, _MAX_BOT_THREADS)
    )
    bot_seconds: float = 0.8
    _last_complaint: str = ""

    def report(self, text: str) -> None:
        if text != self._last_complaint:
            self._last_complaint = text
            self.complain(text)

    def bot_for_open_seat(self, game: Game) -> str:
        """None if friends can come, which they cannot to a server that is not shared."""
        is_alone = capabilities(game).lists_moves and not self.server.shared_addresses()
        return game.opponent if is_alone else ""

    def invitation(self, room: str) -> InvitationInfo:
        shared = self.server.shared_addresses()
        url = f"{shared[0] if shared else self.server.address}?room={room}"
        return InvitationInfo(url, self.images.put_secret(partial(_qr_code, url)), local=not shared)


def _qr_code(url: str) -> str:
    import segno

    out = io.BytesIO()
    segno.make_qr(url).save(out, "svg", light="#fff", omitsize=True, xmldecl=False)
    return out.getvalue().decode()
