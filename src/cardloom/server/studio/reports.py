"""Decks, problems and places as the page is told them."""

from __future__ import annotations

from collections.abc import Iterable

from cardloom.deck.cards import Card
from cardloom.deck.problems import Cell, Problem, Span
from cardloom.deck.shapes import Origin
from cardloom.export.options import ExportOptions
from cardloom.export.shops import canvas
from cardloom.project.contents import Contents
from cardloom.server.studio.preview import SHOWN_BLEED
from cardloom.server.studio.sheet_views import Json

_MAX_PROBLEMS = 5000


def decks_json(contents: Contents, options: ExportOptions) -> list[Json]:
    cut_short = {problem.deck for problem in contents.problems if problem.code == "D007"}
    return [
        {
            "name": deck.name,
            "sheet": contents.format.sheet_name(deck),
            "width": deck.grid.width_mm,
            "height": deck.grid.height_mm,
            "bleed": SHOWN_BLEED,
            "safe": canvas(deck.grid, options).safe_margin,
            "cutShort": deck.name in cut_short,
            "cards": [(card.name, card.row, card.key) for card in deck.cards],
        }
        for deck in contents.decks
    ]


def problems_json(problems: Iterable[Problem], contents: Contents) -> list[Json]:
    """Errors first."""
    firsts = {deck.name: deck.cards[0].project_card for deck in contents.decks if deck.cards}
    ignored = contents.settings.ignore
    listed = [problem for problem in dict.fromkeys(problems) if problem.code not in ignored]
    listed.sort(key=lambda problem: problem.severity != "error")
    return [
        {
            "code": each.code,
            "severity": each.severity,
            "message": each.message,
            "fix": each.fix,
            "where": str(each.cell or each.span or ""),
            "card": firsts[each.deck] + each.deck_card - 2
            if each.deck_card and each.deck in firsts
            else None,
            "cards": each.cards,
            **_place(each.span, each.cell),
        }
        for each in listed[:_MAX_PROBLEMS]
    ]


def origin_json(origin: Origin, card: Card, contents: Contents) -> Json:
    """The line and the cell that a shape of this card comes from."""
    column = origin.columns[0] if origin.columns else origin.styled_by
    return _place(*contents.format.origin(card, column, origin.span))


def spoiled_by(card: Card) -> str:
    """Why a card is a placeholder."""
    problem = next((each for each in card.problems if each.code in card.error), None)
    return str(problem or ", ".join(card.error))


def _place(span: Span | None, cell: Cell | None) -> Json:
    return {
        "span": span and dict(zip(("file", "line", "column", "length"), span, strict=False)),
        "cell": cell and {"sheet": cell.sheet, "row": cell.row, "column": cell.column},
    }
