"""Files that the host can take away from a table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from cardloom.games.dvorak import Dvorak, voting
from cardloom.games.dvorak.card_text import amended_ddd
from cardloom.project.contents import Contents
from cardloom.project.files.notes import Note, as_csv
from cardloom.project.files.writing import safe_name
from cardloom.project.loading import with_ddd
from cardloom.table import Refusal

if TYPE_CHECKING:
    from cardloom.server.table.rooms.room import Room


def offered(room: Room) -> list[str]:
    deck = ["ddd", "pdf"] if isinstance(room.table.game, Dvorak) else []
    return [*deck, "csv"] if room.notebook.by_card else deck


def prepare(room: Room, kind: str) -> tuple[str, Callable[[], bytes]]:
    """A file's name, and how to make it on another thread."""
    game, stem = room.table.game, safe_name(room.table.game.title)
    if kind not in offered(room):
        raise Refusal("This table has no such file.", "malformed")
    if kind == "csv" or not isinstance(game, Dvorak):
        notes = (Note(*cells) for _, cells in room.lobby.store.notes_of(room.id))
        return f"{stem}-notes.csv", as_csv(notes).encode
    text = amended_ddd(game.source, voting.amendments(room.table.vars).values(), alone=False)
    if kind == "ddd":
        return f"{stem}.ddd", text.encode
    if not any(room.table.stacks):
        raise Refusal("There are no cards to print yet.", "empty")
    return f"{stem}.pdf", partial(_pdf, room.hosted.entry.project, text)


def _pdf(project: Contents | None, text: str) -> bytes:
    from cardloom.api.project import Project

    with TemporaryDirectory() as scratch:
        return Project(with_ddd(project, text)).build(Path(scratch, "deck.pdf")).path.read_bytes()
