"""The exact size of a card's picture, for a print shop or for none."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Final, NamedTuple

from cardloom.deck.cards import Card, Grid
from cardloom.export.options import MM_PER_INCH, ExportError, ExportOptions
from cardloom.typeset.drawing import Drawing, Layer
from cardloom.typeset.geometry import rotation, translation

SAFE_MARGIN: Final = 3.0
SHOP_DPI: Final = 300
_PIXEL = MM_PER_INCH / SHOP_DPI
_MAX_SIZE_DIFFERENCE = 2.0
"""A card within this many mm of a shop's product, each way, is printed as that product."""

_Size = tuple[float, float]


class Product(NamedTuple):
    name: str
    pixels: tuple[float, float]
    """The file's size at 300 dpi, without the shop's usual bleed."""
    cut_mm: _Size | None = None
    """Given for a metric card, which is cut from the file of a slightly larger one in inches."""

    @property
    def size(self) -> _Size:
        return self.pixels[0] * _PIXEL, self.pixels[1] * _PIXEL

    @property
    def cut(self) -> _Size:
        return self.cut_mm or self.size


class Shop(NamedTuple):
    """Lengths are pixels at 300 dpi, as the shops give them."""

    name: str
    bleed: float
    safe_margin: float
    products: tuple[Product, ...]
    ink_limit: int = 0
    """Only a shop that takes PDF/X-1a has one. It refuses a file of any other size than its own."""
    wants_swop: bool = False
    backs_first: bool = False

    @property
    def bleed_mm(self) -> float:
        return self.bleed * _PIXEL


_AT_BOTH_SHOPS = (
    Product("Poker", (750, 1050)),
    Product("Bridge", (675, 1050)),
    Product("Tarot", (825, 1425)),
    Product("Mini", (525, 750)),
    Product("Domino", (525, 1050)),
    Product("Square", (1050, 1050)),
)
_MPC = (*_AT_BOTH_SHOPS, Product("Small Square", (825, 825)), Product("63 x 88 mm", (744, 1038)))
_GAME_CRAFTER = (
    *_AT_BOTH_SHOPS,
    Product("Euro Poker", (750, 1050), (63, 88)),
    Product("US Game", (675, 1050), (56, 87)),
    Product("Mint Tin", (675, 1050), (52, 87)),
    Product("Business", (600, 1050)),
    Product("Micro", (375, 525)),
    Product("Jumbo", (1050, 1650)),
    Product("Small Square", (750, 750)),
    Product("Euro Square", (825, 825), (70, 70)),
)
_DRIVETHRU = (
    Product("US Poker", (750, 1050)),
    Product("Euro Poker", (63 / _PIXEL, 88 / _PIXEL)),
    Product("Bridge", (675, 1050)),
    Product("Tarot", (825, 1425)),
    Product("Mini", (487.5, 750)),
)
SHOPS: Final = {
    "mpc": Shop("MakePlayingCards", 36, 36, _MPC),
    "gamecrafter": Shop("The Game Crafter", 37.5, 37.5, _GAME_CRAFTER),
    "drivethru": Shop(
        "DriveThruCards", 37.5, 37.5, _DRIVETHRU, 240, wants_swop=True, backs_first=True
    ),
}


class Canvas(NamedTuple):
    """A face's file. In a Job, each drawing's `extent` is to be stretched over `pixels`."""

    pixels: tuple[int, int]
    size: _Size
    """Width and height in mm, without the bleed. A shop's may differ a little from the card's."""
    cut: _Size
    """The finished card, centred on the canvas."""
    bleed: float
    safe_margin: float
    product: str = ""
    """The shop's name for this size, if it is one that we know."""
    turned: bool = False
    """A wide card lies on its side, because shops take upright files."""


def canvas(grid: Grid, options: ExportOptions) -> Canvas:
    size = grid.width_mm, grid.height_mm
    shop = SHOPS.get(options.shop)
    if shop is None:
        pixels = _pixels(size, options.bleed, options.dpi)
        return Canvas(pixels, size, size, options.bleed, SAFE_MARGIN)
    turned = grid.width_mm > grid.height_mm
    size = cut = min(size), max(size)
    name = ""
    product = min(shop.products, key=lambda product: math.dist(product.cut, size))
    if all(abs(a - b) <= _MAX_SIZE_DIFFERENCE for a, b in zip(product.cut, size, strict=True)):
        name, size, cut = product.name, product.size, product.cut
    pixels = _pixels(size, shop.bleed_mm, options.dpi)
    return Canvas(pixels, size, cut, shop.bleed_mm, shop.safe_margin * _PIXEL, name, turned)


def backs_first(options: ExportOptions) -> bool:
    return options.shop in SHOPS and SHOPS[options.shop].backs_first


def refuse_unmade(cards: Iterable[Card], options: ExportOptions) -> None:
    """Raises ExportError for a deck that the shop would send back."""
    shop = SHOPS.get(options.shop)
    if not (shop and shop.ink_limit):
        return
    for deck, card in {card.deck: card for card in cards}.items():
        grid = card.grid
        if card.cut and card.cut.kind != "rounded":
            fault = f"the pieces of `{deck}` have a `cut`"
        elif not canvas(grid, options).product:
            fault = f"the cards of `{deck}` are {grid.width_mm:g} x {grid.height_mm:g} mm"
        else:
            continue
        sizes = ", ".join(f"{p.name} ({p.cut[0]:g} x {p.cut[1]:g} mm)" for p in shop.products)
        raise ExportError(
            f"{fault}, which {shop.name} is not known to make; use {sizes}, choose other decks "
            "with `cards`, or use `pdfx` in place of `shop` for any size"
        )


def margins(grid: Grid, upright: _Size) -> _Size:
    """How far a centred box lies outside the card's long and short sides. Inside is below 0."""
    short, long = sorted((grid.width_mm, grid.height_mm))
    return (upright[0] - short) / 2, (upright[1] - long) / 2


def fit(drawing: Drawing, onto: Canvas, *, back: bool) -> Drawing:
    """Centre a face on a shop's canvas, at its own scale."""
    # The two sides turn opposite ways, so that their tops meet at one edge of the card.
    turn = (-90 if back else 90) if onto.turned else 0
    matrix = (
        translation(-drawing.width / 2, -drawing.height / 2)
        .then(rotation(turn))
        .then(translation(onto.size[0] / 2, onto.size[1] / 2))
    )
    cut = drawing.cut and drawing.cut.transformed(matrix)
    return Drawing(*onto.size, (Layer(drawing.items, matrix),), onto.bleed, cut)


def _pixels(size: _Size, bleed: float, dpi: int) -> tuple[int, int]:
    # Halves round up, whichever side of one a float falls.
    across, down = (int((side + 2 * bleed) * dpi / MM_PER_INCH + 0.500001) for side in size)
    return max(across, 1), max(down, 1)
