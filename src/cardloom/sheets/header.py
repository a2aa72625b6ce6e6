"""Which row is the header, and where the script's columns are in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Final, NamedTuple

from cardloom.deck.problems import nearest
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.sheets.grid import CellGrid, SheetProblem, is_blank
from cardloom.sheets.names import (
    as_name,
    column_index,
    column_letters,
    fold,
    one_line,
    quote,
    quote_all,
)

SEARCHED_ROWS: Final = 50


class Header(NamedTuple):
    """`row` counts from 0, and is -1 for a sheet with no header.

    `places` gives each column that was found its candidate positions.
    """

    row: int
    titles: Sequence[str]
    places: dict[str, list[int]]

    @property
    def spare(self) -> list[str]:
        """The headings that name no column."""
        taken = {place for places in self.places.values() for place in places}
        labels = enumerate(unique_headings(self.titles))
        return [label for n, label in labels if n not in taken and self.titles[n].strip()]

    def has_all_required(self, schema: Schema) -> bool:
        return all(column.has_default or column.name in self.places for column in schema.columns)


def unique_headings(titles: Sequence[str]) -> list[str]:
    """What `from` calls each column: `Cost`, `Cost (2)` among repeats, `column C` if blank."""
    titles = [one_line(title) for title in titles]
    totals, seen = Counter(titles), Counter[str]()
    labels = []
    for place, title in enumerate(titles):
        seen[title] += 1
        label = title if totals[title] == 1 else f"{title} ({seen[title]})"
        is_usable = fold(title) and (label == title or label not in totals)
        labels.append(label if is_usable else f"column {column_letters(place)}")
    return labels


def position_of(column: SheetColumn) -> int | None:
    """The position that `from "column C"` gives."""
    word, _, letters = column.heading.partition(" ")
    return column_index(letters) if word.lower() == "column" else None


def usual_row(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """The first row of the commonest length, which stands in for a header as a measure."""
    filled = [row for row in rows[: 2 * SEARCHED_ROWS] if not is_blank(row)]
    if len(split := [row for row in filled if len(row) > 1]) > 2:
        filled = split
    lengths = Counter(map(len, filled))
    return max(filled, key=lambda row: (lengths[len(row)], len(row)), default=())


def find_header(rows: Sequence[Sequence[str]], schema: Schema, start: int = 0) -> Header:
    """Return the first row that names the most columns; failing that, the first of the fullest.

    The search begins at row number `start` and then goes upwards, as rows may have been deleted.
    """
    positions = {c.name: place for c in schema.columns if (place := position_of(c)) is not None}
    headed = {column.name for column in schema.columns} - positions.keys()
    first = min(max(start - 1, 0), len(rows))
    searched = chain.from_iterable(
        islice((index for index in indexes if not is_blank(rows[index])), SEARCHED_ROWS)
        for indexes in (range(first, len(rows)), reversed(range(first)))
    )
    headers = []
    for index in searched:
        headers.append(Header(index, rows[index], _match(rows[index], schema)))
        if headed <= headers[-1].places.keys():
            break
    if any(header.places for header in headers):
        header = max(headers, key=lambda header: len(header.places))
    elif positions and not headed:
        header = Header(first, rows[first], {}) if 0 < start <= len(rows) else Header(-1, (), {})
    else:
        # The fullest row is the likeliest to show what the missing columns are called.
        header = max(headers, key=lambda h: sum(map(bool, h.titles)), default=Header(0, (), {}))
    taken = {place for places in header.places.values() for place in places}
    by_position = {name: [place] for name, place in positions.items() if place not in taken}
    return header._replace(places=by_position | header.places)


def _match(titles: Sequence[str], schema: Schema) -> dict[str, list[int]]:
    places = _match_headings(titles, [column for column in schema.columns if column.heading])
    bound = {position for positions in places.values() for position in positions}
    names = [column.name for column in schema.columns if not column.heading]
    exact, by_folded = set(names), {fold(name): name for name in reversed(names)}
    for position, title in enumerate(titles):
        # The exact spelling comes first, for a script with both `hp` and `HP`.
        name = title.strip() if title.strip() in exact else by_folded.get(fold(title))
        if name and title:
            places.setdefault(name, []).append(position)
    for name in places.keys() & exact:
        places[name] = [place for place in places[name] if place not in bound] or places[name]
    if missing := {folded: name for folded, name in by_folded.items() if name not in places}:
        taken = {position for positions in places.values() for position in positions}
        for position, title in enumerate(titles):
            if position not in taken and (name := missing.get(fold(as_name(title)))):
                places.setdefault(name, []).append(position)
    return places


def _match_headings(titles: Sequence[str], columns: list[SheetColumn]) -> dict[str, list[int]]:
    """Match exactly; then loosely, among the headings that no column has matched exactly."""
    places: dict[str, list[int]] = {}
    spellings: tuple[Callable[[str], str], ...] = (one_line, fold) if columns else ()
    for spell in spellings:
        taken = {position for positions in places.values() for position in positions}
        index: dict[str, list[int]] = {}
        for position, label in enumerate(unique_headings(titles)):
            if position not in taken and fold(titles[position]):
                for key in {spell(label), spell(titles[position])}:
                    index.setdefault(key, []).append(position)
        places = {c.name: index[k] for c in columns if (k := spell(c.heading)) in index} | places
    return places


def column_positions(grid: CellGrid, header: Header) -> dict[str, list[int]]:
    """Narrow the places under one repeated heading to those that say something different."""
    positions = dict(header.places)
    for name, places in header.places.items():
        if len(places) > 1 and len({fold(header.titles[place]) for place in places}) == 1:
            distinct: dict[tuple[str, ...], int] = {}
            for place in places:
                if not is_blank(cells := grid.column(place, header.row + 1)):
                    distinct.setdefault(tuple(cells), place)
            positions[name] = list(distinct.values()) or places[:1]
    return positions


def header_notes(
    header: Header, positions: dict[str, list[int]], schema: Schema
) -> Iterator[tuple[str, SheetProblem]]:
    """Yield what is wrong with each column's heading, by column name."""
    titles = [title.strip() for title in header.titles]
    headings = unique_headings(titles)
    for column in schema.columns:
        name, places = column.name, positions.get(column.name, [])
        wanted = column.heading or name
        if len(places) > 1:
            letters = " and ".join(map(column_letters, places[:5]))
            labels = [headings[place] for place in places[:5]]
            message = f"columns {letters} could each be `{wanted}`: {quote_all(labels)}"
            fix = f'choose one in the script: write `from "{labels[0]}"` after the type'
            yield name, SheetProblem("S003", message, fix)
        elif not places:
            near = _nearest_title(wanted, header.spare)
            if near:
                fix = f"did you mean {quote(near)}? Rename it to `{wanted}`, "
                fix += f'or write `from "{near}"` after the type in the script'
            elif position_of(column) is not None:
                fix = "another of the script's columns is there; correct the letter"
            else:
                fix = f"add a column headed `{wanted}`; " + (
                    f"row {header.row + 1} has {quote_all(filter(None, titles))}"
                    if titles
                    else "the sheet is empty"
                )
            if not column.has_default:
                yield name, SheetProblem("S002", f"there is no column `{wanted}`", fix)
            elif near or column.heading or not positions:
                message = f"there is no column `{wanted}`, so every row gets its default"
                yield name, SheetProblem("S004", message, fix)


def _nearest_title(name: str, titles: list[str]) -> str | None:
    longer = (title for title in titles if len(name) > 2 and fold(title).startswith(fold(name)))
    return nearest(name, titles[:1000]) or next(longer, None)
