"""Boxes and affine transforms. The origin is the top left, and y grows downward."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

MM_PER_INCH: Final = 25.4
ALIGNMENTS: Final = {"left": 0.0, "top": 0.0, "middle": 0.5, "right": 1.0, "bottom": 1.0}
"""The share of the free space that goes before an aligned item."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    @property
    def is_empty(self) -> bool:
        return not (self.width > 0 and self.height > 0)

    def overlap(self, other: Box) -> Box:
        """The part that both cover, which is empty if they are apart."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)

    def meets(self, other: Box) -> bool:
        x, y, width, height = self
        other_x, other_y, other_width, other_height = other
        return (
            y < other_y + other_height
            and other_y < y + height
            and x < other_x + other_width
            and other_x < x + width
        )

    def holds(self, other: Box) -> bool:
        x, y, width, height = self
        return (
            x <= other.x
            and y <= other.y
            and other.x + other.width <= x + width
            and other.y + other.height <= y + height
        )

    def corners(self) -> tuple[tuple[float, float], ...]:
        """Clockwise from the top left."""
        x, y, width, height = self
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> Box:
        xs, ys = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Matrix(NamedTuple):
    """Maps (x, y) to (a x + c y + e, b x + d y + f), as PDF and SVG do."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def then(self, outer: Matrix) -> Matrix:
        """This transform followed by `outer`."""
        a, b, c, d, e, f = self
        oa, ob, oc, od, oe, of = outer
        product = (
            a * oa + b * oc,
            a * ob + b * od,
            c * oa + d * oc,
            c * ob + d * od,
            e * oa + f * oc + oe,
            e * ob + f * od + of,
        )
        return tuple.__new__(Matrix, product)  # Twice as quick as Matrix(...), for every shape.

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def box(self, box: Box) -> Box:
        """The upright box around the transformed one."""
        a, b, c, d, e, f = self
        if b == c == 0 and a > 0 and d > 0:
            return Box(a * box.x + e, d * box.y + f, a * box.width, d * box.height)
        return Box.around(self.point(x, y) for x, y in box.corners())

    def inverse(self) -> Matrix | None:
        a, b, c, d, e, f = self
        area = a * d - b * c
        if not 1e-12 < abs(area) < math.inf:
            return None
        a, b, c, d = d / area, -b / area, -c / area, a / area
        return Matrix(a, b, c, d, -e * a - f * c, -e * b - f * d)

    @property
    def keeps_boxes_upright(self) -> bool:
        return self.b == self.c == 0 or self.a == self.d == 0

    @property
    def stretch(self) -> tuple[float, float]:
        """How much it lengthens the x and the y axis."""
        return math.hypot(self.a, self.b), math.hypot(self.c, self.d)


IDENTITY: Final = Matrix()


def translation(x: float, y: float) -> Matrix:
    return Matrix(1.0, 0.0, 0.0, 1.0, x, y)


def scaling(across: float, down: float) -> Matrix:
    return Matrix(across, 0.0, 0.0, down, 0.0, 0.0)


def rotation(degrees: float) -> Matrix:
    """Clockwise about the origin. Quarter turns are exact."""
    radians = math.radians(degrees % 360)
    cos, sin = round(math.cos(radians), 12), round(math.sin(radians), 12)
    return Matrix(cos, sin, -sin, cos, 0.0, 0.0)
