"""XLSX and XLSM workbooks. Tags are matched in any namespace, as Strict files have their own."""

from __future__ import annotations

import datetime as dt
import posixpath
import re
from functools import cached_property
from xml.etree.ElementTree import Element

from cardloom.sheets.grid import CellGrid
from cardloom.sheets.workbooks.archive import Archive
from cardloom.sheets.workbooks.builder import GridBuilder, Value, moment, uncalculated
from cardloom.sheets.workbooks.formats import BUILT_IN, formatted

_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]+)")
# Surrogates are left escaped: alone, they are not text.
_ESCAPE = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_", re.IGNORECASE)


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._builder = GridBuilder(archive.file)
        self._links = {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/"),
            )
            for link in archive.xml("xl/_rels/workbook.xml.rels")
        }
        book = archive.xml("xl/workbook.xml")
        self._from_1904 = any(
            settings.get("date1904") in ("1", "true") for settings in book.findall("{*}workbookPr")
        )
        self.tabs: dict[str, bool] = {}
        self._paths: dict[str, str] = {}
        for tab in book.iterfind("{*}sheets/{*}sheet"):
            link = next((value for key, value in tab.items() if key.endswith("}id")), "")
            kind, path = self._links.get(link, ("", ""))
            if kind == "worksheet":
                self.tabs[tab.attrib["name"]] = tab.get("state", "visible") == "visible"
                self._paths[tab.attrib["name"]] = path

    def grid(self, tab: str) -> CellGrid:
        root, grid = self._archive.xml(self._paths[tab]), CellGrid()
        namespace = root.tag.removesuffix("worksheet")
        row = -1
        for line in root.iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if len(cell):
                    self._builder.put(grid, row, column, self._value(cell, namespace))
        for merge in root.iterfind("{*}mergeCells/{*}mergeCell"):
            corners = merge.attrib["ref"].split(":")
            top, column = _position(corners[0])
            self._builder.merge_down(grid, top, _position(corners[-1])[0], column)
        return grid

    def _value(self, cell: Element, namespace: str) -> Value:
        kind, stored = cell.get("t", "n"), cell.findtext(f"{namespace}v")
        if (inline := cell.find(f"{namespace}is")) is not None:
            return Value(_rich_text(inline))
        if not stored:
            formula = cell.findtext(f"{namespace}f")
            is_empty = formula is None or (kind == "str" and stored is not None)
            return Value("") if is_empty else uncalculated(formula or "…")
        match kind:
            case "s":
                return Value(self._strings[int(stored)])
            case "b":
                return Value("TRUE" if stored in ("1", "true") else "FALSE")
            case "d" if "-" in stored:
                return moment(dt.datetime.fromisoformat(stored).replace(tzinfo=None))
            case "n":
                code = self._formats.get(cell.get("s", "0"), "")
                return formatted(float(stored), code, from_1904=self._from_1904)
        return Value(_unescape(stored))

    def _part(self, wanted: str) -> Element:
        for kind, path in self._links.values():
            if kind == wanted and self._archive.has(path):
                return self._archive.xml(path)
        return Element(wanted)

    @cached_property
    def _strings(self) -> list[str]:
        return [_rich_text(item) for item in self._part("sharedStrings")]

    @cached_property
    def _formats(self) -> dict[str, str]:
        styles = self._part("styles")
        codes = BUILT_IN | {
            int(entry.attrib["numFmtId"]): entry.get("formatCode", "")
            for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        return {
            str(index): codes.get(int(style.get("numFmtId", 0)), "")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }


def _position(address: str) -> tuple[int, int]:
    match = _ADDRESS.fullmatch(address)
    if not match:
        raise ValueError(f"bad cell address {address!r}")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]) - 1, column - 1


def _rich_text(item: Element) -> str:
    """Join the runs of a string, without the pronunciation guides of Japanese text."""
    runs = (run for run in item if not run.tag.endswith("rPh"))
    texts = (node.text or "" for run in runs for node in run.iter() if node.tag.endswith("}t"))
    return _unescape("".join(texts))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
