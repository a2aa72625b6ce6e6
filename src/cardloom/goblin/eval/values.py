"""Types, values, and how a value is written as text."""

from __future__ import annotations

from typing import Final


class Type:
    """Two types are the same only if they are one object, so an enum may be named `Color`."""

    __slots__ = ("cases", "is_enum", "name")

    def __init__(self, name: str, cases: tuple[str, ...] | None = None) -> None:
        self.name = name
        self.is_enum = cases is not None
        self.cases = cases or ()

    def __str__(self) -> str:
        if self.is_enum:
            return f"a case of `{self.name}`"
        return self.name if self is TEXT else f"a {self.name}"


NUMBER: Final = Type("Number")
TEXT: Final = Type("Text")
BOOL: Final = Type("Bool")
COLOR: Final = Type("Color")
ANY: Final = Type("value")
"""The type of what is unknown or already reported. It fits everywhere."""
TYPES: Final = {each.name: each for each in (TEXT, NUMBER, BOOL, COLOR)}

BOOL_CELLS: Final = {
    **dict.fromkeys(("true", "yes", "y", "1", "x"), True),
    **dict.fromkeys(("false", "no", "n", "0"), False),
}

# ECMAScript's, which differs from Python's by a few control characters and the byte order mark.
WHITESPACE: Final = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)


def number_text(number: float) -> str:
    """Write a number as ECMAScript does."""
    if number.is_integer() and abs(number) < 1e15:
        return str(int(number))
    mantissa, _, power = repr(number).partition("e")
    if not power:
        return mantissa.removesuffix(".0")
    exponent = int(power)
    if not -7 < exponent < 21:
        return f"{mantissa}e{exponent:+}"
    sign = "-" if number < 0 else ""
    digits = mantissa.lstrip("-").replace(".", "")
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    return sign + digits.ljust(exponent + 1, "0")


def value_text(value: float | str | bool) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, str) else number_text(value)
