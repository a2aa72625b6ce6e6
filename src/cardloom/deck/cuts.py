"""The outline that a deck's pieces are cut to, when it is not the card's whole rectangle."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final, Literal, NamedTuple

Segment = tuple[str, tuple[float, ...]]
"""An absolute SVG command with its numbers: M, L, C or Z."""
CutKind = Literal["circle", "hexagon", "rounded", "outline"]

KAPPA: Final = 0.5522847498
"""How far along its tangents a cubic's handles sit to draw a quarter circle."""


@dataclass(frozen=True)
class Cut:
    """One closed outline, in mm from the top left of the card as seen from the front."""

    kind: CutKind
    width_mm: float
    height_mm: float
    """The card's size. The outline is centred in it, and may fall short along one axis."""
    outline: tuple[Segment, ...] = field(repr=False)
    radius_mm: float = 0.0
    """Of a circle, or of rounded corners."""

    @property
    def path(self) -> str:
        """The outline as SVG path data."""
        return "".join(
            command + " ".join(f"{round(number, 3) + 0:g}" for number in numbers)
            for command, numbers in self.outline
        )

    @cached_property
    def from_behind(self) -> Cut:
        """The cut as the back sees it, with left and right exchanged."""
        if self.kind != "outline":
            return self
        mirrored = tuple(
            (command, tuple(n if i % 2 else self.width_mm - n for i, n in enumerate(numbers)))
            for command, numbers in self.outline
        )
        return replace(self, outline=mirrored)


class TracedOutline(NamedTuple):
    """An SVG's outline, at any scale, with the top left of its box at the origin."""

    segments: tuple[Segment, ...]
    width: float
    height: float
    left_out: int
    """How many more outlines lie inside it, or are specks beside it."""


def fitted(width: float, height: float, traced: TracedOutline) -> Cut:
    """As large as fits, in its own proportions."""
    scale = min(width / traced.width, height / traced.height)
    start = (width - scale * traced.width) / 2, (height - scale * traced.height) / 2
    outline = tuple(
        (command, tuple(round(start[i % 2] + scale * n, 4) for i, n in enumerate(numbers)))
        for command, numbers in traced.segments
    )
    return Cut("outline", width, height, outline)


def circle(width: float, height: float) -> Cut:
    """The largest that fits."""
    radius = min(width, height) / 2
    x, y = width / 2 - radius, height / 2 - radius
    outline = _rounded(x, y, width - x, height - y, radius)
    return Cut("circle", width, height, outline, radius)


def rounded(width: float, height: float, radius: float) -> Cut:
    return Cut("rounded", width, height, _rounded(0.0, 0.0, width, height, radius), radius)


def hexagon(width: float, height: float) -> Cut:
    """The largest regular one that fits. It has a point at the top only if the card is tall."""
    radius = min(max(width, height) / 2, min(width, height) / math.sqrt(3))
    angles = (math.radians(60 * step + (30 if height > width else 0)) for step in range(6))
    corners = (
        (width / 2 + radius * math.cos(angle), height / 2 + radius * math.sin(angle))
        for angle in angles
    )
    return Cut("hexagon", width, height, _closed(("L", corner) for corner in corners))


def _rounded(
    left: float, top: float, right: float, bottom: float, radius: float
) -> tuple[Segment, ...]:
    handle = radius * (1 - KAPPA)
    return _closed(
        [
            ("L", (right - radius, top)),
            ("C", (right - handle, top, right, top + handle, right, top + radius)),
            ("L", (right, bottom - radius)),
            ("C", (right, bottom - handle, right - handle, bottom, right - radius, bottom)),
            ("L", (left + radius, bottom)),
            ("C", (left + handle, bottom, left, bottom - handle, left, bottom - radius)),
            ("L", (left, top + radius)),
            ("C", (left, top + handle, left + handle, top, left + radius, top)),
        ]
    )


def _closed(segments: Iterable[Segment]) -> tuple[Segment, ...]:
    """Starts at the first segment's end, and leaves out lines of no length."""
    kept: list[Segment] = []
    for command, exact in segments:
        numbers = tuple(round(number, 6) for number in exact)
        if not kept or numbers != kept[-1][1][-2:]:
            kept.append((command if kept else "M", numbers))
    return (*kept, ("Z", ()))
