"""Where a line may break: by CardGoblin's rule, or by a language's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Final
from unicodedata import normalize

from cardloom.typeset.fonts.characters import cjk_breaks
from cardloom.typeset.text.pieces import SLOT

if TYPE_CHECKING:
    from pyphen import Pyphen

SOFT_HYPHEN: Final = "\u00ad"
MAX_HYPHENATED: Final = 200
"""A longer run of letters is no word, and is cut."""
_MIN_HYPHENATED = 5
# pyphen takes the first of a language's dictionaries in the alphabet.
_DICTIONARIES = {"en": "en_US", "de": "de_DE"}
# Unicode allows a break after each of these: a soft hyphen, which `hyphenation_points` handles;
# the slash of `+1/+1`; and the spaces inside French quotation marks.
_JOINED = re.compile(r"\u00ad|(?<=[\dX])/(?=[-+−\dX])|(?<!\S)[«‹] +| (?=[»›](?!\w))")


def plain_breaks(text: str) -> list[int]:
    """Where each unit starts and the last one ends: at spaces, slots and CJK characters."""
    breaks = [0]
    for found in re.finditer(f" *({SLOT}|[^ {SLOT}]+)| +", text):
        breaks += (found.start(1) + at for at in cjk_breaks(found[1] or ""))
        breaks.append(found.end())
    return breaks


def unicode_breaks(text: str) -> list[int]:
    """The same by UAX #14. A slot counts as a letter, and so keeps its number and punctuation."""
    from unicode_segmentation_rs import line_break_units

    joined = {found.end() for found in _JOINED.finditer(text)}
    parts = line_break_units(text.replace(SLOT, "a"))
    # The library leaves spaces at the end of a part, and a unit has them at its start.
    ends = (
        end - len(part) + len(part.rstrip(" "))
        for part, end in zip(parts, accumulate(map(len, parts)), strict=True)
        if end not in joined
    )
    return sorted({0, *ends, len(text)})


def hyphenation_points(clusters: Sequence[str], language: str) -> list[int]:
    """After how many clusters a hyphen may go. Soft hyphens overrule the dictionary."""
    if SOFT_HYPHEN in clusters:
        return [n for n, cluster in enumerate(clusters[:-1], 1) if cluster == SOFT_HYPHEN and n > 1]
    points, start = [], 0
    for is_word, alike in groupby(clusters, lambda cluster: cluster[0].isalpha()):
        letters = list(alike)
        if is_word and _MIN_HYPHENATED <= len(letters) <= MAX_HYPHENATED:
            points += [start + n for n in _syllable_ends(letters, language)]
        start += len(letters)
    return points


def _syllable_ends(letters: list[str], language: str) -> list[int]:
    dictionary = _dictionary(language)
    if dictionary is None:
        return []
    # The dictionaries' letters are composed, and in lower case İ is two characters.
    lowered = [normalize("NFC", letter.replace("İ", "i").lower()) for letter in letters]
    counts = {end: n for n, end in enumerate(accumulate(map(len, lowered)), 1)}
    # A point with data respells the word, as in Hungarian.
    points = dictionary.positions("".join(lowered))
    return [counts[point] for point in points if point in counts and not point.data]


@cache
def _dictionary(language: str) -> Pyphen | None:
    import pyphen

    first, *rest = re.split("[-_]", language)
    parts = ["nb" if first.lower() == "no" else first.lower()]
    parts += (part.upper() if len(part) == 2 else part.title() for part in rest)
    name = pyphen.language_fallback("_".join(parts))
    if name is None:
        return None
    name = _DICTIONARIES.get(name, name)
    return pyphen.Pyphen(lang=name, left=2, right=3 if name[:2] in ("en", "fr") else 2)


def has_dictionary(language: str) -> bool:
    return _dictionary(language) is not None
