"""How the ten styles ink the two kinds of icon: tiles that bear marks, and signs."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, NamedTuple

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.pixels import CELL, FINE_CELL, pixelated
from cardloom.typeset.icons.plane import (
    EM,
    NOTHING,
    bar,
    bounds,
    contours,
    cut,
    disc,
    fitted,
    grown,
    line,
    overlap,
    placing,
    softened,
    swept,
    union,
)
from cardloom.typeset.outlines import Outline

SIGN_ROOM: Final = Box(3, 3, 94, 94)
_RIMS: Final = {"dark": 4.5, "light": 4.0, "heavy": 7.5}
_REACH: Final = {"dark": 40.0, "light": 39.0, "heavy": 36.0}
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


Mark = Callable[[Box, IconStyle], Outline]
"""Draws something to fit a room."""


class Body(NamedTuple):
    """A die, card or coin with sharp corners, and the room on it for a mark."""

    outline: Outline
    room: Box
    rounding: float
    """The radius of its corners in the round form."""
    width: float = EM


class Tile(NamedTuple):
    """A body with a mark, and with lines for its inner edges."""

    body: Body
    mark: Mark | None = None
    edges: str = ""
    intricate: bool = False
    """Whether it needs finer pixels than pips and letters do."""

    def ink(self, style: IconStyle) -> tuple[float, Outline]:
        body = self.body
        face = softened(body.outline, body.rounding * (1 if style.form == "round" else 0.2))
        mark = self.mark(body.room, style) if self.mark else NOTHING
        rim = _RIMS[style.weight]
        cell = FINE_CELL if self.intricate else CELL
        edges = line(self.edges, cell if style.pixel else min(rim, 5.5))
        if style.pixel:
            inner = overlap(edges, grown(face, -cell))
            return body.width, cut(*(pixelated(part, cell) for part in (face, mark, inner)))
        depth = NOTHING
        if style.form == "block":
            box = bounds(body.outline)
            room = Box(box.x, box.y, box.width - _BLOCK_DEPTH, box.height - _BLOCK_DEPTH)
            smaller = placing(box, room)
            face, mark, edges = (part.transformed(smaller) for part in (body.outline, mark, edges))
            depth = swept(face, _BLOCK_DEPTH)
        if style.weight == "dark":
            sides = cut(depth, grown(face, _BLOCK_GAP))
            return body.width, union(cut(face, mark, edges), sides)
        frame = cut(union(face, depth), grown(face, -rim))
        return body.width, union(frame, mark, overlap(edges, face))


SQUARE: Final = Body(bar(3, 3, 94, 94), Box(16, 16, 68, 68), 26)
DISC: Final = Body(disc(50, 50, 48), Box(24, 24, 52, 52), 0)


class Sign(NamedTuple):
    """A picture that stands alone when flat, and otherwise sits on a block or a disc."""

    outline: Outline
    intricate: bool = False
    """Whether it needs finer lines and pixels than the simple signs."""

    def ink(self, style: IconStyle) -> tuple[float, Outline]:
        shape = self.outline
        if style.form == "block":
            return Tile(SQUARE, lambda room, _: fitted(shape, room)).ink(style)
        if style.form == "round":
            return Tile(DISC, lambda _room, _: _within_circle(shape, _REACH[style.weight])).ink(
                style
            )
        if style.pixel:
            return EM, pixelated(shape, FINE_CELL if self.intricate else _SIGN_CELL)
        if style.weight == "dark":
            return EM, shape
        rim = _RIMS[style.weight] * (0.5 if self.intricate else 0.9)
        # Part of the line lies outside the shape, so that narrow parts stay hollow.
        shape = shape.transformed(placing(Box(0, 0, EM, EM).grown(rim / 2), Box(0, 0, EM, EM)))
        return EM, cut(grown(shape, rim / 2), grown(shape, -rim / 2))


def _within_circle(shape: Outline, radius: float) -> Outline:
    centred = fitted(shape, Box(0, 0, EM, EM))
    reach = max(math.hypot(x - 50, y - 50) for run in contours(centred) for x, y in run)
    half = 50 * radius / reach
    return fitted(shape, Box(50 - half, 50 - half, 2 * half, 2 * half))
