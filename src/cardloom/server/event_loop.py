"""The server's event loop on Windows.

The default Proactor loop closes the listening socket on any error in `accept`, as when a phone
drops off the network while connecting (CPython issue 93821). The selector loop is no cure: there it
fails at 512 sockets. So the Proactor loop stays, and `accept` is tried again.
"""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any, Final, TypeVar

T = TypeVar("T")

UVICORN_LOOP: Final = f"{__name__}:windows_loop" if sys.platform == "win32" else "auto"
_RETRY_SECONDS = 0.01


async def accept_with_retry(accept: Callable[[socket], Awaitable[T]], listener: socket) -> T:
    """The next connection that succeeds. Raises OSError only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


if sys.platform == "win32":

    class RetryingProactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[Any]:
            return asyncio.create_task(accept_with_retry(super().accept, listener))

    def windows_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(RetryingProactor())
        loop.set_exception_handler(_report_unless_retried)
        return loop

    def _report_unless_retried(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Each `accept` starts a task of asyncio's own, which fails with it and is never awaited.
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)
