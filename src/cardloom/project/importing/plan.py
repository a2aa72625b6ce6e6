"""A table of a tab to the plan of a deck: its rows, its columns and the use of each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from cardloom.deck.rows import RowChoices
from cardloom.project.importing.art import ArtColumn, NearbyPictures
from cardloom.project.importing.fields import (
    ImportedColumn,
    copies_in,
    find_copies,
    find_rules,
    find_title,
)
from cardloom.project.importing.rows import other_rows
from cardloom.project.importing.tables import Region, Rows, split_columns
from cardloom.sheets.cells import clean_text
from cardloom.sheets.grid import CellGrid
from cardloom.sheets.header import unique_headings
from cardloom.sheets.names import column_index, fold, one_line, same_name
from cardloom.sheets.table import row_texts

MAX_SKIPPED_AT_END = 50


@dataclass(frozen=True)
class Overrides:
    """The user's own choices. Rows count from 0, and a header of -1 is none."""

    tabs: Sequence[str] = ()
    header: int | None = None
    rows: Sequence[range] = ()
    columns: Sequence[str] = ()
    roles: dict[str, str] = field(default_factory=dict)
    """A column, or `none`, for each of `title`, `rules`, `copies` and `art` that is given."""
    kit: str = ""
    layout: str = ""
    size: str = ""
    printed: dict[str, bool] = field(default_factory=dict)
    """By heading, whether a column that has no role goes on the card."""
    by_tab: dict[str, Overrides] = field(default_factory=dict)
    """The choices for one tab, in place of these."""


@dataclass(eq=False)
class ImportedDeck:
    tab: str
    grid: CellGrid
    region: Region
    fields: list[ImportedColumn]
    cards: list[int]
    other_rows: dict[int, str]
    other_fields: dict[ImportedColumn, str]
    """Like `other_rows`, what is left out and why."""
    title: ImportedColumn | None = None
    rules: ImportedColumn | None = None
    copies: ImportedColumn | None = None
    art: ArtColumn | None = None
    prints_notes: bool = False
    for_kit: bool = False
    file: str = ""
    printed: dict[str, bool] = field(default_factory=dict)

    def copies_of(self, row: int) -> int:
        copies = self.copies
        if copies and copies.is_whole and self.grid.numbers.get((row, copies.place)) == 0:
            return 0  # A format may show it as blank.
        number = copies_in(copies.cells.get(row, "") if copies else "")
        return 1 if number is None else number

    def text_of(self, row: int) -> tuple[str, str]:
        return row_texts(self.grid.rows[row], (each.place for each in self.fields))

    def row_choices(self) -> RowChoices:
        """The settings under which a build leaves out the same rows, and never a card."""
        kept = {text for row in self.cards for text in self.text_of(row)}
        end, header = self.region.end, self.region.header
        skipped = [row for row in self.other_rows if row > header and self.text_of(row)[0]]
        last = [row for row in skipped if row > self.cards[-1]]
        if len(last) > MAX_SKIPPED_AT_END and len({self.text_of(row)[0] for row in last}) > 9:
            end = last[0]
        stop = ""
        if end is not None:
            # The first row whose text is like no row above it can mark the end.
            above = kept | {text for row in skipped if row < end for text in self.text_of(row)}
            below = range(end, len(self.grid.rows))
            end = next((row for row in below if self.text_of(row)[1] not in {"", *above}), None)
            stop = "" if end is None else self.text_of(end)[1]
            skipped += (row for row in below if self.text_of(row)[0] and row not in self.other_rows)
        skip = (
            next((text for text in self.text_of(row) if text not in kept), row + 1)
            for row in skipped
            if end is None or row < end
        )
        is_first = not any(sum(map(bool, row)) > 1 for row in self.grid.rows[: max(header, 0)])
        is_found = is_first and header < 20 and any(each.title for each in self.fields)
        return RowChoices(0 if is_found else header + 1, tuple(dict.fromkeys(skip)), stop)


def plan_deck(
    tab: str, grid: CellGrid, rows: Rows, region: Region, given: Overrides
) -> ImportedDeck:
    """Choose the rows, the columns and the title. `choose_roles` does the rest."""
    titles = rows.get(region.header, {})
    inside, outside = split_columns(titles, region.body)
    everything = _fields(grid, rows, region.header, sorted(inside + outside), region.body)
    if given.columns:
        inside = [each.place for name in given.columns for each in named(name, everything)]
    left_out = {
        each: "not in --columns" if given.columns else "apart from the table"
        for each in everything
        if each.place not in inside
    }
    fields = [each for each in everything if each not in left_out]
    for each in [] if given.columns else fields:
        errors = sum(not isinstance(clean_text(cell), str) for cell in each.values)
        if errors > len(each.values) / 2:
            left_out[each] = "formulas' errors"
        # Left undeclared, the rest of a sentence after an unquoted comma is reported as an error.
        is_beyond = grid.separator and titles and each.place >= len(grid.rows[region.header])
        if is_beyond and any(grid.cell(row, each.place).startswith(" ") for row in each.cells):
            left_out[each] = "beyond the header"
    fields = [each for each in fields if each not in left_out]
    places = {each.place for each in fields}
    cut = ((n, {p: t for p, t in row.items() if p in places}) for n, row in region.body.items())
    body = {index: row for index, row in cut if row}
    title = chosen("title", given, fields, find_title(fields, len(body)))
    if given.rows:
        others = {n: "not in --rows" for n in body if not any(n in each for each in given.rows)}
    else:
        others = other_rows(body, {p: titles[p] for p in places & titles.keys()}, fields, title)
    body = {index: row for index, row in body.items() if index not in others}
    fields = _fields(grid, rows, region.header, sorted(places), body)
    title = chosen("title", given, fields, find_title(fields, len(body)))
    return ImportedDeck(tab, grid, region, fields, list(body), others, left_out, title)


def choose_roles(plan: ImportedDeck, given: Overrides, pictures: NearbyPictures) -> None:
    claimed = [each for name in given.roles.values() for each in named(name, plan.fields)]
    free = [each for each in plan.fields if each is not plan.title and each not in claimed]
    plan.for_kit = bool(given.kit)
    if plan.for_kit and any(fold(each.title) in ("rules", "text", "rulestext") for each in free):
        free = [each for each in free if fold(each.title) != "effect"]
    plan.rules = chosen("rules", given, plan.fields, find_rules(free))
    plan.copies = chosen("copies", given, plan.fields, find_copies(free))
    found = pictures.find_column(free, plan.title)
    art = chosen("art", given, plan.fields, found.field if found else None)
    plan.art = pictures.of(art) if art else None
    plan.printed = given.printed
    plan.prints_notes = bool(given.columns)


def chosen(
    role: str, given: Overrides, fields: list[ImportedColumn], guess: ImportedColumn | None
) -> ImportedColumn | None:
    """The user's column for a role. A tab that lacks it keeps the guess."""
    name = given.roles.get(role, "")
    return next(iter(named(name, fields)), None if name.lower() == "none" else guess)


def named(name: str, fields: Collection[ImportedColumn]) -> list[ImportedColumn]:
    """The columns that a heading, a letter, or letters such as `B-F` mean."""
    first, _, last = name.partition("-")
    start, end = column_index(first.strip()), column_index((last or first).strip())
    letters = range(0) if start is None or end is None else range(start, end + 1)
    return (
        [each for each in fields if each.heading == one_line(name)]
        or [each for each in fields if each.title and same_name(each.title, name)]
        or [each for each in fields if each.place in letters]
    )


def _fields(
    grid: CellGrid, rows: Rows, header: int, places: list[int], body: Rows
) -> list[ImportedColumn]:
    titles, groups = rows.get(header, {}), rows.get(header - 1, {})
    headings = unique_headings([titles.get(n, "") for n in range(max([0, *places, *titles]) + 1)])
    uses = Counter(titles.values())
    columns: dict[int, dict[int, str]] = {place: {} for place in places}
    for index, row in body.items():
        for place, text in row.items():
            columns[place][index] = text
    fields = []
    for place, cells in columns.items():
        title = label = one_line(titles.get(place, ""))
        if uses[title] > 1:
            # `Provides` and `Needs`, each above several columns, tell repeated headings apart.
            over = [text for n, text in groups.items() if n <= place and len(groups) > 1]
            label = one_line(f"{over[-1]} {title}") if over else headings[place]
        stored = ((cells.get(index, ""), grid.numbers.get((index, place))) for index in body)
        is_rounded = any(n is not None and f"{n:.15g}" != text for text, n in stored)
        fields.append(ImportedColumn(place, title, headings[place], label, cells, is_rounded))
    return fields
