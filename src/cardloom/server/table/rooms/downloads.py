"""Files that the host can download from a room."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from cardloom.games.capabilities import capabilities
from cardloom.project.contents import Contents
from cardloom.project.files.notes import as_csv
from cardloom.project.files.writing import safe_name
from cardloom.project.loading import with_ddd
from cardloom.server.table.protocol.room import FileFormat
from cardloom.server.table.rooms.state import RoomState
from cardloom.table import Refusal


def formats(room: RoomState) -> list[FileFormat]:
    deck: list[FileFormat] = ["ddd", "pdf"] if capabilities(room.table.game).writes_ddd else []
    return [*deck, "csv"] if room.notebook.notes else deck


def prepare(room: RoomState, kind: FileFormat) -> tuple[str, Callable[[], bytes]]:
    """A file's name, and how to make it on another thread."""
    game, stem = room.table.game, safe_name(room.table.game.title)
    if kind not in formats(room):
        raise Refusal("This table has no such file.", "malformed")
    if kind == "csv":
        return f"{stem}-notes.csv", as_csv(room.notebook.notes).encode
    text = capabilities(game).deck_ddd(room.table)
    if kind == "ddd":
        return f"{stem}.ddd", text.encode
    if not any(room.table.stacks):
        raise Refusal("There are no cards to print yet.", "empty")
    return f"{stem}.pdf", partial(_pdf, room.hosted.entry.project, text)


def _pdf(project: Contents | None, text: str) -> bytes:
    from cardloom.api.project import Project

    with TemporaryDirectory() as scratch:
        return Project(with_ddd(project, text)).build(Path(scratch, "deck.pdf")).path.read_bytes()
