"""The lines for a shape that is added by hand, sized for its card."""

from __future__ import annotations

import math
import re

from cardloom.deck.shapes import SHAPES
from cardloom.goblin.editor.script_text import ScriptEditError, number_literal, string_literal
from cardloom.goblin.syntax.parser import SHORTHANDS
from cardloom.server.studio.canvas.layout import FaceLayout
from cardloom.server.studio.canvas.protocol import AddShape
from cardloom.typeset.icons import ICON_NAMES

_LONG_TEXT = 28
_MAX_CELLS_SAMPLED = 200
_MARGIN = 0.08
_FILL = "#e0a544"
_SIZES = {
    "Rectangle": (0.4, 0.25),
    "Ellipse": (0.25, 0.25),
    "TextBox": (0.8, 0.3),
    "Image": (0.5, 0.5),
    "Line": (0.6, 0.0),
}
"""As shares of the card's shorter side."""


def cells_of(layout: FaceLayout, column: str) -> list[str]:
    """Some that are not blank."""
    sheet = layout.revision.rows.sheets.get(layout.trace.plan.sheet)
    rows = sheet.rows[:_MAX_CELLS_SAMPLED] if sheet else ()
    return [text for row in rows if (text := row.cells.get(column, "").strip())]


def column_formula(layout: FaceLayout, column: str, name: str) -> str:
    """How the property `name` reads a column. Cells may name pictures without a prefix."""
    cells = cells_of(layout, column)
    if name in ("src", "fallback") and not any(re.match("asset:|https?:", each) for each in cells):
        return f'"asset:[{column}]"'
    if name == "code" and not any(each in ICON_NAMES for each in cells):
        return f'"icon:[{column}]"'
    return f"[{column}]"


def for_column(layout: FaceLayout, column: str) -> tuple[str, str]:
    """The shape that suits a column, and the formula for what it shows."""
    kind = layout.trace.symbols.columns[layout.trace.plan.sheet][column][1].name
    if kind == "Bool":
        raise ScriptEditError(
            f"`{column}` is only true or false, so it has nothing to print; "
            f"put `If: [{column}]` over a shape in the script"
        )
    if kind == "Color":
        return "Rectangle", f"[{column}]"
    cells, names = cells_of(layout, column), layout.revision.rows.script.names
    pictures = [c for c in cells if names.has_asset(c.removeprefix("asset:")) or "://" in c]
    if len(pictures) * 2 > len(cells) and not re.search("name|title", column, re.IGNORECASE):
        return "Image", column_formula(layout, column, "src")
    icons = [c for c in cells if c in ICON_NAMES or f"icon:{c}" in ICON_NAMES]
    if kind == "Text" and len(icons) * 2 > len(cells):
        return "Icon", column_formula(layout, column, "code")
    is_long = any(len(each) > _LONG_TEXT or "\n" in each for each in cells)
    return "TextBox" if is_long else "Text", f"[{column}]"


def new_shape(layout: FaceLayout, gesture: AddShape, column: str) -> tuple[str, list[str]]:
    """Its first line and its properties. It is centred on the gesture's point."""
    kind, content = gesture.kind, string_literal(gesture.content) if gesture.content else ""
    if column:
        kind, content = for_column(layout, column)
    grid, unit = layout.card.grid, layout.to_mm
    side = min(grid.width_mm, grid.height_mm)
    decimals = max(0, math.ceil(math.log10(unit.a / 0.5)))

    def across(mm: float) -> str:
        return number_literal(mm / unit.a, decimals)

    def down(mm: float) -> str:
        return number_literal(mm / unit.d, decimals)

    width, height = (share * side for share in _SIZES.get(kind, (0.0, 0.0)))
    margin = _MARGIN * side if width else 0.0
    x = max(margin, min(gesture.at[0] - width / 2, grid.width_mm - width - margin))
    y = max(margin, min(gesture.at[1] - height / 2, grid.height_mm - height - margin))
    at = {"x": across(x), "y": down(y)}
    box = at | {"width": across(width), "height": down(height)}
    centred = at | {"pivot": "center"}
    ink = {"color": "white"} if gesture.on_dark else {}
    lines = {
        "Rectangle": box | {"color": content or _FILL},
        "Ellipse": box | {"color": _FILL},
        "Line": at | {"to_x": across(x + width), "to_y": down(y), "color": "black"} | ink,
        "Polygon": centred | {"size": across(side / 4), "sides": "6", "color": _FILL},
        "Text": centred | {"size": across(4.5)} | ink | {"text": content or '"Text"'},
        "TextBox": box | {"size": across(3.2)} | ink | {"text": content or '"Your words here."'},
        "Icon": centred | {"size": across(side / 6)} | ink | {"code": content or '"HEARTS"'},
        "Image": box | {"src": content or '""'},
        "Qr": centred | {"size": across(side / 3), "data": content or '"https://example.com"'},
    }
    if kind not in lines:
        raise ScriptEditError(f"a `{kind}` can only be added in the script")
    label = column.replace("_", " ").capitalize()
    is_brief = SHAPES[kind].extension or bool(layout.revision.rows.script.extensions)
    return f'{kind}: "{label}"' if label else f"{kind}:", _written(lines[kind], is_brief)


def _written(values: dict[str, str], is_brief: bool) -> list[str]:
    """A script that CardGoblin can read gets no shorthand, so that it still can."""
    lines = []
    for word, names in SHORTHANDS.items() if is_brief else ():
        if all(name in values for name in names):
            lines.append(f"{word}: {', '.join(values.pop(name) for name in names)}")
    return lines + [f"{name}: {value}" for name, value in values.items()]
