"""Listening on a port and running an app there, behind the guard."""

from __future__ import annotations

import errno
import os
import socket
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from cardloom.server.event_loop import UVICORN_LOOP
from cardloom.server.guard import Guard, is_loopback, new_token
from cardloom.server.message_limit import AdjustableLimitProtocol

LOOPBACK = "127.0.0.1"
_EVERYWHERE = {"0.0.0.0": LOOPBACK, "::": "::1"}
_GRACE_SECONDS = 2


class Server:
    """A port, bound at once, so that its addresses work from the moment they are known.

    Port 0 takes `preferred_port` if that is free, else any. `public_url` is where a proxy or
    tunnel offers this server. `max_bytes` bounds a request's body and a WebSocket message.
    """

    def __init__(
        self,
        host: str = LOOPBACK,
        port: int = 0,
        *,
        preferred_port: int = 0,
        token: str = "",
        public_url: str = "",
        max_bytes: int = 64 * 1024,
    ) -> None:
        try:
            self._socket = _listen(host, port or preferred_port)
        except OSError:
            if port or not preferred_port:
                raise
            self._socket = _listen(host, 0)
        self.port: int = self._socket.getsockname()[1]
        self.token = token or new_token()
        self._host = host
        self._public_url = public_url.rstrip("/")
        self._max_bytes = max_bytes

    @property
    def address(self) -> str:
        """Where this machine's browser finds the page. It ends in a slash."""
        return self._address(_EVERYWHERE.get(self._host, self._host))

    def shared_addresses(self) -> list[str]:
        """Where other machines find it, the likeliest first."""
        public = [f"{self._public_url}/{self.token}/"] if self._public_url else []
        if self._host in _EVERYWHERE:
            return public + [self._address(host) for host in _network_hosts()]
        return public if is_loopback(self._host) else [*public, self.address]

    def run(self, app: ASGIApp, *, browser: bool, addresses: Sequence[str] = ()) -> None:
        """Print the addresses, open the first, and serve until Ctrl-C."""
        addresses = addresses or list(dict.fromkeys([self.address, *self.shared_addresses()]))
        with suppress(KeyboardInterrupt), self._socket:
            server = self._uvicorn(app)
            print(*addresses, sep="\n", flush=True)
            if browser:
                # A terminal browser would hold this thread until it is closed.
                threading.Thread(target=webbrowser.open, args=addresses[:1], daemon=True).start()
            server.run([self._socket])

    @contextmanager
    def running(self, app: ASGIApp) -> Iterator[Server]:
        """Serve from another thread for the length of a `with` block."""
        server = self._uvicorn(app)
        thread = threading.Thread(target=server.run, args=([self._socket],), daemon=True)
        thread.start()
        try:
            yield self
        finally:
            server.should_exit = True
            thread.join()
            self._socket.close()

    def _address(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{self.token}/"

    def _uvicorn(self, app: ASGIApp) -> uvicorn.Server:
        guarded = Guard(
            app,
            token=self.token,
            host=self._host,
            public_url=self._public_url,
            max_bytes=self._max_bytes,
        )
        config = uvicorn.Config(
            guarded,
            loop=UVICORN_LOOP,
            ws=AdjustableLimitProtocol,
            ws_max_size=self._max_bytes,
            ws_per_message_deflate=False,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        return uvicorn.Server(config)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only for sockets that name their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            state = "in use" if error.errno == errno.EADDRINUSE else "not open to you"
            raise OSError(f"port {port} is {state}; choose another, or leave out --port") from None
        raise OSError(f"`{host}` is not an address of this machine; try 0.0.0.0") from None
    return listener


def _network_hosts() -> list[str]:
    hosts = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    usable = {h for h in hosts if isinstance(h, str) and not h.startswith(("127.", "169.254."))}
    # Home networks first: the other private ranges are often a VPN's or a container's.
    return sorted(usable, key=lambda host: (not host.startswith("192.168."), host))
