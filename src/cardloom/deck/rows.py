"""The sheets that a script asks for, and the rows that fill them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cardloom.deck.problems import Cell
from cardloom.deck.runs import Run

ColumnType = Literal["text", "number", "enum", "bool", "color"]


class SheetColumn(NamedTuple):
    name: str
    type: ColumnType
    cases: tuple[str, ...] = ()
    has_default: bool = False
    heading: str = ""
    """What `from` gives. Without it, the column is found by its name."""


class Schema(NamedTuple):
    """A `Sheet:` declaration, less its virtual columns."""

    name: str
    columns: tuple[SheetColumn, ...]


class RowChoices(NamedTuple):
    """Which rows of a file are cards, where its headings alone do not tell.

    Rows are known by their text, so that the choices outlast rows being added or sorted.
    """

    header: int = 0
    """The row number at which to start looking for the header."""
    skip: tuple[str | int, ...] = ()
    """The rows to leave out, by text or by number."""
    stop: str = ""
    """The text of the first row below the table."""


class SheetRow(NamedTuple):
    """Cell text by column name. An edited row counts even when it is blank."""

    cells: Mapping[str, str]
    source_row: int
    edited: bool = False
    runs: Mapping[str, tuple[Run, ...]] = {}
    """For a workbook's cells that hold rich text, or a picture as one `asset` run."""
    spare: Mapping[str, str] = {}
    """The filled cells that the script does not read, as typed, by heading."""
    translated: Mapping[str, str] = {}
    """Text cells in the language that is printed, by column name."""
    translated_at: Mapping[str, Cell] = {}
    """Where each of those is typed."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """Every row under the header, blank ones too. `file` names the source in messages."""

    name: str
    file: str
    rows: tuple[SheetRow, ...]
    spare_columns: tuple[str, ...] = ()
    """The headings that the script does not read."""
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """Those in its cells, by file name. The stem is the asset's name."""
    tab: str = ""
    """Given only if the file has several."""
    language: str = ""
    """The language that its rows have been translated into, as far as they could be."""
    translated: Mapping[str, str] = field(default_factory=dict)
    """For each column that has any translation, the heading under which one belongs."""
