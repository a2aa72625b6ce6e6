"""A drawing as a list of single marks in mm, and what is known of the ink under any box."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from cardloom.deck.colors import Inks
from cardloom.export.press.inks import PAPER, blend
from cardloom.export.press.pictures import SeparatedArt
from cardloom.typeset.drawing import Glyphs, Gradient, Item, Layer, Path, Picture
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.path_ops import contours

_TOLERANCE = 1e-4
_MAX_CONVEX_SEGMENTS = 16


class PlacedOutline:
    """An outline on the page. It only ever claims to hold a box if it is convex."""

    def __init__(self, outline: Outline, matrix: Matrix) -> None:
        self._outline, self._matrix = outline, matrix
        self.box = matrix.box(outline.hull())

    @cached_property
    def outline(self) -> Outline:
        return self._outline.transformed(self._matrix)

    def holds(self, box: Box) -> bool:
        if not self.box.grown(_TOLERANCE).holds(box):
            return False
        edges, back = _convex_edges(self._outline), self._matrix.inverse()
        if not (edges and back):
            return False
        corners = [back.point(*corner) for corner in box.grown(-_TOLERANCE).corners()]
        return all(a * x + b * y >= c for a, b, c in edges for x, y in corners)


@lru_cache(maxsize=1024)
def _convex_edges(outline: Outline) -> tuple[tuple[float, float, float], ...]:
    """Half-planes `a x + b y >= c` whose meet is the outline; none if it is not convex."""
    runs = contours(outline) if len(outline.segments) <= _MAX_CONVEX_SEGMENTS else []
    if len(runs) != 1:
        return ()
    points = runs[0]
    sides = [(p, q) for p, q in pairwise([*points, points[0]]) if p != q]
    turn = 1 if sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides) > 0 else -1
    edges = tuple(
        (turn * (y1 - y2), turn * (x2 - x1), turn * (x2 * y1 - x1 * y2))
        for (x1, y1), (x2, y2) in sides
    )
    is_convex = all(a * x + b * y >= c - 1e-9 for a, b, c in edges for x, y in points)
    return edges if is_convex else ()


@dataclass(eq=False)
class Leaf:
    """Text, a fill, a stroke or a picture."""

    item: Path | Glyphs | Picture
    matrix: Matrix
    clips: tuple[PlacedOutline, ...]
    box: Box
    """Around all that it shows."""
    stops: Sequence[Inks] = ()
    """One for a flat colour, several for a gradient, and none for a picture or unseen text."""
    is_fine: bool = False
    """Text, a thin line or a small symbol, which overprints if it is black."""

    @cached_property
    def placed(self) -> Item:
        return self.place(self.item)

    def place(self, item: Item) -> Item:
        """Something in this leaf's own coordinates, on the page and under the same clips."""
        return self.clip(Layer((item,), self.matrix))

    def clip(self, item: Item) -> Item:
        for region in self.clips:
            item = Layer((item,), IDENTITY, region.outline)
        return item

    @property
    def art(self) -> SeparatedArt | None:
        art = self.item.art if isinstance(self.item, Picture) else None
        return art if isinstance(art, SeparatedArt) else None

    @property
    def has_alpha(self) -> bool:
        return bool(self.art and self.art.mask)

    @cached_property
    def from_unit_square(self) -> Matrix:
        """For a picture."""
        assert isinstance(self.item, Picture)
        x, y, width, height = self.item.box
        return Matrix(width, 0, 0, height, x, y).then(self.matrix)

    @cached_property
    def along_gradient(self) -> Matrix:
        """From the page to where x runs from 0 at a gradient's start to 1 at its end."""
        assert isinstance(self.item, Path)
        gradient = self.item.stroke.paint if self.item.stroke else self.item.fill
        assert isinstance(gradient, Gradient)
        (x, y), (end_x, end_y) = gradient.start, gradient.end
        across, down = end_x - x, end_y - y
        return Matrix(across, down, -down, across, x, y).then(self.matrix).inverse() or IDENTITY

    @cached_property
    def _region(self) -> PlacedOutline | None:
        if isinstance(self.item, Glyphs):
            return None
        outline = self.item.outline if isinstance(self.item, Path) else rectangle(self.item.box)
        return PlacedOutline(outline, self.matrix)

    def fills(self, box: Box) -> bool:
        """Whether its shape is sure to take in all of a box."""
        if isinstance(self.item, Path) and (self.item.stroke or self.is_fine):
            return False
        region = self._region
        return bool(region and region.holds(box) and all(c.holds(box) for c in self.clips))

    def touches(self, box: Box) -> bool:
        if not (self.box.meets(box) and (self.stops or self.art)):
            return False
        if isinstance(self.item, Path) and self.item.stroke and self._region:
            # A frame's box holds the whole card.
            reach = self.item.stroke.width * max(self.matrix.stretch) / 2
            return not self._region.holds(box.grown(reach))
        return True

    def most_color(self, box: Box) -> float:
        if self.art and (back := self.from_unit_square.inverse()):
            return self.art.most_color(back.box(box))
        stops = self.stops
        if len(stops) > 1:
            reach = self.along_gradient.box(box)
            first, last = (min(max(x, 0), 1) * (len(stops) - 1) for x in (reach.x, reach.right))
            stops = stops[math.floor(first) : math.ceil(last) + 1]
        return max((sum(inks[:3]) for inks in stops), default=0.0)


class Fade(NamedTuple):
    """A transparency group."""

    opacity: float
    nodes: tuple[Node, ...]


Node = Leaf | Fade


def leaves_of(nodes: Iterable[Node]) -> Iterator[Leaf]:
    for node in nodes:
        if isinstance(node, Leaf):
            yield node
        else:
            yield from leaves_of(node.nodes)


def visible(nodes: Sequence[Node], box: Box) -> tuple[Node, ...]:
    """Those that may show within a box, the lowest first."""
    found: list[Node] = []
    for node in reversed(nodes):
        if isinstance(node, Fade):
            if inside := visible(node.nodes, box):
                found.append(Fade(node.opacity, inside))
        elif node.touches(box):
            found.append(node)
            if not node.has_alpha and node.fills(box):
                break
    return tuple(reversed(found))


def flat_inks(shown: Iterable[Node], box: Box, under: Inks = PAPER) -> Inks | None:
    """The one colour of a box, if its visible nodes give it only one."""
    for node in shown:
        if isinstance(node, Fade):
            if (inside := flat_inks(node.nodes, box, under)) is None:
                return None
            under = blend(under, inside, node.opacity)
        elif len(node.stops) == 1 and node.fills(box):
            under = node.stops[0]
        else:
            return None
    return under


def most_color(shown: Iterable[Node], box: Box, under: float = 0.0) -> float:
    """An upper bound on the sum of cyan, magenta and yellow in a box."""
    for node in shown:
        if isinstance(node, Fade):
            under += (most_color(node.nodes, box, under) - under) * node.opacity
        else:
            under = max(under, node.most_color(box))
    return under
