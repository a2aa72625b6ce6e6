"""Collects what reading and checking a script finds."""

from __future__ import annotations

from collections.abc import Iterable

from cardloom.deck.codes import WARNINGS
from cardloom.deck.problems import Problem, Span, Speller


class Report:
    """Holds one finding for each code and place, however many Cards reach it."""

    __slots__ = ("_findings", "extensions", "failed", "used")

    def __init__(self) -> None:
        self._findings: dict[tuple[str, Span], tuple[str, str, str, Iterable[str]]] = {}
        self.failed = False
        self.used: set[Span] = set()
        """The names, where declared, that something refers to."""
        self.extensions: set[tuple[str, Span]] = set()

    def add(
        self,
        code: str,
        span: Span,
        message: str,
        fix: str = "",
        *,
        word: str = "",
        among: Iterable[str] = (),
    ) -> None:
        """Note a problem. If `word` is close to one `among` these, that replaces the fix."""
        self._findings.setdefault((code, span), (message, fix, word, among))
        self.failed = self.failed or code not in WARNINGS

    def extension(self, description: str, span: Span) -> None:
        """Note something that CardGoblin cannot read."""
        self.extensions.add((description, span))

    def absorb(self, other: Report) -> None:
        for key, finding in other._findings.items():
            self._findings.setdefault(key, finding)
        self.failed = self.failed or other.failed
        self.used |= other.used
        self.extensions |= other.extensions

    def problems(self) -> tuple[Problem, ...]:
        found: list[Problem] = []
        speller = Speller()
        for code, span in sorted(self._findings, key=lambda key: key[1]):
            message, fix, word, among = self._findings[code, span]
            if word:
                fix = speller.did_you_mean(word, among, fix)
            found.append(Problem(code, message, fix, span))
        return tuple(found)

    def first_extensions(self) -> tuple[tuple[str, Span], ...]:
        first: dict[str, Span] = {}
        for description, span in sorted(self.extensions, key=lambda use: (use[1], use[0])):
            first.setdefault(description, span)
        return tuple(first.items())
