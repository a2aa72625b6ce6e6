"""Players' notes on cards: stored with the rooms, and copied to the project for its designer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import datetime

from cardloom.deck.problems import ProblemError
from cardloom.games.plain_text import plain_text
from cardloom.project.contents import Contents
from cardloom.project.files import notes
from cardloom.server.table import limits
from cardloom.server.table.protocol.scene import NoteInfo
from cardloom.server.table.rooms.card_matching import is_row_key
from cardloom.server.table.rooms.services import Services
from cardloom.table import Card, Refusal


class Notebook:
    """One room's notes."""

    def __init__(self, stored: Iterable[tuple[str, list[str]]]) -> None:
        self.notes: list[notes.Note] = []
        self.by_card: dict[str, list[NoteInfo]] = {}
        self.unstored: list[tuple[str, notes.Note]] = []
        self.keys: list[str] = []
        """Of each note's card."""
        self.is_rekeyed = False
        """Whether the stored keys are out of date."""
        for key, cells in stored:
            self._append(key, notes.Note(*cells))

    def add(self, card: Card, typed: str, player: str) -> None:
        if not (text := plain_text(typed, limits.MAX_NOTE_LENGTH, lines=True)):
            raise Refusal("Type the note first.", "malformed")
        if len(self.notes) >= limits.MAX_NOTES:
            raise Refusal(f"A room keeps at most {limits.MAX_NOTES:,} notes.", "full")
        where = ["", "", "", ""]
        if printed := card.printed:
            where = [printed.deck, printed.key, printed.place.file, str(printed.place.source_row)]
        note = notes.Note(card.name, text, player, f"{datetime.now():%Y-%m-%d %H:%M}", *where)
        self.unstored.append((card.key, note))
        self._append(card.key, note)

    def rekey(self, new_keys: Mapping[str, str]) -> None:
        """A removed card's notes wait for its return, unless its key could be another card's."""
        taken = set(new_keys.values())
        keys = [new_keys.get(k, "" if k in taken or is_row_key(k) else k) for k in self.keys]
        if keys != self.keys:
            pinned, self.notes, self.keys, self.by_card = self.notes, [], [], {}
            for key, note in zip(keys, pinned, strict=True):
                self._append(key, note)
            self.is_rekeyed = True

    def _append(self, key: str, note: notes.Note) -> None:
        self.notes.append(note)
        self.keys.append(key)
        # A hidden card's key is empty too. A new list, as scenes that were sent hold the old one.
        if key:
            self.by_card[key] = [*self.by_card.get(key, ()), NoteInfo(note.player, note.note)]


def copy_notes_to(project: Contents | None, services: Services) -> None:
    """What cannot be written now stays in the store, and goes with the next note or start."""
    if project and (waiting := services.store.uncopied_notes()):
        try:
            notes.append_notes(project.folder, (notes.Note(*cells) for cells in waiting))
        except (OSError, ProblemError) as error:
            services.report(f"notes are kept, but cannot be added to {notes.FILE} yet: {error}")
        else:
            services.store.mark_notes_copied()
