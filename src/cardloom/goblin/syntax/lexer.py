"""Text to lines of tokens, nested by their indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from cardloom.deck.problems import Span
from cardloom.goblin.inputs import Source
from cardloom.goblin.limits import MAX_TOKENS, TooLargeError
from cardloom.goblin.report import Report

NAME: Final = r"[A-Za-z][A-Za-z0-9_]*"
KEYWORDS: Final = frozenset({"case", "column", "if", "then", "else", "and", "or", "not", "as"})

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


class TokenBudget:
    """How many more tokens a script's files may have."""

    def __init__(self) -> None:
        self.left = MAX_TOKENS

    def spend(self, tokens: int, file: str, line: int) -> None:
        self.left -= tokens
        if self.left < 0:
            message = f"the script has more than {MAX_TOKENS:,} lines, words, numbers and symbols"
            fix = "move its data to a sheet, and draw repeated shapes with `Repeat`"
            raise TooLargeError(Span(file, line), message, fix)


def lex(source: Source, report: Report, budget: TokenBudget | None = None) -> list[SourceLine]:
    """Return the outermost lines. Blank and comment-only lines are left out.

    Raises TooLargeError, if there is a `budget`.
    """
    open_lines = [SourceLine(-1, [], [])]
    indents_with = ""
    mixed = False
    for number, text in enumerate(_LINE_END.split(source.text.removeprefix("\ufeff")), 1):
        tokens = _tokens(source.file, number, text, budget.left if budget else None)
        if budget:
            inserted = text.count("[") if '"' in text else 0
            budget.spend(1 + len(tokens) + inserted, source.file, number)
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
    return open_lines[0].children


def _tokens(file: str, number: int, line: str, most: int | None) -> list[Token]:
    tokens = []
    for match in islice(_TOKEN.finditer(line), most):
        kind, text = str(match.lastgroup), match[0]
        if kind == "comment":
            break
        if kind == "symbol" or text in KEYWORDS:
            kind = text
        # A named tuple's own constructor takes twice as long.
        span = tuple.__new__(Span, (file, number, match.start() + 1, len(text), line))
        tokens.append(tuple.__new__(Token, (kind, text, span)))
    return tokens
