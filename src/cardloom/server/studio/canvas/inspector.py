"""A shape's properties for the inspector, from their declarations, and its edits of them."""

from __future__ import annotations

import math
import re

from cardloom.deck.properties import Property, Takes
from cardloom.goblin.check.shapes import NOT_LENGTHS
from cardloom.goblin.editor.script_text import ScriptEditError, number_literal, string_literal
from cardloom.goblin.editor.tracing import Traced
from cardloom.goblin.editor.value_edits import Reach, ValueEditor, declared, is_plain
from cardloom.goblin.eval.values import NUMBER
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.value_parser import UNITS
from cardloom.server.studio.canvas.layout import FaceLayout, Located
from cardloom.server.studio.canvas.new_shapes import column_formula
from cardloom.server.studio.canvas.protocol import Control, PropertyState, SetProperty

_BY_NAME: dict[str, Control] = {"src": "picture", "fallback": "picture", "code": "icon"}
_SHARES = ("opacity", "shadow_opacity", "focus_x", "focus_y", "inner")
_BY_TYPE: dict[Takes, Control] = {
    Takes.BOOL: "switch",
    Takes.COLOR: "color",
    Takes.PAINT: "color",
    Takes.WORD: "choice",
    Takes.FONT: "font",
    Takes.TEXT: "text",
    Takes.MARKUP: "text",
}
_COLUMN_TYPES = {"number": "Number", "share": "Number", "switch": "Bool", "color": "Color"}
_STEPS = {"rotate": 1.0, "gradient_angle": 15.0, "sides": 1.0, "line_height": 0.05}
_UNIT_STEPS = {"mm": 0.5, "cm": 0.05, "in": 0.025, "pt": 0.5}


def control_of(declaration: Property) -> Control:
    if declaration.name in _SHARES:
        return "share"
    return _BY_NAME.get(declaration.name) or _BY_TYPE.get(declaration.takes, "number")


def property_states(layout: FaceLayout, located: Located, reach: Reach) -> list[PropertyState]:
    editor = ValueEditor(layout.revision.files, layout.trace, reach)
    return [_state(layout, located, each, editor) for each in declared(located.traced).values()]


def _state(
    layout: FaceLayout, located: Located, declaration: Property, editor: ValueEditor
) -> PropertyState:
    name, control, traced = declaration.name, control_of(declaration), located.traced
    setting, behind = traced.settings.get(name), editor.behind(traced, name)
    value = getattr(located.shape, name)
    unit, size = _unit(layout, traced, name)
    step = _STEPS.get(name, 0.05 if name in NOT_LENGTHS else _length_step(layout))
    formula = layout.revision.files.at(setting.value.span).source(setting.value) if setting else ""
    columns = _columns(layout, control)
    read = re.fullmatch(r'\[(\w+)\]|"(?:asset:|icon:)?\[(\w+)\]"', formula)
    column = (read[1] or read[2]) if read else ""
    binding = traced.site.scope.find(column)
    column = column if binding and binding.kind == "column" else ""
    if behind and control == "text" and isinstance(behind.expr, tree.String):
        value = value if behind.expr.literal is None else behind.expr.literal
    origin = ""
    if behind and (behind.via or behind.cases):
        origin = " ".join([*(f"in {each}" for each in behind.via[-1:]), *_for(behind.cases)])
    elif behind and not column and not is_plain(behind.expr):
        origin = f"`{formula}`"
    return PropertyState(
        name=name,
        control=control,
        doc=declaration.doc,
        words=list(declaration.words),
        columns=columns,
        can_be_none=declaration.takes is Takes.PAINT,
        value=round(value / size, 4) if isinstance(value, float) else value,
        unit=unit,
        measure="" if unit or control != "number" else _measure(located, declaration),
        step=_UNIT_STEPS.get(unit, step),
        formula=formula,
        column=column,
        origin=origin,
        is_worked_out=bool(behind and not column and not is_plain(behind.expr)),
        removable=bool(setting and not setting.from_style and not declaration.required),
    )


def _measure(located: Located, declaration: Property) -> str:
    name, value = declaration.name, getattr(located.shape, declaration.name)
    if name in ("rotate", "gradient_angle"):
        return "°"
    if not value or name in NOT_LENGTHS or declaration.takes is Takes.LITERAL:
        return ""
    mm = value * located.outer.stretch[declaration.takes is Takes.DOWN]
    if name.endswith("size") and located.piece.text:
        return f"= {number_literal(mm / UNITS['pt'], 1)} pt"
    return f"= {number_literal(mm, 1)} mm"


def _for(cases: tuple[str, ...]) -> list[str]:
    return [f"for cards {' and '.join(cases)}"] if cases else []


def _length_step(layout: FaceLayout) -> float:
    return float(10 ** round(math.log10(0.25 / layout.to_mm.a)))


def _unit(layout: FaceLayout, traced: Traced, name: str) -> tuple[str, float]:
    """The unit that a property is written in, if any, and its size in the grid's units."""
    behind = ValueEditor(layout.revision.files, layout.trace, Reach.SHARED).behind(traced, name)
    if not (behind and isinstance(behind.expr, tree.Length)):
        return "", 1.0
    unit = layout.revision.files.at(behind.expr.span).source(behind.expr)[-2:]
    one = behind.expr._replace(millimetres=UNITS[unit])
    return unit, layout.trace.value(one, NUMBER, behind.site)


def _columns(layout: FaceLayout, control: Control) -> list[str]:
    columns = layout.trace.symbols.columns.get(layout.trace.plan.sheet, {})
    wanted = _COLUMN_TYPES.get(control)
    unfit = ("Bool", "Color") if control == "text" else ("Bool", "Color", "Number")
    return [
        name
        for name, (field, kind) in columns.items()
        if not field.virtual and (kind.name == wanted if wanted else kind.name not in unfit)
    ]


def set_property(layout: FaceLayout, editor: ValueEditor, gesture: SetProperty) -> None:
    """Shapes that lack the property are left alone."""
    name, value = gesture.name, gesture.value
    chosen = [each for each in map(layout.shape, gesture.ids) if name in declared(each.traced)]
    if not chosen:
        raise ScriptEditError(f"this shape has no `{name}`")
    for located in chosen:
        traced = located.traced
        declaration = declared(traced)[name]
        if gesture.to == "default":
            editor.reset(traced, name)
        elif gesture.to == "column":
            editor.set_formula(traced, name, column_formula(layout, str(value), name))
        elif gesture.to == "formula":
            editor.set_formula(traced, name, _one_value(str(value)))
        elif isinstance(value, bool | str):
            editor.set_literal(traced, name, _literal(declaration, value))
        elif _reads_column(traced, name) or control_of(declaration) not in ("number", "share"):
            editor.set_formula(traced, name, number_literal(value))
        else:
            # The page shows the unit of the last shape.
            size = _unit(layout, chosen[-1].traced, name)[1]
            editor.set_number(traced, located.shape, name, value * size, exact=True)


def _reads_column(traced: Traced, name: str) -> bool:
    setting = traced.settings.get(name)
    if not (setting and isinstance(setting.value, tree.Ref)):
        return False
    binding = traced.site.scope.find(setting.value.name)
    return bool(binding and binding.kind == "column")


def _one_value(formula: str) -> str:
    """A comment or another property would take in, or add to, the rest of the line."""
    bare = re.sub(r'"[^"]*"|#[0-9A-Fa-f]{6}\b', "0", formula)
    if not formula.strip() or re.search(r"[#:]", bare) or re.search(r"[\r\n]", formula):
        raise ScriptEditError('write one value on one line, such as `half + 1` or `"[name]!"`')
    return formula.strip()


def _literal(declaration: Property, value: bool | str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if control_of(declaration) in ("color", "choice") or value in declaration.words:
        return _one_value(value)
    return string_literal(value)
