"""The smallest edit of a script that gives a shape's property another value."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from cardloom.deck.properties import Property, Takes, properties
from cardloom.deck.shapes import SHAPES, Shape
from cardloom.goblin.check.properties import is_word
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.check.shapes import NOT_LENGTHS, length_words
from cardloom.goblin.editor.script_text import (
    ScriptEditError,
    ScriptFiles,
    TextEdit,
    number_literal,
)
from cardloom.goblin.editor.tracing import FaceTrace, Traced
from cardloom.goblin.eval.values import BOOL, NUMBER
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.value_parser import UNITS

_PRECISION_MM = 0.05
"""A length that is dragged gets the fewest decimals whose last is finer than this."""
_EXACT = 6


class Reach(Enum):
    """How far from a shape's own lines an edit may go."""

    SHARED = "to the let, style or argument behind a value that has no constant term"
    SHARED_FIRST = "to those, even past a constant term"
    ARGUMENTS = "to the arguments of its template"
    OWN = "nowhere"


class Behind(NamedTuple):
    """The value that a property comes down to, on one card."""

    expr: tree.Expr
    site: Site
    via: tuple[str, ...] = ()
    """What was followed to reach it, in words."""
    cases: tuple[str, ...] = ()
    """The conditions on which it is used, in words."""
    replaced: str = ""
    """The formula that an edit has put a fixed value in place of."""


def declared(shape: Traced) -> dict[str, Property]:
    assert isinstance(shape.node, tree.Draw)
    return properties(SHAPES[shape.node.name.text])


class ValueEditor:
    """Gathers the edits of one gesture."""

    def __init__(self, files: ScriptFiles, trace: FaceTrace, reach: Reach) -> None:
        self._files, self._trace, self._reach = files, trace, reach
        self.edits: list[TextEdit] = []
        self.changed: list[Behind] = []

    def set_number(
        self, traced: Traced, shape: Shape, name: str, wanted: float, *, exact: bool = False
    ) -> None:
        """Change a constant term, or add one. Unless `exact`, the number is rounded."""
        current: Any = getattr(shape, name)
        setting = traced.settings.get(name)
        decimals = _EXACT if exact else 3 if name in NOT_LENGTHS else self._decimals(None, name)
        if current is not None and not round(wanted - current, decimals):
            return
        if setting is None or current is None:
            self.set_formula(traced, name, number_literal(wanted, decimals))
            return
        by = wanted - current
        if name == "x" and is_word(setting.value, "middle"):
            # `middle` stands alone, and also centres the pivot.
            self.set_formula(traced, name, "half" + _signed(by, decimals))
            self.set_formula(traced, "pivot", vars(shape)["pivot"])
            return
        start = self._start(traced, setting)
        if found := next(self._constants(start, 1), None):
            term, sign = found
            edit = self._shifted(term, sign * by, name, decimals)
        else:
            term = self._chosen(start)
            end = self._files.at(term.expr.span).extent(term.expr)[1]
            edit = TextEdit(term.expr.span.file, end, end, _signed(by, decimals))
        self._add(traced, setting, term, edit)

    def set_literal(self, traced: Traced, name: str, literal: str) -> None:
        """Replace the value that the property comes down to."""
        setting, found = traced.settings.get(name), self.behind(traced, name)
        if setting and found:
            file = self._files.at(found.expr.span)
            if not is_plain(found.expr):
                found = found._replace(replaced=file.source(found.expr))
            self._add(traced, setting, found, file.replacing(found.expr, literal))
        else:
            self.set_formula(traced, name, literal)

    def set_formula(self, traced: Traced, name: str, formula: str) -> None:
        """Replace the shape's own value whole, or give it one."""
        file, setting = self._files.at(traced.span), traced.settings.get(name)
        if setting and not setting.from_style:
            self.edits.append(file.replacing(setting.value, formula))
            return
        assert isinstance(traced.node, tree.Draw)
        head = traced.span.line
        own = [each.name.span.line for each in traced.node.settings]
        starts = (line.tokens[0].span.line for line in file.statements[head].children)
        before = [line for line in starts if own and line <= max(own)]
        after = file.last_line(before[-1]) if before else head
        self.edits.append(file.inserting(after, [f"{file.inner_margin(head)}{name}: {formula}"]))

    def reset(self, traced: Traced, name: str) -> None:
        """Remove the shape's own value, so that its style's or the default is used."""
        setting = traced.settings.get(name)
        if setting is None or setting.from_style:
            return
        if setting.name.span == setting.value.span:
            raise ScriptEditError(
                f"`{name}` is one of several values on its line; give it a number"
            )
        file, line = self._files.at(traced.span), setting.name.span.line
        start, end = file.start(setting.name.span), file.extent(setting.value)[1]
        while (closing := file.token(end)) and closing.kind == ")":
            end = file.end(closing.span)
        before, after, following = file.token(start, -1), file.token(end), file.token(end, 1)
        if before and before.kind == ",":
            self.edits.append(TextEdit(file.name, file.start(before.span), end, ""))
        elif after and following and after.kind == ",":
            self.edits.append(TextEdit(file.name, start, file.start(following.span), ""))
        elif comment := re.match(r"[ \t]*(?=#)", file.text[end:]):
            self.edits.append(TextEdit(file.name, start, end + comment.end(), ""))
        else:
            self.edits.append(file.deleting(line, file.last_line(line)))

    def behind(self, traced: Traced, name: str) -> Behind | None:
        """None if the script does not give the property."""
        if name not in traced.settings:
            return None
        found = self._chosen(self._start(traced, traced.settings[name]))
        while further := self._followed(found):
            found = self._chosen(further)
        return found

    def _start(self, traced: Traced, setting: tree.Setting) -> Behind:
        grid = self._trace.plan.grid
        is_down = declared(traced)[setting.name.text].takes is Takes.DOWN
        words = length_words(grid.y_units if is_down else grid.x_units)
        site = self._trace.card_site if setting.from_style else traced.site
        site = site._replace(words=words, axis="down" if is_down else "across")
        styles = self._trace.symbols.styles.items() if setting.from_style and self._shares else ()
        own = setting._replace(from_style=False)
        via = tuple(f"the style `{name}`" for name, style in styles if own in style.settings)
        return Behind(setting.value, site, via)

    @property
    def _shares(self) -> bool:
        return self._reach in (Reach.SHARED, Reach.SHARED_FIRST)

    def _chosen(self, value: Behind) -> Behind:
        """The branch that this card takes."""
        case = ""
        while isinstance(expr := value.expr, tree.Conditional):
            holds = self._trace.value(expr.condition, BOOL, value.site)
            condition = self._files.at(expr.span).source(expr.condition)
            if holds:
                case = f"where `{condition}`"
            else:
                case = "that take its last `else`" if case else f"where `{condition}` is false"
            value = value._replace(expr=expr.then if holds else expr.otherwise)
        return value._replace(cases=(*value.cases, case)) if case else value

    def _followed(self, value: Behind) -> Behind | None:
        if not isinstance(value.expr, tree.Ref) or self._reach is Reach.OWN:
            return None
        name = value.expr.name
        binding = value.site.scope.find(name)
        if not (binding and binding.let and binding.site):
            return None
        if binding.kind != "argument" and not self._shares:
            return None
        words = {"argument": f"the argument `{name}`", "default": f"the default of `{name}`"}
        via = words.get(binding.kind, f"`let {name}`")
        return Behind(binding.let.value, binding.site, (*value.via, via), value.cases)

    def _constants(self, value: Behind, sign: int) -> Iterator[tuple[Behind, int]]:
        """The numbers that are added into a value, each with its sign, the best to change first."""
        terms = list(self._terms(value, sign))
        own = [(term, sign) for term, sign in reversed(terms) if _literal(term.expr)]
        if self._reach is not Reach.SHARED_FIRST:
            yield from own
        for term, its_sign in terms:
            if further := self._followed(term):
                yield from self._constants(further, its_sign)
        yield from own

    def _terms(self, value: Behind, sign: int) -> Iterator[tuple[Behind, int]]:
        value = self._chosen(value)
        expr = value.expr
        if isinstance(expr, tree.Operation) and expr.operator in "+-" and not _literal(expr):
            *first, last = expr.operands
            for each in first:
                yield from self._terms(value._replace(expr=each), sign)
            yield from self._terms(
                value._replace(expr=last), -sign if expr.operator == "-" else sign
            )
        else:
            yield value, sign

    def _shifted(self, term: Behind, by: float, name: str, decimals: int) -> TextEdit:
        """A number with `by` grid units added, in the unit that it is written in."""
        file, literal = self._files.at(term.expr.span), _literal(term.expr)
        assert literal
        written = file.source(literal)
        unit = written.lstrip("0123456789.")
        number = float(written.removesuffix(unit)) * (1 if literal is term.expr else -1)
        if unit:
            one = tree.Length(literal.span, UNITS[unit.strip()])
            by /= self._trace.value(one, NUMBER, term.site)
            decimals = decimals if decimals == _EXACT else self._decimals(one.millimetres, name)
        start, end = file.extent(term.expr)
        operator, before = file.token(start, -1), file.token(start, -2)
        if not (operator and before and operator.kind in ("+", "-")):
            return TextEdit(file.name, start, end, number_literal(number + by, decimals) + unit)
        added = round((number + by) * (-1 if operator.kind == "-" else 1), decimals)
        if not added and before.span.line == literal.span.line:
            return TextEdit(file.name, file.end(before.span), end, "")
        space = file.text[file.end(operator.span) : start]
        text = f"{'-' if added < 0 else '+'}{space}{number_literal(abs(added), decimals)}{unit}"
        return TextEdit(file.name, file.start(operator.span), end, text)

    def _decimals(self, unit_mm: float | None, name: str) -> int:
        grid = self._trace.plan.grid
        is_down = name in ("y", "to_y", "height")
        own_mm = grid.height_mm / grid.y_units if is_down else grid.width_mm / grid.x_units
        return max(0, math.ceil(math.log10((unit_mm or own_mm) / _PRECISION_MM)))

    def _add(self, traced: Traced, setting: tree.Setting, value: Behind, edit: TextEdit) -> None:
        self.changed.append(value)
        if setting.from_style and not self._shares:
            formula = self._files.at(setting.value.span).source(setting.value, edit)
            self.set_formula(traced, setting.name.text, formula)
        else:
            self.edits.append(edit)


def is_plain(expr: tree.Expr) -> bool:
    """Whether it is written out, and not worked out."""
    if isinstance(expr, tree.String):
        return expr.literal is not None
    return bool(_literal(expr)) or isinstance(expr, tree.ColorLiteral | tree.Name)


def _literal(expr: tree.Expr) -> tree.Number | tree.Length | None:
    """The number, if that is all there is but for a minus."""
    if isinstance(expr, tree.Operation) and expr.operator == "-" and len(expr.operands) == 1:
        expr = expr.operands[0]
    return expr if isinstance(expr, tree.Number | tree.Length) else None


def _signed(number: float, decimals: int) -> str:
    return f" {'-' if number < 0 else '+'} {number_literal(abs(number), decimals)}"
