"""The paragraphs of a TextBox, with their bullets and hanging indents. Lengths are ems."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cardloom.deck.runs import Run, Style
from cardloom.deck.shapes import TextBox
from cardloom.typeset.text.pieces import Paragraph, TextPiece, TextSpan, Unit
from cardloom.typeset.text.typeface import Typeface

MAX_LIST_DEPTH = 4
_ITEM = re.compile(r"( *)(?:[-*•–]|(\d{1,3}[.)]))[ \t]+")
_AFTER_BULLET = 0.45
_RIGHT_TO_LEFT_MARK = "\u200f"


def paragraphs_of(shape: TextBox, typeface: Typeface) -> list[Paragraph]:
    by_language = bool(typeface.shaping.language)
    if not (shape.bullet or shape.hanging_indent):
        return [typeface.paragraph(runs, by_language=by_language) for runs in _split(shape.runs)]
    hanging = shape.hanging_indent / shape.size if shape.size > 0 else 0.0
    items = [_item(runs, shape.bullet_runs) for runs in _split(shape.runs)]
    bodies = [typeface.paragraph(runs, by_language=by_language) for _, _, runs in items]
    bullets = [
        _shaped(item[0], body.level, typeface) for item, body in zip(items, bodies, strict=True)
    ]
    indent = max(max(map(_width, bullets)) + _AFTER_BULLET, hanging)
    paragraphs = []
    for (_, depth, _), bullet, (units, level, *_) in zip(items, bullets, bodies, strict=True):
        if not bullet:
            paragraphs.append(Paragraph(units, level, 0.0, hanging))
            continue
        (space,) = typeface.shape([TextSpan(" ", Style(), level)])
        # The bullet is the gap before the first word, so no line breaks after it.
        gap = (*bullet, space.widened(indent - _width([*bullet, space])))
        first = Unit.of(gap, units[0].body if units else ())
        paragraphs.append(
            Paragraph([first, *units[1:]], level, depth * indent, (depth + 1) * indent)
        )
    return paragraphs


def _shaped(bullet: Sequence[Run], level: int, typeface: Typeface) -> list[TextPiece]:
    """In the direction of its paragraph."""
    if not bullet:
        return []
    runs = [Run("text", _RIGHT_TO_LEFT_MARK), *bullet] if level % 2 else bullet
    return [piece for unit in typeface.paragraph(runs).units for piece in unit.pieces]


def _width(pieces: list[TextPiece]) -> float:
    return sum(piece.advance for piece in pieces)


def _item(runs: list[Run], bullet: Sequence[Run]) -> tuple[Sequence[Run], int, list[Run]]:
    """A paragraph's bullet or number, how deep in the list it is, and its text."""
    found = bullet and runs and runs[0].kind == "text" and _ITEM.match(runs[0].value)
    if not found:
        return [], 0, runs
    first = runs[0]
    if found[2]:
        bullet = [first._replace(value=found[2])]
    else:
        # It takes the size and colour of its line, unless it has its own.
        size, color = first.style.size, first.style.color
        bullet = [
            r._replace(
                style=r.style._replace(size=r.style.size * size, color=r.style.color or color)
            )
            for r in bullet
        ]
    rest = [first._replace(value=text)] if (text := first.value[found.end() :]) else []
    return bullet, min(len(found[1]) // 2, MAX_LIST_DEPTH), [*rest, *runs[1:]]


def _split(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """The runs of each paragraph."""
    paragraph: list[Run] = []
    for run in runs:
        if run.kind != "text" or "\n" not in run.value:
            paragraph.append(run)
            continue
        for number, part in enumerate(run.value.split("\n")):
            if number:
                yield paragraph
                paragraph = []
            if part:
                paragraph.append(run._replace(value=part))
    yield paragraph
