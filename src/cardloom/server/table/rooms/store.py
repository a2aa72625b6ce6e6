"""Rooms in SQLite. Each change is one transaction, which outlives the process being killed."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any, Final, NamedTuple

from cardloom.project.files.user_folders import game_stem, games_folder
from cardloom.server.table import limits

VERSION: Final = 1
_REMEMBERED_VERSIONS: Final = 1000

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_SCHEMA: Final = f"""
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    changed REAL NOT NULL,
    version INTEGER NOT NULL,
    people TEXT NOT NULL,
    standing TEXT NOT NULL -- a saved game, but for its moves
);
CREATE TABLE moves (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    move TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
CREATE TABLE requests (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    id TEXT,
    version INTEGER NOT NULL,
    PRIMARY KEY (room, id)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
"""
_NOTES: Final = """
CREATE TABLE IF NOT EXISTS notes (
    room TEXT NOT NULL,
    card TEXT NOT NULL,
    cells TEXT NOT NULL,
    copied INTEGER NOT NULL DEFAULT 0 -- to the project's file
);
"""


class StoredRoom(NamedTuple):
    game: str
    version: int
    people: dict[str, Any]
    saved: dict[str, Any]
    """A saved game."""


class Store:
    """One file, which one process holds at a time. Raises OSError if it cannot be used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = sqlite3.connect(path, timeout=0, check_same_thread=False)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    @classmethod
    def open(cls, folder: Path | None, name: str) -> Store:
        """The store for one GAME argument; a second one while another server holds the first."""
        folder = folder or games_folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for number in count(1):
            path = folder / f"{game_stem(name, name)}-{number}.sqlite"
            path.touch(mode=0o600)
            try:
                return cls(path)
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(
                        f"cannot use {path}: {error}; move it away, or choose a --data folder"
                    ) from None
        raise AssertionError

    def _prepare(self) -> None:
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise OSError(f"a newer cardloom wrote {self.path}; upgrade, or choose a --data folder")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.executescript(f"BEGIN EXCLUSIVE; {'' if version else _SCHEMA} {_NOTES} COMMIT;")

    def close(self) -> None:
        self._db.close()

    def setting(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return row[0] if row else ""

    def set(self, **settings: str) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def latest(self, game: str) -> str | None:
        query = "SELECT id FROM rooms WHERE game = ? ORDER BY changed DESC, rowid DESC LIMIT 1"
        row = self._db.execute(query, [json.dumps(game)]).fetchone()
        return row[0] if row else None

    def read(self, room: str) -> StoredRoom | None:
        """Raises ValueError if the room is damaged."""
        query = "SELECT game, version, people, standing FROM rooms WHERE id = ?"
        if not (row := self._db.execute(query, [room]).fetchone()):
            return None
        game, version, people, standing = row
        rows = self._db.execute("SELECT move FROM moves WHERE room = ? ORDER BY number", [room])
        saved = {**json.loads(standing), "moves": [json.loads(move) for (move,) in rows]}
        return StoredRoom(json.loads(game), version, json.loads(people), saved)

    def write(
        self,
        room: str,
        stored: StoredRoom,
        first: int,
        moves: Sequence[object],
        request: str = "",
        notes: Sequence[tuple[str, Sequence[str]]] = (),
    ) -> None:
        """Replace the room, and its moves from number `first` on. Add `notes` on cards."""
        row = json.dumps(stored.game), time.time(), stored.version, *map(_compact, stored[2:])
        with self._db as db:
            db.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "changed = excluded.changed, version = excluded.version, "
                "people = excluded.people, standing = excluded.standing",
                [room, *row],
            )
            db.execute("DELETE FROM moves WHERE room = ? AND number >= ?", [room, first])
            numbered = [(room, n, _compact(move)) for n, move in enumerate(moves, first)]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?)", numbered)
            for card, cells in notes:
                db.execute("INSERT INTO notes VALUES (?, ?, ?, 0)", [room, card, _compact(cells)])
            if request:
                db.execute(
                    "REPLACE INTO requests VALUES (?, ?, ?)", [room, request, stored.version]
                )
            if not first:
                old = stored.version - _REMEMBERED_VERSIONS
                db.execute("DELETE FROM requests WHERE room = ? AND version < ?", [room, old])

    def has_done(self, room: str, request: str) -> bool:
        query = "SELECT 1 FROM requests WHERE room = ? AND id = ?"
        return bool(self._db.execute(query, [room, request]).fetchone())

    def notes_of(self, room: str) -> list[tuple[str, list[str]]]:
        query = "SELECT card, cells FROM notes WHERE room = ? ORDER BY rowid"
        return [(card, json.loads(cells)) for card, cells in self._db.execute(query, [room])]

    def uncopied_notes(self) -> list[list[str]]:
        rows = self._db.execute("SELECT cells FROM notes WHERE NOT copied ORDER BY rowid")
        return [json.loads(cells) for (cells,) in rows]

    def mark_notes_copied(self) -> None:
        with self._db:
            self._db.execute("UPDATE notes SET copied = 1 WHERE NOT copied")

    def surplus(self) -> list[str]:
        """If there is no space for one more room, all rooms, the longest idle first."""
        rooms = [room for (room,) in self._db.execute("SELECT id FROM rooms ORDER BY changed")]
        return rooms if len(rooms) >= limits.MAX_ROOMS else []

    def delete(self, room: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM rooms WHERE id = ?", [room])
