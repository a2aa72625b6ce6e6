"""The pictures of game-icons.net, whose codes are `icon:NAME`."""

from __future__ import annotations

from functools import cache
from typing import Final

from cardloom.typeset.outlines import Outline, Segment

PREFIX: Final = "icon:"
SIZE: Final = 512
CREDIT: Final = (
    "Icons by the artists of game-icons.net, "
    "under CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)"
)
_COMMANDS: Final = {"moveTo": "M", "lineTo": "L", "curveTo": "C", "qCurveTo": "C"}


@cache
def svg_paths() -> dict[str, str]:
    """Each icon's SVG path, by its code."""
    import json
    from pathlib import Path

    source = Path(__file__).parents[2] / "_bundled" / "game-icons.json"
    return {PREFIX + name: path for name, path in json.loads(source.read_bytes()).items()}


def uses_game_icons(code: str) -> bool:
    """Whether a deck that shows this icon must print `CREDIT`."""
    return code.startswith(PREFIX) and code in svg_paths()


def game_icon(code: str) -> Outline:
    """The outline in a square of `SIZE`."""
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    pen = RecordingPen()
    parse_path(svg_paths()[code], pen)
    segments: list[Segment] = []
    for verb, points in pen.value:
        numbers = tuple(number for point in points for number in point)
        if verb == "qCurveTo":
            (x0, y0), (cx, cy, x, y) = segments[-1][1][-2:], numbers
            handles = ((end + 2 * c) / 3 for end, c in ((x0, cx), (y0, cy), (x, cx), (y, cy)))
            numbers = (*handles, x, y)
        segments.append((_COMMANDS.get(verb, "Z"), numbers))
    return Outline(segments)
