"""What Unicode says of characters: graphemes, emoji, line breaks and direction."""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate
from typing import Final, Literal

Region = Literal["chinese", "traditional", "hong kong", "japanese", "korean"]

_KANA = "\u3041-\u30fa\u31f0-\u31ff\uff66-\uff9f"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7ff"
_CJK = f"{_HANGUL}\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"
_RIGHT_TO_LEFT = (
    "\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff"
)
# Patterns stay as text: large classes are slow to compile, and Latin text never needs them.
_DEFAULT_IGNORABLE: Final = (
    "[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff]"
)
_BLANK_BY_DESIGN: Final = "\u115f\u1160\u2800\u3164\uffa0"
"""Hangul fillers and the empty Braille cell."""
_TEXT_STYLE, EMOJI_STYLE = "\ufe0e", "\ufe0f"


def is_simple(text: str) -> bool:
    """Whether it all runs left to right and breaks only at spaces."""
    return text.isascii() or not re.search(f"[{_CJK}{_RIGHT_TO_LEFT}]", text)


def is_cjk(character: str) -> bool:
    return character >= "\u1100" and bool(re.match(f"[{_CJK}]", character))


def region_of(text: str, language: str = "") -> Region:
    """Whose forms of the Han characters suit the language, or failing that the text."""
    if language:
        first, *rest = re.split("[-_]", language.lower())
        if first in ("ja", "ko"):
            return "japanese" if first == "ja" else "korean"
        if first in ("zh", "yue"):
            if "hans" in rest:
                return "chinese"
            if first == "yue" or "hk" in rest or "mo" in rest:
                return "hong kong"
            return "traditional" if "hant" in rest or "tw" in rest else "chinese"
    if text.isascii():
        return "chinese"
    if re.search(f"[{_KANA}]", text):
        return "japanese"
    return "korean" if re.search(f"[{_HANGUL}]", text) else "chinese"


def graphemes_of(text: str) -> list[str]:
    """Splits text into extended grapheme clusters (UAX #29)."""
    if text.isascii():
        return list(text)
    from unicode_segmentation_rs import graphemes

    return list(graphemes(text, True))


def without_ignorables(text: str) -> str:
    """Without joiners, selectors and direction marks, which need no glyph."""
    return text if text.isascii() else re.sub(_DEFAULT_IGNORABLE, "", text)


def needs_ink(character: str) -> bool:
    """Whether an empty glyph for it is a fault of the font."""
    is_blank = character.isspace() or character in _BLANK_BY_DESIGN
    return (
        not is_blank
        and bool(without_ignorables(character))
        and unicodedata.category(character) != "Cf"
    )


def is_emoji(cluster: str) -> bool:
    """Whether it is a picture by default or by request, and not a symbol such as a plain ♥."""
    first = cluster[0]
    if _TEXT_STYLE in cluster:
        return False
    if EMOJI_STYLE in cluster or "\u20e3" in cluster:
        return not first.isalpha()
    if "\U0001f1e6" <= first <= "\U0001f1ff" or "\U0001fa70" <= first <= "\U0001faff":
        return True
    pictorial = "\u231a" <= first <= "\u2b55" or "\U0001f000" <= first <= "\U0001f9ff"
    return pictorial and (len(cluster) > 1 or unicodedata.east_asian_width(first) == "W")


def script_of(cluster: str) -> str:
    """A label that the letters of one script share; empty for all but letters."""
    return unicodedata.name(cluster[0], "").partition(" ")[0] if cluster[0].isalpha() else ""


def cjk_breaks(word: str) -> list[int]:
    """The line break opportunities (UAX #14) beside CJK characters, in text with no spaces."""
    if is_simple(word):
        return []
    from unicode_segmentation_rs import line_break_units

    ends = accumulate(map(len, line_break_units(word)[:-1]))
    return [end for end in ends if is_cjk(word[end - 1]) or is_cjk(word[end])]


def direction_levels(paragraph: str) -> tuple[int, list[int]]:
    """The bidi level of the paragraph and of each character. Odd levels run right to left."""
    if paragraph.isascii() or not re.search(f"[{_RIGHT_TO_LEFT}]", paragraph):
        return 0, [0] * len(paragraph)
    from bidi import get_display

    # The library tells its levels, one to a UTF-8 byte, only in its debugging report.
    one_paragraph = re.sub("[\r\x1c-\x1e\x85\u2029]", " ", paragraph)
    report = str(get_display(one_paragraph, debug=True)).rpartition("levels:")[2]
    *by_byte, base = map(int, re.findall(r"Level\(\s*(\d+)", report))
    starts = accumulate((len(character.encode()) for character in one_paragraph[:-1]), initial=0)
    return base, [by_byte[start] for start in starts]
