"""Dice, dominoes, coins and dreidels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.codes import DIGITS, HIGHEST_ROLLS
from cardloom.typeset.icons.construction import bar, disc, fitted, ring, rotated, symmetric
from cardloom.typeset.icons.marks import arranged, hebrew, pips, sign, text, trigram
from cardloom.typeset.icons.pixels import CELL
from cardloom.typeset.icons.signs import SIGNS
from cardloom.typeset.icons.styles import DISC, SQUARE, Body, IconStyle, Tile, TileMark
from cardloom.typeset.outlines import Outline, ellipse
from cardloom.typeset.path_ops import union

_HEXAGON: Final = symmetric("M50 0 L94 25 94 75 50 100")
_BODIES: Final = {
    "D2": DISC._replace(inner_box=Box(26, 27, 48, 46)),
    "D4": Body(symmetric("M50 3 L100 94 50 94"), Box(36, 45, 28, 36), 9),
    "D6": SQUARE._replace(inner_box=Box(18, 23, 64, 54)),
    "D8": Body(symmetric("M50 0 L100 50 50 100"), Box(33, 29, 34, 42), 16),
    "D10": Body(symmetric("M50 0 L98 50 98 66 50 100"), Box(27, 35, 46, 38), 16),
    "D12": Body(symmetric("M50 2 L100 39 81 97 50 97"), Box(24, 34, 52, 42), 22),
    "D20": Body(_HEXAGON, Box(21, 29, 58, 42), 24),
}
_TRIGRAMS: Final = {
    "HEAVEN": "---",
    "LAKE": ":--",
    "FIRE": "-:-",
    "THUNDER": "::-",
    "WIND": "--:",
    "WATER": ":-:",
    "MOUNTAIN": "-::",
    "EARTH": ":::",
}
_DOMINO_WIDTH: Final = 31 * CELL
_DOMINO: Final = Body(bar(3, 3, _DOMINO_WIDTH - 6, 94), SQUARE.inner_box, 24, _DOMINO_WIDTH)
_DREIDEL: Final = Body(symmetric("M50 0 L58 0 58 17 86 17 86 70 50 100"), Box(29, 30, 42, 42), 7.5)


def _fixed(shape: Outline) -> TileMark:
    return lambda _box, _style: shape


def _traced_wildcard(inner_box: Box, _style: IconStyle) -> Outline:
    return fitted(SIGNS["ANY"](), inner_box)


def _two_lines(upper: str, lower: str) -> TileMark:
    return arranged((text(upper), Box(17, 17, 66, 29)), (text(lower), Box(17, 54, 66, 29)))


def _shapes() -> Iterator[tuple[str, Tile]]:
    # Dice are blank, because designers print a number over them.
    for die, body in _BODIES.items():
        yield die, Tile(body)
    barrel = symmetric("M50 0 L80 21 80 79 50 100")
    yield "BARREL", Tile(Body(barrel, DISC.inner_box, 16))
    yield "H_BARREL", Tile(Body(rotated(barrel, 90), DISC.inner_box, 16))
    spots = union(disc(50, 28, 8), disc(41, 81, 6), disc(59, 65, 6))
    tilted = Body(rotated(bar(26, 4, 48, 92), 45), DISC.inner_box, 13)
    yield "DOMINO", Tile(tilted, _fixed(rotated(spots, 45)), "M40 40 L60 60")
    spinning = _DREIDEL._replace(outline=rotated(_DREIDEL.outline, 22))
    yield (
        "DREIDEL",
        Tile(spinning, lambda inner_box, style: rotated(hebrew("נ")(inner_box, style), 22)),
    )


def _faces() -> Iterator[tuple[str, TileMark]]:
    yield "BLANK", pips(0)
    for count in range(1, 10):
        yield str(count), pips(count)
    for word in ("16", "32", "64", "YES", "NO", "AND", "BUT"):
        yield word, arranged((text(word), Box(16, 28, 68, 44)))
    for answer in ("YES", "NO"):
        for twist in ("AND", "BUT"):
            yield f"{answer}_{twist}", _two_lines(answer, twist)
    yield "EVEN", _two_lines("2 4", "6")
    yield "ODD", _two_lines("1 3", "5")
    yield "EXCLAIM", arranged((text("!"), Box(22, 22, 56, 56)))
    yield "QUESTION", arranged((text("?"), Box(22, 22, 56, 56)))
    for name in ("PLUS", "MINUS", "SLASH", "CIRCLE", "CROSS", "CHECK", "ANY"):
        yield name, arranged((sign(name), Box(20, 20, 60, 60)))
    for name, lines in _TRIGRAMS.items():
        yield name, trigram(lines)


def _dominoes() -> Iterator[tuple[str, Tile]]:
    ends = {digit: pips(int(digit)) for digit in DIGITS} | {"ANY": sign("ANY")}
    first = Box(17, 20, 60, 60)
    second = first._replace(x=_DOMINO_WIDTH - first.right)
    divider = f"M{_DOMINO_WIDTH / 2} 18 L{_DOMINO_WIDTH / 2} 82"
    for left, left_mark in ends.items():
        for right, right_mark in ends.items():
            both = arranged((left_mark, first), (right_mark, second))
            yield f"{left}_{right}", Tile(_DOMINO, both, divider)


def _coins() -> Iterator[tuple[str, Tile]]:
    border = (lambda _box, _style: ring(50, 50, 35, 5.5)), DISC.inner_box
    yield "COIN", Tile(DISC, _fixed(ring(50, 50, 42, 3.7)))
    for name in ("HEADS", "TAILS"):
        yield name, Tile(DISC._replace(inner_box=Box(20, 20, 60, 60)), sign(name))
    yield "IN_SOFA", Tile(DISC._replace(inner_box=Box(19, 19, 62, 62)), sign("IN_SOFA"))
    yield "ANY_FLIP", Tile(DISC, arranged(border, (_traced_wildcard, Box(29, 29, 42, 42))))
    standing = union(ellipse(Box(18, 2, 46, 96)), bar(41, 2, 18, 96), ellipse(Box(36, 2, 46, 96)))
    milling = " ".join(
        f"M{x} {y} L{x + 22} {y}" for x, y in ((59, 18), (64, 34), (65, 50), (64, 66), (59, 82))
    )
    face_edge = "M36 -2 C54 0 64 24 64 50 C64 76 54 100 36 102"
    yield "ON_EDGE", Tile(Body(standing, DISC.inner_box, 0), edges=f"{face_edge} {milling}")


def dice() -> Iterator[tuple[str, Tile]]:
    for code, tile in (*_shapes(), *_coins()):
        yield code, tile._replace(detailed=True)
    for code, mark in _faces():
        yield code, Tile(SQUARE, mark)
    for die, highest in HIGHEST_ROLLS.items():
        for roll in range(highest + 1):
            yield f"{roll}_ON_{die}", Tile(_BODIES[die], text(str(roll)))
        if die != "D6":
            yield f"ANY_ON_{die}", Tile(_BODIES[die], sign("ANY"))
    yield from _dominoes()
    yield "ANY_SIDE", Tile(_DREIDEL, sign("ANY"))
    for name, letter in {"NUN": "נ", "GIMEL": "ג", "HE": "ה", "SHIN": "ש"}.items():
        yield name, Tile(_DREIDEL, hebrew(letter), detailed=True)
