"""An SVG of plain shapes in flat colours as paths, so that it stays vector on the press."""

from __future__ import annotations

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

import pikepdf

from cardloom.deck.colors import BLACK, WHITE, channels
from cardloom.typeset.drawing import Item, Layer, Path, Stroke
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline, Segment, polygon
from cardloom.typeset.pictures import VectorArt

MAX_FADED_PATHS: Final = 16
"""X-1a makes a patch for each, so an SVG with more is better as one picture."""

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
    dashes: Sequence[float] = ()
    opacities: Sequence[float] = (1.0, 1.0)
    """Of fills, and of strokes."""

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
            case "gs":
                self.opacities = numbers
            case "d":
                phase, *self.dashes = numbers
                return phase == 0 and len(self.dashes) <= 2 and all(n >= 1e-3 for n in self.dashes)
            case _:
                return operator in _HARMLESS
        return True


@lru_cache(maxsize=1024)
def svg_paths(art: VectorArt, tint: str) -> tuple[Item, ...] | None:
    """Over the unit square. None if it has text, pictures, gradients, masks or faded groups."""
    with pikepdf.open(io.BytesIO(art.pdf)) as pdf:
        page = pdf.pages[0]
        states = page.Resources.get("/ExtGState", pikepdf.Dictionary())
        if set(page.Resources.keys()) - {"/ColorSpace", "/ExtGState", "/ProcSet"} or any(
            set(state.keys()) - {"/Type", "/ca", "/CA"} for _, state in states.items()
        ):
            return None
        scale = 1 / float(page.mediabox[2])
        operations = [
            (str(each.operator), _numbers(str(each.operator), list(each.operands), states))
            for each in pikepdf.parse_content_stream(page)
        ]
    if sum(operator == "gs" for operator, _ in operations) > MAX_FADED_PATHS:
        return None
    return _read(operations, Matrix(scale, 0, 0, -scale, 0, 1), tint)


def _numbers(operator: str, operands: list[Any], states: pikepdf.Object) -> list[float]:
    if operator == "gs":
        return [float(states[operands[0]].get(key, 1)) for key in ("/ca", "/CA")]
    if operator == "d":
        return [float(length) for length in (operands[1], *operands[0])]
    return [float(each) for each in operands if not isinstance(each, pikepdf.Object)]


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
        has_ends = state.dashes or commands.count("Z") < commands.count("M")
        has_corners = len(commands) > 2 * commands.count("M")
        styles = {
            style
            for style, is_seen in ((state.cap, has_ends), (state.join, has_corners))
            if is_seen
        }
        if styles not in ({_ROUND}, {_BUTT_OR_MITER}):
            return None
        stroke = Stroke(state.stroke, state.width, round=_ROUND in styles)
        if state.dashes:
            stroke = stroke._replace(dash=state.dashes[0], gap=state.dashes[-1])
    fill = state.fill if operator in _FILLS else None
    paths = Path(outline, fill, None, operator.endswith("*")), Path(outline, None, stroke)
    faded = (Layer((p,), opacity=n) for p, n in zip(paths, state.opacities, strict=True))
    item = Layer(tuple(faded), state.matrix)
    for clip in state.clips:
        item = Layer((item,), IDENTITY, clip)
    return item


def _color(shares: Sequence[float], tint: str) -> str:
    rgb = shares if len(shares) == 3 else [shares[0]] * 3
    color = "#" + bytes(round(a * b) for a, b in zip(rgb, channels(tint), strict=True)).hex()
    # White art takes the tint itself, which may be an exact colour.
    return tint if min(rgb) == 1 and tint != WHITE else color
