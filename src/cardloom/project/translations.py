"""Finds a project's translations: under headings such as `rules (de)`, and in sheets by key."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from cardloom.deck.languages import (
    column_language,
    fallbacks,
    heading_languages,
    is_plain_language,
    is_well_known,
)
from cardloom.deck.problems import Cell, Problem, Speller
from cardloom.deck.rows import Schema, Sheet, SheetColumn, SheetRow
from cardloom.goblin import Script
from cardloom.goblin.check.script import TRANSLATION_KEY
from cardloom.goblin.eval.formatted import formatted
from cardloom.goblin.inputs import TranslatedPhrase, phrase_key
from cardloom.goblin.messages import listed, quoted
from cardloom.sheets.cells import clean_text
from cardloom.sheets.names import as_name, fold

_MAX_SUGGESTIONS = 10
_MAX_CLASHES = 10

_Headings = dict[str, dict[str, list[str]]]
"""By language, the headings that translate each column."""


class Translations:
    def __init__(self, script: Script, sheets: Mapping[str, Sheet]) -> None:
        self._script, self._sheets = script, sheets
        self._tables = [sheets[name] for name in script.translation_sheets if name in sheets]
        self._headings = {
            name: _headings(sheet, script.sheets[name].schema)
            for name, sheet in sheets.items()
            if name not in script.translation_sheets
        }

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """Those that some heading plainly names."""
        found = {tag for table in self._tables for tag in _table_languages(table)}
        for by_language in self._headings.values():
            for tag, headings in by_language.items():
                if any(is_plain_language(tag, heading) for heading in chain(*headings.values())):
                    found.add(tag)
        return tuple(sorted(filter(is_well_known, found)))

    def has(self, language: str) -> bool:
        offered: list[Collection[str]] = [
            *self._headings.values(),
            *map(_table_languages, self._tables),
        ]
        return any(tag in each for each in offered for tag in fallbacks(language))

    def phrases(self, language: str) -> dict[str, TranslatedPhrase]:
        found: dict[str, TranslatedPhrase] = {}
        for tag in fallbacks(language):
            for table in self._tables:
                headings = _table_languages(table).get(tag, [])
                for key, row, cell in _keyed_rows(table) if headings else ():
                    if phrase := next(_filled(row, cell, headings), None):
                        found.setdefault(key, phrase)
        return found

    def sheets(self, language: str, phrases: Mapping[str, TranslatedPhrase]) -> dict[str, Sheet]:
        """Every sheet, with its rows' translations beside their own cells."""
        translated = {name: self._sheet(name, language, phrases) for name in self._headings}
        return {**self._sheets, **translated}

    def unheaded(self) -> Iterator[Problem]:
        for table in self._tables:
            if table.rows and not _table_languages(table):
                fix = "head a column with a language's code, such as `de` or `pt-BR`"
                cell = Cell(table.file, table.name, tab=table.tab)
                yield Problem("L002", "no heading names a language", fix, cell=cell)

    def heading_problems(self, language: str) -> Iterator[Problem]:
        """Headings of the language that are misspelt, or that give a text two translations."""
        for tag in fallbacks(language):
            for table in self._tables:
                yield from islice(
                    _clashes(table, _table_languages(table).get(tag, [])), _MAX_CLASHES
                )
            for name, by_language in self._headings.items():
                sheet, found = self._sheets[name], by_language.get(tag, {})
                for headings in found.values():
                    yield from islice(_clashes(sheet, headings), _MAX_CLASHES)
                yield from _misspelt(sheet, self._script.sheets[name].schema, tag, found)

    def key_problems(self, title: str) -> Iterator[Problem]:
        """Keys that translate nothing, several texts, or are given twice."""
        known = self._known_keys(title) if self._tables else {}
        speller, first = Speller(_MAX_SUGGESTIONS), dict[str, Cell]()
        for table in self._tables:
            for key, _, cell in _keyed_rows(table):
                if first.setdefault(key, cell) != cell:
                    message = f"{quoted(key)} is already the key of row {first[key].source_row}"
                    yield Problem("L002", message, "remove one of them", cell=cell)
                elif key not in known:
                    message = f"no string, case or cell has the key {quoted(key)}"
                    fix = "copy the text exactly, or name a cell as `ROW.column`"
                    yield Problem("L002", message, speller.did_you_mean(key, known, fix), cell=cell)
                elif len(known[key]) > 1:
                    texts = listed(sorted(known[key]), "and", most=3)
                    fix = "start it with the sheet's name, or use the text itself as the key"
                    yield Problem("L002", f"{quoted(key)} is the key of {texts}", fix, cell=cell)

    def _known_keys(self, title: str) -> dict[str, set[str]]:
        """Each with the texts that it stands for."""
        known = {key: {key} for key in (*self._script.phrases, phrase_key(title))}
        for name in self._headings:
            schema = self._script.sheets[name].schema
            for row in self._sheets[name].rows:
                for column in _text_columns(schema):
                    text = phrase_key(row.cells.get(column.name, ""))
                    for key in _keys(schema, row, column.name):
                        known.setdefault(key, set()).add(text)
        return known

    def _sheet(self, name: str, language: str, phrases: Mapping[str, TranslatedPhrase]) -> Sheet:
        sheet, schema = self._sheets[name], self._script.sheets[name].schema
        found = [self._headings[name].get(tag, {}) for tag in fallbacks(language)]
        headings = {
            column.name: [title for each in found for title in each.get(column.name, ())]
            for column in _text_columns(schema)
        }
        rows, used = [], {column: each[0] for column, each in headings.items() if each}
        for row, place in _placed_rows(sheet):
            texts, cells = {}, {}
            for column, its_headings in headings.items():
                by_key = (phrases[k] for k in _keys(schema, row, column) if k in phrases)
                by_heading = _filled(row, place, its_headings)
                if phrase := next(by_heading, None) or (next(by_key, None) if phrases else None):
                    texts[column], cells[column] = phrase
                    used.setdefault(column, column)
            rows.append(row._replace(translated=texts, translated_at=cells))
        return replace(sheet, rows=tuple(rows), language=language, translated=used)


def _text_columns(schema: Schema) -> list[SheetColumn]:
    return [column for column in schema.columns if column.type == "text"]


def _labels(sheet: Sheet) -> list[str]:
    """A bundle keeps the undeclared columns among the cells."""
    named = chain.from_iterable([row.cells for row in sheet.rows])
    return list(dict.fromkeys(chain(sheet.spare_columns, named)))


def _headings(sheet: Sheet, schema: Schema) -> _Headings:
    columns = {fold(c.heading): c.name for c in _text_columns(schema) if c.heading}
    columns |= {fold(c.name): c.name for c in _text_columns(schema)}
    titles = {column.name: column.heading for column in schema.columns}
    found: _Headings = {}
    for label in _labels(sheet):
        for stem, tag in heading_languages(titles.get(label) or label):
            column = columns.get(fold(stem)) or columns.get(fold(as_name(stem)))
            if column and column != label:
                found.setdefault(tag, {}).setdefault(column, []).append(label)
    return found


def _misspelt(
    sheet: Sheet, schema: Schema, tag: str, translated: Collection[str]
) -> Iterator[Problem]:
    lacking = [c.heading or c.name for c in _text_columns(schema) if c.name not in translated]
    known = {fold(title) for c in schema.columns for title in (c.name, c.heading)}
    known.update(map(fold, sheet.spare_columns))
    speller = Speller(_MAX_SUGGESTIONS)
    for label in sheet.spare_columns:
        for stem, language in heading_languages(label):
            if language != tag or not known.isdisjoint((fold(stem), fold(as_name(stem)))):
                continue
            if meant := speller.nearest(stem, lacking):
                cell = Cell(sheet.file, sheet.name, column=label, tab=sheet.tab)
                message = f"there is no column {quoted(stem)} to translate"
                yield Problem("L002", message, f"did you mean `{meant} ({tag})`?", cell=cell)


def _clashes(sheet: Sheet, headings: list[str]) -> Iterator[Problem]:
    for row, place in _placed_rows(sheet) if len(headings) > 1 else ():
        filled = list(_filled(row, place, headings))
        for other in filled[1:]:
            if other.text != filled[0].text:
                message = f"{quoted(filled[0].cell.column)} has another translation, which is used"
                yield Problem("L002", message, "remove one of them", cell=other.cell)


def _table_languages(table: Sheet) -> dict[str, list[str]]:
    """The headings of each language: `de`, or else such as `German (de)`."""
    found: dict[str, dict[str, list[str]]] = {}
    for label in _labels(table):
        if label != TRANSLATION_KEY and (read := column_language(label)):
            stem, tag = read
            found.setdefault(tag, {}).setdefault(fold(stem), []).append(label)
    return {tag: stems.get("") or next(iter(stems.values())) for tag, stems in found.items()}


def _placed_rows(sheet: Sheet) -> Iterator[tuple[SheetRow, Cell]]:
    for number, row in enumerate(sheet.rows, 1):
        yield row, Cell(sheet.file, sheet.name, number, row.source_row, tab=sheet.tab)


def _keyed_rows(table: Sheet) -> Iterator[tuple[str, SheetRow, Cell]]:
    for row, place in _placed_rows(table):
        if key := phrase_key(row.cells.get(TRANSLATION_KEY, "")):
            yield key, row, place._replace(column=TRANSLATION_KEY)


def _filled(row: SheetRow, place: Cell, headings: list[str]) -> Iterator[TranslatedPhrase]:
    for heading in headings:
        if text := _text(row, heading):
            yield TranslatedPhrase(text, place._replace(column=heading))


def _keys(schema: Schema, row: SheetRow, column: str) -> Iterator[str]:
    """What may translate a cell, the most exact first."""
    for naming in dict.fromkeys([schema.columns[0], _text_columns(schema)[0]]):
        if name := phrase_key(row.cells.get(naming.name, "")):
            yield f"{schema.name}.{name}.{column}"
            yield f"{name}.{column}"
    yield phrase_key(row.cells.get(column, ""))


def _text(row: SheetRow, heading: str) -> str:
    """Empty if the cell is blank, or holds a formula's error."""
    text = row.cells.get(heading) or clean_text(row.spare.get(heading, ""))
    if not isinstance(text, str) or not text.strip():
        return ""
    return formatted(text, row.runs[heading]) if heading in row.runs else text
