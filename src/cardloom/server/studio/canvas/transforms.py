"""What a move, a resize or a turn asks of a shape's properties, and where it must then be."""

from __future__ import annotations

import math
from typing import NamedTuple

from cardloom.deck import shapes
from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.server.studio.canvas.layout import FaceLayout, Located
from cardloom.server.studio.canvas.protocol import (
    MoveLineEnd,
    MoveShapes,
    ResizeShape,
    RotateShape,
    Transformation,
)
from cardloom.server.studio.protocol import Point

_TOLERANCE_MM = 0.1
_SIZE_TOLERANCE = 0.02
"""A rounded font size is out by this share at most, and so is the length of the line."""


class Target(NamedTuple):
    located: Located
    values: dict[str, float]
    corners: list[Point]
    tolerance: float = _TOLERANCE_MM

    def is_met(self, layout: FaceLayout) -> bool:
        now = layout.shapes.get(self.located.traced.id)
        return now is not None and max(map(math.dist, now.corners, self.corners)) <= self.tolerance


def targets(layout: FaceLayout, gesture: Transformation) -> list[Target]:
    match gesture:
        case MoveShapes():
            # What is in a group goes with it.
            moved = [(layout.shape(key), by) for key, by in gesture.by.items()]
            return [
                _moved(located, by)
                for located, by in moved
                if not any(each.id in gesture.by for each in located.traced.ancestors())
            ]
        case ResizeShape():
            located = layout.shape(gesture.id)
            return [_about(layout, located, _sizes(located, *gesture.factors), gesture.fixed)]
        case RotateShape():
            located = layout.shape(gesture.id)
            angle = 180 - (180 - located.shape.rotate - gesture.degrees) % 360
            return [_about(layout, located, {"rotate": angle}, (0.5, 0.5))]
        case MoveLineEnd():
            return [_line_end(layout, layout.shape(gesture.id), gesture)]


def _in_units(located: Located, by: Point) -> Point:
    """A step on the card, in the coordinates that the shape is placed in."""
    inverse = located.outer._replace(e=0.0, f=0.0).inverse()
    if inverse is None:
        raise ScriptEditError("its group has a `scale` of 0, so nothing in it can move")
    return inverse.point(*by)


def _shifted(shape: shapes.Shape, across: float, down: float) -> dict[str, float]:
    values = {"x": shape.x + across, "y": shape.y + down}
    if isinstance(shape, shapes.Line):
        values |= {"to_x": shape.to_x + across, "to_y": shape.to_y + down}
    return values


def _moved(located: Located, by: Point) -> Target:
    corners = [(x + by[0], y + by[1]) for x, y in located.corners]
    return Target(located, _shifted(located.shape, *_in_units(located, by)), corners)


def _about(layout: FaceLayout, located: Located, values: dict[str, float], fixed: Point) -> Target:
    """These values, and the move that keeps one point still. A Row or a Column does the placing."""
    key = located.traced.id
    if not located.traced.in_flow:
        (x, y), (new_x, new_y) = located.point(*fixed), layout.imagine(key, values).point(*fixed)
        values = _shifted(located.shape, *_in_units(located, (x - new_x, y - new_y))) | values
    corners = layout.imagine(key, values).corners
    scales = "size" in values or "scale" in values
    slack = _SIZE_TOLERANCE * math.dist(corners[0], corners[2]) if scales else 0.0
    return Target(located, values, corners, _TOLERANCE_MM + slack)


def _sizes(located: Located, across: float, down: float) -> dict[str, float]:
    shape, box = located.shape, located.piece.box
    even = across if across != 1 else down
    match shape:
        case shapes.Text() if shape.max_width and located.piece.text and located.piece.text.shrunk:
            return {"size": shape.size * even, "max_width": shape.max_width * even}
        case shapes.Text() | shapes.Icon() | shapes.Polygon() | shapes.Qr():
            return {"size": shape.size * even}
        case shapes.Group():
            return {"scale": shape.scale * even}
        case shapes.Miniature():
            return {"width": shape.width * even}
        case shapes.Row() | shapes.Column() | shapes.Line():
            raise ScriptEditError("this takes its size from what is in it, or from its ends")
    sizes = {"width": box.width * across, "height": box.height * down}
    given = {name: size for name, size in sizes.items() if getattr(shape, name) is not None}
    if isinstance(shape, shapes.FreePath) and (across != down or not given):
        return sizes
    return given


def _line_end(layout: FaceLayout, located: Located, gesture: MoveLineEnd) -> Target:
    line = located.shape
    if not isinstance(line, shapes.Line):
        raise ScriptEditError("only a Line has ends")
    if line.rotate:
        raise ScriptEditError("this Line is turned about its start; set `rotate` to 0 first")
    across, down = _in_units(located, gesture.by)
    names = ("to_x", "to_y") if gesture.end else ("x", "y")
    values = {n: getattr(line, n) + by for n, by in zip(names, (across, down), strict=True)}
    return Target(located, values, layout.imagine(located.traced.id, values).corners)
