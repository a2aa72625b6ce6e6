"""The script's top-level names, and the checks that need no Card."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, Protocol, TypeVar

from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.eval.values import ANY, NUMBER, TYPES, Type
from cardloom.goblin.messages import listed
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree as syntax
from cardloom.goblin.syntax.parser import Tree

KINDS: Final[dict[type, str]] = {
    syntax.EnumBlock: "enum",
    syntax.SheetBlock: "sheet",
    syntax.TemplateBlock: "template",
    syntax.StyleBlock: "style",
    syntax.KeywordsBlock: "table of keywords",
    syntax.TranslationsBlock: "sheet of translations",
    syntax.CardBlock: "Card",
    syntax.Let: "let",
}


class _Named(Protocol):
    @property
    def name(self) -> syntax.Name: ...


Named = TypeVar("Named", bound=_Named)
_NAMESPACE_FIX = "rename one: a Sheet, a Card, a Template and an Enum cannot share a name"


def report_duplicate(name: syntax.Name, first: syntax.Name, report: Report, fix: str = "") -> None:
    place = f"line {first.span.line}"
    if first.span.file != name.span.file:
        place += f" of {first.span.file}"
    message = f"`{name.text}` is already given on {place}"
    report.add("E005", name.span, message, fix or "rename or remove one of them")


def by_name(items: Iterable[Named], report: Report) -> dict[str, Named]:
    """Index things by name, reporting and dropping duplicates."""
    first: dict[str, Named] = {}
    for item in items:
        if first.setdefault(item.name.text, item) is not item:
            other = first[item.name.text]
            fix = "" if type(other) is type(item) else _NAMESPACE_FIX
            report_duplicate(item.name, other.name, report, fix)
    return first


def keyword_let(table: str, word: str) -> str:
    """A name that no script can spell."""
    return f"{table}: {word}"


class Declarations:
    """The symbol table of a script."""

    def __init__(self, tree: Tree, all_included: bool, report: Report) -> None:
        self._unparsed = tree.lost
        self._all_included = all_included
        everything = tree.declarations
        apart = syntax.Let | syntax.StyleBlock
        self.blocks = by_name((d for d in everything if not isinstance(d, apart)), report)
        self.styles = by_name((d for d in everything if isinstance(d, syntax.StyleBlock)), report)
        self.globals = by_name((d for d in everything if isinstance(d, syntax.Let)), report)
        self.keywords = self._all(syntax.KeywordsBlock)
        self.translations = self._all(syntax.TranslationsBlock)
        self.keyword_lets = {
            keyword_let(table, word): let._replace(
                name=let.name._replace(text=keyword_let(table, word))
            )
            for table, block in self.keywords.items()
            for word, let in by_name(block.entries, report).items()
        }
        """What the script's keywords print, which is worked out as a top-level let is."""
        self.templates = self._all(syntax.TemplateBlock)
        self.cards = self._all(syntax.CardBlock)
        self.enums = {
            name: _enum_type(block, report) for name, block in self._all(syntax.EnumBlock).items()
        }
        self.enums_of_case: dict[str, list[Type]] = {}
        for enum in self.enums.values():
            for case in enum.cases:
                self.enums_of_case.setdefault(case, []).append(enum)
        self.parameters = {
            name: self._typed(block.parameters, report) for name, block in self.templates.items()
        }
        self.columns = {
            name: self._typed(block.columns, report)
            for name, block in self._all(syntax.SheetBlock).items()
        }
        self._warn_of_shadowing(report)

    def is_unparsed(self, word: str) -> bool:
        """Whether this word is on a line with a syntax error."""
        return word in self._unparsed

    def forgive(self, words: Iterable[str]) -> None:
        """Do not miss these words: a mistake that has been reported may have hidden them."""
        self._unparsed = self._unparsed.union(words)

    def may_exist(self, word: str) -> bool:
        """Whether a broken line or an unreadable include might have declared this word."""
        return not self._all_included or word in self._unparsed

    def find(
        self, name: syntax.Name, kind: type[Named], report: Report, also: Iterable[str] = ()
    ) -> Named | None:
        """Look a name up, or report it. `also` are other words that might have been meant."""
        block = self.blocks.get(name.text)
        if isinstance(block, kind):
            self.use(name.text, report)
            return block
        if not self.may_exist(name.text):
            word = KINDS[kind]
            message = f"there is no {word} named `{name.text}`"
            if block:
                message += f"; that is the {KINDS[type(block)]} on line {block.name.span.line}"
            fix = f"declare it with `{kind.__name__.removesuffix('Block')}: {name.text}`"
            among = (choice for words in (self._names(kind), also) for choice in words)
            report.add("E002", name.span, message, fix, word=name.text, among=among)
        return None

    def use(self, name: str, report: Report) -> None:
        report.used.add(self.blocks[name].name.span)

    def _all(self, kind: type[Named]) -> dict[str, Named]:
        return {name: block for name, block in self.blocks.items() if isinstance(block, kind)}

    def _names(self, kind: type) -> Iterable[str]:
        return (name for name, block in self.blocks.items() if isinstance(block, kind))

    def _typed(
        self, fields: Iterable[syntax.Field], report: Report
    ) -> dict[str, tuple[syntax.Field, Type]]:
        return {
            name: (field, self._type(field.type, report))
            for name, field in by_name(fields, report).items()
        }

    def _type(self, name: syntax.Name, report: Report) -> Type:
        if name.text in self.enums and name.text != NUMBER.name:
            self.use(name.text, report)
            return self.enums[name.text]
        if name.text not in TYPES and not self.may_exist(name.text):
            message, fix = f"there is no type `{name.text}`", f"use {listed([*TYPES])}, or an enum"
            report.add("E002", name.span, message, fix, word=name.text, among=(*TYPES, *self.enums))
        return TYPES.get(name.text, ANY)

    def _warn_of_shadowing(self, report: Report) -> None:
        for sheet, columns in self.columns.items():
            for name, (column, _) in columns.items():
                if name in BUILTINS and not column.virtual:
                    message = f"the column `{name}` hides the built-in `[{name}]`"
                    report.add("W001", column.name.span, message, "rename the column")
                if name in self.globals and not column.virtual:
                    message = f"the let `{name}` has the name of a column of `{sheet}`"
                    report.add("W001", self.globals[name].name.span, message, "rename the let")


def _enum_type(block: syntax.EnumBlock, report: Report) -> Type:
    cases: dict[str, syntax.Name] = {}
    for case in block.cases:
        if cases.setdefault(case.text, case) is not case:
            report_duplicate(case, cases[case.text], report)
    return Type(block.name.text, tuple(cases))
