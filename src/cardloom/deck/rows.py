"""The sheets that a script asks for, and the rows that fill them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

ColumnType = Literal["text", "number", "enum", "bool", "color"]


class SheetColumn(NamedTuple):
    name: str
    type: ColumnType
    cases: tuple[str, ...] = ()
    has_default: bool = False


class Schema(NamedTuple):
    """A `Sheet:` declaration, less its virtual columns."""

    name: str
    columns: tuple[SheetColumn, ...]


class SheetRow(NamedTuple):
    """Cell text by column name. An edited row counts even when it is blank."""

    cells: Mapping[str, str]
    source_row: int
    edited: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """Every row under the header, blank ones too. `file` names the source in messages."""

    name: str
    file: str
    rows: tuple[SheetRow, ...]
    spare_columns: tuple[str, ...] = ()
    """The headings that the script does not read."""
