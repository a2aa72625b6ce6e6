"""Numbers as people write them, to the one form that a script reads."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardloom.sheets.grid import SheetProblem

_CURRENCY = r"(?:[$€£¥₹₩₽] ?)?"
_NUMBER = re.compile(
    rf"{_CURRENCY}(?P<sign>[+-]?) ?{_CURRENCY}(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)"
    rf"(?P<exponent>[eE][+-]?[0-9]{{1,4}})? ?(?P<percent>%?){_CURRENCY}"
)
_ALREADY_PLAIN = re.compile(r"(?:0|-?[1-9][0-9]{0,11})(\.[0-9]?[1-9])?")
# The second form of grouping is India's: 12,34,567.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])(?:(?:[0-9]{3}\1)*|(?:[0-9]{2}\1)+)[0-9]{3}")
_LOOKALIKES = str.maketrans(
    "−–’０１２３４５６７８９．，＋－％", "--'0123456789.,+-%", "\u200b\ufeff"
)
_MAX_LENGTH = 100


class Readings(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma; empty if it has none."""

    point: str = ""
    comma: str = ""


def plain(number: float) -> str:
    """Write a number as a spreadsheet does: 15 digits hide the noise of binary fractions."""
    if number.is_integer() and abs(number) <= 2**53:
        return str(int(number))
    return f"{number:.15g}"


def readings(cell: str) -> Readings:
    if len(cell) > _MAX_LENGTH:
        return Readings()
    if simple := _ALREADY_PLAIN.fullmatch(cell):
        return Readings(cell, "" if simple[1] else cell)
    text = " ".join(cell.translate(_LOOKALIKES).split())
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1].strip()}"
    match = _NUMBER.fullmatch(text.removeprefix("'"))
    return Readings(_read(match, "."), _read(match, ",")) if match else Readings()


def _read(match: re.Match[str], mark: str) -> str:
    whole, _, fraction = match["digits"].partition(mark)
    if grouped := _GROUPED.fullmatch(whole):
        whole = whole.replace(grouped[1], "")
    if not (whole + fraction).isdigit():
        return ""
    number = float(f"{match['sign']}{whole}.{fraction}{match['exponent'] or ''}")
    return plain(number / 100 if match["percent"] else number) if math.isfinite(number) else ""


def decimal_marks(cells: Iterable[Readings]) -> set[str]:
    """Return the decimal marks that some cell proves, as `1,5` does and `1,500` does not."""
    return {"." if point else "," for point, comma in cells if bool(point) != bool(comma)}


def clean_numbers(
    typed: dict[str, Readings], sheet_marks: set[str], separator: str
) -> dict[str, str | SheetProblem]:
    """Settle each distinct cell of a column, by the column's own evidence before the sheet's."""
    marks = decimal_marks(typed.values()) or sheet_marks
    has_integers = any(cell.strip().isdigit() for cell in typed)
    cleaned: dict[str, str | SheetProblem] = {}
    for cell, (point, comma) in typed.items():
        if not point or not comma or point == comma:
            cleaned[cell] = point or comma or cell
        elif marks == {","}:
            cleaned[cell] = comma
        elif marks == {"."} or (separator != ";" and _is_usual(cell, marks, has_integers)):
            cleaned[cell] = point
        else:
            cleaned[cell] = _ambiguous(cell, sorted((point, comma), key=lambda n: abs(float(n))))
    return cleaned


def _is_usual(cell: str, marks: set[str], has_integers: bool) -> bool:
    """`1.250` is the script's own form. Beside `800`, `1,200` is not 1.2 padded with zeros."""
    return "." in cell or (not marks and has_integers and cell.strip().endswith("0"))


def _ambiguous(cell: str, values: Sequence[str]) -> SheetProblem:
    small, large = values
    # A fourth decimal cannot be taken for a group of thousands.
    unmistakable = f"{small}0" if len(small.partition(".")[2]) == 3 else small
    message = f"`{cell.strip()}` could be {small} or {large}"
    return SheetProblem("S003", message, f"write `{large}` or `{unmistakable}`")
