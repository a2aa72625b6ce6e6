"""Fetches a deck's URLs within limits, and keeps copies on disk."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Final, NamedTuple

from cardloom.project.network import cache

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

MAX_BYTES: Final = 100 << 20
MAX_SECONDS: Final = 60.0
MAX_SILENCE_SECONDS: Final = 15.0
MAX_REDIRECTS: Final = 8

_MAX_PARALLEL = 6
_HEADERS = {"User-Agent": "cardloom", "Accept": "*/*"}
_WEB_ADDRESS = re.compile(r"\s*https?://[^/?#\s]", re.IGNORECASE)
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
        self._failures: dict[str, str] = {}
        self._unsaved: dict[str, bytes] = {}

    def get(self, url: str) -> bytes:
        if url in self._failures:
            raise DownloadError(self._failures[url])
        if url in self._unsaved:
            return self._unsaved[url]
        saved = cache.read(url)
        if saved and (self.offline or cache.has(url)):
            return saved
        try:
            body = self._download(url)
        except DownloadError as error:
            if saved:
                return self._unsaved.setdefault(url, saved)
            self._failures[url] = str(error)
            raise
        # A copy with no checksum is replaced only if it turns out to have been cut short.
        if saved and not body.startswith(saved):
            body = saved
        if not cache.write(url, body):
            self._unsaved[url] = body
        return body

    def has_answer(self, url: str) -> bool:
        """Whether `get` would return or raise without waiting for the network."""
        return self.offline or url in self._failures or url in self._unsaved or cache.has(url)

    def prefetch(self, urls: Iterable[str]) -> None:
        """Fetch a few at once. A failure is kept for `get` to raise."""
        waiting = deque(url for url in dict.fromkeys(urls) if not cache.has(url))
        if not waiting:
            return
        from cardloom.threads import in_background

        def work() -> None:
            with suppress(IndexError):  # None is left.
                while True:
                    self._try(waiting.popleft())

        try:
            for worker in [in_background(work) for _ in range(min(len(waiting), _MAX_PARALLEL))]:
                worker.result()
        finally:
            waiting.clear()

    def _try(self, url: str) -> None:
        with suppress(DownloadError):
            self.get(url)

    def _download(self, url: str) -> bytes:
        if self.offline:
            if not _WEB_ADDRESS.match(url):
                raise _not_a_web_address(url)
            raise DownloadError(f"`{url}` {cache.why_missing(url)}; run once without `--offline`")
        response = fetch(url, allow_private_hosts=self.allow_private_hosts)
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


def fetch(url: str, *, allow_private_hosts: bool) -> Response:
    """Download without the cache, following redirects, or raise `DownloadError`."""
    import zlib

    from urllib3 import Retry
    from urllib3.exceptions import HTTPError, LocationValueError

    from cardloom.project.network.pinning import PinnedPools, PrivateHostError

    if not _WEB_ADDRESS.match(url):
        raise _not_a_web_address(url)
    pools = PinnedPools(
        seconds=MAX_SECONDS, silence=MAX_SILENCE_SECONDS, allow_private_hosts=allow_private_hosts
    )
    retries = Retry(total=None, connect=0, read=0, other=0, redirect=MAX_REDIRECTS)
    try:
        with pools:
            reply = pools.request(
                "GET", url.strip(), headers=_HEADERS, retries=retries, preload_content=False
            )
            with reply:
                return _read(url, reply)
    except PrivateHostError as host:
        raise DownloadError(
            f"`{host}` is on this computer or a private network; "
            "if you trust the deck, pass `--allow-private-hosts`"
        ) from None
    except (LocationValueError, UnicodeError):
        raise _not_a_web_address(url) from None
    except (HTTPError, OSError, EOFError, ValueError, zlib.error) as error:
        raise DownloadError(f"cannot download `{url}`: {_reason(error)}, or {_SAVE_IT}") from None


def _not_a_web_address(url: str) -> DownloadError:
    message = f"`{url}` is not an http or https address, or leads to one that is not"
    return DownloadError(f"{message}; correct it, or {_SAVE_IT}")


def _reason(error: BaseException) -> str:
    """The cause and the cure. urllib3 wraps an error in others, up to two deep."""
    import ssl

    from urllib3 import exceptions

    match error:
        case exceptions.MaxRetryError(reason=Exception() as inner):
            return _reason(inner)
        case exceptions.SSLError(args=(inner,)) | exceptions.ProtocolError(args=(_, inner)):
            return _reason(inner)
        case exceptions.ResponseError():
            return f"it redirects more than {MAX_REDIRECTS} times; check the address"
        case TimeoutError() | exceptions.TimeoutError():
            return "the server is too slow; try again"
        case ssl.SSLCertVerificationError():
            detail = getattr(error, "verify_message", str(error)).rstrip(". ")
            return (
                f"this computer does not trust the site's certificate ({detail}); "
                "check this computer's clock, tell the site's owner"
            )
        case ssl.SSLError():
            return "no secure connection could be made to the site; try again"
        case OSError(strerror=str(cause)):
            return f"{cause.lower()}; check the address and your connection"
    return "the server's answer was broken or cut short; try again"


def _read(url: str, reply: BaseHTTPResponse) -> Response:
    from gzip import GzipFile
    from http.client import responses

    if reply.status != 200:
        status = f"{reply.status} {responses.get(reply.status, '')}".strip()
        cure = "share the file publicly" if reply.status in (401, 403) else "check the address"
        raise DownloadError(f"`{url}` answered {status}; {cure}, or {_SAVE_IT}")
    too_large = DownloadError(f"`{url}` is over {MAX_BYTES >> 20} MB; link to a smaller file")
    if (reply.length_remaining or 0) > MAX_BYTES:
        raise too_large
    # urllib3's own decoder takes half of a gzip stream for the whole.
    gzipped = reply.headers.get("Content-Encoding", "").lower() == "gzip"
    reply.decode_content = not gzipped
    stream = GzipFile(fileobj=reply, mode="rb") if gzipped else reply
    body = bytearray()
    while block := stream.read(1 << 16):
        body += block
        if len(body) > MAX_BYTES:
            raise too_large
    content_type = reply.headers.get("Content-Type", "").partition(";")[0]
    return Response(bytes(body), content_type.strip().lower())
