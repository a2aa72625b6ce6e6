"""Finds a kit's columns under the headings that designers give them, declared or not."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from cardloom.deck.cards import Card, CellValue, Deck, Outcome
from cardloom.deck.problems import Cell, Problem
from cardloom.deck.rows import Sheet, SheetColumn, SheetRow
from cardloom.games.kits import Kit
from cardloom.games.kits.reading import SENTENCE_COLUMNS
from cardloom.goblin.eval.formatted import runs_as_markup
from cardloom.project.contents import Contents
from cardloom.project.importing.layout import LINE_BREAKS
from cardloom.sheets.cells import clean_text
from cardloom.sheets.names import as_name, fold

_COMMON: Final = ("name", "kind", *SENTENCE_COLUMNS)
_HEADINGS: Final = {
    "name": "name cardname title cardtitle card",
    "kind": "kind kinds type types cardtype typeline category",
    "rules": "rules rule rulestext ruletext text cardtext effecttext ability abilities effects",
    "keywords": "keywords keyword",
    "effect": "effect",
    "cost": "cost price manacost mana energycost coincost",
    "start": "start starting starter startingcopies startingdeck starterdeck startdeck",
    "attack": "attack atk power strength",
    "health": "health hp toughness hitpoints defense defence def life",
}
"""The first that a sheet has is used."""
_SUBKINDS: Final = ("subtype", "subtypes", "tribe", "race")
_POINTS: Final = ("points", "vp", "victorypoints")
_COPIES: Final = ("copies", "count", "qty", "quantity")
_WHOLE_NUMBER: Final = re.compile(r"[-+]?[0-9]{1,9}(?=(?:[.,]0+)?$)")
_LINE_BREAK: Final = re.compile("|".join(map(re.escape, LINE_BREAKS)))

Columns = Mapping[str, Sequence[str]]
"""For each of a kit's columns that a sheet has, the names or headings that it is read from."""


def find_columns(contents: Contents, kit: type[Kit]) -> dict[str, Columns]:
    """By sheet."""
    found: dict[str, Columns] = {}
    for name, sheet in contents.card_sheets.items():
        labels, columns = _labels(contents, sheet), {}
        for column in (*_COMMON, *kit._sheet.numbers):
            headings = _HEADINGS[column].split()
            if column == "rules" and "effect" not in labels:
                # Beside `effect`, it is more likely to be flavour.
                headings.append("description")
            if present := [labels[each] for each in headings if each in labels]:
                columns[column] = present[:1]
        if subkinds := [labels[each] for each in _SUBKINDS if each in labels]:
            columns["kind"] = [*columns.get("kind", ()), *subkinds]
        found[name] = columns
    return found


def with_kit_cells(contents: Contents, columns: Mapping[str, Columns]) -> Contents:
    """The project with each card's cells under the kit's names as well as their own."""

    def extended(deck: Deck) -> Deck:
        if deck.sheet not in columns:
            return deck
        rows, by_row = contents.sheets[deck.sheet].rows, {}
        for card in deck.cards:
            if card.row not in by_row:
                added = _kit_cells(card, rows[card.row - 1], columns[deck.sheet])
                by_row[card.row] = {**card.cells, **added}
        return replace(deck, cards=tuple(_with_cells(c, by_row[c.row]) for c in deck.cards))

    return replace(contents, decks=tuple(map(extended, contents.decks)))


def piece_sheets(contents: Contents, columns: Mapping[str, Columns]) -> set[str]:
    """Those of tokens and boards: with no sentences, and of a size that no card with some has."""
    worded = {name for name, found in columns.items() if found.keys() & SENTENCE_COLUMNS}
    sizes = {deck.grid[:2] for deck in contents.decks if deck.sheet in worded}
    of_cards = {deck.sheet for deck in contents.decks if not sizes or deck.grid[:2] in sizes}
    return {deck.sheet for deck in contents.decks} - of_cards


def as_written(cell: Cell | None, columns: Mapping[str, Columns]) -> Cell | None:
    """A kit's cell, under the name that the project gives its column."""
    sources = columns.get(cell.sheet, {}).get(cell.column) if cell else None
    return cell._replace(column=sources[0]) if cell and sources else cell


def unread_points(contents: Contents, columns: Mapping[str, Columns]) -> Iterator[Problem]:
    """A column of points looks as if it counted, but only sentences do."""
    for name, sheet in contents.card_sheets.items():
        labels = _labels(contents, sheet)
        texts = [source for each in SENTENCE_COLUMNS for source in columns[name].get(each, ())]
        for label in (labels[each] for each in _POINTS if each in labels):
            for number, row in enumerate(sheet.rows, 1):
                points = _WHOLE_NUMBER.match(_text(row, label).strip())
                said = " ".join(_text(row, each) for each in texts)
                if points and int(points[0]) and not re.search(r"(?i)point|vp|worth|score", said):
                    yield Problem(
                        "R009",
                        f"the column `{label}` does not score: a kit counts only sentences",
                        f"write `Worth {points[0]} points.` in the rules of such a card",
                        cell=Cell(sheet.file, name, number, row.source_row, label),
                    )
                    break


def unread_copies(contents: Contents) -> Iterator[Problem]:
    """Only a Card block's `count` makes copies, so a column added later does nothing alone."""
    for plan in contents.script.plans if contents.script else ():
        sheet = contents.sheets.get(plan.sheet)
        if sheet is None or plan.count_formula:
            continue
        for heading in (each for each in sheet.spare_columns if fold(each) in _COPIES):
            yield Problem(
                "R009",
                f"the column `{heading}` is not read, so the game has one of each card",
                f"in the script, add `column {fold(heading)}: Number = 1` to `Sheet: {sheet.name}`,"
                f" and `count: [{fold(heading)}]` to its `Card:` block",
                cell=Cell(sheet.file, sheet.name, 0, 0, heading),
            )


def _with_cells(card: Card, cells: Mapping[str, CellValue]) -> Card:
    """A card is named by its first Text column, which need not be `name`."""
    name = " ".join(str(cells.get("name") or "").split())
    return replace(
        card,
        cells=cells,
        name=name if name and "{" not in name else card.name,
        evaluate=lambda: Outcome(card.front, card.back, card.data, card.error, card.problems),
    )


def _labels(contents: Contents, sheet: Sheet) -> dict[str, str]:
    """What a row calls each column, by every folded name that it goes by."""
    plan = contents.script.sheets.get(sheet.name) if contents.script else None
    declared: Sequence[SheetColumn] = plan.schema.columns if plan else ()
    # A bundle keeps the undeclared columns among the cells.
    others = dict.fromkeys([*sheet.spare_columns, *(key for r in sheet.rows for key in r.cells)])
    names = [
        *((each, each) for each in others),
        *((each.heading, each.name) for each in declared if each.heading),
        *((each.name, each.name) for each in declared),
    ]
    return {fold(as_name(written)): label for written, label in names}


def _kit_cells(card: Card, row: SheetRow, columns: Columns) -> dict[str, CellValue]:
    cells: dict[str, CellValue] = {}
    for column, sources in columns.items():
        values = [card.cells[each] if each in card.cells else _text(row, each) for each in sources]
        value = values[0]
        if len(values) > 1:
            value = ", ".join(str(each) for each in values if each)
        elif isinstance(value, str) and column in SENTENCE_COLUMNS:
            # Italics make a reminder, in a workbook as between markers.
            runs = row.runs.get(sources[0])
            value = _LINE_BREAK.sub("\n", runs_as_markup(runs) if runs else value)
        elif isinstance(value, str) and column not in _COMMON:
            value = _number(value.strip())
        cells[column] = value
    return cells


def _number(text: str) -> CellValue:
    """A dash is a blank. Other text is left for the kit to refuse."""
    if found := _WHOLE_NUMBER.match(text):
        return int(found[0])
    return text if text.strip("-–—") else None


def _text(row: SheetRow, label: str) -> str:
    typed = row.cells.get(label) or row.spare.get(label, "")
    return cleaned if isinstance(cleaned := clean_text(typed), str) else typed
