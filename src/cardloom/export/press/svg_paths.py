"""An SVG of shapes and text in flat colours as paths, so that it stays vector on the press."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Final

import pikepdf

from cardloom.deck.colors import BLACK, WHITE, channels
from cardloom.export.press.svg_text import glyph_outlines
from cardloom.typeset.drawing import Item, Layer, Path, Stroke
from cardloom.typeset.geometry import IDENTITY, Box, Matrix, scaling
from cardloom.typeset.outlines import Outline, Segment, polygon
from cardloom.typeset.pictures import VectorArt

MAX_FADED_PATHS: Final = 16
"""X-1a makes a patch for each, so an SVG with more is better as one picture."""

_SEGMENTS = {"m": "M", "l": "L", "c": "C", "h": "Z"}
_OPERATORS = {command: operator for operator, command in _SEGMENTS.items()}
_TEXT_PAINTS = {0: "letter", 1: "S", 2: "B"}
"""By text mode. `letter` is our own: it fills, as one path with the letters before it."""
_FILLS, _STROKES = {"f", "f*", "B", "B*"}, {"S", "B", "B*"}
_HARMLESS = {"cs", "CS", "M", "BT", "ET"}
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
    """Over the unit square. None if it has pictures, gradients, masks or faded groups."""
    with pikepdf.open(io.BytesIO(art.pdf)) as pdf:
        page = pdf.pages[0]
        states = page.Resources.get("/ExtGState", pikepdf.Dictionary())
        if set(page.Resources.keys()) - {"/ColorSpace", "/ExtGState", "/Font", "/ProcSet"} or any(
            set(state.keys()) - {"/Type", "/ca", "/CA"} for _, state in states.items()
        ):
            return None
        scale = 1 / float(page.mediabox[2])
        operations = list(_operations(page, states))
    if sum(operator == "gs" for operator, _ in operations) > MAX_FADED_PATHS:
        return None
    return _read(operations, Matrix(scale, 0, 0, -scale, 0, 1), tint)


def _operations(page: pikepdf.Page, states: pikepdf.Object) -> Iterator[tuple[str, list[float]]]:
    """With letters as paths. Typst places each alone; other text is left for `_read` to refuse."""
    fonts = {name: glyph_outlines(font) for name, font in page.Resources.get("/Font", {}).items()}
    font, size, matrix, paint = None, 0.0, IDENTITY, _TEXT_PAINTS.get(0)
    for each in pikepdf.parse_content_stream(page):
        operator, operands = str(each.operator), list(each.operands)
        numbers = _numbers(operator, operands, states)
        if operator == "Tf":
            font, size = fonts[str(operands[0])], numbers[0]
        elif operator == "Tm":
            matrix = Matrix(*numbers)
        elif operator == "Tr":
            paint = _TEXT_PAINTS.get(int(numbers[0]))
        elif operator == "Tj" and font and paint and len(code := bytes(operands[0])) == 2:
            letter = font(int.from_bytes(code)).transformed(scaling(size, size).then(matrix))
            yield from ((_OPERATORS[command], list(points)) for command, points in letter.segments)
            if letter.segments:
                yield paint, []
        else:
            yield operator, numbers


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
    line: tuple[_GraphicsState, Outline] | None = None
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
            case "f" | "f*" | "S" | "B" | "B*" | "letter":
                outline, is_letter = Outline(segments), operator == "letter"
                if is_letter and line and (along := _along_line(line[0], state)):
                    state, outline = line[0], line[1] + outline.transformed(along)
                    items.pop()
                line = (replace(state), outline) if is_letter else None
                if (item := _painted("f" if is_letter else operator, outline, state)) is None:
                    return None
                items.append(item)
                segments = []
            case _ if not state.update(operator, numbers, tint):
                return None
    return tuple(items)


def _along_line(first: _GraphicsState, later: _GraphicsState) -> Matrix | None:
    """From a letter to the first of its line, if they share a baseline and a paint."""
    back = first.matrix.inverse()
    if not back or replace(later, matrix=first.matrix) != first:
        return None
    along = later.matrix.then(back)
    return along if math.dist((*along[:4], along[5]), (1, 0, 0, 1, 0)) < 1e-3 else None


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
