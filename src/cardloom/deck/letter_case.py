"""Capitals and small letters, where a language differs from Unicode's default."""

import re
from collections.abc import Callable
from unicodedata import normalize

_GREEK_ACCENT = re.compile("(?<=[\u0391-\u03c9])(\u0308?)\u0301")
# An accent on the first of two vowels parts them, and in capitals a diaeresis does that.
_PARTED_VOWELS = re.compile("(?:(?<=[αεοΑΕΟ])\u0301([ιυ])|(?<=[υΥ])\u0301(ι))(?![\u0301\u0308])")


def _turkish_upper(text: str) -> str:
    return text.replace("i", "İ").upper()


def _turkish_lower(text: str) -> str:
    return text.replace("İ", "i").replace("I", "ı").lower()


def _greek_upper(text: str) -> str:
    text = _PARTED_VOWELS.sub("\\1\\2\u0308", normalize("NFD", text))
    return normalize("NFC", _GREEK_ACCENT.sub(r"\1", text).upper())


_OWN_RULES: dict[tuple[str, str], Callable[[str], str]] = {
    ("upper", "tr"): _turkish_upper,
    ("upper", "az"): _turkish_upper,
    ("upper", "el"): _greek_upper,
    ("lower", "tr"): _turkish_lower,
    ("lower", "az"): _turkish_lower,
}


def own_rule(case: str, language: str) -> Callable[[str], str] | None:
    """The language's own way to make a text `upper` or `lower`, if it has one."""
    return _OWN_RULES.get((case, language.lower().partition("-")[0]))
