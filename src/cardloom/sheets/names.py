"""Names as people type them, and as messages quote them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache, reduce

# A hyphen only joins words: the grade `A-` is not `A`.
_IGNORED = re.compile(r"[\s_\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]|(?<=\w)-(?=\w)")
_MAX_HEADING_LENGTH = 80
# A script's strings cannot hold a straight quote, so a curly one stands for it.
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_SPELLED = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe"}
    | dict(zip("øØłŁđĐı", "oOlLdDi", strict=True))
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKC", one_line(name))).casefold()


def one_line(text: str) -> str:
    return " ".join(text.translate(_STRAIGHT_QUOTES).split())


def same_name(a: str, b: str) -> bool:
    """Compare names, ignoring case, spaces, underscores and hyphens between words."""
    return fold(a) == fold(b)


def as_name(title: str) -> str:
    """A heading in the letters that a script's names allow: `Coût (€)` is `Cout`.

    Empty if that would lose a letter.
    """
    if len(title) > _MAX_HEADING_LENGTH:
        return ""
    parts = unicodedata.normalize("NFKD", title.translate(_SPELLED))
    bare = "".join(each for each in parts if not unicodedata.combining(each))
    name = "_".join(re.findall(r"[^\W_]+", bare))
    return name if name.isascii() else ""


def quote(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line}`" if len(line) <= 40 else f"`{line[:39]}…`"


def quote_all(texts: Iterable[str]) -> str:
    quoted = [quote(text) for text in texts]
    return ", ".join(quoted if len(quoted) <= 12 else [*quoted[:12], "…"])


def column_letters(index: int) -> str:
    """Return `A` for 0 and `AA` for 26."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int | None:
    """The inverse of `column_letters`, in either case."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        return None
    return reduce(lambda total, letter: total * 26 + int(letter, 36) - 9, letters, 0) - 1
