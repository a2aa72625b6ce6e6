"""Whole cards to drawings, and their print findings to problems."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardloom.deck.cards import Card, Grid
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Problem
from cardloom.deck.shapes import Container, Face, Icon, Image, Lettering, Shape, TextBox
from cardloom.typeset.checks import PrintFinding, Standards
from cardloom.typeset.icons import uses_game_icons
from cardloom.typeset.outlines import Outline
from cardloom.typeset.pieces import Materials
from cardloom.typeset.typesetter import SetFace, Typesetter


class CardSetter:
    """Typesets cards of any size, with one bleed and to one standard."""

    def __init__(
        self, materials: Materials, bleed: float = 0.0, standards: Standards | None = None
    ) -> None:
        self.materials = materials
        self._bleed = bleed
        self._standards = standards or Standards()
        self._typesetters: dict[tuple[Grid, Cut | None], Typesetter] = {}

    def set(self, card: Card, face: Face, *, back: bool = False) -> SetFace:
        cut = card.cut.from_behind if card.cut and back else card.cut
        return self.typesetter(card.grid, cut).set(face)

    def typesetter(self, grid: Grid, cut: Cut | None = None) -> Typesetter:
        if (typesetter := self._typesetters.get((grid, cut))) is None:
            outline = Outline(cut.outline) if cut else None
            typesetter = Typesetter(grid, self.materials, self._bleed, self._standards, outline)
            self._typesetters[grid, cut] = typesetter
        return typesetter


def print_problems(found: Iterable[tuple[Card, Iterable[PrintFinding]]]) -> list[Problem]:
    """Give each finding once, at the first card that has it, with the number that do."""
    first: dict[object, Problem] = {}
    cards: dict[object, set[tuple[str, str]]] = {}
    for card, findings in found:
        for finding in findings:
            key = finding.code, finding.origin.span, finding.subject
            if key not in first:
                first[key] = _at_card(finding, card)
            cards.setdefault(key, set()).add((card.deck, card.key))
    return [replace(problem, cards=len(cards[key])) for key, problem in first.items()]


def _at_card(finding: PrintFinding, card: Card) -> Problem:
    code, message, fix, origin, _, quote, _ = finding
    printed = card.data if card.translated_at else card.cells
    columns = [name for name in origin.columns if quote and quote in str(printed.get(name))]
    cell = None
    if column := next(iter([*columns, *origin.columns]), ""):
        cell = card.translated_at.get(column) or card.place._replace(column=column)
    return Problem(code, message, fix, origin.span, cell, card.deck, card.deck_card)


def _shapes_of(cards: Iterable[Card]) -> Iterator[Shape]:
    """Every shape on both faces, those inside containers too."""
    pending = list({id(face): face for card in cards for face in (card.front, card.back)}.values())
    while pending:
        for shape in pending.pop():
            yield shape
            if isinstance(shape, Container):
                pending.append(shape.children)


def picture_sources(cards: Iterable[Card]) -> set[str]:
    images = [shape for shape in _shapes_of(cards) if isinstance(shape, Image)]
    return {image.src for image in images} | {image.fallback for image in images if image.fallback}


def needs_icon_credit(cards: Iterable[Card]) -> bool:
    """Whether the cards show game icons, and none of them names their source."""
    codes = set()
    for shape in _shapes_of(cards):
        if isinstance(shape, Icon):
            codes.add(shape.code)
        elif isinstance(shape, Lettering):
            if "game-icons.net" in shape.text.lower():
                return False
            runs = shape.runs + (shape.bullet_runs if isinstance(shape, TextBox) else ())
            codes.update([run.value for run in runs if run.kind == "icon"])
    return any(map(uses_game_icons, codes))
