"""The shapes and transforms that icons are built from, in a square of `EM` units."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Final

from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.outlines import Outline, Segment, ellipse, polygon, rectangle
from cardloom.typeset.path_ops import Point, bounds, contours, difference, offset, stroked, union

EM: Final = 100.0
_MIRROR: Final = Matrix(-1, 0, 0, 1, EM, 0)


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


def line(data: str, width: float) -> Outline:
    """A `path` drawn with a round pen."""
    return stroked(path(data), width)


def symmetric(right_half: str) -> Outline:
    """Close a path that starts and ends on the centre line with its mirror image."""
    half = path(right_half)
    back = half.transformed(_MIRROR).reversed()
    return Outline([*half.segments, *back.segments[1:], ("Z", ())])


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


def fit_matrix(source: Box, target: Box) -> Matrix:
    """Centres `source` in `target`, as large as fits."""
    scale = min(target.width / source.width, target.height / source.height)
    x = target.x + target.width / 2 - scale * (source.x + source.width / 2)
    y = target.y + target.height / 2 - scale * (source.y + source.height / 2)
    return Matrix(scale, 0, 0, scale, x, y)


def fitted(shape: Outline, target: Box) -> Outline:
    return shape.transformed(fit_matrix(bounds(shape), target))


def rounded(shape: Outline, radius: float) -> Outline:
    """The shape with its outer corners rounded."""
    return offset(offset(shape, -radius), radius)


def extruded(shape: Outline, distance: float) -> Outline:
    """All that the shape covers as it slides down and to the right."""
    bands = [
        polygon([(x, y), (u, v), (u + distance, v + distance), (x + distance, y + distance)])
        for contour in contours(shape)
        for (x, y), (u, v) in pairwise(contour)
    ]
    return union(shape, *bands)
