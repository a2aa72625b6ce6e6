"""A script's text to its problems and, if it has no errors, plans for its decks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from cardloom.deck.problems import Cell, Problem, Span
from cardloom.deck.rows import Schema, Sheet
from cardloom.goblin.check.call_graph import CallGraph
from cardloom.goblin.check.card_blocks import DeckPlan, builtin_scope, plan_deck
from cardloom.goblin.check.cells import SheetPlan, plan_sheet, plan_text_sheet
from cardloom.goblin.check.declarations import KINDS, Declarations
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.global_lets import GlobalLets
from cardloom.goblin.check.grids import ANY_GRID
from cardloom.goblin.check.overrides import report_unknown_lets
from cardloom.goblin.check.phrases import script_phrases
from cardloom.goblin.check.scopes import Binding, Scope, Site
from cardloom.goblin.check.shapes import ShapeContext
from cardloom.goblin.check.templates import Templates
from cardloom.goblin.eval import keywords
from cardloom.goblin.eval.code import UNKNOWN
from cardloom.goblin.inputs import Include, Names, ScriptOptions, Source
from cardloom.goblin.limits import TooLargeError, deep_stack
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.includes import gather
from cardloom.goblin.syntax.markup import new_markers
from cardloom.goblin.syntax.parser import parse

TRANSLATION_KEY: Final = "key"
_AS_WRITTEN: Final = ScriptOptions()


class Script(NamedTuple):
    problems: tuple[Problem, ...]
    used_sheets: frozenset[str]
    extensions: tuple[tuple[str, Span], ...]
    """What CardGoblin cannot read, each with the first place where it is used."""
    sheets: Mapping[str, SheetPlan]
    plans: tuple[DeckPlan, ...]
    names: Names
    translation_sheets: tuple[str, ...] = ()
    phrases: frozenset[str] = frozenset()
    """The keys of the strings and cases that those sheets may translate."""
    reads_decks: bool = False
    """Whether a card may depend on other cards, and not only on rows."""
    options: ScriptOptions = _AS_WRITTEN

    @property
    def schemas(self) -> tuple[Schema, ...]:
        return tuple(sheet.schema for sheet in self.sheets.values())


def cell_extensions(sheet: Sheet, names: Names) -> Iterator[tuple[str, Cell]]:
    """The markers in cells that CardGoblin cannot read, each with the first cell that has it."""
    seen = set()
    for number, row in enumerate(sheet.rows, 1):
        for column, text in row.cells.items():
            for marker in new_markers(text, names):
                if marker not in seen:
                    seen.add(marker)
                    cell = Cell(sheet.file, sheet.name, number, row.source_row, column, sheet.tab)
                    yield f"the marker `{marker}`", cell


def compile_script(
    source: Source, names: Names, include: Include, choices: ScriptOptions = _AS_WRITTEN
) -> Script:
    """Read and check a script. Whatever is wrong with it is in the result's `problems`."""
    report = Report()
    sheets: dict[str, SheetPlan] = {}
    plans: list[DeckPlan] = []
    with deep_stack:
        try:
            lines, all_included = gather(source, include, report)
        except TooLargeError as error:
            lines, all_included = [], False
            report.add("E010", error.span, error.message, error.fix)
        symbols = Declarations(parse(lines, report), all_included, report)
        expressions = Expressions(symbols, names, choices, report)
        graph = CallGraph(symbols.templates, report)
        try:
            sheets = {name: plan_sheet(name, expressions, report) for name in symbols.columns}
            for block in symbols.cards.values():
                card_report = Report()
                plans.append(plan_deck(block, expressions, graph, card_report))
                report.absorb(card_report)
            _check_unreached(source.file, expressions, graph, report)
        except TooLargeError as error:
            report.add("E010", error.span, error.message, error.fix)
    if not report.failed:
        report_unknown_lets(choices.lets, symbols.globals, source.file, report)
    if not report.failed:
        _warn_of_unused(source.file, symbols, report)
    for name, table in symbols.keywords.items():
        if not table.entries:
            sheets[name] = plan_text_sheet(name, keywords.COLUMNS)
    translations, lookups = tuple(symbols.translations), expressions.lookups
    sheets |= {name: plan_text_sheet(name, [TRANSLATION_KEY]) for name in translations}
    used_sheets = frozenset(plan.sheet for plan in plans if plan.sheet).union(
        lookups.sheets, translations
    )
    phrases = script_phrases(lines).union(symbols.enums_of_case) if translations else frozenset()
    runnable = () if report.failed else tuple(plans)
    return Script(
        report.problems(),
        used_sheets,
        report.first_extensions(),
        sheets,
        runnable,
        names,
        translations,
        phrases,
        lookups.reads_decks,
        choices,
    )


def _check_unreached(file: str, expressions: Expressions, graph: CallGraph, report: Report) -> None:
    """Check the templates that no Card reaches, and find the aliases that need no Card."""
    symbols = expressions.symbols
    lets = GlobalLets(expressions, builtin_scope(accepts_any=False), {})
    aliased = Report()
    lets.report_used(lets.aliases(), aliased)
    report.absorb(aliased)

    unreached = Report()
    untyped_lets = {
        name: Binding("top-level let", UNKNOWN)
        for name in (*symbols.globals, *symbols.keyword_lets)
    }
    site = Site(Scope(builtin_scope(accepts_any=True), untyped_lets), unreached)
    templates = Templates(ShapeContext(expressions, ANY_GRID, {}, (), site), site)
    for name in graph.callers_first():
        span = symbols.templates[name].name.span
        if span not in report.used and name not in templates.reached:
            # Another script that includes the same file may call it inside a Row.
            templates.check(name, in_flow=span.file != file)
    unreached.used -= {template.name.span for template in symbols.templates.values()}
    report.absorb(unreached)


def _warn_of_unused(file: str, symbols: Declarations, report: Report) -> None:
    for declared in _declared(symbols):
        name = declared.name
        if name.span.file == file and name.span not in report.used:
            message = f"the {KINDS[type(declared)]} `{name.text}` is never used"
            report.add("W002", name.span, message, "use it or remove it")


def _declared(symbols: Declarations) -> Iterator[tree.Declaration]:
    always_used = tree.CardBlock | tree.TranslationsBlock
    yield from (block for block in symbols.blocks.values() if not isinstance(block, always_used))
    yield from symbols.globals.values()
    yield from symbols.styles.values()
    for template in symbols.templates.values():
        yield from (node for node in tree.walk(template.body) if isinstance(node, tree.Let))
