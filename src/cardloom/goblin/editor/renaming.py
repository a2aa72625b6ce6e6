"""Renaming a sheet or a column wherever the scripts name it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from cardloom.deck.problems import Span
from cardloom.goblin.editor.script_text import REFERENCE
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.inputs import Source
from cardloom.goblin.report import Report
from cardloom.goblin.syntax.lexer import KEYWORDS, NAME, Token, lex
from cardloom.goblin.syntax.parser import DECLARATIONS, RESERVED

_DECLARES_SHEET = ("Sheet", "Keywords", "Translations")
_DECLARES_VALUE = ("column", "let", "param", "as")


class RenameError(ValueError):
    """The message says what to do instead."""


def rename_sheet(sources: Sequence[Source], old: str, new: str) -> list[Source]:
    tokens = _tokens(sources)
    named = [
        (word.text, name)
        for word, colon, name in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if colon.kind == ":"
    ]
    _check(
        new,
        taken=any(
            word in (*DECLARATIONS, *_DECLARES_SHEET) and name.text == new for word, name in named
        ),
    )
    places = [
        name.span
        for word, name in named
        if word in (*_DECLARES_SHEET, "sheet") and name.text == old
    ]
    places += [
        name.span
        for word, mark, name, after in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False)
        if name.text == old and _is_sheet_argument(word, mark, after)
    ]
    return _rewritten(sources, places, new)


def _is_sheet_argument(word: Token, mark: Token, after: Token) -> bool:
    """By the tokens round it: `lookup(Sheet.column`, `rows(Sheet)` or `keywords(text, A, B)`."""
    if mark.kind == "(":
        return after.kind == "." or word.text == "rows"
    return mark.kind == "," and after.kind in (".", ",", ")")


def rename_column(sources: Sequence[Source], old: str, new: str) -> list[Source]:
    tokens = _tokens(sources)
    declared = [name for word, name in pairwise(tokens) if word.text in _DECLARES_VALUE]
    declared += [
        name
        for comma, name, colon in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if (comma.kind, colon.kind) == (",", ":") and name.span.source_line.split()[0] == "param"
    ]
    _check(new, taken=new in BUILTINS or any(name.text == new for name in declared))
    places = [name.span for name in declared if name.text == old]
    if len(places) != 1:
        raise RenameError(
            f"the script gives the name `{old}` to more than this column; "
            "rename it there, and its cells will follow"
        )
    sheets = {
        name.text for word, name in zip(tokens, tokens[2:], strict=False) if word.text == "Sheet"
    }
    places += [
        name.span
        for sheet, point, name in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if (point.kind, name.text) == (".", old) and sheet.text in sheets
    ]
    return _rewritten(sources, [*places, *_references(tokens, old)], new)


def without_headings(source: Source) -> str:
    """The script less each `from "HEADING"`, for rows that are keyed by column name."""
    lines = re.split(r"(\r\n|\r|\n)", source.text.removeprefix("\ufeff"))
    tokens = _tokens([source])
    for word, heading in reversed(list(pairwise(tokens))):
        if (word.text, heading.kind) == ("from", "string") and word.span.line == heading.span.line:
            at = 2 * (word.span.line - 1)  # Every other item is a line end.
            line = lines[at]
            end = heading.span.column + heading.span.length - 1
            lines[at] = line[: word.span.column - 1].rstrip() + line[end:]
    return source.text if "".join(lines) in source.text else "".join(lines)


def _tokens(sources: Sequence[Source]) -> list[Token]:
    lines = (line for source in sources for line in lex(source, Report()))
    return [token for line in lines for token in line.all_tokens()]


def _check(name: str, *, taken: bool) -> None:
    if not re.fullmatch(NAME, name):
        raise RenameError("a name starts with a letter, and has only letters, digits and `_`")
    if taken or name in KEYWORDS or name in RESERVED:
        raise RenameError(f"`{name}` already means something in the script; choose another name")


def _references(tokens: Sequence[Token], name: str) -> Iterator[Span]:
    keywords = {word.span for word, colon in pairwise(tokens) if colon.kind == ":"}
    for before, (kind, text, span) in pairwise(tokens):
        if kind == "ref" or (kind == "string" and before.text != "from" and span not in keywords):
            for found in REFERENCE.finditer(text):
                if found[1] == name:
                    yield span._replace(column=span.column + found.start(1), length=len(name))


def _rewritten(sources: Sequence[Source], places: Sequence[Span], new: str) -> list[Source]:
    """The texts must end their lines with `\\n` alone."""
    lines = {source.file: source.text.split("\n") for source in sources}
    for file, number, column, length, _ in sorted(places, reverse=True):
        line = lines[file][number - 1]
        lines[file][number - 1] = line[: column - 1] + new + line[column - 1 + length :]
    return [Source(file, "\n".join(text)) for file, text in lines.items()]
