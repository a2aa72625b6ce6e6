"""Boolean operations, offsets and strokes of outlines, by Clipper, and helpers for drawing icons.

Shapes fill by the nonzero rule. The icon helpers work in a square of `EM` units.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final

import pyclipper

from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.outlines import Outline, Segment, ellipse, polygon, rectangle

Point = tuple[float, float]

EM: Final = 100.0
EMPTY: Final = Outline(())
_MIRROR: Final = Matrix(-1, 0, 0, 1, EM, 0)
# Clipper works on whole numbers and straight lines. The error is 0.02 mm on a 100 mm icon.
_STEPS_PER_UNIT: Final = 1000
_TOLERANCE: Final = 0.02


def path(data: str) -> Outline:
    """Read SVG's absolute M, L, C and Z. An L may have many points."""
    segments: list[Segment] = []
    for command, text in re.findall(r"([MLCZ])([^MLCZ]*)", data):
        numbers = tuple(map(float, text.split()))
        if command == "L":
            segments += [("L", point) for point in zip(numbers[::2], numbers[1::2], strict=True)]
        else:
            segments.append((command, numbers))
    return Outline(segments)


def symmetric(right_half: str) -> Outline:
    """Close a path that starts and ends on the centre line with its mirror image."""
    half = path(right_half)
    back = []
    for (_, before), (command, numbers) in pairwise(half.transformed(_MIRROR).segments):
        back.append((command, (*numbers[-4:-2], *numbers[-6:-4], *before[-2:])))
    return Outline([*half.segments, *reversed(back), ("Z", ())])


def with_mirror_image(shape: Outline) -> Outline:
    return union(shape, shape.transformed(_MIRROR))


def disc(x: float, y: float, radius: float) -> Outline:
    return ellipse(Box(x - radius, y - radius, 2 * radius, 2 * radius))


def ring(x: float, y: float, radius: float, thickness: float) -> Outline:
    return difference(disc(x, y, radius), disc(x, y, radius - thickness))


def bar(x: float, y: float, width: float, height: float, radius: float = 0.0) -> Outline:
    return rectangle(Box(x, y, width, height), radius)


def polar_points(count: int, *radii: float) -> list[Point]:
    """Points about the centre, clockwise from the top, at each radius in turn."""
    return [
        rotation(360 * i / count).then(translation(50, 50)).point(0, -radii[i % len(radii)])
        for i in range(count)
    ]


def rotated(shape: Outline, degrees: float) -> Outline:
    return shape.transformed(
        translation(-50, -50).then(rotation(degrees)).then(translation(50, 50))
    )


def radial_copies(shape: Outline, copies: int) -> Outline:
    return union(*(rotated(shape, 360 * i / copies) for i in range(copies)))


def bounds(shape: Outline) -> Box:
    return Box.around(point for contour in contours(shape) for point in contour)


def fit_matrix(source: Box, target: Box) -> Matrix:
    """Centres `source` in `target`, as large as fits."""
    scale = min(target.width / source.width, target.height / source.height)
    x = target.x + target.width / 2 - scale * (source.x + source.width / 2)
    y = target.y + target.height / 2 - scale * (source.y + source.height / 2)
    return Matrix(scale, 0, 0, scale, x, y)


def fitted(shape: Outline, target: Box) -> Outline:
    return shape.transformed(fit_matrix(bounds(shape), target))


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


def rounded(shape: Outline, radius: float) -> Outline:
    """The shape with its outer corners rounded."""
    return offset(offset(shape, -radius), radius)


def stroked(route: Outline | str, width: float) -> Outline:
    """The outline of a path's stroke, with round joins and caps."""
    route = path(route) if isinstance(route, str) else route
    return _clipper_offset(_to_clipper(route), pyclipper.ET_OPENROUND, width / 2)


def extruded(shape: Outline, distance: float) -> Outline:
    """All that the shape covers as it slides down and to the right."""
    bands = [
        polygon([(x, y), (u, v), (u + distance, v + distance), (x + distance, y + distance)])
        for contour in contours(shape)
        for (x, y), (u, v) in pairwise(contour)
    ]
    return union(shape, *bands)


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
    if not subject:
        return EMPTY
    clipper = pyclipper.Pyclipper()
    clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
    if clips:
        clipper.AddPaths(clips, pyclipper.PT_CLIP)
    return _from_clipper(clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO))


def _clipper_offset(polygons: _Polygons, ends: int, by: float) -> Outline:
    pen = pyclipper.PyclipperOffset(arc_tolerance=_TOLERANCE * _STEPS_PER_UNIT)
    pen.AddPaths(polygons, pyclipper.JT_ROUND, ends)
    return _from_clipper(pen.Execute(by * _STEPS_PER_UNIT))
