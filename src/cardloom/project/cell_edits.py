"""New text for some cells of a project's sheets: tried in memory, or written to their files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardloom.deck.problems import Cell, Problem, ProblemError
from cardloom.deck.rows import Schema, Sheet, SheetRow
from cardloom.project.contents import Contents
from cardloom.project.files.reading import MAX_FILE_SIZE, Folder
from cardloom.project.files.writing import write_atomically
from cardloom.project.loading import prepare, with_decks
from cardloom.project.sources.data_files import DataFiles
from cardloom.sheets.cell_writing import rewritings


class CellEdit(NamedTuple):
    cell: Cell
    name: str
    """The card's."""
    before: str
    after: str
    label: str
    """From `label_of`, to tell that the row is still the same card's."""


def label_of(row: SheetRow) -> str:
    """Its first cell that is more than a number."""
    return next((text for text in row.cells.values() if any(map(str.isalpha, text))), "")


def cell_text(row: SheetRow, column: str) -> str:
    return row.cells.get(column) or row.spare.get(column, "")


def with_edits(contents: Contents, edits: Sequence[CellEdit]) -> Contents:
    sources = contents.sources
    assert sources

    def read_sheet(schema: Schema, in_use: Sequence[Schema]) -> tuple[Sheet, Sequence[Problem]]:
        # The rows that were loaded, so that a save in the meantime changes nothing.
        return _edited(contents.sheets[schema.name], edits), ()

    edited = replace(sources, read_sheet=read_sheet)
    return with_decks(prepare(contents.folder, contents.downloader, edited))


def _edited(sheet: Sheet, edits: Iterable[CellEdit]) -> Sheet:
    rows = list(sheet.rows)
    for cell, _, _, text, _ in edits:
        if cell.sheet == sheet.name:
            row, new = rows[cell.row - 1], {cell.column: text}
            runs = {column: each for column, each in row.runs.items() if column != cell.column}
            if cell.column in sheet.spare_columns and cell.column not in row.cells:
                rows[cell.row - 1] = row._replace(spare={**row.spare, **new}, runs=runs)
            else:
                rows[cell.row - 1] = row._replace(cells={**row.cells, **new}, runs=runs)
    return replace(sheet, rows=tuple(rows))


class _Overlay(Folder):
    """A folder with new bytes for some of its files."""

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder.root, folder.allowed)
        self.files: dict[str, bytes] = {}

    def read(self, name: str, limit: int = MAX_FILE_SIZE) -> bytes:
        return self.files.get(name) or super().read(name, limit)


def write_edits(contents: Contents, edits: Sequence[CellEdit]) -> list[str]:
    """Change those cells and nothing else, and give the files. Raises ProblemError or OSError.

    No file is written unless every edit reads back.
    """
    sources, script, folder = contents.sources, contents.script, _Overlay(contents.folder)
    assert sources
    assert script
    files = DataFiles(folder, sources.settings, sources.main_file, contents.downloader)
    schemas = {each.name: each for each in script.schemas if each.name in script.used_sheets}

    def read(name: str) -> Sheet:
        return files.read(schemas[name], list(schemas.values()))[0]

    for edit in edits:
        cell, file = edit.cell, contents.sheets[edit.cell.sheet].file
        if sources.main_file.lower().endswith(".json") or not (folder.root / file).is_file():
            raise _refusal(edit, "its sheet is not a file in the project's folder")
        sheet = read(cell.sheet)
        row = sheet.rows[cell.row - 1] if cell.row <= len(sheet.rows) else SheetRow({}, 0)
        if cell_text(row, cell.column) != edit.before or label_of(row) != edit.label:
            raise _refusal(edit, "its row has changed since it was measured")
        if row.runs.get(cell.column):
            raise _refusal(edit, "the cell has formatting that would be lost")
        wanted = list(map(_texts, _edited(sheet, [edit]).rows))
        change = schemas[cell.sheet], row.source_row, cell.column, edit.before, edit.after
        for data in rewritings(folder.read(file), file, *change):
            folder.files[file] = data
            if list(map(_texts, read(cell.sheet).rows)) == wanted:
                break
        else:
            raise _refusal(edit, "only a plain cell of a CSV or XLSX file can be written")
    for file, data in folder.files.items():
        write_atomically(folder.resolve(file), data)
    return list(folder.files)


def _texts(row: SheetRow) -> dict[str, str]:
    return {name: text.strip() for name, text in {**row.spare, **row.cells}.items() if text}


def _refusal(edit: CellEdit, why: str) -> ProblemError:
    message = f"nothing was written: {edit.name}'s `{edit.cell.column}` cannot be set, as {why}"
    return ProblemError(Problem("F001", message, "make the edits by hand", cell=edit.cell))
