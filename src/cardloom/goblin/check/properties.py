"""Checks shared by everything that is given as `name: value` lines."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from cardloom.deck.problems import nearest
from cardloom.goblin.check.declarations import Declarations, by_name
from cardloom.goblin.messages import listed
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.hints import word_habit

_MAX_TYPOS = 5


def match_settings(
    owner: tree.Name,
    settings: Iterable[tree.Setting],
    allowed: Collection[str],
    required: Iterable[str],
    noun: str,
    symbols: Declarations,
    report: Report,
) -> dict[str, tree.Setting]:
    """Return the settings that are allowed, reporting the unknown, repeated and missing."""
    given = by_name(settings, report)
    unknown = [name for name in given if name not in allowed]
    for name, setting in given.items():
        if setting.variable:
            message = f"`as` has no meaning after `{name}`"
            report.add("E007", setting.variable.span, message, "only `loop` and `Repeat` take it")
        if name not in allowed and not (noun == "parameter" and symbols.is_unparsed(name)):
            message = f"`{owner.text}` has no {noun} `{name}`"
            fix = f"it has {listed(allowed, 'and', most=24)}" if allowed else "remove this line"
            report.add("E008", setting.name.span, message, fix, word=name, among=allowed)
    missing = [name for name in required if name not in given and not symbols.is_unparsed(name)]
    if missing and unknown:
        unset = [name for name in allowed if name not in given]
        misspelt = {nearest(name, unset) for name in unknown[:_MAX_TYPOS]}
        missing = [name for name in missing if name not in misspelt]
    if missing:
        message = f"`{owner.text}` needs {listed(missing, 'and')}"
        report.add("E008", owner.span, message, f"add an indented line `{missing[0]}: ...`")
    return {name: setting for name, setting in given.items() if name in allowed}


def is_word(value: tree.Expr, word: str) -> bool:
    return isinstance(value, tree.Name) and value.text == word


def one_word(setting: tree.Setting, words: Collection[str], report: Report) -> str | None:
    """Return a property's word, if it is one of these."""
    name, value = setting.name.text, setting.value
    fix = f"use {listed(words, most=16)}"
    if isinstance(value, tree.Name):
        if value.text in words:
            return value.text
        message = f"`{name}` cannot be `{value.text}`"
        report.add(
            "E008",
            value.span,
            message,
            word_habit(name, value.text) or fix,
            word=value.text,
            among=words,
        )
    elif not isinstance(value, tree.Broken):
        report.add("E008", value.span, f"`{name}` takes one bare word", fix)
    return None


def positive_number(
    setting: tree.Setting, report: Report, decimals: int | None = None, most: int | None = None
) -> float | None:
    """Return a property's number, if it is written out and within these bounds."""
    value = setting.value
    if isinstance(value, tree.Broken):
        return None
    if not isinstance(value, tree.Number) or value.value <= 0:
        wanted = "a plain number above 0"
    elif decimals is not None and round(value.value, decimals) != value.value:
        wanted = f"at most {decimals} decimals" if decimals else "a whole number"
    elif most is not None and value.value > most:
        wanted = f"at most {most:,}"
    else:
        return value.value
    report.add("E008", value.span, f"`{setting.name.text}` takes {wanted}", f"write {wanted}")
    return None
