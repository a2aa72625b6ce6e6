"""Steps through the tokens of one statement."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from cardloom.deck.problems import Span
from cardloom.goblin.messages import quoted
from cardloom.goblin.syntax.lexer import KEYWORDS, Token
from cardloom.goblin.syntax.tree import Name

_STRAY_FIXES: Final = {
    "“”„‘’'": 'write text between straight double quotes: "like this"',
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`, or `!=` to compare",
    "{}": 'markers go inside quotes: "{HEARTS}"',
    "_": "a name starts with a letter",
}


class ParseError(Exception):
    """Abandons one statement; the parser reports it and goes on with the next."""

    def __init__(self, span: Span, message: str, fix: str = "") -> None:
        self.span, self.message, self.fix = span, message, fix


class TokenCursor:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self._tokens = list(tokens)
        last = self._tokens[-1].span
        end = Span(last.file, last.line, last.column + last.length, 1, last.source_line)
        self._tokens.append(Token("end", "", end))
        self._index = 0
        self.next = self._tokens[0]

    def take(self) -> Token:
        token = self.next
        self._index += 1
        self.next = self._tokens[self._index]
        return token

    def skip(self, kind: str) -> bool:
        found = self.next.kind == kind
        if found:
            self.take()
        return found

    def expect(self, kind: str, fix: str = "") -> None:
        if not self.skip(kind):
            raise self.unexpected(f"`{kind}`", fix)

    def name(self, wanted: str = "a name") -> Name:
        if self.next.kind in KEYWORDS:
            message = f"`{self.next.text}` is a keyword, so it cannot be {wanted}"
            raise ParseError(self.next.span, message, "choose another word")
        if self.next.kind != "name":
            raise self.unexpected(wanted)
        token = self.take()
        return Name(token.span, token.text)

    def finish(self, fix: str = "") -> None:
        if self.next.kind != "end":
            raise self.unexpected("the end of the line", fix)

    def since(self, start: Span) -> Span:
        """From `start` to the last token taken, or to the end of its line."""
        last = self._tokens[self._index - 1].span
        same_line = last.line == start.line
        end = last.column + last.length if same_line else len(start.source_line.rstrip()) + 1
        return Span(start.file, start.line, start.column, end - start.column, start.source_line)

    def unexpected(self, wanted: str, fix: str = "") -> ParseError:
        token = self.next
        if token.kind == "stray":
            return ParseError(token.span, *_explain_stray(token.text))
        found = "the line ends" if token.kind == "end" else f"found {quoted(token.text)}"
        return ParseError(token.span, f"expected {wanted}, but {found}", fix)


def _explain_stray(text: str) -> tuple[str, str]:
    if text[0] == '"':
        return "this text has no closing quote", 'end it with `"`; write `\\n` for a line break'
    if text[0] == "[":
        return f"{quoted(text)} is not a reference", "write `[name]`, with no spaces inside"
    if not text.isprintable():
        return f"there is an invisible character here, U+{ord(text):04X}", "retype it as a space"
    usual = "outside quotes, names are made of A-Z, a-z, 0-9 and `_`"
    fix = next((fix for marks, fix in _STRAY_FIXES.items() if text in marks), usual)
    return f"{quoted(text)} has no meaning here", fix
