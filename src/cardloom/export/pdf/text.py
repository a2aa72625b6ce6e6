"""Shaped words as text operators."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence

from cardloom.export.options import ExportError
from cardloom.export.pdf.syntax import number
from cardloom.typeset.fonts.font import Font, Glyph, Word
from cardloom.typeset.geometry import translation
from cardloom.typeset.outlines import Outline, Segment

_LAST_CODE = 0xFFFF


class Encoder(dict[Word, str]):
    """Maps each word of one font to the inside of a TJ array, working it out on first use.

    A code stands for a glyph together with its text, because one glyph can mean several things:
    the missing-character box does, and so does a space. Code 0 is left for that box alone.
    """

    def __init__(self, font: Font) -> None:
        super().__init__()
        self.font = font
        self.codes: dict[tuple[int, str], int] = {(0, ""): 0}
        self.accents: dict[Word, Outline] = {}
        """Glyphs to draw as shapes, in ems. As text, readers would break words at them."""
        self._shown: dict[Glyph, str] = {}

    def width(self, glyph: int) -> int:
        """In thousandths of an em; whole, because some readers drop the fraction."""
        advance: float = self.font.shaper.get_glyph_h_advance(glyph) / self.font.face.upem
        return round(advance * 1000)

    def __missing__(self, word: Word) -> str:
        if word.text.isascii() and all(glyph.text for glyph in word.glyphs):
            parts = [self._shown.get(glyph) or self._show(glyph) for glyph in word.glyphs]
        else:
            parts = list(self._spell(word))
        encoded = self[word] = "".join(parts).replace("><", "").replace("[]TJ", " ")
        return encoded

    def _spell(self, word: Word) -> Iterator[str]:
        pen = 0.0
        accents: list[Segment] = []
        for cluster in _clusters(word.glyphs):
            for glyph in _share_text(cluster):
                if glyph.text:
                    yield self._show(glyph)
                else:
                    place = translation(pen + glyph.dx, glyph.dy)
                    accents += self.font.outline(glyph.id).transformed(place).segments
                    yield step(glyph.advance)
                pen += glyph.advance
        if accents:
            self.accents[word] = Outline(accents)

    def _show(self, glyph: Glyph) -> str:
        if glyph not in self._shown:
            code = self.codes.setdefault((glyph.id, glyph.text), len(self.codes))
            if code > _LAST_CODE:
                raise ExportError(
                    f"one font sets over {_LAST_CODE} different characters; "
                    "print fewer cards at once"
                )
            shown = f"{step(glyph.dx)}<{code:04x}>"
            if glyph.dy:
                shown = f"]TJ {number(-glyph.dy)} Ts[{shown}]TJ 0 Ts["
            rest = glyph.advance - glyph.dx - self.width(glyph.id) / 1000
            self._shown[glyph] = shown + step(rest)
        return self._shown[glyph]


def step(ems: float) -> str:
    """Move the pen right."""
    thousandths = round(-ems * 1000, 2)
    return f"{number(thousandths)} " if thousandths else ""


def _clusters(glyphs: Sequence[Glyph]) -> Iterator[Sequence[Glyph]]:
    start = 0
    for end in range(1, len(glyphs) + 1):
        if end == len(glyphs) or glyphs[end].text:
            yield glyphs[start:end]
            start = end


def _share_text(cluster: Sequence[Glyph]) -> Iterator[Glyph]:
    """Deal a cluster's characters to the glyphs that take up room, so each is copied once."""
    text = cluster[0].text
    # Readers take all text to be in the order it is seen, and reverse right-to-left runs.
    if text and unicodedata.bidirectional(text[0]) in ("R", "AL"):
        text = text[::-1]
    spacing = [index for index, glyph in enumerate(cluster) if glyph.advance] or [0]
    shares = dict(zip(spacing, text, strict=False))
    shares[spacing[-1]] = text[len(spacing) - 1 :]
    for index, glyph in enumerate(cluster):
        yield glyph._replace(text=shares.get(index, ""))
