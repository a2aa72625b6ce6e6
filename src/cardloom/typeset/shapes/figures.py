"""Rectangles, ellipses, lines, polygons and paths."""

from __future__ import annotations

import math
from functools import lru_cache

from cardloom.deck.paths import read_path
from cardloom.deck.shapes import Ellipse, FreePath, Image, Line, Painted, Polygon, Rectangle, Shape
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Path, Stroke
from cardloom.typeset.geometry import Box, scaling, translation
from cardloom.typeset.paint import fill_of, stroke_of
from cardloom.typeset.pieces import Materials, Piece

MIN_SIDES, MAX_SIDES = 3, 360


def draw_rectangle(shape: Rectangle, _: Materials) -> Piece:
    box = Box(0.0, 0.0, shape.width, shape.height)
    return _painted(shape, box, outlines.rectangle(box, shape.radius))


def draw_ellipse(shape: Ellipse, _: Materials) -> Piece:
    box = Box(0.0, 0.0, shape.width, shape.height)
    return _painted(shape, box, outlines.ellipse(box))


def draw_polygon(shape: Polygon, _: Materials) -> Piece:
    box = Box(0.0, 0.0, shape.size, shape.size)
    return _painted(shape, box, outlines.polygon(polygon_corners(shape)))


def polygon_corners(shape: Polygon) -> list[tuple[float, float]]:
    radius = shape.size / 2
    radii = [radius] if shape.inner is None else [radius, radius * min(max(shape.inner, 0), 1)]
    radii *= min(max(round(shape.sides), MIN_SIDES), MAX_SIDES)
    step = math.tau / len(radii)
    return [
        (radius + reach * math.sin(step * n), radius - reach * math.cos(step * n))
        for n, reach in enumerate(radii)
    ]


def draw_line(shape: Line, _: Materials) -> Piece:
    ends = (0.0, 0.0), (shape.to_x - shape.x, shape.to_y - shape.y)
    box = Box.around(ends).grown(shape.stroke_width / 2)
    paint = shape.stroke or fill_of(shape, box)
    if paint is None or shape.stroke_width <= 0:
        return Piece(box)
    stroke = Stroke(paint, shape.stroke_width, max(shape.dash, 0.0))
    return Piece(box, (Path(outlines.polyline(ends), None, stroke),))


def draw_path(shape: FreePath, _: Materials) -> Piece:
    box, outline = _path(shape.points, shape.width, shape.height)
    fill, stroke = fill_of(shape, box), stroke_of(shape)
    if not outline.segments or (fill is None and stroke is None):
        return Piece(box)
    return Piece(box, (Path(outline, fill, stroke),))


@lru_cache(maxsize=1024)
def _path(points: str, width: float | None, height: float | None) -> tuple[Box, outlines.Outline]:
    """Given a size, it is moved to the origin. Given one side, it keeps its proportions."""
    from fontTools.pens.boundsPen import BoundsPen

    pen, bounds = outlines.OutlinePen(), BoundsPen(None)
    for method, ends in read_path(points):
        getattr(bounds, method)(*ends)
        if method != "endPath":
            getattr(pen, method)(*ends)
    left, top, right, bottom = bounds.bounds or (0.0, 0.0, 0.0, 0.0)
    box, outline = Box(left, top, right - left, bottom - top), outlines.Outline(pen.segments)
    sides = (width, box.width), (height, box.height)
    scales = [wanted / own for wanted, own in sides if wanted is not None and own]
    if not scales:
        return box, outline
    matrix = translation(-left, -top).then(scaling(scales[0], scales[-1]))
    return matrix.box(box), outline.transformed(matrix)


def edge_of(shape: Shape, box: Box) -> outlines.Outline:
    """The outline of a figure, and the box of any other shape."""
    if isinstance(shape, FreePath):
        return _path(shape.points, shape.width, shape.height)[1]
    if box.is_empty:
        return outlines.Outline(())
    if isinstance(shape, Polygon):
        return outlines.polygon(polygon_corners(shape))
    if isinstance(shape, Ellipse):
        return outlines.ellipse(box)
    return outlines.rectangle(box, shape.radius if isinstance(shape, Rectangle | Image) else 0.0)


def _painted(shape: Painted, box: Box, outline: outlines.Outline) -> Piece:
    fill, stroke = fill_of(shape, box), stroke_of(shape)
    if box.is_empty or (fill is None and stroke is None):
        return Piece(box)
    return Piece(box, (Path(outline, fill, stroke),))
