"""A sheet's file follows what is typed in the script: new columns, and new names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import tomlkit

from cardloom.deck.rows import Schema
from cardloom.project.contents import Contents
from cardloom.project.files.reading import file_error
from cardloom.project.settings.file import SheetSource
from cardloom.project.sources.art import is_address
from cardloom.server.studio.documents import Documents
from cardloom.server.studio.protocol import Rows
from cardloom.server.studio.reading import CachingReader
from cardloom.server.studio.sheet_views import is_editable
from cardloom.sheets import SUFFIXES, same_name
from cardloom.sheets.header import find_header

BLANK_VALUES = {"number": "0", "color": "white"}
"""Defaults for the types in which an empty cell is otherwise an error."""


class SheetFile:
    """A CSV file's columns. Its edits raise ProblemError or OSError."""

    def __init__(self, documents: Documents, source: SheetSource, schema: Schema) -> None:
        self.name = source.location
        self._documents, self._schema, self._start = documents, schema, source.rows.header
        self._read()

    def title(self, place: int) -> str:
        return "".join(self.header.titles[place : place + 1])

    def place_of(self, title: str) -> int | None:
        return next((n for n, t in enumerate(self.header.titles) if same_name(t, title)), None)

    def is_empty(self, place: int) -> bool:
        return not any(any(row[place : place + 1]) for row in self._rows[self.header.row + 1 :])

    def add_column(self, title: str) -> None:
        self._save(
            [
                [*row, *[""] * (self.width - len(row)), title if n == self.header.row else ""]
                if any(row) and n >= self.header.row
                else row
                for n, row in enumerate(self._rows)
            ]
        )

    def remove_column(self, place: int) -> None:
        self._save(
            [
                [*row[:place], *row[place + 1 :]] if n >= self.header.row else row
                for n, row in enumerate(self._rows)
            ]
        )

    def rename_column(self, places: Sequence[int], title: str) -> None:
        titles = [title if n in places else old for n, old in enumerate(self.header.titles)]
        self._save([titles if n == self.header.row else row for n, row in enumerate(self._rows)])

    def _read(self) -> None:
        document = self._documents.csv(self.name, self._schema)
        self._version, self._rows = document.version, document.rows
        self.header = find_header(self._rows, self._schema, self._start)
        self.width = max(map(len, self._rows), default=0)

    def _save(self, rows: Rows) -> None:
        if not self._documents.save(self.name, self._version, 0, len(self._rows), rows):
            raise file_error(self.name, "it changed on disk just now; try again")
        self._read()


class DataFollower:
    def __init__(self, reader: CachingReader, documents: Documents) -> None:
        self._reader, self._documents = reader, documents
        self.added: set[tuple[str, str]] = set()
        """The columns, by sheet and name, that got a heading here and have no cell filled yet."""
        self._passing: dict[tuple[str, str], str] = {}
        """A name that is being retyped may spell another heading on the way. This has its own."""

    def settle(self) -> None:
        """The typing has moved on, so each name means the heading that it spells."""
        self._passing.clear()

    def follow(self, old: Sequence[Schema], new: Sequence[Schema], contents: Contents) -> list[str]:
        """Return a note of each thing done."""
        notes: list[str] = []
        before = {schema.name: schema for schema in old}
        after = {schema.name: schema for schema in new}
        for name in before.keys() & after.keys():
            source = self._reader.source_of(name)
            if before[name] != after[name] and source and is_editable(source.location):
                notes += self._rename_columns(before[name], after[name], source)
                notes += self._add_columns(before[name], after[name], source)
                self._reader.invalidate(source.location)
        for name, new_name in _renamed(list(before), list(after)):
            source = self._reader.source_of(name)
            if source and before[name].columns == after[new_name].columns:
                notes += _rename_sheet(name, new_name, source, contents, self._documents)
        return notes

    def _rename_columns(self, old: Schema, new: Schema, source: SheetSource) -> Iterator[str]:
        # A column that says `from` keeps its heading, whatever it is called.
        bound = {column.name for column in (*old.columns, *new.columns) if column.heading}
        names = [each.name for each in old.columns], [each.name for each in new.columns]
        for was, now in (pair for pair in _renamed(*names) if bound.isdisjoint(pair)):
            own = self._passing.pop((old.name, was), was)
            columns = (c._replace(name=own) if c.name == was else c for c in old.columns)
            data = SheetFile(self._documents, source, old._replace(columns=tuple(columns)))
            if own not in data.header.places or same_name(own, now):
                continue
            if data.place_of(now) is not None:
                self._passing[old.name, now] = own
                continue
            data.rename_column(data.header.places[own], now)
            if (old.name, own) in self.added:
                self.added ^= {(old.name, own), (old.name, now)}
            yield f"Renamed the column in `{data.name}` too"

    def _add_columns(self, old: Schema, new: Schema, source: SheetSource) -> Iterator[str]:
        data = SheetFile(self._documents, source, new)
        # One that was declared for a moment, as on the way to typing a `from`, leaves no trace.
        for name in [name for sheet, name in self.added if sheet == new.name]:
            place = data.place_of(name)
            if place is not None and [place] not in data.header.places.values():
                self.added.remove((new.name, name))
                if data.is_empty(place):
                    data.remove_column(place)
                    yield f"Removed the empty column `{name}` from `{data.name}`"
        known = {column.name for column in old.columns}
        for column in new.columns if data.header.row >= 0 and data.header.places else ():
            if not column.heading and column.name not in known | data.header.places.keys():
                data.add_column(column.name)
                self.added.add((new.name, column.name))
                yield f"Added the column `{column.name}` to `{data.name}`"


def _renamed(old: Sequence[str], new: Sequence[str]) -> list[tuple[str, str]]:
    """A name is taken to be changed when a new one stands just where it stood."""
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return [(was, now) for was, now in pairs if was not in new and now not in old]


def _rename_sheet(
    old: str, new: str, source: SheetSource, contents: Contents, documents: Documents
) -> Iterator[str]:
    folder, chosen = documents.folder, contents.settings.sheets
    data_files = [PurePosixPath(name) for name in folder.names() if name.lower().endswith(SUFFIXES)]
    if any(same_name(name, new) for name in [*chosen, *(file.stem for file in data_files)]):
        return
    key = next((name for name in chosen if same_name(name, old)), None)
    file = PurePosixPath(source.location)
    if key is None and is_editable(source.location) and same_name(file.stem, old):
        (folder.root / file).rename(folder.root / file.with_stem(new))
        yield f"Renamed `{file}` to `{file.with_stem(new)}`"
        return
    with documents.settings() as document:
        table = document.setdefault("sheets", tomlkit.table())
        entry, old_entry = tomlkit.inline_table(), table.pop(key or "", None)
        entry["url" if is_address(source.location) else "file"] = source.location
        entry.update({"tab": source.tab} if source.tab else {})
        entry.update(old_entry if isinstance(old_entry, dict) else {})
        table[new] = entry if len(entry) > 1 else source.location
    yield f"`{documents.settings_file}` now says where the rows of `{new}` are"
