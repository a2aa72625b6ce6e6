"""Outlines: the geometry of paths, glyphs and icons."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from cardloom.deck.cuts import KAPPA
from cardloom.deck.cuts import Segment as Segment
from cardloom.typeset.geometry import Box, Matrix


class Outline:
    """An immutable path. Its hash is kept, because writers use outlines as cache keys."""

    __slots__ = ("_hash", "_hull", "segments")

    def __init__(self, segments: Iterable[Segment]) -> None:
        self.segments = tuple(segments)
        self._hash = hash(self.segments)
        self._hull: Box | None = None

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and self.segments == other.segments

    def __add__(self, other: Outline) -> Outline:
        return Outline(self.segments + other.segments)

    def hull(self) -> Box:
        """The box around its points, the handles of curves included."""
        if self._hull is None:
            values = [value for _, numbers in self.segments for value in numbers] or [0.0, 0.0]
            self._hull = Box.around(zip(values[::2], values[1::2], strict=True))
        return self._hull

    def reversed(self) -> Outline:
        """One open contour, from its end to its start."""
        back = [
            (command, (*numbers[-4:-2], *numbers[-6:-4], *before[-2:]))
            for (_, before), (command, numbers) in pairwise(self.segments)
        ]
        return Outline([("M", self.segments[-1][1][-2:]), *back[::-1]])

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
    hx, hy = rx * (1 - KAPPA), ry * (1 - KAPPA)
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


_Point = tuple[float, float]


class OutlinePen:
    """Collects an outline through the fontTools pen protocol, hence the method names."""

    def __init__(self, x_scale: float = 1.0, y_scale: float = 1.0) -> None:
        self.segments: list[Segment] = []
        self._x_scale, self._y_scale = x_scale, y_scale
        self._last: _Point = (0.0, 0.0)

    def _add(self, command: str, *points: _Point) -> None:
        numbers = tuple(n for x, y in points for n in (x * self._x_scale, y * self._y_scale))
        self.segments.append((command, numbers))
        self._last = points[-1]

    def moveTo(self, point: _Point) -> None:  # noqa: N802
        self._add("M", point)

    def lineTo(self, point: _Point) -> None:  # noqa: N802
        self._add("L", point)

    def curveTo(self, *points: _Point) -> None:  # noqa: N802
        self._add("C", *points)

    def qCurveTo(self, control: _Point, end: _Point) -> None:  # noqa: N802
        first, second = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end)
        )
        self._add("C", first, second, end)

    def closePath(self) -> None:  # noqa: N802
        self.segments.append(("Z", ()))

    endPath = closePath  # noqa: N815
