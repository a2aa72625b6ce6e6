"""Resolves a bare word, given the expected type."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from cardloom.deck.colors import NAMED_COLORS
from cardloom.goblin.check.declarations import Declarations
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.eval.code import UNKNOWN, Code, constant, opaque
from cardloom.goblin.eval.values import ANY, BOOL, COLOR, NUMBER, TEXT, Type
from cardloom.goblin.messages import listed
from cardloom.goblin.syntax import tree

BOOL_LITERALS: Final = {"true": True, "false": False}
_IN_GEOMETRY = "only in a shape's `x`, `y`, `width`, `height` or `size`"
SPECIAL_WORDS: Final = {
    "full": _IN_GEOMETRY,
    "half": _IN_GEOMETRY,
    "middle": "only as the whole `x` of a Text or an Icon; elsewhere write `half`",
    "auto": "only as the whole `width` or `height` of an Image, or `height` of a TextBox that is"
    " in a Row or Column",
}
"""Where each is allowed."""


def read_word(name: tree.Name, expected: Type | None, site: Site, symbols: Declarations) -> Code:
    word = name.text
    if word in site.words and site.words[word].type is expected:
        if word == "none":
            site.report.extension("the colour `none`", name.span)
        return site.words[word]
    if expected is COLOR and word.lower() in NAMED_COLORS:
        return constant(COLOR, NAMED_COLORS[word.lower()])
    allows_any_enum = expected in (None, TEXT, BOOL, ANY)
    enums = [
        enum for enum in symbols.enums_of_case.get(word, ()) if allows_any_enum or enum is expected
    ]
    if word in BOOL_LITERALS and allows_any_enum and (expected is BOOL or not enums):
        site.report.extension("`true` and `false`", name.span)
        return constant(BOOL, BOOL_LITERALS[word])
    if len(enums) == 1:
        symbols.use(enums[0].name, site.report)
        return UNKNOWN if expected is ANY else constant(enums[0], word)
    if expected is ANY:
        return UNKNOWN
    if enums:
        message = f"`{word}` is a case of {listed((enum.name for enum in enums), 'and')}"
        fix = f"write {listed(f'{enum.name}.{word}' for enum in enums)}"
        site.report.add("E004", name.span, message, fix)
    elif word in SPECIAL_WORDS:
        fix = f"it can stand {SPECIAL_WORDS[word]}"
        site.report.add("E007", name.span, f"`{word}` has no meaning here", fix)
    elif not symbols.may_exist(word):
        _report_unknown(name, expected, site, symbols)
    return UNKNOWN


def read_length(length: tree.Length, site: Site) -> Code:
    """A physical length, in the units of the Card."""
    grid = site.scope.grid
    if site.axis is None:
        message = "this value is not a length, so it takes no unit"
        site.report.add("E003", length.span, message, "write a plain number")
    if grid is None:
        return opaque(NUMBER)
    down = site.axis == "down"
    units, whole = (grid.y_units, grid.height_mm) if down else (grid.x_units, grid.width_mm)
    # Rounded, so that 0.125in on a poker card of 20 units is exactly 1.
    return constant(NUMBER, round(length.millimetres / whole * units, 10))


def read_case(case: tree.Case, site: Site, symbols: Declarations) -> Code:
    if not symbols.find(case.enum, tree.EnumBlock, site.report):
        return UNKNOWN
    enum, name = symbols.enums[case.enum.text], case.case
    if enum in symbols.enums_of_case.get(name.text, ()):
        return constant(enum, name.text)
    if not symbols.may_exist(name.text):
        _report_unknown(name, enum, site, symbols)
    return UNKNOWN


def _report_unknown(
    name: tree.Name, expected: Type | None, site: Site, symbols: Declarations
) -> None:
    word = name.text
    among: Iterable[str] = [each for each, code in site.words.items() if code.type is expected]
    message = f"`{word}` is not {expected}"
    if expected is COLOR:
        fix, among = "use a CSS colour name or `#rrggbb`", (*NAMED_COLORS, *among)
    elif expected is NUMBER:
        fix = "write a number, or a `[name]` in brackets"
    elif expected and expected.is_enum:
        fix, among = f"use {listed(expected.cases)}", expected.cases
    else:
        message = f"`{word}` is not a case of any enum"
        fix = f'for text, write `"{word}"` in quotes'
        among = (each for words in (symbols.enums_of_case, BOOL_LITERALS, among) for each in words)
        if expected is None and word.lower() in NAMED_COLORS:
            message = f"the colour name `{word}` is understood only where a Color is expected"
            fix, among = f"write `{NAMED_COLORS[word.lower()]}`", ()
    if site.scope.find(word):
        fix, among = f"to read its value, write `[{word}]`", ()
    site.report.add("E002", name.span, message, fix, word=word, among=among)
