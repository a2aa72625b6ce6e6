"""A game's cards as drawings for a screen."""

from __future__ import annotations

from functools import cache, cached_property
from typing import Final

from cardloom.catalog import Entry
from cardloom.deck.cards import Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.shapes import Face, Icon, Image
from cardloom.export.svg.painter import SvgPainter
from cardloom.export.svg.syntax import NAMESPACES
from cardloom.games.capabilities import class_capabilities
from cardloom.games.free.defaults import is_card_sized
from cardloom.images.standard_pack import pack, pack_cards
from cardloom.images.stock_faces import INK, default_back, is_blank, text_face
from cardloom.project.loading import with_ddd
from cardloom.table import Card
from cardloom.typeset.cards import CardSetter
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.icons import ICON_NAMES
from cardloom.typeset.pictures import PictureError
from cardloom.typeset.shapes.icon import is_own

_POKER: Final = (63.5, 88.9)
SCREEN_DPI: Final = 200


class CardRenderer:
    """Draws one game's faces, backs and placeholders. Draw on one thread only."""

    def __init__(self, entry: Entry) -> None:
        self._project = entry.project
        self._kit = entry.kit
        self._can = class_capabilities(entry.rules)
        self.backs = {card.back: card.printed for card in entry.cards if card.printed}
        """By the name of each back, a card that has it."""
        self.card_size = _card_size(entry)
        self._grid = Grid(*self.card_size, 100, 100 * self.card_size[1] / self.card_size[0])

    def face(self, card: Card) -> Drawing:
        """A project's card or token, one that players wrote, a playing card, or else its cells."""
        if card.printed:
            return self._setter.set(card.printed, card.printed.front).drawing
        if self._kit:
            from cardloom.project_rules.tokens import printed_token

            if printed := printed_token(self._kit, card):
                return self._setter.set(printed, printed.front).drawing
        if self._can.writes_ddd:
            made = with_ddd(self._project, self._can.card_ddd(card))
            if printed := next((each for each in made.cards if not each.error), None):
                return CardSetter(made.materials).set(printed, printed.front).drawing
        if printed := pack_cards().get(card.key):
            return _pack_setter().set(printed, printed.front).drawing
        cells = "\n".join(f"{name}: {value}" for name, value in card.cells.items())
        return self._drawing(text_face(self._grid, card.name, cells))

    def back_name(self, card: Card) -> str:
        return next(iter(self.backs), "") if self._can.single_back else card.back

    def back(self, name: str) -> Drawing:
        if printed := self.backs.get(name):
            back = printed.back
            if is_blank(back):
                back = default_back(printed.grid, list(self.backs).index(name))
            return self._setter.set(printed, back, back=True).drawing
        printed = pack_cards()["AS"]
        return _pack_setter().set(printed, printed.back).drawing

    def art(self, code: str, fallback: str) -> Drawing:
        """An icon or an asset as a card; failing that `fallback`, which may be a word."""
        face = self._picture_face(code, INK) or self._picture_face(fallback, INK)
        return self._drawing(face or text_face(self._grid, fallback, ""))

    def placeholder_svg(self, code: str) -> str:
        """With no paper, so that the table shows through. An icon is white, to be tinted."""
        drawing, painter = self._drawing(self._picture_face(code, WHITE)), SvgPainter(SCREEN_DPI)
        body = painter.paint(drawing.items)
        view = f"0 0 {drawing.width} {drawing.height}"
        return f'<svg {NAMESPACES} viewBox="{view}">{painter.definitions()}{body}</svg>'

    def is_own_icon(self, code: str) -> bool:
        project = self._project
        return code.startswith("icon:") and project is not None and is_own(code, project.materials)

    def _picture_face(self, code: str, ink: str) -> Face:
        """An icon or an asset as a whole face; empty if there is no such picture."""
        height = self._grid.y_units
        if code in ICON_NAMES or self.is_own_icon(code):
            return (Icon(x=50, y=height / 2, pivot="center_center", size=52, code=code, color=ink),)
        if not is_picture(code):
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


def _card_size(entry: Entry) -> tuple[float, float]:
    """That of the first cards that are played, rather than of a board or a token beside them."""
    played = entry.kit.played_sheets if entry.kit else ()
    first = min(
        (card.printed for card in entry.cards if card.printed),
        key=lambda card: (card.place.sheet not in played, not is_card_sized(card.grid[:2])),
        default=None,
    )
    return first.grid[:2] if first else _POKER


def is_picture(code: str) -> bool:
    """A number is an icon's code too, but here it reads as a word."""
    return code.startswith("asset:") or (code in ICON_NAMES and not code.isdecimal())


@cache
def _pack_setter() -> CardSetter:
    return CardSetter(pack().materials)
