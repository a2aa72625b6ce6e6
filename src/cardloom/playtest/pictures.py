"""The cards' own faces, as SVG symbols that a report can show many times."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from markupsafe import Markup

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.export.svg.painter import ROOT_STYLE, Painter
from cardloom.export.svg.syntax import number
from cardloom.project.downloads import NoDownloads
from cardloom.project.drawing import CardSetter, needs_icon_credit
from cardloom.project.loading import Contents, load_contents
from cardloom.project.templates import TEMPLATES_FOLDER
from cardloom.table import standard_deck
from cardloom.typeset.checks import Standards
from cardloom.typeset.icons import CREDIT
from cardloom.typeset.pieces import Materials

_DPI: Final = 120


class Pictures:
    def __init__(self, entry: Entry, keys: Sequence[str]) -> None:
        painter, shown = Painter(_DPI), []
        symbols: list[str] = []
        self._uses: dict[str, Markup] = {}
        for project, faces in _sources(entry, keys):
            setter = CardSetter(Materials(project.fonts, project.art.get), 0.0, Standards())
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
) -> Iterator[tuple[Contents, dict[str, PrintedCard]]]:
    if entry.project:
        yield entry.project, {card.key: card.printed for card in entry.cards if card.printed}
    standard = [card.key for card in standard_deck()]
    if not set(standard).isdisjoint(keys):
        pack = load_contents(TEMPLATES_FOLDER / "playing-cards", (), NoDownloads(offline=True))
        # The template's loops run in this order.
        yield pack, dict(zip([*standard, "red-joker", "black-joker"], pack.cards, strict=True))
