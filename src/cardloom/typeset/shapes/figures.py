"""Rectangles, ellipses, lines and polygons."""

from __future__ import annotations

import math

from cardloom.deck.shapes import Ellipse, Line, Painted, Polygon, Rectangle
from cardloom.typeset import outlines
from cardloom.typeset.drawing import Path, Stroke
from cardloom.typeset.geometry import Box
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


def _painted(shape: Painted, box: Box, outline: outlines.Outline) -> Piece:
    fill, stroke = fill_of(shape, box), stroke_of(shape)
    if box.is_empty or (fill is None and stroke is None):
        return Piece(box)
    return Piece(box, (Path(outline, fill, stroke),))
