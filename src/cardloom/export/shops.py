"""The exact size of a card's picture, for a print shop or for none."""

from __future__ import annotations

import math
from typing import Final, NamedTuple

from cardloom.deck.cards import Grid
from cardloom.export.options import MM_PER_INCH, ExportOptions
from cardloom.typeset.drawing import Drawing, Layer
from cardloom.typeset.geometry import rotation, translation

SAFE_MARGIN: Final = 3.0
SHOP_DPI: Final = 300
_PIXEL = MM_PER_INCH / SHOP_DPI
_NEAR_ENOUGH = 2.0
"""A card within this many mm of a shop's product, each way, is printed as that product."""

_INCH_SIZES = {
    "poker": (750, 1050),
    "bridge": (675, 1050),
    "tarot": (825, 1425),
    "mini": (525, 750),
    "domino": (525, 1050),
    "small square": (825, 825),
    "square": (1050, 1050),
}


class Shop(NamedTuple):
    """Lengths are pixels at 300 dpi, as the shops give them."""

    name: str
    bleed: float
    safe_margin: float
    cut_sizes: dict[str, tuple[int, int]]

    @property
    def bleed_mm(self) -> float:
        return self.bleed * _PIXEL


SHOPS: Final = {
    "mpc": Shop("MakePlayingCards", 36, 36, {**_INCH_SIZES, "63 x 88 mm": (744, 1038)}),
    "gamecrafter": Shop("The Game Crafter", 37.5, 37.5, _INCH_SIZES),
}


class Canvas(NamedTuple):
    """A face's file. In a Job, each drawing's `extent` is to be stretched over `pixels`."""

    pixels: tuple[int, int]
    cut: tuple[float, float]
    """Width and height in mm. A shop's may differ a little from the card's."""
    bleed: float
    safe_margin: float
    product: str = ""
    """The shop's name for this size, if it is one that we know."""
    turned: bool = False
    """A wide card lies on its side, because shops take upright files."""


def canvas(grid: Grid, options: ExportOptions) -> Canvas:
    cut = grid.width_mm, grid.height_mm
    shop = SHOPS.get(options.shop)
    if shop is None:
        return Canvas(_pixels(cut, options.bleed, options.dpi), cut, options.bleed, SAFE_MARGIN)
    turned = cut[0] > cut[1]
    product, cut = _nearest_product(shop, (min(cut), max(cut)))
    pixels = _pixels(cut, shop.bleed_mm, options.dpi)
    return Canvas(pixels, cut, shop.bleed_mm, shop.safe_margin * _PIXEL, product, turned)


def spares(grid: Grid, onto: Canvas) -> tuple[float, float]:
    """How far the cut lies outside the card's sides, and its top and bottom. Inside is below 0."""
    width, height = reversed(onto.cut) if onto.turned else onto.cut
    return (width - grid.width_mm) / 2, (height - grid.height_mm) / 2


def fit(drawing: Drawing, onto: Canvas, *, back: bool) -> Drawing:
    """Centre a face on a shop's canvas, at its own scale."""
    # The two sides turn opposite ways, so that their tops meet at one edge of the card.
    turn = (-90 if back else 90) if onto.turned else 0
    matrix = (
        translation(-drawing.width / 2, -drawing.height / 2)
        .then(rotation(turn))
        .then(translation(onto.cut[0] / 2, onto.cut[1] / 2))
    )
    return Drawing(*onto.cut, (Layer(drawing.items, matrix),), onto.bleed)


def _nearest_product(shop: Shop, cut: tuple[float, float]) -> tuple[str, tuple[float, float]]:
    sizes = {name: (x * _PIXEL, y * _PIXEL) for name, (x, y) in shop.cut_sizes.items()}
    name, size = min(sizes.items(), key=lambda each: math.dist(each[1], cut))
    near = all(abs(a - b) <= _NEAR_ENOUGH for a, b in zip(size, cut, strict=True))
    return (name, size) if near else ("", cut)


def _pixels(cut: tuple[float, float], bleed: float, dpi: int) -> tuple[int, int]:
    # Halves round up, whichever side of one a float falls.
    across, down = (int((side + 2 * bleed) * dpi / MM_PER_INCH + 0.500001) for side in cut)
    return max(across, 1), max(down, 1)
