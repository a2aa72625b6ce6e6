"""Keeping a spreadsheet program from running a CSV file's text: a `'` goes in front."""

from __future__ import annotations

import re

_SIGN = r"[=+\-@＝＋－＠]"
_FORMULA = re.compile(rf"[\t\r]|\s*{_SIGN}\s*\S")
_NUMBER = re.compile(r"\s*[+-]([0-9]++[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?\s*")
_GUARDED = re.compile(rf"'+([\t\r]|\s*{_SIGN})")


def guarded(cell: str, *, numbers_too: bool = False) -> str:
    """A cell that already looks guarded gets another `'`, so that `unguarded` gives it back."""
    would_run = _FORMULA.match(cell) and (numbers_too or not _NUMBER.fullmatch(cell))
    return f"'{cell}" if would_run or _GUARDED.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _GUARDED.match(cell) else cell
