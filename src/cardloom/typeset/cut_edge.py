"""The bleed and the safe zone of a piece that is cut to an outline. Import this on use."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardloom.typeset.drawing import Item, Layer, Path, Picture
from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.path_ops import area, bounds, difference, grown, stroked, union

_TOUCHING = 0.25
"""A figure this close to the cut all round, in mm, was meant to be the piece's shape."""
_MAX_SIDE = 1e5
"""Clipper's integers would overflow far past this."""
_SLIVER = 1e-3
_MAX_MEASURED = 30.0


@lru_cache(maxsize=64)
def band(cut: Outline, start: float, end: float) -> Outline:
    """What lies between two distances outside the cut."""
    return difference(grown(cut, end), grown(cut, start))


cut_bounds = lru_cache(maxsize=64)(bounds)


def extend_past_cut(
    items: tuple[Item, ...], to_card: Matrix, cut: Outline, bleed: float
) -> tuple[Item, ...]:
    """A figure's items, over a bleed of its own paint if it runs along the whole cut."""
    from_card = to_card.inverse()
    for item in items:
        if not isinstance(item, Path) or from_card is None:
            continue
        outline = item.outline.transformed(to_card)
        width = item.stroke.width * max(to_card.stretch) if item.stroke else 0.0
        box = outline.hull().grown(width / 2 + _TOUCHING)
        if not box.holds(cut_bounds(cut)) or not max(box[2:]) < _MAX_SIDE:
            continue
        rim = band(cut, -_TOUCHING - 0.05, -_TOUCHING)
        paint = item.fill if _covers(outline, rim) else None
        if item.stroke and not item.stroke.dash:
            line = stroked(outline, width + 2 * _TOUCHING)
            paint = item.stroke.paint if _covers(line, band(cut, -0.05, 0.0)) else paint
        if paint:
            return Path(band(cut, -_TOUCHING, bleed + 1).transformed(from_card), paint), *items
    return items


def _covers(shape: Outline, region: Outline) -> bool:
    return bool(shape.segments) and area(difference(region, shape)) <= _SLIVER


def clearance(ink: Outline, cut: Outline, enough: float) -> float:
    """How far inside the cut the ink stays, up to `enough`; below 0 if it runs off.

    Far off, it is minus infinity: growing an outline by so much would be slow.
    """
    if _covers(grown(cut, -enough), ink):
        return enough
    low, high = -_MAX_MEASURED, enough
    if not _covers(grown(cut, -low), ink):
        return -math.inf
    while high - low > 0.04:
        middle = (low + high) / 2
        low, high = (middle, high) if _covers(grown(cut, -middle), ink) else (low, middle)
    return high


def ink_of(items: Iterable[Item], boxes: Iterable[Box], to_card: Matrix) -> Outline:
    """What these boxes of text cover on the card or, with none, what the items do."""
    parts = [rectangle(box).transformed(to_card) for box in boxes] or _outlines(items, to_card)
    return union(*(part for part in parts if max(map(abs, part.hull())) < _MAX_SIDE))


def _outlines(items: Iterable[Item], to_card: Matrix) -> Iterator[Outline]:
    for item in items:
        if isinstance(item, Layer):
            yield from _outlines(item.items, item.matrix.then(to_card))
        elif isinstance(item, Path | Picture):
            outline = item.outline if isinstance(item, Path) else rectangle(item.box)
            yield outline.transformed(to_card)
