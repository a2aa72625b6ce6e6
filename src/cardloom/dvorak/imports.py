"""A file and its imports to one record for each tag."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.dvorak.limits import (
    MAX_CARDS,
    MAX_FILE,
    MAX_IMPORTS,
    STEP_COST,
    WorkBudget,
    limit_error,
)
from cardloom.dvorak.parser import DddParser
from cardloom.dvorak.records import Assignment, DddRecord
from cardloom.dvorak.source import DddSource

ReadImport = Callable[[str], str]
"""Returns the text at a path already joined to the importing file's folder.

It may raise ProblemError.
"""

_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)


def resolve_relative(file: str, path: str) -> str:
    """Join a path to the folder of the file that wrote it. An address is left alone."""
    if not path or _HAS_SCHEME.match(path):
        return path
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path.replace("\\", "/")))


class ImportResolver:
    def __init__(
        self, read: ReadImport | None, budget: WorkBudget, problems: list[Problem]
    ) -> None:
        self._read = read
        self._budget = budget
        self._problems = problems
        self._settings: dict[str, dict[str, Assignment]] = {}
        self._spans: dict[str, Span] = {}
        self._seen: set[str] = set()
        self._length = 0

    def records(self) -> dict[str, DddRecord]:
        return {tag: DddRecord(tag, self._settings[tag], span) for tag, span in self._spans.items()}

    def add(self, text: str, file: str, importers: tuple[str, ...] = ()) -> None:
        parser = DddParser(DddSource(text, file), self._problems)
        parser.read()
        for setting in parser.imports:
            self._import(setting, (*importers, file))
        for block in parser.blocks:
            for tag, span in block.tags.items():
                self._budget.spend(STEP_COST * len(block.settings), span)
                self._spans.setdefault(tag, span)
                self._settings.setdefault(tag, {}).update(block.settings)
                if len(self._spans) > MAX_CARDS:
                    raise limit_error(f"there are over {MAX_CARDS:,} records", "split it", span)

    def _import(self, setting: Assignment, chain: tuple[str, ...]) -> None:
        name, span = resolve_relative(chain[-1], setting.literal.strip()), setting.span
        if name in chain:
            cycle = " -> ".join((*chain[chain.index(name) :], name))
            problem = Problem("V005", f"imports form a cycle: {cycle}", "remove this one", span)
            self._problems.append(problem)
        elif name not in self._seen:
            self._seen.add(name)
            try:
                text = self._text_of(name)
            except ProblemError as error:
                message = f"`{name}` cannot be imported: {error.problem.message}"
                self._problems.append(
                    replace(error.problem, code="V007", message=message, span=span)
                )
                return
            self._length += len(text)
            if len(self._seen) > MAX_IMPORTS or self._length > MAX_FILE:
                message = f"imports pass the limit of {MAX_IMPORTS} files or {MAX_FILE >> 20} MiB"
                raise limit_error(message, "join some files, or split the deck", span)
            self.add(text, name, chain)

    def _text_of(self, name: str) -> str:
        if self._read is None:
            raise ProblemError(Problem("V007", "this deck has no folder", "copy its records in"))
        if not name or "://" in name:
            fix = 'name a file beside the deck, as in `@import "common.ddd";`'
            raise ProblemError(Problem("V007", "it is not the path of a file", fix))
        return self._read(name)
