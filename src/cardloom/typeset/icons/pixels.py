"""The pixel style: its grid, and the letters and signs too small to trace onto it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.construction import EM, bar
from cardloom.typeset.outlines import Outline
from cardloom.typeset.path_ops import EMPTY, area, bounds, intersection, union

# Odd numbers of cells, so that there is a middle one.
CELL: Final = EM / 17
FINE_CELL: Final = EM / 27
_MIN_COVERAGE: Final = 0.46

Sprite = Sequence[str]


def _sheet(names: Sequence[str], picture: str) -> dict[str, Sprite]:
    rows = [row.split() for row in picture.strip().splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


_SMALL_LETTERS: Final = _sheet(
    "0123456789ABDEJKNOQSTUY ",
    """
### .#. ### ### #.# ### ### ### ### ### .#. ##. ##. ### ..# #.# #..# ### .##. .## ### #.# #.# .
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.# #.. ..# #.# ##.# #.# #..# #.. .#. #.# #.# .
#.# .#. ### .## ### ### ### .#. ### ### ### ##. #.# ##. ..# ##. #.## #.# #..# .#. .#. #.# .#. .
#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.# #.# #.# #.. #.# #.# #..# #.# #.#. ..# .#. #.# .#. .
### ### ### ### ..# ### ### .#. ### ### #.# ##. ##. ### .#. #.# #..# ### .#.# ##. .#. ### .#. .
""",
)
_LARGE_LETTERS: Final = _sheet(
    "0123456789",
    """
.###. ..#.. .###. .###. ...#. ##### .###. ##### .###. .###.
#...# .##.. #...# #...# ..##. #.... #.... ....# #...# #...#
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#
#...# ..#.. ...#. ..##. #..#. ....# ####. ...#. .###. .####
#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....#
#...# ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ....#
.###. .###. ##### .###. ...#. .###. .###. ..#.. .###. .###.
""",
) | _sheet(
    "AJKMNOPQ?!",
    """
.###. ..### #...# #...# #...# .###. ####. .###. .###. .#.
#...# ...#. #..#. ##.## ##..# #...# #...# #...# #...# ###
#...# ...#. #.#.. #.#.# ##..# #...# #...# #...# ....# ###
##### ...#. ##... #.#.# #.#.# #...# ####. #...# ..##. .#.
#...# ...#. #.#.. #...# #..## #...# #.... #.#.# ..#.. .#.
#...# #..#. #..#. #...# #..## #...# #.... #..#. ..... ...
#...# .##.. #...# #...# #...# .###. #.... .##.# ..#.. .#.
""",
)
SMALL_SIGNS: Final = _sheet(
    ("HEARTS", "DIAMONDS", "CLUBS", "SPADES", "ANY"),
    """
.##.##. ...#... ..###.. ...#... ...#...
####### ..###.. ..###.. ..###.. ##.#.##
####### .#####. ##.#.## .#####. ..###..
####### ####### ####### ####### ..###..
.#####. .#####. ##.#.## ####### ..###..
..###.. ..###.. ...#... ...#... ##.#.##
...#... ...#... ..###.. ..###.. ...#...
""",
)


def sprite(rows: Sprite, box: Box) -> Outline:
    """The `#` cells of a picture, on the grid and as near as can be to the middle of `box`."""
    left = math.floor((box.x + box.width / 2) / CELL - len(rows[0]) / 2 + 0.501)
    top = math.floor((box.y + box.height / 2) / CELL - len(rows) / 2 + 0.501)
    return union(
        *(
            _cell(left + x, top + y, CELL)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell == "#"
        )
    )


def pixel_text(text: str, box: Box) -> Outline:
    large = (
        set(text) <= _LARGE_LETTERS.keys()
        and box.height >= 6.4 * CELL
        and box.width >= (6 * len(text) - 2) * CELL
    )
    letters = _LARGE_LETTERS if large else _SMALL_LETTERS
    return sprite([".".join(row) for row in zip(*(letters[c] for c in text), strict=True)], box)


@lru_cache(maxsize=256)
def pixelated(shape: Outline, cell: float) -> Outline:
    """The cells of a grid that the shape mostly covers."""
    if shape == EMPTY:
        return shape
    box = bounds(shape)
    cells = []
    for y in range(math.floor(box.y / cell), math.ceil(box.bottom / cell)):
        strip = intersection(shape, bar(box.x, y * cell, box.width, cell))
        for x in range(math.floor(box.x / cell), math.ceil(box.right / cell)):
            square = _cell(x, y, cell)
            if area(intersection(strip, square)) >= _MIN_COVERAGE * cell**2:
                cells.append(square)
    return union(*cells)


def _cell(x: int, y: int, size: float) -> Outline:
    return bar(x * size, y * size, size, size)
