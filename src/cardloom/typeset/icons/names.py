"""Which icons there are, and finding one by a word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Final

from cardloom.typeset.icons.codes import CANONICAL_CODES
from cardloom.typeset.icons.game_icons import PREFIX, svg_paths, uses_game_icons

_MIN_SIMILARITY: Final = 0.78


class _IconNames(Collection[str]):
    """Reads the game icons only when asked about one."""

    def __contains__(self, code: object) -> bool:
        return isinstance(code, str) and (code in CANONICAL_CODES or uses_game_icons(code))

    def __iter__(self) -> Iterator[str]:
        yield from CANONICAL_CODES
        yield from svg_paths()

    def __len__(self) -> int:
        return len(CANONICAL_CODES) + len(svg_paths())


ICON_NAMES: Final[Collection[str]] = _IconNames()


def search(word: str) -> list[str]:
    """The codes that match every word given, best first."""
    wanted = _words(word)
    if not wanted:
        return []
    names = {code: _words(code) for code in ICON_NAMES}
    vocabulary = {known for words in names.values() for known in words}
    matches = [_distances(each, vocabulary) for each in dict.fromkeys(wanted)]
    ranked = []
    for code, words in names.items():
        found = [[match[each] for each in words if each in match] for match in matches]
        if "".join(words) == "".join(wanted):
            found = [[-1]]
        if all(found):
            synonym = CANONICAL_CODES.get(code, code) != code
            ranked.append((sum(map(min, found)), len(words), synonym, code))
    return [code for *_, code in sorted(ranked)]


def _words(name: str) -> list[str]:
    import unicodedata

    letters = unicodedata.normalize("NFKD", name.strip().casefold().removeprefix(PREFIX))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def _distances(wanted: str, vocabulary: set[str]) -> dict[str, int]:
    """The words that could be meant: the word or its plural, then compounds, or else near ones."""
    from difflib import get_close_matches

    forms = _singulars(wanted)
    distances = {}
    for known in vocabulary:
        if forms & _singulars(known):
            distances[known] = 0
        elif any(len(form) > 2 and form in known for form in forms):
            compound = known.startswith(wanted) or known.endswith(tuple(forms))
            distances[known] = 1 if compound else 2
    if distances:
        return distances
    near = get_close_matches(wanted, vocabulary, 5, _MIN_SIMILARITY)
    swapped = [known for known in sorted(vocabulary) if _is_transposition(wanted, known)]
    for place, meant in enumerate(swapped + near):
        for known in vocabulary:
            if meant in _singulars(known):
                distances.setdefault(known, place)
    return distances


def _is_transposition(typed: str, known: str) -> bool:
    return len(typed) == len(known) and any(
        typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] == known for i in range(len(typed) - 1)
    )


def _singulars(word: str) -> set[str]:
    """The word, and what it may be the plural of."""
    endings = [("s", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")]
    endings += [(stem + "es", stem) for stem in ("s", "x", "ch", "sh", "o")]
    return {word} | {
        word.removesuffix(plural) + singular
        for plural, singular in endings
        if word.endswith(plural) and len(word) > 3
    }
