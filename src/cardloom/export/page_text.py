"""Plain text for the page itself: labels and instructions."""

from __future__ import annotations

from cardloom.deck.colors import BLACK
from cardloom.typeset.drawing import Glyphs
from cardloom.typeset.fonts.font import bundled_font

REGULAR = "Geist_400Regular.ttf"
BOLD = "Geist_700Bold.ttf"


def text_width(text: str, size: float, font: str = REGULAR) -> float:
    return bundled_font(font).shape(text).advance * size


def text_line(
    text: str,
    x: float,
    baseline: float,
    size: float,
    *,
    font: str = REGULAR,
    color: str = BLACK,
    anchor: float = 0.0,
) -> Glyphs:
    """One line. `anchor` is the share of it that lies left of x: 0.5 centres it."""
    word = bundled_font(font).shape(text)
    return Glyphs((word,), x - anchor * word.advance * size, baseline, size, color)
