"""Numbers, colours and outlines as PDF writes them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

import pikepdf
from isal import isal_zlib

from cardloom.deck.colors import channels
from cardloom.export.compression import LEVEL
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline

MAX_SIZE = 1e6
"""Numbers are held to this, which is far off any page and well within what readers accept."""
SMALLEST = 1e-9

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}


@lru_cache(maxsize=8192)
def number(value: float) -> str:
    """Seven significant digits. PDF has no exponents, infinities or NaN."""
    size = abs(value)
    if 1e-4 <= size <= MAX_SIZE:
        return f"{value:.7g}"
    if size > MAX_SIZE:
        return number(MAX_SIZE if value > 0 else -MAX_SIZE)
    return f"{value:.12f}" if size >= SMALLEST else "0"


def numbers(values: Iterable[float]) -> str:
    return " ".join(map(number, values))


def rectangle(box: Box) -> str:
    return numbers((box.x, box.y, box.right, box.bottom))


@lru_cache(maxsize=1024)
def rgb(color: str) -> str:
    return " ".join(f"{channel / 255:.4g}" for channel in channels(color))


def path(outline: Outline) -> str:
    return " ".join(
        [f"{numbers(values)} {_OPERATORS[command]}" for command, values in outline.segments]
    )


def utf16(text: str) -> str:
    """The digits of a hexadecimal string."""
    return text.encode("utf-16-be", "replace").hex()


def parse(source: str) -> pikepdf.Object:
    """Parsing is several times quicker than building an object entry by entry."""
    return pikepdf.Object.parse(source.encode("ascii"))


def stream(pdf: pikepdf.Pdf, data: bytes, entries: str = "") -> pikepdf.Object:
    """A compressed stream, with `entries` in its dictionary."""
    made = pikepdf.Stream(pdf, isal_zlib.compress(data, LEVEL))
    made.stream_dict = cast("pikepdf.Dictionary", parse(f"<</Filter/FlateDecode{entries}>>"))
    return made
