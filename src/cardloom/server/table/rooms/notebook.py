"""Players' notes on cards: stored with the rooms, and copied to the project for its designer."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from cardloom.deck.problems import ProblemError
from cardloom.games.free import peeking
from cardloom.games.free.move_context import plain_text
from cardloom.project.files import notes
from cardloom.server.table import limits
from cardloom.server.table.protocol.scene import Json
from cardloom.table import Card, Refusal

if TYPE_CHECKING:
    from cardloom.server.table.rooms.lobby import Lobby
    from cardloom.server.table.rooms.room import Room


class Notebook:
    """One room's notes."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.by_card: dict[str, list[Json]] = {}
        self.unstored: list[tuple[str, notes.Note]] = []
        for key, cells in room.lobby.store.notes_of(room.id):
            self._show(key, notes.Note(*cells))

    def pin(self, secret: str, card: Card | None, typed: object) -> None:
        room, seat = self._room, self._room.seating.seat_of(secret)
        stack = room.table.stack_of(card) if card else None
        if (
            seat is None
            or card is None
            or stack is None
            or not peeking.sees(room.table, seat, card)
        ):
            raise Refusal("You can only pin a note to a card that you can see.", "not_seen")
        if not (text := plain_text(typed, limits.MAX_NOTE_LENGTH, lines=True)):
            raise Refusal("Type the note first.", "malformed")
        if sum(map(len, self.by_card.values())) >= limits.MAX_NOTES:
            raise Refusal(f"A room keeps at most {limits.MAX_NOTES:,} notes.", "full")
        player, time = room.seating.names[secret], f"{datetime.now():%Y-%m-%d %H:%M}"
        where = ["", "", "", ""]
        if printed := card.printed:
            where = [printed.deck, printed.key, printed.place.file, str(printed.place.source_row)]
        note = notes.Note(card.name, text, player, time, *where)
        self.unstored.append((card.key, note))
        self._show(card.key, note)
        name = "a card" if stack.private or card.face_down else card.name
        room.tell(f"{player} pinned a note to {name}")
        room.connections.forget_cards()

    def follow(self, successors: Mapping[str, str]) -> None:
        self.by_card = {successors.get(key, key): own for key, own in self.by_card.items()}

    def _show(self, key: str, note: notes.Note) -> None:
        self.by_card[key] = [*self.by_card.get(key, ()), {"by": note.player, "text": note.note}]


def copy_to_project(lobby: Lobby) -> None:
    """What cannot be written now stays in the store, and goes with the next note or start."""
    for hosted in lobby.games.values():
        if hosted.entry.project and (waiting := lobby.store.uncopied_notes()):
            try:
                notes.append_notes(hosted.entry.project.folder, (notes.Note(*n) for n in waiting))
            except (OSError, ProblemError) as error:
                lobby.report(f"notes are kept, but cannot be added to {notes.FILE} yet: {error}")
            else:
                lobby.store.mark_notes_copied()
