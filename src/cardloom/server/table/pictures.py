"""Cards as SVG, at addresses that only those who were shown a card can know."""

from __future__ import annotations

import asyncio
import gzip
import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property, partial
from typing import Final

from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.cards import Grid
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Face, Icon, Image, Rectangle, TextBox
from cardloom.export.svg import svg_document
from cardloom.export.svg.painter import Painter
from cardloom.project.downloads import NoDownloads
from cardloom.project.drawing import CardSetter
from cardloom.project.loading import Contents, load_contents
from cardloom.project.templates import TEMPLATES_FOLDER
from cardloom.table import Card, Look, standard_deck
from cardloom.typeset.checks import Standards
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.pictures import PictureError
from cardloom.typeset.pieces import Materials

_POKER: Final = (63.5, 88.9)
_SCREEN_DPI: Final = 200
_INK: Final = "#1a2238"


class Gallery:
    """Pictures by random address. Each is drawn once, off the event loop, when first fetched."""

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[], str]] = {}
        self._drawn: dict[str, Future[bytes]] = {}
        # One thread, because typesetting keeps caches.
        self._thread = ThreadPoolExecutor(1, "pictures")

    def hang(self, draw: Callable[[], str]) -> str:
        name = secrets.token_hex(12)
        self._waiting[name] = draw
        return f"pictures/{name}.svg"

    async def gzipped(self, name: str) -> bytes | None:
        if draw := self._waiting.pop(name, None):
            self._drawn[name] = self._thread.submit(lambda: gzip.compress(draw().encode(), 4))
        drawn = self._drawn.get(name)
        return await asyncio.shield(asyncio.wrap_future(drawn)) if drawn else None


class Artist:
    """Gives the addresses of one game's faces, backs and placeholders."""

    def __init__(self, gallery: Gallery, project: Contents | None, cards: tuple[Card, ...]) -> None:
        self._gallery = gallery
        self._project = project
        self._backs = {card.back: card.printed for card in cards if card.printed}
        first = next(iter(self._backs.values()), None)
        self.card_size = (first.grid.width_mm, first.grid.height_mm) if first else _POKER
        self._grid = Grid(*self.card_size, 100, 100 * self.card_size[1] / self.card_size[0])
        self._addresses: dict[Hashable, str] = {}

    def card(self, card: Card, look: Look) -> str:
        """A view's card: its face, or for a stand-in its back."""
        if art := look.back if card.hidden else look.faces.get(card.key):
            spare = look.placeholder or ""
            return self._address(("art", art, spare), self._draw_art, art, spare)
        if card.hidden:
            return self._address(("back", card.back), self._draw_back, card.back)
        return self._address(card.key, self._draw_face, card)

    def placeholder(self, look: Look) -> str | None:
        """None if it is a word, or nothing."""
        code = look.placeholder or ""
        if not _is_picture(code):
            return None
        return self._address(("placeholder", code), self._draw_placeholder, code)

    def _address(self, key: Hashable, draw: Callable[..., str], *arguments: object) -> str:
        if key not in self._addresses:
            self._addresses[key] = self._gallery.hang(partial(draw, *arguments))
        return self._addresses[key]

    # The rest runs on the gallery's thread.

    def _draw_face(self, card: Card) -> str:
        if card.printed:
            return _svg(self._setter.set(card.printed, card.printed.front).drawing)
        if printed := _pack_cards().get(card.key):
            return _svg(_pack_setter().set(printed, printed.front).drawing)
        cells = "\n".join(f"{name}: {value}" for name, value in card.cells.items())
        return _svg(self._drawing(self._lettered(card.name, cells)))

    def _draw_back(self, name: str) -> str:
        if printed := self._backs.get(name):
            return _svg(self._setter.set(printed, printed.back).drawing)
        printed = _pack_cards()["AS"]
        return _svg(_pack_setter().set(printed, printed.back).drawing)

    def _draw_art(self, code: str, spare: str) -> str:
        face = self._emblem(code, _INK) or self._emblem(spare, _INK) or self._lettered(spare, "")
        return _svg(self._drawing(face))

    def _draw_placeholder(self, code: str) -> str:
        """With no paper, so that the table shows through. An icon is white, to be tinted."""
        drawing, painter = self._drawing(self._emblem(code, "#ffffff")), Painter(_SCREEN_DPI)
        body = painter.paint(drawing.items)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="0 0 {drawing.width} {drawing.height}">{painter.definitions()}{body}</svg>'
        )

    def _emblem(self, code: str, ink: str) -> Face:
        """An icon or an asset as a whole face; empty if there is no such picture."""
        height = self._grid.y_units
        if code in ICON_NAMES:
            return (Icon(x=50, y=height / 2, pivot="center_center", size=52, code=code, color=ink),)
        if not _is_picture(code):
            return ()
        try:
            self._materials.art(code)
        except PictureError:
            return ()
        return (Image(x=0, y=0, width=100, height=height, src=code, fit="stretch"),)

    def _lettered(self, title: str, text: str) -> Face:
        def box(words: str, top: float, height: float, size: float, font: str) -> TextBox:
            return TextBox(
                x=10,
                y=top,
                width=80,
                height=height,
                size=size,
                min_size=3,
                overflow="shrink",
                align="middle",
                font=font,
                color=_INK,
                text=words,
                runs=(Run("text", words),),
            )

        height = self._grid.y_units
        frame = Rectangle(x=4, y=4, width=92, height=height - 8, radius=4, color="#f6efdf")
        return (
            frame,
            box(title, 9, height * 0.3, 14, "geist_bold"),
            box(text, height * 0.42, height * 0.5, 10, "geist"),
        )

    def _drawing(self, face: Face) -> Drawing:
        return self._setter.typesetter(self._grid).set(face).drawing

    @cached_property
    def _materials(self) -> Materials:
        return _materials_of(self._project or _pack())

    @cached_property
    def _setter(self) -> CardSetter:
        return CardSetter(self._materials, 0.0, Standards())


def _is_picture(code: str) -> bool:
    """A number is an icon's code too, but here it reads as a word."""
    return code.startswith("asset:") or (code in ICON_NAMES and not code.isdecimal())


def _svg(drawing: Drawing) -> str:
    return svg_document(drawing, dpi=_SCREEN_DPI)


def _materials_of(project: Contents) -> Materials:
    return Materials(project.fonts, project.art.get)


@cache
def _pack() -> Contents:
    return load_contents(TEMPLATES_FOLDER / "playing-cards", (), NoDownloads(offline=True))


@cache
def _pack_setter() -> CardSetter:
    return CardSetter(_materials_of(_pack()), 0.0, Standards())


@cache
def _pack_cards() -> dict[str, PrintedCard]:
    """The template's loops run in the order of `standard_deck`, then the jokers."""
    cards = *standard_deck(), Card.joker("red"), Card.joker("black")
    return {card.key: printed for card, printed in zip(cards, _pack().cards, strict=True)}
