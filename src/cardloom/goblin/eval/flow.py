"""Builds the closures for blocks, `If` and `Repeat`, and charges their cost to the budget."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from cardloom.deck.problems import Span
from cardloom.deck.shapes import Shape
from cardloom.goblin.eval.code import Code
from cardloom.goblin.eval.runtime import EvaluationError, Finding, Frame, Paint
from cardloom.goblin.eval.values import NUMBER, number_text
from cardloom.goblin.limits import MAX_PASSES, MAX_VISITS


def nothing(frame: Frame, painted: list[Shape]) -> None:
    """Paints nothing."""


def sequence(steps: Sequence[Paint]) -> Paint:
    def paint(frame: Frame, painted: list[Shape]) -> None:
        for step in steps:
            step(frame, painted)

    return steps[0] if len(steps) == 1 else paint


def counted(step: Paint, span: Span) -> Paint:
    """`step`, counted against MAX_VISITS."""

    def paint(frame: Frame, painted: list[Shape]) -> None:
        frame.visits += 1
        if frame.visits > MAX_VISITS:
            message = f"a face takes more than {MAX_VISITS:,} calls and shapes to draw"
            raise EvaluationError(Finding("D010", message, "repeat fewer calls", span))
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
    """Run `body` for each number below `over`, or each of its pieces, bound to `variable`."""

    def items(frame: Frame) -> Iterable[Any]:
        frame.budget.spend(over.steps, span)
        value = over.run(frame)
        if over.type is not NUMBER:
            return tuple(value)
        if value < 0 or not value.is_integer():
            message = f"`Repeat` cannot run {number_text(value)} times"
            fix = "give it a whole number, 0 or more"
            raise EvaluationError(Finding("D004", message, fix, span, over.inputs))
        return map(float, range(int(value)))

    def paint(frame: Frame, painted: list[Shape]) -> None:
        outer_memo = frame.memo
        for item in items(frame):
            frame.iterations += 1
            if frame.iterations > MAX_PASSES:
                message = f"this card needs more than {MAX_PASSES} passes of `Repeat` in all"
                raise EvaluationError(Finding("D004", message, "repeat less", span, over.inputs))
            frame.budget.spend(1 + len(outer_memo), span)
            # A copy, so that the lets memoised in one iteration are not seen by the next.
            frame.memo = {**outer_memo, variable: item}
            body(frame, painted)
        frame.memo = outer_memo

    return paint
