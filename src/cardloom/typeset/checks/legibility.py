"""The checks of text against the rest of its face: overprinting, occlusion and contrast."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil

from cardloom.deck.colors import WHITE, contrast, mix
from cardloom.deck.shapes import (
    Ellipse,
    FreePath,
    Lettering,
    Painted,
    Polygon,
    Rectangle,
    Text,
    TextBox,
)
from cardloom.typeset.checks.marks import Mark, PrintFinding
from cardloom.typeset.geometry import Box
from cardloom.typeset.shapes.figures import edge_of, polygon_corners

MIN_CONTRAST = 3.0
# Text fainter than this is a watermark, which is meant to be printed over.
_WATERMARK_OPACITY = 0.5
# A line's box has space that its letters do not fill, so lines may share this much of its height.
_MAX_LINE_OVERLAP = 0.2
_MAX_LETTERS_TRIED = 300
_MAX_SIDE = 1e4
_MAX_OVERPRINTS_TRIED = 20
MAX_PAIRS = 200_000
"""Texts times shapes. A busier face is not checked, since each pair is compared."""
_FIGURES = Rectangle, Ellipse, Polygon, FreePath

_Figure = Rectangle | Ellipse | Polygon | FreePath
_Point = tuple[float, float]


def check_legibility(marks: Sequence[Mark]) -> Iterator[PrintFinding]:
    """`marks` are in painting order."""
    texts = [(n, mark) for n, mark in enumerate(marks) if mark.piece.text and mark.ink]
    if len(texts) * len(marks) > MAX_PAIRS:
        message = f"a face of {len(marks):,} shapes is too busy to check for hidden or faint text"
        yield texts[0][1].finding("P002", message, "look it over yourself, or use fewer shapes")
        return
    figures = [(n, mark) for n, mark in enumerate(marks) if _is_solid(mark)]
    for position, (n, mark) in enumerate(texts):
        over = [(m, other) for m, other in texts[position + 1 :] if other.bounds.meets(mark.bounds)]
        # The same words drawn again on top make this one their shadow.
        if any(_text_of(other) == _text_of(mark) for _, other in over):
            continue
        for m, other in over[:_MAX_OVERPRINTS_TRIED]:
            if _overprints(mark, other, between=marks[n + 1 : m]):
                yield _overprinting(mark, other)
        for m, figure in figures:
            if m > n and figure.bounds.meets(mark.bounds) and _hides(figure, mark):
                # A patch with new words on it is meant to replace the old ones.
                if not (_covers(figure, mark) and any(later > m for later, _ in over)):
                    yield _hiding(figure, mark)
                break
        else:
            yield from _check_contrast(mark, under=marks[:n])


def _text_of(mark: Mark) -> str:
    return mark.shape.text if isinstance(mark.shape, Lettering) else ""


def _overprints(lower: Mark, upper: Mark, between: Sequence[Mark]) -> bool:
    if min(lower.opacity, upper.opacity) < _WATERMARK_OPACITY:
        return False
    if any(mark.opacity == 1 and _covers(mark, upper) for mark in between):
        return False
    return _lines_meet(lower, upper) and _lines_meet(upper, lower)


def _lines_meet(mark: Mark, other: Mark) -> bool:
    """Compare in `mark`'s own coordinates. Asked both ways, that is right for turned text too."""
    from_card = mark.to_card.inverse()
    if not (from_card and mark.piece.text and other.piece.text):
        return False
    into_mark = other.to_card.then(from_card)
    theirs = [into_mark.box(_tightened(line)) for line in other.piece.text.ink]
    return any(_tightened(line).meets(box) for line in mark.piece.text.ink for box in theirs)


def _tightened(line: Box) -> Box:
    return line.grown(-min(line.height, line.width) * _MAX_LINE_OVERLAP / 2)


def _overprinting(lower: Mark, upper: Mark) -> PrintFinding:
    # The longer text is the one that a designer will want to shorten.
    longer, other = sorted((lower, upper), key=lambda mark: -len(_text_of(mark)))
    message = f"{longer.name} overprints {_with_line(other)}"
    fix = "shorten the text or move one of them; `max_width` makes a Text shrink to fit"
    return longer.finding("P002", message, fix, (_text_of(longer), other.shape.origin.span))


def _with_line(mark: Mark) -> str:
    span = mark.shape.origin.span
    return f"{mark.name} (line {span.line})" if span else mark.name


def _is_solid(mark: Mark) -> bool:
    if mark.window:
        return False
    return mark.opacity == 1 and isinstance(mark.shape, _FIGURES) and bool(mark.shape.color)


def _hides(figure: Mark, text: Mark) -> bool:
    """Whether a figure covers a letter's worth of some line. A rule through it does not."""
    shape, block, from_card = figure.shape, text.piece.text, figure.to_card.inverse()
    if not (isinstance(shape, _FIGURES) and block and from_card):
        return False
    if text.opacity < _WATERMARK_OPACITY:
        return False
    into_figure = text.to_card.then(from_card)
    for line in map(_tightened, block.ink):
        if line.is_empty or not into_figure.box(line).meets(figure.piece.box):
            continue
        count = min(ceil(3 * line.width / block.size), _MAX_LETTERS_TRIED)
        step = line.width / count
        for n in range(count):
            letter = Box(line.x + n * step, line.y, step, line.height)
            if all(_is_inside(shape, into_figure.point(*corner)) for corner in letter.corners()):
                return True
    return False


def _hiding(figure: Mark, text: Mark) -> PrintFinding:
    how = "hidden" if _covers(figure, text) else "partly hidden"
    message = f"{text.name} is {how} by {_with_line(figure)}"
    fix = "later shapes cover earlier ones: put the text after it, move one, or shorten the text"
    subject = None if how == "hidden" else _text_of(text)
    return text.finding("P002", message, fix, (subject, figure.shape.origin.span))


def _check_contrast(mark: Mark, under: Sequence[Mark]) -> Iterator[PrintFinding]:
    background = _flat_background(mark, under)
    if background is None or mark.piece.text is None:
        return
    shape = mark.shape
    extra_colors = [shape.stroke, shape.gradient_to] if isinstance(shape, Text) else []
    if isinstance(shape, TextBox):
        extra_colors = [shape.stroke]
    for color in sorted(mark.piece.text.colors):
        inks = [color, *filter(None, extra_colors)]
        if mark.opacity < 1:
            inks = [mix(background, ink, mark.opacity) for ink in inks]
        ratio = max(contrast(ink, background) for ink in inks)
        if ratio < MIN_CONTRAST:
            message = f"{mark.name} is hard to read: {color} on {background}"
            fix = f"the contrast is {ratio - 0.049:.1f}:1; make one lighter or darker, to reach 3:1"
            yield mark.finding("P007", message, fix, (color, background))


def _flat_background(text: Mark, under: Sequence[Mark]) -> str | None:
    """The one colour behind all of the text; None if anything else may be there."""
    translucent: list[tuple[str, float]] = []
    color = WHITE
    for mark in reversed(under):
        shape = mark.shape
        if mark.piece.text:
            continue
        if isinstance(shape, _FIGURES) and shape.stroke and _on_outline(shape, mark, text):
            return None
        if not mark.bounds.meets(text.bounds):
            continue
        if isinstance(shape, _FIGURES) and shape.color is None:
            continue
        if not isinstance(shape, Painted) or shape.gradient_to or not _covers(mark, text):
            return None
        assert shape.color
        if mark.opacity == 1:
            color = shape.color
            break
        translucent.append((shape.color, mark.opacity))
    for layer_color, opacity in reversed(translucent):
        color = mix(color, layer_color, opacity)
    return color


def _on_outline(shape: _Figure, figure: Mark, text: Mark) -> bool:
    """Whether a figure's outline may pass behind the text, as a card's border does."""
    from_card = figure.to_card.inverse()
    if from_card is None or text.ink is None or figure.piece.box.is_empty:
        return False
    reach = text.to_card.then(from_card).box(_tightened(text.ink)).grown(shape.stroke_width / 2)
    is_within = all(_is_inside(shape, corner) for corner in reach.corners())
    return reach.meets(figure.piece.box) and not is_within


def _covers(figure: Mark, text: Mark) -> bool:
    """Whether a filled figure lies under, or over, all of the text."""
    shape = figure.shape
    if not isinstance(shape, _FIGURES) or not shape.color or not text.ink:
        return False
    if figure.window and not figure.window.holds(text.bounds):
        return False
    if isinstance(shape, Rectangle) and figure.to_card.keeps_boxes_upright:
        return figure.bounds.holds(text.bounds)
    from_card = figure.to_card.inverse()
    if from_card is None:
        return False
    into_figure = text.to_card.then(from_card)
    return all(
        _is_inside(shape, into_figure.point(*corner)) for corner in _tightened(text.ink).corners()
    )


def _is_inside(shape: _Figure, point: _Point) -> bool:
    x, y = point
    if isinstance(shape, Rectangle):
        return 0 <= x <= shape.width and 0 <= y <= shape.height
    if isinstance(shape, Ellipse):
        return abs(complex(2 * x / shape.width - 1, 2 * y / shape.height - 1)) <= 1
    contours = _contours(shape) if isinstance(shape, FreePath) else [polygon_corners(shape)]
    winding = sum(
        1 if y2 > y1 else -1
        for corners in contours
        for (x1, y1), (x2, y2) in pairwise([*corners, corners[0]])
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
    )
    return winding != 0


@lru_cache(maxsize=256)
def _contours(shape: FreePath) -> list[list[_Point]]:
    from cardloom.typeset.path_ops import contours

    outline = edge_of(shape, Box(0.0, 0.0, 0.0, 0.0))
    return contours(outline) if max(outline.hull()[2:]) < _MAX_SIDE else []
