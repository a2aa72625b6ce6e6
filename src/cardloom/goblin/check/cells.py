"""A sheet's columns, and the text of their cells as values."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple

from cardloom.deck.cards import CellValue
from cardloom.deck.colors import NAMED_COLORS, parse_color
from cardloom.deck.problems import Cell, Problem, Speller
from cardloom.deck.rows import ColumnType, Schema, Sheet, SheetColumn, SheetRow
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.phrases import has_words
from cardloom.goblin.check.scopes import Scope, Site
from cardloom.goblin.eval.formatted import formatted
from cardloom.goblin.eval.runtime import RowValues
from cardloom.goblin.eval.shown import shown_as
from cardloom.goblin.eval.values import BOOL, BOOL_CELLS, COLOR, NUMBER, WHITESPACE, Type
from cardloom.goblin.messages import listed, quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree

_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
_COLUMN_TYPES: Final[dict[Type, ColumnType]] = {NUMBER: "number", BOOL: "bool", COLOR: "color"}
_MAX_SUGGESTIONS = 200


class SheetPlan(NamedTuple):
    schema: Schema
    defaults: dict[str, CellValue]
    declares_columns: bool = True


class UsedRow(NamedTuple):
    """A row that is not skipped."""

    record: RowValues
    place: Cell
    cells: dict[str, CellValue]
    """As a card shows them, with whole numbers as ints."""
    problems: dict[str, Problem]
    """By column, for the cells that are not valid."""
    translated: Mapping[str, str]
    translated_at: Mapping[str, Cell]


def plan_sheet(name: str, expressions: Expressions, report: Report) -> SheetPlan:
    columns = []
    defaults: dict[str, CellValue] = {}
    for column, (field, kind) in expressions.symbols.columns[name].items():
        if kind in (BOOL, COLOR):
            report.extension(f"a `{kind.name}` column", field.type.span)
        if field.virtual:
            continue
        if field.value is not None:
            defaults[column] = _default(field.value, kind, expressions, report)
        column_type = "enum" if kind.is_enum else _COLUMN_TYPES.get(kind, "text")
        heading = field.heading.text if field.heading else ""
        columns.append(SheetColumn(column, column_type, kind.cases, column in defaults, heading))
    return SheetPlan(Schema(name, tuple(columns)), defaults)


def _default(value: tree.Expr, kind: Type, expressions: Expressions, report: Report) -> CellValue:
    report.extension("a column's default", value.span)
    site = Site(Scope(None, accepts_any=True), Report())
    code = expressions.coerced(value, kind, site, "the default")
    if not (code.is_constant or site.report.failed or report.failed):
        fix = "write it out, or use `if empty([column]) then ... else ...` in a let"
        report.add("E008", value.span, "a default must be a fixed value", fix)
    report.absorb(site.report)
    default: CellValue = code.value if code.is_constant else None
    return default


def read_entries(plan: SheetPlan, sheet: Sheet) -> list[UsedRow]:
    entries = []
    columns = plan.schema.columns
    speller = Speller(_MAX_SUGGESTIONS)
    for number, row in enumerate(sheet.rows, 1):
        place = Cell(sheet.file, plan.schema.name, number, row.source_row, tab=sheet.tab)
        texts, values, cells, problems = {}, {}, {}, {}
        is_blank = bool(columns) and not row.edited
        for column in columns:
            name = column.name
            text = texts[name] = row.cells.get(name, "")
            trimmed = text.strip(WHITESPACE)
            is_blank = is_blank and not trimmed
            if not trimmed and column.has_default:
                value = plan.defaults[name]
            else:
                value = text if column.type == "text" else _value(column, trimmed)
            if value is None and trimmed:
                problems[name] = _invalid(column, trimmed, place, speller)
            values[name] = value
            cells[name] = int(value) if isinstance(value, float) and value.is_integer() else value
        for name, runs in row.runs.items():
            if texts.get(name, "").strip(WHITESPACE):
                values[name] = formatted(texts[name], runs)
        if sheet.language:
            _translate(values, sheet, row, place, columns)
            cells = {n: str(cell) if isinstance(cell, str) else cell for n, cell in cells.items()}
        if not is_blank:
            record = RowValues(number, texts, values)
            entries.append(
                UsedRow(record, place, cells, problems, row.translated, row.translated_at)
            )
    return entries


def _translate(
    values: dict[str, Any], sheet: Sheet, row: SheetRow, place: Cell, columns: Iterable[SheetColumn]
) -> None:
    for column in columns:
        name = column.name
        if column.type != "text" or values[name] is None:
            continue
        if name in row.translated:
            values[name] = shown_as(values[name], row.translated[name])
        elif has_words(row.cells.get(name, "")):
            values[name] = shown_as(values[name], values[name], (_missing(sheet, column, place),))


def _missing(sheet: Sheet, column: SheetColumn, place: Cell) -> Problem:
    """A column with no translation at all is reported once."""
    title, language = column.heading or column.name, sheet.language
    if column.name in sheet.translated:
        message = f"`{title}` is not translated into `{language}` here, so it prints as written"
        cell = place._replace(column=sheet.translated[column.name])
        return Problem("L001", message, "fill in its translation", cell=cell)
    message = f"no cell of `{title}` is translated into `{language}`, so they print as written"
    cell = place._replace(row=0, source_row=0, column=column.name)
    return Problem("L001", message, f"add a column headed `{title} ({language})`", cell=cell)


def plan_text_sheet(name: str, columns: Iterable[str]) -> SheetPlan:
    """A sheet of keywords or translations, whose columns the script does not declare."""
    return SheetPlan(Schema(name, tuple(SheetColumn(each, "text") for each in columns)), {}, False)


def _value(column: SheetColumn, text: str) -> CellValue:
    if column.type == "number":
        return number if _NUMBER.fullmatch(text) and math.isfinite(number := float(text)) else None
    if column.type == "bool":
        return BOOL_CELLS.get(text.lower()) if text else False
    if column.type == "color":
        return parse_color(text)
    return text if text in column.cases else None


def _invalid(column: SheetColumn, text: str, place: Cell, speller: Speller) -> Problem:
    cell = place._replace(column=column.name)
    if column.type == "number":
        fix = "write only a number, such as `3` or `2.5`, or make the column `Text`"
        return Problem("D002", f"{quoted(text)} is not a number", fix, cell=cell)
    if column.type == "color":
        wanted, fix, among = "a colour", "use a CSS colour name or `#rrggbb`", tuple(NAMED_COLORS)
    elif column.type == "bool":
        wanted, fix, among = "yes or no", f"use {listed(BOOL_CELLS)}", ()
    else:
        wanted, fix = f"a case that `{column.name}` can hold", f"use {listed(column.cases)}"
        among = column.cases
    fix = speller.did_you_mean(text, among, fix)
    return Problem("D001", f"{quoted(text)} is not {wanted}", fix, cell=cell)


def cell_problem(entry: UsedRow, column: str) -> Problem:
    """Why a cell that a card reads has no value."""
    fix = f"fill it in, give the column a default, or test `empty([{column}])` first"
    cell = entry.place._replace(column=column)
    return entry.problems.get(column) or Problem(
        "D003", f"`{column}` is empty, but a card needs it", fix, cell=cell
    )
