"""Replaces each `Include:` line with the lines of the file it names."""

from __future__ import annotations

from cardloom.deck.problems import ProblemError, Span
from cardloom.goblin.inputs import Include, Source
from cardloom.goblin.limits import MAX_INCLUDES
from cardloom.goblin.messages import quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax.cursor import ParseError, TokenCursor
from cardloom.goblin.syntax.lexer import SourceLine, ValueCount, lex
from cardloom.goblin.syntax.value_parser import parse_string


def gather(source: Source, include: Include, report: Report) -> tuple[list[SourceLine], bool]:
    """Return the outermost lines of every file, and whether all files could be read.

    Raises TooLargeError.
    """
    lines: list[SourceLine] = []
    seen: set[str] = set()
    whole, values = True, ValueCount()

    def read(source: Source, trail: tuple[str, ...]) -> None:
        nonlocal whole
        seen.add(source.file)
        for line in lex(source, report, values):
            if not line.starts("Include", ":"):
                lines.append(line)
            elif not (found := _find(line, include, report)):
                whole = False
            elif (included := found[0]).file in trail:
                cycle = " → ".join((*trail[trail.index(included.file) :], included.file))
                fix = "move what they share into a file that includes neither"
                report.add("E009", found[1], f"these files include each other: {cycle}", fix)
            elif len(seen) > MAX_INCLUDES:
                whole = False
                report.add("E010", found[1], f"more than {MAX_INCLUDES} files are included")
            elif included.file not in seen:
                read(included, (*trail, included.file))

    read(source, (source.file,))
    return lines, whole


def _find(line: SourceLine, include: Include, report: Report) -> tuple[Source, Span] | None:
    cursor = TokenCursor(line.all_tokens())
    report.extension("`Include`", cursor.take().span)
    cursor.take()
    span = cursor.next.span
    try:
        return include(_path(cursor), span.file), span
    except ParseError as error:
        report.add("E001", error.span, error.message, error.fix)
    except ProblemError as error:
        report.add(error.problem.code, span, error.problem.message, error.problem.fix)
    return None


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
