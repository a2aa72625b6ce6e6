"""A long text flowed over as many cards as it needs."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardloom.deck.runs import Run
from cardloom.deck.shapes import TextBox
from cardloom.typeset.text import FontBook, set_text

# A word with the space after it. Scripts that use no spaces are cut every few letters.
_WORD = re.compile(r"[^ \n]{1,24}[ \n]*|[ \n]+")
_MOST_WORDS_A_PAGE = 512
_LEAST_FILL = 0.6


def pages(runs: Sequence[Run], box: TextBox, fonts: FontBook) -> Iterator[list[Run]]:
    """Fill `box` again and again, ending at a paragraph if one ends low enough."""
    words = [
        run._replace(value=word)
        for run in runs
        for word in (_WORD.findall(run.value) if run.kind == "text" else [run.value])
    ]

    def overflows(end: int) -> bool:
        page = _joined(words[start:end])
        text = "".join(run.value for run in page)
        return set_text(replace(box, runs=tuple(page), text=text), fonts).clipped

    start = 0
    while start < len(words):
        ends = range(start + 1, min(start + _MOST_WORDS_A_PAGE, len(words)) + 1)
        end = ends[max(bisect_left(ends, True, key=overflows) - 1, 0)]
        if end < len(words):
            low = range(end, start + int((end - start) * _LEAST_FILL), -1)
            end = next((n for n in low if words[n - 1].value.endswith("\n")), end)
        yield _joined(words[start:end])
        start = end


def _joined(words: Sequence[Run]) -> list[Run]:
    runs: list[Run] = []
    for word in words:
        if runs and runs[-1].kind == word.kind == "text" and runs[-1].style == word.style:
            runs[-1] = word._replace(value=runs[-1].value + word.value)
        elif runs or word.value.strip():
            runs.append(word)
    if runs:
        runs[-1] = runs[-1]._replace(value=runs[-1].value.rstrip(" \n"))
    return [run for run in runs if run.value]
