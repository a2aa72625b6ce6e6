"""Cures for what people write out of habit from other tools."""

from __future__ import annotations

import re
from typing import Final

from cardloom.deck.problems import Span

# What comes before the place of an error, what starts there, and the cure.
_NUMBER_HABITS: Final = (
    (r"\d ?", r"px\b", "a card has no pixels: write `mm`, `pt` or `in`, or no unit"),
    (r"\d", r"(deg\b|°)", "leave the unit out: angles are in degrees"),
    (r"\d", r",\d", "write decimals with a point, and no separators: `0.5`, `1000`"),
    (r"[^\d.]", r"\.\d", "put a zero before the point: `0.5`"),
    (r"\d ?%", r"\s*$", "write a share as a number: `0.5`, or `full * 0.5` for a length"),
)
_FONT_FIX: Final = 'write any other font in quotes, `"{}"`, and put its file in fonts/'


def number_habit(span: Span) -> str:
    """The cure, if what cannot be read at `span` is a number written another way."""
    start = span.column - 1
    before, rest = span.source_line[:start][-4:], span.source_line[start:]
    for ending, beginning, fix in _NUMBER_HABITS:
        if re.search(f"{ending}$", before) and re.match(beginning, rest):
            return fix
    return ""


def word_habit(name: str, word: str) -> str:
    """The cure, if a property was given a word that other tools would take."""
    if name == "font":
        return _FONT_FIX.format(word)
    if name in ("align", "valign") and word.lower() in ("center", "centre"):
        return "write `middle`"
    return ""
