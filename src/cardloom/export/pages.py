"""Imposition of cards onto pages, in mm from a page's top left, for any writer to follow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from cardloom.deck.cards import Card
from cardloom.export import crop_marks
from cardloom.export.drawn import DrawnCard
from cardloom.export.imposition import Imposition, Mirror, NestedSheet, nest_sheet, plan_sheet
from cardloom.export.options import MAX_SIDE, ExportError, ExportOptions, Flip
from cardloom.export.shops import backs_first
from cardloom.typeset.drawing import Drawing, Item, Layer, is_blank
from cardloom.typeset.geometry import Box, Matrix, translation
from cardloom.typeset.outlines import Outline, rectangle

if TYPE_CHECKING:
    from cardloom.export.tiling import PageTile, Tiling

Side = Literal["front", "back", "both"]

_MIN_CARD_SIDE = 1.0


class Placement(NamedTuple):
    """One face on a page."""

    card: Card
    drawing: Drawing
    box: Box
    """Its trim box."""
    turned: bool = False
    """Upside down."""

    @property
    def matrix(self) -> Matrix:
        """From the drawing to the page."""
        if self.turned:
            return Matrix(-1.0, 0.0, 0.0, -1.0, self.box.right, self.box.bottom)
        return translation(self.box.x, self.box.y)

    @property
    def cut(self) -> Outline | None:
        """A shaped piece's edge on the page."""
        return self.drawing.cut and self.drawing.cut.transformed(self.matrix)

    @property
    def bounds(self) -> Box:
        """Round the cut piece, which may be smaller than its trim box."""
        if not self.drawing.cut:
            return self.box
        from cardloom.typeset.cut_edge import cut_bounds

        return self.matrix.box(cut_bounds(self.drawing.cut))


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    placements: tuple[Placement, ...] = ()
    marks: tuple[Item, ...] = ()
    """Drawn over the cards."""
    trim_box: Box | None = None
    """Around the cut cards."""
    bleed_box: Box | None = None
    side: Side = "front"
    flip: Flip | None = None
    """The edge that a printer should turn the sheet about, if it is to print both sides."""


class _Batch(NamedTuple):
    """The cards that share a piece of paper, or one tile of a piece that is too large for it."""

    cards: Sequence[DrawnCard]
    sheet: Imposition | NestedSheet | None
    tile: tuple[Tiling, PageTile] | None = None


def impose(
    decks: Sequence[Sequence[DrawnCard]], options: ExportOptions, one_sided: Sequence[Page] = ()
) -> list[Page]:
    """Lay out the decks in printing order, each on pages of its own unless they are to share.

    The `one_sided` pages come last, with a blank between them where the printer would flip.
    """
    if options.share_pages:
        by_shape: dict[object, list[DrawnCard]] = {}
        for drawn in chain(*decks):
            by_shape.setdefault(_shape(drawn), []).append(drawn)
        decks = list(by_shape.values())
    batches = [batch for deck in decks for batch in _batches(deck, options)]
    if not batches and not one_sided:
        raise ExportError(
            "there are no cards to print; add rows to the sheet, mend the rows that have errors, "
            "or select more cards"
        )

    def page(index: int, side: Side) -> Page:
        cards, sheet, tile = batches[index]
        if tile:
            return _board_page(cards[0], *tile, side, options)
        if sheet is None:
            return _card_page(cards[0], side, options)
        page = _sheet_page(cards, sheet, side, options)
        number = f"{index + 1}/{len(batches)}"
        return _with_label(page, number, options.bleed) if options.labels else page

    def folded(batch: _Batch) -> tuple[Side, ...]:
        if not batch.tile:
            return ("both",)
        return ("front",) if is_blank(batch.cards[0].back.items) else ("front", "back")

    indexes = range(len(batches))
    sides: tuple[Side, ...] = ("front", "back")
    if options.backs == "duplex":
        sides = sides[::-1] if backs_first(options) else sides
        pages = [page(index, side) for index in indexes for side in sides]
    elif options.backs == "separate":
        pages = [page(index, side) for side in sides for index in indexes]
    elif options.backs == "fold":
        pages = [page(index, side) for index in indexes for side in folded(batches[index])]
    else:
        pages = [page(index, "front") for index in indexes]
    for each in one_sided:
        pages.append(each)
        if pages[0].flip:
            pages.append(Page(each.width, each.height, side="back"))
    return pages


def _size(drawn: DrawnCard) -> tuple[float, float]:
    return drawn.front.width, drawn.front.height


def _shape(drawn: DrawnCard) -> tuple[tuple[float, float], Outline | None]:
    return _size(drawn), drawn.front.cut


def _is_nested(drawn: DrawnCard) -> bool:
    """Cards with rounded corners keep to a grid, for straight cuts."""
    return bool(drawn.front.cut and drawn.card.cut and drawn.card.cut.kind != "rounded")


def _plan(drawn: DrawnCard, count: int, options: ExportOptions) -> Imposition | NestedSheet | None:
    if not (paper := options.sheet_size):
        return None
    if drawn.front.cut and _is_nested(drawn):
        return nest_sheet(_size(drawn), drawn.front.cut, count, paper, options)
    return plan_sheet(_size(drawn), paper, options)


def is_tiled(drawn: DrawnCard, options: ExportOptions) -> bool:
    if min(_size(drawn)) < _MIN_CARD_SIDE:
        return False  # `impose` refuses it.
    sheet = _plan(drawn, 1, options)
    return sheet is not None and not sheet.capacity


def _subject(drawn: DrawnCard) -> str:
    return f"the cards of `{drawn.card.deck}` are {drawn.front.width:g} x {drawn.front.height:g} mm"


def _batches(deck: Sequence[DrawnCard], options: ExportOptions) -> Iterator[_Batch]:
    for (size, _), group in groupby(deck, _shape):
        cards = list(group)
        longest = MAX_SIDE - 2 * options.bleed
        if not all(_MIN_CARD_SIDE <= side <= longest for side in size):
            sides = f"{_MIN_CARD_SIDE:g} to {longest:g} mm"
            raise ExportError(f"{_subject(cards[0])}; give them sides of {sides}")
        if is_tiled(cards[0], options):
            tiling = _tiling(cards[0], options)
            yield from (_Batch([c], None, (tiling, tile)) for c in cards for tile in tiling.tiles)
            continue
        sheet = _plan(cards[0], len(cards), options)
        capacity = sheet.capacity if sheet else 1
        for start in range(0, len(cards), capacity):
            yield _Batch(cards[start : start + capacity], sheet)


def tiling_notes(decks: Sequence[Sequence[DrawnCard]], options: ExportOptions) -> Iterator[str]:
    """Say which decks do not fit the paper, and which changes would make them."""
    changes = {
        "a smaller `margin`": replace(options, margin=0),
        "less `bleed`": replace(options, bleed=0),
        "`backs` other than `fold`": replace(options, backs="duplex"),
    }
    for first in (deck[0] for deck in decks if deck and is_tiled(deck[0], options)):
        pages = len(_tiling(first, options).tiles)
        if pages == 1:
            how = "lies sideways" if _tiling(first, options).sideways else "is not folded"
            yield f"{_subject(first)}, so each has a page to itself and {how}"
            continue
        fixes = [fix for fix, changed in changes.items() if not is_tiled(first, changed)]
        whole = f"; to keep them whole, use {', or '.join(fixes)}" if fixes else ""
        yield f"{_subject(first)}, so each is tiled over {pages} pages{whole}"


def _edge(drawing: Drawing) -> Outline:
    return drawing.cut or rectangle(Box(0, 0, drawing.width, drawing.height))


def _tiling(drawn: DrawnCard, options: ExportOptions) -> Tiling:
    from cardloom.export.tiling import plan_tiles
    from cardloom.typeset.cut_edge import cut_bounds

    assert options.sheet_size
    edge = _edge(drawn.front)
    extent = cut_bounds(edge).grown(drawn.front.bleed)
    return plan_tiles(edge, extent, options.sheet_size, options.margin, _subject(drawn))


def _board_page(
    drawn: DrawnCard, tiling: Tiling, tile: PageTile, side: Side, options: ExportOptions
) -> Page:
    card, front, back = drawn
    flip = options.flip if options.backs == "duplex" else None
    if side == "front":
        guides = crop_marks.outline_guides(
            [crop_marks.guide_outline(_edge(front), options)], options
        )
        name = card.name if card.name == card.deck else f"{card.deck}, {card.name}"
        return replace(_tile_page(card, front, guides, name, tiling, tile, options), flip=flip)
    assert options.sheet_size
    mirror = Mirror.for_flip(*options.sheet_size, options.flip)
    # The back shows the mirrored part of the piece, turned as the sheet's flip requires.
    window = tile.window._replace(x=front.width - tile.window.right)
    turn = (270 if tiling.sideways else 0) + (0 if mirror.left_right else 180)
    box = translation(*options.back_offset).box(mirror.behind(tiling.box))
    part = Placement(card, tiling.part(back, tiling.to_tile(window, turn)), box)
    return Page(mirror.width, mirror.height, (part,), side="back", flip=flip)


def tile_pages(
    card: Card,
    drawing: Drawing,
    edge: Outline,
    marks: tuple[Item, ...],
    name: str,
    options: ExportOptions,
) -> list[Page]:
    """One side of something too large for the paper, with `marks` in its own coordinates."""
    from cardloom.export.tiling import plan_tiles

    assert options.sheet_size
    subject = f"the box is {drawing.width:.0f} x {drawing.height:.0f} mm laid flat"
    tiling = plan_tiles(edge, drawing.extent, options.sheet_size, options.margin, subject)
    return [_tile_page(card, drawing, marks, name, tiling, each, options) for each in tiling.tiles]


def _tile_page(
    card: Card,
    drawing: Drawing,
    guides: tuple[Item, ...],
    name: str,
    tiling: Tiling,
    tile: PageTile,
    options: ExportOptions,
) -> Page:
    from cardloom.export.tiling import joining_marks, legend

    assert options.sheet_size
    box, to_tile = tiling.box, tiling.to_tile(tile.window, 90 if tiling.sideways else 0)
    to_page = to_tile.then(translation(box.x, box.y))
    marks: list[Item] = [Layer(guides, to_page, rectangle(tile.window.grown(0.5)))]
    if len(tiling.tiles) > 1:
        marks.append(Layer(tuple(joining_marks(tiling, tile)), to_page))
        marks.append(legend(tiling, tile, name, options.sheet_size))
    part = Placement(card, tiling.part(drawing, to_tile), box)
    return Page(*options.sheet_size, (part,), tuple(marks))


def _card_page(drawn: DrawnCard, side: Side, options: ExportOptions) -> Page:
    bleed = options.bleed
    drawing = drawn.back if side == "back" else drawn.front
    trim = Box(bleed, bleed, drawing.width, drawing.height)
    whole = trim.grown(bleed)
    placement = Placement(drawn.card, drawing, trim)
    # A shop cuts with dies of its own, and would print the line.
    cut = placement.cut if side != "back" and options.shop == "none" else None
    marks = (crop_marks.die_line([cut]),) if cut else ()
    return Page(whole.width, whole.height, (placement,), marks, trim, whole, side)


def _sheet_page(
    cards: Sequence[DrawnCard], sheet: Imposition | NestedSheet, side: Side, options: ExportOptions
) -> Page:
    mirror = sheet.mirror
    paper = mirror.width, mirror.height
    offset = translation(*(options.back_offset if side == "back" else (0, 0)))
    placements = []
    for index, (card, front, back) in enumerate(cards):
        box = sheet.place(index)
        if side != "back":
            placements.append(Placement(card, front, box))
        if side != "front":
            behind = offset.box(mirror.behind(box))
            placements.append(Placement(card, back, behind, turned=not mirror.left_right))

    boxes = tuple(placement.bounds for placement in placements)
    trim = Box.around(corner for box in boxes for corner in box.corners())
    if side == "back" and not Box(0, 0, *paper).grown(0.01).holds(trim):
        raise ExportError("`back_offset` moves cards off the page; use a larger `margin`")
    page_marks = () if _is_nested(cards[0]) else crop_marks.cut_guides(boxes, paper, options)
    if cards[0].front.cut:
        if options.pdfx == "none":
            page_marks += _shaped_guides(placements, options)
        elif side != "back":
            page_marks += (crop_marks.die_line(each.cut for each in placements if each.cut),)
    if side == "both":
        page_marks += (crop_marks.fold_line(mirror),)
    bleed_box = trim.grown(options.bleed).overlap(Box(0, 0, *paper))
    flip = options.flip if options.backs == "duplex" else None
    return Page(*paper, tuple(placements), page_marks, trim, bleed_box, side, flip)


def _shaped_guides(placements: Sequence[Placement], options: ExportOptions) -> tuple[Item, ...]:
    outlines = (
        crop_marks.guide_outline(_edge(each.drawing), options).transformed(each.matrix)
        for each in placements
    )
    return crop_marks.outline_guides(outlines, options)


def _with_label(page: Page, number: str, bleed: float) -> Page:
    assert page.bleed_box is not None
    text = number if page.side == "both" else f"{number} {page.side}"
    label = crop_marks.slug_label(text, page.bleed_box, (page.width, page.height), bleed)
    return replace(page, marks=(*page.marks, label))
