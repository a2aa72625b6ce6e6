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


def as_csv(notes: Iterable[Note], earlier: str = "") -> str:
    """After the rows of an `earlier` file, under its headings, which the designer may have changed.

    It starts with a byte-order mark, by which Excel knows UTF-8.
    """
    delimiter = _delimiter(earlier)
    headings, *rows = _rows(earlier) or [[]]
    missing = [name for name in Note._fields if name not in map(_column, headings)]
    if missing:  # They go past any cell that has no heading.
        headings += [""] * (max(map(len, rows), default=0) - len(headings)) + missing
    for note in notes:
        cells = {name: guarded(cell, numbers_too=True) for name, cell in note._asdict().items()}
        rows.append([cells.pop(_column(heading), "") for heading in headings])
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([headings, *rows])
    return f"\ufeff{text.getvalue()}"


def append_notes(folder: Folder, notes: Iterable[Note]) -> None:
    """Raises OSError, as when a spreadsheet has the file open, or ProblemError."""
    path = folder.resolve(FILE)
    old = decode_text(folder.read(FILE, _MAX_SIZE), FILE).rstrip() if path.exists() else ""
    try:
        write_atomically(path, as_csv(notes, old).encode())
    except csv.Error as error:
        raise OSError(f"it cannot be read as CSV: {error}") from None


def read_notes(folder: Folder) -> list[Note]:
    """Those that the file still has. A spreadsheet may have saved it since."""
    try:
        headings, *cells = _rows(decode_text(folder.read(FILE, _MAX_SIZE), FILE)) or [[]]
    except (ProblemError, csv.Error):
        return []
    # Of two columns with one heading, the first counts.
    rows = (dict([*zip(map(_column, headings), row, strict=False)][::-1]) for row in cells)
    notes = (Note(*(unguarded(row.get(name) or "") for name in Note._fields)) for row in rows)
    return [note for note in notes if note.note]


def _rows(text: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=_delimiter(text)))


def _column(heading: str) -> str:
    return heading.strip().lower()


def _delimiter(text: str) -> str:
    return max(",;\t", key=text.partition("\n")[0].count)
