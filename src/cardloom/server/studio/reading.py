"""Reads the project at every edit, with a cache of the sheets that have not changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cardloom.deck.problems import Problem, ProblemError
from cardloom.deck.rows import Schema, Sheet
from cardloom.project.contents import Contents
from cardloom.project.files.reading import Folder
from cardloom.project.loading import prepare
from cardloom.project.network.downloads import Downloader
from cardloom.project.settings.file import SheetSource
from cardloom.project.sources.art import is_address
from cardloom.project.sources.data_files import DataFiles
from cardloom.project.sources.folder import read_folder
from cardloom.project.sources.model import Sources
from cardloom.project.variants import Variant

_Rows = tuple[Sheet, Sequence[Problem]] | Problem


class _CachedSheet(NamedTuple):
    inputs: object
    source: SheetSource | None
    stamp: str
    rows: _Rows
    reload: Callable[[], _Rows]


class CachingReader:
    def __init__(
        self, folder: Folder, main_file: str, downloader: Downloader, variant: Variant
    ) -> None:
        self.variant = variant
        self.folder, self.main_file, self.downloader = folder, main_file, downloader
        self._sheets: dict[str, _CachedSheet] = {}

    def read(self) -> Contents:
        """All but a Goblin project's cards."""
        try:
            sources = read_folder(self.folder, self.main_file, self.downloader)
        except ProblemError as error:
            return Contents(self.folder, self.downloader, (error.problem,))
        cached = replace(
            sources, variant=self.variant, read_sheet=partial(self._read_sheet, sources)
        )
        return prepare(self.folder, self.downloader, cached)

    def source_of(self, sheet: str) -> SheetSource | None:
        """Where the sheet's rows were last found."""
        return self._sheets[sheet].source if sheet in self._sheets else None

    def invalidate(self, file: str) -> None:
        """A file's stamp may be too coarse to tell two quick writes apart."""
        for name, read in self._sheets.items():
            if read.source and read.source.location == file:
                self._sheets[name] = read._replace(stamp="invalid")

    def poll_online_sheets(self) -> bool:
        """Download them again and return whether any has changed. Safe in another thread."""
        changed = False
        for name, read in list(self._sheets.items()):
            if read.source and is_address(read.source.location):
                rows = read.reload()
                if rows != read.rows and self._sheets.get(name) is read:
                    self._sheets[name], changed = read._replace(rows=rows), True
        return changed

    def stamp(self, file: str) -> str:
        """Differs once the file has been saved again."""
        with suppress(OSError, ValueError, ProblemError):
            is_listed = file.startswith("assets/")
            status = (self.folder.root / file if is_listed else self.folder.resolve(file)).stat()
            return f"{status.st_mtime_ns:x}-{status.st_size:x}-{status.st_ino:x}"
        return ""

    def _read_sheet(
        self, sources: Sources, schema: Schema, in_use: Sequence[Schema]
    ) -> tuple[Sheet, Sequence[Problem]]:
        def reload() -> _Rows:
            try:
                return sources.read_sheet(schema, in_use)
            except ProblemError as error:
                return error.problem

        inputs = tuple(in_use), sources.settings.sheets, self.folder.names()
        read = self._sheets.get(schema.name)
        if not (read and read.inputs == inputs and self._is_current(read)):
            source = None
            with suppress(ProblemError):
                files = DataFiles(self.folder, sources.settings, self.main_file, self.downloader)
                source = files.locate(schema, in_use)
            stamp = self.stamp(source.location) if source else ""
            read = self._sheets[schema.name] = _CachedSheet(inputs, source, stamp, reload(), reload)
        if isinstance(read.rows, Problem):
            raise ProblemError(read.rows)
        return read.rows

    def _is_current(self, read: _CachedSheet) -> bool:
        if read.source and is_address(read.source.location):
            return True
        failed = isinstance(read.rows, Problem)
        return not failed and (not read.source or read.stamp == self.stamp(read.source.location))
