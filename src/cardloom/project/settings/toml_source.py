"""The text of `cardloom.toml`: parsing it, and finding the line of any key in it."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Any

from cardloom.deck.problems import Problem, ProblemError, Span

FILE_NAME = "cardloom.toml"
MAX_LENGTH = 100_000

KeyPath = tuple[str | int, ...]
"""Keys and list indexes from the top of the file: `("table", "deal", 1, "count")`."""

_MAX_INDEXED_DEPTH = 8
# tomllib's time and memory grow with the square of a dotted name's parts.
_LONG_NAME = re.compile(r"^(?:[^.\n]*+\.){500}", re.MULTILINE)
_DECIMAL_IN_LIST = re.compile(r"\.(?=\d+ *[,\]])")
_BLANK = re.compile(r"(?:[\s,]|#.*)*+")
_QUOTED = r'"(?:\\.|[^"\\])*+"' + r"|'[^']*'"
_MULTILINE = r'"""(?:\\.|[^\\])*?"{3,5}' + r"|'''.*?'{3,5}"
_KEY = re.compile(rf"{_QUOTED}|[\w-]+")
_SCALAR = re.compile(rf"{_MULTILINE}|{_QUOTED}|[^,\]}}#\n]+", re.DOTALL)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ProblemError."""
    import tomllib

    if len(text) > MAX_LENGTH or _LONG_NAME.search(_DECIMAL_IN_LIST.sub("", text)):
        message = f"the file is over {MAX_LENGTH:,} characters long, or has 500 dots on a line"
        raise mistake(text, (), message, "shorten it")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise mistake(text, (), "brackets nest too deep", "use fewer") from None
    except ValueError as error:
        reason, _, place = str(error).partition(" (at ")
    span = Span(FILE_NAME)
    if found := re.match(r"line (\d+), column (\d+)", place):
        line, column = map(int, found.groups())
        span = Span(FILE_NAME, line, column, 1, text.split("\n")[line - 1].rstrip("\r"))
    elif place:
        span = _span(text, end := len(text.rstrip()), end + 1)
    raise ProblemError(Problem("F003", *_syntax_error(reason, span), span))


def mistake(text: str, path: KeyPath, message: str, fix: str = "") -> ProblemError:
    return ProblemError(Problem("F003", message, fix, locate(text, path)))


def locate(text: str, path: KeyPath) -> Span:
    """Where valid TOML has a key or list item; failing that, the table that lacks it."""
    if not path:
        return Span(FILE_NAME)
    found = _key_offsets(text).get(path)
    return _span(text, *found) if found else locate(text, path[:-1])


def _span(text: str, start: int, end: int) -> Span:
    line_start = text.rfind("\n", 0, start) + 1
    line = text[line_start:].partition("\n")[0].rstrip("\r")
    length = len(text[start:end].partition("\n")[0].rstrip()) or 1
    return Span(FILE_NAME, text.count("\n", 0, start) + 1, start - line_start + 1, length, line)


def _syntax_error(reason: str, span: Span) -> tuple[str, str]:
    """The message and the cure. tomllib does not name the characters that people paste in."""
    character = span.source_line[span.column - 1 : span.column]
    if not character.isprintable() and character != "\t":
        name = unicodedata.name(character, "control character").lower()
        return f"there is an invisible {name} (U+{ord(character):04X}) here", "delete it"
    if character.isalnum() and not character.isascii():
        return f"`{character}` can only stand between quotes", 'write the whole word as "word"'
    if quote := re.search("[“”„‘’«»]", character or span.source_line.rstrip()[-1:]):
        return f"`{quote[0]}` is a curly quote", 'type straight quotes, as in "text"'
    if not character.isascii():
        name = unicodedata.name(character, "symbol").lower()
        return f"`{character}` ({name}) can only stand between quotes", "type it again, or quote it"
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return "this is set twice", "keep one of the two"
    fix = 'write settings as `name = "text"`, `name = 3` or `name = true`, with `/` in paths'
    return reason[:1].lower() + reason[1:], fix


@lru_cache(1)
def _key_offsets(text: str) -> dict[KeyPath, tuple[int, int]]:
    return _KeyScanner(text).scan()


class _KeyScanner:
    """Records where each key and list item of valid TOML starts and ends. No parser keeps that."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._offsets: dict[KeyPath, tuple[int, int]] = {}
        self._last_index: dict[KeyPath, int] = {}

    def scan(self) -> dict[KeyPath, tuple[int, int]]:
        table: KeyPath = ()
        while (start := self._skip_blanks()) < len(self._text):
            if self._take("[["):
                array = self._key(())
                self._last_index[array] = self._last_index.get(array, -1) + 1
                self._take("]]")
                table = self._record((*array, self._last_index[array]), start)
            elif self._take("["):
                table = self._key(())
                self._take("]")
            else:
                self._pair(table)
        return self._offsets

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _key(self, path: KeyPath) -> KeyPath:
        import tomllib

        while True:
            start = self._match(_KEY)
            (name,) = tomllib.loads(f"{self._text[start : self._at]} = 0")
            path = self._record((*path, name), start)
            if not self._take("."):
                return path
            if path in self._last_index:
                path = (*path, self._last_index[path])

    def _value(self, path: KeyPath) -> None:
        if self._take("{"):
            while not self._take("}"):
                self._pair(path)
        elif self._take("["):
            index = 0
            while not self._take("]"):
                start = self._at
                self._value((*path, index))
                self._record((*path, index), start)
                index += 1
        else:
            self._match(_SCALAR)

    def _record(self, path: KeyPath, start: int) -> KeyPath:
        if len(path) <= _MAX_INDEXED_DEPTH:
            self._offsets.setdefault(path, (start, self._at))
        return path

    def _take(self, symbol: str) -> bool:
        if found := self._text.startswith(symbol, self._skip_blanks()):
            self._at += len(symbol)
        return found

    def _skip_blanks(self) -> int:
        if found := _BLANK.match(self._text, self._at):
            self._at = found.end()
        return self._at

    def _match(self, pattern: re.Pattern[str]) -> int:
        """Pass over a token, and return where it started."""
        found = pattern.match(self._text, self._skip_blanks())
        assert found, "tomllib accepted this text"
        start, self._at = found.span()
        return start
