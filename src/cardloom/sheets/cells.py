"""Text, enum, Bool and Color cells to their clean form. A bad cell is returned as typed."""

from __future__ import annotations

import re
import unicodedata

from cardloom.deck.colors import parse_color
from cardloom.deck.formula_escape import unguarded
from cardloom.sheets.grid import SheetProblem
from cardloom.sheets.names import fold, quote, quote_all

# Spreadsheets save TRUE and FALSE in their user's language.
_TRUE = "true yes y 1 1.0 x ✓ ✔ ☑ wahr vrai verdadero vero verdadeiro waar sant prawda истина"
_FALSE = "false no n 0 0.0 ☐ falsch faux falso onwaar falskt fałsz ложь"
_BOOLS = dict.fromkeys(_TRUE.split(), "true") | dict.fromkeys(_FALSE.split(), "false")
_ERROR = re.compile(
    r"#(?:N/A|NV|(?:NAME|NOM)\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|WERT|BEZUG|VALEUR)!)"
    r"|Err:5\d\d"
)
# The other way to stop a spreadsheet from calculating a CSV's text: ="007".
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_HARD_SPACE_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])\xa0(?=[^\W\d])")


def clean_text(cell: str) -> str | SheetProblem:
    if cell.startswith(("#", "Err:", "=", "'")):
        if _ERROR.fullmatch(cell):
            return SheetProblem("S004", f"the cell holds the error `{cell}`", "mend its formula")
        quoted = _QUOTED_FORMULA.fullmatch(cell)
        cell = quoted[1] if quoted else unguarded(cell)
    cell = cell.replace("\0", "")
    if cell.isascii():
        return cell
    cell = unicodedata.normalize("NFC", cell)
    # With no ordinary space at all, the text was pasted from a web page and could never wrap.
    return cell if " " in cell else _HARD_SPACE_BETWEEN_WORDS.sub(" ", cell)


def clean_case(cell: str, cases: tuple[str, ...]) -> str | SheetProblem:
    if cell.strip() in cases:
        return cell.strip()
    matches = [case for case in cases if fold(case) == fold(cell)]
    if len(matches) > 1:
        message = f"{quote(cell)} could be any of {quote_all(matches)}"
        return SheetProblem("S003", message, "spell it exactly as the script does")
    return matches[0] if matches else cell


def clean_bool(cell: str) -> str:
    return _BOOLS.get(fold(cell), cell)


def clean_color(cell: str) -> str:
    if parse_color(cell):
        return cell
    name = fold(cell)
    if len(name) == 4 and name.startswith("#"):
        name = "".join(digit * 2 for digit in name[1:])
    return next((form for form in (name, f"#{name}") if parse_color(form)), cell)
