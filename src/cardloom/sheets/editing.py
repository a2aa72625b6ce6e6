"""Edits to a text or CSV file, back to bytes. What is not edited stays byte for byte."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardloom.deck.formula_escape import guarded, unguarded
from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema
from cardloom.encoding import Encoding, detect_encoding
from cardloom.sheets import numbers
from cardloom.sheets.delimited import cell_pattern
from cardloom.sheets.dialect import Dialect, detect_dialect
from cardloom.sheets.encoding import decode, decode_text

# Excel takes a file for UTF-8 only if it starts with a byte-order mark.
MARKED_UTF8 = Encoding("utf-8", codecs.BOM_UTF8)
_LINE_END = re.compile(r"\r\n?|\n")


class CsvRecord(NamedTuple):
    """A row of a CSV file, or a line of a text as one cell."""

    cells: tuple[str, ...]
    written: str
    line_end: str
    """Empty if it is the file's usual one."""


@dataclass(frozen=True)
class EditableFile:
    records: tuple[CsvRecord, ...]
    encoding: Encoding
    line_end: str
    dialect: Dialect | None = None
    tail: str = ""
    """What follows the last row that has anything in it."""

    @staticmethod
    def of_text(data: bytes, file: str) -> EditableFile:
        encoding = detect_encoding(data)
        text = decode(data, encoding, file)
        ends = _LINE_END.findall(text)
        lines = zip(_LINE_END.split(text), [*ends, ""], strict=True)
        records = tuple(CsvRecord((line,), line, end) for line, end in lines)
        return EditableFile(records, encoding, ends[0] if ends else "\n")

    @staticmethod
    def of_csv(data: bytes, file: str, schema: Schema) -> EditableFile:
        encoding = detect_encoding(data)
        text = decode(data, encoding, file)
        dialect = detect_dialect(text, schema)
        text = text[len(dialect.preamble) :]
        last = _LINE_END.search(text, len(text.rstrip(f"{dialect.separator}\r\n \x1a")))
        end = last.start() if last else len(text.rstrip("\x1a"))
        records = tuple(_records(text[:end], dialect)) if end else ()
        return EditableFile(records, encoding, dialect.line_end, dialect, text[end:])

    def spliced(self, at: int, count: int, rows: Sequence[Sequence[str]]) -> EditableFile:
        """With `rows` in place of `count` records. Rows and cells that stay keep their spelling."""
        removed = self.records[at : at + count]
        kept = {record.cells: record for record in removed}
        new = [cells for cells in map(tuple, rows) if cells not in kept]
        if self.dialect and new:
            kept |= _written_rows(new, removed, self.dialect)
        else:
            kept |= {cells: CsvRecord(cells, "".join(cells), "") for cells in new}
        added = [kept[tuple(row)] for row in rows]
        return replace(self, records=(*self.records[:at], *added, *self.records[at + count :]))

    def encoded(self) -> tuple[bytes, EditableFile]:
        """Its bytes, and itself: changed to UTF-8 if its own encoding would not read back true."""
        parts = [self.dialect.preamble if self.dialect else ""]
        for record in self.records:
            parts += (record.written, record.line_end or self.line_end)
        text = "".join(parts[:-1] if self.records else parts) + self.tail
        codec, bom, _ = self.encoding
        with suppress(UnicodeError, ProblemError):
            data = bom + text.encode(codec)
            if bom or codec == "utf-8" or decode_text(data, "") == text:
                return data, self
        return MARKED_UTF8.bom + text.encode(errors="replace"), replace(self, encoding=MARKED_UTF8)


def _cells(text: str, dialect: Dialect) -> Iterator[tuple[str, str, str]]:
    """Each cell as it is shown, as it is written, and what ends it."""
    for match in cell_pattern(dialect).finditer(text):
        quoted, shown, ending = match.groups()
        if quoted is not None:
            shown = _LINE_END.sub("\n", quoted.replace('""', '"'))
        yield unguarded(shown), match[0].removesuffix(ending), ending
        if not ending:
            return


def _records(text: str, dialect: Dialect) -> Iterator[CsvRecord]:
    cells, spellings = [], []
    for shown, written, ending in _cells(text, dialect):
        cells.append(shown)
        spellings.append(written)
        if ending != dialect.separator:
            yield CsvRecord(tuple(cells), dialect.separator.join(spellings), ending)
            cells, spellings = [], []


def _written_rows(
    rows: Sequence[tuple[str, ...]], removed: Sequence[CsvRecord], dialect: Dialect
) -> dict[tuple[str, ...], CsvRecord]:
    spellings = {
        shown: written.lstrip(" ") if dialect.padded else written
        for record in removed
        for shown, written, _ in _cells(record.written, dialect)
        # A stray quote is mended, because it could pair with one in a new cell.
        if not (written.lstrip().startswith('"') and shown.lstrip() == written.lstrip())
    }
    between = dialect.separator + " " * dialect.padded
    return {
        row: CsvRecord(row, between.join(spellings.get(c) or _spell(c, dialect) for c in row), "")
        for row in rows
    }


def _spell(cell: str, dialect: Dialect) -> str:
    if (safe := guarded(cell)) != cell and not any(numbers.readings(cell)):
        cell = safe
    if cell != cell.strip() or any(sign in cell for sign in f'{dialect.separator}"\r\n'):
        return '"' + cell.replace('"', '""') + '"'
    return cell
