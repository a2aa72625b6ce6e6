"""Checks a shape against the table in `deck.shapes`, and turns it into code."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Final, NamedTuple

from cardloom.deck import shapes
from cardloom.deck.cards import Grid
from cardloom.deck.properties import Property, Takes, properties
from cardloom.goblin import limits
from cardloom.goblin.check import contents
from cardloom.goblin.check.choices import positive_code, word_code
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.properties import is_word, match_settings
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.eval.code import UNKNOWN, Code, constant
from cardloom.goblin.eval.runtime import Finding, Frame, Paint, Run
from cardloom.goblin.eval.shown import shown
from cardloom.goblin.eval.values import BOOL, COLOR, NUMBER, TEXT
from cardloom.goblin.syntax import markup, tree

PIVOT_SPELLINGS: Final = {
    **{pivot: pivot for pivot in shapes.PIVOTS},
    **{"_".join(reversed(pivot.split("_"))): pivot for pivot in shapes.PIVOTS},
    "center": "center_center",
    "left": "top_left",
    "middle": "top_center",
    "right": "top_right",
}
_EXTENSION_WORDS: Final = ("justify", "geist_bold", "geist_italic", "geist_bold_italic")
NOT_LENGTHS: Final = (
    *("rotate", "gradient_angle", "opacity", "shadow_opacity"),
    *("sides", "inner", "scale", "zoom", "focus_x", "focus_y"),
)
_NONE: Final = {"none": constant(COLOR, None)}


class ShapeContext(NamedTuple):
    """What a shape needs to know of the Card that it is drawn for."""

    expressions: Expressions
    grid: Grid
    aliases: Mapping[str, Code]
    loops: Collection[str]
    site: Site
    """Outside any template, which is where a style's values are read."""


def compile_shape(
    node: tree.Draw, site: Site, context: ShapeContext, children: Paint | None, *, in_flow: bool
) -> Paint:
    """`in_flow` says that it is directly in a Row or a Column."""
    shape = _ShapeCompiler(node, site, context, in_flow)
    runs, build = list(shape.dynamic.values()), shape.build
    steps, span = shape.steps, node.name.span

    def paint(frame: Frame, painted: list[shapes.Shape]) -> None:
        frame.budget.spend(steps, span)
        # This is evaluation's innermost loop, and a comprehension is a call in Python 3.11.
        values = []
        for run in runs:
            values.append(run(frame))  # noqa: PERF401
        inside: list[shapes.Shape] = []
        if children:
            children(frame, inside)
            key = (shape, *values, *map(id, inside))
        else:
            key = (shape, *values)
        cached = frame.interned.get(key)
        built, warnings = cached or build(values, inside)
        if cached is None:
            frame.budget.spend(_typesetting_steps(built), span)
            frame.interned[key] = built, warnings
        painted.append(built)
        for warning in warnings:
            frame.warnings[warning] = None

    return paint


@lru_cache(maxsize=64)
def length_words(full: float) -> Mapping[str, Code]:
    """The bare words of a length, along an axis of `full` units."""
    return {"full": constant(NUMBER, full), "half": constant(NUMBER, full / 2)}


def _typesetting_steps(shape: shapes.Shape) -> int:
    steps = limits.NEW_SHAPE_STEPS
    if isinstance(shape, shapes.Lettering):
        steps += limits.LETTER_STEPS * len(shape.text)
    elif isinstance(shape, shapes.FreePath):
        steps += limits.LETTER_STEPS * len(shape.points)
    elif isinstance(shape, shapes.Qr):
        steps += limits.QR_CHARACTER_STEPS * len(shape.data)
    return steps


def _has(node: tree.Draw, name: str) -> bool:
    return any(setting.name.text == name for setting in node.settings)


class _ShapeCompiler:
    def __init__(self, node: tree.Draw, site: Site, context: ShapeContext, in_flow: bool) -> None:
        self.node, self.site, self.context, self.in_flow = node, site, context, in_flow
        self.kind = shapes.SHAPES[node.name.text]
        self.fixed: dict[str, Any] = {"x": 0.0, "y": 0.0} if in_flow else {}
        self.dynamic: dict[str, Run] = {}
        self.steps = limits.SHAPE_STEPS
        self.content_span = node.name.span
        self.inputs: tuple[str, ...] = ()
        self.styled_by = ""
        self.is_literal = False
        self.origins: dict[tuple[str, ...], shapes.Origin] = {}
        self.unknown_icons = contents.UnknownIcons(context.expressions.names)

        table = properties(self.kind)
        if "color" in table and table["color"].required and _has(node, "stroke"):
            self.fixed["color"] = None
        required = [name for name in table if table[name].required and name not in self.fixed]
        symbols, report = context.expressions.symbols, site.report
        given = match_settings(
            node.name, node.settings, table, required, "property", symbols, report
        )
        if self.kind.extension:
            report.extension(f"the shape `{node.name.text}`", node.name.span)
        for name, setting in given.items():
            if table[name].extension and not self.kind.extension:
                report.extension(f"the property `{name}`", setting.name.span)
            self.site = context.site if setting.from_style else site
            code = self._property(table[name], setting)
            code = contents.checked(table[name], code, setting.value.span, report)
            if code.is_constant:
                self.fixed[name] = code.value
            else:
                self.dynamic[name] = code.run
                self.steps += code.steps
                columns = (each for each in code.inputs if each not in context.loops)
                self.styled_by = self.styled_by or next(columns, "")
        self.centred = "x" in given and self._is_centred(given["x"])

    def _is_centred(self, setting: tree.Setting) -> bool:
        can_be = setting.name.text == "x" and self.kind in (shapes.Text, shapes.Icon)
        return can_be and is_word(setting.value, "middle")

    def _property(self, declared: Property, setting: tree.Setting) -> Code:
        site, value, subject = self.site, setting.value, f"`{declared.name}`"
        typed = self.context.expressions.typed
        match declared.takes:
            case Takes.NUMBER:
                site = site._replace(axis=None) if declared.name in NOT_LENGTHS else site
                return typed(value, NUMBER, site, subject)
            case Takes.ACROSS:
                return self._length(declared, setting, self.context.grid.x_units)
            case Takes.DOWN:
                return self._length(declared, setting, self.context.grid.y_units)
            case Takes.LITERAL:
                return positive_code(setting, site, self.context.expressions)
            case Takes.BOOL:
                return typed(value, BOOL, site, subject)
            case Takes.COLOR:
                return typed(value, COLOR, site, subject)
            case Takes.PAINT:
                return typed(value, COLOR, site._replace(words=_NONE), subject)
            case Takes.TEXT | Takes.MARKUP:
                return self._content(declared, value)
            case Takes.FONT if not isinstance(value, tree.Name | tree.Number | tree.ColorLiteral):
                return self._font(declared, value)
            case _:
                return self._word(declared, setting)

    def _length(self, declared: Property, setting: tree.Setting, full: float) -> Code:
        words, value = length_words(full), setting.value
        if self._is_centred(setting):
            return words["half"]
        has_own_size = self.kind is shapes.Image or self.in_flow
        if declared.may_be_auto and has_own_size and is_word(value, "auto"):
            if any(self.fixed.get(side, 0) is None for side in ("width", "height")):
                message = "`width` and `height` cannot both be `auto`"
                self.site.report.add("E008", value.span, message, "give one of them a number")
            return constant(NUMBER, None)
        if declared.may_be_auto and is_word(value, "auto"):
            message = "a TextBox can have `height: auto` only directly in a Row or a Column"
            self.site.report.add(
                "E007", value.span, message, "give a number, or put it in a Column"
            )
            return UNKNOWN
        is_down = declared.takes is Takes.DOWN
        site = Site(self.site.scope, self.site.report, words, "down" if is_down else "across")
        return self.context.expressions.typed(value, NUMBER, site, f"`{declared.name}`")

    def _word(self, declared: Property, setting: tree.Setting) -> Code:
        words = PIVOT_SPELLINGS if declared.name == "pivot" else {w: w for w in declared.words}
        code = word_code(setting, words, self.site, self.context.expressions)
        if code.is_constant and code.value in _EXTENSION_WORDS:
            self.site.report.extension(f"`{declared.name}: {code.value}`", setting.value.span)
        return code

    def _font(self, declared: Property, value: tree.Expr) -> Code:
        self.site.report.extension("a font named by Text", value.span)
        site = self.site._replace(words={word: constant(TEXT, word) for word in declared.words})
        name = self.context.expressions.text(value, site, "`font`")
        return Code(
            TEXT, lambda f: shown(name.run(f)).strip() or declared.default, steps=name.steps
        )

    def _content(self, declared: Property, value: tree.Expr) -> Code:
        expressions = self.context.expressions
        code = expressions.text(value, self.site, f"`{declared.name}`")
        is_main = declared.required
        if is_main:
            self.content_span, self.inputs = value.span, code.inputs
        one_line = self.kind is shapes.Text
        if isinstance(value, tree.String) and (text := value.literal) is not None:
            self.is_literal |= is_main
            report = self.site.report
            contents.check_literal(
                declared.name, text, value.span, expressions.names, report, one_line=one_line
            )
        if declared.takes is Takes.TEXT and (expressions.phrases or expressions.symbols.keywords):
            return contents.translated_name(declared.name, code, expressions.names)
        if declared.takes is Takes.TEXT:
            return code
        literal = self.is_literal and not (code.is_constant and shown(code.value) != code.value)
        run = contents.expanding(
            code, value.span, self.context.aliases, literal=literal, one_line=one_line
        )
        return Code(TEXT, run, steps=code.steps)

    def build(
        self, values: list[Any], children: list[shapes.Shape]
    ) -> tuple[shapes.Shape, list[Finding]]:
        """Make the shape from its `dynamic` values; also return the warnings that it gives."""
        fields = self.fixed | dict(zip(self.dynamic, values, strict=True))
        names, inputs = self.context.expressions.names, self.inputs
        unknown: list[str] = []
        if self.centred:
            fields["pivot"] = fields.get("pivot", "top_left").split("_")[0] + "_center"
        if "text" in fields:
            fields["text"], computed, inputs = fields["text"]
            grid = self.context.grid
            scale = markup.TextScale(fields["size"], grid.width_mm / grid.x_units)
            fields["runs"], unknown = markup.read_runs(fields["text"], computed, names, scale)
            if "bullet" in fields:
                bullet = " ".join(fields["bullet"].splitlines())
                fields["bullet_runs"] = markup.read_runs(bullet, (), names, scale)[0]
        elif "code" in fields and not self.is_literal and not names.has_icon(fields["code"]):
            unknown = [fields["code"]]
        elif "data" in fields:
            level = fields.get("level", shapes.Qr.level)
            contents.check_qr(fields["data"], level, self.content_span, inputs)
        elif issubclass(self.kind, shapes.Container):
            fields["children"] = tuple(children)
        if inputs not in self.origins:
            columns = tuple(name for name in inputs if name not in self.context.loops)
            span, label = self.node.name.span, self.node.label
            self.origins[inputs] = shapes.Origin(span, label, columns, self.styled_by)
        warnings = [self.unknown_icons.warning(code, self.content_span, inputs) for code in unknown]
        fields["origin"] = self.origins[inputs]
        return self.kind.from_checked(fields), warnings
