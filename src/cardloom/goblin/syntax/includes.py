"""Replaces each `Include:` line with the lines of the file it names."""

from __future__ import annotations

import posixpath

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.goblin.inputs import Include, Source
from cardloom.goblin.limits import MAX_INCLUDED_TEXT, MAX_INCLUDES, TooLargeError
from cardloom.goblin.messages import quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax.cursor import ParseError, TokenCursor
from cardloom.goblin.syntax.lexer import SourceLine, TokenBudget, lex
from cardloom.goblin.syntax.value_parser import parse_string


def gather(source: Source, include: Include, report: Report) -> tuple[list[SourceLine], bool]:
    """Return the outermost lines of every file, and whether all files could be read.

    Raises TooLargeError.
    """
    lines: list[SourceLine] = []
    seen: set[str] = set()
    whole, budget, files = True, TokenBudget(), _IncludedFiles(include, report)

    def read(source: Source, trail: tuple[str, ...]) -> None:
        nonlocal whole
        seen.add(source.file)
        for line in lex(source, report, budget):
            if not line.starts("Include", ":"):
                lines.append(line)
                continue
            included, span = files.named_by(line)
            if included is None:
                whole = False
            elif included.file in trail:
                cycle = " → ".join((*trail[trail.index(included.file) :], included.file))
                fix = "move what they share into a file that includes neither"
                report.add("E009", span, f"these files include each other: {cycle}", fix)
            elif included.file not in seen:
                read(included, (*trail, included.file))

    read(source, (source.file,))
    return lines, whole


class _IncludedFiles:
    """Reads each file once, however many lines name it."""

    def __init__(self, include: Include, report: Report) -> None:
        self._include, self._report = include, report
        self._files: dict[str, Source | Problem] = {}
        self._length = 0

    def named_by(self, line: SourceLine) -> tuple[Source | None, Span]:
        """The file, unless an error is reported, and the place of its name."""
        cursor = TokenCursor(line.all_tokens())
        self._report.extension("`Include`", cursor.take().span)
        cursor.take()
        span = cursor.next.span
        try:
            found = self._read(_path(cursor), span)
        except ParseError as error:
            self._report.add("E001", error.span, error.message, error.fix)
            return None, span
        if isinstance(found, Problem):
            self._report.add(found.code, span, found.message, found.fix)
            return None, span
        return found, span

    def _read(self, path: str, span: Span) -> Source | Problem:
        key = posixpath.normpath(posixpath.join(posixpath.dirname(span.file), path))
        if key in self._files:
            return self._files[key]
        if len(self._files) == MAX_INCLUDES:
            message = f"more than {MAX_INCLUDES} files are included"
            raise TooLargeError(span, message, "join some of them")
        try:
            self._files[key] = source = self._include(path, span.file)
        except ProblemError as error:
            return self._files.setdefault(key, error.problem)
        self._length += len(source.text)
        if self._length > MAX_INCLUDED_TEXT:
            message = f"the included files have more than {MAX_INCLUDED_TEXT >> 20} MiB of text"
            raise TooLargeError(span, message, "include fewer")
        return source


def _path(cursor: TokenCursor) -> str:
    if cursor.next.kind != "string":
        raise cursor.unexpected("a file name in quotes", 'write `Include: "frames.goblin"`')
    token = cursor.take()
    if "\\" in token.text:
        fix = f"write {quoted(token.text.replace(chr(92), '/'))}, which works on every system"
        raise ParseError(token.span, "folders are separated by `/` here", fix)
    path = parse_string(token).literal
    if path is None:
        raise ParseError(token.span, "a file name cannot hold a value", "write `[[` for a bracket")
    cursor.finish()
    return path
