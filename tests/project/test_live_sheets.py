"""Sheets read from a web server on this computer."""

import threading
from http.server import ThreadingHTTPServer

import pytest

import cardloom
from cardloom.project.network import downloads
from cardloom.project.network.live_sheets import download_address
from cardloom.project.settings.file import SheetSource
from tests.pictures.test_downloads import Handler, cut_in_half, redirect, reply, save_as_version_1
from tests.sheets.reading import saved, workbook
from tests.support import script, shape, write

GOOGLE = "https://docs.google.com/spreadsheets/d/"


class Online:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder
        server.asked, server.answers = [], {"/link": redirect("/rows")}
        code = script(shape("Text", x=5, y=5, size=3, text="[a]"), columns=["a: Text"])
        self.url = f"http://127.0.0.1:{server.server_port}/link"
        settings = f'[sheets]\nCards = "{self.url}"'
        write(folder, {"deck.goblin": code, "cardloom.toml": settings})

    def load(self, answer, allow_private_hosts=True, **options):
        self.server.answers["/rows"] = answer
        project = cardloom.load(self.folder, allow_private_hosts=allow_private_hosts, **options)
        return [card.name for card in project.cards], project.problems


@pytest.fixture
def online(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Online(server, tmp_path)
        server.shutdown()


def stall():
    threading.Event().wait(120)
    yield b""


def test_each_load_reads_todays_rows_and_offline_the_last(online):
    assert online.load(reply(b"a\nOwl"), offline=True)[1][0].code == "F006"
    assert online.load(reply(b"a\nOwl")) == (["Owl"], ())
    assert online.load(reply(b"a\nBat")) == (["Bat"], ())
    assert online.load(reply(b"a\nElk"), offline=True) == (["Bat"], ())


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (reply(b"<!DOCTYPE html><title>Sign in</title>"), "sign-in page"),
        (reply(status="403 Forbidden"), "403 Forbidden"),
        (reply(b""), "empty file"),
        (reply(b'{"error": "quota"}'), "no column `a`"),
        (reply(b"a\nO", "Content-Length: 90"), "cut short"),
        (reply(b"%PDF-1.7"), "is a PDF"),
        (stall, "too slow"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_named_and_the_last_good_rows_are_kept(online, monkeypatch, answer, said):
    def failing():
        with monkeypatch.context() as patch:
            if answer is stall:
                patch.setattr(downloads, "MAX_SILENCE_SECONDS", 0.1)
            names, (problem,) = online.load(answer)
        assert said in problem.message
        assert (problem.span.file, problem.span.line) == ("cardloom.toml", 2)
        return names, problem.severity

    assert failing() == ([], "error")
    online.load(reply(b"a\nOwl"))
    assert failing() == failing() == (["Owl"], "warning")


def test_a_saved_copy_cut_in_half_is_named_and_not_read(online, tmp_path):
    rows = reply(b"a\n" + b"Owl\n" * 100)
    online.load(rows)
    cut_in_half(tmp_path / "cache")
    for options in ({"offline": True}, {}):
        names, (problem,) = online.load(reply(status="500 Oops"), **options)
        assert (names, problem.code) == ([], "F006")
        assert "damaged" in problem.message
    online.load(rows)
    assert online.load(rows, offline=True) == (["Owl"] * 100, ())


def test_a_copy_of_version_1_is_read(online, tmp_path):
    save_as_version_1(tmp_path / "cache", f"sheet Cards  {online.url}", b"a\nOwl")
    assert online.load(b"", offline=True) == (["Owl"], ())
    names, (problem,) = online.load(reply(status="500 Oops"))
    assert (names, problem.code) == (["Owl"], "F007")
    online.load(reply(b"a\nBat"))
    assert online.load(b"", offline=True) == (["Bat"], ())


@pytest.mark.parametrize(
    ("tab", "exported"),
    [
        ("Creatures of the northern forests, second set", "Creatures of the northern fores"),
        ("Spells [v2]: fire/ice?", "Spells v2 fireice"),
    ],
)
def test_a_tab_is_found_under_the_name_that_a_workbook_allows(online, tmp_path, tab, exported):
    write(tmp_path, {"cardloom.toml": f"sheets.Cards = {{ url = '{online.url}', tab = '{tab}' }}"})
    book = workbook(**{"Creatures": [["a"], ["Bat"]], exported: [["a"], ["Owl"]]})
    assert online.load(reply(saved(book))) == (["Owl"], ())


def test_a_private_address_needs_the_flag(online):
    _, (problem,) = online.load(reply(b"a\nOwl"), allow_private_hosts=False)
    assert "--allow-private-hosts" in problem.fix
    assert online.server.asked == []


@pytest.mark.parametrize(
    ("link", "tab", "address"),
    [
        ("ID/edit?usp=sharing", None, "ID/export?format=csv"),
        ("ID/edit?gid=1#gid=72", None, "ID/export?format=csv&gid=72"),
        ("ID/edit#gid=72", "Cards", "ID/export?format=xlsx"),
        ("e/2PACX-1/pubhtml?gid=3", None, "e/2PACX-1/pub?output=csv&gid=3&single=true"),
        ("ID/export?format=xlsx", None, "ID/export?format=xlsx"),
        ("ID/export?exportFormat=ods&id=ID", None, "ID/export?format=ods"),
        ("ID/export?format=pdf&gid=3", None, "ID/export?format=csv&gid=3"),
        ("e/2PACX-1/pub?output=xlsx", None, "e/2PACX-1/pub?output=xlsx"),
        ("ID/export?range=A3%3AF9&format=csv", None, "ID/export?format=csv&range=A3:F9"),
        ("ID/edit#gid=7&range=3:40", None, "ID/export?format=csv&gid=7&range=3:40"),
        ("ID/edit#gid=7&range=B5", None, "ID/export?format=csv&gid=7"),
        ("ID/edit?resourcekey=0-k_#gid=7", None, "ID/export?format=csv&gid=7&resourcekey=0-k_"),
        ("ID/edit?resourcekey=0-k#gid=7", "Cards", "ID/export?format=xlsx&resourcekey=0-k"),
        ("ID/edit?resourcekey#gid=7", None, "ID/export?format=csv&gid=7"),
    ],
)
def test_google_links_become_downloads(link, tab, address):
    assert download_address(SheetSource(GOOGLE + link, tab)) == GOOGLE + address
