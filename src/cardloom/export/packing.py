"""Close packing of one shape: rows that are shifted by half a step, so that they nest."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardloom.typeset.cut_edge import cut_bounds
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, polygon
from cardloom.typeset.path_ops import Point, contours, offset

_EPSILON = 1e-3
_MAX_SPREADS = 3


class _Packing(NamedTuple):
    points: list[Point]
    area: int
    """The square mm of paper that each piece takes."""


@lru_cache(maxsize=32)
def pack(cut: Outline, room: Box, bleed: float, spacing: float, pieces: int) -> tuple[Point, ...]:
    """Where the card's top left goes for each piece, row by row and centred in `room`.

    Of the layouts that take the fewest pages it is the tightest, where pieces share most cuts.
    """
    box = cut_bounds(cut).grown(bleed)
    free = room.width - box.width, room.height - box.height
    if min(free) < -_EPSILON:
        return ()
    hull = _convex_hull(point for contour in contours(cut) for point in contour)
    apart = 2 * bleed + spacing
    # Two pieces are too close exactly when the step from one to the other lies in this polygon.
    too_close = _minkowski_difference(hull)
    if apart:
        too_close = _convex_hull(contours(offset(polygon(too_close), apart))[0])
    in_columns = _layouts(_swapped(too_close), free[1], free[0])
    layouts = [
        *_layouts(too_close, *free),
        *(_Packing(_swapped(p), area) for p, area in in_columns),
    ]
    points, _ = min(layouts, key=lambda each: (math.ceil(pieces / len(each.points)), each.area))
    used = Box.around(points)
    left = room.x - box.x + (free[0] - used.width) / 2
    top = room.y - box.y + (free[1] - used.height) / 2
    return tuple((left + x, top + y) for y, x in sorted(_swapped(points)))


def _layouts(too_close: list[Point], width: float, height: float) -> Iterator[_Packing]:
    """A plain grid, then nested rows: tight ones, and ones spread out so that they nest deeper."""

    def rows(step: float, shift: float) -> _Packing:
        # The next row lies to either side, and the one after that straight below.
        beside = (
            _reach(too_close, sign * shift + n * step) for sign in (1, -1) for n in (-1, 0, 1)
        )
        drop = max(*beside, max(_reach(too_close, n * step) for n in (-1, 0, 1)) / 2)
        points = [
            (row % 2 * shift + column * step, row * drop)
            for row in range(_places(height, drop))
            for column in range(_places(width - row % 2 * shift, step))
        ]
        return _Packing(points, round(step * drop))

    tight = _reach(_swapped(too_close), 0.0)
    yield rows(tight, 0.0)
    yield rows(tight, tight / 2)
    halves = _places(width, tight / 2) - 1
    for count in range(halves, max(halves - _MAX_SPREADS, 0), -1):
        yield rows(2 * width / count, width / count)


def _places(length: float, step: float) -> int:
    return max(0, math.floor((length + _EPSILON) / step) + 1)


def _reach(corners: list[Point], x: float) -> float:
    """The polygon's greatest y at this x; 0 at its very side, or beyond."""
    if abs(x) >= max(u for u, _ in corners) - _EPSILON:
        return 0.0
    return max(
        y0 + (y1 - y0) * (x - x0) / (x1 - x0)
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]])
        if x0 != x1 and min(x0, x1) <= x <= max(x0, x1)
    )


def _swapped(points: Iterable[Point]) -> list[Point]:
    return [(y, x) for x, y in points]


def _minkowski_difference(hull: list[Point]) -> list[Point]:
    """Every step between two points of a convex polygon. It has those edges both ways, by angle."""
    edges = [complex(*end) - complex(*start) for start, end in pairwise([*hull, hull[0]])]
    walk = accumulate(sorted([*edges, *(-edge for edge in edges)], key=cmath.phase))
    corners = [(each.real, each.imag) for each in walk]
    left, top, width, height = Box.around(corners)
    return _convex_hull((x - left - width / 2, y - top - height / 2) for x, y in corners)


def _convex_hull(points: Iterable[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered = sorted(set(points))
    hull: list[Point] = []
    for run in (ordered, ordered[::-1]):
        half: list[Point] = []
        for x, y in run:
            while len(half) > 1:
                (x0, y0), (x1, y1) = half[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                half.pop()
            half.append((x, y))
        hull += half[:-1]
    return hull
