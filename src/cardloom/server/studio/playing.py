"""The studio's Play button, and the notes that come back from the table.

The table is `cardloom play` in a process of its own, so neither its guests nor a game's code are
ever within the studio.
"""

from __future__ import annotations

import io
import re
import runpy
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardloom.deck.problems import ProblemError
from cardloom.project.files.locate import RULES_FILE
from cardloom.project.files.notes import read_notes
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import Downloader
from cardloom.project.sources.folder import read_settings
from cardloom.project.variants import Variant
from cardloom.server.studio.protocol import PinnedNote
from cardloom.workers import Worker, reply

WHOLE_NETWORK = "0.0.0.0"
_EXCERPT = re.compile(r"\d* *\||-->|Usage:|Try '")
_LABEL = re.compile(r"(?i)^(error(\[\w+\])?|= help): *")


class Playing:
    def __init__(self, allowed: Sequence[Path], downloader: Downloader) -> None:
        self._flags = [f"--allow-folder={folder}" for folder in allowed]
        if downloader.offline:
            self._flags.append("--offline")
        if downloader.allow_private_hosts:
            self._flags.append("--allow-private-hosts")
        self._worker: Worker | None = None
        self._address = ""
        self._rules = b""
        self._starting = threading.Lock()

    def address(self, script: Path, variant: Variant, *, shared: bool) -> str:
        """Start the table, unless it is running with these rules and cards. Raises OSError.

        Once `shared` with the network it stays so, so that a later Play keeps the guests in.
        """
        rules = ascii(variant).encode()
        with suppress(OSError):
            rules += (script.parent / RULES_FILE).read_bytes()
        with suppress(ProblemError):
            rules += ascii(read_settings(Folder(script.parent)).rules.get("kit")).encode()
        with self._starting:
            if shared and (flag := f"--host={WHOLE_NETWORK}") not in self._flags:
                self._flags.append(flag)
                self.stop()
            if not self._worker or not self._worker.is_running or rules != self._rules:
                self.stop()
                self._rules, self._address = rules, self._start(script, variant)
            return self._address

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()

    def _start(self, script: Path, variant: Variant) -> str:
        game = game_path(script)
        self._worker = worker = Worker(capture=True)
        worker.submit(
            _run_command, "play", str(game), "--no-browser", *self._flags, *variant.flags()
        )
        lines = (line for text in worker.replies() for line in text.splitlines())
        try:
            address: str = next(line for line in lines if line.startswith("http://"))
        except Exception as error:
            worker.stop()
            raise OSError(_without_markup(worker.output) or str(error)) from None
        # Rules may print, and a full pipe would stop the table.
        threading.Thread(target=_echo, args=(lines,), daemon=True).start()
        return address


def game_path(script: Path) -> Path:
    """The folder if it can be, as in `cardloom play FOLDER`, so either resumes the other's game."""
    is_whole = script.stem.lower() == "deck" or (script.parent / RULES_FILE).is_file()
    return script.parent if is_whole else script


def _without_markup(output: str) -> str:
    """A command's error as one line: no code, no excerpt of the file, and no usage."""
    lines = (line.strip() for line in output.splitlines())
    kept = (line for line in lines if line and not _EXCERPT.match(line))
    return "; ".join(_LABEL.sub("", line) for line in kept)


def _echo(lines: Iterator[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


class _ToParent(io.BytesIO):
    def write(self, data: Any) -> int:
        reply(bytes(data).decode(errors="replace"))
        return len(data)


def _run_command(*arguments: str) -> None:
    """Runs `cardloom` in the worker, which replies with what it prints and then exits."""
    sys.argv[1:] = arguments
    sys.stdout = io.TextIOWrapper(_ToParent(), "utf-8", line_buffering=True)
    runpy.run_module("cardloom", run_name="__main__")


def notes_for_the_page(root: Path) -> list[PinnedNote]:
    return [PinnedNote(**note._asdict()) for note in read_notes(Folder(root))]
