"""An XLSX workbook's number formats, fonts and colours."""

from __future__ import annotations

import colorsys
from functools import cached_property
from typing import Final, Literal

from openpyxl.styles.colors import COLOR_INDEX, Color
from openpyxl.styles.fonts import Font
from openpyxl.styles.numbers import NumberFormat

from cardloom.deck.runs import Style
from cardloom.sheets.workbooks.formats import BUILT_IN
from cardloom.sheets.workbooks.rich_text import ink
from cardloom.sheets.workbooks.xlsx_parts import XlsxPart, pruned

FONT_TAGS: Final = ("b", "i", "u", "strike", "vertAlign", "color")
_SCRIPTS: dict[str, Literal["sup", "sub"]] = {"superscript": "sup", "subscript": "sub"}
_THEME_COLORS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink")


class XlsxStyles:
    """A cell's style is named by its index. Fonts are read only for cells with rich text."""

    def __init__(self, book: XlsxPart) -> None:
        self._book = book
        self._root = book.of_type("styles").root
        custom = map(NumberFormat.from_tree, self._root.iterfind("{*}numFmts/{*}numFmt"))
        codes = BUILT_IN | {each.numFmtId: each.formatCode for each in custom}
        styles = dict(enumerate(self._root.iterfind("{*}cellXfs/{*}xf")))
        self._codes = {n: codes.get(int(xf.get("numFmtId", 0))) for n, xf in styles.items()}
        self._font_ids = {n: int(xf.get("fontId", 0)) for n, xf in styles.items()}

    def code(self, style: int) -> str:
        return self._codes.get(style) or ""

    def of_run(self, font: Font | None, style: int) -> Style:
        """A run with no font of its own has the cell's."""
        font = font or self._fonts.get(self._font_ids.get(style, 0)) or Font()
        return Style(
            color=font.color and self._color(font.color),
            bold=bool(font.b),
            italic=bool(font.i),
            underline=bool(font.u),
            strike=bool(font.strike),
            script=_SCRIPTS.get(font.vertAlign, "normal"),
        )

    def _color(self, color: Color) -> str | None:
        rgb = color.rgb if color.type == "rgb" else self._palette.get((color.type, color.value))
        if not rgb:
            return None
        hue, light, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(rgb[-6:])))
        light += color.tint * (light if color.tint < 0 else 1 - light)
        tinted = (round(n * 255) for n in colorsys.hls_to_rgb(hue, light, saturation))
        return ink(f"#{bytes(tinted).hex()}")

    @cached_property
    def _fonts(self) -> dict[int, Font | None]:
        fonts = self._root.iterfind("{*}fonts/{*}font")
        return dict(enumerate(Font.from_tree(pruned(font, FONT_TAGS)) for font in fonts))

    @cached_property
    def _palette(self) -> dict[tuple[str, object], str | None]:
        own = [each.get("rgb") for each in self._root.iterfind(".//{*}indexedColors/*")]
        theme = self._book.of_type("theme").root
        return {("indexed", n): rgb for n, rgb in enumerate(own or COLOR_INDEX)} | {
            ("theme", n): each.get("lastClr") or each.get("val")
            for n, name in enumerate(_THEME_COLORS)
            for each in theme.iterfind(f"{{*}}themeElements/{{*}}clrScheme/{{*}}{name}/*")
        }
