"""Which file, and which tab, holds each sheet of a project folder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from cardloom import sheets
from cardloom.deck.problems import Problem, ProblemError
from cardloom.deck.rows import Schema, Sheet, SheetRow
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.network.downloads import Downloader
from cardloom.project.network.live_sheets import LiveSheets
from cardloom.project.settings.file import FILE_NAME, Settings, SheetSource
from cardloom.project.sources.art import is_address
from cardloom.project.sources.csv_rows import read_csv


class DataFiles:
    def __init__(
        self, folder: Folder, settings: Settings, script_name: str, downloader: Downloader
    ) -> None:
        self._folder = folder
        self._settings = settings
        self._script_name = script_name
        self._live = LiveSheets(downloader, settings)
        self._files = [name for name in folder.names() if _suffix(name) in sheets.SUFFIXES]

    def read(self, schema: Schema, in_use: Sequence[Schema]) -> tuple[Sheet, Sequence[Problem]]:
        source = self.locate(schema, in_use)
        if source is None:
            # A deck made by loops alone needs no spreadsheet: it gets one empty row.
            return Sheet(schema.name, self._script_name, (SheetRow({}, 0),)), ()
        if is_address(source.location):
            return self._live.read(source, schema)
        data = self._read(source.location)
        if source.verbatim:
            return read_csv(data, source.location, schema)
        return sheets.read_sheet(data, source.location, schema, source.tab, source.rows)

    def locate(self, schema: Schema, in_use: Sequence[Schema]) -> SheetSource | None:
        """Where the sheet's rows are; None if it has no columns and no file."""
        name = schema.name
        chosen = self._settings.sheets
        alike = (source for key, source in chosen.items() if sheets.same_name(key, name))
        if source := chosen.get(name) or next(alike, None):
            if source.tab or source.verbatim or is_address(source.location):
                return source
            return self._with_tab(source.location, name)._replace(rows=source.rows)
        named = [file for file in self._files if sheets.same_name(PurePosixPath(file).stem, name)]
        found = [self._with_tab(file, name) for file in named] or self._tabs_named(name)
        if not found and not schema.columns:
            return None
        if not found and sum(bool(each.columns) for each in in_use) == 1:
            found = [SheetSource(file) for file in self._files]
        if len(found) != 1:
            raise self._not_one(schema, [source.location for source in found])
        return found[0]

    def _read(self, file: str) -> bytes:
        """A file that `[sheets]` names in vain is reported at that setting."""
        try:
            return self._folder.read(file)
        except ProblemError as error:
            named = [each for each in self._settings.sheets.values() if each.location == file]
            if not named or file in self._files:
                raise
            message = f"`{file}`: {error.problem.message}"
            fix = error.problem.fix or f"name a spreadsheet by its path from {FILE_NAME}"
            place = self._settings.place_of(named[0])
            raise ProblemError(Problem(error.problem.code, message, fix, place)) from None

    def _tabs_named(self, name: str) -> list[SheetSource]:
        found = []
        for file in self._files:
            try:
                found.append(self._with_tab(file, name))
            except ProblemError:
                continue  # Some other workbook in the folder may be unreadable without harm.
        return [source for source in found if source.tab]

    def _with_tab(self, file: str, name: str) -> SheetSource:
        if _suffix(file) not in sheets.WORKBOOK_SUFFIXES:
            return SheetSource(file)
        tabs = sheets.tab_names(self._read(file), file)
        return SheetSource(file, next((tab for tab in tabs if sheets.same_name(tab, name)), None))

    def _not_one(self, schema: Schema, files: list[str]) -> ProblemError:
        name = schema.name
        if files:
            message = f"sheet `{name}` could be {' or '.join(files)}"
            fix = f'keep one, or choose in {FILE_NAME}, under [sheets]: {name} = "{files[0]}"'
        else:
            message = f"sheet `{name}` has no data file"
            header = ",".join(column.name for column in schema.columns)
            fix = f"save {name}.csv or {name}.xlsx beside the script, with the header `{header}`"
        return file_error(self._script_name, message, fix, "F002")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
