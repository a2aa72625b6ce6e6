"""Boolean operations, offsets and strokes of outlines, by Clipper.

Shapes fill by the nonzero rule.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Final

import pyclipper

from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, polygon

Point = tuple[float, float]

EMPTY: Final = Outline(())
# Clipper works on whole numbers and straight lines. The error is 0.02 mm on a 100 mm icon.
_STEPS_PER_UNIT: Final = 1000
_TOLERANCE: Final = 0.02


def bounds(shape: Outline) -> Box:
    return Box.around(point for contour in contours(shape) for point in contour)


def union(*shapes: Outline) -> Outline:
    # Each is merged alone first, so that shapes wound in opposite directions do not cancel.
    return _combine(pyclipper.CT_UNION, [c for shape in shapes for c in _simplified(shape)], [])


def difference(shape: Outline, *holes: Outline) -> Outline:
    clips = [contour for hole in holes for contour in _simplified(hole)]
    return _combine(pyclipper.CT_DIFFERENCE, _to_clipper(shape), clips)


def intersection(shape: Outline, other: Outline) -> Outline:
    return _combine(pyclipper.CT_INTERSECTION, _to_clipper(shape), _to_clipper(other))


def offset(shape: Outline, by: float) -> Outline:
    """The shape with its edge moved outward, or inward if `by` is negative."""
    return _clipper_offset(_simplified(shape), pyclipper.ET_CLOSEDPOLYGON, by)


@lru_cache(maxsize=512)
def grown(cut: Outline, by: float) -> Outline:
    """`offset` for a cut, which every card asks for. With none, its curves are kept."""
    return offset(cut, by) if by else cut


def stroked(route: Outline, width: float) -> Outline:
    """The outline of a path's stroke, with round joins and caps."""
    return _clipper_offset(_to_clipper(route), pyclipper.ET_OPENROUND, width / 2)


def area(shape: Outline) -> float:
    return float(sum(map(pyclipper.Area, _to_clipper(shape)))) / _STEPS_PER_UNIT**2


def even_odd_area(shape: Outline) -> float:
    """It differs from `area` if the outline crosses itself."""
    parts = pyclipper.SimplifyPolygons(_to_clipper(shape), pyclipper.PFT_EVENODD)
    return float(sum(map(pyclipper.Area, parts))) / _STEPS_PER_UNIT**2


def contours(shape: Outline) -> list[list[Point]]:
    """The shape as runs of straight lines."""
    runs: list[list[Point]] = []
    for command, numbers in shape.segments:
        if command == "M":
            runs.append([])
        if command == "C":
            runs[-1] += _flattened(runs[-1][-1], numbers)
        else:
            runs[-1].append((numbers[0], numbers[1]) if numbers else runs[-1][0])
    return runs


def _flattened(start: Point, numbers: Sequence[float]) -> Iterable[Point]:
    a = complex(*start)
    b, c, d = (complex(numbers[i], numbers[i + 1]) for i in (0, 2, 4))
    bend = max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    steps = max(1, math.ceil(math.sqrt(0.75 * bend / _TOLERANCE)))
    for step in range(1, steps + 1):
        t = step / steps
        s = 1 - t
        point = s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d
        yield point.real, point.imag


_Polygons = list[list[tuple[int, int]]]


def _to_clipper(shape: Outline) -> _Polygons:
    return [
        [(round(x * _STEPS_PER_UNIT), round(y * _STEPS_PER_UNIT)) for x, y in contour]
        for contour in contours(shape)
    ]


def _simplified(shape: Outline) -> _Polygons:
    merged: _Polygons = pyclipper.SimplifyPolygons(_to_clipper(shape), pyclipper.PFT_NONZERO)
    return merged


def _from_clipper(polygons: _Polygons) -> Outline:
    return Outline(
        segment
        for points in polygons
        for segment in polygon(
            [(x / _STEPS_PER_UNIT, y / _STEPS_PER_UNIT) for x, y in points]
        ).segments
    )


def _combine(operation: int, subject: _Polygons, clips: _Polygons) -> Outline:
    clipper = pyclipper.Pyclipper()
    # `AddPaths` raises unless some polygon encloses an area.
    try:
        clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
    except pyclipper.ClipperException:
        return EMPTY
    with suppress(pyclipper.ClipperException):
        clipper.AddPaths(clips, pyclipper.PT_CLIP)
    return _from_clipper(clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO))


def _clipper_offset(polygons: _Polygons, ends: int, by: float) -> Outline:
    pen = pyclipper.PyclipperOffset(arc_tolerance=_TOLERANCE * _STEPS_PER_UNIT)
    pen.AddPaths(polygons, pyclipper.JT_ROUND, ends)
    return _from_clipper(pen.Execute(by * _STEPS_PER_UNIT))
