"""The files that the page edits. Each write is made against the version that the page last saw."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import tomlkit

from cardloom.deck.rows import Schema
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.files.writing import write_atomically
from cardloom.project.settings import file as settings
from cardloom.project.sources.folder import MAX_SCRIPT_SIZE
from cardloom.server.studio.protocol import FileChange, Rows
from cardloom.sheets.editing import MARKED_UTF8, EditableFile
from cardloom.sheets.grid import MAX_TEXT

_SETTLE_SECONDS = 0.05
_SETTLE_TRIES = 10


class Document(NamedTuple):
    version: str
    rows: Rows
    editable: EditableFile | None = None
    outside: bool = False
    """Whether another program wrote it."""

    @staticmethod
    def of(data: bytes, editable: EditableFile) -> Document:
        return Document(_version(data), [record.cells for record in editable.records], editable)

    @staticmethod
    def read_only(rows: Rows) -> Document:
        return Document(_version(repr(rows).encode(errors="replace")), rows)


class Documents:
    """A file that is not there is an empty document, and the first edit creates it."""

    def __init__(self, folder: Folder, notify: Callable[[str], None]) -> None:
        self.folder = folder
        self.known: dict[str, Document] = {}
        self._notify = notify
        self._openers: dict[str, Callable[[], Document]] = {}
        self._changes: list[FileChange] | None = None

    def text(self, file: str) -> Document:
        """Read the file from disk. Raises ProblemError."""
        self._openers[file] = partial(self.text, file)
        return self._open(file, MAX_SCRIPT_SIZE, lambda data: EditableFile.of_text(data, file))

    def csv(self, file: str, schema: Schema) -> Document:
        self._openers[file] = partial(self.csv, file, schema)
        return self._open(
            file, MAX_TEXT, lambda data: EditableFile.of_csv(data or MARKED_UTF8.bom, file, schema)
        )

    def save(self, file: str, version: str, at: int, count: int, rows: Rows) -> str | None:
        """Replace `count` rows and return the new version; None if the file has changed since."""
        if file not in self._openers:
            raise file_error(file, "the project no longer uses this file")
        document = self._openers[file]()
        if document.version != version or document.editable is None:
            return None
        data, editable = document.editable.spliced(at, count, rows).encoded()
        write_atomically(self.folder.resolve(file), data)
        self.known[file] = Document.of(data, editable)
        if self._changes is not None:
            self._changes.append(FileChange(file, document.rows, self.known[file].rows))
        if editable.encoding != document.editable.encoding:
            self._notify(f"`{file}` is now UTF-8, because its old encoding cannot hold that text")
        return self.known[file].version

    def rewrite(self, file: str, text: str) -> None:
        """Replace a text that was just read. Its lines end in `\\n` here."""
        version, rows, *_ = self.known[file]
        lines = [(line,) for line in text.split("\n")]
        if lines != rows and not self.save(file, version, 0, len(rows), lines):
            raise file_error(file, "it changed on disk just now; try again")

    @contextmanager
    def recording(self) -> Iterator[list[FileChange]]:
        """The writes made within the block, for the page to undo as one."""
        self._changes = []
        try:
            yield self._changes
        finally:
            self._changes = None

    @contextmanager
    def settings(self) -> Iterator[tomlkit.TOMLDocument]:
        """`cardloom.toml`, to change within the block. Its comments and layout are kept."""
        text = joined(self.text(self.settings_file).rows)
        settings.parse_settings(text)
        document = tomlkit.parse(text or f"version = {settings.VERSION}\n")
        before = tomlkit.dumps(document)
        yield document
        if tomlkit.dumps(document) != before:
            self.rewrite(self.settings_file, tomlkit.dumps(document))

    @property
    def settings_file(self) -> str:
        named = (name for name in self.folder.names() if name.casefold() == settings.FILE_NAME)
        return next(named, settings.FILE_NAME)

    def _open(self, file: str, limit: int, parse: Callable[[bytes], EditableFile]) -> Document:
        def read() -> bytes:
            return self.folder.read(file, limit) if self.folder.resolve(file).exists() else b""

        data, known = read(), self.known.get(file)
        if known and known.version == _version(data):
            return known
        # Another program may be halfway through writing it.
        for _ in range(_SETTLE_TRIES if known else 0):
            time.sleep(_SETTLE_SECONDS)
            earlier, data = data, read()
            if data == earlier:
                break
        if known is None or known.version != _version(data):
            self.known[file] = Document.of(data, parse(data))._replace(outside=True)
            if known:
                self._notify(f"`{file}` changed on disk")
        return self.known[file]


def joined(rows: Rows) -> str:
    return "\n".join(map("".join, rows))


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
