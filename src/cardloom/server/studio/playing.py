"""The studio's Play button, and the notes that come back from the table.

The table is `cardloom play` in a process of its own, so neither its guests nor a game's code are
ever within the studio.
"""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from cardloom.catalog import RULES_FILE
from cardloom.project.files.notes import read_notes
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import Downloader
from cardloom.server.studio.protocol import NoteInfo

WHOLE_NETWORK = "0.0.0.0"


class Playing:
    def __init__(self, allowed: Sequence[Path], downloader: Downloader) -> None:
        self._flags = [f"--allow-folder={folder}" for folder in allowed]
        self._flags += ["--offline"] * downloader.offline
        self._flags += ["--allow-private-hosts"] * downloader.allow_private_hosts
        self._process: subprocess.Popen[str] | None = None
        self._address = ""
        self._rules = b""
        self._starting = threading.Lock()

    def address(self, script: Path, *, shared: bool) -> str:
        """Start the table, unless it is running with the rules as they are. Raises OSError.

        Once `shared` with the network it stays so, lest a later Play shut the guests out.
        """
        rules = b""
        with suppress(OSError):
            rules = (script.parent / RULES_FILE).read_bytes()
        with self._starting:
            if shared and (flag := f"--host={WHOLE_NETWORK}") not in self._flags:
                self._flags.append(flag)
                self.stop()
            if not self._process or self._process.poll() is not None or rules != self._rules:
                self.stop()
                self._rules, self._address = rules, self._start(script)
            return self._address

    def stop(self) -> None:
        if process := self._process:
            process.terminate()
            process.wait()
            if process.stdout:
                process.stdout.close()

    def _start(self, script: Path) -> str:
        # The same argument as `cardloom play FOLDER`, so that either resumes the other's game.
        whole = script.stem.lower() == "deck" or (script.parent / RULES_FILE).is_file()
        game = script.parent if whole else script
        with TemporaryFile() as complaints:
            self._process = process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "cardloom",
                    "play",
                    game,
                    "--no-browser",
                    *self._flags,
                ],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=complaints,
                encoding="utf-8",
                env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            )
            lines = iter(process.stdout or ())
            if address := next((line for line in lines if line.startswith("http://")), ""):
                # Rules may print, and a full pipe would stop the table.
                threading.Thread(target=_drain, args=(lines,), daemon=True).start()
                return address.strip()
            process.wait()
            complaints.seek(0)
            raise OSError(complaints.read().decode(errors="replace").strip())


def _drain(lines: Iterator[str]) -> None:
    with suppress(ValueError):
        for line in lines:
            print(line, end="", file=sys.stderr)


def notes_for_the_page(root: Path) -> list[NoteInfo]:
    return [NoteInfo(**note._asdict()) for note in read_notes(Folder(root))]
