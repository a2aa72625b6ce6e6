"""A shape's colours as the paint of a drawing."""

from __future__ import annotations

import math

from cardloom.deck.shapes import Outlined, Painted
from cardloom.typeset.drawing import Gradient, Paint, Stroke
from cardloom.typeset.geometry import Box


def fill_of(shape: Painted, box: Box) -> Paint | None:
    """The fill for a shape that covers `box`. A gradient runs from corner to far corner."""
    if shape.color is None or shape.gradient_to is None:
        return shape.color
    angle = math.radians(shape.gradient_angle % 360)
    cos, sin = math.cos(angle), math.sin(angle)
    reach = (abs(box.width * cos) + abs(box.height * sin)) / 2
    if reach < 1e-9:
        return shape.color
    x, y = box.x + box.width / 2, box.y + box.height / 2
    start, end = (x - reach * cos, y - reach * sin), (x + reach * cos, y + reach * sin)
    return Gradient(shape.color, shape.gradient_to, start, end)


def stroke_of(shape: Outlined) -> Stroke | None:
    if shape.stroke is None or shape.stroke_width <= 0:
        return None
    return Stroke(shape.stroke, shape.stroke_width, max(shape.dash, 0.0))
