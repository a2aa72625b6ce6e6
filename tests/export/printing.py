"""Hand-made cards, and real PDFs read back."""

import pypdfium2 as pdfium

from cardloom.deck.cards import Card, Grid, Outcome
from cardloom.deck.problems import Cell
from cardloom.export.drawn import DrawnCard
from cardloom.export.options import ExportOptions
from cardloom.export.pages import Page, impose
from cardloom.export.pdf import write_pdf
from cardloom.typeset.drawing import Drawing, Path
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import rectangle

POKER = (63.5, 88.9)
DOTS_PER_MM = 4
POINTS_PER_MM = 72 / 25.4
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
RED, BLUE = (255, 0, 0), (0, 0, 255)


def block(x, y, width, height, color):
    return Path(rectangle(Box(x, y, width, height)), color)


def face(color="#000000", *items, size=POKER, bleed=0.0):
    """A face flooded with colour far past its bleed."""
    return Drawing(*size, (block(-50, -50, 1000, 1000, color), *items), bleed)


def drawn(front=None, back=None, *, deck="Cards"):
    front = front or face()
    card = Card(
        deck=deck,
        grid=Grid(front.width, front.height, 20, 28),
        key="1",
        name="1",
        place=Cell("Cards.csv", "Cards", 1),
        copy=1,
        deck_card=1,
        project_card=1,
        loop={},
        cells={},
        evaluate=lambda: Outcome((), (), {}),
    )
    return DrawnCard(card, front, back or front)


def print_deck(cards, **options):
    pages = impose([cards], ExportOptions(**options))
    return pages, write_pdf(pages)


def page_of(*items, size=(60, 40)):
    return write_pdf([Page(*size, marks=items)])


def render(data, dots_per_mm=DOTS_PER_MM):
    with pdfium.PdfDocument(data) as document:
        scale = dots_per_mm / POINTS_PER_MM
        return [page.render(scale=scale).to_pil().convert("RGB") for page in document]


def color_at(image, x, y):
    return image.getpixel((int(x * DOTS_PER_MM), int(y * DOTS_PER_MM)))


def texts(data):
    with pdfium.PdfDocument(data) as document:
        return [page.get_textpage().get_text_range() for page in document]
