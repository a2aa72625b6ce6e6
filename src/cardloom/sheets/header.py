"""Which row is the header, and where the script's columns are in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from cardloom.deck.problems import nearest
from cardloom.deck.rows import Schema
from cardloom.sheets.grid import CellGrid, SheetProblem, is_blank
from cardloom.sheets.names import as_name, column_letters, fold, quote, quote_all

SEARCHED_ROWS: Final = 50


class Header(NamedTuple):
    """`row` counts from 0. `places` gives each column that was found its candidate positions."""

    row: int
    titles: Sequence[str]
    places: dict[str, list[int]]

    @property
    def spare(self) -> list[str]:
        """The titles that name no column."""
        taken = {place for places in self.places.values() for place in places}
        titles = (title.strip() for place, title in enumerate(self.titles) if place not in taken)
        return [title for title in titles if title]

    def has_all_required(self, schema: Schema) -> bool:
        return all(column.has_default or column.name in self.places for column in schema.columns)


def find_header(rows: Iterable[Sequence[str]], schema: Schema) -> Header:
    """Return the first row that names the most columns; failing that, the first of the fullest."""
    filled = ((index, row) for index, row in enumerate(rows) if not is_blank(row))
    headers = []
    for index, row in islice(filled, SEARCHED_ROWS):
        headers.append(Header(index, row, _match(row, schema)))
        if len(headers[-1].places) == len(schema.columns):
            break
    if any(header.places for header in headers):
        return max(headers, key=lambda header: len(header.places))
    return max(headers, key=lambda h: sum(map(bool, h.titles)), default=Header(0, (), {}))


def _match(titles: Sequence[str], schema: Schema) -> dict[str, list[int]]:
    names = {column.name for column in schema.columns}
    by_folded = {fold(column.name): column.name for column in reversed(schema.columns)}
    places: dict[str, list[int]] = {}
    for position, title in enumerate(titles):
        # The exact spelling comes first, for a script with both `hp` and `HP`.
        name = title.strip() if title.strip() in names else by_folded.get(fold(title))
        if name and title:
            places.setdefault(name, []).append(position)
    if missing := {folded: name for folded, name in by_folded.items() if name not in places}:
        taken = {position for positions in places.values() for position in positions}
        for position, title in enumerate(titles):
            if position not in taken and (name := missing.get(fold(as_name(title)))):
                places.setdefault(name, []).append(position)
    return places


def column_positions(grid: CellGrid, header: Header) -> dict[str, list[int]]:
    """Narrow each column's places to those that say something different."""
    positions = {}
    for name, places in header.places.items():
        distinct: dict[tuple[str, ...], int] = {}
        for place in places if len(places) > 1 else ():
            if not is_blank(cells := grid.column(place, header.row + 1)):
                distinct.setdefault(tuple(cells), place)
        positions[name] = list(distinct.values()) or places[:1]
    return positions


def header_notes(
    header: Header, positions: dict[str, list[int]], schema: Schema
) -> Iterator[tuple[str, SheetProblem]]:
    """Yield what is wrong with each column's heading, by column name."""
    titles = [title.strip() for title in header.titles]
    for column in schema.columns:
        name, places = column.name, positions.get(column.name, [])
        if len(places) > 1:
            letters = " and ".join(map(column_letters, places[:5]))
            message = f"columns {letters} have the same heading, `{name}`, but different cells"
            yield name, SheetProblem("S003", message, "rename or delete the one that is not wanted")
        elif not places:
            near = _nearest_title(name, header.spare)
            if near:
                fix = f"did you mean {quote(near)}? Rename it to `{name}`"
            else:
                fix = f"add a column headed `{name}`; " + (
                    f"row {header.row + 1} has {quote_all(filter(None, titles))}"
                    if titles
                    else "the sheet is empty"
                )
            if not column.has_default:
                yield name, SheetProblem("S002", f"there is no column `{name}`", fix)
            elif near or not positions:
                message = f"there is no column `{name}`, so every row gets its default"
                yield name, SheetProblem("S004", message, fix)


def _nearest_title(name: str, titles: list[str]) -> str | None:
    longer = (title for title in titles if len(name) > 2 and fold(title).startswith(fold(name)))
    return nearest(name, titles[:1000]) or next(longer, None)
