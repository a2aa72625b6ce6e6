"""A box's net on pages: whole if it fits, else in two parts, and failing that tiled."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardloom.deck.cards import Card
from cardloom.deck.colors import BLACK, WHITE
from cardloom.export.box.net import BoxSize, Net, net_in_two, whole_net
from cardloom.export.options import MAX_SIDE, ExportError, ExportOptions
from cardloom.export.page_text import BOLD, GREY, fitted_line, text_line
from cardloom.export.pages import Page, Placement, tile_pages
from cardloom.typeset.drawing import DieLine, Drawing, FoldLine, Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.path_ops import bounds

_LINE = 0.2
_CAPTION_DEPTH = 13.0
_STEPS = (
    "Print on card at actual size. Cut the solid lines; score and fold the dashed ones. "
    "Glue the marked flaps inside."
)


class TuckBox(NamedTuple):
    title: str
    card: Card
    """One of those that it holds."""
    size: BoxSize
    contents: str
    """What it is sized for, such as `54 cards`."""
    art: Callable[[Net], tuple[Item, ...]]
    bleed: float

    @property
    def description(self) -> str:
        return f"{' x '.join(f'{side:.1f}' for side in self.size)} mm, for {self.contents}"


def box_pages(box: TuckBox, options: ExportOptions) -> list[Page]:
    """Each is printed on one side."""
    whole, paper = whole_net(box.size), options.sheet_size
    if paper is None:
        return [_own_page(box, whole)]
    if _turn(whole, paper, options.margin) is not None:
        return list(_on_paper(box, whole, f"{box.title}: box", paper, options))
    return [
        page
        for number, part in enumerate(net_in_two(box.size), 1)
        for page in _on_paper(box, part, f"{box.title}: box, part {number} of 2", paper, options)
    ]


def _turn(net: Net, paper: tuple[float, float], margin: float) -> int | None:
    """How the net fits within the margins, if it does. Its bleed may run into them."""
    size, room = bounds(net.edge)[2:], Box(0, 0, *paper).grown(1e-6 - margin)
    fitting = (
        turn
        for turn, (width, height) in ((0, size), (90, size[::-1]))
        if width <= room.width and height <= room.height
    )
    return next(fitting, None)


def _drawn(box: TuckBox, net: Net, turn: int) -> tuple[Drawing, Matrix]:
    """The art, and the transform from the net to it."""
    edge = rotation(turn).box(bounds(net.edge))
    matrix = rotation(turn).then(translation(-edge.x, -edge.y))
    art = Layer(box.art(net), matrix)
    return Drawing(edge.width, edge.height, (art,), box.bleed), matrix


def _own_page(box: TuckBox, net: Net) -> Page:
    drawing, matrix = _drawn(box, net, 0)
    trim = Box(box.bleed, box.bleed, drawing.width, drawing.height)
    whole = trim.grown(box.bleed)
    if max(whole[2:]) > MAX_SIDE:
        raise ExportError(f"a box of {box.description} is too large for a PDF's page; use `a3`")
    marks = tuple(_die_lines(net, matrix.then(translation(trim.x, trim.y))))
    return Page(*whole[2:], (Placement(box.card, drawing, trim),), marks, trim, whole)


def _on_paper(
    box: TuckBox, net: Net, name: str, paper: tuple[float, float], options: ExportOptions
) -> Iterator[Page]:
    turn = _turn(net, paper, options.margin)
    guides = _guides if options.pdfx == "none" else _die_lines
    drawing, matrix = _drawn(box, net, turn or 0)
    if turn is None:
        marks = tuple(guides(net, matrix))
        edge = net.edge.transformed(matrix)
        yield from tile_pages(box.card, drawing, edge, marks, name, options)
        return
    spare = paper[1] - drawing.height
    caption = (
        _CAPTION_DEPTH + box.bleed if spare - 2 * options.margin > _CAPTION_DEPTH + box.bleed else 0
    )
    trim = Box((paper[0] - drawing.width) / 2, (spare - caption) / 2, drawing.width, drawing.height)
    items = list(guides(net, matrix.then(translation(trim.x, trim.y))))
    if caption:
        y, room = trim.bottom + box.bleed + 7, paper[0] - options.margin - trim.x
        items.append(fitted_line(f"{name}, {box.description}", trim.x, y, 3.2, room, font=BOLD))
        items.append(fitted_line(_STEPS, trim.x, y + 4.5, 2.6, room, color=GREY))
    bleed_box = trim.grown(box.bleed).overlap(Box(0, 0, *paper))
    yield Page(*paper, (Placement(box.card, drawing, trim),), tuple(items), trim, bleed_box)


def _die_lines(net: Net, matrix: Matrix) -> Iterator[Item]:
    yield DieLine((Path((net.edge + net.slits).transformed(matrix), None, Stroke(BLACK, _LINE)),))
    yield FoldLine((Path(net.folds.transformed(matrix), None, Stroke(BLACK, _LINE, dash=1.5)),))


def _guides(net: Net, matrix: Matrix) -> Iterator[Item]:
    """For cutting by hand: the die lines on white, which shows them on dark art, and `glue`."""
    cuts = Path(net.edge + net.slits, None, Stroke(WHITE, 2.5 * _LINE))
    yield Layer((cuts, Path(net.folds, None, Stroke(WHITE, _LINE))), matrix)
    yield from _die_lines(net, matrix)
    for flap in (panel for panel in net.panels if panel.is_glued):
        area = flap.outline.hull()
        is_upright = area.height > area.width
        size = min(3.0, min(area[2:]) * 0.3)
        # In the outer half, clear of the bleed. An upright flap's outer side is its right.
        word = text_line("glue", 0, min(area[2:]) * 0.15 + size * 0.4, size, color=GREY, anchor=0.5)
        centre = translation(area.x + area.width / 2, area.y + area.height / 2)
        yield Layer((word,), rotation(270 if is_upright else 0).then(centre).then(matrix))
