"""The cards' own faces, as SVG symbols that a report can show many times."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from markupsafe import Markup

from cardloom.catalog import Entry
from cardloom.export.svg.painter import ROOT_STYLE, SvgPainter
from cardloom.export.svg.syntax import number
from cardloom.images.renderer import CardRenderer
from cardloom.images.standard_pack import pack_cards, playing_cards
from cardloom.typeset.cards import needs_icon_credit
from cardloom.typeset.icons import CREDIT

_DPI: Final = 120


class CardSymbols:
    def __init__(self, entry: Entry, keys: Sequence[str]) -> None:
        renderer, painter = CardRenderer(entry), SvgPainter(_DPI)
        known = {card.key: card for card in (*playing_cards(), *entry.cards)}
        cards = [known[key] for key in keys if key in known]
        symbols = []
        self._uses: dict[str, Markup] = {}
        for index, card in enumerate(cards):
            drawing = renderer.face(card)
            width, height = number(drawing.width), number(drawing.height)
            paper = f'<rect width="{width}" height="{height}" fill="#fff"/>'
            symbols.append(f'<g id="card{index}">{paper}{painter.paint(drawing.items)}</g>')
            self._uses[card.key] = Markup(
                f'<svg class="face" viewBox="0 0 {width} {height}" aria-hidden="true" '
                f'{ROOT_STYLE}><use href="#card{index}"/></svg>'
            )
        shown = [card.printed or pack_cards()[card.key] for card in cards]
        self.definitions = Markup(f"{painter.definitions()}<defs>{''.join(symbols)}</defs>")
        self.credit = CREDIT if needs_icon_credit(shown) else ""

    def of(self, key: str) -> Markup:
        """Nothing, for a card that the rules made up."""
        return self._uses.get(key, Markup())
