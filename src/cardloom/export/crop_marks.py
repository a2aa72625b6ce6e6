"""Printer's marks: cut and die lines, crop marks (`crosses`), the fold line and the slug label."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardloom.deck.colors import BLACK, WHITE
from cardloom.export.imposition import Mirror
from cardloom.export.options import ExportError, ExportOptions, GuideStyle
from cardloom.export.page_text import BOLD, text_line, text_width
from cardloom.typeset.drawing import DieLine, Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box, rotation, translation
from cardloom.typeset.outlines import Outline, Segment, polyline

# Each guide lies on a white one, which shows it on a card of its own colour.
_STROKES: dict[GuideStyle, tuple[Stroke, ...]] = {
    "off": (),
    "dotted": (Stroke(WHITE, 0.2), Stroke(BLACK, 0.2, dash=0.5, gap=1.0)),
    "red": (Stroke(WHITE, 0.4), Stroke("#cc0000", 0.2)),
    "bold": (Stroke(WHITE, 0.8), Stroke(BLACK, 0.5)),
}
_FOLD_STROKE = Stroke("#666666", 0.25, dash=3)
_DIE_STROKE = Stroke("#ec008c", 0.1)
_OUTSIDE_CUT = 0.1
_CROSS_ARM = 1.5
_CLEARANCE = 0.5
"""How far short of a card with bleed its guides stop."""

_LABEL_SIZE = 2.8
_MIN_LABEL_MARGIN = 4.0
_LABEL_OFFSET = 6.0
_UNPRINTABLE_EDGE = 5.0

_Span = tuple[float, float]


@lru_cache(maxsize=16)
def cut_guides(
    cards: tuple[Box, ...], paper: tuple[float, float], options: ExportOptions
) -> tuple[Item, ...]:
    """Cut lines and crosses for these trim boxes. With bleed, they keep off the cards."""
    clearance = min(_CLEARANCE, options.bleed / 2)
    arm = _CROSS_ARM + clearance
    lines: list[Segment] = []
    crosses: list[Segment] = []
    for vertical in (False, True):
        length = paper[vertical]
        for position, sides in _edges(cards, vertical).items():
            keep_off = [(a - clearance, b + clearance) for a, b in sides if options.bleed]
            lines += _segments(_subtract((0.0, length), keep_off), position, vertical)
            for corner in sorted({end for side in sides for end in side}):
                arms = _subtract((corner - arm, corner + arm), keep_off)
                crosses += _segments(arms, position, vertical)
    return tuple(
        Path(Outline(segments), None, stroke)
        for segments, style in ((lines, options.cut_lines), (crosses, options.crosses))
        for stroke in _STROKES[style]
    )


def outline_guides(cuts: Iterable[Outline], options: ExportOptions) -> tuple[Item, ...]:
    """Lines round shaped pieces. These have no corners to cross, so `crosses` draws them too."""
    style = options.crosses if options.cut_lines == "off" else options.cut_lines
    outline = Outline(segment for cut in cuts for segment in cut.segments)
    return tuple(Path(outline, None, stroke) for stroke in _STROKES[style])


def guide_outline(cut: Outline, options: ExportOptions) -> Outline:
    """With bleed, the guide lies just outside the cut, so that none stays on the piece."""
    from cardloom.typeset.path_ops import grown

    return grown(cut, min(_OUTSIDE_CUT, options.bleed))


def die_line(cuts: Iterable[Outline]) -> Item:
    outline = Outline(segment for cut in cuts for segment in cut.segments)
    return DieLine((Path(outline, None, _DIE_STROKE),))


def _edges(cards: Iterable[Box], vertical: bool) -> dict[float, list[_Span]]:
    """Each distinct vertical or horizontal cut, with the sides of cards that lie along it."""
    edges: dict[float, list[_Span]] = {}
    for box in cards:
        across = round(box.x, 6), round(box.right, 6)
        down = round(box.y, 6), round(box.bottom, 6)
        positions, side = (across, down) if vertical else (down, across)
        for position in positions:
            edges.setdefault(position, []).append(side)
    return edges


def _subtract(span: _Span, gaps: Iterable[_Span]) -> Iterator[_Span]:
    start, end = span
    for gap_start, gap_end in sorted(gaps):
        if start < min(gap_start, end):
            yield start, min(gap_start, end)
        start = max(start, gap_end)
    if start < end:
        yield start, end


def _segments(spans: Iterable[_Span], position: float, vertical: bool) -> Iterator[Segment]:
    for span in spans:
        for command, along in zip("ML", span, strict=True):
            yield command, (position, along) if vertical else (along, position)


def fold_line(fold: Mirror) -> Item:
    x, y = fold.width / 2, fold.height / 2
    ends = [(x, 0.0), (x, fold.height)] if fold.left_right else [(0.0, y), (fold.width, y)]
    return Path(polyline(ends), None, _FOLD_STROKE)


def slug_label(text: str, used: Box, paper: tuple[float, float], bleed: float) -> Item:
    """A label under the used part of the page or, if that is tight, in the widest margin."""
    width, height = paper
    inset = bleed + 1  # Clear of the last cut line.
    length = text_width(text, _LABEL_SIZE, BOLD) + inset
    # Each margin: its depth, the corner that the label ends at, and the label's turn.
    margins = [
        (depth, corner, angle)
        for depth, run, corner, angle in (
            (height - used.bottom, used.right, (used.right, used.bottom), 0),
            (used.x, used.bottom, (used.x, used.bottom), 90),
            (width - used.right, height - used.y, (used.right, used.y), 270),
            (used.y, width - used.x, (used.x, used.y), 180),
        )
        if depth >= _MIN_LABEL_MARGIN - 1e-6 and run >= length
    ]
    if not margins:
        raise ExportError(
            f"the page has no room for `labels`; set `margin` to {_MIN_LABEL_MARGIN:g} or more, "
            "use larger paper, or turn labels off"
        )
    ample = _LABEL_OFFSET + _UNPRINTABLE_EDGE
    depth, corner, angle = max(margins, key=lambda margin: round(min(margin[0], ample), 6))
    drop = _LABEL_OFFSET if depth >= ample else _LABEL_SIZE + 0.4
    glyphs = text_line(text, -inset, drop, _LABEL_SIZE, font=BOLD, anchor=1)
    return Layer((glyphs,), rotation(angle).then(translation(*corner)))
