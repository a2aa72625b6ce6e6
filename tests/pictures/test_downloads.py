import gzip
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cardloom.project.network import downloads
from cardloom.project.network.downloads import Downloader, DownloadError, is_public_address


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answers.get(self.path, reply(status="404 Gone"))
        with suppress(OSError):
            for part in answer() if callable(answer) else [answer]:
                self.wfile.write(part)


def reply(body=b"art", *headers, status="200 OK"):
    return "\r\n".join([f"HTTP/1.0 {status}", *headers, "", ""]).encode() + body


def redirect(target):
    return reply(b"", f"Location: {target}", status="302 Found")


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = [], {"/art": reply()}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def trusting():
    return Downloader(allow_private_hosts=True)


def test_a_download_is_saved_for_later_and_offline_runs(site):
    url = site.url + "/art"
    with pytest.raises(DownloadError, match="--offline"):
        Downloader(offline=True, allow_private_hosts=True).get(url)
    assert trusting().get(url) == trusting().get(url) == Downloader(offline=True).get(url) == b"art"
    assert site.asked == ["/art"]


def test_an_unwritable_cache_is_no_error(site, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file, not a folder")
    downloader = trusting()
    downloader.prefetch([site.url + "/art"])
    assert downloader.get(site.url + "/art") == b"art"
    assert site.asked == ["/art"]


def test_spaces_accents_redirects_and_gzip(site):
    site.answers["/caf%C3%A9%20owl?a=%20"] = redirect("packed")
    site.answers["/packed"] = reply(gzip.compress(b"art"), "Content-Encoding: gzip")
    assert trusting().get(site.url + "/café owl?a=%20#top") == b"art"


def test_a_mislabelled_picture_is_kept(site):
    site.answers["/art"] = reply(b"<svg><body/></svg>", "Content-Type: text/html")
    assert trusting().get(site.url + "/art") == b"<svg><body/></svg>"


def test_prefetch_overlaps_and_keeps_failures(site):
    together = threading.Barrier(3)

    def once_all_have_asked():
        together.wait(5)
        yield reply()

    site.answers = dict.fromkeys(["/a", "/b", "/c"], once_all_have_asked)
    downloader = trusting()
    downloader.prefetch(f"{site.url}/{name}" for name in "abcaz")
    assert [downloader.get(f"{site.url}/{name}") for name in "abc"] == [b"art"] * 3
    with pytest.raises(DownloadError, match="404 Not Found"):
        downloader.get(site.url + "/z")
    assert sorted(site.asked) == ["/a", "/b", "/c", "/z"]


def drip(start):
    def parts():
        yield start
        for _ in range(300):
            time.sleep(0.01)
            yield b"x"

    return parts


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (reply(b"\n<!DOCTYPE html><svg/>"), "web page"),
        (reply(b"<p>Sign in", "Content-Type: text/html; charset=utf-8"), "web page"),
        (reply(b""), "empty"),
        (reply(status="403 No"), "share the file publicly"),
        (reply(b"ar", "Content-Length: 3"), "cut short"),
        (b"nonsense", "broken"),
        (reply(b"", "Content-Length: 9999999999"), "over 1 MB"),
        (reply(bytes(2 << 20)), "over 1 MB"),
        (reply(gzip.compress(bytes(2 << 20)), "Content-Encoding: gzip"), "over 1 MB"),
        (redirect("/art"), "redirects more than"),
        (redirect("file:owl.png"), "not an http"),
        (drip(reply()), "too slow"),
        (drip(b"HTTP/1.0 200 OK\r\nSlow: "), "too slow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_answers_are_explained_and_not_saved(site, monkeypatch, answer, message):
    monkeypatch.setattr(downloads, "MAX_BYTES", 1 << 20)
    if callable(answer):
        monkeypatch.setattr(downloads, "MAX_SECONDS", 0.2)
    site.answers["/art"] = answer
    with pytest.raises(DownloadError, match=message):
        trusting().get(site.url + "/art")
    site.answers["/art"] = reply()
    monkeypatch.setattr(downloads, "MAX_SECONDS", 30)
    assert trusting().get(site.url + "/art") == b"art"


@pytest.mark.parametrize("url", ["owl.png", "file:owl.png", "data:,x", "http://", "http://[", ""])
def test_only_web_addresses_are_fetched(url):
    with pytest.raises(DownloadError, match="not an http"):
        Downloader().get(url)


def test_loopback_is_refused_before_any_request(site):
    with pytest.raises(DownloadError, match="--allow-private-hosts"):
        Downloader().get(site.url + "/art")
    assert site.asked == []


def test_the_address_is_checked_again_after_a_redirect(site, monkeypatch):
    monkeypatch.setattr(downloads, "is_public_address", lambda address: not site.asked)
    site.answers["/first"] = redirect("/art")
    with pytest.raises(DownloadError, match="--allow-private-hosts"):
        Downloader().get(site.url + "/first")
    assert site.asked == ["/first"]


def test_the_address_rule():
    public = "93.184.216.34 2606:4700::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822"
    private = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
        224.0.0.1 255.255.255.255 ::1 :: fe80::1%1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1
        ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    addresses = f"{public} {private}".split()
    assert [address for address in addresses if is_public_address(address)] == public.split()
