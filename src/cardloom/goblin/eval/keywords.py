"""Finds whole keywords in a text, and puts their markers in their place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, NamedTuple, cast

from cardloom.deck.problems import Cell, Problem, Span
from cardloom.goblin.eval import formatted
from cardloom.goblin.eval.code import Code, constant
from cardloom.goblin.eval.runtime import Frame, Run
from cardloom.goblin.eval.shown import missing_from, shown, shown_as
from cardloom.goblin.eval.values import TEXT
from cardloom.goblin.limits import MAX_KEYWORDS, MAX_TEXT
from cardloom.goblin.messages import quoted

COLUMNS: Final = ("keyword", "text")
"""Those of a sheet of keywords."""
_MAX_WARNINGS = 10
_TRIES_PER_STEP = 100
# Thai, Lao, Burmese, Khmer, Chinese and Japanese put no space between words, nor Korean before a
# particle. Python's `\w` leaves out the accents and vowel signs that continue a word.
_UNSPACED = r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af"
_SIGNS = r"\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0970-\u0dff\xad"
_LETTER = rf"(?:[^\W{_UNSPACED}]|[{_SIGNS}])"
_OUTSIDE_A_WORD = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_MARKER = r"\{\{|\{[^{}]*\}"


class Keyword(NamedTuple):
    word: str
    run: Run
    """Gives what is printed in its place."""


class _Matcher:
    def __init__(self, keywords: Iterable[tuple[str, Run]]) -> None:
        self._runs: dict[str, Run] = {}
        for word, run in keywords:
            self._runs.setdefault(" ".join(word.split()), run)
        self.size = len(self._runs)
        longest_first = sorted(self._runs, key=len, reverse=True)
        words = "|".join(r"\s+".join(map(re.escape, word.split())) for word in longest_first)
        self._pattern = re.compile(
            f"{_OUTSIDE_A_WORD}({words or '(?!)'}){_OUTSIDE_A_WORD}|{_MARKER}"
        )

    def replaced(self, text: str, marked_up: Callable[[Run], str]) -> str:
        def replace(found: re.Match[str]) -> str:
            return marked_up(self._runs[" ".join(found[1].split())]) if found[1] else found[0]

        return self._pattern.sub(replace, text)


class _KeywordTable(NamedTuple):
    translated: _Matcher
    mixed: _Matcher
    """For a text that is partly or wholly without translation."""
    warnings: Sequence[Problem]


def with_keywords(text: Code, written: Sequence[Keyword], sheets: Sequence[str], span: Span) -> Run:
    """`written` are the script's own keywords, which win over those of the `sheets`."""

    def run(frame: Frame) -> str:
        if run not in frame.others.memo:
            frame.others.memo[run] = _table(written, sheets, frame)
        table: _KeywordTable = frame.others.memo[run]
        frame.warnings.update(dict.fromkeys(table.warnings))
        value = text.run(frame)
        source, used = formatted.markup(shown(value)), [value]
        length = len(source)

        def marked_up(keyword: Run) -> str:
            nonlocal length
            used.append(keyword(frame))
            markup = formatted.markup(shown(used[-1]))
            length += len(markup)
            if length > MAX_TEXT:
                frame.spend_text(length, span, text.inputs)
            return markup

        matcher = table.mixed if missing_from(value) else table.translated
        frame.budget.spend(len(source) * matcher.size // _TRIES_PER_STEP, span)
        result = matcher.replaced(source, marked_up)
        frame.spend_text(length, span, text.inputs)
        return shown_as(value, result, missing_from(*used))

    return run


def _table(written: Sequence[Keyword], sheets: Sequence[str], frame: Frame) -> _KeywordTable:
    warnings: list[Problem] = []
    keywords = [*written, *(k for sheet in sheets for k in _of_sheet(sheet, frame, warnings))]
    translated = [(shown(word), run) for word, run in keywords]
    matcher = _Matcher(translated)
    is_translated = any(shown(word) != word for word, _ in keywords)
    mixed = _Matcher([*keywords, *translated]) if is_translated else matcher
    return _KeywordTable(matcher, mixed, warnings[:_MAX_WARNINGS])


def _of_sheet(sheet: str, frame: Frame, warnings: list[Problem]) -> Iterator[Keyword]:
    first: dict[str, Cell] = {}
    for record, place in frame.others.rows(sheet):
        word, text = (cast(str, record.values[column]) for column in COLUMNS)
        cell, key = place._replace(column=COLUMNS[0]), " ".join(word.split())
        if not key or not text.strip():
            cell = place._replace(column=COLUMNS[bool(key)])
            warnings.append(
                Problem(
                    "D014", "the cell is empty, so the row is not used", "fill it in", cell=cell
                )
            )
        elif key in first:
            message = f"{quoted(key)} is already the keyword of row {first[key].source_row}"
            warnings.append(Problem("D014", message, "remove one of them", cell=cell))
        elif len(first) == MAX_KEYWORDS:
            message = f"there are more than {MAX_KEYWORDS:,} keywords; the rest are not used"
            warnings.insert(0, Problem("D014", message, "remove some", cell=cell))
            return
        else:
            first[key] = cell
            printed = formatted.markup(shown(text)).strip()
            yield Keyword(word, constant(TEXT, shown_as(text, printed, missing_from(text))).run)
