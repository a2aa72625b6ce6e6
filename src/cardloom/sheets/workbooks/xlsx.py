"""XLSX and XLSM workbooks, read with openpyxl.

Its readers are given one part at a time. `load_workbook` would skip the archive's limits, give a
formula or its result but not both, and refuse a file for a flaw in a filter or a fill.
"""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.text import Text
from openpyxl.packaging.workbook import ChildSheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, INLINE_STRING, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

from cardloom.sheets.grid import MAX_ROWS, CellGrid
from cardloom.sheets.workbooks.archive import Archive
from cardloom.sheets.workbooks.builder import GridBuilder, Value, date_value, uncalculated
from cardloom.sheets.workbooks.formats import format_number, format_text
from cardloom.sheets.workbooks.pictures import CellPictures
from cardloom.sheets.workbooks.rich_text import rich_text
from cardloom.sheets.workbooks.xlsx_parts import XlsxPart, pruned
from cardloom.sheets.workbooks.xlsx_pictures import PlacedPictures, floating_pictures
from cardloom.sheets.workbooks.xlsx_styles import FONT_TAGS, XlsxStyles

# Surrogates are left escaped: alone, they are not text.
_ESCAPE = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_", re.IGNORECASE)
_RUN_TAG, _TEXT_TAG = f"{{{SHEET_MAIN_NS}}}r", f"{{{SHEET_MAIN_NS}}}t"
_HIGH_ROW = re.compile(rb'row r="([0-9]{6,9})"')
_XLSXWRITER_CALC_ID = "124519"
_TRUE = ("1", "true")
_MAX_NUMBERS_KEPT = 4096

_ParsedCell = tuple[Element, dict[str, Any], str | None]
"""A cell's element, what openpyxl makes of it, and its formula."""


class Xlsx:
    def __init__(self, archive: Archive, path: str) -> None:
        self._builder = GridBuilder(archive.file)
        self._pictures = CellPictures(archive, self._builder)
        self._book = XlsxPart(archive, path)
        self._settings = {
            name: value
            for tag in ("{*}workbookPr", "{*}calcPr")
            for element in self._book.root.iterfind(tag)
            for name, value in element.items()
        }
        # A column repeats a few numbers, and formats are slow.
        self._number = lru_cache(_MAX_NUMBERS_KEPT)(self._formatted)
        self.tabs: dict[str, bool] = {}
        self._links: dict[str, str] = {}
        for tab in map(ChildSheet.from_tree, self._book.root.iterfind("{*}sheets/{*}sheet")):
            if (link := self._book.links.get(tab.id)) and link.Type.endswith("/worksheet"):
                self.tabs[tab.name] = tab.state == "visible"
                self._links[tab.name] = tab.id

    def grid(self, tab: str) -> CellGrid:
        part, grid = self._book.linked(self._links[tab]), CellGrid(pictures=self._pictures.files)
        self._refuse_far_cells(part)
        formulas: dict[tuple[int, int], str] = {}
        results: dict[tuple[int, int], object] = {}
        heights: dict[str, str] = {}
        for element, cell, formula in self._cells(part, heights):
            row, column = cell["row"] - 1, cell["column"] - 1
            if formula is not None:
                formulas[row, column], results[row, column] = formula, cell["value"]
            self._builder.put(grid, row, column, self._value(element, cell, formula))
        for place in self._placeholders(results):
            self._builder.put(grid, *place, uncalculated(formulas[place]))
        self._pictures.put_formulas(grid, formulas)
        self._pictures.put_floating(grid, list(floating_pictures(part, heights, self._pictures)))
        for merge in part.root.iterfind("{*}mergeCells/{*}mergeCell"):
            left, top, _, bottom = range_boundaries(merge.attrib["ref"])
            if left and top and bottom:
                self._builder.merge_down(grid, top - 1, bottom - 1, left - 1)
        return grid

    def _refuse_far_cells(self, part: XlsxPart) -> None:
        """Before the rows above them are read."""
        if any(int(row[1]) > MAX_ROWS for row in _HIGH_ROW.finditer(part.markup)):
            for element, cell, formula in self._cells(part, {}, after_row=MAX_ROWS):
                value = self._value(element, cell, formula)
                self._builder.put(CellGrid(), cell["row"] - 1, cell["column"] - 1, value)

    def _cells(
        self, part: XlsxPart, heights: dict[str, str], after_row: int | None = None
    ) -> Iterator[_ParsedCell]:
        """Each cell that holds anything, wherever the tab's declared dimension says it ends.

        Rows are dropped once read, so their `heights` are noted here, by row number.
        """
        parser = WorkSheetParser(None, self._strings, data_only=True)
        for row in part.take("sheetData"):
            if row.tag.rpartition("}")[2] != "row":
                continue
            parser.parse_row(Element("row", {"r": row.attrib["r"]} if "r" in row.attrib else {}))
            if (height := row.get("ht")) and parser.row_counter <= MAX_ROWS:
                heights[str(parser.row_counter)] = height
            # Only styled, as most of a large tab's rows are.
            if not any(map(len, row)):
                continue
            if after_row and parser.row_counter <= after_row:
                continue
            for element in row:
                if not len(element):
                    parser.parse_cell(element)  # It counts the columns.
                elif len(element) == 1 and element[0].tag == VALUE_TAG:
                    yield element, parser.parse_cell(element), None
                else:
                    yield _with_formula_or_text(element, parser)

    def _value(self, element: Element, cell: dict[str, Any], formula: str | None) -> Value:
        if (vm := element.get("vm")) and (placed := self._placed.get(vm)):
            return placed
        stored, style = cell["value"], cell["style_id"]
        if type(stored) is int or type(stored) is float:
            return self._number(stored, style)
        match stored:
            case None:
                is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
                return Value("") if formula is None or is_empty_text else uncalculated(formula)
            case bool():
                return Value(str(stored).upper())
            case dt.date():
                return date_value(dt.datetime.fromisoformat(stored.isoformat()))
            case Text():
                runs = [(_unescape(r.t or ""), self._styles.of_run(r.rPr, style)) for r in stored.r]
                whole = self._styles.of_run(None, style)
                return rich_text([(_unescape(stored.t or ""), whole), *runs], whole)
        text = _unescape(str(stored))
        is_error = cell["data_type"] == "e"
        return Value(text if is_error or not text else format_text(text, self._styles.code(style)))

    def _formatted(self, number: float, style: int) -> Value:
        from_1904 = self._settings.get("date1904") in _TRUE
        return format_number(float(number), self._styles.code(style), from_1904=from_1904)

    def _placeholders(self, results: dict[tuple[int, int], object]) -> list[tuple[int, int]]:
        """The formulas whose 0 was stored by a program that asks for them to be calculated.

        Other results show that a 0 is real: in its column if XlsxWriter wrote it, else anywhere.
        """
        if self._settings.get("fullCalcOnLoad") not in _TRUE:
            return []
        zeros = [place for place, result in results.items() if result == 0 and result is not False]
        calculated = {column for (_, column), result in results.items() if result}
        if calculated and self._settings.get("calcId") != _XLSXWRITER_CALC_ID:
            return []
        return [place for place in zeros if place[1] not in calculated]

    @cached_property
    def _strings(self) -> _SharedStrings:
        return _SharedStrings(self._book.of_type("sharedStrings").root.findall("{*}si"))

    @cached_property
    def _styles(self) -> XlsxStyles:
        return XlsxStyles(self._book)

    @cached_property
    def _placed(self) -> PlacedPictures:
        return PlacedPictures(self._book, self._pictures)


class _SharedStrings(dict[int, Text | str]):
    """Each is read when a cell first asks for it: formatted ones are slow."""

    def __init__(self, items: list[Element]) -> None:
        self._items = items

    def __missing__(self, index: int) -> Text | str:
        return self.setdefault(index, _text(self._items[index]))


def _with_formula_or_text(element: Element, parser: WorkSheetParser) -> _ParsedCell:
    inline = element.find(INLINE_STRING)
    if inline is not None:
        element.remove(inline)  # openpyxl would read it slowly, and lose its formatting.
    cell = parser.parse_cell(element)
    if inline is not None:
        cell["value"] = _text(inline)
    return element, cell, element.findtext(FORMULA_TAG)


def _text(item: Element) -> Text | str:
    """A string or its runs, without the pronunciation guides of Japanese text."""
    if item.find(_RUN_TAG) is None:
        return item.findtext(_TEXT_TAG, "")
    for font in item.iterfind("{*}r/{*}rPr"):
        pruned(font, FONT_TAGS)
    return Text.from_tree(pruned(item, ("t", "r")))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_" in text else text
