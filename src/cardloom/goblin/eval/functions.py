"""The functions and operators, as tables."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from cardloom.deck.colors import cmyk, mix
from cardloom.goblin.eval.values import BOOL, COLOR, NUMBER, TEXT, WHITESPACE, Type

ARITHMETIC: Final[dict[str, Callable[[float, float], float]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
}
COMPARISONS: Final[dict[str, Callable[[Any, Any], bool]]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
PIECES: Final = Type("list of pieces")


class Function(NamedTuple):
    """A Text parameter also takes a Number or a case, as a Text property does."""

    parameters: dict[str, Type]
    result: Type
    doc: str
    apply: Callable[..., Any]
    variadic: bool = False
    """The last parameter may be repeated."""
    length: Callable[..., int] | None = None
    """About how long the text it makes will be."""
    fix: str = "test the value first, with `if`"
    """For arguments that give no result."""

    def usage(self, name: str) -> str:
        more = ", ..." if self.variadic else ""
        return f"{name}({', '.join(self.parameters)}{more})"


def _round(number: float) -> float:
    fraction, whole = math.modf(number)
    return whole + math.copysign(1, number) if abs(fraction) >= 0.5 else whole


def _in_degrees(function: Callable[[float], float]) -> Callable[[float], float]:
    # Rounded, so that sin(30) is 0.5 and cos(90) is 0.
    return lambda degrees: round(function(math.radians(math.remainder(degrees, 360))), 15)


def _replace(text: str, old: str, new: str) -> str:
    return text.replace(old, new) if old else text


def _replaced_length(text: str, old: str, new: str) -> int:
    return len(text) + (text.count(old) * (len(new) - len(old)) if old else 0)


def _split(text: str, separator: str) -> tuple[str, ...]:
    pieces = (piece.strip(WHITESPACE) for piece in (text.split(separator) if separator else text))
    return tuple(piece for piece in pieces if piece)


_NUMBER: Final = {"number": NUMBER}
_NUMBERS: Final = {"a": NUMBER, "b": NUMBER}
_ANGLE: Final = {"degrees": NUMBER}
_TEXT: Final = {"text": TEXT}

FUNCTIONS: Final = {
    "min": Function(_NUMBERS, NUMBER, "The smallest", min, variadic=True),
    "max": Function(_NUMBERS, NUMBER, "The largest", max, variadic=True),
    "abs": Function(_NUMBER, NUMBER, "The number without its sign", abs),
    "round": Function(_NUMBER, NUMBER, "The nearest whole number; halves go away from 0", _round),
    "floor": Function(_NUMBER, NUMBER, "Rounds down", lambda number: float(math.floor(number))),
    "ceil": Function(_NUMBER, NUMBER, "Rounds up", lambda number: float(math.ceil(number))),
    "sqrt": Function(_NUMBER, NUMBER, "The square root", math.sqrt),
    "sin": Function(_ANGLE, NUMBER, "The sine", _in_degrees(math.sin)),
    "cos": Function(_ANGLE, NUMBER, "The cosine", _in_degrees(math.cos)),
    "len": Function(_TEXT, NUMBER, "How many characters it has", lambda text: float(len(text))),
    "upper": Function(_TEXT, TEXT, "In capital letters", str.upper, length=len),
    "lower": Function(_TEXT, TEXT, "In small letters", str.lower, length=len),
    "trim": Function(
        _TEXT, TEXT, "Without the spaces at its ends", lambda t: t.strip(WHITESPACE), length=len
    ),
    "contains": Function(
        {"text": TEXT, "part": TEXT}, BOOL, "Whether `part` is in it, exactly", operator.contains
    ),
    "replace": Function(
        {"text": TEXT, "old": TEXT, "new": TEXT},
        TEXT,
        "With every `old` changed to `new`",
        _replace,
        length=_replaced_length,
    ),
    "empty": Function(
        {"[column]": TEXT},
        BOOL,
        "Whether a cell, of any type, or a text is blank",
        lambda text: not text.strip(WHITESPACE),
    ),
    "mix": Function(
        {"a": COLOR, "b": COLOR, "share": NUMBER}, COLOR, "A blend: 0 gives `a`, 1 gives `b`", mix
    ),
    "cmyk": Function(
        dict.fromkeys(("cyan", "magenta", "yellow", "black"), NUMBER),
        COLOR,
        "Exact inks for a press, each from 0 to 100",
        cmyk,
        fix="give each ink as a percentage, from 0 to 100",
    ),
    "split": Function(
        {"text": TEXT, "separator": TEXT},
        PIECES,
        "For `Repeat:`, the pieces between separators, trimmed, less the empty ones",
        _split,
        length=lambda text, _: len(text),
    ),
}
