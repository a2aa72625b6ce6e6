"""What tiles bear: pips, letters, signs and trigrams, and arrangements of them."""

from __future__ import annotations

from typing import Final

from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.icons.pixels import CELL, SMALL_SIGNS, pixel_text, sprite
from cardloom.typeset.icons.plane import EM, NOTHING, bar, bounds, disc, fitted, grown, union
from cardloom.typeset.icons.signs import SIGNS
from cardloom.typeset.icons.styles import IconStyle, Mark
from cardloom.typeset.outlines import Outline

# The places of a three by three grid, numbered in reading order.
_PIPS: Final = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_CAP_HEIGHT: Final = 71.0
_NARROWEST_LETTERS: Final = 0.68


def pips(count: int) -> Mark:
    def draw(room: Box, style: IconStyle) -> Outline:
        places = [divmod(int(place), 3) for place in _PIPS[count]]
        if style.pixel:
            grid = [
                "".join(
                    ".#"[x % 4 < 3 and y % 4 < 3 and (y // 4, x // 4) in places] for x in range(11)
                )
                for y in range(11)
            ]
            return sprite(grid, room)
        radius = room.width * (0.2 if count == 1 else 0.145 if count < 6 else 0.13)
        step = room.width * (0.32 if count < 6 else 0.34)
        x, y = room.x + room.width / 2 - step, room.y + room.height / 2 - step
        return sum((disc(x + step * c, y + step * r, radius) for r, c in places), NOTHING)

    return draw


def _lettering(text: str, font_file: str) -> Outline:
    from cardloom.typeset.text.font import bundled_font

    font = bundled_font(font_file)
    letters, x = NOTHING, 0.0
    for glyph in font.shape(text).glyphs:
        letters += font.outline(glyph.id).transformed(Matrix(EM, 0, 0, EM, x, 0))
        x += glyph.advance * EM
    return letters


def text(letters: str) -> Mark:
    """Capitals and numerals as tall as the room, condensed and then shrunk if too wide."""

    def draw(room: Box, style: IconStyle) -> Outline:
        if style.pixel:
            return pixel_text(letters, room)
        if style.weight == "light":
            shape = grown(_lettering(letters, "Geist_400Regular.ttf"), 0.8)
        else:
            shape = _lettering(letters, "Geist_700Bold.ttf")
        ink = bounds(shape)
        across = min(room.height / _CAP_HEIGHT, room.width / ink.width)
        down = min(room.height / _CAP_HEIGHT, across / _NARROWEST_LETTERS)
        centred = translation(-ink.x - ink.width / 2, _CAP_HEIGHT / 2)
        placed = Matrix(across, 0, 0, down, room.x + room.width / 2, room.y + room.height / 2)
        return shape.transformed(centred.then(placed))

    return draw


def hebrew(letter: str) -> Mark:
    return lambda room, _: fitted(_lettering(letter, "DejaVuSans-Bold.ttf"), room)


def sign(name: str) -> Mark:
    def draw(room: Box, style: IconStyle) -> Outline:
        if style.pixel and name in SMALL_SIGNS and 5 * CELL < min(room[2:]) < 11 * CELL:
            return sprite(SMALL_SIGNS[name], room)
        return fitted(SIGNS[name](), room)

    return draw


def trigram(lines: str) -> Mark:
    """Three lines from the top down, each whole (`-`) or broken (`:`)."""

    def draw(room: Box, style: IconStyle) -> Outline:
        if style.pixel:
            rows = {"-": "#" * 11, ":": "####...####", " ": "." * 11}
            return sprite([rows[kind] for kind in " ".join(kind * 3 for kind in lines)], room)
        corner = 10 if style.form == "round" else 0
        spans = {"-": [(0, 100)], ":": [(0, 41), (59, 41)]}
        bars = [
            bar(x, 35 * row, width, 20, corner)
            for row, kind in enumerate(lines)
            for x, width in spans[kind]
        ]
        return fitted(union(*bars), room.grown(-3))

    return draw


def arranged(*parts: tuple[Mark, Box]) -> Mark:
    """Marks in rooms of their own, measured from the tile's top left."""
    return lambda _, style: union(*(mark(room, style) for mark, room in parts))
