"""Top-level lets, which are checked afresh for each Card.

Any of them may be named by an alias in a cell, so all are checked; but what is wrong with one is
reported only if the Card reaches it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from cardloom.deck.problems import Span
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.scopes import Binding, Scope, Site
from cardloom.goblin.eval.code import Code
from cardloom.goblin.eval.values import TEXT
from cardloom.goblin.report import Report


class GlobalLets:
    def __init__(self, expressions: Expressions, outer: Scope, loops: dict[str, Binding]) -> None:
        """`outer` holds the columns and built-ins, which a global shadows for other globals."""
        self._expressions = expressions
        self.bindings: dict[str, Binding] = {}
        self._reports: dict[Span, Report] = {}
        self._scope = scope = Scope(Scope(outer, self.bindings), loops)
        for name, let in (expressions.symbols.globals | expressions.symbols.keyword_lets).items():
            report = self._reports[let.name.span] = Report()
            self.bindings[name] = Binding.of_let("top-level let", let, Site(scope, report))

    def aliases(self) -> dict[str, Code]:
        """Check them all, and return those that have no errors and give Text."""
        lets = self._expressions.symbols.globals
        codes = {name: self._expressions.value_of(each) for name, each in self.bindings.items()}
        # A plan keeps its bindings, which need not keep a report each once they are checked.
        checked = Site(self._scope, Report())
        for binding in self.bindings.values():
            binding.site = checked
        readers: dict[Span, list[Span]] = {span: [] for span in self._reports}
        for span, report in self._reports.items():
            for read in report.used & readers.keys():
                readers[read].append(span)
        failed = _reachable(
            [span for span, report in self._reports.items() if report.failed], readers
        )
        return {
            name: code
            for name, code in codes.items()
            if code.type is TEXT and name in lets and lets[name].name.span not in failed
        }

    def report_used(self, aliases: Iterable[str], report: Report) -> None:
        """Add to `report` the problems of the lets that it uses, directly or through others."""
        report.used.update(self._expressions.symbols.globals[name].name.span for name in aliases)
        reads = {span: own.used & self._reports.keys() for span, own in self._reports.items()}
        for span in _reachable(report.used & reads.keys(), reads):
            report.absorb(self._reports[span])


def _reachable(starts: Iterable[Span], edges: Mapping[Span, Iterable[Span]]) -> set[Span]:
    found = set(starts)
    stack = list(found)
    while stack:
        new = [span for span in edges[stack.pop()] if span not in found]
        found.update(new)
        stack += new
    return found
