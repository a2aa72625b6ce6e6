"""OpenDocument spreadsheets."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from cardloom.deck.runs import Style
from cardloom.sheets.grid import MAX_ROWS, CellGrid
from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.archive import Archive
from cardloom.sheets.workbooks.builder import (
    EMPTY,
    GridBuilder,
    Value,
    date_value,
    duration_value,
    password_error,
    uncalculated,
)
from cardloom.sheets.workbooks.pictures import CellPictures
from cardloom.sheets.workbooks.rich_text import ink, rich_text

_DRAW, _OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("drawing", "office", "style", "table", "text")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_HREF = "{http://www.w3.org/1999/xlink}href"
# Those that every cell is asked for are built once.
_CELL = f"{_TABLE}table-cell"
_FORMULA = f"{_TABLE}formula"
_PARAGRAPH = f"{_TEXT}p"
_STYLE_NAME = f"{_TABLE}style-name"
_VALUE_TYPE = f"{_OFFICE}value-type"
_ROWS = f"{_TABLE}number-rows-repeated"
_COLUMNS = f"{_TABLE}number-columns-repeated"
_SPANNED = f"{_TABLE}number-rows-spanned"
_IN_WORDS = re.compile(r"[^\W\dAPMT]")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_MANIFEST = "META-INF/manifest.xml"
_MAX_SPACES = 200
_PLAIN = Style()


class Ods:
    def __init__(self, archive: Archive) -> None:
        if archive.has(_MANIFEST) and archive.xml(_MANIFEST).findall(".//{*}encryption-data"):
            raise password_error(archive.file)
        self._builder = GridBuilder(archive.file)
        self._pictures = CellPictures(archive, self._builder)
        root = archive.xml("content.xml")
        self._fonts = {
            style.get(f"{_STYLE}name"): _font(properties)
            for style in root.iter(f"{_STYLE}style")
            for properties in style.iterfind(f"{_STYLE}text-properties")
        }
        self._styles = {name: Style(**font) for name, font in self._fonts.items()}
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
            name: table.get(_STYLE_NAME) not in hidden for name, table in self._tables.items()
        }

    def grid(self, tab: str) -> CellGrid:
        grid, table = CellGrid(pictures=self._pictures.files), self._tables[tab]
        merges, floating, formulas = [], [], {}
        top, has_pictures = 0, table.find(f".//{_DRAW}frame") is not None
        lines = list(table.iter(f"{_TABLE}table-row"))
        self._refuse_far_cells(lines)
        for line in lines:
            bottom, left = top + _count(line, _ROWS), 0
            for cell in line:
                right = left + _count(cell, _COLUMNS)
                if cell.tag == _CELL:
                    value = self._value(cell)
                    for row in range(top, bottom) if value != EMPTY else ():
                        for column in range(left, right):
                            self._builder.put(grid, row, column, value)
                    if (span := _count(cell, _SPANNED)) > 1:
                        merges.append((top, top + span - 1, left))
                    if formula := cell.get(_FORMULA):
                        formulas[top, left] = formula.partition("=")[2]
                    if has_pictures:
                        floating += [(top, left, self._pictures.value(at)) for at in _images(cell)]
                left = right
            top = bottom
        self._pictures.put_formulas(grid, formulas)
        self._pictures.put_floating(grid, floating)
        for merge in merges:
            self._builder.merge_down(grid, *merge)
        return grid

    def _refuse_far_cells(self, lines: list[Element]) -> None:
        """Before the rows above them are read."""
        bottom = 0
        for line in lines:
            top, bottom, left = bottom, bottom + _count(line, _ROWS), 0
            for cell in line if bottom > MAX_ROWS else ():
                if cell.tag == _CELL:
                    self._builder.put(CellGrid(), max(top, MAX_ROWS), left, self._value(cell))
                left += _count(cell, _COLUMNS)

    def _value(self, cell: Element) -> Value:
        paragraphs = cell.findall(_PARAGRAPH)
        whole = self._styles.get(cell.get(_STYLE_NAME), _PLAIN)
        if len(paragraphs) == 1 and not len(paragraphs[0]) and not paragraphs[0].keys():
            pieces, shown = [], paragraphs[0].text or ""
        else:
            lines = (((("\n", whole), *self._pieces(line, whole))) for line in paragraphs)
            pieces = [piece for line in lines for piece in line][1:]
            shown = "".join(text for text, _ in pieces)
        match cell.get(_VALUE_TYPE):
            case "float" | "percentage" | "currency":
                number = float(cell.attrib[f"{_OFFICE}value"])
                return Value(shown.strip() if paragraphs else plain(number), number)
            case "boolean":
                return Value(cell.attrib[f"{_OFFICE}boolean-value"].upper())
            case "date":
                when = dt.datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
                year_shown = not shown or f"{when.year % 100:02}" in shown
                if shown == str(when.year) or (year_shown and _IN_WORDS.search(shown)):
                    return Value(shown)
                return date_value(when.replace(tzinfo=None), year_shown=year_shown)
            case "time" if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
                seconds = int(time[1]) * 3600 + int(time[2]) * 60 + float(time[3])
                return Value(shown) if shown else duration_value(seconds)
            case None if not paragraphs and (formula := cell.get(_FORMULA)):
                return uncalculated(formula.partition("=")[2])
        if pieces and any(style is not whole for _, style in pieces):
            return rich_text(pieces, whole)
        return Value(shown or cell.get(f"{_OFFICE}string-value", ""))

    def _pieces(self, element: Element, style: Style) -> Iterator[tuple[str, Style]]:
        if font := self._fonts.get(element.get(f"{_TEXT}style-name")):
            style = style._replace(**font)
        yield element.text or "", style
        for child in element:
            if child.tag == f"{_TEXT}s":
                yield " " * min(int(child.get(f"{_TEXT}c", 1)), _MAX_SPACES), style
            elif child.tag == f"{_TEXT}tab":
                yield "\t", style
            elif child.tag == f"{_TEXT}line-break":
                yield "\n", style
            else:
                yield from self._pieces(child, style)
            yield child.tail or "", style


def _count(element: Element, attribute: str) -> int:
    written = element.get(attribute)
    return 1 if written is None else max(int(written), 1)


def _images(cell: Element) -> Iterator[str]:
    """A frame's later images stand in for its first. A chart's is only a preview."""
    for frame in cell.iter(f"{_DRAW}frame"):
        if len(frame) and frame[0].tag == f"{_DRAW}image":
            yield frame[0].get(_HREF, "")


def _font(properties: Element) -> dict[str, Any]:
    """The fields of `Style` that it sets."""
    font: dict[str, Any] = {}
    if weight := properties.get(f"{_FO}font-weight"):
        font["bold"] = weight in ("bold", "600", "700", "800", "900")
    if slant := properties.get(f"{_FO}font-style"):
        font["italic"] = slant != "normal"
    for field, name in (("underline", "underline"), ("strike", "line-through")):
        # LibreOffice may write either attribute alone.
        line = {properties.get(f"{_STYLE}text-{name}-{part}") for part in ("style", "type")}
        if line != {None}:
            font[field] = "none" not in line
    if position := properties.get(f"{_STYLE}text-position"):
        lowered, level = position.startswith(("sub", "-")), position.startswith("0%")
        font["script"] = "sub" if lowered else "normal" if level else "sup"
    if properties.get(f"{_STYLE}use-window-font-color") == "true":
        font["color"] = None
    elif re.fullmatch(r"#[0-9a-fA-F]{6}", color := properties.get(f"{_FO}color", "")):
        font["color"] = ink(color)
    return font
