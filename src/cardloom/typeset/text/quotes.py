"""Straight quotation marks to those of a language."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from cardloom.deck.languages import fallbacks
from cardloom.deck.runs import Run
from cardloom.typeset.text.pieces import SLOT

_ENGLISH = "“”‘’"
# What opens and closes a quotation, and one within it.
_MARKS = {
    language: marks
    for marks, languages in {
        "„“‚‘": "cs de et is lt sk sl",
        "„”«»": "pl ro",
        "„”»«": "hu",
        "«»“”": "ca el es fr it pt-PT",
        "«»‘’": "nb nn no",
        "«»„“": "be ru uk",
        "«»‹›": "de-CH",
        "””’’": "fi sv",
        "「」『』": "ja zh-Hant zh-HK zh-TW",
    }.items()
    for language in languages.split()
}
_FRENCH_SPACING = str.maketrans({"«": "«\u00a0", "»": "\u00a0»"})
_QUOTE = re.compile("[\"']")
_SINGLE_END = re.compile(r"(?<=\S)'(?!\w)")


def with_curly_quotes(runs: Sequence[Run], language: str) -> tuple[Run, ...]:
    marks = next((_MARKS[tag] for tag in fallbacks(language) if tag in _MARKS), _ENGLISH)
    curled = _curled("".join(run.value if run.kind == "text" else SLOT for run in runs), marks)
    if "fr" in fallbacks(language):
        curled = (mark.translate(_FRENCH_SPACING) for mark in curled)
    return tuple(
        run._replace(value=_QUOTE.sub(lambda _: next(curled), run.value))
        if run.kind == "text"
        else run
        for run in runs
    )


def _curled(text: str, marks: str) -> Iterator[str]:
    """What each straight mark becomes, in order."""
    in_double = in_single = False
    last_single_end = max((found.start() for found in _SINGLE_END.finditer(text)), default=-1)
    opened_at = -1
    for found in _QUOTE.finditer(text):
        at = found.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        starts = not after.isspace() and (
            before.isspace() or unicodedata.category(before) in ("Ps", "Pd") or opened_at == at - 1
        )
        if found[0] == '"':
            # A speech of several paragraphs opens each, and closes only the last.
            if in_double and not (starts and before.isspace()):
                in_double = False
                yield marks[1]
            elif before.isdigit():
                yield '"'  # inches
            else:
                in_double, opened_at = True, at
                yield marks[0]
        elif in_single and not after.isalnum():
            in_single = False
            yield marks[3]
        elif starts and not in_single and at < last_single_end:
            in_single, opened_at = True, at
            yield marks[2]
        else:
            yield "’"
