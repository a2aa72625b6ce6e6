"""How the ten styles draw the two kinds of icon: tiles with marks on them, and signs."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, NamedTuple

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.construction import (
    EM,
    bar,
    disc,
    extruded,
    fit_matrix,
    fitted,
    line,
    rounded,
)
from cardloom.typeset.icons.pixels import CELL, FINE_CELL, pixelated
from cardloom.typeset.outlines import Outline
from cardloom.typeset.path_ops import (
    EMPTY,
    bounds,
    contours,
    difference,
    intersection,
    offset,
    union,
)

SIGN_BOX: Final = Box(3, 3, 94, 94)
_STROKE_WIDTHS: Final = {"dark": 4.5, "light": 4.0, "heavy": 7.5}
_MAX_SIGN_RADIUS: Final = {"dark": 40.0, "light": 39.0, "heavy": 36.0}
"""How far from the middle of its disc a sign may go."""
_BLOCK_DEPTH: Final = 11.0
_BLOCK_GAP: Final = 3.5
_SIGN_CELL: Final = EM / 21


class IconStyle(NamedTuple):
    form: str
    weight: str

    @staticmethod
    def named(name: str) -> IconStyle:
        form, _, weight = name.partition("_")
        return IconStyle(form, weight or "dark")

    @property
    def pixel(self) -> bool:
        return self.form == "pixel"


TileMark = Callable[[Box, IconStyle], Outline]
"""Draws something to fit a box."""


class Body(NamedTuple):
    """A die, card or coin with sharp corners, and the box on it for a mark."""

    outline: Outline
    inner_box: Box
    rounding: float
    """The radius of its corners in the round form."""
    width: float = EM


class Tile(NamedTuple):
    """A body with a mark, and with lines for its inner edges."""

    body: Body
    mark: TileMark | None = None
    edges: str = ""
    detailed: bool = False
    """Whether it needs finer pixels than pips and letters do."""

    def draw(self, style: IconStyle) -> tuple[float, Outline]:
        body = self.body
        face = rounded(body.outline, body.rounding * (1 if style.form == "round" else 0.2))
        mark = self.mark(body.inner_box, style) if self.mark else EMPTY
        rim = _STROKE_WIDTHS[style.weight]
        cell = FINE_CELL if self.detailed else CELL
        edges = line(self.edges, cell if style.pixel else min(rim, 5.5))
        if style.pixel:
            inner = intersection(edges, offset(face, -cell))
            return body.width, difference(*(pixelated(part, cell) for part in (face, mark, inner)))
        depth = EMPTY
        if style.form == "block":
            box = bounds(body.outline)
            inner_box = Box(box.x, box.y, box.width - _BLOCK_DEPTH, box.height - _BLOCK_DEPTH)
            smaller = fit_matrix(box, inner_box)
            face, mark, edges = (part.transformed(smaller) for part in (body.outline, mark, edges))
            depth = extruded(face, _BLOCK_DEPTH)
        if style.weight == "dark":
            sides = difference(depth, offset(face, _BLOCK_GAP))
            return body.width, union(difference(face, mark, edges), sides)
        frame = difference(union(face, depth), offset(face, -rim))
        return body.width, union(frame, mark, intersection(edges, face))


SQUARE: Final = Body(bar(3, 3, 94, 94), Box(16, 16, 68, 68), 26)
DISC: Final = Body(disc(50, 50, 48), Box(24, 24, 52, 52), 0)


class Sign(NamedTuple):
    """A picture that stands alone when flat, and otherwise sits on a block or a disc."""

    outline: Outline
    detailed: bool = False
    """Whether it needs finer lines and pixels than the simple signs."""

    def draw(self, style: IconStyle) -> tuple[float, Outline]:
        shape = self.outline
        if style.form == "block":
            return Tile(SQUARE, lambda inner_box, _: fitted(shape, inner_box)).draw(style)
        if style.form == "round":
            return Tile(
                DISC, lambda _box, _: _within_circle(shape, _MAX_SIGN_RADIUS[style.weight])
            ).draw(style)
        if style.pixel:
            return EM, pixelated(shape, FINE_CELL if self.detailed else _SIGN_CELL)
        if style.weight == "dark":
            return EM, shape
        rim = _STROKE_WIDTHS[style.weight] * (0.5 if self.detailed else 0.9)
        # Part of the line lies outside the shape, so that narrow parts stay hollow.
        shape = shape.transformed(fit_matrix(Box(0, 0, EM, EM).grown(rim / 2), Box(0, 0, EM, EM)))
        return EM, difference(offset(shape, rim / 2), offset(shape, -rim / 2))


def _within_circle(shape: Outline, radius: float) -> Outline:
    centred = fitted(shape, Box(0, 0, EM, EM))
    reach = max(math.hypot(x - 50, y - 50) for run in contours(centred) for x, y in run)
    half = 50 * radius / reach
    return fitted(shape, Box(50 - half, 50 - half, 2 * half, 2 * half))
