"""Which picture is in, or floats over, each cell of an XLSX tab.

openpyxl does not read Excel's rich values, and drops a whole drawing that has a shape in it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from openpyxl.utils.units import pixels_to_EMU
from openpyxl.xml.constants import REL_NS

from cardloom.sheets.workbooks.builder import Value
from cardloom.sheets.workbooks.pictures import CellPictures, unusable_picture
from cardloom.sheets.workbooks.xlsx_parts import XlsxPart

_LINKS = [f"{{{REL_NS}}}{name}" for name in ("embed", "id", "link")]
_PIXELS_PER_CHARACTER, _PIXELS_PER_POINT = 7, 4 / 3


class PlacedPictures:
    """Place in Cell stores `#VALUE!`, and an index `vm` into metadata that leads to a picture."""

    def __init__(self, book: XlsxPart, pictures: CellPictures) -> None:
        self._pictures = pictures
        metadata = book.of_type("sheetMetadata").root
        self._records = metadata.findall("{*}valueMetadata/{*}bk/{*}rc")
        self._blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
        self._values = book.of_type("rdRichValue").root
        self._structures = book.of_type("rdRichValueStructure").root
        self._local, self._web = book.of_type("richValueRel"), book.of_type("rdRichValueWebImage")

    def get(self, vm: str) -> Value | None:
        """None if the cell holds no picture."""
        try:
            block = self._blocks[int(self._records[int(vm) - 1].attrib["v"])]
            value = self._values[int(block.attrib["i"])]
            keys = (key.get("n") for key in self._structures[int(value.attrib["s"])])
            fields = dict(zip(keys, (v.text for v in value.iterfind("{*}v")), strict=False))
            if index := fields.get("_rvRel:LocalImageIdentifier"):
                return _picture(self._local, self._local.root[int(index)], self._pictures)
            if index := fields.get("WebImageIdentifier"):
                web = self._web.root[int(index)]
                saved, address = web.findall("{*}blip"), web.findall("{*}address")
                return _picture(self._web, (saved or address)[0], self._pictures)
        except LookupError:
            return unusable_picture("that was not saved in the file")
        return None


def floating_pictures(
    tab: XlsxPart, heights: Mapping[str, str], pictures: CellPictures
) -> Iterator[tuple[int, int, Value]]:
    """Each picture with the row and column of its top left corner."""
    drawing = tab.of_type("drawing")
    sizes = _Sizes(tab.root, heights)
    for anchor in drawing.root.iterfind(".//{*}from/.."):
        for blip in anchor.iterfind(".//{*}pic//{*}blip"):
            picture = _picture(drawing, blip, pictures)
            yield sizes.index(anchor, "row"), sizes.index(anchor, "col"), picture


def _picture(part: XlsxPart, element: Element, pictures: CellPictures) -> Value:
    link = next(filter(None, map(element.get, _LINKS)), "")
    return pictures.value(part.target(link) if link in part.links else "")


class _Sizes:
    """A tab's row heights and column widths."""

    def __init__(self, root: Element, heights: Mapping[str, str]) -> None:
        usual = {k: v for each in root.iterfind("{*}sheetFormatPr") for k, v in each.items()}
        self._height = usual.get("defaultRowHeight", 15)
        self._width = usual.get("defaultColWidth", 9)
        self._heights = heights
        self._columns = root.findall("{*}cols/{*}col")

    def index(self, anchor: Element, axis: str) -> int:
        """A picture placed by hand may start just before its cell."""
        index = int(anchor.findtext(f"{{*}}from/{{*}}{axis}", "0"))
        size = pixels_to_EMU(self._pixels(axis, index + 1))
        within = size - int(anchor.findtext(f"{{*}}from/{{*}}{axis}Off", "0"))
        if (extent := anchor.find("{*}ext")) is not None:
            length = float(extent.get("cy" if axis == "row" else "cx", 0))
        else:
            length = math.inf if int(anchor.findtext(f"{{*}}to/{{*}}{axis}", "0")) > index else 0
        return index + 1 if within < min(size / 4, length / 2) else index

    def _pixels(self, axis: str, number: int) -> float:
        if axis == "row":
            return float(self._heights.get(str(number)) or self._height) * _PIXELS_PER_POINT
        spans = (c for c in self._columns if int(c.attrib["min"]) <= number <= int(c.attrib["max"]))
        width = next((column.get("width") for column in spans), None)
        return float(width or self._width) * _PIXELS_PER_CHARACTER
