"""Questions in words, like `at least 2 with cost <= 2 and kind = Creature`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from cardloom.deck.cards import CellValue
from cardloom.deck.problems import did_you_mean

Cells = Mapping[str, CellValue]
Condition = Callable[[Cells], bool]

_OPERATORS: Final[Mapping[str, Callable[[Any, Any], bool]]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_OPERATOR: Final = "|".join(_OPERATORS)
_COMPARISON: Final = re.compile(rf"\[?(\w+)\]?\s*({_OPERATOR})(.*)", re.DOTALL)
_REQUIREMENT: Final = re.compile(
    r"(?:(at least|at most|exactly) )?(\d{1,6}|no) (?:cards? )?(?:with|of) (.*)", re.IGNORECASE
)


class QuestionError(ValueError):
    """The message says what to write instead."""


class Requirement(NamedTuple):
    """That a draw holds from `minimum` to `maximum` cards that meet a condition."""

    condition: Condition
    minimum: int
    maximum: int | None


def parse_requirement(text: str, cards: Sequence[Cells]) -> Requirement:
    found = _REQUIREMENT.fullmatch(" ".join(text.split()))
    if not found:
        raise QuestionError(f'cannot read `{text}`; write it like "at least 2 with cost <= 2"')
    how, count, condition = (found[1] or "").lower(), found[2], parse_condition(found[3], cards)
    if not count.isdecimal():
        return Requirement(condition, 0, 0)
    minimum = 0 if how == "at most" else int(count)
    is_open = how == "at least" or (not how and minimum > 0)
    return Requirement(condition, minimum, None if is_open else int(count))


def parse_condition(text: str, cards: Sequence[Cells]) -> Condition:
    """Comparisons, joined by `and` and `or`. `and` binds tighter."""
    choices = [[_comparison(part, cards) for part in _split(c, "and")] for c in _split(text, "or")]
    return lambda cells: any(all(holds(cells) for holds in each) for each in choices)


def _split(text: str, word: str) -> list[str]:
    """Only before another comparison, so that `name = Salt and Pepper` stays whole."""
    return re.split(rf"\s{word}\s+(?=\[?\w+\]?\s*(?:{_OPERATOR}))", text, flags=re.IGNORECASE)


def find_name(name: str, names: Iterable[str], kind: str) -> str:
    """In any case."""
    names = list(names)
    alike = [each for each in names if each.casefold() == name.casefold()]
    if alike:
        return name if name in alike else alike[0]
    some = ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    fix = did_you_mean(name, names, f"there are {some or 'none'}")
    raise QuestionError(f"there is no {kind} `{name}`; {fix}")


def is_number(value: CellValue) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def cell_text(value: CellValue) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _comparison(text: str, cards: Sequence[Cells]) -> Condition:
    found = _COMPARISON.fullmatch(text.strip())
    if not found:
        raise QuestionError(f"cannot read `{text}`; write a column, a sign and a value: cost <= 2")
    column, sign = find_name(found[1], cards[0], "column"), found[2]
    compare, wanted = _OPERATORS[sign], found[3].strip()
    if wanted[:1] in ("'", '"') and wanted.endswith(wanted[0]):
        wanted = wanted[1:-1]
    if any(is_number(cells[column]) for cells in cards):
        if not re.fullmatch(r"[-+]?\d*[.,]?\d+", wanted):
            raise QuestionError(f"`{column}` holds numbers, and `{wanted}` is not one")
        number = float(wanted.replace(",", "."))
        return lambda cells: is_number(cells[column]) and compare(cells[column], number)
    if compare not in (operator.eq, operator.ne):
        raise QuestionError(f"`{column}` does not hold numbers, so write = or != for {sign}")
    values = dict.fromkeys(cell_text(cells[column]) for cells in cards)
    value = find_name(wanted, values, f"card with the {column}").casefold()
    return lambda cells: compare(cell_text(cells[column]).casefold(), value)
