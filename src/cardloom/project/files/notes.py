"""What players said of cards, as a CSV file in the project that the designer can open."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from typing import Final, NamedTuple

from cardloom.deck.formula_escape import guarded, unguarded
from cardloom.deck.problems import ProblemError
from cardloom.project.files.reading import Folder
from cardloom.project.files.writing import write_atomically
from cardloom.sheets import decode_text

# In a folder of its own, where it cannot be taken for a sheet.
FILE: Final = "playtest/notes.csv"
_MAX_SIZE: Final = 16 * 2**20


class Note(NamedTuple):
    card: str
    note: str
    player: str
    time: str
    deck: str
    key: str
    file: str
    row: str
    """As the spreadsheet numbered it then."""


def as_csv(notes: Iterable[Note], *, header: bool = True, delimiter: str = ",") -> str:
    """With a byte-order mark before the header, by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    if header:
        text.write("\ufeff")
        writer.writerow(Note._fields)
    for note in notes:
        writer.writerow(guarded(cell, numbers_too=True) for cell in note)
    return text.getvalue()


def append_notes(folder: Folder, notes: Iterable[Note]) -> None:
    """Raises OSError, as when a spreadsheet has the file open, or ProblemError."""
    path = folder.resolve(FILE)
    old = decode_text(folder.read(FILE, _MAX_SIZE), FILE).rstrip() if path.exists() else ""
    start = f"\ufeff{old}\r\n" if old else ""
    write_atomically(
        path, (start + as_csv(notes, header=not old, delimiter=_delimiter(old))).encode()
    )


def read_notes(folder: Folder) -> list[Note]:
    """Those that the file still has. A spreadsheet may have saved it since."""
    try:
        text = decode_text(folder.read(FILE, _MAX_SIZE), FILE)
        rows = list(csv.DictReader(io.StringIO(text, newline=""), delimiter=_delimiter(text)))
    except (ProblemError, csv.Error):
        return []
    notes = (Note(*(unguarded(row.get(name) or "") for name in Note._fields)) for row in rows)
    return [note for note in notes if note.note]


def _delimiter(text: str) -> str:
    return max(",;\t", key=text.partition("\n")[0].count)
