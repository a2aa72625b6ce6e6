"""Which image each card of a hosted game has, at addresses that tell nothing of hidden cards."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import ProblemError
from cardloom.export.svg import svg_document
from cardloom.images.cache import ImageCache
from cardloom.images.renderer import SCREEN_DPI, CardRenderer, is_picture
from cardloom.project.contents import Contents
from cardloom.table import Card, Look
from cardloom.typeset.drawing import Drawing


class CardImages:
    """The addresses of the faces, backs and placeholders of one version of a game."""

    def __init__(self, cache: ImageCache, entry: Entry, stamp: object) -> None:
        self.stamp = stamp
        """From `materials_stamp`."""
        self._cache = cache
        self._cards = entry.cards
        self._renderer = CardRenderer(entry)
        self.card_size = self._renderer.card_size
        self._addresses: dict[Hashable, str] = {}

    def card(self, card: Card, look: Look) -> str:
        """A view's card: its face, or its back if it is hidden."""
        renderer = self._renderer
        if art := look.back if card.hidden else look.faces.get(card.key):
            fallback = look.placeholder or ""
            return self._address(("art", art, fallback), _svg, renderer.art, art, fallback)
        if card.hidden:
            name = renderer.back_name(card)
            return self._address(_back_key(renderer.backs.get(name)), _svg, renderer.back, name)
        return self._address(_face_key(card), _svg, renderer.face, card)

    def is_face_of(self, card: Card, address: str) -> bool:
        """Only someone who was shown a face has its address."""
        return self._addresses.get(_face_key(card)) == address

    def draft(self, card: Card) -> str:
        """A new address each time, which the caller removes from the cache."""
        return self._cache.put_secret(partial(_svg, self._renderer.face, card))

    def placeholder(self, look: Look) -> str | None:
        """None if it is a word, or nothing."""
        code = look.placeholder or ""
        if not (is_picture(code) or self._renderer.is_own_icon(code)):
            return None
        return self._address(("placeholder", code), self._renderer.placeholder_svg, code)

    def take_over(self, earlier: CardImages) -> None:
        """Keep the addresses of what an edit left as it was, so that pages need not fetch it."""
        renderer, old = self._renderer, dict(earlier._addresses)
        if earlier.stamp == self.stamp:
            draws = {_face_key(card): partial(renderer.face, card) for card in self._cards}
            for name, printed in renderer.backs.items():
                draws[_back_key(printed)] = partial(renderer.back, name)
            for key, draw in draws.items():
                if address := old.pop(key, None):
                    self._addresses[key] = self._cache.put_secret(partial(_svg, draw), address)
        for address in old.values():
            self._cache.remove(address)

    def _address(self, key: Hashable, draw: Callable[..., str], *arguments: object) -> str:
        if key not in self._addresses:
            self._addresses[key] = self._cache.put_secret(partial(draw, *arguments))
        return self._addresses[key]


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


def _svg(draw: Callable[..., Drawing], *arguments: object) -> str:
    return svg_document(draw(*arguments), dpi=SCREEN_DPI)
