"""Anyone's text, made safe for a terminal and measured in its columns."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from typing import Final

_SIGNS: Final = {
    **dict(zip("♠♥♦♣★─│═║░", "SHDC*-|=|#", strict=True)),
    **dict(zip("‘’“”–—−·•×…✓↑↓", "''\"\"----*x~*^v", strict=True)),
    **dict.fromkeys("┌┐└┘├┤╔╗╚╝", "+"),
    **dict(zip("→←ßæœøł", ("->", "<-", "ss", "ae", "oe", "o", "l"), strict=True)),
}


def inert(text: str, *, ascii: bool = False) -> str:
    """One line with no control codes, whose width every terminal agrees on."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(_shown(letter, ascii) for letter in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _shown(letter: str, ascii: bool) -> str:
    category = unicodedata.category(letter)
    if letter in "\t\r\n" or category[0] == "Z":
        return " "
    # Terminals disagree about joiners, variation selectors and skin tones.
    if category == "Cf" or "\ufe00" <= letter <= "\ufe0f" or "\U0001f3fb" <= letter <= "\U0001f3ff":
        return ""
    if category in ("Cc", "Cs"):
        return "?" if ascii else "\ufffd"
    if not ascii:
        return letter
    bare = "".join(c for c in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(c))
    return _SIGNS.get(letter) or (bare if bare.isascii() else "?")


def letter_width(letter: str) -> int:
    if letter < "\u0300":
        return 1
    from wcwidth import wcwidth

    return max(0, wcwidth(letter))


def columns(text: str) -> int:
    return sum(map(letter_width, inert(text)))


def shortened(text: str, width: int) -> str:
    text = inert(text)
    if columns(text) <= width:
        return text
    return f"{_head(text, width - 1)}…" if width > 0 else ""


def wrapped(text: str, width: int) -> list[str]:
    """Break at spaces and line ends, and within a word that is too long for a line."""
    lines = []
    for paragraph in text.split("\n"):
        rest = inert(paragraph).rstrip()
        while (head := _head(rest, width) or rest[:1]) != rest:
            before = rest[: len(head) + 1].rpartition(" ")[0].rstrip()
            lines.append(before or head)
            rest = rest[len(lines[-1]) :].lstrip()
        lines.append(rest)
    return lines


def _head(text: str, width: int) -> str:
    for end, letter in enumerate(text):
        width -= letter_width(letter)
        if width < 0:
            return text[:end]
    return text
