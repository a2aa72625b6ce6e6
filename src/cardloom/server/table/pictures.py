"""Cards as SVG, at addresses that only those who were shown a card can know."""

from __future__ import annotations

import asyncio
import gzip
import secrets
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import PurePosixPath
from typing import Final

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.cards import Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.problems import ProblemError
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Face, Icon, Image, Rectangle, TextBox
from cardloom.export.svg import svg_document
from cardloom.export.svg.painter import Painter
from cardloom.games.dvorak import Dvorak
from cardloom.games.dvorak.wordings import Wording, amended_ddd
from cardloom.project.downloads import NoDownloads
from cardloom.project.drawing import CardSetter
from cardloom.project.dvorak.amended import in_place_of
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
_GILT: Final = "#e9cf8f"
_BACKS: Final = ("#27406e", "#7a2a35", "#4b3473", "#1f5560", "#6b4420")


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

    def is_drawn(self, address: str) -> bool:
        return PurePosixPath(address).stem in self._drawn

    def take_down(self, address: str) -> None:
        self._waiting.pop(PurePosixPath(address).stem, None)
        self._drawn.pop(PurePosixPath(address).stem, None)

    async def run(self, job: Callable[[], bytes]) -> bytes:
        """Do other typesetting on the same thread."""
        return await asyncio.wrap_future(self._thread.submit(job))

    async def gzipped(self, name: str) -> bytes | None:
        if draw := self._waiting.pop(name, None):
            self._drawn[name] = self._thread.submit(lambda: gzip.compress(draw().encode(), 4))
        drawn = self._drawn.get(name)
        return await asyncio.shield(asyncio.wrap_future(drawn)) if drawn else None


class Artist:
    """Gives the addresses of one game's faces, backs and placeholders."""

    def __init__(self, gallery: Gallery, entry: Entry, stamp: object) -> None:
        self.stamp = stamp
        """Stands for the project's art and fonts."""
        self._gallery = gallery
        self._project = entry.project
        self._rules = entry.rules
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
            # A card that the players wrote must not stand out in a hand.
            name = next(iter(self._backs), "") if issubclass(self._rules, Dvorak) else card.back
            return self._address(_back_key(self._backs.get(name)), self._draw_back, name)
        return self._address(_face_key(card), self._draw_face, card)

    def draft(self, card: Card) -> str:
        """An address of its own, which the caller takes down."""
        return self._gallery.hang(partial(self._draw_face, card))

    def succeed(self, earlier: Artist) -> None:
        """Take over the addresses of what an edit left as it was, so that pages keep those."""
        current = {*map(_face_key, self._cards), *map(_back_key, self._backs.values())}
        for key, address in earlier._addresses.items():
            if key in current and earlier.stamp == self.stamp and self._gallery.is_drawn(address):
                self._addresses[key] = address
            else:
                self._gallery.take_down(address)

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
        if issubclass(self._rules, Dvorak):
            text = amended_ddd(self._rules.source, [Wording.written(card)], alone=True)
            made = in_place_of(self._project, text)
            if printed := next((each for each in made.cards if not each.error), None):
                setter = CardSetter(_materials_of(made), 0.0, Standards())
                return _svg(setter.set(printed, printed.front).drawing)
        if printed := _pack_cards().get(card.key):
            return _svg(_pack_setter().set(printed, printed.front).drawing)
        cells = "\n".join(f"{name}: {value}" for name, value in card.cells.items())
        return _svg(self._drawing(self._lettered(card.name, cells)))

    def _draw_back(self, name: str) -> str:
        if printed := self._backs.get(name):
            back = printed.back
            if _is_blank(back):
                back = _house_back(printed.grid, [*self._backs].index(name))
            return _svg(self._setter.set(printed, back).drawing)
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


def _is_blank(back: Face) -> bool:
    return all(isinstance(shape, Rectangle) and shape.color == WHITE for shape in back)


def _house_back(grid: Grid, number: int) -> Face:
    """For a deck with no back of its own, since white would pass for a face."""
    width, height = grid.x_units, grid.y_units
    dye, edge = _BACKS[number % len(_BACKS)], min(width, height) * 0.05

    def centred(across: float, down: float, color: str, rotate: float = 0) -> Rectangle:
        return Rectangle(
            x=width / 2,
            y=height / 2,
            pivot="center_center",
            width=across,
            height=down,
            radius=edge / 3,
            rotate=rotate,
            color=color,
        )

    frame = [(2 * edge, dye), (3.4 * edge, _GILT), (3.7 * edge, dye)]
    diamonds = [(7 * edge, _GILT), (6.6 * edge, dye), (3.4 * edge, _GILT)]
    return (
        *(centred(width - less, height - less, color) for less, color in frame),
        *(centred(side, side, color, 45) for side, color in diamonds),
    )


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
