"""The pictures of game-icons.net, whose codes are `icon:NAME`."""

from __future__ import annotations

from functools import cache
from typing import Final

from cardloom.typeset.outlines import Outline, OutlinePen

PREFIX: Final = "icon:"
SIZE: Final = 512
CREDIT: Final = (
    "Icons by the artists of game-icons.net, "
    "under CC BY 3.0 (https://creativecommons.org/licenses/by/3.0/)"
)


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
    from fontTools.svgLib.path import parse_path

    pen = OutlinePen()
    parse_path(svg_paths()[code], pen)
    return Outline(pen.segments)
