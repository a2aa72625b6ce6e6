"""The cards' own faces, as SVG symbols that a report can show many times."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from markupsafe import Markup

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.export.svg.painter import ROOT_STYLE, SvgPainter
from cardloom.export.svg.syntax import number
from cardloom.images.standard_pack import pack, pack_cards, pack_keys
from cardloom.project.contents import Contents
from cardloom.typeset.cards import CardSetter, needs_icon_credit
from cardloom.typeset.icons import CREDIT

_DPI: Final = 120


class Pictures:
    def __init__(self, entry: Entry, keys: Sequence[str]) -> None:
        painter, shown = SvgPainter(_DPI), []
        symbols: list[str] = []
        self._uses: dict[str, Markup] = {}
        for project, faces in _sources(entry, keys):
            setter = CardSetter(project.materials)
            for key in filter(faces.__contains__, keys):
                drawing, name = setter.set(faces[key], faces[key].front).drawing, len(symbols)
                width, height = number(drawing.width), number(drawing.height)
                paper = f'<rect width="{width}" height="{height}" fill="#fff"/>'
                symbols.append(f'<g id="card{name}">{paper}{painter.paint(drawing.items)}</g>')
                self._uses[key] = Markup(
                    f'<svg class="face" viewBox="0 0 {width} {height}" aria-hidden="true" '
                    f'{ROOT_STYLE}><use href="#card{name}"/></svg>'
                )
                shown.append(faces[key])
        self.definitions = Markup(f"{painter.definitions()}<defs>{''.join(symbols)}</defs>")
        self.credit = CREDIT if needs_icon_credit(shown) else ""

    def of(self, key: str) -> Markup:
        """Nothing, for a card that the rules made up."""
        return self._uses.get(key, Markup())


def _sources(
    entry: Entry, keys: Sequence[str]
) -> Iterator[tuple[Contents, Mapping[str, PrintedCard]]]:
    if entry.project:
        yield entry.project, {card.key: card.printed for card in entry.cards if card.printed}
    if not set(keys).isdisjoint(pack_keys()):
        yield pack(), pack_cards()
