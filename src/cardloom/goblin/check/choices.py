"""Properties that take one of a few words, or a number above 0, from any expression."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from cardloom.deck.problems import Span, did_you_mean
from cardloom.goblin.check.expressions import Expressions
from cardloom.goblin.check.properties import one_word, positive_number
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.eval import operations
from cardloom.goblin.eval.code import UNKNOWN, Code, constant, derived
from cardloom.goblin.eval.runtime import EvaluationError, Finding, Frame
from cardloom.goblin.eval.values import BOOL, NUMBER, TEXT, number_text
from cardloom.goblin.messages import listed, quoted
from cardloom.goblin.syntax import tree

_WRITTEN_OUT = tree.Name | tree.Number | tree.Length | tree.ColorLiteral | tree.Broken


def is_written_out(value: tree.Expr) -> bool:
    return isinstance(value, _WRITTEN_OUT) or (
        isinstance(value, tree.String) and value.literal is not None
    )


def word_code(
    setting: tree.Setting, words: Mapping[str, str], site: Site, expressions: Expressions
) -> Code:
    """`words` gives the meaning of each spelling. Text from a cell may be in any case."""
    name, value = setting.name.text, setting.value
    if is_written_out(value):
        word = one_word(setting, words, site.report)
        return UNKNOWN if word is None else constant(TEXT, words[word])
    site.report.extension(f"an expression for `{name}`", value.span)
    if isinstance(value, tree.Conditional):
        condition = expressions.typed(value.condition, BOOL, site, "`if`")
        then = word_code(setting._replace(value=value.then), words, site, expressions)
        otherwise = word_code(setting._replace(value=value.otherwise), words, site, expressions)
        return operations.conditional(TEXT, condition, then, otherwise)

    def meaning(text: str) -> str:
        if (word := "_".join(text.lower().split())) in words:
            return words[word]
        fix = did_you_mean(word, words, f"use {listed(words, most=16)}")
        raise ValueError(f"`{name}` cannot be {quoted(text) if word else 'empty'}", fix)

    return _checked(expressions.text(value, site, f"`{name}`"), meaning, value.span, site)


def positive_code(setting: tree.Setting, site: Site, expressions: Expressions) -> Code:
    name, value = setting.name.text, setting.value
    if is_written_out(value):
        return constant(NUMBER, positive_number(setting, site.report))
    site.report.extension(f"an expression for `{name}`", value.span)

    def positive(number: float) -> float:
        if number <= 0:
            raise ValueError(f"`{name}` cannot be {number_text(number)}", "give a number above 0")
        return number

    code = expressions.typed(value, NUMBER, site._replace(axis=None), f"`{name}`")
    return _checked(code, positive, value.span, site)


def _checked(code: Code, convert: Callable[[Any], Any], span: Span, site: Site) -> Code:
    """`convert` raises ValueError with a message and a fix: at once, for a fixed value."""
    if code.is_constant:
        try:
            return constant(code.type, convert(code.value))
        except ValueError as error:
            site.report.add("E008", span, *error.args)
            return UNKNOWN

    def run(frame: Frame) -> Any:
        value = code.run(frame)
        try:
            return convert(value)
        except ValueError as error:
            message, fix = error.args
            raise EvaluationError(Finding("D001", message, fix, span, code.inputs)) from None

    return derived(code.type, run, [code])
