"""A value as an Excel number format shows it. `xlfmt` does the formatting."""

from __future__ import annotations

import datetime as dt
import math
import re
from functools import lru_cache
from typing import Final

from openpyxl.styles.numbers import BUILTIN_FORMATS
from xlfmt import format_value

from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.builder import Value, date_value

BUILT_IN: Final = {
    **BUILTIN_FORMATS,
    44: r'"$"#,##0.00;"$"\(#,##0.00\);"$""-"??;@',  # openpyxl's lacks its semicolons.
    47: "mm:ss.0",
    # These follow the reader's own locale.
    **dict.fromkeys((14, 22, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((32, 33), "h:mm"),
}
_MAX_LENGTH = 255
_LAST_DAY = 2_950_000
_LITERAL = r'"[^"]*"|\\.'
_NOT_CODES = re.compile(rf"{_LITERAL}|[_*].|\[(?![hms]+\])[^]]*\]")
_DATE_OR_TIME = re.compile(r"(?:s\.0+|[ymdhsap]|[^a-z0#?])+")
# Padding only lines up a column, and xlfmt would print a bare locale tag as `$`.
_NOT_PRINTED = re.compile(rf"({_LITERAL})|[_*].|\[\$-[^]]*\]")
_OTHER_LANGUAGE = re.compile(r"\[\$-(?!en|[0-9a-f]*09\])", re.IGNORECASE)
# xlfmt would take a quoted slash for a fraction's, and drops the whole part from `0/10`.
_QUOTED_SLASH, _SLASH = re.compile(r'"/"|\\/'), "\ue000"
_OUT_OF = re.compile(r"[0#?]+/([1-9][0-9]*)")
# It also drops the minus sign in a first section that is not for negative numbers alone.
_BELOW_POSITIVE = re.compile(r"(?:\[\w+\])?\[<=?0*\.?0*[1-9]")


def format_text(text: str, code: str) -> str:
    """Only a format's section for text changes it. Hidden text is read, as hidden rows are."""
    if code == "@" or ("@" not in code and ";" not in code):
        return text
    return str(format_value(text, _NOT_PRINTED.sub(r"\1", code[:_MAX_LENGTH]))) or text


@lru_cache(maxsize=4096)
def format_number(number: float, code: str, *, from_1904: bool) -> Value:
    """General, and a format that means nothing, show the number in full."""
    if code in ("", "General", "@") or not math.isfinite(number):
        return Value(plain(number), number)
    code = code[:_MAX_LENGTH]
    codes = _NOT_CODES.sub("", code).lower().partition(";")[0]
    try:
        if not re.search("[ymdhsge]", re.sub("general|e[+-]", "", codes)):
            return Value(_number(number, code), number)
        if _DATE_OR_TIME.fullmatch(codes) and 0 <= number < _LAST_DAY:
            return _date_or_time(number, code, codes, from_1904)
    except (ArithmeticError, LookupError, ValueError):
        pass
    return Value(plain(number), number)


def _number(number: float, code: str) -> str:
    if out_of := _OUT_OF.fullmatch(code):
        return f"{_number(number * int(out_of[1]), '0')}/{out_of[1]}"
    printed = _QUOTED_SLASH.sub(f'"{_SLASH}"', _NOT_PRINTED.sub(r"\1", code))
    # 15 digits, so that 1.005 rounds as it was typed.
    shown: str = format_value(float(plain(number)), printed).replace(_SLASH, "/")
    shown = " ".join(shown.split()) if "?" in code else shown.strip()
    if number < 0 and _BELOW_POSITIVE.match(code) and re.match(r"[0-9.,]*[1-9]", shown):
        return f"-{shown}"
    return shown


def _date_or_time(serial: float, code: str, codes: str, from_1904: bool) -> Value:
    shown = str(format_value(serial, _NOT_PRINTED.sub(r"\1", code), from_1904)).strip()
    if not re.search("[yd]|mmm", codes):
        return Value(shown)
    in_words = re.search("mmm|ddd" if "y" in codes else "mmmm|ddd", codes)
    # xlfmt names months and days in English only.
    if (in_words and not _OTHER_LANGUAGE.search(code)) or not codes.strip("y "):
        return Value(shown)
    epoch = dt.datetime(1904, 1, 1) if from_1904 else dt.datetime(1899, 12, 30)
    return date_value(epoch + dt.timedelta(seconds=round(serial * 86400)), year_shown="y" in codes)
