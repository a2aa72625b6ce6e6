"""The `points` of a Path: a list of corners, or SVG path data."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, Final

MAX_COORDINATE: Final = 1e6

PenCall = tuple[str, tuple[Any, ...]]
"""A method of the fontTools pen protocol, with its points."""

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@lru_cache(maxsize=1024)
def read_path(points: str) -> tuple[PenCall, ...]:
    """Nothing for blank text. Raises ValueError, which says what is wrong."""
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    data = points.strip()
    if not data:
        return ()
    is_svg = data[0] in "Mm"
    commands = "MmLlHhVvCcSsQqTtAaZz" if is_svg else ""
    if stray := re.sub(rf"{_NUMBER}|[\s,{commands}]", "", data, flags=re.ASCII):
        raise ValueError(f"`{stray[0]}` has no meaning there")
    if not is_svg:
        count = len(re.findall(_NUMBER, data))
        if count % 2 or count < 6:
            raise ValueError(f"a polygon takes three or more pairs of numbers, and it has {count}")
        data = f"M{data}Z"
    pen = RecordingPen()
    try:
        parse_path(data, pen)
    except (ValueError, IndexError, TypeError, ArithmeticError):
        raise ValueError("a command has too few or too many numbers") from None
    numbers = (number for _, ends in pen.value for point in ends for number in point)
    if not all(abs(number) <= MAX_COORDINATE for number in numbers):
        raise ValueError(f"a number is over {MAX_COORDINATE:,.0f}")
    return tuple(pen.value)
