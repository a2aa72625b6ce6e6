"""Outlines: the geometry of paths, glyphs and icons."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from cardloom.typeset.geometry import Box, Matrix

Segment = tuple[str, tuple[float, ...]]
"""An absolute SVG command with its numbers: M, L, C or Z."""

# How far along its tangents a cubic's handles sit to draw a quarter circle.
_KAPPA = 0.5522847498


class Outline:
    """An immutable path. Its hash is kept, because writers use outlines as cache keys."""

    __slots__ = ("_hash", "segments")

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)
        self._hash = hash(self.segments)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self.segments == other.segments

    def __add__(self, other: Outline) -> Outline:
        return Outline(self.segments + other.segments)

    def transformed(self, matrix: Matrix) -> Outline:
        def move(numbers: tuple[float, ...]) -> tuple[float, ...]:
            points = zip(numbers[::2], numbers[1::2], strict=True)
            return tuple(number for x, y in points for number in matrix.point(x, y))

        return Outline((command, move(numbers)) for command, numbers in self.segments)


def polyline(points: Sequence[tuple[float, float]]) -> Outline:
    return Outline([("M", points[0]), *(("L", point) for point in points[1:])])


def polygon(points: Sequence[tuple[float, float]]) -> Outline:
    return Outline([*polyline(points).segments, ("Z", ())])


@lru_cache(maxsize=1024)
def rectangle(box: Box, radius: float = 0.0) -> Outline:
    radius = min(radius, box.width / 2, box.height / 2)
    return _rounded(box, radius, radius) if radius > 0 else polygon(box.corners())


@lru_cache(maxsize=1024)
def ellipse(box: Box) -> Outline:
    return _rounded(box, box.width / 2, box.height / 2)


def _rounded(box: Box, rx: float, ry: float) -> Outline:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    hx, hy = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    return Outline(
        [
            ("M", (left + rx, top)),
            ("L", (right - rx, top)),
            ("C", (right - hx, top, right, top + hy, right, top + ry)),
            ("L", (right, bottom - ry)),
            ("C", (right, bottom - hy, right - hx, bottom, right - rx, bottom)),
            ("L", (left + rx, bottom)),
            ("C", (left + hx, bottom, left, bottom - hy, left, bottom - ry)),
            ("L", (left, top + ry)),
            ("C", (left, top + hy, left + hx, top, left + rx, top)),
            ("Z", ()),
        ]
    )
