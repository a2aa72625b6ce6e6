"""Sanitising what players type."""

import unicodedata

from cardloom.table import Refusal


def plain_text(typed: object, longest: int, *, lines: bool = False) -> str:
    """What someone typed, without characters that control or redirect the text around them."""
    if not isinstance(typed, str) or len(typed) > longest:
        raise Refusal(f"Type at most {longest} characters.", "too_long")
    rows = typed.splitlines() if lines else [typed]
    return "\n".join(map(plain_line, rows)).strip()


def plain_line(typed: str) -> str:
    return " ".join("".join(c if _is_printable(c) else " " for c in typed).split())


def _is_printable(character: str) -> bool:
    is_bidi = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    unwritable = character in "\ufffe\uffff" or unicodedata.category(character) in ("Cc", "Cs")
    return not is_bidi and not unwritable
