"""Plain text for the page itself: labels and instructions."""

from __future__ import annotations

from cardloom.deck.colors import BLACK
from cardloom.typeset.drawing import Glyphs
from cardloom.typeset.fonts.font import bundled_font

REGULAR = "Geist_400Regular.ttf"
BOLD = "Geist_700Bold.ttf"
GREY = "#666666"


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


def fitted_line(
    text: str,
    x: float,
    baseline: float,
    size: float,
    room: float,
    *,
    font: str = REGULAR,
    color: str = BLACK,
) -> Glyphs:
    """One line, made smaller if it is longer than `room`. It may quote a title in any script."""
    glyphs = bundled_font(font).shape
    text = "".join(each for each in text if all(glyph.id for glyph in glyphs(each).glyphs))
    text = text.strip(" :")
    size = min(size, room / text_width(text, 1.0, font))
    return text_line(text, x, baseline, size, font=font, color=color)
