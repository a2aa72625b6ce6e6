"""An SVG of plain shapes in flat colours as paths, so that it stays vector on the press."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import pikepdf

from cardloom.deck.colors import BLACK, WHITE, channels
from cardloom.typeset.drawing import Item, Layer, Path, Stroke
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline, Segment, polygon
from cardloom.typeset.pictures import VectorArt

_SEGMENTS = {"m": "M", "l": "L", "c": "C", "h": "Z"}
_FILLS, _STROKES = {"f", "f*", "B", "B*"}, {"S", "B", "B*"}
_HARMLESS = {"cs", "CS", "M"}
_ROUND, _BUTT_OR_MITER = 1, 0


@dataclass
class _GraphicsState:
    matrix: Matrix
    clips: tuple[Outline, ...] = ()
    fill: str = BLACK
    stroke: str = BLACK
    width: float = 1.0
    cap: float = _BUTT_OR_MITER
    join: float = _BUTT_OR_MITER

    def update(self, operator: str, numbers: Sequence[float], tint: str) -> bool:
        """False for an operator that a Path cannot follow."""
        match operator:
            case "cm":
                self.matrix = Matrix(*numbers).then(self.matrix)
            case "scn" | "sc" | "rg" | "g":
                self.fill = _color(numbers, tint)
            case "SCN" | "SC" | "RG" | "G":
                self.stroke = _color(numbers, tint)
            case "w":
                self.width = numbers[0]
            case "J":
                self.cap = numbers[0]
            case "j":
                self.join = numbers[0]
            case _:
                return operator in _HARMLESS
        return True


@lru_cache(maxsize=1024)
def svg_paths(art: VectorArt, tint: str) -> tuple[Item, ...] | None:
    """Over the unit square. None if it has text, pictures, gradients, dashes or transparency."""
    with pikepdf.open(io.BytesIO(art.pdf)) as pdf:
        page = pdf.pages[0]
        if set(page.Resources.keys()) - {"/ColorSpace", "/ProcSet"}:
            return None
        scale = 1 / float(page.mediabox[2])
        operations = [
            (
                str(each.operator),
                [float(n) for n in each.operands if not isinstance(n, pikepdf.Object)],
            )
            for each in pikepdf.parse_content_stream(page)
        ]
    return _read(operations, Matrix(scale, 0, 0, -scale, 0, 1), tint)


def _read(
    operations: Sequence[tuple[str, list[float]]], matrix: Matrix, tint: str
) -> tuple[Item, ...] | None:
    states = [_GraphicsState(matrix)]
    items: list[Item] = []
    segments: list[Segment] = []
    for operator, numbers in operations:
        state = states[-1]
        match operator:
            case "m" | "l" | "c" | "h":
                segments.append((_SEGMENTS[operator], tuple(numbers)))
            case "re":
                segments += polygon(Box(*numbers).corners()).segments
            case "q":
                states.append(replace(state))
            case "Q":
                states.pop()
            case "W":
                state.clips += (Outline(segments).transformed(state.matrix),)
            case "n":
                segments = []
            case "f" | "f*" | "S" | "B" | "B*":
                if (item := _painted(operator, Outline(segments), state)) is None:
                    return None
                items.append(item)
                segments = []
            case _ if not state.update(operator, numbers, tint):
                return None
    return tuple(items)


def _painted(operator: str, outline: Outline, state: _GraphicsState) -> Item | None:
    """None for a line whose ends and corners a Stroke cannot have."""
    stroke = None
    if operator in _STROKES:
        commands = [command for command, _ in outline.segments]
        has_ends = commands.count("Z") < commands.count("M")
        if state.join not in (_ROUND, _BUTT_OR_MITER) or (has_ends and state.cap != state.join):
            return None
        stroke = Stroke(state.stroke, state.width, round=state.join == _ROUND)
    fill = state.fill if operator in _FILLS else None
    item = Layer((Path(outline, fill, stroke, operator.endswith("*")),), state.matrix)
    for clip in state.clips:
        item = Layer((item,), IDENTITY, clip)
    return item


def _color(shares: Sequence[float], tint: str) -> str:
    rgb = shares if len(shares) == 3 else [shares[0]] * 3
    color = "#" + bytes(round(a * b) for a, b in zip(rgb, channels(tint), strict=True)).hex()
    # White art takes the tint itself, which may be an exact colour.
    return tint if min(rgb) == 1 and tint != WHITE else color
