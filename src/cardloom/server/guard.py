"""What every request must pass: a known Host, a matching Origin, the token, a limit on the body.

The token is the first part of the path, `/TOKEN/...`, and pages use relative addresses. A cookie
would be sent to every other server on the same host, whatever its port.
"""

from __future__ import annotations

import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
        "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_TOO_LARGE = "That is more than this server takes at once."


def new_token() -> str:
    return secrets.token_urlsafe(16)


def is_loopback(host: str) -> bool:
    address = _ip_address(host)
    return address.is_loopback if address else host == "localhost"


class Guard:
    """ASGI middleware that passes on only requests from our own pages, mounted under the token."""

    def __init__(
        self, app: ASGIApp, *, token: str, host: str, public_url: str = "", max_bytes: int
    ) -> None:
        self._app = app
        self._token = token
        self._max_bytes = max_bytes
        self._on_network = not is_loopback(host)
        self._host_names = {host.lower()}
        if self._on_network:
            machine = socket.gethostname().lower()
            self._host_names |= {machine, f"{machine}.local"}
        public = urlsplit(public_url.lower())
        self._public_origin = f"{public.scheme}://{public.netloc}" if public_url else None
        if public.hostname:
            self._host_names.add(public.hostname)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app, root = self._app, f"/{self._token}"
        if scope["type"] != "lifespan":
            if rejection := self._rejection(scope):
                app = rejection if scope["type"] == "http" else WebSocketClose()
            elif scope["type"] == "http" and scope["path"] == root:
                app = RedirectResponse(f"{self._token}/")
        await app({**scope, "root_path": root}, self._with_size_limit(receive), _with_headers(send))

    def _rejection(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_known_host(host):
            return PlainTextResponse("This server does not answer to that name.", 403)
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", self._public_origin):
            return PlainTextResponse("Other sites may not use this server.", 403)
        offered = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(offered.encode(errors="replace"), self._token.encode()):
            return PlainTextResponse("Open the whole address that cardloom printed.", 403)
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > self._max_bytes:
            return PlainTextResponse(_TOO_LARGE, 413)
        return None

    def _is_known_host(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        # DNS rebinding needs a host name, so any numeric address is safe.
        numeric = self._on_network and _ip_address(name) is not None
        return numeric or is_loopback(name) or name in self._host_names

    def _with_size_limit(self, receive: Receive) -> Receive:
        received = 0

        async def with_size_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._max_bytes:
                raise HTTPException(413, _TOO_LARGE)
            return message

        return with_size_limit


def _with_headers(send: Send) -> Send:
    async def with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(SECURITY_HEADERS)
            headers.setdefault("cache-control", "no-cache")
        await send(message)

    return with_headers


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
