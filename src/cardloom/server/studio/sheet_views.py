"""Each sheet as the page shows it: a CSV file to edit, or rows that follow their source."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress

from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.dvorak import DvorakDeck, as_plain
from cardloom.project.contents import Contents
from cardloom.project.formats.dvorak import SHEET_NAME
from cardloom.project.settings.file import SheetSource
from cardloom.project.sources.art import is_address
from cardloom.server.studio.documents import Document, Documents
from cardloom.server.studio.protocol import ColumnInfo, SheetInfo
from cardloom.sheets import WORKBOOK_SUFFIXES
from cardloom.sheets.header import find_header

_DVORAK_TEXTS = ("name", "text", "flavour", "corner", "picture")


def is_editable(location: str) -> bool:
    return not is_address(location) and not location.lower().endswith(WORKBOOK_SUFFIXES)


def sheet_view(
    schema: Schema, source: SheetSource | None, contents: Contents, documents: Documents
) -> SheetInfo:
    file = source.location if source else f"{schema.name}.csv"
    if is_editable(file):
        with suppress(ProblemError):
            start = source.rows.header if source else 0
            header = find_header(documents.csv(file, schema).rows, schema, start)
            positions = {name: places[0] for name, places in header.places.items()}
            return _view(
                schema,
                file,
                positions,
                header=header.row,
                offset=header.row + 2,
                titles=header.titles,
            )
    key = f"{schema.name} from {file}"
    sheet = contents.sheets.get(schema.name)
    names = [column.name for column in schema.columns]
    if sheet or key not in documents.known:
        body = [[row.cells.get(name, "") for name in names] for row in sheet.rows] if sheet else []
        documents.known[key] = Document.read_only([names, *body])
    locked = "Follows the online sheet" if is_address(file) else f"Follows {file}; edit it there"
    offset = sheet.rows[0].source_row if sheet and sheet.rows else 2
    return _view(schema, key, _in_order(names), locked=locked, offset=offset)


def dvorak_view(deck: DvorakDeck, file: str, documents: Documents) -> SheetInfo:
    names = ["tag", "kind", *_DVORAK_TEXTS]
    body = [
        [card.tag, *map(as_plain, (card.category, *(card.attributes[n] for n in _DVORAK_TEXTS)))]
        for card in deck.cards
    ]
    key = f"{SHEET_NAME} from {file}"
    documents.known[key] = Document.read_only([names, *body])
    schema = Schema(SHEET_NAME, tuple(SheetColumn(name, "text") for name in names))
    return _view(schema, key, _in_order(names), locked=f"Follows {file}; edit it there", offset=1)


def _in_order(names: Sequence[str]) -> dict[str, int]:
    return {name: position for position, name in enumerate(names)}


def _view(
    schema: Schema,
    file: str,
    positions: Mapping[str, int],
    *,
    offset: int,
    header: int = 0,
    titles: Sequence[str] | None = None,
    locked: str = "",
) -> SheetInfo:
    columns = [
        ColumnInfo(each.name, each.type, each.cases, positions.get(each.name), each.heading)
        for each in schema.columns
    ]
    titles = list(positions if titles is None else titles)
    return SheetInfo(schema.name, file, locked, header, titles, offset, columns)
