"""Full disks, locked files, Ctrl-C and odd terminals: a plain message, and nothing lost."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardloom.project.files import writing
from tests.support import run, script, shape, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell, locale or link")
NAME = shape("Text", x=9, y=9, size=5, text="[name]")


@pytest.fixture
def deck(tmp_path):
    files = {"deck.goblin": script(NAME, columns=["name: Text"]), "Cards.csv": "name\nCafé\nOx\n"}
    return write(tmp_path / "mon jeu d'été", files)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def fail(monkeypatch, step, error, after=0):
    """Make `write` or `replace` raise, once it has worked for a few files. A write is half done."""
    calls, usual_open, usual_replace = iter(range(after)), Path.open, Path.replace

    class FailingFile(io.BufferedWriter):
        def write(self, data):
            super().write(data[:9])
            raise error

    def open_file(path, mode="r", *arguments, **named):
        if mode == "wb" and next(calls, None) is None:
            return FailingFile(io.FileIO(path, "w"))
        return usual_open(path, mode, *arguments, **named)

    def replace(path, target):
        if next(calls, None) is None:
            raise error
        return usual_replace(path, target)

    monkeypatch.setattr(Path, *{"write": ("open", open_file), "replace": (step, replace)}[step])


def os_error(code):
    return OSError(code, os.strerror(code))


@pytest.mark.parametrize("kind", ["pdf", "svg"])
@pytest.mark.parametrize(
    ("method", "error", "said"),
    [
        ("write", os_error(errno.ENOSPC), "free some space"),
        ("write", os_error(errno.EROFS), "choose another place"),
        ("replace", os_error(errno.EACCES), "close it if another program has it open"),
        ("write", KeyboardInterrupt(), "Aborted"),
        ("write", MemoryError(), "not enough memory"),
    ],
)
def test_a_failed_write_leaves_the_last_build(deck, monkeypatch, kind, method, error, said):
    command = "build", deck, "-o", deck / f"out.{kind}"
    assert run(*command).exit_code == 0
    write(deck, {"Cards.csv": "name\nCafé\nYak\n"})
    before = contents(deck)
    fail(monkeypatch, method, error)
    result = run(*command)
    assert result.exit_code != 0
    assert said in result.stderr
    assert f"out.{kind}" in result.stderr or not isinstance(error, OSError)
    assert contents(deck) == before


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_a_file_that_windows_holds_for_a_moment(deck, monkeypatch, kind):
    usual, refusals = Path.replace, [os_error(errno.EACCES)] * 2

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return usual(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(writing, "_RETRY_DELAYS", (0, 0))
    assert run("build", deck, "-o", deck / f"out.{kind}").exit_code == 0
    assert not refusals
    assert (deck / f"out.{kind}").exists()


@pytest.mark.parametrize("error", [os_error(errno.ENOSPC), KeyboardInterrupt()])
def test_a_new_project_is_whole_or_absent(tmp_path, monkeypatch, error):
    fail(monkeypatch, "write", error, after=6)
    assert run("new", tmp_path / "duel", "--template", "duel").exit_code != 0
    assert contents(tmp_path) == {}


@posix_only
def test_a_link_to_itself(deck):
    (deck / "loop").symlink_to("loop")
    assert run("build", deck, "-o", deck / "loop" / "out.pdf").exit_code == 2


def in_shell(line, deck):
    line = line.replace("cardloom", '"$0" -m cardloom')
    return subprocess.run(
        ["sh", "-c", line, sys.executable], cwd=deck, capture_output=True, check=False
    )


@posix_only
@pytest.mark.parametrize(
    "line", ["cardloom dump | true", "cardloom dump >&-", "cardloom check 2>&-"]
)
def test_output_that_nobody_reads(deck, line):
    result = in_shell(line, deck)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="file names are always Unicode elsewhere")
@pytest.mark.skipif(not __file__.isascii(), reason="Python could not import from this clone")
def test_a_locale_that_cannot_name_a_card_s_file(deck):
    result = in_shell("LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0 cardloom build -o a.svg", deck)
    assert result.returncode == 2
    assert b"PYTHONUTF8=1" in result.stderr
