"""A game's cards as SVG pictures."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Final

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.cards import Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.problems import ProblemError
from cardloom.deck.shapes import Face, Icon, Image
from cardloom.export.svg import svg_document
from cardloom.export.svg.painter import SvgPainter
from cardloom.games.capabilities import class_capabilities
from cardloom.images.standard_pack import pack, pack_cards
from cardloom.project.contents import Contents
from cardloom.project.loading import with_ddd
from cardloom.server.table.images.cache import ImageCache
from cardloom.server.table.images.stock_faces import INK, house_back, is_blank, lettered
from cardloom.table import Card, Look
from cardloom.typeset.cards import CardSetter
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.pictures import PictureError

_POKER: Final = (63.5, 88.9)
_SCREEN_DPI: Final = 200


class CardRenderer:
    """Gives the addresses of one game's faces, backs and placeholders."""

    def __init__(self, images: ImageCache, entry: Entry, stamp: object) -> None:
        self.stamp = stamp
        """Stands for the project's art and fonts."""
        self._images = images
        self._project = entry.project
        self._can = class_capabilities(entry.rules)
        self._cards = entry.cards
        self._backs = {card.back: card.printed for card in entry.cards if card.printed}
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
            name = next(iter(self._backs), "") if self._can.single_back else card.back
            return self._address(_back_key(self._backs.get(name)), self._draw_back, name)
        return self._address(_face_key(card), self._draw_face, card)

    def draft(self, card: Card) -> str:
        """An address of its own, which the caller takes down."""
        return self._images.put(partial(self._draw_face, card))

    def succeed(self, earlier: CardRenderer) -> None:
        """Take over the addresses of what an edit left as it was, so that pages keep those."""
        current = {*map(_face_key, self._cards), *map(_back_key, self._backs.values())}
        for key, address in earlier._addresses.items():
            if key in current and earlier.stamp == self.stamp and self._images.is_drawn(address):
                self._addresses[key] = address
            else:
                self._images.remove(address)

    def placeholder(self, look: Look) -> str | None:
        """None if it is a word, or nothing."""
        code = look.placeholder or ""
        if not _is_picture(code):
            return None
        return self._address(("placeholder", code), self._draw_placeholder, code)

    def _address(self, key: Hashable, draw: Callable[..., str], *arguments: object) -> str:
        if key not in self._addresses:
            self._addresses[key] = self._images.put(partial(draw, *arguments))
        return self._addresses[key]

    # The rest runs on the gallery's thread.

    def _draw_face(self, card: Card) -> str:
        if card.printed:
            return _svg(self._setter.set(card.printed, card.printed.front).drawing)
        if self._can.writes_ddd:
            made = with_ddd(self._project, self._can.card_ddd(card))
            if printed := next((each for each in made.cards if not each.error), None):
                setter = CardSetter(made.materials)
                return _svg(setter.set(printed, printed.front).drawing)
        if printed := pack_cards().get(card.key):
            return _svg(_pack_setter().set(printed, printed.front).drawing)
        cells = "\n".join(f"{name}: {value}" for name, value in card.cells.items())
        return _svg(self._drawing(lettered(self._grid, card.name, cells)))

    def _draw_back(self, name: str) -> str:
        if printed := self._backs.get(name):
            back = printed.back
            if is_blank(back):
                back = house_back(printed.grid, [*self._backs].index(name))
            return _svg(self._setter.set(printed, back).drawing)
        printed = pack_cards()["AS"]
        return _svg(_pack_setter().set(printed, printed.back).drawing)

    def _draw_art(self, code: str, spare: str) -> str:
        face = (
            self._emblem(code, INK) or self._emblem(spare, INK) or lettered(self._grid, spare, "")
        )
        return _svg(self._drawing(face))

    def _draw_placeholder(self, code: str) -> str:
        """With no paper, so that the table shows through. An icon is white, to be tinted."""
        drawing, painter = self._drawing(self._emblem(code, WHITE)), SvgPainter(_SCREEN_DPI)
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
            self._setter.materials.art(code)
        except PictureError:
            return ()
        return (Image(x=0, y=0, width=100, height=height, src=code, fit="stretch"),)

    def _drawing(self, face: Face) -> Drawing:
        return self._setter.typesetter(self._grid).set(face).drawing

    @cached_property
    def _setter(self) -> CardSetter:
        return CardSetter((self._project or pack()).materials)


def materials_stamp(project: Contents | None) -> object:
    """Differs once a picture or a font of the project has been saved."""
    if project is None or project.sources is None:
        return None
    saved = {}
    for file in project.sources.assets.files.values():
        with suppress(OSError, ProblemError):
            status = project.folder.resolve(file).stat()
            saved[file] = status.st_mtime_ns, status.st_size
    return saved, project.sources.fonts


def _face_key(card: Card) -> Hashable:
    return (card.key, card.printed.grid, card.printed.front) if card.printed else card.key


def _back_key(card: PrintedCard | None) -> Hashable:
    return "back", card and (card.deck, card.grid, card.back)


def _is_picture(code: str) -> bool:
    """A number is an icon's code too, but here it reads as a word."""
    return code.startswith("asset:") or (code in ICON_NAMES and not code.isdecimal())


def _svg(drawing: Drawing) -> str:
    return svg_document(drawing, dpi=_SCREEN_DPI)


@cache
def _pack_setter() -> CardSetter:
    return CardSetter(pack().materials)
