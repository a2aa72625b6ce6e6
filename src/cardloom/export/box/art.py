"""What is printed on a box: the deck's own panels, or else its back and the title."""

from __future__ import annotations

import io
import statistics
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Final

from cardloom.deck.cards import Card, Deck, Grid
from cardloom.deck.colors import BLACK, WHITE, contrast
from cardloom.deck.problems import Problem
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Container, Face, Lettering, Rectangle, Text
from cardloom.export.box.net import BoxSize, Net, Panel
from cardloom.export.options import USUAL_BLEED
from cardloom.export.shops import SHOP_DPI
from cardloom.export.thumbnail import thumbnail
from cardloom.typeset.cards import CardSetter, print_problems
from cardloom.typeset.checks import Standards
from cardloom.typeset.checks.marks import ColorShift
from cardloom.typeset.drawing import Drawing, Item, Layer, is_blank
from cardloom.typeset.geometry import translation
from cardloom.typeset.path_ops import difference, offset, union
from cardloom.typeset.pieces import Materials

_TEMPLATE_OF: Final = {
    "front": "BoxFront",
    "back": "BoxBack",
    "left": "BoxSide",
    "right": "BoxSide",
    "lid": "BoxTop",
    "bottom": "BoxTop",
}
_FLAP_REACH = 20.0
"""A panel's background runs on over its flaps, which show when the box is open."""
_SAFE_MARGIN = 2.0
_SEAM = 0.1
"""Panels overlap by this, or a pale line would show between them."""
_PLAIN_BACKGROUND = "#27406e"


def panel_cards(deck: Deck, size: BoxSize) -> dict[str, Card]:
    """The deck's own panels at this size, by their names in the script."""
    width, height, depth = size
    sizes = {"BoxSide": (height, depth), "BoxTop": (width, depth)}
    return {name: make(*sizes.get(name, (width, height))) for name, make in deck.box_panels.items()}


def panel_problems(
    panels: Mapping[str, Card],
    materials: Materials,
    color_shift: Callable[[str], ColorShift | None] | None,
) -> list[Problem]:
    """Each names its panel, and not the card whose cells the panel reads."""
    standards = Standards(_SAFE_MARGIN, thumbnail=thumbnail)
    if color_shift:
        standards = standards._replace(min_dpi=SHOP_DPI, color_shift=color_shift)
    setter = CardSetter(materials, USUAL_BLEED, standards)
    named: dict[Problem, Problem] = {}
    for name, card in panels.items():
        findings = setter.set(card, card.front).findings
        for each in (*card.problems, *print_problems([(card, findings)])):
            named.setdefault(each, replace(each, message=f"{name}: {each.message}", deck_card=0))
    return list(named.values())


class BoxArt:
    def __init__(
        self, card: Card, panels: Mapping[str, Card], title: str, materials: Materials, bleed: float
    ) -> None:
        self._card, self._panels, self._title, self._bleed = card, panels, title, bleed
        self._setter = CardSetter(materials, _FLAP_REACH + bleed)
        self._without_bleed = CardSetter(materials)

    def on(self, net: Net) -> tuple[Item, ...]:
        """In the net's coordinates, with bleed round its edge and onto its glue flaps."""
        faces = [panel for panel in net.panels if panel.box]
        flaps = [panel for panel in net.panels if not panel.box and not panel.is_glued]
        regions = [
            union(face.outline, *(flap.outline for flap in flaps if flap.parent == face.name))
            for face in faces
        ]
        items = []
        for face, region in zip(faces, regions, strict=True):
            others = (offset(each, -_SEAM) for each in regions if each is not region)
            art = Layer(tuple(self._face(face)), face.art_to_net)
            items.append(Layer((art,), clip=difference(offset(region, self._bleed), *others)))
        return tuple(items)

    def _face(self, panel: Panel) -> Iterator[Item]:
        if own := self._panels.get(_TEMPLATE_OF[panel.name]):
            yield from self._setter.set(own, own.front).drawing.items
            return
        width, height = panel.art_size
        setter = self._setter.typesetter(Grid(width, height, width, height))
        background = Rectangle(x=0, y=0, width=width, height=height, color=self._background)
        yield from setter.set((background,)).drawing.items
        is_large = panel.name in ("front", "back")
        if not is_large or is_blank(self._back.items):
            size = min(height * 0.5, 11.0 if is_large else 8.0)
            yield from setter.set((self._title_at(width, height / 2, size),)).drawing.items
            return
        card = self._card
        back = self._back if card.cut and card.cut.kind != "rounded" else self._back_with_bleed
        yield Layer(back.items, translation((width - back.width) / 2, (height - back.height) / 2))
        if panel.name == "front" and not _shows(card.back, self._title):
            yield from setter.set(self._label(width, height)).drawing.items

    def _label(self, width: float, height: float) -> Face:
        """The title on a plate, low on the front so that the back's emblem still shows."""
        depth = min(height / 7, 16.0)
        plate = Rectangle(
            x=width / 2,
            y=height * 0.82,
            pivot="center_center",
            width=width * 0.74,
            height=depth,
            radius=depth / 4,
            color=self._background,
            stroke=self._ink,
            stroke_width=0.4,
        )
        title = self._title_at(width, plate.y, depth * 0.55)
        return plate, replace(title, max_width=width * 0.66)

    @property
    def _ink(self) -> str:
        return max(WHITE, BLACK, key=lambda ink: contrast(ink, self._background))

    def _title_at(self, width: float, y: float, size: float) -> Text:
        return Text(
            x=width / 2,
            y=y + size * 0.05,
            pivot="center_center",
            size=size,
            max_width=width * 0.84,
            font="geist_bold",
            color=self._ink,
            text=self._title,
            runs=(Run("text", self._title),),
        )

    @cached_property
    def _back(self) -> Drawing:
        return self._without_bleed.set(self._card, self._card.back, back=True).drawing

    @cached_property
    def _back_with_bleed(self) -> Drawing:
        return self._setter.typesetter(self._card.grid).set(self._card.back).drawing

    @cached_property
    def _background(self) -> str:
        """The colour round the edge of the box's own front, or else of the cards' back."""
        from PIL import Image

        from cardloom.export.raster.rendering import render
        from cardloom.export.raster.scenes import Scene

        front = self._panels.get("BoxFront")
        card, face = (front, front.front) if front else (self._card, self._card.back)
        drawing = self._without_bleed.typesetter(card.grid).set(face).drawing
        if is_blank(drawing.items):
            return _PLAIN_BACKGROUND
        side = 64
        image = Image.open(io.BytesIO(next(render([Scene.of(drawing, (side, side), 0)]))))
        strips = (0, 0, side, 1), (0, side - 1, side, side), (0, 0, 1, side)
        rim = b"".join(image.crop(strip).tobytes() for strip in strips)
        return "#" + bytes(statistics.median_low(rim[channel::3]) for channel in range(3)).hex()


def _shows(face: Face, title: str) -> bool:
    return "".join(title.casefold().split()) in "".join("".join(_texts(face)).casefold().split())


def _texts(face: Face) -> Iterator[str]:
    for shape in face:
        if isinstance(shape, Lettering):
            yield shape.text
        elif isinstance(shape, Container):
            yield from _texts(shape.children)
