"""Scopes and name resolution."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from cardloom.deck.cards import Grid
from cardloom.goblin.eval.code import Code
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree


class Binding:
    """A name that can be read. A let's `code` is None until its value has been checked."""

    __slots__ = ("code", "in_cycle", "kind", "let", "site", "started")

    def __init__(self, kind: str, code: Code | None = None) -> None:
        self.kind = kind
        self.code = code
        self.let: tree.Let | None = None
        self.site: Site | None = None
        self.started = self.in_cycle = False

    @classmethod
    def of_let(cls, kind: str, let: tree.Let, site: Site) -> Binding:
        binding = cls(kind)
        binding.let, binding.site = let, site
        return binding


class Scope:
    __slots__ = ("accepts_any", "grid", "names", "parent")

    def __init__(
        self,
        parent: Scope | None,
        names: dict[str, Binding] | None = None,
        *,
        accepts_any: bool = False,
        grid: Grid | None = None,
    ) -> None:
        self.parent = parent
        self.names = {} if names is None else names
        self.accepts_any: bool = accepts_any or (parent is not None and parent.accepts_any)
        """No sheet is known, so any other name might be a column."""
        self.grid: Grid | None = parent.grid if parent else grid
        """The Card's, which gives `3mm` its value."""

    def find(self, name: str) -> Binding | None:
        scope: Scope | None = self
        while scope and name not in scope.names:
            scope = scope.parent
        return scope.names[name] if scope else None

    def __iter__(self) -> Iterator[str]:
        scope: Scope | None = self
        while scope:
            yield from scope.names
            scope = scope.parent

    def declare(self, name: tree.Name, binding: Binding, report: Report) -> None:
        """Add a name, warning if it shadows another."""
        shadowed = self.parent and self.parent.find(name.text)
        if shadowed and shadowed.kind != "built-in":
            message = f"the {binding.kind} `{name.text}` hides the {shadowed.kind} of that name"
            report.add("W001", name.span, message, "rename one of them")
        self.names[name.text] = binding


class Site(NamedTuple):
    """The context that an expression is checked in."""

    scope: Scope
    report: Report
    words: Mapping[str, Code] = MappingProxyType({})
    """Bare words that the property gives a meaning, such as `full` and `none`."""
    axis: Literal["across", "down"] | None = "across"
    """The way that a length with a unit runs; None where a number is no length."""
