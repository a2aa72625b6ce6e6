"""The letters of an SVG's PDF as outlines, read from the fonts that it embeds."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import cache
from typing import Any

import pikepdf
from fontTools.cffLib import CFFFontSet
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from cardloom.typeset.outlines import Outline, OutlinePen


class _CubicPen(BasePen):  # type: ignore[misc]
    """Takes apart the composite glyphs and runs of quadratics that an OutlinePen cannot."""

    def __init__(self, glyphs: Any, pen: OutlinePen) -> None:
        super().__init__(glyphs)
        self._moveTo, self._lineTo, self._curveToOne = pen.moveTo, pen.lineTo, pen.curveTo
        self._closePath = self._endPath = pen.closePath


def glyph_outlines(font: pikepdf.Object) -> Callable[[int], Outline] | None:
    """Gives each glyph by its number, one unit to the em. None for a colour font."""
    if font.Subtype != "/Type0":
        return None
    descriptor = font.DescendantFonts[0].FontDescriptor
    if "/FontFile2" in descriptor:
        file = TTFont(io.BytesIO(descriptor.FontFile2.read_bytes()))
        glyphs, names, em = file.getGlyphSet(), file.getGlyphOrder(), 1 / file["head"].unitsPerEm
    else:
        fonts = CFFFontSet()
        fonts.decompile(io.BytesIO(descriptor.FontFile3.read_bytes()), None)
        top = fonts[0]
        own = getattr(top.FDArray[0], "FontMatrix", [1])[0]
        glyphs, names, em = top.CharStrings, top.charset, top.FontMatrix[0] * own

    @cache
    def outline(number: int) -> Outline:
        pen = OutlinePen(em, em)
        glyphs[names[number]].draw(_CubicPen(glyphs, pen))
        return Outline(pen.segments)

    return outline
