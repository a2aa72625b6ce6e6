"""A number as an Excel number format shows it."""

from __future__ import annotations

import datetime as dt
import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Final

from cardloom.sheets.numbers import plain
from cardloom.sheets.workbooks.builder import Value, duration, moment

BUILT_IN: Final = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    16: "d-mmm",
    **dict.fromkeys((14, 15, 17, 22, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((18, 19, 20, 21, 32, 33, 45, 46, 47), "h:mm"),
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*]'
    r"|(?P<code>\[[hms]+]|general|[0#?][0#?,.]*|[a-z;@/])|\[[^]]*]|[_*].|(?P<other>.)",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"([#,]*[0,]*[0#])(?:\.(0*)(#*))?")
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)
_DATE_OR_TIME = re.compile(r"[][ymdhsap/]+0*")
_LAST_DAY = 2_950_000
_MAX_LENGTH = 255


@lru_cache(maxsize=256)
def _sections(code: str) -> list[tuple[str, str, str]]:
    """Split the positive, negative and zero formats, each into prefix, codes and suffix."""
    sections = [["", "", ""]]
    for token in _TOKEN.finditer(code[:_MAX_LENGTH]):
        section = sections[-1]
        if token["code"] == ";":
            sections.append(["", "", ""])
        elif token["code"]:
            section[1] += token["code"].lower()
        elif token.lastgroup:
            section[2 if section[1] else 0] += token[token.lastgroup]
    return [(prefix, codes, suffix) for prefix, codes, suffix in sections]


def formatted(number: float, code: str, *, from_1904: bool) -> Value:
    """Follow everyday formats; show any other number in full."""
    sections = _sections(code)
    codes = sections[0][1]
    if _DATE_OR_TIME.fullmatch(codes) and 0 <= number < _LAST_DAY:
        if "y" in codes or "d" in codes or codes.startswith("mmm"):
            epoch = dt.datetime(1904, 1, 1) if from_1904 else dt.datetime(1899, 12, 30)
            when = epoch + dt.timedelta(seconds=round(number * 86400))
            return moment(when, year_shown="y" in codes)
        if "h" in codes or "s" in codes:
            return duration(number * 86400)
    return Value(_shown(number, sections) or plain(number), number)


def _shown(number: float, sections: list[tuple[str, str, str]]) -> str:
    which = 1 if number < 0 else 2 if number == 0 else 0
    prefix, codes, suffix = sections[which if which < len(sections) else 0]
    sign = "-" if number < 0 and len(sections) == 1 else ""
    size = abs(number) * (100 if "%" in prefix + suffix else 1)
    if codes == "general":
        return f"{sign}{prefix}{plain(size)}{suffix}"
    if "?/?" in codes and math.isfinite(size):
        return sign + _fraction(size, 10 ** len(codes.partition("/")[2]) - 1)
    digits = _DIGITS.fullmatch(codes)
    if not digits or not math.isfinite(size):
        return ""
    whole, fixed, optional = digits.groups("")
    rounded = _ROUNDING.quantize(Decimal(plain(size)), Decimal(10) ** -len(fixed + optional))
    integer, _, fraction = format(rounded, ",f" if "," in whole else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(len(fixed), "0")
    text = integer.zfill(whole.count("0")) + (f".{fraction}" if fraction else "")
    return f"{sign}{prefix}{text}{suffix}".strip()


def _fraction(size: float, largest_denominator: int) -> str:
    from fractions import Fraction

    whole, rest = divmod(Fraction(size).limit_denominator(largest_denominator), 1)
    return " ".join(str(part) for part in (whole, rest) if part) or "0"
