"""What is drawn on tiles: pips, letters, signs and trigrams, and arrangements of them."""

from __future__ import annotations

from typing import Final

from cardloom.typeset.drawing import Glyphs
from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.icons.construction import EM, bar, disc, fitted
from cardloom.typeset.icons.pixels import CELL, SMALL_SIGNS, pixel_text, sprite
from cardloom.typeset.icons.signs import SIGNS
from cardloom.typeset.icons.styles import IconStyle, TileMark
from cardloom.typeset.outlines import Outline
from cardloom.typeset.path_ops import EMPTY, bounds, offset, union

# The places of a three by three grid, numbered in reading order.
_PIPS: Final = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_CAP_HEIGHT: Final = 71.0
_MIN_LETTER_WIDTH: Final = 0.68


def pips(count: int) -> TileMark:
    def draw(inner_box: Box, style: IconStyle) -> Outline:
        places = [divmod(int(place), 3) for place in _PIPS[count]]
        if style.pixel:
            grid = [
                "".join(
                    "#" if x % 4 < 3 and y % 4 < 3 and (y // 4, x // 4) in places else "."
                    for x in range(11)
                )
                for y in range(11)
            ]
            return sprite(grid, inner_box)
        radius = inner_box.width * (0.2 if count == 1 else 0.145 if count < 6 else 0.13)
        step = inner_box.width * (0.32 if count < 6 else 0.34)
        x, y = inner_box.x + inner_box.width / 2 - step, inner_box.y + inner_box.height / 2 - step
        return sum((disc(x + step * c, y + step * r, radius) for r, c in places), EMPTY)

    return draw


def _text_outline(text: str, font_file: str) -> Outline:
    from cardloom.typeset.fonts.font import bundled_font
    from cardloom.typeset.text.glyph_art import outline_of

    return outline_of(Glyphs((bundled_font(font_file).shape(text),), 0, 0, EM, None))


def text(letters: str) -> TileMark:
    """Capitals and numerals as tall as the box, condensed and then shrunk if too wide."""

    def draw(inner_box: Box, style: IconStyle) -> Outline:
        if style.pixel:
            return pixel_text(letters, inner_box)
        if style.weight == "light":
            shape = offset(_text_outline(letters, "Geist_400Regular.ttf"), 0.8)
        else:
            shape = _text_outline(letters, "Geist_700Bold.ttf")
        ink = bounds(shape)
        across = min(inner_box.height / _CAP_HEIGHT, inner_box.width / ink.width)
        down = min(inner_box.height / _CAP_HEIGHT, across / _MIN_LETTER_WIDTH)
        centred = translation(-ink.x - ink.width / 2, _CAP_HEIGHT / 2)
        placed = Matrix(
            across,
            0,
            0,
            down,
            inner_box.x + inner_box.width / 2,
            inner_box.y + inner_box.height / 2,
        )
        return shape.transformed(centred.then(placed))

    return draw


def hebrew(letter: str) -> TileMark:
    return lambda inner_box, _: fitted(_text_outline(letter, "DejaVuSans-Bold.ttf"), inner_box)


def sign(name: str) -> TileMark:
    def draw(inner_box: Box, style: IconStyle) -> Outline:
        if style.pixel and name in SMALL_SIGNS and 5 * CELL < min(inner_box[2:]) < 11 * CELL:
            return sprite(SMALL_SIGNS[name], inner_box)
        return fitted(SIGNS[name](), inner_box)

    return draw


def trigram(lines: str) -> TileMark:
    """Three lines from the top down, each whole (`-`) or broken (`:`)."""

    def draw(inner_box: Box, style: IconStyle) -> Outline:
        if style.pixel:
            rows = {"-": "#" * 11, ":": "####...####", " ": "." * 11}
            return sprite([rows[kind] for kind in " ".join(kind * 3 for kind in lines)], inner_box)
        corner = 10 if style.form == "round" else 0
        spans = {"-": [(0, 100)], ":": [(0, 41), (59, 41)]}
        bars = [
            bar(x, 35 * row, width, 20, corner)
            for row, kind in enumerate(lines)
            for x, width in spans[kind]
        ]
        return fitted(union(*bars), inner_box.grown(-3))

    return draw


def arranged(*parts: tuple[TileMark, Box]) -> TileMark:
    """Marks in boxes of their own, measured from the tile's top left."""
    return lambda _, style: union(*(mark(inner_box, style) for mark, inner_box in parts))
