"""Shaped text on its way to lines. Lengths are ems of the shape's size."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf
from typing import Final, NamedTuple

from cardloom.deck.runs import Run, Style
from cardloom.typeset.fonts.font import Font, Word

SLOT: Final = "\ufffc"
"""Stands for an inline icon or picture."""

SCRIPTS: Final = {"normal": (1.0, 0.0), "sup": (0.65, -0.33), "sub": (0.65, 0.14)}
"""The scale of each position, and how far its baseline drops."""

SAFETY_MARGIN: Final = 1.02
"""CardGoblin's rule for breaking lines takes words to be this much wider than they are."""


class TextStyle(NamedTuple):
    """What adjacent pieces must share to be drawn as one glyph run."""

    source: Font | Run
    """The font of letters, or the run that fills a slot."""
    style: Style
    level: int
    """The bidi level: odd runs right to left."""
    missing: bool = False
    scale: float = 1.0
    """The size that it is drawn at."""


class TextSpan(NamedTuple):
    """Text of one style and direction that is not yet shaped, or a slot."""

    text: str
    style: Style
    level: int
    slot: Run | None = None


class TextPiece(NamedTuple):
    """Text of one TextStyle, or a slot. `top` and `bottom` bound the word's ink, in its own ems."""

    text: str
    text_style: TextStyle
    word: Word | None
    advance: float
    top: float = inf
    bottom: float = -inf
    margin: float = 1.0

    @property
    def measure(self) -> float:
        """The width that wrapping allows for it."""
        return self.advance * self.margin

    def widened(self, by: float) -> TextPiece:
        word = self.word
        if word and word.glyphs:
            *rest, last = word.glyphs
            extra = by / self.text_style.scale
            glyphs = (*rest, last._replace(advance=last.advance + extra))
            word = Word(word.font, word.text, glyphs, word.advance + extra, word.ink)
        return self._replace(word=word, advance=self.advance + by)


class Unit(NamedTuple):
    """A word or a slot with the gap before it. A line may break between any two units.

    The gap that ends a paragraph is a unit with no body.
    """

    measure: float
    pieces: tuple[TextPiece, ...]
    gap: tuple[TextPiece, ...]
    body: tuple[TextPiece, ...]
    body_measure: float

    @staticmethod
    def of(gap: tuple[TextPiece, ...], body: tuple[TextPiece, ...]) -> Unit:
        body_measure = measure(body)
        return Unit(measure(gap) + body_measure, gap + body, gap, body, body_measure)


class Paragraph(NamedTuple):
    units: list[Unit]
    level: int = 0
    first_indent: float = 0.0
    indent: float = 0.0
    """That of the lines after the first."""


def measure(pieces: Iterable[TextPiece]) -> float:
    return sum(piece.measure for piece in pieces)
