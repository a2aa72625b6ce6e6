"""Text to lines of tokens, nested by their indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from cardloom.deck.problems import Span
from cardloom.goblin.inputs import Source
from cardloom.goblin.limits import MAX_CHECK_STEPS, MAX_NESTING, MAX_SYNTAX_ERRORS, TooLargeError
from cardloom.goblin.report import Report

NAME: Final = r"[A-Za-z][A-Za-z0-9_]*"
KEYWORDS: Final = frozenset({"case", "column", "if", "then", "else", "and", "or", "not", "as"})

_VALUES = frozenset(("number", "color", "ref", *"+-*/%"))
_LINE_END = re.compile(r"\r\n|\r|\n")
_TOKEN = re.compile(
    rf"""(?P<name>{NAME})
    |(?P<symbol>[=!<>]=|[-:().+*/%<>=,])
    |(?P<number>[0-9]+(?:\.[0-9]+)?)
    |(?P<color>\#[0-9A-Fa-f]{{6}}(?![A-Za-z0-9_]))
    |(?P<comment>\#.*)
    |(?P<ref>\[{NAME}\])
    |(?P<string>"[^"]*")
    |(?P<stray>".*|\[[^][]*\]|[^ \t])""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """The kind of a keyword or a symbol is its own text. What is no token is `stray`."""

    kind: str
    text: str
    span: Span


class SourceLine(NamedTuple):
    indent: int
    tokens: list[Token]
    children: list[SourceLine]

    def starts(self, *texts: str) -> bool:
        return tuple(token.text for token in self.tokens[: len(texts)]) == texts

    def all_tokens(self) -> Iterator[Token]:
        """Its own tokens, then those of every deeper line under it."""
        waiting = [self]
        while waiting:
            line = waiting.pop()
            yield from line.tokens
            waiting += reversed(line.children)


class ValueCount:
    """The values and operators met so far in a script's files. Each is a step to check."""

    total = 0


def lex(source: Source, report: Report, values: ValueCount | None = None) -> list[SourceLine]:
    """Return the outermost lines. Blank and comment-only lines are left out.

    With `values`, reading stops where the script is sure to be refused, perhaps by TooLargeError.
    """
    open_lines = [SourceLine(-1, [], [])]
    indents_with = ""
    mixed = in_style = False
    unreadable = 0
    for number, text in enumerate(_LINE_END.split(source.text.removeprefix("\ufeff")), 1):
        # A style that no shape uses is never checked, so its values do not count.
        tokens = _tokens(
            source.file, number, text, None if in_style and text[:1].isspace() else values
        )
        if not tokens:
            continue
        margin = text[: tokens[0].span.column - 1]
        indents_with = indents_with or margin[:1]
        if margin.strip(indents_with) and not mixed:
            mixed = True
            span = Span(source.file, number, 1, len(margin), text)
            fix = f"indent with {'spaces' if indents_with == ' ' else 'tabs'} throughout"
            report.add("E001", span, "this file is indented with both tabs and spaces", fix)
        line = SourceLine(len(margin.expandtabs(4)), tokens, [])
        while open_lines[-1].indent >= line.indent:
            open_lines.pop()
        open_lines[-1].children.append(line)
        open_lines.append(line)
        if len(open_lines) == 2:
            in_style = tokens[0].text == "Style"
            unreadable += ":" not in text and tokens[0].text != "let"
        if values and unreadable > MAX_SYNTAX_ERRORS:
            break
    return open_lines[0].children


def _tokens(file: str, number: int, line: str, values: ValueCount | None) -> list[Token]:
    tokens = []
    brackets = 0
    for match in _TOKEN.finditer(line):
        kind, text = str(match.lastgroup), match[0]
        if kind == "comment":
            break
        if kind == "symbol" or text in KEYWORDS:
            kind = text
        # A named tuple's own constructor takes twice as long.
        span = tuple.__new__(Span, (file, number, match.start() + 1, len(text), line))
        tokens.append(tuple.__new__(Token, (kind, text, span)))
        if not values:
            continue
        if kind in _VALUES:
            values.total += 1
            if values.total > MAX_CHECK_STEPS:
                raise TooLargeError(span)
        elif kind in "()":
            brackets += 1 if kind == "(" else -1
            if abs(brackets) > 2 * MAX_NESTING:
                break
    return tokens
