"""Colours that a press cannot reach."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from cardloom.typeset.checks.marks import ColorShift, Mark, PrintFinding
from cardloom.typeset.drawing import Glyphs, Gradient, Item, Layer, Path


def check_gamut(mark: Mark, shift: Callable[[str], ColorShift | None]) -> Iterator[PrintFinding]:
    for color in dict.fromkeys(_colors(mark.items)):
        if found := shift(color):
            message = f"{color} in {mark.name} will print like {found.printed} on {found.press}"
            fix = f"ink cannot reach it: use {found.printed}, or choose the inks with `cmyk()`"
            yield mark.finding("P013", message, fix, color)


def _colors(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        if isinstance(item, Layer):
            yield from _colors(item.items)
        elif isinstance(item, Glyphs) and item.fill:
            yield item.fill
        elif isinstance(item, Path):
            for paint in (item.fill, item.stroke and item.stroke.paint):
                if paint:
                    yield from paint[:2] if isinstance(paint, Gradient) else [paint]
