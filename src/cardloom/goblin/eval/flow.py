"""Builds the closures for blocks, `If` and `Repeat`, and keeps count of their work."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from cardloom.deck.problems import Span
from cardloom.deck.shapes import Shape
from cardloom.goblin.eval.code import Code
from cardloom.goblin.eval.runtime import FaultError, Finding, Frame, Paint
from cardloom.goblin.eval.values import NUMBER, number_text
from cardloom.goblin.limits import MAX_PASSES, MAX_VISITS


def nothing(frame: Frame, painted: list[Shape]) -> None:
    """Paints nothing."""


def sequence(steps: Sequence[Paint]) -> Paint:
    def paint(frame: Frame, painted: list[Shape]) -> None:
        for step in steps:
            step(frame, painted)

    return steps[0] if len(steps) == 1 else paint


def visit(step: Paint, span: Span) -> Paint:
    def paint(frame: Frame, painted: list[Shape]) -> None:
        frame.visits += 1
        if frame.visits > MAX_VISITS:
            message = f"a face takes more than {MAX_VISITS:,} calls and shapes to draw"
            raise FaultError(Finding("D010", message, "repeat fewer calls", span))
        frame.budget.spend(1, span)
        step(frame, painted)

    return paint


def branch(condition: Code, then: Paint, otherwise: Paint, span: Span) -> Paint:
    test, steps = condition.run, condition.steps

    def paint(frame: Frame, painted: list[Shape]) -> None:
        frame.budget.spend(steps, span)
        (then if test(frame) else otherwise)(frame, painted)

    return paint


def repeat(over: Code, variable: object, body: Paint, span: Span) -> Paint:
    """Run `body` for each number below `over`, or each of its pieces, known as `variable`."""

    def items(frame: Frame) -> Iterable[Any]:
        frame.budget.spend(over.steps, span)
        value = over.run(frame)
        if over.type is not NUMBER:
            return tuple(value)
        if value < 0 or not value.is_integer():
            message = f"`Repeat` cannot run {number_text(value)} times"
            fix = "give it a whole number, 0 or more"
            raise FaultError(Finding("D004", message, fix, span, over.inputs))
        return map(float, range(int(value)))

    def paint(frame: Frame, painted: list[Shape]) -> None:
        outside = frame.known
        for item in items(frame):
            frame.passes += 1
            if frame.passes > MAX_PASSES:
                message = f"this card needs more than {MAX_PASSES} passes of `Repeat` in all"
                raise FaultError(Finding("D004", message, "repeat less", span, over.inputs))
            frame.budget.spend(1 + len(outside), span)
            # A copy, so that the lets evaluated in one pass are forgotten by the next.
            frame.known = {**outside, variable: item}
            body(frame, painted)
        frame.known = outside

    return paint
