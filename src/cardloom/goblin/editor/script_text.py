"""Where the parts of the syntax tree lie in the scripts' text, and edits to that text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple

from cardloom.deck.problems import Span
from cardloom.goblin.inputs import Source
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.lexer import NAME, SourceLine, Token, lex

REFERENCE = re.compile(rf"\[\[|\[({NAME})(?::\d+)?\]")
"""A `[name]`, alone or in a string, with the name as its group. An escaped `[[` has none."""
SAME_LINES = "these shapes are drawn by the same lines, so they can only change alike"


class ScriptEditError(Exception):
    """No edit of the script has the effect that is wanted. The message says why."""


class TextEdit(NamedTuple):
    file: str
    start: int
    end: int
    text: str


class ScriptFile:
    """One script, whose lines end in `\\n`. Positions are offsets into its text."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.outermost = lex(Source(name, text), Report())
        self._tokens = [token for line in self.outermost for token in line.all_tokens()]
        self.statements: dict[int, SourceLine] = {}
        """By line number."""
        waiting = list(self.outermost)
        while waiting:
            line = waiting.pop()
            self.statements[line.tokens[0].span.line] = line
            waiting += line.children

    def start(self, span: Span) -> int:
        return self._starts[span.line - 1] + span.column - 1

    def end(self, span: Span) -> int:
        return self.start(span) + span.length

    def token(self, position: int, step: int = 0) -> Token | None:
        """The first token from this position on, or the one that is `step` tokens from it."""
        index = self._index(position) + step
        return self._tokens[index] if 0 <= index < len(self._tokens) else None

    def extent(self, expr: tree.Expr) -> tuple[int, int]:
        """Where a value starts and ends. Its span stops at the end of its first line."""
        last = expr
        while parts := _parts(last):
            last = parts[-1]
        start, end = self.start(expr.span), self.end(last.span)
        kinds = [token.kind for token in self._tokens[self._index(start) : self._index(end)]]
        if unclosed := kinds.count("(") - kinds.count(")"):
            end = self.end(self._tokens[self._index(end) + unclosed - 1].span)
        return start, end

    def source(self, expr: tree.Expr, edit: TextEdit | None = None) -> str:
        """A value on one line, with no comments, and as `edit` would leave it."""
        start, end = self.extent(expr)
        text = self.text[start:end]
        if edit:
            text = self.text[start : edit.start] + edit.text + self.text[edit.end : end]
        if "\n" not in text:
            return text
        lines = (lex(Source(self.name, line), Report()) for line in text.split("\n"))
        spans = [(line[0].tokens[0].span, line[0].tokens[-1].span) for line in lines if line]
        return " ".join(a.source_line[a.column - 1 : b.column - 1 + b.length] for a, b in spans)

    def last_line(self, number: int) -> int:
        """The last line of the block that starts on this one."""
        line = self.statements[number]
        while line.children:
            line = line.children[-1]
        return line.tokens[0].span.line

    def margin(self, number: int) -> str:
        line = self.lines[number - 1]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def inner_margin(self, number: int) -> str:
        """The indentation of the lines in this line's block."""
        if children := self.statements[number].children:
            return self.margin(children[0].tokens[0].span.line)
        return self.margin(number) + self.indent

    @property
    def indent(self) -> str:
        inner = (line.children[0] for line in self.outermost if line.children)
        return next((self.margin(line.tokens[0].span.line) for line in inner), "  ")

    def replacing(self, expr: tree.Expr, text: str) -> TextEdit:
        return TextEdit(self.name, *self.extent(expr), text)

    def inserting(self, after: int, lines: Iterable[str]) -> TextEdit:
        end = self._starts[after] - 1
        return TextEdit(self.name, end, end, "".join(f"\n{line}" for line in lines))

    def deleting(self, first: int, last: int) -> TextEdit:
        return TextEdit(self.name, self._starts[first - 1] - 1, self._starts[last] - 1, "")

    def _index(self, position: int) -> int:
        return bisect_left(self._tokens, position, key=lambda token: self.start(token.span))


class ScriptFiles:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts
        self._files: dict[str, ScriptFile] = {}

    def at(self, span: Span) -> ScriptFile:
        if span.file not in self.texts:
            raise ScriptEditError(f"`{span.file}` is not open in the studio")
        if span.file not in self._files:
            self._files[span.file] = ScriptFile(span.file, self.texts[span.file])
        return self._files[span.file]

    def edited(self, edits: Iterable[TextEdit]) -> dict[str, str]:
        """Every text. An edit that is given twice is made once, and insertions keep their order."""
        ordered = sorted(dict.fromkeys(edits), key=lambda edit: edit[:3])
        if any(a.file == b.file and a.end > b.start for a, b in pairwise(ordered)):
            raise ScriptEditError(SAME_LINES)
        texts = dict(self.texts)
        for file, start, end, text in reversed(ordered):
            texts[file] = texts[file][:start] + text + texts[file][end:]
        return texts


def _parts(expr: tree.Expr) -> tuple[tree.Expr, ...]:
    match expr:
        case tree.Operation():
            return expr.operands
        case tree.Conditional():
            return (expr.otherwise,)
        case tree.Apply():
            return expr.arguments
    return ()


def string_literal(text: str) -> str:
    """Text as a script writes it. A string cannot hold a straight quote, so those are curled."""
    characters = [
        each if each != '"' else "“" if text[at - 1 : at] in ("", " ", "\n", "(") else "”"
        for at, each in enumerate(text)
    ]
    escaped = "".join(characters).replace("\\", "\\\\").replace("[", "[[")
    return '"' + escaped.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\\n") + '"'


def number_literal(number: float, decimals: int = 6) -> str:
    text = f"{round(number, decimals) + 0.0:.{max(decimals, 1)}f}"
    return text.rstrip("0").removesuffix(".")
