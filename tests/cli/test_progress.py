"""Long work shows progress."""

import io
import sys
import threading

import pytest

import cardloom
from cardloom.cli.progress import progress_bar
from tests.goblin.scripts import box, script
from tests.support import write


class Terminal(io.StringIO):
    def __init__(self):
        super().__init__()
        self.has_bar = threading.Event()

    def isatty(self):
        return True

    def write(self, text):
        if "Separating" in text:
            self.has_bar.set()
        return super().write(text)


def test_the_bar_appears_during_one_long_step(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar() as progress:
        progress("Separating", 0, 9)
        assert terminal.has_bar.wait(60)


def test_a_name_in_a_stage_is_only_text(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("cardloom.cli.progress.DELAY_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress_bar() as progress:
        progress("Separating [red] \x1b]0;x", 0, 9)
        assert terminal.has_bar.wait(60)
    assert "Separating [red] \ufffd]0;x" in terminal.getvalue()


@pytest.mark.parametrize("kind", ["png", "tts", "grid", "showcase"])
def test_pictures_are_announced_before_the_first_is_made(tmp_path, kind):
    write(tmp_path, {"deck.goblin": script(box(), "column name: Text"), "Rows.csv": "name\nOak\n"})
    steps = []
    cardloom.load(tmp_path).build(format=kind, dpi=72, progress=lambda *step: steps.append(step))
    assert next(done for stage, done, _ in steps if stage == "Writing") == 0
