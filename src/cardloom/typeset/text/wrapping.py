"""Paragraphs to lines, filled greedily. Lengths are ems."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

from cardloom.typeset.fonts.characters import graphemes_of, is_cjk
from cardloom.typeset.text.pieces import SLOT, Paragraph, TextPiece, Unit, measure
from cardloom.typeset.text.typeface import TextSpan, Typeface

_pieces_of = attrgetter("pieces")
_STOPS = ".,;:!?%…、。，．：；！？،؛؟"
_LONE_PUNCTUATION = re.compile(r"[.,;:!?)\]]")


class WrappedLine(NamedTuple):
    units: list[Unit]
    level: int
    ends_at: Literal["paragraph", "space", "letter"]
    """`letter` is a break with no space: by a slot, between CJK characters or in a long word."""

    @property
    def pieces(self) -> list[TextPiece]:
        return list(chain.from_iterable(map(_pieces_of, self.units)))


def wrap(
    paragraphs: Iterable[Paragraph], max_width: float, typeface: Typeface
) -> Iterator[WrappedLine]:
    for units, level in paragraphs:
        line: list[Unit] = []
        used = 0.0
        for unit in units:
            used += unit.measure
            if used <= max_width or not unit.body:
                line.append(unit)
                continue
            first = unit
            if line:
                yield WrappedLine(line, level, "space" if unit.gap else "letter")
                first = Unit(unit.body_measure, unit.body, (), unit.body, unit.body_measure)
            if first.measure > max_width and first.body[0].word:
                for part, following in pairwise(_split_long_word(first, max_width, typeface)):
                    yield WrappedLine([part], level, "letter")
                    first = following
            line, used = [first], first.measure
        yield WrappedLine(line, level, "paragraph")


def _split_long_word(unit: Unit, max_width: float, typeface: Typeface) -> Iterator[Unit]:
    """Cuts a word that is too long for a line after as many characters as fit, at least one."""
    spans = [
        TextSpan(cluster, piece.text_style.style, piece.text_style.level)
        for piece in unit.body
        for cluster in graphemes_of(piece.text)
    ]
    gap, start, count = unit.gap, 0, 1

    def needs(count: int) -> float:
        return measure(gap) + measure(typeface.shape(spans[start : start + count]))

    while start < len(spans):
        # Galloping search from the last line's count, so a huge word is not shaped over and over.
        left = len(spans) - start
        low, high, step = 1, min(count, left), 1
        while high <= left and needs(high) <= max_width:
            low, high, step = high, high + step, step * 2
        count = low + bisect_right(range(low + 1, min(high, left + 1)), max_width, key=needs)
        yield Unit.of(gap, typeface.shape(spans[start : start + count]))
        gap, start = (), start + count


class BadBreak(NamedTuple):
    kind: Literal["word", "opening", "closing"]
    """It cuts a word, follows an opening mark, or comes before a closing one."""
    before: str
    after: str
    """The words on either side, with U+FFFC for each slot."""


def bad_breaks(lines: Sequence[WrappedLine], texts: Sequence[str]) -> Iterator[BadBreak]:
    """The breaks that a reader would take for mistakes. `texts` holds each line's text."""
    for line, (text, following) in zip(lines, pairwise(texts), strict=False):
        if line.ends_at == "paragraph":
            continue
        before, after = text.rpartition(" ")[2], following.partition(" ")[0]
        if not (before and after):
            continue
        if line.ends_at == "space":
            if before in ("(", "["):
                yield BadBreak("opening", before, after)
            elif _LONE_PUNCTUATION.fullmatch(after):
                yield BadBreak("closing", before, after)
        elif SLOT not in (before[-1], after[0]) and (is_cjk(before[-1]) or is_cjk(after[0])):
            continue  # CJK text has its own rules, which `cjk_breaks` has followed.
        elif _is_in_word(before[-1]) and _is_in_word(after.lstrip("-'’")[:1] or " "):
            yield BadBreak("word", before, after)
        elif _opens(before):
            yield BadBreak("opening", before, after)
        elif _closes(after) and after[0] != before[-1]:
            yield BadBreak("closing", before, after)


def _is_in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in "\u00ad'’"


def _opens(word: str) -> bool:
    """Whether it ends in an opening bracket or quotation mark."""
    return unicodedata.category(word[-1]) in ("Ps", "Pi") or word in ('"', "'", "¿", "¡")


def _closes(word: str) -> bool:
    """Whether it starts with a stop, or a closing bracket or quotation mark."""
    return unicodedata.category(word[0]) in ("Pe", "Pf") or word[0] in _STOPS + "\"'"


def justified(line: WrappedLine, max_width: float) -> list[TextPiece]:
    """Spreads a line to fill the width, at its gaps and between CJK characters."""
    pieces = line.pieces
    stretch_points = []
    passed = 0
    for previous, unit in pairwise(line.units):
        passed += len(previous.pieces)
        if unit.gap or is_cjk(unit.body[0].text[0]) or is_cjk(previous.body[-1].text[-1]):
            stretch_points.append(passed + len(unit.gap) - 1)
    spare = max_width - sum(piece.advance for piece in pieces)
    for point in stretch_points if spare > 0 else ():
        pieces[point] = pieces[point].widened(spare / len(stretch_points))
    return pieces


def visual_order(pieces: list[TextPiece]) -> list[TextPiece]:
    """Reorders a line from left to right, by rule L2 of the bidi algorithm."""
    for level in range(max((piece.text_style.level for piece in pieces), default=0), 0, -1):
        stretches = groupby(pieces, key=lambda piece: piece.text_style.level >= level)
        pieces = [
            piece
            for is_reversed, stretch in stretches
            for piece in (reversed(list(stretch)) if is_reversed else stretch)
        ]
    return pieces
