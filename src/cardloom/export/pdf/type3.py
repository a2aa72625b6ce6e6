"""Text for a file that PDFium will render, as Type 3 fonts of the glyphs' outlines.

PDFium moves the glyphs of a real font to whole pixels, and reads a plain outline again wherever it
is used. A Type 3 glyph is read once, and drawn just where it belongs.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pikepdf

from cardloom.export.pdf import syntax
from cardloom.export.pdf.resources import Resources
from cardloom.export.pdf.syntax import number, parse
from cardloom.export.pdf.text import step

if TYPE_CHECKING:
    from cardloom.typeset.fonts.font import Font, Word

_CODES = 256
_REACH = "-16 -16 16 16"
"""In ems: a box around any glyph."""
_FONT = (
    f"<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[{_REACH}]/CharProcs<<>>"
    f"/Encoding<</Differences[0{''.join(f'/g{code}' for code in range(_CODES))}]>>>>"
)


class Type3Encoder(dict["Word", str]):
    """Maps each word to the operators that show it, with y downward, in any of `names`."""

    def __init__(self, pdf: pikepdf.Pdf, resources: Resources) -> None:
        super().__init__()
        self.names: list[str] = []
        self._pdf, self._resources = pdf, resources
        self._fonts: list[pikepdf.Object] = []
        self._numbers: dict[tuple[Font, int], int] = {}

    def __missing__(self, word: Word) -> str:
        shown = self[word] = f"[{''.join(self._spell(word))}]TJ"
        return shown

    def _spell(self, word: Word) -> Iterator[str]:
        current = None
        for glyph in word.glyphs:
            place, code = divmod(self._number(word.font, glyph.id), _CODES)
            if current != (place, glyph.dy):
                current = place, glyph.dy
                yield f"]TJ{self.names[place]} 1 Tf {number(glyph.dy)} Ts["
            yield f"{step(glyph.dx)}<{code:02x}>{step(glyph.advance - glyph.dx)}"

    def _number(self, font: Font, glyph: int) -> int:
        if (font, glyph) not in self._numbers:
            code = len(self._numbers) % _CODES
            if code == 0:
                self._fonts.append(self._pdf.make_indirect(parse(_FONT)))
                self.names.append(self._resources.add("/Font", self._fonts[-1]))
            drawn = f"0 0 {_REACH} d1 {syntax.path(font.outline(glyph))} f"
            self._fonts[-1].CharProcs[f"/g{code}"] = syntax.stream(self._pdf, drawn.encode("ascii"))
            self._numbers[font, glyph] = len(self._numbers)
        return self._numbers[font, glyph]
