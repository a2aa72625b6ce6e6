"""Short names for how faces look, the same in every run."""

from __future__ import annotations

from hashlib import blake2b
from typing import Any

from cardloom.typeset.drawing import Drawing
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pictures import Art
from cardloom.typeset.text.font import Font, Word


class Fingerprints:
    """Covers the pictures' bytes and the glyphs' outlines, but no file's name."""

    def __init__(self) -> None:
        # Drawings share their parts. Each part is kept, so that no other can take its id.
        self._parts: dict[int, tuple[object, str]] = {}
        self._glyphs: dict[tuple[Font, int], str] = {}

    def of(self, part: Any) -> str:
        """For a Drawing, or anything within one."""
        if isinstance(part, float | int):
            # Rounded, because systems differ in the last digits of a sine.
            return f"{part + 1e-9:.4f}"
        if part is None or isinstance(part, str):
            return part or ""
        known = self._parts.get(id(part))
        if known is None:
            digest = blake2b(self._spelt(part).encode(), digest_size=8).hexdigest()
            known = self._parts[id(part)] = part, digest
        return known[1]

    def _spelt(self, part: Any) -> str:
        if isinstance(part, tuple):
            return " ".join(map(self.of, part))
        if isinstance(part, Word):
            return " ".join(
                f"{self._glyph(part.font, each.id)} {each.advance:.4f} {each.dx:.4f} {each.dy:.4f}"
                for each in part.glyphs
            )
        if isinstance(part, Outline):
            return " ".join(
                command + ",".join([f"{number + 1e-9:.4f}" for number in numbers])
                for command, numbers in part.segments
            )
        if isinstance(part, Art):
            return part.digest
        assert isinstance(part, Drawing)
        return self._spelt((part.width, part.height, part.items))

    def _glyph(self, font: Font, glyph: int) -> str:
        if (font, glyph) not in self._glyphs:
            self._glyphs[font, glyph] = self.of(font.outline(glyph))
        return self._glyphs[font, glyph]
