"""Rooms in SQLite. Each change is one transaction, which outlives the process being killed."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Final, NamedTuple

from cardloom.project.files.user_folders import game_stem, games_folder
from cardloom.server.table import limits
from cardloom.server.table.rooms.card_matching import CardRecord, Records
from cardloom.server.table.rooms.log import LogLine

VERSION: Final = 2
_MAX_REQUESTS_KEPT: Final = 500
"""For each room. A page sends again only those that it has had no answer to."""
_HELD_ELSEWHERE: Final = (
    "another server is running this game, and has your last table; "
    "to go on with that, use its page, or stop it and run this again"
)
_KEPT_ELSEWHERE: Final = (
    "a second server has run this game too; to go on with its table, run this once more alongside"
)

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_VERSION_1: Final = """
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
"""
_TO_VERSION_2: Final = """
CREATE TABLE IF NOT EXISTS notes (
    room TEXT NOT NULL,
    card TEXT NOT NULL,
    cells TEXT NOT NULL,
    copied INTEGER NOT NULL DEFAULT 0 -- to the project's file
);
CREATE TABLE log (
    room TEXT REFERENCES rooms ON DELETE CASCADE,
    number INTEGER,
    line TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITHOUT ROWID;
CREATE TABLE sources (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    cards TEXT NOT NULL, -- each key's row, as the room last had it
    settings TEXT NOT NULL -- cardloom.toml at the deal
);
"""
_MIGRATIONS: Final = (_VERSION_1, _TO_VERSION_2)


class StoredRoom(NamedTuple):
    game: str
    version: int
    people: dict[str, Any]
    saved: dict[str, Any]
    """A saved game."""


class RoomSource(NamedTuple):
    """What a room's game was made from, so that later edits can be told from it."""

    cards: Records
    settings: str


@dataclass
class Additions:
    """What one change stores besides the room and its moves."""

    log: Sequence[LogLine] = ()
    clears_log: bool = False
    source: RoomSource | None = None
    notes: Sequence[tuple[str, Sequence[str]]] = ()
    """Each with its card's key."""
    note_keys: Sequence[str] = ()
    """If any has changed, the key of each earlier note's card."""


class Store:
    """One file, which one process holds at a time. Raises OSError if it cannot be used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.remark = ""
        """What to tell the host of the games that other servers have."""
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
        stem = game_stem(name, name)
        latest = _last_written(folder.glob(f"{stem}-*.sqlite*"))
        for number in count(1):
            path = folder / f"{stem}-{number}.sqlite"
            path.touch(mode=0o600)
            try:
                store = cls(path)
            except sqlite3.Error as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise OSError(
                        f"cannot use {path}: {error}; move it away, or choose a --data folder"
                    ) from None
            else:
                if number > 1:
                    store.remark = _HELD_ELSEWHERE
                elif latest and not latest.name.startswith(path.name):
                    store.remark = _KEPT_ELSEWHERE
                return store
        raise AssertionError

    def _prepare(self) -> None:
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise OSError(f"a newer cardloom wrote {self.path}; upgrade, or choose a --data folder")
        if self._db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it is damaged")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        changes = "".join(_MIGRATIONS[version:])
        self._db.executescript(
            f"BEGIN EXCLUSIVE; {changes} PRAGMA user_version = {VERSION}; COMMIT;"
        )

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

    def recent(self) -> Iterator[tuple[str, float, StoredRoom]]:
        """Each sound room's id and time of change, the latest first, without its moves."""
        query = "SELECT id, changed, game, version, people, standing FROM rooms ORDER BY 2 DESC"
        for room, changed, game, version, people, standing in self._db.execute(query).fetchall():
            with suppress(ValueError):
                parts = json.loads(game), version, json.loads(people), json.loads(standing)
                yield room, changed, StoredRoom(*parts)

    def source_of(self, room: str) -> RoomSource | None:
        """None for a room that version 1 stored."""
        query = "SELECT cards, settings FROM sources WHERE room = ?"
        if not (row := self._db.execute(query, [room]).fetchone()):
            return None
        cards = {key: CardRecord(*record) for key, record in json.loads(row[0]).items()}
        return RoomSource(cards, json.loads(row[1]))

    def log_of(self, room: str) -> list[LogLine]:
        rows = self._db.execute("SELECT line FROM log WHERE room = ? ORDER BY number", [room])
        return [LogLine(*json.loads(line)) for (line,) in rows]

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
        request: str,
        additions: Additions,
    ) -> None:
        """Replace the room, and its moves from number `first` on."""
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
            self._add(room, additions)
            if request:
                self._remember(room, request)

    def _remember(self, room: str, request: str) -> None:
        """Here `version` only puts them in order: a chat is a request, but no new version."""
        query = "SELECT coalesce(max(version), 0) + 1 FROM requests WHERE room = ?"
        number = self._db.execute(query, [room]).fetchone()[0]
        self._db.execute("REPLACE INTO requests VALUES (?, ?, ?)", [room, request, number])
        too_old = number - _MAX_REQUESTS_KEPT
        self._db.execute("DELETE FROM requests WHERE room = ? AND version <= ?", [room, too_old])

    def _add(self, room: str, additions: Additions) -> None:
        db = self._db
        if additions.clears_log:
            db.execute("DELETE FROM log WHERE room = ?", [room])
        if additions.log:
            query = "SELECT coalesce(max(number), 0) FROM log WHERE room = ?"
            last = db.execute(query, [room]).fetchone()[0]
            lines = [(room, n, _compact(line)) for n, line in enumerate(additions.log, last + 1)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", lines)
            too_old = last + len(lines) - limits.MAX_LOG_LINES
            db.execute("DELETE FROM log WHERE room = ? AND number <= ?", [room, too_old])
        if additions.source:
            source = map(_compact, additions.source)
            db.execute("REPLACE INTO sources VALUES (?, ?, ?)", [room, *source])
        if additions.note_keys:
            rows = db.execute("SELECT rowid FROM notes WHERE room = ? ORDER BY rowid", [room])
            keys = [(key, row) for key, (row,) in zip(additions.note_keys, rows, strict=False)]
            db.executemany("UPDATE notes SET card = ? WHERE rowid = ?", keys)
        for card, cells in additions.notes:
            db.execute("INSERT INTO notes VALUES (?, ?, ?, 0)", [room, card, _compact(cells)])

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


def _last_written(files: Iterable[Path]) -> Path | None:
    times = {}
    for file in files:
        with suppress(OSError):  # A journal goes when its server stops.
            times[file] = file.stat().st_mtime_ns
    return max(times, key=times.__getitem__, default=None)
