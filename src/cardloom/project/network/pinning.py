"""urllib3, connecting only to addresses that were checked, and only until a deadline.

A deck may come from a stranger, so a URL must not reach the user's own network. A name is looked
up once for each connection, so neither a redirect nor DNS rebinding gets round the check.
"""

from __future__ import annotations

import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from string import punctuation
from typing import Any
from urllib.parse import quote

import truststore
from urllib3 import HTTPConnectionPool, HTTPResponse, PoolManager
from urllib3.connection import HTTPConnection, HTTPSConnection


class PrivateHostError(Exception):
    """The host, which is the argument, has no public address."""


class PinnedPools(PoolManager):
    """The connections of one download. Leaving its `with` block closes them all."""

    def __init__(self, *, seconds: float, silence: float, allow_private_hosts: bool) -> None:
        super().__init__(
            timeout=silence, ssl_context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        )
        self._deadline = time.monotonic() + seconds
        self._silence = silence
        self._allow_private_hosts = allow_private_hosts
        self._cleanup = ExitStack()

    def __exit__(self, *error: Any) -> Any:
        self.clear()
        self._cleanup.close()

    def connection_from_context(self, request_context: dict[str, Any]) -> HTTPConnectionPool:
        pool = super().connection_from_context(request_context)
        pool.ConnectionCls = _PinnedHTTPS if pool.scheme == "https" else _PinnedHTTP
        pool.conn_kw["open_socket"] = self._open_socket
        return pool

    def _open_socket(self, host: str, port: int) -> socket.socket:
        failure: Exception = PrivateHostError(host)
        for entry in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM):
            address = str(entry[4][0])
            if not (self._allow_private_hosts or is_public_address(address)):
                continue
            timeout = min(self._silence, self._deadline - time.monotonic())
            if timeout <= 0:
                raise TimeoutError
            try:
                connection = socket.create_connection((address, port), timeout)
            except OSError as error:
                failure = error
            else:
                self._cleanup.enter_context(_shut_down_at(self._deadline, connection))
                return connection
        raise failure


class _PinnedHTTP(HTTPConnection):
    def __init__(self, *, open_socket: Callable[[str, int], socket.socket], **options: Any) -> None:
        super().__init__(**options)
        self._open_socket = open_socket

    def _new_conn(self) -> socket.socket:
        return self._open_socket(self.host, self.port)

    def getresponse(self) -> HTTPResponse:  # type: ignore[override]
        response = super().getresponse()
        if location := response.get_redirect_location():
            # urllib3 would encode raw UTF-8 twice, sleep past the deadline, and read the body.
            response.headers["Location"] = quote(location, punctuation, encoding="latin-1")
            response.headers.discard("Retry-After")
            response.close()
        return response


class _PinnedHTTPS(_PinnedHTTP, HTTPSConnection):
    pass


def is_public_address(address: str) -> bool:
    """Whether an IP address is on the internet at large, even if wrapped in an IPv6 one."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip in IPv6Network("64:ff9b::/96"):
            ip = IPv4Address(ip.packed[-4:])
        elif wrapped := ip.ipv4_mapped or ip.sixtofour:
            ip = wrapped
        elif ip not in IPv6Network("2000::/3"):
            return False
    return ip.is_global and not ip.is_multicast


@contextmanager
def _shut_down_at(deadline: float, connection: socket.socket) -> Iterator[None]:
    """A socket's own timeout restarts with each byte, so it never stops a trickle."""
    expired = threading.Event()
    with connection.dup() as handle:  # TLS takes the original over.

        def shut_down() -> None:
            expired.set()
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), shut_down)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if expired.is_set():
                raise TimeoutError
