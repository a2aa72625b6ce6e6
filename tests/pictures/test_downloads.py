import gzip
import hashlib
import socket
import ssl
import subprocess
import sys
import threading
import time
import zlib
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from cardloom.project.network import downloads, pinning
from cardloom.project.network.downloads import Downloader, DownloadError


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.headers = self.headers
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


def cut_in_half(cache):
    (file,) = cache.glob("*/*")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def save_as_version_1(cache, key, body):
    (cache / "downloads-v1").mkdir(parents=True)
    (cache / "downloads-v1" / hashlib.sha256(key.encode()).hexdigest()).write_bytes(body)


def test_a_copy_saved_as_version_2(monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(Path(__file__).parent / "samples"))
    assert Downloader(offline=True).get("https://example.com/art.png") == b"art"


def test_a_saved_copy_cut_in_half_is_fetched_again_or_named(site, tmp_path):
    url, site.answers["/art"] = site.url + "/art", reply(b"art" * 99)
    trusting().get(url)
    cut_in_half(tmp_path / "cache")
    with pytest.raises(DownloadError, match="damaged"):
        Downloader(offline=True).get(url)
    assert trusting().get(url) == Downloader(offline=True).get(url) == b"art" * 99


@pytest.mark.parametrize(
    ("saved", "answer", "kept"),
    [
        (b"art", reply(b"art"), b"art"),
        (b"ar", reply(b"art"), b"art"),
        (b"art", reply(b"this picture was removed"), b"art"),
        (b"art", reply(status="404 Gone"), b"art"),
    ],
)
def test_a_copy_of_version_1_serves_and_is_mended_if_cut(site, tmp_path, saved, answer, kept):
    url, site.answers["/art"] = site.url + "/art", answer
    save_as_version_1(tmp_path / "cache", url, saved)
    assert Downloader(offline=True).get(url) == saved
    assert site.asked == []
    assert trusting().get(url) == Downloader(offline=True).get(url) == kept


def test_a_saved_copy_is_read_without_loading_urllib3(site):
    trusting().get(site.url + "/art")
    code = f"""if True:
        import sys, cardloom.api.project
        from cardloom.project.network.downloads import Downloader
        Downloader().get("{site.url}/art")
        sys.exit("urllib3" in sys.modules or "truststore" in sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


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


def test_a_redirect_is_followed_at_once_whatever_else_it_holds(site):
    headers = "Location: /é", "Retry-After: 999", "Content-Length: 999999999999"
    site.answers["/first"] = reply(b"moved", *headers, status="301 Moved")
    site.answers["/%C3%A9"] = reply()
    assert trusting().get(site.url + "/first") == b"art"


def test_the_last_redirect_allowed_is_followed(site):
    site.answers |= {f"/{n}": redirect(n - 1 or "/art") for n in range(1, 10)}
    assert trusting().get(f"{site.url}/{downloads.MAX_REDIRECTS}") == b"art"
    with pytest.raises(DownloadError, match="redirects more than"):
        trusting().get(f"{site.url}/{downloads.MAX_REDIRECTS + 1}")


def test_a_mislabelled_picture_is_kept(site):
    site.answers["/art"] = reply(b"<svg><body/></svg>", "Content-Type: text/html")
    assert trusting().get(site.url + "/art") == b"<svg><body/></svg>"


def test_prefetch_overlaps_and_keeps_failures(site):
    together = threading.Barrier(3)

    def once_all_have_asked():
        together.wait(120)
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
        while True:  # Until the reader hangs up.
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
        (reply(gzip.compress(b"art" * 99)[:-9], "Content-Encoding: gzip"), "cut short"),
        (reply(b"plain", "Content-Encoding: gzip"), "broken"),
        (reply(b"9\r\nar", "Transfer-Encoding: chunked"), "cut short"),
        (b"nonsense", "broken"),
        (b"", "broken"),
        (reply(b"", "Retry-After: 999", status="503 Busy"), "503 Service Unavailable"),
        (reply(status="302 Found"), "302 Found"),
        (reply(zlib.compress(bytes(2 << 20)), "Content-Encoding: deflate"), "over 1 MB"),
        (redirect("ftp://127.0.0.1/owl.png"), "not an http"),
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
    monkeypatch.setattr(pinning, "is_public_address", lambda address: not site.asked)
    site.answers["/first"] = redirect("/art")
    with pytest.raises(DownloadError, match="--allow-private-hosts"):
        Downloader().get(site.url + "/first")
    assert site.asked == ["/first"]


@pytest.fixture
def lookups(monkeypatch):
    """Every name is this computer's. Lists the names that were looked up."""
    names, getaddrinfo = [], socket.getaddrinfo

    def look_up(host, *arguments, **options):
        if host != "127.0.0.1":
            names.append(host)
        return getaddrinfo("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


def test_a_name_is_looked_up_once_for_each_connection(site, lookups):
    site.answers["/first"] = redirect(f"http://art.test:{site.server_port}/art")
    assert trusting().get(f"HTTP://Café.test:{site.server_port}/first") == b"art"
    assert lookups == ["xn--caf-dma.test", "art.test"]
    assert site.headers["Host"] == f"art.test:{site.server_port}"


def test_a_refused_connection_is_named():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(DownloadError, match=r"refused.*check the address and your connection"):
            trusting().get(f"http://127.0.0.1:{closed.getsockname()[1]}/art")


@pytest.fixture
def secure(site, lookups, tmp_path, monkeypatch):
    """Serves `site` over TLS as art.test, signed by an authority that this computer trusts."""
    trustme = pytest.importorskip("trustme", reason="only Linux takes SSL_CERT_FILE as its store")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))

    def start(name="art.test", trusted=True, **options):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        signer = authority if trusted else trustme.CA()
        signer.issue_cert(name, **options).configure_cert(context)
        accept = site.get_request
        site.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
        return f"https://art.test:{site.server_port}/art"

    return start


def test_https_is_checked_pinned_and_cut_off_like_http(secure, site, monkeypatch):
    url = secure()
    with pytest.raises(DownloadError, match="--allow-private-hosts"):
        Downloader().get(url)
    assert trusting().get(url) == b"art"
    monkeypatch.setattr(downloads, "MAX_SECONDS", 0.5)
    site.answers["/art?slow"] = drip(reply())
    with pytest.raises(DownloadError, match="too slow"):
        trusting().get(url + "?slow")


@pytest.mark.parametrize(
    ("certificate", "said"),
    [
        ({"trusted": False}, "issuer"),
        ({"name": "other.test"}, "mismatch"),
        ({"not_after": datetime(2020, 1, 1)}, "expired"),
    ],
)
def test_a_bad_certificate_is_named(secure, site, certificate, said):
    with pytest.raises(DownloadError, match=f"site's certificate .*{said}") as caught:
        trusting().get(secure(**certificate))
    assert "check the address" not in str(caught.value)
    assert site.asked == []


def test_the_address_rule():
    public = "93.184.216.34 2606:4700::1 ::ffff:93.184.216.34 64:ff9b::5db8:d822"
    private = """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1
        224.0.0.1 255.255.255.255 ::1 :: fe80::1%1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1
        ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"""
    addresses = f"{public} {private}".split()
    assert [
        address for address in addresses if pinning.is_public_address(address)
    ] == public.split()
