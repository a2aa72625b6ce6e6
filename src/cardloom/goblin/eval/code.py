"""A compiled expression: its type, a closure that evaluates it, and its static properties."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

from cardloom.goblin.eval.runtime import EvaluationError, Frame, Run
from cardloom.goblin.eval.shown import shown
from cardloom.goblin.eval.values import ANY, Type

# Keeps a script of many long constants from filling memory before any card needs them.
_MAX_CONSTANT_LENGTH = 2_000


Link = tuple[Callable[..., float], Run | None, Callable[[list[Any]], Exception]]
"""An operation, its second operand if it has one, and what makes an error of its values."""


class Chain(NamedTuple):
    """Arithmetic from left to right, which the next operator can add to."""

    run: Run
    first: Run
    links: tuple[Link, ...]


class Code(NamedTuple):
    type: Type
    run: Run
    inputs: tuple[str, ...] = ()
    """The columns and loop variables that it reads, the main one first."""
    depth: int = 0
    is_constant: bool = False
    column: str = ""
    """Set if it does nothing but read this column."""
    steps: int = 1
    """The cost of running it, apart from the lets and arguments that it reads."""
    chain: Chain | None = None

    @property
    def value(self) -> Any:
        """What a constant evaluates to."""
        return self.run(_NO_CARD)


_NO_CARD: Final = Frame.blank()


def constant(kind: Type, value: object) -> Code:
    return Code(kind, lambda _: value, is_constant=True)


def opaque(kind: Type) -> Code:
    """A value of which only the type is known. Code that holds one is never run."""
    return Code(kind, lambda _: None)


UNKNOWN: Final = opaque(ANY)


def inputs_of(parts: Sequence[Code]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([name for part in parts for name in part.inputs]))


def derived(kind: Type, run: Run, parts: Sequence[Code]) -> Code:
    """Code that reads only `parts`, folded to a constant if they are all constant."""
    if all(part.is_constant for part in parts):
        try:
            value = run(Frame.blank())
        except EvaluationError:
            pass  # It is an error only for the cards that read it.
        else:
            if (
                not isinstance(value, str)
                or max(len(value), len(shown(value))) <= _MAX_CONSTANT_LENGTH
            ):
                return constant(kind, value)
    depth, steps = max(part.depth for part in parts), sum(part.steps for part in parts)
    return Code(kind, run, inputs_of(parts), depth + 1, steps=steps + 1)


def memoised(code: Code) -> Code:
    """Evaluate a let or an argument at most once."""
    if not code.depth:
        return code
    run, steps = code.run, code.steps

    def run_once(frame: Frame) -> Any:
        memo = frame.memo
        if run not in memo:
            frame.budget.left -= steps  # Whatever reads it checks the budget.
            memo[run] = run(frame)
        return memo[run]

    return code._replace(run=run_once, depth=code.depth + 1, steps=1)
