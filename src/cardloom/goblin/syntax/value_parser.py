"""Tokens to expressions, by precedence climbing."""

from __future__ import annotations

import math
import re
from typing import Final

from cardloom.deck.problems import did_you_mean
from cardloom.goblin.limits import MAX_NESTING
from cardloom.goblin.messages import listed, quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.cursor import ParseError, TokenCursor
from cardloom.goblin.syntax.hints import number_habit
from cardloom.goblin.syntax.lexer import NAME, Token

_OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _MINUS = range(1, 8)
_STRENGTH: Final = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), _COMPARE),
    **dict.fromkeys("+-", _SUM),
    **dict.fromkeys("*/%", _PRODUCT),
}
UNITS: Final = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72}
"""In millimetres."""
_MAX_PADDING = 64
ESCAPES: Final = {"\\n": "\n", "\\\\": "\\", "[[": "["}
_STRING_PART = re.compile(rf"[^\\[]+|\\.?|\[\[|\[({NAME})(?::0([1-9][0-9]?))?\]|\[[^][]*\]?")


def parse_value(cursor: TokenCursor, report: Report) -> tree.Expr:
    return _ValueParser(cursor, report).expression()


def parse_values(cursor: TokenCursor, report: Report) -> list[tree.Expr]:
    """One value, or several with commas between them."""
    values = [parse_value(cursor, report)]
    while cursor.skip(","):
        values.append(parse_value(cursor, report))
    return values


def parse_string(token: Token) -> tree.String:
    parts: list[str | tree.Ref] = []
    for match in _STRING_PART.finditer(token.text, 1, len(token.text) - 1):
        text = match[0]
        if text in ESCAPES or text[0] not in "\\[":
            parts.append(ESCAPES.get(text, text))
            continue
        span = token.span._replace(column=token.span.column + match.start(), length=len(text))
        padding = int(match[2] or 0)
        if text[0] == "\\":
            fix = 'write `\\n` for a line break or `\\\\` for a backslash; text cannot hold `"`'
            raise ParseError(span, f"{quoted(text)} is not an escape", fix)
        if not match[1] or padding > _MAX_PADDING:
            fix = "write `[name]`, `[name:03]` to pad a number, or `[[` for a plain bracket"
            raise ParseError(span, f"{quoted(text)} does not insert a value", fix)
        parts.append(tree.Ref(span, match[1], padding))
    return tree.String(token.span, tuple(parts))


class _ValueParser:
    def __init__(self, cursor: TokenCursor, report: Report) -> None:
        self.cursor = cursor
        self.report = report
        self.depth = 0

    def expression(self, weakest: int = _OR) -> tree.Expr:
        """Read as far as operators at least as strong as `weakest` go."""
        if self.depth > MAX_NESTING:
            message = f"this value is nested more than {MAX_NESTING} levels deep"
            raise ParseError(self.cursor.next.span, message, "move parts of it into lets")
        self.depth += 1
        value = self._operations(weakest)
        self.depth -= 1
        return value

    def _operations(self, weakest: int) -> tree.Expr:
        cursor = self.cursor
        start = cursor.next.span
        left = self._operand(weakest)
        while (strength := _STRENGTH.get(cursor.next.kind, 0)) >= weakest:
            operator = cursor.take().kind
            operands = (left, self._operations(strength + 1))
            left = tree.Operation(cursor.since(start), operator, operands)
            if strength == _COMPARE == _STRENGTH.get(cursor.next.kind):
                fix = "join two comparisons with `and`"
                raise ParseError(cursor.next.span, "comparisons cannot be chained", fix)
        if cursor.next.kind == "=":
            raise ParseError(cursor.next.span, "`=` does not compare", "write `==`")
        return left

    def _operand(self, weakest: int) -> tree.Expr:
        cursor = self.cursor
        start = cursor.next.span
        if cursor.next.kind == "-" or (cursor.next.kind == "not" and weakest <= _NOT):
            operator = cursor.take().kind
            operand = self.expression(_MINUS if operator == "-" else _NOT)
            return tree.Operation(cursor.since(start), operator, (operand,))
        if cursor.skip("("):
            inner = self.expression()
            cursor.expect(")")
            return inner
        if cursor.skip("if"):
            fix = "write `if CONDITION then VALUE else VALUE`"
            condition = self.expression()
            cursor.expect("then", fix)
            then = self.expression()
            cursor.expect("else", fix)
            otherwise = self.expression()
            return tree.Conditional(cursor.since(start), condition, then, otherwise)
        return self._named() if cursor.next.kind == "name" else self._literal()

    def _named(self) -> tree.Expr:
        cursor = self.cursor
        name = cursor.name()
        if cursor.skip("."):
            case = cursor.name("a case")
            return tree.Case(cursor.since(name.span), name, case)
        if not cursor.skip("("):
            return name
        arguments = [] if cursor.next.kind == ")" else [self.expression()]
        while cursor.skip(","):
            arguments.append(self.expression())
        cursor.expect(")")
        self.report.extension(f"the function `{name.text}`", name.span)
        return tree.Apply(cursor.since(name.span), name, tuple(arguments))

    def _literal(self) -> tree.Expr:
        kind, text, span = self.cursor.next
        if kind == "string":
            return parse_string(self.cursor.take())
        if kind not in ("number", "color", "ref"):
            commented = kind == "end" and "#" in span.source_line[span.column - 1 :]
            fix = "a colour has exactly six hex digits; any other `#` starts a comment"
            raise self.cursor.unexpected("a value", fix if commented else number_habit(span))
        self.cursor.take()
        if kind == "color":
            return tree.ColorLiteral(span, text.lower())
        if kind == "ref":
            return tree.Ref(span, text[1:-1])
        if math.isinf(float(text)):
            raise ParseError(span, "this number is too large", "keep it under 309 digits")
        return self._with_unit(tree.Number(span, float(text)))

    def _with_unit(self, number: tree.Number) -> tree.Expr:
        kind, unit, span = self.cursor.next
        if kind != "name" or span.line != number.span.line:
            return number
        if unit in UNITS:
            self.cursor.take()
            whole = self.cursor.since(number.span)
            self.report.extension("a length with a unit", whole)
            if math.isinf(number.value * UNITS[unit]):
                raise ParseError(whole, "this length is too large", "use a smaller number")
            return tree.Length(whole, number.value * UNITS[unit])
        if span.column == number.span.column + number.span.length and unit.isalpha():
            fix = number_habit(span) or did_you_mean(unit, UNITS, f"use {listed(UNITS)}")
            raise ParseError(span, f"{quoted(unit)} is not a unit", fix)
        return number
