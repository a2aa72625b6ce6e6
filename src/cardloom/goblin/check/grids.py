"""A Card block's size and units."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final, NamedTuple

from cardloom.deck.cards import Grid
from cardloom.goblin.check.properties import is_word, one_word, positive_number
from cardloom.goblin.check.words import BOOL_LITERALS
from cardloom.goblin.eval.values import number_text
from cardloom.goblin.limits import MAX_MM, MAX_UNITS
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree


class Size(NamedTuple):
    width_mm: float
    height_mm: float
    extension: bool = False


SIZES: Final = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "american": Size(56.0, 87.0),
    "tarot": Size(70.0, 120.0),
    "square": Size(70.0, 70.0),
    "mini": Size(44.0, 63.5),
    "domino": Size(44.45, 88.9),
    "trading": Size(63.0, 88.0, extension=True),
    "euro": Size(59.0, 92.0, extension=True),
    "japanese": Size(59.0, 86.0, extension=True),
    "mini_us": Size(41.0, 63.0, extension=True),
    "mini_euro": Size(44.0, 68.0, extension=True),
    "jumbo": Size(88.9, 139.7, extension=True),
}
SIDES: Final = ("width_mm", "height_mm")
GRID_PROPERTIES: Final = ("size", *SIDES, "landscape", "x_units", "y_units")
ANY_GRID: Final = Grid(1.0, 1.0, 1.0, 1.0)
"""For checking shapes whose Card is unknown or wrong."""


def read_grid(given: Mapping[str, tree.Setting], report: Report) -> Grid:
    size = _size(given, report)
    landscape = (
        "landscape" in given and one_word(given["landscape"], BOOL_LITERALS, report) == "true"
    )
    across = positive_number(given["x_units"], report, 0, MAX_UNITS) if "x_units" in given else None
    setting = given.get("y_units")
    is_auto = setting is None or is_word(setting.value, "auto")
    down = positive_number(setting, report, 0, MAX_UNITS) if setting and not is_auto else None
    if not (size and across):
        return ANY_GRID
    width_mm, height_mm = reversed(size[:2]) if landscape else size[:2]
    # In hundredths of a millimetre, so that poker with 20 units is exactly 28 high.
    square = across * round(height_mm * 100) / round(width_mm * 100)
    if setting and down and down != square:
        message = "the units are not square, so everything drawn will be stretched"
        fix = f"write `y_units: auto`, which is {number_text(round(square, 2))}"
        report.add("W003", setting.value.span, message, fix)
    return Grid(width_mm, height_mm, across, down or square)


def _in_millimetres(side: tree.Setting) -> tree.Setting:
    if not isinstance(side.value, tree.Length):
        return side
    return side._replace(value=tree.Number(side.value.span, round(side.value.millimetres, 2)))


def _size(given: Mapping[str, tree.Setting], report: Report) -> Size | None:
    sides = [_in_millimetres(given[side]) for side in SIDES if side in given]
    if "size" not in given:
        lengths = [positive_number(side, report, 2, MAX_MM) or 0.0 for side in sides]
        if len(sides) == 1:
            message, fix = "`width_mm` and `height_mm` go together", "give both, or a `size`"
            report.add("E008", sides[0].name.span, message, fix)
        return Size(lengths[0], lengths[1]) if len(lengths) == 2 and all(lengths) else None
    if sides:
        first = min(side.name for side in sides)
        message = f"`{first.text}` cannot be given with `size`"
        report.add("E008", first.span, message, "keep either `size` or the two lengths")
    word = one_word(given["size"], SIZES, report)
    if word and SIZES[word].extension:
        report.extension(f"the size `{word}`", given["size"].value.span)
    return SIZES[word] if word else None
