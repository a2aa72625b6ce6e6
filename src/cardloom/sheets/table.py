"""A grid and its header to the rows of a sheet."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from cardloom.deck.languages import column_language
from cardloom.deck.problems import Cell, Problem, counted, has_errors
from cardloom.deck.rows import RowChoices, Schema, Sheet, SheetColumn, SheetRow
from cardloom.sheets import cells, numbers
from cardloom.sheets.grid import MAX_CELLS, CellGrid, SheetProblem, is_blank, too_large
from cardloom.sheets.header import Header, column_positions, header_notes, unique_headings
from cardloom.sheets.names import fold, one_line, quote
from cardloom.sheets.rich_cells import typed_cells, with_rich_cells

_TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal"}
_MAX_REPORTS_OF_A_KIND = 10
_MAX_ROW_TEXT = 60
NUMERIC = re.compile(r"[-+−(]?[$€£]?(?:\d[\d.,]*|\.\d+) ?[%€]?\)?")


def row_texts(row: Sequence[str], places: Iterable[int]) -> tuple[str, str]:
    """What `skip` and `stop` may call a row: with `#` for each number, and with the numbers."""
    exact = [text for n in sorted(places) if n < len(row) and (text := one_line(row[n]))]
    masked = " | ".join("#" if NUMERIC.fullmatch(text) else text for text in exact)
    return masked[:_MAX_ROW_TEXT].strip(), " | ".join(exact)[:_MAX_ROW_TEXT].strip()


class CardRows:
    """The part of a grid that lies under the header. Rows count from 0, as the grid's do."""

    def __init__(
        self, grid: CellGrid, header: Header, schema: Schema, file: str, choices: RowChoices
    ) -> None:
        self._grid, self._header, self._schema, self._file = grid, header, schema, file
        self._start, self._choices = header.row + 1, choices
        self._read_places = {place for places in header.places.values() for place in places}
        self._problems: list[Problem] = []
        self._reported: Counter[tuple[str, str]] = Counter()
        self._last_reported: dict[tuple[str, str], int] = {}

    def read(self, row_notes: Mapping[int, SheetProblem]) -> tuple[Sheet, tuple[Problem, ...]]:
        width = max(sum(map(len, self._header.places.values())), len(self._schema.columns))
        if len(self._grid.rows) * width > MAX_CELLS:
            raise too_large(self._file, f"it has more than {MAX_CELLS:,} cells")
        positions = column_positions(self._grid, self._header)
        for name, note in header_notes(self._header, positions, self._schema):
            self._report(note, self._header.row, name)
        rows: tuple[SheetRow, ...] = ()
        if not has_errors(self._problems):
            skipped = self._apply_choices()
            for index, note in sorted(row_notes.items()):
                if self._start <= index < len(self._grid.rows) and index not in skipped:
                    self._report(note, index)
            for index, note in self._rows_passed_over():
                self._report(note, index)
            rows = self._rows({name: places[0] for name, places in positions.items()})
        spare = dict.fromkeys(self._header.spare)
        sheet = Sheet(self._schema.name, self._file, rows, tuple(spare), tab=self._grid.tab)
        texts = [c.name for c in self._schema.columns if c.type == "text" and c.name in positions]
        places = {name: positions[name][0] for name in texts}
        for place, label in enumerate(unique_headings(self._header.titles)):
            if label in spare and column_language(label):
                places.setdefault(label, place)
        return with_rich_cells(sheet, self._grid, places), self._with_the_rest_counted()

    def _report(self, note: SheetProblem, index: int, column: str = "") -> None:
        self._reported[note.code, column] += 1
        if self._reported[note.code, column] <= _MAX_REPORTS_OF_A_KIND:
            row, tab = index - self._header.row, self._grid.tab
            place = Cell(self._file, self._schema.name, row, index + 1, column, tab)
            self._last_reported[note.code, column] = len(self._problems)
            self._problems.append(Problem(*note, cell=place))

    def _with_the_rest_counted(self) -> tuple[Problem, ...]:
        """The last problem that is shown of a kind says how many are not."""
        problems = list(self._problems)
        for kind, at in self._last_reported.items():
            if (more := self._reported[kind] - _MAX_REPORTS_OF_A_KIND) > 0:
                message = f"{problems[at].message} (and {counted(more, 'more row')}, not listed)"
                problems[at] = replace(problems[at], message=message)
        return tuple(problems)

    def _apply_choices(self) -> set[int]:
        """Blank the rows to skip and return them; cut the grid where the table stops."""
        skip, stop = set(self._choices.skip), self._choices.stop
        if not (skip or stop):
            return set()
        rows, skipped = list(self._grid.rows), set()
        for index, row in enumerate(rows):
            texts = row_texts(row, self._read_places)
            if stop and stop in texts and index >= self._start:
                del rows[index:]
                break
            if index != self._header.row and not skip.isdisjoint((*texts, index + 1)):
                rows[index] = []
                skipped.add(index)
        notes = {at: note for at, note in self._grid.notes.items() if at[0] not in skipped}
        stored = {at: value for at, value in self._grid.numbers.items() if at[0] not in skipped}
        runs = {at: value for at, value in self._grid.runs.items() if at[0] not in skipped}
        self._grid = replace(self._grid, rows=rows, notes=notes, numbers=stored, runs=runs)
        return skipped

    def _rows_passed_over(self) -> Iterator[tuple[int, SheetProblem]]:
        """Rows that make no card though they look like one."""
        titles, rows = self._header.titles, self._grid.rows
        if not self._read_places:
            return
        headed = {place for place, title in enumerate(titles) if title.strip()}
        for index, row in enumerate(() if self._choices.header else rows[: self._start][:-1]):
            filled = sum(bool(row[n].strip()) for n in headed if n < len(row))
            if filled > max(len(headed) / 2, 1) and self._has_its_numbers(row):
                message = f"the row is above the header in row {self._start}: left out"
                fix = (
                    f"move it down, or set `header = {self._start}` for the sheet in cardloom.toml"
                )
                yield index, SheetProblem("S004", message, fix)
        # Notes and side tables lie to the right, or beyond a gap; a card's name does not.
        unread, place = [], max(self._read_places)
        while place in self._read_places or place in headed:
            if place not in self._read_places:
                unread.append(place)
            place -= 1
        for index, row in enumerate(rows[self._start :] if unread else (), self._start):
            if is_blank([row[n] for n in self._read_places if n < len(row)]):
                text = row_texts(row, unread)[1]
                if any(map(str.isalpha, text)):
                    message = f"the row {quote(text)} is empty in the script's columns: left out"
                    yield index, SheetProblem("S004", message, "declare a column that it fills")

    def _has_its_numbers(self, row: Sequence[str]) -> bool:
        columns = (c.name for c in self._schema.columns if c.type == "number")
        places = [place for name in columns for place in self._header.places.get(name, ())]
        return not places or "#" in row_texts(row, places)[0]

    def _rows(self, positions: dict[str, int]) -> tuple[SheetRow, ...]:
        columns = self._clean_columns(positions)
        body = self._grid.rows[self._start :]
        empty = {column.name: "" for column in self._schema.columns}
        records = [empty.copy() for _ in body]
        for name, column in columns.items():
            for record, cell in zip(records, column, strict=True):
                record[name] = cell
        bools = [column.name for column in self._schema.columns if column.type == "bool"]
        if 0 < len(bools) < len(empty):
            _blank_unticked(records, bools)
        while body and is_blank(body[-1]):
            body.pop()
        for offset, note in self._rows_that_are_not_cards(body, columns):
            self._report(note, self._start + offset)
            records[offset] = empty
        numbered = zip(records, count(self._start + 1), self._spare_cells(body), strict=False)
        return tuple(SheetRow(record, row, spare=spare) for record, row, spare in numbered)

    def _spare_cells(self, body: list[list[str]]) -> Iterator[dict[str, str]]:
        spare = set(self._header.spare)
        labels = unique_headings(self._header.titles) if spare else []
        for row in body:
            yield {n: cell for n, cell in zip(labels, row, strict=False) if cell and n in spare}

    def _clean_columns(self, positions: dict[str, int]) -> dict[str, list[str]]:
        present = {c: positions[c.name] for c in self._schema.columns if c.name in positions}
        typed = {c: typed_cells(self._grid, c, place, self._start) for c, place in present.items()}
        readings = {
            column: self._readings(typed[column], place)
            for column, place in present.items()
            if column.type == "number"
        }
        marks = numbers.decimal_marks(r for column in readings.values() for r in column.values())
        cleaned = {}
        for column, place in present.items():
            if column in readings:
                meanings = numbers.clean_numbers(readings[column], marks, self._grid.separator)
            else:
                meanings = {cell: _clean(cell, column) for cell in set(typed[column])}
            cleaned[column.name] = self._settle(column, place, typed[column], meanings)
        return cleaned

    def _readings(self, typed: list[str], place: int) -> dict[str, numbers.Readings]:
        stored = self._grid.numbers
        texts = {cell for row, cell in enumerate(typed, self._start) if (row, place) not in stored}
        return {cell: numbers.readings(cell) for cell in texts}

    def _settle(
        self,
        column: SheetColumn,
        place: int,
        typed: list[str],
        meanings: Mapping[str, str | SheetProblem],
    ) -> list[str]:
        texts = {cell: meaning for cell, meaning in meanings.items() if isinstance(meaning, str)}
        cleaned = list(map(texts.get, typed, typed))
        if len(texts) == len(meanings) and not self._grid.numbers and not self._grid.notes:
            return cleaned
        for index, cell in enumerate(typed, self._start):
            note = self._grid.notes.get((index, place))
            if column.type == "number" and (index, place) in self._grid.numbers:
                cleaned[index - self._start] = numbers.plain(self._grid.numbers[index, place])
            elif isinstance(meaning := meanings[cell], SheetProblem):
                note = meaning
            if note:
                self._report(note, index, column.name)
        return cleaned

    def _rows_that_are_not_cards(
        self, body: list[list[str]], columns: dict[str, list[str]]
    ) -> Iterator[tuple[int, SheetProblem]]:
        for offset, row in enumerate(body):
            if row == self._header.titles and len(columns) > 1:
                yield (
                    offset,
                    SheetProblem("S004", "the row repeats the header: left out", "delete it"),
                )
        label = next(filter(None, body[-1]), "") if len(body) > 2 else ""
        if fold(label).rstrip(":") in _TOTALS and any(
            _ends_with_its_sum(columns[column.name][: len(body)])
            for column in self._schema.columns
            if column.type == "number" and column.name in columns
        ):
            message = f"the row {quote(label)} adds up the rows above it: left out"
            yield len(body) - 1, SheetProblem("S004", message, "move totals to another tab")


def _clean(cell: str, column: SheetColumn) -> str | SheetProblem:
    if column.type == "text":
        return cells.clean_text(cell)
    if not cell.strip():
        return ""
    if column.type == "enum":
        return cells.clean_case(cell, column.cases)
    return cells.clean_bool(cell) if column.type == "bool" else cells.clean_color(cell)


def _blank_unticked(records: list[dict[str, str]], bools: list[str]) -> None:
    """Checkboxes are often filled down far past the last card, and are saved as FALSE."""
    for record in records:
        for name, cell in record.items():
            if cell.strip() and not (cell == "false" and name in bools):
                break
        else:
            record.update(dict.fromkeys(bools, ""))


def _ends_with_its_sum(column: list[str]) -> bool:
    *above, last = (float(numbers.readings(cell).point or 0) for cell in column)
    return last != 0 and math.isclose(sum(above), last, rel_tol=1e-6)
