"""The check for white in the bleed. Regions are outlines on the card, in mm. Import this on use."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.colors import WHITE
from cardloom.deck.shapes import Ellipse, FreePath, Image, Line, Polygon, Rectangle
from cardloom.typeset.checks.marks import Mark, PrintFinding
from cardloom.typeset.cut_edge import band
from cardloom.typeset.drawing import Item, Layer, Path, Picture
from cardloom.typeset.geometry import Box, Matrix
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.path_ops import (
    area,
    bounds,
    contours,
    difference,
    grown,
    intersection,
    offset,
    stroked,
    union,
)
from cardloom.typeset.pictures import Art

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

_NEAR = 0.5
"""A shape that comes this close to the edge looks as if it touched it."""
_NEAR_FOR_FITTED_PICTURE = 3.0
_CORNER = 1.5
_TOLERANCE = 0.05
_MIN_AREA = 0.1
_MAX_SIDE = 1e5
"""Clipper's integers would overflow far past this."""
_MAX_GAPS_TRIED = 100


class Gap(NamedTuple):
    """A part of the bleed that a shape should fill and does not."""

    region: Outline
    finding: PrintFinding
    painted_white: bool = False
    """Whether it stays white whatever lies under the shape."""


class Coverage(NamedTuple):
    """What one shape does for the bleed."""

    region: Outline
    gaps: list[Gap]


def coverage(
    mark: Mark, card: Box, bleed: float, thumbnail: Callable[[Art], Bitmap], cut: Outline | None
) -> Coverage | None:
    """None for a shape that is not near the edge."""
    shape = mark.shape
    if not isinstance(shape, Rectangle | Ellipse | Polygon | FreePath | Line | Image):
        return None
    if mark.window and mark.bounds.is_empty:
        return None
    stroke_width = abs(shape.stroke_width) * max(mark.to_card.stretch)
    if isinstance(shape, Rectangle) and shape.color in (None, WHITE) and stroke_width < _NEAR:
        return None  # A hairline round a white card is a cutting guide.
    box = mark.bounds.grown(stroke_width)
    if (not cut and card.grown(-_NEAR).holds(box)) or not box.meets(card.grown(bleed)):
        return None
    if not max(*box[2:], *mark.to_card.box(mark.piece.box)[2:]) < _MAX_SIDE:
        return Coverage(rectangle(card.grown(bleed)), [])
    art = mark.piece.pictures[0].art if mark.piece.pictures else None
    if mark.piece.pictures and not art:
        return None
    region = _region(mark.items, mark.to_card)
    if mark.window and max(mark.window[2:]) < _MAX_SIDE:
        region = intersection(region, rectangle(mark.window))
    if cut:
        return _round_the_cut(mark, region, cut, bleed, thumbnail(art) if art else None)
    gaps = list(_short_sides(mark, region, card, bleed))
    if art is None:
        return Coverage(region, gaps)
    edges = _PictureEdges.of(thumbnail(art))
    if edges.is_blank:
        return None
    if edges.has_round_corners:
        gaps += _round_corners(mark, region, card, bleed, painted_white=edges.is_opaque)
    return Coverage(region if edges.is_opaque else Outline(()), gaps)


def check_bleed(shapes: Sequence[Coverage]) -> Iterator[PrintFinding]:
    """Report each shape with a gap that no other fills. `shapes` are in painting order."""
    reported = set()
    with_gaps = ((n, shape) for n, shape in enumerate(shapes) if shape.gaps)
    for n, shape in islice(with_gaps, _MAX_GAPS_TRIED):
        for gap in shape.gaps:
            place = gap.finding.origin.span, gap.finding.subject
            if place not in reported and _stays_white(gap, n, shapes):
                reported.add(place)
                yield gap.finding


def _stays_white(gap: Gap, owner: int, shapes: Sequence[Coverage]) -> bool:
    left = gap.region
    for n in range(owner + 1 if gap.painted_white else 0, len(shapes)):
        if not left.segments:
            break
        if n != owner:
            left = difference(left, shapes[n].region)
    return area(left) > _MIN_AREA


def _region(items: Iterable[Item], to_card: Matrix) -> Outline:
    """All that the items paint in any colour but white. A picture counts as its box."""
    parts = []
    for item in items:
        if isinstance(item, Picture):
            parts.append(rectangle(item.box).transformed(to_card))
        elif isinstance(item, Layer):
            matrix = item.matrix.then(to_card)
            inside = _region(item.items, matrix)
            clip = item.clip and item.clip.transformed(matrix)
            parts.append(intersection(inside, clip) if clip else inside)
        elif isinstance(item, Path):
            outline = item.outline.transformed(to_card)
            if item.fill not in (None, WHITE):
                parts.append(outline)
            if item.stroke and item.stroke.paint != WHITE:
                parts.append(stroked(outline, item.stroke.width * max(to_card.stretch)))
    return union(*parts)


def _short_sides(mark: Mark, region: Outline, card: Box, bleed: float) -> Iterator[Gap]:
    """The sides where a shape comes to the card's edge but not to the bleed's."""
    is_upright_picture = isinstance(mark.shape, Image) and mark.to_card.keeps_boxes_upright
    for side in ("left", "top", "right", "bottom"):
        depth = _NEAR
        fix = f"make it reach {bleed:.3g} mm past the edge, or put a Rectangle under it"
        if is_upright_picture and mark.bounds.meets(_band(card, side, _TOLERANCE, bleed)):
            # Its box is at the edge, so `fit: contain` is what leaves any gap.
            fills_card = mark.bounds.holds(card.grown(-_TOLERANCE))
            depth = max(card.width, card.height) / 2 if fills_card else _NEAR_FOR_FITTED_PICTURE
            fix = "set `fit: cover`, or put a Rectangle under it"
        touching = intersection(region, rectangle(_band(card, side, depth, 0.0)))
        reaching = intersection(region, rectangle(_band(card.grown(bleed), side, _TOLERANCE, 0.0)))
        # A curve or a slant that runs off the card is narrower at the bleed's edge, by design.
        if _length(reaching, side) < _length(touching, side) / 2:
            outward = _band(bounds(touching), side, 0.0, depth + bleed)
            missing = outward.overlap(_band(card, side, 0.0, bleed))
            message = f"{mark.name} leaves the bleed white at the {side} edge"
            yield Gap(rectangle(missing), mark.finding("P009", message, fix))


def _round_the_cut(
    mark: Mark, region: Outline, cut: Outline, bleed: float, picture: Bitmap | None
) -> Coverage:
    """A shape has a gap if far more of it lies along the cut than along the bleed's edge."""
    message = f"{mark.name} leaves the bleed white round the cut"
    fix = f"make it reach {bleed:.3g} mm past the cut, or put a Rectangle under it"
    finding = mark.finding("P009", message, fix)
    if picture and not _PictureEdges.of(picture).is_opaque:
        inner, outer = (_inked_share(mark, picture, grown(cut, by)) for by in (-1.0, bleed))
        is_short = inner > 1 / 2 and outer < inner / 2
        return Coverage(Outline(()), [Gap(band(cut, _NEAR, bleed), finding)] if is_short else [])
    touching = intersection(region, band(cut, -_NEAR, 0.0))
    reaching = intersection(region, band(cut, bleed - _NEAR / 2, bleed))
    if area(reaching) >= area(touching) / 4:
        return Coverage(region, [])
    missing = intersection(offset(touching, bleed), band(cut, 0.0, bleed - _TOLERANCE))
    return Coverage(region, [Gap(missing, finding)])


def _inked_share(mark: Mark, picture: Bitmap, route: Outline) -> float:
    """How many of an outline's corners, and of the points between them, the picture inks."""
    box, from_card = mark.piece.pictures[0].box, mark.to_card.inverse()
    if from_card is None or box.is_empty:
        return 0.0
    image, inked = picture.convert("RGBA"), []
    pixels = image.tobytes()
    for contour in contours(route.transformed(from_card)):
        for (x, y), (u, v) in pairwise(contour):
            for across, down in (x, y), ((x + u) / 2, (y + v) / 2):
                column = math.floor((across - box.x) / box.width * image.width)
                row = math.floor((down - box.y) / box.height * image.height)
                at = 4 * (row * image.width + column)
                is_within = 0 <= column < image.width and 0 <= row < image.height
                inked.append(is_within and _is_ink(pixels[at : at + 4]))
    return sum(inked) / max(len(inked), 1)


def _length(region: Outline, side: str) -> float:
    """How far a region runs along a side."""
    if not region.segments:
        return 0.0
    box = bounds(region)
    return box.height if side in ("left", "right") else box.width


def _band(box: Box, side: str, inward: float, outward: float) -> Box:
    """A strip along one side of a box."""
    thickness = inward + outward
    return {
        "left": box._replace(x=box.x - outward, width=thickness),
        "top": box._replace(y=box.y - outward, height=thickness),
        "right": box._replace(x=box.right - inward, width=thickness),
        "bottom": box._replace(y=box.bottom - inward, height=thickness),
    }[side]


def _round_corners(
    mark: Mark, region: Outline, card: Box, bleed: float, *, painted_white: bool
) -> Iterator[Gap]:
    use = mark.piece.pictures[0]
    message = f"`{use.src}` has round corners, which leave the bleed white in {mark.name}"
    fix = "export it with square corners, since the shop rounds them"
    if not painted_white:
        fix += "; or put a Rectangle of its border's colour under it"
    for corner in use.box.corners():
        around = Box(*mark.to_card.point(*corner), 0.0, 0.0).grown(_CORNER)
        shown = around.overlap(card.grown(bleed - _TOLERANCE))
        if not shown.is_empty:
            notch = difference(intersection(region, rectangle(shown)), rectangle(card))
            yield Gap(notch, mark.finding("P009", message, fix, use.src), painted_white)


class _PictureEdges(NamedTuple):
    """What a picture has along its four sides."""

    is_blank: bool
    is_opaque: bool
    has_round_corners: bool

    @staticmethod
    def of(thumbnail: Bitmap) -> _PictureEdges:
        image = thumbnail.convert("RGBA")
        width, height = image.size
        strips = (0, 0, width, 1), (0, height - 1, width, height)
        columns = (0, 0, 1, height), (width - 1, 0, width, height)
        sides = [image.crop(box).tobytes() for box in (*strips, *columns)]
        inked = [[_is_ink(side[n : n + 4]) for n in range(0, len(side), 4)] for side in sides]
        return _PictureEdges(
            is_blank=not any(map(any, inked)),
            is_opaque=all(min(side[3::4]) > 127 for side in sides),
            has_round_corners=all(
                not side[0] and not side[-1] and side[len(side) // 6] and side[-1 - len(side) // 6]
                for side in inked
            ),
        )


def _is_ink(rgba: bytes) -> bool:
    return rgba[3] > 127 and min(rgba[:3]) < 240
