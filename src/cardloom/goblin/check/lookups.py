"""The functions that look beyond a card's own row."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple, Protocol

from cardloom.goblin.check.declarations import Declarations, keyword_let
from cardloom.goblin.check.phrases import Phrases
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.eval import keywords
from cardloom.goblin.eval.code import UNKNOWN, Code, constant, inputs_of, opaque
from cardloom.goblin.eval.runtime import Frame, LookupFailedError
from cardloom.goblin.eval.values import BOOL, NUMBER, TEXT, Type
from cardloom.goblin.messages import listed
from cardloom.goblin.syntax import tree


class LookupFunction(NamedTuple):
    usage: str
    result: str
    doc: str
    least: int
    most: int


LOOKUPS: Final = {
    "lookup": LookupFunction(
        "lookup(Sheet.column, key)", "", "A cell of the row whose first column holds `key`", 2, 3
    ),
    "exists": LookupFunction(
        "exists(Sheet.column, key)", "Bool", "Whether any row has `key` in that column", 2, 2
    ),
    "rows": LookupFunction("rows(Sheet)", "Number", "How many rows are not blank", 1, 1),
    "total": LookupFunction(
        "total(Card)", "Number", "How many cards a deck has; `total()` is this one", 0, 1
    ),
    "keywords": LookupFunction("keywords(text)", "Text", "With its keywords marked up", 1, 99),
    "language": LookupFunction("language()", "Text", "The language that is printed, as `de`", 0, 0),
}


class _ExpressionCompiler(Protocol):
    symbols: Declarations
    phrases: Phrases | None

    def text(self, expr: tree.Expr, site: Site, subject: str) -> Code: ...
    def coerced(self, expr: tree.Expr, wanted: Type, site: Site, subject: str) -> Code: ...


class _ColumnOf(NamedTuple):
    sheet: str
    name: str
    type: Type


class LookupCompiler:
    def __init__(self, compiler: _ExpressionCompiler, language: str) -> None:
        self._compiler, self._symbols, self._language = compiler, compiler.symbols, language
        self.sheets: set[str] = set()
        """Those that are looked in."""
        self.reads_decks = False

    def call(self, call: tree.Apply, site: Site) -> Code:
        name = call.function.text
        function, given = LOOKUPS[name], len(call.arguments)
        if not function.least <= given <= function.most:
            message = f"`{name}` is given too {'few' if given < function.least else 'many'} values"
            site.report.add("E008", call.span, message, f"write `{function.usage}`")
            return UNKNOWN
        code: Code = getattr(self, f"_{name}_call")(call, site._replace(words={}))
        return code

    def _lookup_call(self, call: tree.Apply, site: Site) -> Code:
        wanted, *named, key = call.arguments
        column = self._column(wanted, site)
        by = column and (self._column(named[0], site) if named else self._first(column.sheet))
        if not column or not by:
            return UNKNOWN
        if by.sheet != column.sheet:
            message = f"the key must be a column of `{column.sheet}` too"
            site.report.add("E008", named[0].span, message, f"write `{column.sheet}.COLUMN`")
        code = self._compiler.coerced(key, by.type, site, f"a key in `{by.sheet}.{by.name}`")
        place = column.sheet, column.name, by.name
        return _reading(column.type, lambda f: f.others.value(*place, code.run(f)), call, code)

    def _exists_call(self, call: tree.Apply, site: Site) -> Code:
        if not (by := self._column(call.arguments[0], site)):
            return opaque(BOOL)
        subject = f"a key in `{by.sheet}.{by.name}`"
        code = self._compiler.coerced(call.arguments[1], by.type, site, subject)
        return _reading(BOOL, lambda f: f.others.has(by.sheet, by.name, code.run(f)), call, code)

    def _rows_call(self, call: tree.Apply, site: Site) -> Code:
        if not (sheet := self._block(call.arguments[0], tree.SheetBlock, site)):
            return opaque(NUMBER)
        self.sheets.add(sheet)
        return _reading(NUMBER, lambda frame: float(len(frame.others.rows(sheet))), call)

    def _total_call(self, call: tree.Apply, site: Site) -> Code:
        self.reads_decks = True
        deck = self._block(call.arguments[0], tree.CardBlock, site) if call.arguments else ""
        return _reading(NUMBER, lambda frame: float(frame.others.total(deck or frame.deck)), call)

    def _language_call(self, call: tree.Apply, site: Site) -> Code:
        return constant(TEXT, self._language)

    def _keywords_call(self, call: tree.Apply, site: Site) -> Code:
        compiler, tables = self._compiler, self._symbols.keywords
        text = compiler.text(call.arguments[0], site, "`keywords`")
        names = [self._block(each, tree.KeywordsBlock, site) for each in call.arguments[1:]]
        if not tables and not self._symbols.may_exist("Keywords"):
            fix = 'write `Keywords: Terms`, and under it lines such as `"Burn": "{b}Burn{/b}"`'
            site.report.add("E002", call.function.span, "there is no table of keywords", fix)
        parts, written, sheets = [text], [], []
        for name in filter(None, names or tables):
            self._symbols.use(name, site.report)
            sheets += [] if tables[name].entries else [name]
            for (span, word), value in tables[name].entries:
                let = tree.Ref(value.span, keyword_let(name, word))
                parts.append(compiler.text(let, site, "a keyword"))
                printed = compiler.phrases.word(word, span) if compiler.phrases else word
                written.append(keywords.Keyword(printed, parts[-1].run))
        self.sheets.update(sheets)
        run = keywords.with_keywords(text, written, sheets, call.span)
        depth = max(part.depth for part in parts) + 1
        return Code(TEXT, run, inputs_of(parts), depth, steps=text.steps + 1)

    def _block(self, name: tree.Expr, kind: Any, site: Site) -> str:
        if isinstance(name, tree.Name):
            return name.text if self._symbols.find(name, kind, site.report) else ""
        if not isinstance(name, tree.Broken):
            message = f"this must be the name of a `{kind.__name__.removesuffix('Block')}`"
            site.report.add("E008", name.span, message, "write it with no quotes or brackets")
        return ""

    def _column(self, expr: tree.Expr, site: Site) -> _ColumnOf | None:
        if not isinstance(expr, tree.Case):
            fix = "write the sheet, a point and the column: `Factions.color`"
            site.report.add("E008", expr.span, "this must name a column of a sheet", fix)
            return None
        if not (sheet := self._block(expr.enum, tree.SheetBlock, site)):
            return None
        self.sheets.add(sheet)
        (span, name), columns = expr.case, self._columns(sheet)
        if name not in columns and not self._symbols.may_exist(name):
            message = f"`{sheet}` has no column `{name}`"
            if name in self._symbols.columns[sheet]:
                message = f"`{name}` is a virtual column, which a script cannot read"
            site.report.add(
                "E002", span, message, f"use {listed(columns)}", word=name, among=columns
            )
        return columns.get(name)

    def _first(self, sheet: str) -> _ColumnOf:
        return next(iter(self._columns(sheet).values()))

    def _columns(self, sheet: str) -> dict[str, _ColumnOf]:
        fields = self._symbols.columns[sheet].items()
        return {n: _ColumnOf(sheet, n, kind) for n, (field, kind) in fields if not field.virtual}


def _reading(
    kind: Type, read: Callable[[Frame], Any], call: tree.Apply, key: Code = UNKNOWN
) -> Code:
    """It is never a constant, as the rows come later."""

    def run(frame: Frame) -> Any:
        try:
            return read(frame)
        except LookupFailedError as error:
            raise error.at(call.span, key.inputs) from None

    return Code(kind, run, key.inputs, key.depth + 1, steps=key.steps + 1)
