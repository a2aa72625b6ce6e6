"""When the script renames a sheet or a column, its data is renamed too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import tomlkit

from cardloom.deck.rows import Schema
from cardloom.project.contents import Contents
from cardloom.project.settings.file import SheetSource
from cardloom.project.sources.art import is_address
from cardloom.server.studio.documents import Documents
from cardloom.server.studio.reading import CachingReader
from cardloom.server.studio.sheet_views import is_editable
from cardloom.sheets import SUFFIXES, same_name
from cardloom.sheets.header import find_header


def rename_data(
    old: Sequence[Schema],
    new: Sequence[Schema],
    contents: Contents,
    reader: CachingReader,
    documents: Documents,
) -> list[str]:
    """Return a note of each thing done."""
    notes: list[str] = []
    before = {schema.name: schema for schema in old}
    after = {schema.name: schema for schema in new}
    for name in before.keys() & after.keys():
        source = reader.source_of(name)
        if before[name] != after[name] and source and is_editable(source.location):
            notes += _rename_columns(before[name], after[name], source, documents)
            reader.invalidate(source.location)
    for name, new_name in _renamed(list(before), list(after)):
        if (source := reader.source_of(name)) and before[name].columns == after[new_name].columns:
            notes += _rename_sheet(name, new_name, source, contents, documents)
    return notes


def _renamed(old: Sequence[str], new: Sequence[str]) -> list[tuple[str, str]]:
    """A name is taken to be changed when a new one stands just where it stood."""
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return [(was, now) for was, now in pairs if was not in new and now not in old]


def _rename_columns(
    old: Schema, new: Schema, source: SheetSource, documents: Documents
) -> Iterator[str]:
    file = source.location
    # A column that says `from` keeps its heading, whatever it is called.
    bound = {column.name for column in (*old.columns, *new.columns) if column.heading}
    names = [each.name for each in old.columns], [each.name for each in new.columns]
    for was, now in (pair for pair in _renamed(*names) if bound.isdisjoint(pair)):
        version, rows, _ = documents.csv(file, old)
        header = find_header(rows, old, source.rows.header)
        if was in header.places and not any(same_name(title, now) for title in header.titles):
            titles = [now if n in header.places[was] else t for n, t in enumerate(header.titles)]
            if documents.save(file, version, header.row, 1, [titles]):
                yield f"Renamed the column in `{file}` too"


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
