"""Playing cards, tarot courts, Heckadeck cards and Zener cards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.codes import COLORS, RANKS, SUIT_PAIRS, SUITS
from cardloom.typeset.icons.construction import bar
from cardloom.typeset.icons.marks import arranged, sign, text
from cardloom.typeset.icons.styles import Body, Tile, TileMark

_CARD: Final = Body(bar(10, 0, 80, 100), Box(21, 18, 58, 64), 20)
_UPPER: Final = Box(24, 13, 52, 31)
_LOWER: Final = Box(24, 50, 52, 38)
# An icon has one colour, so a card's colour shows as a thing of that colour.
_COLOR_SIGNS: Final = dict(zip(COLORS, ("HEARTS", "SPADES", "LEAVES", "DROP"), strict=True))
_PICTURED: Final = """
JOKER KNIGHT BEAST HUNTER TRAVEL ARROW TALISMAN CRONE WATCHER DARKNESS OMNIHEDRON
Z_CIRCLE Z_PLUS Z_WAVES Z_SQUARE Z_STAR
"""


def _ranks() -> Iterator[tuple[str, TileMark]]:
    for rank, index in (RANKS | {"ZERO": "0", "ELEVEN": "11", "PAGE": "P", "MAID": "M"}).items():
        yield rank, arranged((text(index), Box(22, 25, 56, 50)))
    for rank, index in RANKS.items():
        for suit in SUITS:
            yield f"{rank}_{suit}", arranged((text(index), _UPPER), (sign(suit), _LOWER))


def _pictures() -> Iterator[tuple[str, TileMark]]:
    for name in _PICTURED.split():
        yield name, sign(name)
    emblem_box = Box(22, 12, 56, 43)
    for card, emblem in {"JOKER": "JOKER", "ARROW": "ARROW", "TALIS": "TALISMAN"}.items():
        for color, token in _COLOR_SIGNS.items():
            below = sign(token), Box(30, 60, 40, 28)
            yield f"{color}_{card}", arranged((sign(emblem), emblem_box), below)
    for rank in ("HUNTER", "TRAVEL"):
        for pair in SUIT_PAIRS:
            left, right = map(sign, pair.split("_"))
            suits = (left, Box(21, 59, 28, 28)), (right, Box(51, 59, 28, 28))
            yield f"{rank}_{pair}", arranged((sign(rank), emblem_box), *suits)


def cards() -> Iterator[tuple[str, Tile]]:
    for code, mark in _ranks():
        yield code, Tile(_CARD, mark)
    for code, mark in _pictures():
        yield code, Tile(_CARD, mark, detailed=True)
