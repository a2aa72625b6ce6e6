"""MUSH, Dvorax and wiki text to `.ddd`."""

from __future__ import annotations

from pathlib import PurePath

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.dvorak.limits import MAX_CARDS, limit_error
from cardloom.dvorak.markup import as_markup
from cardloom.dvorak.mush import read_mush
from cardloom.dvorak.records import write_ddd
from cardloom.dvorak.source import DddSource
from cardloom.dvorak.wiki import read_wiki


def convert_text(text: str, file: str) -> tuple[str, list[Problem]]:
    """Return `.ddd` text and warnings, or raise ProblemError if there are no cards."""
    source = DddSource(text, file)
    wiki = read_wiki(source)
    listing = wiki if wiki.cards else read_mush(source)
    if not listing.cards:
        fix = "give lines like `loadcard Name/T/text`, or wiki text with `{{card|title=...}}`"
        problem = Problem("F005", "there are no cards in this file", fix, Span(file))
        if wiki.problems:
            first = wiki.problems[0]
            problem = Problem("F005", f"there are no cards: {first.message}", first.fix, first.span)
        raise ProblemError(problem)
    if len(listing.cards) > MAX_CARDS:
        raise limit_error(f"there are over {MAX_CARDS:,} cards", "split the file", Span(file))
    stem = PurePath(file).name.partition(".")[0].replace("_", " ")
    listing.deck = {"name": as_markup(stem[:1].upper() + stem[1:]), **listing.deck}
    return write_ddd(listing.records()), listing.problems
