"""A Card block's `cut`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from cardloom.deck import cuts
from cardloom.deck.cards import Grid
from cardloom.deck.problems import counted
from cardloom.goblin.check.grids import ANY_GRID
from cardloom.goblin.check.properties import one_word
from cardloom.goblin.inputs import Names
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree

CUT_WORDS: Final = ("circle", "hexagon", "rounded", "rectangle")
USUAL_RADIUS: Final = 3.0
_CHOICES = 'write `circle`, `hexagon`, `rounded`, a radius such as `4mm`, or `"asset:NAME"`'
_MIN_SIDE = 1.0


def read_cut(
    given: Mapping[str, tree.Setting], grid: Grid, names: Names, report: Report
) -> cuts.Cut | None:
    setting = given.get("cut")
    if setting is None or grid is ANY_GRID:
        return None
    value, size = setting.value, (grid.width_mm, grid.height_mm)
    if isinstance(value, tree.String):
        return _from_svg(value, size, names, report)
    if isinstance(value, tree.Length):
        most = min(size) / 2
        if 0 <= value.millimetres <= most:
            return cuts.rounded(*size, value.millimetres) if value.millimetres else None
        message = f"corners cannot have a radius of {value.millimetres:g} mm on this card"
        report.add("E008", value.span, message, f"write at most {most:g}mm")
    elif isinstance(value, tree.Number):
        fix = f"write `cut: {value.value:g}mm`"
        report.add("E008", value.span, "the radius of the corners needs a unit", fix)
    elif not isinstance(value, tree.Name | tree.Broken):
        report.add("E008", value.span, "`cut` takes no calculation", _CHOICES)
    elif (word := one_word(setting, CUT_WORDS, report)) == "rounded":
        return cuts.rounded(*size, min(USUAL_RADIUS, min(size) / 2))
    elif word in ("circle", "hexagon"):
        return cuts.circle(*size) if word == "circle" else cuts.hexagon(*size)
    return None


def _from_svg(
    value: tree.String, size: tuple[float, float], names: Names, report: Report
) -> cuts.Cut | None:
    src = value.literal
    if src is None:
        message = "`cut` must be the same for every card"
        report.add("E008", value.span, message, "give each shape a Card block, with `where`")
    elif src in CUT_WORDS:
        report.add("E008", value.span, f"`{src}` is a bare word", "remove the quotes")
    elif names.trace:
        try:
            traced = names.trace(src)
            if min(traced.width, traced.height) / max(traced[1:3]) * max(size) < _MIN_SIDE:
                raise ValueError("its outline is too thin; draw a wider shape")
        except ValueError as error:
            reason, _, fix = str(error).partition("; ")
            report.add("E011", value.span, f"cannot cut along `{src}`: {reason}", fix)
            return None
        if traced.left_out:
            inner = counted(traced.left_out, "other outline")
            message = f"only the outer edge of `{src}` is cut, and not the {inner}"
            fix = "keep only the edge in the SVG, or name it by `#ID`"
            report.add("W006", value.span, message, fix)
        return cuts.fitted(*size, traced)
    return None
