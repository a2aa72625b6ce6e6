"""A limit on one connection's WebSocket messages, which applies before they are buffered."""

from __future__ import annotations

from typing import Final

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

_EXTENSION: Final = "cardloom.connection"


class AdjustableLimitProtocol(WebSocketsSansIOProtocol):
    """ASGI has one limit for a whole server, so the app is handed the parser that enforces it."""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if scope := getattr(self, "scope", None):
            scope["extensions"][_EXTENSION] = {"parser": self.conn}


def allow_large_messages(scope: Scope, max_bytes: int) -> None:
    scope["extensions"][_EXTENSION]["parser"].max_message_size = max_bytes
