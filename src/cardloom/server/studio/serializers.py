"""Decks, problems and places, converted to the types of `protocol`."""

from __future__ import annotations

from collections.abc import Iterable

from cardloom.deck.cards import Card
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Cell, Problem, Span
from cardloom.deck.shapes import Origin
from cardloom.export.options import ExportOptions
from cardloom.export.shops import canvas
from cardloom.export.svg.syntax import path_data
from cardloom.goblin.check.grids import SIZES
from cardloom.images.preview import SHOWN_BLEED
from cardloom.project.contents import Contents
from cardloom.project.variants import Variant
from cardloom.project_rules.review import ProjectRules
from cardloom.server.studio.protocol import (
    CellInfo,
    CutInfo,
    DeckInfo,
    EditionsInfo,
    Point,
    ProblemInfo,
    ShapeInfo,
    SizeInfo,
    SpanInfo,
)
from cardloom.typeset.outlines import Outline
from cardloom.typeset.path_ops import grown

_MAX_PROBLEMS = 5000


def editions_info(contents: Contents, chosen: Variant) -> EditionsInfo:
    """A choice that the project no longer offers stays, so that it can be undone."""
    own = contents.edition.language or contents.settings.language
    languages = (contents.settings.language, *contents.translations)
    offered = [each for each in languages if each != own]
    return EditionsInfo(
        editions=list(dict.fromkeys(filter(None, [*contents.settings.editions, chosen.edition]))),
        edition=chosen.edition,
        own_language=own,
        translations=list(dict.fromkeys(filter(None, [*offered, chosen.language]))),
        language=chosen.language,
    )


def _cut_info(cut: Cut, safe_margin: float) -> CutInfo:
    edge = Outline(cut.outline)
    return CutInfo(*(path_data(grown(edge, by)) for by in (0.0, SHOWN_BLEED, -safe_margin)))


def deck_infos(contents: Contents, options: ExportOptions) -> list[DeckInfo]:
    cut_short = {problem.deck for problem in contents.problems if problem.code == "D007"}
    return [
        DeckInfo(
            name=deck.name,
            sheet=contents.format.sheet_name(deck),
            width=deck.grid.width_mm,
            height=deck.grid.height_mm,
            bleed=SHOWN_BLEED,
            safe=canvas(deck.grid, options).safe_margin,
            cut=_cut_info(deck.cut, canvas(deck.grid, options).safe_margin) if deck.cut else None,
            cut_short=deck.name in cut_short,
            cards=[(card.name, card.row, card.key) for card in deck.cards],
        )
        for deck in contents.decks
    ]


def problem_infos(
    problems: Iterable[Problem], contents: Contents, rules: ProjectRules | None = None
) -> list[ProblemInfo]:
    """Errors first."""
    # Both `project_card` and `deck_card` count from 1.
    starts = {deck.name: deck.cards[0].project_card - 1 for deck in contents.decks if deck.cards}
    ignored = contents.settings.ignore
    listed = [problem for problem in dict.fromkeys(problems) if problem.code not in ignored]
    listed.sort(key=lambda problem: problem.severity != "error")
    infos = []
    for problem in listed[:_MAX_PROBLEMS]:
        has_card = problem.deck_card and problem.deck in starts
        unread = rules.unread.get(problem.cell) if rules and problem.code == "R001" else None
        info = ProblemInfo(
            *_place(problem.span, problem.cell),
            code=problem.code,
            severity=problem.severity,
            message=problem.message,
            fix=problem.fix,
            where=str(problem.cell or problem.span or ""),
            card=starts[problem.deck] + problem.deck_card - 1 if has_card else None,
            cards=problem.cards,
            word=unread.word.casefold() if unread else "",
            glossary=unread.glossary_line if unread else None,
        )
        infos.append(info)
    return infos


def shape_info(origin: Origin, corners: list[Point], card: Card, contents: Contents) -> ShapeInfo:
    """The line and the cell that a shape of this card comes from."""
    column = origin.columns[0] if origin.columns else origin.styled_by
    return ShapeInfo(*_place(*contents.format.origin(card, column, origin.span)), corners)


def placeholder_reason(card: Card) -> str:
    problem = next((each for each in card.problems if each.code in card.error), None)
    return str(problem or ", ".join(card.error))


def _place(span: Span | None, cell: Cell | None) -> tuple[SpanInfo | None, CellInfo | None]:
    return (
        SpanInfo(span.file, span.line, span.column, span.length) if span else None,
        CellInfo(cell.sheet, cell.row, cell.column) if cell else None,
    )


def size_infos() -> list[SizeInfo]:
    return [SizeInfo(name, size.width_mm, size.height_mm) for name, size in SIZES.items()]
