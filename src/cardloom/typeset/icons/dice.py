"""Dice, dominoes, coins and dreidels."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.icons.codes import DIGITS, HIGHEST_ROLLS
from cardloom.typeset.icons.marks import arranged, hebrew, pips, sign, text, trigram
from cardloom.typeset.icons.pixels import CELL
from cardloom.typeset.icons.plane import EM, bar, disc, fitted, ring, symmetric, turned, union
from cardloom.typeset.icons.signs import SIGNS
from cardloom.typeset.icons.styles import DISC, SQUARE, Body, IconStyle, Mark, Tile
from cardloom.typeset.outlines import Outline, ellipse

_HEXAGON: Final = symmetric("M50 0 L94 25 94 75 50 100")
_BODIES: Final = {
    "D2": DISC._replace(room=Box(26, 27, 48, 46)),
    "D4": Body(symmetric("M50 3 L100 94 50 94"), Box(36, 45, 28, 36), 9),
    "D6": SQUARE._replace(room=Box(18, 23, 64, 54)),
    "D8": Body(symmetric("M50 0 L100 50 50 100"), Box(33, 29, 34, 42), 16),
    "D10": Body(symmetric("M50 0 L98 50 98 66 50 100"), Box(27, 35, 46, 38), 16),
    "D12": Body(symmetric("M50 2 L100 39 81 97 50 97"), Box(24, 34, 52, 42), 22),
    "D20": Body(_HEXAGON, Box(21, 29, 58, 42), 24),
}
_EDGES: Final = {
    "D4": "M50 3 L50 64 0 94 M50 64 L100 94",
    "D8": "M50 0 L22 66 78 66 Z M0 50 L22 66 50 100 78 66 100 50",
    "D10": "M50 0 L26 58 50 73 74 58 Z M2 66 L26 58 M98 66 L74 58 M50 73 L50 100",
    "D12": "M50 28 L76 47 66 77 34 77 24 47 Z M50 28 L50 2 M76 47 L100 39 M66 77 L81 97 "
    "M34 77 L19 97 M24 47 L0 39",
    "D20": "M50 22 L76 66 24 66 Z M50 0 L50 22 94 25 76 66 94 75 M50 22 L6 25 24 66 6 75 "
    "M24 66 L50 100 76 66",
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
_DOMINO: Final = Body(bar(3, 3, _DOMINO_WIDTH - 6, 94), SQUARE.room, 24, _DOMINO_WIDTH)
_DREIDEL: Final = Body(symmetric("M50 0 L58 0 58 17 86 17 86 70 50 100"), Box(29, 30, 42, 42), 7.5)


def _fixed(shape: Outline) -> Mark:
    return lambda _room, _style: shape


def _traced_wildcard(room: Box, _style: IconStyle) -> Outline:
    return fitted(SIGNS["ANY"](), room)


def _cube_pips(_room: Box, _style: IconStyle) -> Outline:
    top, left, right = (
        Matrix(0.44, 0.25, -0.44, 0.25, 50, 0),
        Matrix(0.44, 0.25, 0, 0.5, 6, 25),
        Matrix(0.44, -0.25, 0, 0.5, 50, 50),
    )
    faces = ((top, [50]), (left, [34, 66]), (right, [27, 50, 73]))
    return union(
        *(
            disc(at, EM - at, 17 if face is top else 11.5).transformed(face)
            for face, places in faces
            for at in places
        )
    )


def _two_lines(upper: str, lower: str) -> Mark:
    return arranged((text(upper), Box(17, 17, 66, 29)), (text(lower), Box(17, 54, 66, 29)))


def _shapes() -> Iterator[tuple[str, Tile]]:
    for die, edges in _EDGES.items():
        yield die, Tile(_BODIES[die], edges=edges)
    halves = union(disc(33, 33, 9), disc(55, 73, 8), disc(73, 55, 8))
    yield "D2", Tile(DISC, _fixed(halves), "M14 86 L86 14")
    yield "D6", Tile(Body(_HEXAGON, DISC.room, 18), _cube_pips, "M6 25 L50 50 94 25 M50 50 L50 100")
    barrel = symmetric("M50 0 L80 21 80 79 50 100")
    upright = "M20 21 L80 21 M20 79 L80 79 M38 21 L38 79 M62 21 L62 79"
    lying = "M21 20 L21 80 M79 20 L79 80 M21 38 L79 38 M21 62 L79 62"
    yield "BARREL", Tile(Body(barrel, DISC.room, 16), edges=upright)
    yield "H_BARREL", Tile(Body(turned(barrel, 90), DISC.room, 16), edges=lying)
    spots = union(disc(50, 28, 8), disc(41, 81, 6), disc(59, 65, 6))
    tilted = Body(turned(bar(26, 4, 48, 92), 45), DISC.room, 13)
    yield "DOMINO", Tile(tilted, _fixed(turned(spots, 45)), "M40 40 L60 60")
    spinning = _DREIDEL._replace(outline=turned(_DREIDEL.outline, 22))
    yield "DREIDEL", Tile(spinning, lambda room, style: turned(hebrew("נ")(room, style), 22))


def _faces() -> Iterator[tuple[str, Mark]]:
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
    border = (lambda _room, _style: ring(50, 50, 35, 5.5)), DISC.room
    yield "COIN", Tile(DISC, arranged(border, (sign("STARS"), Box(30, 28, 40, 40))))
    for name in ("HEADS", "TAILS"):
        yield name, Tile(DISC._replace(room=Box(20, 20, 60, 60)), sign(name))
    yield "IN_SOFA", Tile(DISC._replace(room=Box(19, 19, 62, 62)), sign("IN_SOFA"))
    yield "ANY_FLIP", Tile(DISC, arranged(border, (_traced_wildcard, Box(29, 29, 42, 42))))
    standing = union(ellipse(Box(18, 2, 46, 96)), bar(41, 2, 18, 96), ellipse(Box(36, 2, 46, 96)))
    milling = " ".join(
        f"M{x} {y} L{x + 22} {y}" for x, y in ((59, 18), (64, 34), (65, 50), (64, 66), (59, 82))
    )
    face_edge = "M36 -2 C54 0 64 24 64 50 C64 76 54 100 36 102"
    yield "ON_EDGE", Tile(Body(standing, DISC.room, 0), edges=f"{face_edge} {milling}")


def dice() -> Iterator[tuple[str, Tile]]:
    for code, tile in (*_shapes(), *_coins()):
        yield code, tile._replace(intricate=True)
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
        yield name, Tile(_DREIDEL, hebrew(letter), intricate=True)
