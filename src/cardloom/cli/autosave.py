"""Keeps an unfinished terminal game from one run to the next."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardloom.catalog import Entry
from cardloom.project.files.user_folders import game_stem, games_folder
from cardloom.project.files.writing import write_atomically
from cardloom.table import Game, SaveError, Table


class Autosave:
    """One file for each game, set of options and list of players, so none displaces another."""

    def __init__(
        self, folder: Path | None, entry: Entry, game: Game, players: Sequence[str]
    ) -> None:
        which = ascii([entry.name, sorted(game.options.items()), list(players)])
        self._path = (folder or games_folder()) / f"{game_stem(entry.name, which)}.cardloom.json"
        self._entry = entry
        self.trouble = ""
        """Why the latest move could not be kept."""

    def resume(self) -> tuple[Table | None, str]:
        """The kept game, if there is one, and what to tell its player."""
        try:
            table = Table.load(self._path.read_bytes(), self._entry)
        except (FileNotFoundError, NotADirectoryError):
            return None, ""
        except (OSError, SaveError) as error:
            return None, f"A move here replaces your last game, which cannot go on: {error}"
        return table, "Going on with your last game. Type :new for another."

    def keep(self, table: Table) -> None:
        self.trouble = ""
        try:
            if table.result:
                self._path.unlink(missing_ok=True)
            else:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self._path, table.save().encode())
        except OSError as error:
            self.trouble = f"cannot keep the game in {self._path.parent}: {error.strerror}"
