"""The families that ship with cardloom. Each is read on first use."""

from __future__ import annotations

from functools import cache
from typing import Final

from cardloom.typeset.fonts.families import Family, FontCollection, FontFace
from cardloom.typeset.fonts.font import BUNDLED_FONTS, bundled_font

_FILES: Final = {
    "geist": "Geist_*",
    "garamond": "CormorantGaramond_*",
    "courier": "CourierPrime_*",
    "dejavu": "DejaVuSans*",
    "symbols": "NotoSansSymbols2_*",
    "emoji": "NotoEmoji_*",
}
FALLBACKS: Final = ("geist", "dejavu", "symbols", "emoji")

BASELINES: Final = {"Geist": 0.73, "Cormorant Garamond": 0.924, "Courier Prime": 0.78125}
"""How far below the top of the em box Goblin script puts each family's baseline."""


@cache
def bundled_family(word: str) -> Family:
    names = sorted(path.name for path in BUNDLED_FONTS.glob(_FILES[word]))
    return Family(tuple(FontFace(bundled_font(name).face, name) for name in names))


@cache
def bundled_collection() -> FontCollection:
    return FontCollection(member for word in _FILES for member in bundled_family(word).members)
