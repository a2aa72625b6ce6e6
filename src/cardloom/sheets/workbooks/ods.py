"""OpenDocument spreadsheets."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cardloom.sheets.grid import CellGrid
from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.archive import Archive
from cardloom.sheets.workbooks.builder import (
    GridBuilder,
    Value,
    duration,
    locked,
    moment,
    uncalculated,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_MANIFEST = "META-INF/manifest.xml"
_MAX_SPACES = 200


class Ods:
    def __init__(self, archive: Archive) -> None:
        if archive.has(_MANIFEST) and archive.xml(_MANIFEST).findall(".//{*}encryption-data"):
            raise locked(archive.file)
        self._builder = GridBuilder(archive.file)
        root = archive.xml("content.xml")
        hidden = {
            style.get(f"{_STYLE}name")
            for style in root.iter(f"{_STYLE}style")
            if any(properties.get(f"{_TABLE}display") == "false" for properties in style)
        }
        self._tables = {
            table.attrib[f"{_TABLE}name"]: table
            for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        }
        self.tabs = {
            name: table.get(f"{_TABLE}style-name") not in hidden
            for name, table in self._tables.items()
        }

    def grid(self, tab: str) -> CellGrid:
        grid = CellGrid()
        merges = []
        top = 0
        for line in self._tables[tab].iter(f"{_TABLE}table-row"):
            bottom, left = top + _count(line, "rows-repeated"), 0
            for cell in line:
                right = left + _count(cell, "columns-repeated")
                if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)).shown:
                    for row in range(top, bottom):
                        for column in range(left, right):
                            self._builder.put(grid, row, column, value)
                    if (span := _count(cell, "rows-spanned")) > 1:
                        merges.append((top, top + span - 1, left))
                left = right
            top = bottom
        for merge in merges:
            self._builder.merge_down(grid, *merge)
        return grid


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _value(cell: Element) -> Value:
    paragraphs = cell.findall(f"{_TEXT}p")
    shown = "\n".join("".join(_pieces(paragraph)) for paragraph in paragraphs)
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency":
            number = float(cell.attrib[f"{_OFFICE}value"])
            return Value(shown.strip() or plain(number), number)
        case "boolean":
            return Value(cell.attrib[f"{_OFFICE}boolean-value"].upper())
        case "date":
            when = dt.datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
            year_shown = not shown or f"{when.year % 100:02}" in shown
            return moment(when.replace(tzinfo=None), year_shown=year_shown)
        case "time" if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
            return duration(int(time[1]) * 3600 + int(time[2]) * 60 + float(time[3]))
        case None if not paragraphs and (formula := cell.get(f"{_TABLE}formula")):
            return uncalculated(formula.partition("=")[2])
    return Value(shown or cell.get(f"{_OFFICE}string-value", ""))


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            yield " " * min(int(child.get(f"{_TEXT}c", 1)), _MAX_SPACES)
        elif child.tag == f"{_TEXT}tab":
            yield "\t"
        elif child.tag == f"{_TEXT}line-break":
            yield "\n"
        else:
            yield from _pieces(child)
        yield child.tail or ""
