"""Fetches a deck's URLs within limits, and keeps copies on disk.

A deck may come from a stranger, so a URL must not reach the user's own network.
"""

from __future__ import annotations

import hashlib
import os
import re
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple
from urllib.parse import SplitResult, quote, urljoin, urlsplit

if TYPE_CHECKING:
    from http.client import HTTPResponse
    from socket import socket

MAX_BYTES: Final = 100 << 20
MAX_SECONDS: Final = 60.0
MAX_SILENCE_SECONDS: Final = 15.0
MAX_REDIRECTS: Final = 8

_AT_ONCE = 6
_PORTS = {"http": 80, "https": 443}
_URL_PUNCTUATION = "%/:?#[]@!$&'()*+,;="
_HEADERS = {"User-Agent": "cardloom", "Accept": "*/*", "Connection": "close"}
_WEB_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body)\b", re.IGNORECASE)
_SAVE_IT = "save the file in the project instead"


class DownloadError(Exception):
    """A URL cannot be fetched. The message says why, and gives the cure."""


class Response(NamedTuple):
    body: bytes
    content_type: str

    @property
    def is_web_page(self) -> bool:
        """Servers mislabel files, so the content counts for more than the label."""
        start = self.body[:1024].lstrip(b"\xef\xbb\xbf \t\r\n")
        before_svg, svg, _ = start.partition(b"<svg")
        labelled = self.content_type == "text/html" and not svg
        return start.startswith(b"<") and (labelled or bool(_WEB_PAGE.search(before_svg)))


class Downloader:
    """The downloads of one run: a saved copy comes first, and a failed URL is not tried again."""

    def __init__(self, *, offline: bool = False, allow_private_hosts: bool = False) -> None:
        self.offline = offline
        self.allow_private_hosts = allow_private_hosts
        self._cache = DownloadCache()
        self._failures: dict[str, str] = {}
        self._unsaved: dict[str, bytes] = {}

    def get(self, url: str) -> bytes:
        if url in self._failures:
            raise DownloadError(self._failures[url])
        if body := self._unsaved.get(url) or self._cache.read(url):
            return body
        try:
            body = self._download(url)
        except DownloadError as error:
            self._failures[url] = str(error)
            raise
        if not self._cache.write(url, body):
            self._unsaved[url] = body
        return body

    def has_answer(self, url: str) -> bool:
        """Whether `get` would return or raise without waiting for the network."""
        return self.offline or url in self._failures or url in self._unsaved or url in self._cache

    def prefetch(self, urls: Iterable[str]) -> None:
        """Fetch a few at once. A failure is kept for `get` to raise."""
        missing = [url for url in dict.fromkeys(urls) if url not in self._cache]
        if missing:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(_AT_ONCE) as pool:
                list(pool.map(self._try, missing))

    def afresh(self, url: str) -> Response:
        """Pass over any saved copy, for what may have changed."""
        return fetch(url, allow_private_hosts=self.allow_private_hosts)

    def _try(self, url: str) -> None:
        with suppress(DownloadError):
            self.get(url)

    def _download(self, url: str) -> bytes:
        if self.offline:
            _split(url)
            raise DownloadError(f"`{url}` has no saved copy; run once without `--offline`")
        response = self.afresh(url)
        if response.is_web_page:
            raise DownloadError(
                f"`{url}` is a web page, not a picture; "
                "right-click the picture there and copy the image's own address"
            )
        if not response.body:
            raise DownloadError(f"`{url}` gave an empty file; check the address")
        return response.body


class NoDownloads(Downloader):
    """Refuses every address, without a look at the network or the cache."""

    def get(self, url: str) -> bytes:
        raise DownloadError("pictures cannot be downloaded here")

    def prefetch(self, urls: Iterable[str]) -> None:
        """There is nothing to fetch."""


class DownloadCache:
    """One file for each URL, holding the body as it came."""

    def _path(self, url: str) -> Path:
        from cardloom.project.files.user_folders import cache_folder

        name = hashlib.sha256(url.encode(errors="backslashreplace")).hexdigest()
        return cache_folder() / "downloads-v1" / name

    def __contains__(self, url: str) -> bool:
        return os.access(self._path(url), os.R_OK)

    def read(self, url: str) -> bytes | None:
        try:
            return self._path(url).read_bytes()
        except OSError:
            return None

    def saved_at(self, url: str) -> float:
        return self._path(url).stat().st_mtime

    def write(self, url: str, body: bytes) -> bool:
        """Whether the copy was saved."""
        from cardloom.project.files.writing import write_atomically

        try:
            write_atomically(self._path(url), body)
        except OSError:
            return False
        return True


def is_public_address(address: str) -> bool:
    """Whether an IP address is on the internet at large, even if wrapped in an IPv6 one."""
    from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip in IPv6Network("64:ff9b::/96"):
            ip = IPv4Address(ip.packed[-4:])
        elif wrapped := ip.ipv4_mapped or ip.sixtofour:
            ip = wrapped
        elif ip not in IPv6Network("2000::/3"):
            return False
    return ip.is_global and not ip.is_multicast


def fetch(url: str, *, allow_private_hosts: bool) -> Response:
    """Download afresh, following redirects, or raise `DownloadError`."""
    import ssl
    from http.client import HTTPException

    deadline, target = time.monotonic() + MAX_SECONDS, url
    try:
        for _ in range(MAX_REDIRECTS + 1):
            with _request(target, allow_private_hosts, deadline) as reply:
                location = reply.getheader("Location")
                if reply.status not in (301, 302, 303, 307, 308) or not location:
                    return _read(url, reply)
            target = urljoin(target, quote(location, _URL_PUNCTUATION, encoding="latin-1"))
    except TimeoutError:
        reason = "the server is too slow; try again"
    except ssl.SSLCertVerificationError as error:
        reason = f"its certificate is not trusted ({error.verify_message}); check the address"
    except (HTTPException, zlib.error, ValueError):
        reason = "the server's answer was broken or cut short; try again"
    except OSError as error:
        reason = f"{(error.strerror or str(error)).lower()}; check the address and your connection"
    else:
        reason = f"it redirects more than {MAX_REDIRECTS} times; check the address"
    raise DownloadError(f"cannot download `{url}`: {reason}, or {_SAVE_IT}")


def _split(url: str) -> tuple[SplitResult, str, int]:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in _PORTS and parts.hostname:
            host = parts.hostname.encode("idna").decode()
            return parts, host, parts.port or _PORTS[parts.scheme]
    raise DownloadError(f"`{url}` is not an http or https address; correct it, or {_SAVE_IT}")


@contextmanager
def _request(url: str, allow_private_hosts: bool, deadline: float) -> Iterator[HTTPResponse]:
    import ssl
    from http.client import HTTPConnection

    parts, host, port = _split(url)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    with (
        _connect(host, port, allow_private_hosts, deadline) as plain,
        _cut_off_at(deadline, plain),
        closing(HTTPConnection(host, port)) as connection,
    ):
        connection.default_port = _PORTS[parts.scheme]
        connection.sock = plain
        if parts.scheme == "https":
            connection.sock = ssl.create_default_context().wrap_socket(plain, server_hostname=host)
        connection.request("GET", quote(path, _URL_PUNCTUATION), headers=_HEADERS)
        with connection.getresponse() as reply:
            yield reply


def _connect(host: str, port: int, allow_private_hosts: bool, deadline: float) -> socket:
    """Look the name up once and connect to an address that was checked, so it cannot change."""
    import socket

    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    failure: Exception = DownloadError(
        f"`{host}` is on this computer or a private network; "
        "if you trust the deck, pass `--allow-private-hosts`"
    )
    for address in (str(entry[4][0]) for entry in found):
        if allow_private_hosts or is_public_address(address):
            patience = min(MAX_SILENCE_SECONDS, deadline - time.monotonic())
            if patience <= 0:
                raise TimeoutError
            try:
                return socket.create_connection((address, port), patience)
            except OSError as error:
                failure = error
    raise failure


@contextmanager
def _cut_off_at(deadline: float, connection: socket) -> Iterator[None]:
    """A socket's own timeout restarts with each byte, so it never stops a slow drip."""
    import socket

    expired = threading.Event()
    with connection.dup() as handle:  # TLS takes the original over.

        def cut_off() -> None:
            expired.set()
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut_off)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if expired.is_set():
                raise TimeoutError


def _read(url: str, reply: HTTPResponse) -> Response:
    from http.client import IncompleteRead, responses

    if reply.status != 200:
        status = f"{reply.status} {responses.get(reply.status, '')}".strip()
        cure = "share the file publicly" if reply.status in (401, 403) else "check the address"
        raise DownloadError(f"`{url}` answered {status}; {cure}, or {_SAVE_IT}")
    too_large = DownloadError(f"`{url}` is over {MAX_BYTES >> 20} MB; link to a smaller file")
    if (reply.length or 0) > MAX_BYTES:
        raise too_large
    body = bytearray()
    while block := reply.read(1 << 16):
        body += block
        if len(body) > MAX_BYTES:
            raise too_large
    if reply.length:
        raise IncompleteRead(b"")
    if reply.getheader("Content-Encoding") == "gzip":  # Some hosts send it unasked.
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        body = bytearray(inflater.decompress(body, MAX_BYTES + 1))
        if len(body) > MAX_BYTES:
            raise too_large
        if not inflater.eof:
            raise IncompleteRead(b"")
    return Response(bytes(body), reply.headers.get_content_type())
