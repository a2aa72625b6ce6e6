"""Text that prints otherwise than it compares: translated, or with its keywords marked up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cardloom.deck.problems import Problem
from cardloom.goblin.eval import formatted


class ShownText(str):
    """Equal to the text as it was written, so no language changes a comparison, key or lookup."""

    shown: str
    missing: tuple[Problem, ...]
    """The translations that it lacks, to be reported only if it is printed."""


def shown_as(written: str, text: str, missing: tuple[Problem, ...] = ()) -> ShownText:
    value = ShownText(written)
    value.shown, value.missing = text, missing
    return value


def shown(value: Any) -> Any:
    return value.shown if type(value) is ShownText else value


def missing_from(*values: object) -> tuple[Problem, ...]:
    found = (problem for each in values if type(each) is ShownText for problem in each.missing)
    return tuple(dict.fromkeys(found))


def joined(pieces: Sequence[str]) -> ShownText:
    text = formatted.join([shown(piece) for piece in pieces])
    return shown_as("".join(pieces), text, missing_from(*pieces))


def applied(name: str, apply: Callable[[list[Any]], Any], values: list[Any]) -> Any:
    """A function's result: text changes in both forms, and a test reads the written one."""
    if name in ("contains", "empty"):
        return apply(values)
    missing = missing_from(values[0])
    # What is replaced in a text that has no translation is not translated either.
    printed = apply([shown(values[0]), *(values[1:] if missing else map(shown, values[1:]))])
    if not isinstance(printed, str | tuple):
        return printed
    written = apply([str(each) for each in values])
    if isinstance(printed, str):
        return shown_as(written, printed, missing)
    pairs = zip(written if len(written) == len(printed) else printed, printed, strict=True)
    return tuple(shown_as(*pair, missing) for pair in pairs)
