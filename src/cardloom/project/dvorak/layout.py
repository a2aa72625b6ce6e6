"""A Goblin script that draws Dvorak cards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardloom.deck.cards import Deck
from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean, has_errors
from cardloom.deck.rows import Sheet, SheetRow
from cardloom.goblin import Names, Script, Source, compile_script, generate
from cardloom.project.sources.folder import read_script
from cardloom.project.sources.model import Sources
from cardloom.typeset.icons import ICON_NAMES

SHIPPED = ("classic", "gallery")
RULE_BOOK = "rule_book"
_FOLDER = Path(__file__).parent / "layouts"


def shipped(name: str) -> Source:
    return Source(f"<{name}>", (_FOLDER / f"{name}.goblin").read_text(encoding="utf-8"))


def is_shipped(span: Span | None) -> bool:
    return span is not None and span.file.startswith("<")


def find_layout(name: str, asked_at: Span, sources: Sources, problems: list[Problem]) -> Source:
    """Adds its warnings to `problems`, or raises ProblemError."""
    if (name := name or SHIPPED[0]).lower() in SHIPPED:
        return shipped(name.lower())
    if not name.lower().endswith(".goblin"):
        fix = did_you_mean(name, SHIPPED, f"use {', '.join(SHIPPED)}, or a .goblin file's name")
        raise ProblemError(Problem("F001", f"there is no layout `{name}`", fix, asked_at))
    try:
        source = read_script(sources.folder, name, problems)
    except ProblemError as error:
        message = f"the layout `{name}` cannot be used: {error.problem.message}"
        raise ProblemError(replace(error.problem, message=message, span=asked_at)) from None
    sources.texts_read.append(name)
    return source


class LaidOut(NamedTuple):
    source: Source
    script: Script
    sheets: Mapping[str, Sheet]
    decks: tuple[Deck, ...]
    problems: list[Problem]


def lay_out(source: Source, rows: Sequence[SheetRow], sources: Sources) -> LaidOut:
    """Make `count` cards of each row. An empty row holds the place of another layout's card."""
    script = compile_script(source, Names(ICON_NAMES, sources.assets), sources.include)
    problems = list(script.problems)
    if not has_errors(problems) and not script.plans:
        message, fix = "this layout makes no cards", "add a `Card:` block"
        problems.append(Problem("F005", message, fix, Span(source.file)))
    if has_errors(problems):
        return LaidOut(source, script, {}, (), problems)
    given = {name for row in rows for name in row.cells}
    for schema in script.schemas:
        for column in schema.columns:
            if column.name not in given and not column.has_default:
                message = (
                    f"no card with this layout has an attribute for the column `{column.name}`"
                )
                fix = did_you_mean(column.name, given, f"set `x-{column.name}` on a card")
                problems.append(Problem("S004", message, fix, Span(source.file)))
    sheets = {name: Sheet(name, sources.main_file, tuple(rows)) for name in script.used_sheets}
    counts = [int(row.cells.get("count", 0)) for row in rows]
    plans = tuple(plan.repeated(counts, "count") for plan in script.plans)
    made = generate(script._replace(plans=plans), sheets, sources.settings.cards_per_deck)
    return LaidOut(source, script, sheets, made.decks, [*problems, *made.problems])
