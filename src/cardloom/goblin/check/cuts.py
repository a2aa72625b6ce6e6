"""A Card block's `cut`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from cardloom.deck import cuts
from cardloom.deck.cards import Grid
from cardloom.goblin.check.grids import ANY_GRID
from cardloom.goblin.check.properties import one_word
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree

CUT_WORDS: Final = ("circle", "hexagon", "rounded", "rectangle")
USUAL_RADIUS: Final = 3.0


def read_cut(given: Mapping[str, tree.Setting], grid: Grid, report: Report) -> cuts.Cut | None:
    setting = given.get("cut")
    if setting is None or grid is ANY_GRID:
        return None
    value, size = setting.value, (grid.width_mm, grid.height_mm)
    if isinstance(value, tree.Length):
        most = min(size) / 2
        if 0 <= value.millimetres <= most:
            return cuts.rounded(*size, value.millimetres) if value.millimetres else None
        message = f"corners cannot have a radius of {value.millimetres:g} mm on this card"
        report.add("E008", value.span, message, f"write at most {most:g}mm")
    elif isinstance(value, tree.Number):
        fix = f"write `cut: {value.value:g}mm`"
        report.add("E008", value.span, "the radius of the corners needs a unit", fix)
    elif (word := one_word(setting, CUT_WORDS, report)) == "rounded":
        return cuts.rounded(*size, min(USUAL_RADIUS, min(size) / 2))
    elif word in ("circle", "hexagon"):
        return cuts.circle(*size) if word == "circle" else cuts.hexagon(*size)
    return None
