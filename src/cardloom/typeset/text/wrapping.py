"""Paragraphs to lines, filled greedily. Lengths are ems."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from cardloom.typeset.text.characters import clusters, is_cjk
from cardloom.typeset.text.pieces import Paragraph, TextPiece, Unit, measure
from cardloom.typeset.text.typeface import TextSpan, Typeface

_pieces_of = attrgetter("pieces")


class WrappedLine(NamedTuple):
    units: list[Unit]
    level: int
    ends_paragraph: bool

    @property
    def pieces(self) -> list[TextPiece]:
        return list(chain.from_iterable(map(_pieces_of, self.units)))


def wrap(paragraphs: Iterable[Paragraph], room: float, typeface: Typeface) -> Iterator[WrappedLine]:
    for units, level in paragraphs:
        line: list[Unit] = []
        used = 0.0
        for unit in units:
            used += unit.measure
            if used <= room or not unit.body:
                line.append(unit)
                continue
            first = unit
            if line:
                yield WrappedLine(line, level, False)
                first = Unit(unit.body_measure, unit.body, (), unit.body, unit.body_measure)
            if first.measure > room and first.body[0].word:
                for part, following in pairwise(_cut(first, room, typeface)):
                    yield WrappedLine([part], level, False)
                    first = following
            line, used = [first], first.measure
        yield WrappedLine(line, level, True)


def _cut(unit: Unit, room: float, typeface: Typeface) -> Iterator[Unit]:
    """Cuts a word that is too long for a line after as many characters as fit, at least one."""
    spans = [
        TextSpan(cluster, piece.look.style, piece.look.level)
        for piece in unit.body
        for cluster in clusters(piece.text)
    ]
    gap, start, count = unit.gap, 0, 1

    def needs(count: int) -> float:
        return measure(gap) + measure(typeface.shape(spans[start : start + count]))

    while start < len(spans):
        # Search outward from the last line's count, so a huge word is not shaped over and over.
        left = len(spans) - start
        low, high, step = 1, min(count, left), 1
        while high <= left and needs(high) <= room:
            low, high, step = high, high + step, step * 2
        count = low + bisect_right(range(low + 1, min(high, left + 1)), room, key=needs)
        yield Unit.of(gap, typeface.shape(spans[start : start + count]))
        gap, start = (), start + count


def justified(line: WrappedLine, room: float) -> list[TextPiece]:
    """Spreads a line to fill the room, at its gaps and between CJK characters."""
    pieces = line.pieces
    joints = []
    passed = 0
    for previous, unit in pairwise(line.units):
        passed += len(previous.pieces)
        if unit.gap or is_cjk(unit.body[0].text[0]) or is_cjk(previous.body[-1].text[-1]):
            joints.append(passed + len(unit.gap) - 1)
    spare = room - sum(piece.advance for piece in pieces)
    for joint in joints if spare > 0 else ():
        pieces[joint] = pieces[joint].widened(spare / len(joints))
    return pieces


def left_to_right(pieces: list[TextPiece]) -> list[TextPiece]:
    """Puts a line in the order in which it is seen, by rule L2 of the bidi algorithm."""
    for level in range(max((piece.look.level for piece in pieces), default=0), 0, -1):
        stretches = groupby(pieces, key=lambda piece: piece.look.level >= level)
        pieces = [
            piece
            for turned, stretch in stretches
            for piece in (reversed(list(stretch)) if turned else stretch)
        ]
    return pieces
