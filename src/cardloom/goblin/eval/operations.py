"""Builds the closures for expressions whose types have been checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite
from typing import Any

from cardloom.deck.problems import Span
from cardloom.goblin.eval.code import Chain, Code, Link, constant, derived, inputs_of
from cardloom.goblin.eval.formatted import FormattedText, join, restyled
from cardloom.goblin.eval.functions import ARITHMETIC, COMPARISONS, Function
from cardloom.goblin.eval.runtime import CellError, EvaluationError, Finding, Frame
from cardloom.goblin.eval.shown import ShownText, applied, joined, missing_from, shown, shown_as
from cardloom.goblin.eval.values import BOOL, NUMBER, TEXT, Type, number_text, value_text
from cardloom.goblin.messages import quoted

_MAX_LINKS = 64
"""Each operator copies the links before it."""


def cell(column: str, kind: Type) -> Code:
    def run(frame: Frame) -> Any:
        value = frame.record.values[column]
        if value is None:
            raise CellError(column)
        return value

    return Code(kind, run, (column,), column=column)


def cell_text(column: str) -> Code:
    return Code(TEXT, lambda frame: frame.record.texts[column], (column,))


def loop_variable(name: str, kind: Type) -> Code:
    return Code(kind, lambda frame: frame.loop[name], (name,))


def unary(operator: str, operand: Code) -> Code:
    run = operand.run
    if operator == "not":
        return derived(BOOL, lambda frame: not run(frame), [operand])
    return derived(NUMBER, lambda frame: -run(frame), [operand])


def binary(operator: str, left: Code, right: Code, span: Span) -> Code:
    first, second = left.run, right.run
    parts = [left, right]
    if operator == "and":
        return derived(BOOL, lambda frame: first(frame) and second(frame), parts)
    if operator == "or":
        return derived(BOOL, lambda frame: first(frame) or second(frame), parts)
    if compare := COMPARISONS.get(operator):
        return derived(BOOL, lambda frame: compare(first(frame), second(frame)), parts)
    return _arithmetic(operator, left, right, span)


def _arithmetic(operator: str, left: Code, right: Code, span: Span) -> Code:
    def failure(values: list[Any]) -> EvaluationError:
        a, b = values
        if operator in "/%" and not b:
            message, fix = "divides by zero", "test for 0 first, with `if`"
        else:
            message, fix = "is too large", "use smaller numbers"
        message = f"`{number_text(a)} {operator} {number_text(b)}` {message}"
        return EvaluationError(Finding("D008", message, fix, span, inputs_of([right, left])))

    return _chained((ARITHMETIC[operator], right.run, failure), [left, right])


def _chained(link: Link, parts: Sequence[Code]) -> Code:
    """`abs(a + b) + c` runs as a loop: Python is several times slower in deep calls."""
    left = parts[0]
    before = left.chain
    if before is None or before.run is not left.run or len(before.links) >= _MAX_LINKS:
        before = Chain(left.run, left.run, ())
    first, links = before.first, (*before.links, link)

    def run(frame: Frame) -> float:
        a: float = first(frame)
        for calculate, operand, fail in links:
            b = operand(frame) if operand else None
            try:
                result = calculate(a) if b is None else calculate(a, b)
            except (ZeroDivisionError, ValueError):
                raise fail([a] if b is None else [a, b]) from None
            if not isfinite(result):
                raise fail([a] if b is None else [a, b])
            a = result
        return a

    code = derived(NUMBER, run, parts)
    return code if code.is_constant else code._replace(chain=Chain(run, first, links))


def conditional(kind: Type, condition: Code, then: Code, otherwise: Code) -> Code:
    test, first, second = condition.run, then.run, otherwise.run
    parts = [then, otherwise, condition]
    return derived(kind, lambda frame: first(frame) if test(frame) else second(frame), parts)


def as_text(code: Code, padding: int = 0) -> Code:
    if code.type is not NUMBER:
        return code
    run = code.run
    return derived(TEXT, lambda frame: number_text(run(frame)).zfill(padding), [code])


def as_written(code: Code) -> Code:
    """Text that is never translated."""
    run = code.run
    return derived(TEXT, lambda frame: str(run(frame)), [code])


def printed_as(code: Code, change: Callable[[str], str]) -> Code:
    """Changes only what is printed, so keys and icons' codes stay; and not an untranslated text."""

    def run(frame: Frame) -> str:
        value: str = code.run(frame)
        text = shown(value)
        changed = change(text)
        if missing_from(value):
            return value
        if type(text) is FormattedText:
            changed = restyled(changed, change, [text]) or text
        return shown_as(value, changed)

    return derived(TEXT, run, [code])


def concatenation(parts: Sequence[Code], span: Span) -> Code:
    if not parts:
        return constant(TEXT, "")
    runs = [part.run for part in parts]
    # An error names the first input, and a Text cell is likelier at fault than a number.
    main_first = sorted(parts, key=lambda part: not part.column)
    inputs = inputs_of(main_first)

    def run(frame: Frame) -> str:
        pieces = [piece(frame) for piece in runs]
        frame.spend_text(sum(map(len, pieces)), span, inputs)
        if ShownText not in map(type, pieces):
            return join(pieces)
        frame.spend_text(sum(len(shown(piece)) for piece in pieces), span, inputs)
        return joined(pieces)

    return derived(TEXT, run, main_first)


def function_call(name: str, function: Function, arguments: Sequence[Code], span: Span) -> Code:
    runs = [argument.run for argument in arguments]
    inputs = inputs_of(arguments)

    def failure(values: list[Any]) -> EvaluationError:
        call = quoted(f"{name}({', '.join(map(value_text, values))})")
        return EvaluationError(Finding("D008", f"{call} has no result", function.fix, span, inputs))

    if len(runs) in (1, 2) and {function.result, *function.parameters.values()} == {NUMBER}:
        return _chained((function.apply, runs[1] if runs[1:] else None, failure), arguments)

    def run(frame: Frame) -> Any:
        values = [argument(frame) for argument in runs]
        if ShownText in map(type, values):
            return applied(name, partial(call, frame), values)
        return call(frame, values)

    def call(frame: Frame, values: list[Any]) -> Any:
        if function.length:
            frame.spend_text(function.length(*values), span, inputs)
        try:
            result = function.apply(*values)
        except ValueError:
            raise failure(values) from None
        if function.length and FormattedText in map(type, values):
            if (kept := restyled(result, function.apply, values)) is not None:
                return kept
            message, fix = f"`{name}` drops this cell's formatting", "type markers in it instead"
            frame.warnings[Finding("S004", message, fix, span, inputs)] = None
        return result

    return derived(function.result, run, arguments)
