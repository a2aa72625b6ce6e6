"""A workbook cell's rich text as a value: plain to all but the Text or TextBox that prints it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from cardloom.deck.runs import Run, with_tags

_MARKER_OR_BRACE = re.compile(r"\{(?:\{|(?:[A-Z0-9_ ]+|/?[a-z]+(?::[^{}]*)?)\})?")


class FormattedText(str):
    """Equal to its plain text, so formatting changes no comparison, key or asset name."""

    runs: Sequence[Run]


def formatted(text: str, runs: Sequence[Run]) -> FormattedText:
    value = FormattedText(text)
    value.runs = runs
    return value


def join(pieces: Sequence[str]) -> str:
    if FormattedText not in map(type, pieces):
        return "".join(pieces)
    return formatted("".join(pieces), [run for piece in pieces for run in _runs(piece)])


def restyled(result: object, apply: Callable[..., str], values: Sequence[str]) -> str | None:
    """A function's result with its first value's formatting, if each run alone gives it."""
    text, *rest = values
    if not isinstance(result, str) or FormattedText in map(type, rest):
        return None
    runs = [run._replace(value=apply(run.value, *rest)) for run in _runs(text)]
    if "".join(run.value for run in runs) == result:
        return formatted(result, runs)
    is_trimmed = not rest and result != text and result.strip() == text.strip()
    return _trimmed(text, result) if is_trimmed else None


def _trimmed(text: str, inner: str) -> str:
    """The part of a text that `trim` leaves, with its formatting."""
    kept, at = [], -text.find(inner)
    for run in _runs(text):
        if part := inner[max(at, 0) : max(at + len(run.value), 0)]:
            kept.append(run._replace(value=part))
        at += len(run.value)
    return formatted(inner, kept)


def _runs(text: str) -> Sequence[Run]:
    return text.runs if isinstance(text, FormattedText) else [Run("text", text)]


def markup(text: str) -> str:
    return runs_as_markup(text.runs) if isinstance(text, FormattedText) else text


def runs_as_markup(runs: Iterable[Run]) -> str:
    """Markers that were typed in the runs stay whole, and keep their meaning."""
    texts = [(f"{{asset:{r.value}}}" if r.kind == "asset" else r.value, r.style) for r in runs]
    letters = [(letter, style) for text, style in texts for letter in text]
    for found in _MARKER_OR_BRACE.finditer("".join(text for text, _ in texts)):
        start, end = found.span()
        # A lone brace is doubled, or it would escape a tag that follows it.
        written, style = "{{" if found[0] == "{" else found[0], letters[start][1]
        letters[start:end] = [(written, style), *[("", style)] * (end - start - 1)]
    groups = groupby(letters, itemgetter(1))
    return "".join(with_tags("".join(map(itemgetter(0), group)), style) for style, group in groups)
