"""The studio's faces. Fonts, art and set text are kept from one edit to the next."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardloom.deck.cards import Card, Grid
from cardloom.deck.shapes import Face, Group, Painted, Shape
from cardloom.export.finishing import bleed_and_standards
from cardloom.export.options import ExportOptions
from cardloom.export.svg.pictures import defined_size, definition
from cardloom.export.svg.syntax import NAMESPACES
from cardloom.images.cache import ImageCache
from cardloom.project.contents import Contents
from cardloom.project.sources.art import is_address
from cardloom.typeset.cards import CardSetter
from cardloom.typeset.drawing import Picture
from cardloom.typeset.geometry import Box, Matrix, scaling
from cardloom.typeset.pictures import Art, PictureError
from cardloom.typeset.pieces import Materials, Placed
from cardloom.typeset.shapes import place
from cardloom.typeset.typesetter import SetFace

SHOWN_BLEED = 3.0
_ART = '<svg {} width="{}" height="{}" viewBox="0 0 {} {}" preserveAspectRatio="none"{}>{}</svg>'
_MAX_CARDS_SET = 6000
_HIT_DISTANCE = 0.4
"""How near, in grid units, a click must come to the outline of a shape with no fill."""


class Hit(NamedTuple):
    shape: Shape
    corners: list[tuple[float, float]]


class Preview:
    """Good for as long as the fonts, the art and the print options stay the same."""

    def __init__(self, contents: Contents, options: ExportOptions, images: ImageCache) -> None:
        self.fonts, self.art, self.options = contents.fonts, contents.art, options
        self.to_download: set[str] = set()
        """Addresses that were drawn as missing, so as not to wait for them."""
        self._downloader = contents.downloader
        self._images = images
        self.materials = Materials(self.fonts, self._find_art, contents.language, self.art.names)
        self._setters: dict[Grid, CardSetter] = {}
        self._cards_set = 0
        self._pictures: dict[object, str] = {}

    def limit_cache(self, cards: int) -> None:
        """Count cards that are about to be typeset, and clear the cache after too many."""
        self._cards_set += cards
        if self._cards_set > _MAX_CARDS_SET:
            self._cards_set = cards
            self._setters.clear()

    def set(self, card: Card, face: Face, *, back: bool = False) -> SetFace:
        if card.grid not in self._setters:
            standards = bleed_and_standards(card.grid, self.options)[1]
            self._setters[card.grid] = CardSetter(self.materials, SHOWN_BLEED, standards)
        return self._setters[card.grid].set(card, face, back=back)

    def put(self, picture: Picture, size: tuple[int, int], sampling: str) -> str:
        """The address of a picture's art alone, stretched to a size in pixels."""
        key = picture.art, picture.tint, size, sampling
        address = self._pictures.get(key, "")
        if not self._images.get(address):
            image = definition("a", picture.art, picture.tint, size)
            svg = _ART.format(NAMESPACES, *size, *defined_size(picture.art), sampling, image)
            address = self._pictures[key] = self._images.put(svg)
        return address

    def shape_at(self, card: Card, face: Face, x: float, y: float) -> Hit | None:
        """The topmost shape at a point, in mm."""
        grid = card.grid
        to_mm = scaling(grid.width_mm / grid.x_units, grid.height_mm / grid.y_units)
        placed = (place(shape, self.materials) for shape in reversed(face))
        return next(_hits(placed, to_mm, x, y), None)

    def _find_art(self, src: str) -> Art:
        if is_address(src) and not self._downloader.has_answer(src.strip()):
            self.to_download.add(src.strip())
            raise PictureError("it is still being downloaded")
        return self.art.get(src)


def _is_within(box: Box, from_card: Matrix | None, x: float, y: float) -> bool:
    return from_card is not None and box.holds(Box(*from_card.point(x, y), 0.0, 0.0))


def _hits(top_first: Iterable[Placed], outer: Matrix, x: float, y: float) -> Iterator[Hit]:
    for shape, piece, matrix in top_first:
        to_card = matrix.then(outer)
        inverse = to_card.inverse()
        if isinstance(shape, Group) and shape.clip and not _is_within(piece.box, inverse, x, y):
            continue
        if piece.children:
            yield from _hits(reversed(piece.children), to_card, x, y)
        elif inverse and shape.opacity > 0:
            across, down = inverse.point(x, y)
            box = piece.box
            depth = min(across - box.x, box.right - across, down - box.y, box.bottom - down)
            is_hollow = isinstance(shape, Painted) and shape.color is None and not piece.text
            if abs(depth) <= _HIT_DISTANCE if is_hollow or box.is_empty else depth >= 0:
                yield Hit(shape, [to_card.point(*corner) for corner in box.corners()])
