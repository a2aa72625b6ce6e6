"""Shaped words as text operators."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardloom.export.options import ExportError
from cardloom.export.pdf.syntax import number, utf16
from cardloom.typeset.text.font import Font, Glyph, Word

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

    def width(self, glyph: int) -> int:
        """In thousandths of an em; whole, because some readers drop the fraction."""
        return int(round(self.font.shaper.get_glyph_h_advance(glyph) * 1000 / self.font.face.upem))

    def _code(self, glyph: Glyph) -> int:
        code = self.codes.setdefault((glyph.id, glyph.text), len(self.codes))
        if code > _LAST_CODE:
            raise ExportError(
                f"one font sets over {_LAST_CODE} different characters; print fewer cards at once"
            )
        return code

    def __missing__(self, word: Word) -> str:
        parts = []
        wanted = 0.0  # Where the shaper has the pen, in thousandths of an em.
        reached = 0  # Where a reader has it.
        for cluster in _clusters(word.glyphs):
            # A reader cannot tell from codes alone that several glyphs make one character.
            spelled_out = len(cluster) > 1 or not cluster[0].text
            if spelled_out:
                parts.append(f"]TJ/Span<</ActualText<feff{utf16(cluster[0].text)}>>>BDC[")
            for glyph in cluster:
                if kern := round(reached - wanted - glyph.dx * 1000):
                    parts.append(number(kern))
                shown = f"<{self._code(glyph):04x}>"
                parts.append(f"]TJ {number(-glyph.dy)} Ts[{shown}]TJ 0 Ts[" if glyph.dy else shown)
                reached += self.width(glyph.id) - kern
                wanted += glyph.advance * 1000
            if spelled_out:
                parts.append("]TJ EMC[")
        if rest := round(reached - word.advance * 1000, 2):
            parts.append(f"{number(rest)} ")
        encoded = self[word] = "".join(parts).replace("><", "").replace("[]TJ", " ")
        return encoded


def _clusters(glyphs: Sequence[Glyph]) -> Iterator[Sequence[Glyph]]:
    start = 0
    for end in range(1, len(glyphs) + 1):
        if end == len(glyphs) or glyphs[end].text:
            yield glyphs[start:end]
            start = end
