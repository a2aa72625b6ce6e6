"""What a build says of itself."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardloom.deck.cards import Card
from cardloom.deck.problems import counted
from cardloom.export import shops
from cardloom.export.formats import Format
from cardloom.export.job import Job
from cardloom.export.options import CARD_PAPER, OPTIONS, PDFX_NAMES
from cardloom.export.pages import tiling_notes
from cardloom.project.contents import Contents
from cardloom.typeset.cards import needs_icon_credit
from cardloom.typeset.icons import CREDIT

_VISIBLE_DIFFERENCE_MM = 0.1


def pages_summary(job: Job) -> str:
    options = job.options
    cards = counted(len(job.cards), "card") + (" and their box" if job.box_pages else "")
    if options.pdfx != "none":
        cards = f"{PDFX_NAMES[options.pdfx]}, {cards}"
    backs = {
        "duplex": f"print double-sided, flipping on the {options.flip} edge",
        "separate": "fronts first, then backs",
        "fold": "fold each along its line",
        "none": "no backs",
    }[options.backs]
    if options.paper == CARD_PAPER:
        first, second = ("back", "front") if shops.backs_first(options) else ("front", "back")
        order = f"each {first}, then its {second}" if options.backs == "duplex" else backs
        return f"{cards} on {counted(len(job.pages), 'page')}, a face to a page; {order}"
    paper = options.paper.capitalize() if options.paper[0].isalpha() else options.paper
    return f"{cards} on {counted(len(job.pages), f'{paper} page')}; {backs}"


def reminders(contents: Contents, cards: Sequence[Card], rule_book_chosen: bool) -> Iterator[str]:
    """What need not be said again at each build."""
    if needs_icon_credit(cards):
        yield f'if you share this deck, credit its icons: "{CREDIT}"'
    if contents.format.rule_book and not (contents.settings.rule_book or rule_book_chosen):
        yield "this deck has a rule book; `--rule-book` prints it as cards"


def job_notes(job: Job, kind: Format) -> Iterator[str]:
    if shop := shops.SHOPS.get(job.options.shop):
        yield from _shop_notes(job, shop)
        if shop.ink_limit:
            if kind.name != "pdf":
                yield f"{shop.name} asks for a PDF; `--format pdf` writes that"
            elif len({(deck[0].front.width, deck[0].front.height) for deck in job.decks}) > 1:
                yield f"an order at {shop.name} is of one size; choose each deck with `cards`"
        elif kind.name != "png" and not job.options.proof:
            yield f"{shop.name} takes a picture of each face; `--format png` writes those"
    if kind.name in OPTIONS["paper"].formats:
        yield from tiling_notes(job.decks, job.options)
    yield from job.notes


def _shop_notes(job: Job, shop: shops.Shop) -> Iterator[str]:
    for deck in job.decks:
        name, grid = deck[0].card.deck, deck[0].card.grid
        canvas = shops.canvas(grid, job.options)
        subject = f"the cards of `{name}` are {grid.width_mm:g} x {grid.height_mm:g} mm"
        if not canvas.product:
            yield (
                f"{subject}, which is no size that cardloom knows {shop.name} to make; "
                "they have its bleed, but compare them with its template before you order"
            )
        elif max(map(abs, shops.margins(grid, canvas.cut))) > _VISIBLE_DIFFERENCE_MM:
            cut = f"{canvas.cut[0]:.1f} x {canvas.cut[1]:.1f} mm"
            yield f"{subject}; they are centred on the shop's {canvas.product} card, cut to {cut}"
        if canvas.turned:
            yield f"the cards of `{name}` lie on their side, because the shop takes upright files"
    if shop.backs_first and job.options.backs != "duplex":
        yield f"{shop.name} reads the pages in pairs, a back and a front; leave out `backs`"
    if job.options.proof:
        yield "the proof lines are part of the faces; build without `proof` before you order"
