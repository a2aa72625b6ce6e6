"""Paragraphs to lines, filled greedily. Lengths are ems."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from cardloom.deck.runs import Run
from cardloom.typeset.fonts.characters import graphemes_of, is_cjk
from cardloom.typeset.text.line_breaks import SOFT_HYPHEN, hyphenation_points
from cardloom.typeset.text.pieces import SLOT, Paragraph, TextPiece, TextSpan, Unit, measure
from cardloom.typeset.text.text_area import LineEnd, TextArea, WrappedLine
from cardloom.typeset.text.typeface import Typeface

_STOPS = ".,;:!?%…、。，．：；！？،؛؟"
_LONE_PUNCTUATION = re.compile(r"[.,;:!?)\]]")


def wrap(
    paragraphs: Iterable[Paragraph], area: TextArea, typeface: Typeface, *, hyphenate: bool
) -> Iterator[WrappedLine]:
    """Without `hyphenate`, only soft hyphens and words too long for any line are hyphenated."""
    language = typeface.shaping.language
    for paragraph in paragraphs:
        area.start(paragraph)
        line: list[Unit] = []
        used, room = 0.0, area.room
        for unit in paragraph.units:
            used += unit.measure
            if used <= room or not unit.body:
                line.append(unit)
                continue
            first, word = unit, None
            if line:
                ends_at: LineEnd = "space" if unit.gap else "letter"
                first = Unit(unit.body_measure, unit.body, (), unit.body, unit.body_measure)
                if language and (hyphenate or any(SOFT_HYPHEN in p.text for p in unit.body)):
                    word = _BreakableWord(unit, typeface)
                    if head := word.take_syllables(room - used + unit.measure):
                        line, ends_at, first = [*line, head], "hyphen", word.rest()
                    else:
                        word = None
                yield area.take(line, ends_at)
            area.make_room(first.measure)
            if first.measure > area.room and (first.body[0].word or len(first.body) > 1):
                word = word or _BreakableWord(first, typeface)
                while part := word.take_line(area.room):
                    yield area.take([part[0]], part[1])
                first = word.rest()
            line, used, room = [first], first.measure, area.room
        yield area.take(line, "paragraph")


class _BreakableWord:
    """A unit from whose start one line after another is taken."""

    def __init__(self, unit: Unit, typeface: Typeface) -> None:
        self._typeface = typeface
        self._gap = unit.gap
        self._spans = [
            TextSpan(cluster, style, level, source if isinstance(source, Run) else None)
            for text, (source, style, level, *_), *_ in unit.body
            for cluster in graphemes_of(text)
        ]
        self._start, self._last_count = 0, 1
        language = typeface.shaping.language
        texts = [span.text for span in self._spans]
        self._points = hyphenation_points(texts, language) if language else []
        # Thai joins its words, and is broken between syllables with no mark.
        self._hyphen = "" if language.lower().partition("-")[0] == "th" else "-"

    def rest(self) -> Unit:
        return self._unit(len(self._spans))

    def take_syllables(self, room: float) -> Unit | None:
        """As many syllables as fit with a hyphen, if any do."""
        most = self._start + self._count_fitting(room)
        first, last = (bisect_right(self._points, at) for at in (self._start, most))
        for point in reversed(self._points[first:last]):
            if (head := self._unit(point, self._hyphen)).measure <= room:
                self._gap, self._start = (), point
                return head
        return None

    def take_line(self, room: float) -> tuple[Unit, LineEnd] | None:
        """Syllables, or else as many characters as fit and at least one. None if the rest fits."""
        end = self._start + self._count_fitting(room)
        if end >= len(self._spans):
            return None
        if self._points and (head := self.take_syllables(room)):
            return head, "hyphen"
        # A row of icons is parted between two of them, so the last keeps its punctuation.
        for at in range(end, self._start, -1):
            if self._spans[at - 1].slot and self._spans[at].slot:
                end = at
                break
        head = self._unit(end)
        self._gap, self._start = (), end
        return head, "letter"

    def _unit(self, end: int, hyphen: str = "") -> Unit:
        spans = self._spans[self._start : end]
        if hyphen:
            spans.append(spans[-1]._replace(text=hyphen, slot=None))
        return Unit.of(self._gap, self._typeface.shape(spans))

    def _count_fitting(self, room: float) -> int:
        """Galloping search from the last count, so a huge word is not shaped over and over."""
        start, gap = self._start, measure(self._gap)

        def needs(count: int) -> float:
            return gap + measure(self._typeface.shape(self._spans[start : start + count]))

        left = len(self._spans) - start
        low, high, step = 1, min(self._last_count, left), 1
        while high <= left and needs(high) <= room:
            low, high, step = high, high + step, step * 2
        self._last_count = low + bisect_right(range(low + 1, min(high, left + 1)), room, key=needs)
        return self._last_count


class BadBreak(NamedTuple):
    kind: Literal["word", "opening", "closing"]
    """It cuts a word, follows an opening mark, or comes before a closing one."""
    before: str
    after: str
    """The words on either side, with U+FFFC for each slot."""


def bad_breaks(lines: Sequence[WrappedLine], texts: Sequence[str]) -> Iterator[BadBreak]:
    """The breaks that a reader would take for mistakes. `texts` holds each line's text."""
    for line, (text, following) in zip(lines, pairwise(texts), strict=False):
        if line.ends_at in ("paragraph", "hyphen"):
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
