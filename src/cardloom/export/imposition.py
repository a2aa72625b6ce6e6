"""N-up imposition: the places of cards on a sheet, and the mirrored places of their backs."""

from __future__ import annotations

import math
from typing import NamedTuple

from cardloom.export.options import ExportOptions, Flip
from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.outlines import Outline

MIN_GUTTER = 4.0
"""Room for the crease of a fold, which is cut away."""


class Mirror(NamedTuple):
    """The reflection from front to back: a duplex flip, or a fold in half."""

    width: float
    height: float
    left_right: bool
    """Left and right change places. Otherwise top and bottom do, and backs are upside down."""

    @staticmethod
    def for_flip(width: float, height: float, flip: Flip) -> Mirror:
        return Mirror(width, height, left_right=(width <= height) == (flip == "long"))

    @property
    def matrix(self) -> Matrix:
        return Matrix(a=-1, e=self.width) if self.left_right else Matrix(d=-1, f=self.height)

    def behind(self, box: Box) -> Box:
        if self.left_right:
            return box._replace(x=self.width - box.right)
        return box._replace(y=self.height - box.bottom)


class _Axis(NamedTuple):
    """Step and repeat along one axis."""

    start: float
    pitch: float
    places: int


class Imposition(NamedTuple):
    """The places for fronts of one size."""

    card: tuple[float, float]
    columns: _Axis
    rows: _Axis
    mirror: Mirror

    @property
    def capacity(self) -> int:
        return self.columns.places * self.rows.places

    def place(self, index: int) -> Box:
        """A front's trim box. Places fill row by row."""
        row, column = divmod(index, self.columns.places)
        x = self.columns.start + column * self.columns.pitch
        return Box(x, self.rows.start + row * self.rows.pitch, *self.card)


class NestedSheet(NamedTuple):
    """The places for shaped pieces, whose boxes may overlap."""

    card: tuple[float, float]
    corners: tuple[tuple[float, float], ...]
    mirror: Mirror

    @property
    def capacity(self) -> int:
        return len(self.corners)

    def place(self, index: int) -> Box:
        return Box(*self.corners[index], *self.card)


def nest_sheet(
    card: tuple[float, float],
    cut: Outline,
    pieces: int,
    paper: tuple[float, float],
    options: ExportOptions,
) -> NestedSheet:
    from cardloom.export.packing import pack

    page = Box(0, 0, *paper).grown(-options.margin)
    rooms = {Mirror.for_flip(*paper, options.flip): page}
    if options.backs == "fold":
        gutter = max(options.spacing, MIN_GUTTER)
        rooms = {
            Mirror(*paper, left_right=True): page._replace(width=(page.width - gutter) / 2),
            Mirror(*paper, left_right=False): page._replace(height=(page.height - gutter) / 2),
        }
    sheets = (
        NestedSheet(card, pack(cut, room, options.bleed, options.spacing, pieces), mirror)
        for mirror, room in rooms.items()
    )
    return max(sheets, key=lambda sheet: sheet.capacity)


def plan_sheet(
    card: tuple[float, float], paper: tuple[float, float], options: ExportOptions
) -> Imposition:
    """The fullest arrangement, whose capacity is 0 if the card does not fit."""
    columns, rows = (_centred(card[axis], paper[axis], options) for axis in (0, 1))
    if options.backs != "fold":
        return Imposition(card, columns, rows, Mirror.for_flip(*paper, options.flip))
    left, top = (_before_fold(card[axis], paper[axis], options) for axis in (0, 1))
    return max(
        Imposition(card, left, rows, Mirror(*paper, left_right=True)),
        Imposition(card, columns, top, Mirror(*paper, left_right=False)),
        key=lambda sheet: sheet.capacity,
    )


def _centred(card: float, paper: float, options: ExportOptions) -> _Axis:
    steps, length = _fill(card, paper - 2 * options.margin, options)
    return steps._replace(start=steps.start + (paper - length) / 2)


def _before_fold(card: float, paper: float, options: ExportOptions) -> _Axis:
    end = (paper - max(options.spacing, MIN_GUTTER)) / 2
    steps, length = _fill(card, end - options.margin, options)
    return steps._replace(start=steps.start + end - length)


def _fill(card: float, room: float, options: ExportOptions) -> tuple[_Axis, float]:
    """As many cards as fit in `room`, from 0, and the length they take with their bleed."""
    pitch = card + 2 * options.bleed + options.spacing
    places = max(0, math.floor((room + options.spacing) / pitch + 1e-6))
    return _Axis(options.bleed, pitch, places), places * pitch - options.spacing
