"""Where each line of a TextBox goes: its indent, its height and the room beside obstacles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, pairwise
from math import inf
from operator import attrgetter
from typing import Final, Literal, NamedTuple

from cardloom.deck.shapes import Obstacle, TextBox
from cardloom.typeset.text.pieces import Paragraph, TextPiece, Unit

DESCENT: Final = 0.25
MAX_SKIPPED_LINES: Final = 1000

LineEnd = Literal["paragraph", "space", "letter", "hyphen"]
"""`letter` is a break with no space: by a slot, between CJK characters or in a long word."""

_ROUNDING = 1e-9
_pieces_of = attrgetter("pieces")


class WrappedLine(NamedTuple):
    """Its place is in grid units, from the top left of the box."""

    units: list[Unit]
    level: int
    ends_at: LineEnd
    left: float
    width: float
    top: float
    bottom: float
    scale: float
    """The size of its largest text, as a multiple of the shape's."""

    @property
    def pieces(self) -> list[TextPiece]:
        return list(chain.from_iterable(map(_pieces_of, self.units)))


class TextArea:
    """Hands out the lines of a box from the top down, for text of size `em`."""

    def __init__(self, shape: TextBox, em: float, baseline: float, top: float = 0.0) -> None:
        self.room = 0.0
        """How wide the next line may be, in ems."""
        self._shape = shape
        self._em = em
        self._pitch = shape.line_height * em
        self._spacing = shape.paragraph_spacing * em / shape.size if em else 0.0
        self._depth = (baseline + DESCENT) * em
        self._is_sized = any(run.style.size != 1 for run in shape.runs)
        # Lines are counted apart from other space, so that a box of exactly N lines holds N.
        self._rows, self._extra = 0.0, top
        self._level, self._scale = 0, 1.0
        self._indent = self._later_indent = 0.0
        self._left, self._width, self._is_narrowed = 0.0, shape.width, False

    def start(self, paragraph: Paragraph) -> None:
        if self._rows:
            self._extra += self._spacing
        _, self._level, self._indent, self._later_indent = paragraph
        if self._is_sized:
            self._scale = _largest(paragraph.units)
        self._measure()

    def make_room(self, needed: float) -> None:
        """Move down past the obstacles that leave less than this many ems."""
        for _ in range(MAX_SKIPPED_LINES):
            if not self._is_narrowed or needed <= self.room:
                return
            self._rows += 1
            self._measure()

    def take(self, units: list[Unit], ends_at: LineEnd) -> WrappedLine:
        scale = _largest(units) if self._is_sized else 1.0
        top = self._rows * self._pitch + self._extra
        self._rows += scale
        bottom = self._rows * self._pitch + self._extra
        line = WrappedLine(units, self._level, ends_at, self._left, self._width, top, bottom, scale)
        if self._shape.obstacles or self._indent != self._later_indent:
            self._indent = self._later_indent
            self._measure()
        return line

    def _measure(self) -> None:
        left, width = 0.0, self._shape.width
        if self._shape.obstacles:
            top = self._rows * self._pitch + self._extra
            bottom = top + self._depth * self._scale
            left, width = _widest_gap(width, self._shape.obstacles, top, bottom)
            self._is_narrowed = width < self._shape.width
        indent = self._indent * self._em
        self._left, self._width = left + (0.0 if self._level % 2 else indent), width - indent
        self.room = self._width / self._em + _ROUNDING if self._em else inf


def _largest(units: list[Unit]) -> float:
    return max((p.text_style.style.size for unit in units for p in unit.body), default=1.0)


def _widest_gap(
    width: float, obstacles: tuple[Obstacle, ...], top: float, bottom: float
) -> tuple[float, float]:
    """The left and the width of the most room that the obstacles leave between two heights."""
    blocked = []
    for corners, gap in obstacles:
        if xs := list(_crossings(corners, top - gap, bottom + gap)):
            blocked.append((min(xs) - gap, max(xs) + gap))
    best, free_from = (0.0, 0.0), 0.0
    for start, end in [*sorted(blocked), (width, width)]:
        if (free := min(start, width) - free_from) > best[1] + _ROUNDING:
            best = free_from, free
        free_from = max(free_from, end)
    return best


def _crossings(
    corners: tuple[tuple[float, float], ...], top: float, bottom: float
) -> Iterator[float]:
    """The x of each end of the parts of a polygon's edges that lie between two heights."""
    for (x1, y1), (x2, y2) in pairwise([*corners, *corners[:1]]):
        low, high = min(y1, y2), max(y1, y2)
        if high <= top + _ROUNDING or low >= bottom - _ROUNDING:
            continue
        if low == high:
            yield from (x1, x2)
        else:
            for y in max(low, top), min(high, bottom):
                yield x1 + (x2 - x1) * (y - y1) / (y2 - y1)
