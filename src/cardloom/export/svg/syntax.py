"""Numbers, outlines and text as SVG writes them."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from functools import lru_cache

from cardloom.typeset.geometry import IDENTITY, Matrix
from cardloom.typeset.outlines import Outline

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
EM = 1000
"""Glyphs are written in whole thousandths of an em."""
MAX_SIZE = 1e6

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=8192)
def number(value: float) -> str:
    """Six significant digits, and never an infinity or NaN."""
    if abs(value) > MAX_SIZE:
        return number(MAX_SIZE if value > 0 else -MAX_SIZE)
    return f"{value:.6g}" if abs(value) >= 1e-9 else "0"


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def transform(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f' transform="matrix({numbers(matrix)})"'


def escape(text: str) -> str:
    return html.escape(_NOT_XML.sub(" ", text))


@lru_cache(maxsize=1024)
def path_data(outline: Outline) -> str:
    return "".join([command + numbers(values) for command, values in outline.segments])


@lru_cache(maxsize=4096)
def glyph_data(outline: Outline) -> str:
    """An outline in ems, in the fewest characters: whole numbers, each from the last point."""
    parts = []
    pen = [0, 0]
    for command, values in outline.segments:
        points = [round(value * EM) for value in values]
        if command in "MZ":
            parts.append(command + " ".join(map(str, points)))
        else:
            steps = (str(value - pen[index % 2]) for index, value in enumerate(points))
            parts.append(command.lower() + " ".join(steps))
        pen = points[-2:] or pen
    return "".join(parts).replace(" -", "-")
