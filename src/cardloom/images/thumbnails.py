"""Small pictures of icons, fonts, assets and templates."""

from __future__ import annotations

import re
from functools import lru_cache

from cardloom.deck.cards import Card
from cardloom.deck.colors import BLACK
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Text
from cardloom.export.svg import svg_document
from cardloom.project.contents import Contents
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.typeset.cards import CardSetter
from cardloom.typeset.drawing import Drawing, Layer, Picture
from cardloom.typeset.geometry import Box, scaling
from cardloom.typeset.icons import draw_icon
from cardloom.typeset.pictures import Art
from cardloom.typeset.pieces import Materials
from cardloom.typeset.shapes import place

_THUMBNAIL_MM = 30.0
_FONT_MM = 4.2
_MAX_FONT_NAME = 200
_DPI = 150
_COMPARED = 200


def icon_picture(code: str) -> str | None:
    icon = draw_icon(code, "flat_dark", BLACK)
    if icon is None:
        return None
    side = _THUMBNAIL_MM
    layer = Layer(icon.items, scaling(side, side))
    return svg_document(Drawing(icon.advance * side, side, (layer,), side / 12))


def font_picture(font: str, materials: Materials) -> str:
    """A font's name, set in that font."""
    name = re.sub(r"\.\w+$", "", font[:_MAX_FONT_NAME]).replace("_", " ")
    name = name.title() if name.islower() else name
    text = Text(x=0, y=0, size=_FONT_MM, text=name, runs=(Run("text", name),), font=font)
    piece = place(text, materials).piece
    return svg_document(Drawing(piece.box.width, piece.box.height, piece.items, 0.5))


def art_picture(art: Art) -> str:
    box = Box(0, 0, _THUMBNAIL_MM * min(art.aspect, 1), _THUMBNAIL_MM / max(art.aspect, 1))
    return svg_document(Drawing(box.width, box.height, (Picture(art, box),)), dpi=_DPI)


@lru_cache
def template_pictures(name: str) -> list[str]:
    """Three cards from across a template's deck."""
    contents = load_contents(TEMPLATES_FOLDER / name, (), Downloader(offline=True))
    alike = (card for card in contents.cards if card.cut == contents.cards[0].cut)
    distinct = list({card.key: card for card in alike}.values())
    return _fronts(contents, [distinct[len(distinct) * tenths // 10] for tenths in (2, 7, 4)])


def sample_pictures(contents: Contents) -> list[str]:
    """A project's last card, and then the one that has the most to show."""
    cards = contents.cards
    fullest = max(cards[:_COMPARED], key=lambda c: sum(map(bool, c.data.values())), default=None)
    return _fronts(contents, [cards[-1], fullest]) if fullest else []


def _fronts(contents: Contents, cards: list[Card]) -> list[str]:
    setter = CardSetter(contents.materials)
    return [svg_document(setter.set(card, card.front).drawing, dpi=_DPI) for card in cards]
