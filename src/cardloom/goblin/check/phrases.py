"""The script's own strings and cases, in the language that is printed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping

from cardloom.deck.problems import Problem, Span
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.eval.code import Code, derived
from cardloom.goblin.eval.formatted import markup
from cardloom.goblin.eval.runtime import Frame
from cardloom.goblin.eval.shown import missing_from, shown, shown_as
from cardloom.goblin.eval.values import TEXT
from cardloom.goblin.inputs import TranslatedPhrase, phrase_key
from cardloom.goblin.messages import quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.cursor import ParseError
from cardloom.goblin.syntax.lexer import SourceLine, Token
from cardloom.goblin.syntax.value_parser import parse_string

_MARKER = re.compile(r"\{[^{}]*\}")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_A-Za-z]")


def has_words(text: str) -> bool:
    """Whether there is anything to translate, as in `+1 {HEARTS}` there is not."""
    return bool(_WORD.search(_MARKER.sub("", text)))


def script_phrases(lines: Iterable[SourceLine]) -> frozenset[str]:
    """The key of every string."""
    tokens = (token for line in lines for token in line.all_tokens())
    return frozenset(phrase_key(token.text[1:-1]) for token in tokens if token.kind == "string")


class Phrases:
    def __init__(self, language: str, table: Mapping[str, TranslatedPhrase], sheet: str) -> None:
        self._language, self._table, self._sheet = language, table, sheet

    def string(
        self, string: tree.String, site: Site, compile_string: Callable[[tree.String, Site], Code]
    ) -> Code:
        written, span = compile_string(string, site), string.span
        key = phrase_key(span.source_line[span.column : span.column + span.length - 2])
        if phrase := self._table.get(key):
            printed = self._translation(phrase, span, site, compile_string)
            return _both(written, printed) if printed else written
        if not has_words("".join(part if isinstance(part, str) else " " for part in string.parts)):
            return written
        return _both(written, written, self._missing(key, span))

    def case(self, code: Code, span: Span) -> Code:
        """A case as text."""
        texts = {case: self.word(case, span) for case in code.type.cases}
        return derived(TEXT, lambda frame: texts[code.run(frame)], [code])

    def word(self, text: str, span: Span) -> str:
        """A text that inserts no values."""
        if phrase := self._table.get(phrase_key(text)):
            return shown_as(text, phrase.text)
        return shown_as(text, text, (self._missing(text, span),) if has_words(text) else ())

    def _translation(
        self,
        phrase: TranslatedPhrase,
        span: Span,
        site: Site,
        compile_string: Callable[[tree.String, Site], Code],
    ) -> Code | None:
        """It may insert any value that the string could."""
        report = Report()
        try:
            string = parse_string(Token("string", f'"{markup(phrase.text)}"', span))
            code = compile_string(string, site._replace(report=report))
        except ParseError as error:
            report.add("E001", span, error.message, error.fix)
        site.report.used |= report.used
        if not report.failed:
            return code
        fault = report.problems()[0]
        message = f"the translation in {phrase.cell} is not used: {fault.message}"
        site.report.add("L002", span, message, fault.fix)
        return None

    def _missing(self, key: str, span: Span) -> Problem:
        fix = f"add a row with that `key` to the sheet `{self._sheet}`, and fill in its"
        if not self._sheet:
            fix = "write `Translations: Words`, and give it a row in Words.csv, under `key` and"
        message = f"{quoted(key)} is not translated into `{self._language}`"
        return Problem("L001", message, f"{fix} `{self._language}`", span)


def _both(written: Code, printed: Code, *missing: Problem) -> Code:
    def run(frame: Frame) -> str:
        own = written.run(frame)
        text = own if printed is written else printed.run(frame)
        return shown_as(own, shown(text), (*missing, *missing_from(text)))

    return derived(TEXT, run, [written, printed])
