"""Cards drawn and checked, then finished as the options ask: bleed, ink saving, shop, proof."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from cardloom.deck.cards import Card, Grid
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Problem
from cardloom.export import shops
from cardloom.export.drawn import DrawnCard
from cardloom.export.fingerprints import Fingerprints
from cardloom.export.job import Progress
from cardloom.export.options import ExportOptions
from cardloom.export.record import RecordedCard
from cardloom.export.thumbnail import thumbnail
from cardloom.typeset.cards import CardSetter, print_problems
from cardloom.typeset.checks import Standards
from cardloom.typeset.checks.marks import ColorShift
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pieces import Materials
from cardloom.typeset.typesetter import SetFace


class Finisher:
    """Each distinct face is drawn once, however often it is asked for."""

    def __init__(
        self,
        materials: Materials,
        grids: Iterable[Grid],
        options: ExportOptions,
        color_shift: Callable[[str], ColorShift | None] | None = None,
    ) -> None:
        self._options = options
        self._canvases = {grid: shops.canvas(grid, options) for grid in grids}
        self._setters = {
            grid: CardSetter(materials, *bleed_and_standards(grid, options, color_shift))
            for grid in self._canvases
        }
        self._without_bleed = CardSetter(materials)
        self._drawn: dict[Card, DrawnCard] = {}
        self._finished: dict[tuple[Drawing, bool], Drawing] = {}

    def draw(self, cards: Sequence[Card], progress: Progress) -> list[Problem]:
        """Draw the cards that the other methods will be asked about, and check them."""
        found = []
        for done, card in enumerate(cards, 1):
            setter = self._setters[card.grid]
            front, back = _both_sides(setter, card, self._cut(card))
            self._drawn[card] = DrawnCard(card, front.drawing, back.drawing)
            found.append((card, front.findings + back.findings))
            progress("Drawing", done, len(cards))
        return print_problems(found)

    def _cut(self, card: Card) -> Cut | None:
        """A shop rounds the corners itself, from a file with square ones."""
        is_rounded = card.cut and card.cut.kind == "rounded"
        return None if is_rounded and self._options.shop != "none" else card.cut

    def blank(self, card: Card) -> DrawnCard:
        """The card's shape with nothing on it, which is enough to lay out pages."""
        canvas, cut = self._canvases[card.grid], self._cut(card)
        edges = [Outline(cut.outline), Outline(cut.from_behind.outline)] if cut else [None, None]
        front, back = (Drawing(*card.grid[:2], (), canvas.bleed, edge) for edge in edges)
        return DrawnCard(card, self._finish(front, canvas, False), self._finish(back, canvas, True))

    def fingerprinted(self, cards: Sequence[Card]) -> list[RecordedCard]:
        """How the cards look with no option applied, so that options never count as changes."""
        fingerprints = Fingerprints()
        entries = []
        for card in cards:
            faces = [self._drawn[card].front, self._drawn[card].back]
            if faces[0].bleed:
                faces = [each.drawing for each in _both_sides(self._without_bleed, card, card.cut)]
            printed = faces[:1] if self._options.backs == "none" else faces
            entries.append(RecordedCard.of(card, *map(fingerprints.of, printed)))
        return entries

    def finished(self, card: Card) -> DrawnCard:
        _, front, back = self._drawn[card]
        canvas = self._canvases[card.grid]
        return DrawnCard(card, self._finish(front, canvas, False), self._finish(back, canvas, True))

    def _finish(self, plain: Drawing, canvas: shops.Canvas, back: bool) -> Drawing:
        key = plain, back and canvas.turned
        if key not in self._finished:
            drawing = plain
            if self._options.ink_saver:
                from cardloom.export.ink_saver import ink_saver

                drawing = ink_saver(drawing)
            if self._options.shop in shops.SHOPS:
                drawing = shops.fit(drawing, canvas, back=back)
            if self._options.proof:
                from cardloom.export.proof import proof

                drawing = proof(drawing, canvas.cut, canvas.safe_margin)
            self._finished[key] = drawing
        return self._finished[key]


def _both_sides(setter: CardSetter, card: Card, cut: Cut | None) -> tuple[SetFace, SetFace]:
    front = setter.typesetter(card.grid, cut).set(card.front)
    return front, setter.typesetter(card.grid, cut and cut.from_behind).set(card.back)


def bleed_and_standards(
    grid: Grid,
    options: ExportOptions,
    color_shift: Callable[[str], ColorShift | None] | None = None,
) -> tuple[float, Standards]:
    bleed, standards = _bleed_and_standards(grid, options)
    if options.pdfx != "none":
        standards = standards._replace(min_dpi=shops.SHOP_DPI, color_shift=color_shift)
    return bleed, standards


def _bleed_and_standards(grid: Grid, options: ExportOptions) -> tuple[float, Standards]:
    """Both are measured from the card's own edge, which a shop may cut a little off."""
    canvas = shops.canvas(grid, options)
    if options.shop not in shops.SHOPS:
        if canvas.bleed:
            return canvas.bleed, Standards(canvas.safe_margin, thumbnail=thumbnail)
        return 0.0, Standards(canvas.safe_margin if options.proof else 0.0)
    cut_margins = shops.margins(grid, canvas.cut)
    standards = Standards(canvas.safe_margin - min(cut_margins), shops.SHOP_DPI, thumbnail)
    return canvas.bleed + max(0.0, *shops.margins(grid, canvas.size)), standards
