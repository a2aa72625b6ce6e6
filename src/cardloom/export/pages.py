"""Imposition of cards onto pages, in mm from a page's top left, for any writer to follow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Literal, NamedTuple

from cardloom.deck.cards import Card
from cardloom.export import crop_marks
from cardloom.export.drawn import DrawnCard
from cardloom.export.imposition import Imposition, plan_sheet
from cardloom.export.options import MAX_SIDE, ExportError, ExportOptions, Flip
from cardloom.typeset.drawing import Drawing, Item
from cardloom.typeset.geometry import Box, Matrix, translation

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
    """The cards that share a piece of paper."""

    cards: Sequence[DrawnCard]
    sheet: Imposition | None


def impose(decks: Sequence[Sequence[DrawnCard]], options: ExportOptions) -> list[Page]:
    """Lay out the decks in printing order, each on pages of its own unless they are to share."""
    if options.share_pages:
        by_size: dict[tuple[float, float], list[DrawnCard]] = {}
        for drawn in chain(*decks):
            by_size.setdefault(_size(drawn), []).append(drawn)
        decks = list(by_size.values())
    batches = [batch for deck in decks for batch in _batches(deck, options)]
    if not batches:
        raise ExportError(
            "there are no cards to print; add rows to the sheet, mend the rows that have errors, "
            "or select more cards"
        )

    def page(index: int, side: Side) -> Page:
        cards, sheet = batches[index]
        if sheet is None:
            return _card_page(cards[0], side, options.bleed)
        page = _sheet_page(cards, sheet, side, options)
        number = f"{index + 1}/{len(batches)}"
        return _with_label(page, number, options.bleed) if options.labels else page

    indexes = range(len(batches))
    sides: tuple[Side, ...] = ("front", "back")
    if options.backs == "duplex":
        return [page(index, side) for index in indexes for side in sides]
    if options.backs == "separate":
        return [page(index, side) for side in sides for index in indexes]
    return [page(index, "both" if options.backs == "fold" else "front") for index in indexes]


def _size(drawn: DrawnCard) -> tuple[float, float]:
    return drawn.front.width, drawn.front.height


def _batches(deck: Sequence[DrawnCard], options: ExportOptions) -> Iterator[_Batch]:
    paper = options.sheet_size
    for size, group in groupby(deck, _size):
        cards = list(group)
        subject = f"the cards of `{cards[0].card.deck}` are {size[0]:g} x {size[1]:g} mm"
        longest = MAX_SIDE - 2 * options.bleed
        if not all(_MIN_CARD_SIDE <= side <= longest for side in size):
            raise ExportError(f"{subject}; give them sides of {_MIN_CARD_SIDE:g} to {longest:g} mm")
        sheet = plan_sheet(size, paper, options) if paper else None
        if sheet and not sheet.capacity:
            raise ExportError(f"{subject} and {_does_not_fit(size, options)}")
        capacity = sheet.capacity if sheet else 1
        for start in range(0, len(cards), capacity):
            yield _Batch(cards[start : start + capacity], sheet)


def _does_not_fit(size: tuple[float, float], options: ExportOptions) -> str:
    """Say that a card does not fit, and which changes would make it."""
    changes = {
        "a smaller `margin`": replace(options, margin=0),
        "less `bleed`": replace(options, bleed=0),
        "less `spacing`": replace(options, spacing=0),
        "portrait pages" if options.landscape else "`landscape`": replace(
            options, landscape=not options.landscape
        ),
        "`backs` other than `fold`": replace(options, backs="duplex"),
    }
    fixes = [
        fix
        for fix, changed in changes.items()
        if (paper := changed.sheet_size) and plan_sheet(size, paper, changed).capacity
    ]
    return (
        f"do not fit on `{options.paper}` paper with a {options.margin:g} mm margin; "
        f"use {', or '.join([*fixes, 'a larger `paper`'])}"
    )


def _card_page(drawn: DrawnCard, side: Side, bleed: float) -> Page:
    drawing = drawn.back if side == "back" else drawn.front
    trim = Box(bleed, bleed, drawing.width, drawing.height)
    whole = trim.grown(bleed)
    placement = Placement(drawn.card, drawing, trim)
    return Page(whole.width, whole.height, (placement,), (), trim, whole, side)


def _sheet_page(
    cards: Sequence[DrawnCard], sheet: Imposition, side: Side, options: ExportOptions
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

    boxes = tuple(placement.box for placement in placements)
    trim = Box.around(corner for box in boxes for corner in box.corners())
    if side == "back" and not Box(0, 0, *paper).grown(0.01).holds(trim):
        raise ExportError("`back_offset` moves cards off the page; use a larger `margin`")
    page_marks = crop_marks.cut_guides(boxes, paper, options)
    if side == "both":
        page_marks += (crop_marks.fold_line(mirror),)
    bleed_box = trim.grown(options.bleed).overlap(Box(0, 0, *paper))
    flip = options.flip if options.backs == "duplex" else None
    return Page(*paper, tuple(placements), page_marks, trim, bleed_box, side, flip)


def _with_label(page: Page, number: str, bleed: float) -> Page:
    assert page.bleed_box is not None
    text = number if page.side == "both" else f"{number} {page.side}"
    label = crop_marks.slug_label(text, page.bleed_box, (page.width, page.height), bleed)
    return replace(page, marks=(*page.marks, label))
