"""A recursive descent parser, with error recovery, of one `.ddd` file's blocks and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean
from cardloom.dvorak.attributes import NAMES, canonical
from cardloom.dvorak.limits import MAX_CARDS, MAX_PROBLEMS
from cardloom.dvorak.records import TAG, Assignment, Caret, Part, Reference
from cardloom.dvorak.source import DddSource

_WHITESPACE = re.compile(r"(?:\s+|/\*.*?\*/)*+", re.DOTALL)
_QUOTED = re.compile(r'"((?:[^"\\]+|\\.)*+)"', re.DOTALL)
_BARE = re.compile(r"(?:[^;}/]+|/\*.*?\*/|/(?!\*))*+", re.DOTALL)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_IMPORTANT = re.compile(r"!\s*important\b", re.IGNORECASE)
_ENDS_IMPORTANT = re.compile(r"!\s*+important\Z", re.IGNORECASE)
_IMPORT = re.compile(r"@import\b|include\s*:", re.IGNORECASE)
_SPECIAL = re.compile(
    r'\\(["\\^$])|(\^)|\$\{ *((?:parent\.|deck\.)*+)([\w-]+) *\}', flags=re.IGNORECASE
)
_DECLARATION_START = re.compile(r"([\w-]++)[ \t]*+:")
_LATER_DECLARATION = re.compile(r"\n[ \t]*+" + _DECLARATION_START.pattern)
_BLOCK_START = re.compile(r"[\w-]++(?:\s*+,\s*+[\w-]++){0,99}\s*+\{")
_LATER_BLOCK = re.compile(r"\n[ \t]*+" + _BLOCK_START.pattern + r"\s*+(?:[\w-]++\s*+:|\Z)")
_WORD = re.compile(r"[^\s;{}]{1,40}|.", re.DOTALL)
_REST_OF_BLOCK = re.compile(r'(?:[^}"]+|"[^"\n]*"|")*+\}?')
_ENTITY_AT_END = re.compile(r"&#?\w+;\s*\Z")


class RecordBlock(NamedTuple):
    tags: dict[str, Span]
    settings: dict[str, Assignment]


class DddParser:
    def __init__(self, source: DddSource, problems: list[Problem]) -> None:
        self.blocks: list[RecordBlock] = []
        self.imports: list[Assignment] = []
        self._source = source
        self._text = source.text
        self._position = 0
        self._problems = problems

    def read(self) -> None:
        """Raise ProblemError at a quote or comment that never closes, since it hides the rest."""
        records: set[str] = set()  # With too many, the deck is refused whatever follows.
        while self._peek() and len(self._problems) < MAX_PROBLEMS and len(records) <= MAX_CARDS:
            if self._accept(";"):
                continue
            if self._match(_IMPORT):
                self._peek()
                self.imports.append(self._value(self._source.span(self._position)))
            elif tags := self._tags():
                records.update(tags)
                self.blocks.append(RecordBlock(tags, self._body(next(iter(tags)))))
            else:
                self._match(_REST_OF_BLOCK)

    def _tags(self) -> dict[str, Span]:
        """Read up to and including the `{`."""
        tags: dict[str, Span] = {}
        while True:
            self._peek()
            start = self._position
            if not (found := self._match(TAG)):
                self._report_bad_tag()
                return {}
            tags.setdefault(found[0].lower(), span := self._source.span(start, len(found[0])))
            following = self._peek()
            if self._accept("{"):
                return tags
            if not self._accept(","):
                self._report_bad_selector(found[0], following, span)
                return {}

    def _report_bad_tag(self) -> None:
        word = self._word()
        span = self._source.span(self._position, len(word))
        if word[:1] in ("#", ".") and TAG.match(word, 1):
            kind = "an ID" if word[0] == "#" else "a class"
            fix = f"write the plain tag, `{word[1:]}`; a comment goes between `/*` and `*/`"
            self._report(f"`{word}` is {kind}, and records have only tags", fix, span)
        elif word.startswith(("//", "#")):
            self._report(f"`{word}` starts no comment", "write `/* comment */`", span)
        elif word == "}":
            fix = "remove it, or put quotes around the value above that holds a `}`"
            self._report("this `}` closes nothing", fix, span)
        else:
            fix = "a record is written `tag { name: value; }`"
            self._report(f"expected a tag, not {_quote(word)}", fix, span)

    def _report_bad_selector(self, tag: str, following: str, span: Span) -> None:
        if following == ">":
            self._position += 1
            self._peek()
        if following == "#":
            fix = f"write the plain tag, and `parent: {tag};` inside its record"
            self._report(f"`{tag}{self._word()}` has an ID, and records have only tags", fix, span)
        elif inner := TAG.match(self._text, self._position):
            fix = (
                f"for both, use a comma: `{tag}, {inner[0]}`; for a kind of `{tag}`, write "
                f"`{inner[0]} {{ parent: {tag} }}`; for one tag, write `{tag}-{inner[0]}`"
            )
            self._report(f"`{tag} {inner[0]}` is a context selector, not a tag", fix, span)
        else:
            fix = "a tag is letters, digits, `_` and `-`, and attributes go between `{` and `}`"
            self._report(f"expected `{{` after `{tag}`, not {_quote(self._word())}", fix, span)

    def _body(self, tag: str) -> dict[str, Assignment]:
        opening = self._source.span(self._position - 1)
        settings: dict[str, Assignment] = {}
        while len(self._problems) < MAX_PROBLEMS:
            if not self._peek() or _BLOCK_START.match(self._text, self._position):
                fix = "add `}` after the record's last attribute"
                self._report(f"the `{{` of `{tag}` is never closed", fix, opening)
                break
            if self._accept("}"):
                break
            if not self._accept(";"):
                self._declaration(settings)
        return settings

    def _declaration(self, settings: dict[str, Assignment]) -> None:
        start = self._position
        found = self._match(TAG)
        word = found[0] if found else self._word()
        span = self._source.span(start, len(word))
        self._peek()
        if not (found and self._accept(":")):
            fix = "write `attribute: value;`, with quotes around a value that holds a `;`"
            if entity := _ENTITY_AT_END.search(self._text, max(start - 40, 0), start):
                fix = f"`{entity[0].strip()}` ended the value: put quotes around the whole value"
            self._report(f"expected `:` after {_quote(word)}", fix, span)
            self._match(_BARE)
            return
        name = canonical(word)
        if name is None:
            fix = did_you_mean(word, NAMES, f"for a field of your own, write `x-{word}`")
            self._problems.append(Problem("V002", f"`{word}` is not an attribute", fix, span))
        setting = self._value(span)
        if name == "include":
            self.imports.append(setting)
        elif name:
            settings[name] = setting

    def _value(self, span: Span) -> Assignment:
        return self._quoted(span) if self._peek() == '"' else self._bare(span)

    def _bare(self, span: Span) -> Assignment:
        # The search starts before the gap, so that an empty value cannot swallow the next rule.
        start = self._source.offset(span) + span.length
        value_start = self._position
        self._match(_BARE)
        written = _COMMENT.sub(_as_spaces, self._text[start : self._position])
        rules = (each for each in _LATER_DECLARATION.finditer(written) if canonical(each[1]))
        rule = next(rules, None)
        block = _LATER_BLOCK.search(written, 0, rule.end() if rule else len(written))
        if block:
            self._position = start + block.start()
        elif rule:
            self._position = start + rule.start(1)
            self._report_missing_semicolon(rule[1], span)
        value = _COMMENT.sub(" ", self._text[value_start : self._position]).strip()
        value, important = _ENDS_IMPORTANT.subn("", value)
        pieces = re.split(r"(\^)", value.rstrip())
        parts = tuple(Caret() if piece == "^" else piece for piece in pieces if piece)
        return Assignment(parts, bool(important), span)

    def _quoted(self, span: Span) -> Assignment:
        opening = self._source.span(self._position)
        unclosed = Problem("V001", 'this `"` is never closed', 'end the value with `"`', opening)
        if not (found := self._match(_QUOTED)):
            raise ProblemError(unclosed)
        self._peek()
        important = bool(self._match(_IMPORTANT))
        if self._peek() not in (";", "}", "") and not _BLOCK_START.match(
            self._text, self._position
        ):
            rule = _DECLARATION_START.match(self._text, self._position)
            if rule and canonical(rule[1]):
                self._report_missing_semicolon(rule[1], span)
            elif "\n" in found[1] and found[1].rstrip().endswith(":"):
                # What seemed to close it opens a later value.
                raise ProblemError(unclosed)
            else:
                fix = 'end the value with `;`, and write a quote inside it as `\\"`'
                word = self._word()
                place = (
                    opening if "\n" in found[1] else self._source.span(self._position, len(word))
                )
                self._report(f"{_quote(word)} follows this value's closing quote", fix, place)
                self._match(_BARE)
        return Assignment(tuple(filter(None, self._parts(found[1], span))), important, span)

    def _parts(self, body: str, span: Span) -> Iterator[Part]:
        text: list[str] = []
        end = 0
        for found in _SPECIAL.finditer(body):
            escaped, caret, steps, word = found.groups()
            text += body[end : found.start()], escaped or ""
            end = found.end()
            if escaped:
                continue
            yield "".join(text)
            text = []
            if caret:
                yield Caret()
                continue
            if not (name := canonical(word)) and len(self._problems) < MAX_PROBLEMS // 2:
                fix = did_you_mean(word, NAMES, "to print it as it is, write `\\$`")
                message = f"`{found[0]}` names no attribute, so it prints nothing"
                self._problems.append(Problem("V009", message, fix, span))
            yield Reference(tuple(steps.lower().split(".")[:-1]), name or word)
        yield "".join(text) + body[end:]

    def _report_missing_semicolon(self, following: str, span: Span) -> None:
        line = self._source.span(self._position).line
        message = f"a semicolon is missing before `{following}` on line {line}"
        self._report(message, "end this value with `;`, or put quotes around all of it", span)

    def _peek(self) -> str:
        """Skip spaces and comments, and return the character after them."""
        self._match(_WHITESPACE)
        if self._text.startswith("/*", self._position):
            span = self._source.span(self._position, 2)
            problem = Problem("V001", "this `/*` comment is never closed", "add `*/`", span)
            raise ProblemError(problem)
        return self._text[self._position : self._position + 1]

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._position):
            self._position = found.end()
        return found

    def _accept(self, character: str) -> bool:
        if not self._text.startswith(character, self._position):
            return False
        self._position += 1
        return True

    def _word(self) -> str:
        found = _WORD.match(self._text, self._position)
        return found[0] if found else ""

    def _report(self, message: str, fix: str, span: Span) -> None:
        self._problems.append(Problem("V001", message, fix, span))


def _as_spaces(comment: re.Match[str]) -> str:
    return re.sub(".", " ", comment[0])


def _quote(word: str) -> str:
    return f"`{word}`" if word else "the end of the file"
