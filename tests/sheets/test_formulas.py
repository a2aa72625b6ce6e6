"""Text that looks like a formula is written as text, and comes back as it was."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from cardloom.deck.rows import Schema, SheetColumn, SheetRow
from cardloom.project.files.notes import FILE, Note, as_csv, read_notes
from cardloom.project.files.reading import MemoryFolder
from cardloom.project.sources.csv_rows import read_csv, write_csv
from cardloom.sheets.editing import EditableFile

SCHEMA = Schema("Cards", (SheetColumn("name", "text"), SheetColumn("text", "text")))
texts = st.text("'=+-@＝ ", max_size=3).map(lambda start: start + "SUM(A1)")


def would_run(data):
    cells = (cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row)
    return [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


@given(texts)
def test_a_cell_typed_in_the_studio(text):
    file = EditableFile.of_csv(b"name,text\n", "Cards.csv", SCHEMA)
    data, _ = file.spliced(1, 0, [("Imp", text)]).encoded()
    assert would_run(data) == []
    assert EditableFile.of_csv(data, "Cards.csv", SCHEMA).records[1].cells == ("Imp", text)


@given(texts)
def test_a_cell_of_an_imported_bundle(text):
    data = write_csv([SheetRow({"name": "Imp", "text": text}, 2)], SCHEMA)
    assert would_run(data) == []
    assert read_csv(data, "Cards.csv", SCHEMA)[0].rows[0].cells["text"] == text


@given(texts)
def test_a_players_note(text):
    note = Note("Imp", text, "+1", "", "", "", "", "")
    data = as_csv([note]).encode()
    assert would_run(data) == []
    assert read_notes(MemoryFolder({FILE: data})) == [note]
