"""Cards drawn, checked and written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path
from typing import Any

from cardloom.api.choices import choose_cards, choose_options
from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem, ProblemError, Span, counted
from cardloom.export.drawn import DrawnCard
from cardloom.export.options import ExportError, ExportOptions
from cardloom.export.pages import impose
from cardloom.project.drawing import CardSetter, needs_icon_credit, picture_sources, print_problems
from cardloom.project.loading import Contents
from cardloom.project.writing import safe_name, write_atomically
from cardloom.typeset.checks import Standards
from cardloom.typeset.icons import CREDIT
from cardloom.typeset.pieces import Materials

SAFE_MARGIN_MM = 3.0

Progress = Callable[[str, int, int], None]
"""Told what is being done, how much of it is done, and how much there is."""


def quietly(stage: str, done: int, total: int) -> None:
    """Report no progress."""


@dataclass(frozen=True)
class Build:
    """What `Project.build` wrote."""

    path: Path
    summary: str
    cards: tuple[Card, ...]
    left_out: tuple[Card, ...]
    """Cards that a problem spoiled."""
    problems: tuple[Problem, ...]
    notes: tuple[str, ...] = ()
    """What else the user should know, such as a credit that the art requires."""


def check(contents: Contents, given: Mapping[str, Any], progress: Progress) -> tuple[Problem, ...]:
    try:
        options = choose_options(contents.settings, given)
    except ProblemError as error:
        return contents.all_problems([error.problem])
    good = [card for card in contents.cards if not card.error]
    return contents.all_problems(_draw(contents, good, options, progress)[1])


def build(
    contents: Contents,
    out: Path | None,
    wanted: str | Iterable[int] | None,
    given: Mapping[str, Any],
    progress: Progress,
) -> Build:
    from cardloom.export.pdf import write_pdf

    options = choose_options(contents.settings, given)
    path = out or contents.folder.root / f"{safe_name(contents.title)}.pdf"
    if path.suffix.lower() != ".pdf":
        raise ExportError(f"cannot tell what to write to `{path}`; end its name in .pdf")
    chosen = choose_cards(contents.cards, wanted) if contents.cards else ()
    good = tuple(card for card in chosen if not card.error)
    if not good:
        raise ProblemError(_why_nothing(contents))
    drawn, findings = _draw(contents, good, options, progress)
    pages = impose([list(deck) for _, deck in groupby(drawn, lambda each: each.card.deck)], options)
    written = count(1)
    pdf = write_pdf(
        pages, title=contents.title, on_page=lambda: progress("Writing", next(written), len(pages))
    )
    write_atomically(path, pdf)
    return Build(
        path=path,
        summary=_summary(len(good), len(pages), options),
        cards=good,
        left_out=tuple(card for card in chosen if card.error),
        problems=contents.all_problems(findings),
        notes=(_credit_note(),) if needs_icon_credit(good) else (),
    )


def _draw(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, progress: Progress
) -> tuple[list[DrawnCard], list[Problem]]:
    contents.art.prefetch(picture_sources(cards))
    standards = Standards(safe_margin=SAFE_MARGIN_MM if options.bleed else 0.0)
    setter = CardSetter(Materials(contents.fonts, contents.art.get), options.bleed, standards)
    drawn, found = [], []
    for done, card in enumerate(cards, 1):
        front, back = setter.set(card, card.front), setter.set(card, card.back)
        drawn.append(DrawnCard(card, front.drawing, back.drawing))
        found.append((card, front.findings + back.findings))
        progress("Drawing", done, len(cards))
    return drawn, print_problems(found)


def _why_nothing(contents: Contents) -> Problem:
    for problem in contents.all_problems():
        if problem.severity == "error":
            return problem
    fix = "add rows to the sheet" if contents.decks else "add a `Card:` block to the script"
    span = Span(contents.sources.script.file) if contents.sources else None
    return Problem("F005", "there are no cards to write", fix, span)


def _summary(cards: int, pages: int, options: ExportOptions) -> str:
    paper = options.paper.capitalize() if options.paper[0].isalpha() else options.paper
    backs = {
        "duplex": f"print double-sided, flipping on the {options.flip} edge",
        "separate": "fronts first, then backs",
        "fold": "fold each along its line",
        "none": "no backs",
    }[options.backs]
    return f"{counted(cards, 'card')} on {counted(pages, f'{paper} page')}; {backs}"


def _credit_note() -> str:
    return f"this deck uses game-icons; if you share it, print this credit: {CREDIT}"
