"""The export dialog's picture of one page, sheet or fan."""

from __future__ import annotations

import base64
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from cardloom.api.boxes import plan_boxes
from cardloom.api.building import draw, included_boxes
from cardloom.api.press import press_for
from cardloom.deck.cards import Card
from cardloom.export.options import CARD_PAPER, MM_PER_INCH, OPTIONS, ExportError, ExportOptions
from cardloom.export.pages import impose, is_tiled
from cardloom.export.shops import refuse_unmade
from cardloom.export.svg import svg_document
from cardloom.project.contents import Contents
from cardloom.typeset.drawing import Drawing, Item, Layer
from cardloom.typeset.geometry import translation
from cardloom.typeset.outlines import rectangle
from cardloom.typeset.pictures.png import PngArt

_DPI = 110
_PIXELS = 1100
"""Along the longer side of a picture that is made of pixels."""

_T = TypeVar("_T")


class PreviewPicture(NamedTuple):
    svg: str
    pages: int
    """How many pictures there are to turn through."""
    printed_svg: str = ""
    """The same in a press's colours."""


def show(
    contents: Contents, cards: Sequence[Card], kind: str, options: ExportOptions, number: int
) -> PreviewPicture:
    if not cards:
        raise ExportError("there are no cards to write; mend the rows that have errors")
    refuse_unmade(cards, options)
    if kind == "grid":
        return _grid(contents, cards, options, number)
    if kind == "showcase":
        return _showcase(contents, cards, options, number)
    if kind not in OPTIONS["paper"].formats:
        options = replace(options, paper=CARD_PAPER)
    return _page(contents, cards, kind, options, number)


def _nth(items: Sequence[_T], number: int) -> _T:
    return items[min(max(number, 0), len(items) - 1)]


def _by_deck(cards: Sequence[Card]) -> list[list[Card]]:
    return [list(deck) for _, deck in groupby(cards, lambda card: card.deck)]


def _page(
    contents: Contents, cards: Sequence[Card], kind: str, options: ExportOptions, number: int
) -> PreviewPicture:
    """Blanks are laid out, so that only this page's cards are drawn."""
    boxes = None
    if kind == "box":
        boxes, cards = plan_boxes(contents, cards, options).printable(), ()
    elif len(cards) == sum(not card.error for card in contents.cards):
        boxes = included_boxes(contents, kind, options, {})
    outlines = draw(contents, (), options)[0]
    decks = []
    blanks: dict[Drawing, bool] = {}  # True for a back.
    for deck in _by_deck(cards):
        blank = outlines.blank(deck[0])
        if is_tiled(blank, options):
            boards = draw(contents, deck, options)[0]
            decks.append([boards.finished(card) for card in deck])
        else:
            blanks |= {blank.front: False, blank.back: True}
            decks.append([blank._replace(card=card) for card in deck])
    pages = impose(decks, options, boxes.pages(options) if boxes else ())
    page = _nth(pages, number)
    finisher = draw(contents, [p.card for p in page.placements if p.drawing in blanks], options)[0]
    is_picture = kind not in OPTIONS["paper"].formats
    marks = () if is_picture else page.marks
    cut = None
    if is_picture and (first := page.placements[0]).cut:
        cut = first.drawing.paper.transformed(first.matrix)

    def svg(look: Callable[[Drawing], Drawing], dpi: float) -> str:
        items: list[Item] = []
        for placed in page.placements:
            face = placed.drawing
            if face in blanks:
                drawn = finisher.finished(placed.card)
                face = drawn.back if blanks[face] else drawn.front
            items.append(Layer(look(face).items, placed.matrix, rectangle(face.extent)))
        return svg_document(Drawing(page.width, page.height, (*items, *marks), cut=cut), dpi=dpi)

    dpi = _PIXELS / max(page.width, page.height) * MM_PER_INCH
    shown = PreviewPicture(svg(lambda face: face, max(dpi, _DPI)), len(pages))
    if press := press_for(contents, options, {}):
        from cardloom.export.press.soft_proof import soft_proof

        return shown._replace(printed_svg=svg(cache(lambda f: soft_proof(f, press, dpi)), dpi))
    return shown


def _grid(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, number: int
) -> PreviewPicture:
    from cardloom.export.grid import grid_sheets

    finisher, _ = draw(contents, cards, options)
    decks = ([finisher.finished(card) for card in deck] for deck in _by_deck(cards))
    sheets = (sheet for deck in decks for sheet in grid_sheets(deck, options))
    scenes = [scene for sheet in sheets for scene in (sheet.fronts, sheet.backs)]
    (across, down), _, faces, _ = _nth(scenes, number)
    first, cell = faces[0]
    wide, high = first.width / cell.width, first.height / cell.height
    items = tuple(
        Layer(face.items, translation(box.x * wide, box.y * high), rectangle(face.extent))
        for face, box in faces
    )
    return PreviewPicture(
        svg_document(Drawing(across * wide, down * high, items), dpi=_DPI), len(scenes)
    )


def _showcase(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, number: int
) -> PreviewPicture:
    from cardloom.export.job import Job
    from cardloom.export.showcase import fanned, showcase_hands

    finisher, _ = draw(contents, cards, options)
    decks = [[finisher.finished(card) for card in deck] for deck in _by_deck(cards)]
    hands = list(showcase_hands(Job(contents.title, decks, options)).values())
    hand = _nth(hands, number)
    dpi = _PIXELS / 2 / max(hand[0].width, hand[0].height) * MM_PER_INCH
    png = fanned(hand, replace(options, dpi=min(max(round(dpi), 10), options.dpi)))
    width, height = PngArt(png).pixels
    size = f'width="{width}" height="{height}"'
    image = f'<image {size} href="data:image/png;base64,{base64.b64encode(png).decode()}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">'
    return PreviewPicture(f"{svg}{image}</svg>", len(hands))
