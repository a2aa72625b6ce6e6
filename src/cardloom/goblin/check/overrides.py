"""The values that an edition or `--set` gives to top-level lets."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Final

from cardloom.deck.colors import NAMED_COLORS, parse_color
from cardloom.deck.problems import Span
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.check.words import read_length
from cardloom.goblin.eval.code import Code, constant
from cardloom.goblin.eval.values import ANY, BOOL, BOOL_CELLS, COLOR, NUMBER, TEXT, Type
from cardloom.goblin.inputs import Override
from cardloom.goblin.messages import listed, quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.value_parser import UNITS

_NUMBER: Final = re.compile(
    rf"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?) ?({'|'.join(UNITS)})?"
)


def report_unknown_lets(
    overrides: Mapping[str, Override], lets: Mapping[str, tree.Let], file: str, report: Report
) -> None:
    for number, (name, override) in enumerate(overrides.items()):
        if name not in lets:
            # A report holds one finding for a place, and those of `--set` have none of their own.
            span = override.span or Span(file, length=number)
            message = f"there is no top-level let {quoted(name)} to set"
            fix = f"use {listed(lets)}" if lets else f"declare it: `let {name}: ...`"
            report.add("F011", span, message, fix, word=name, among=lets)


def overridden(let: tree.Let, own: Code, override: Override, site: Site, report: Report) -> Code:
    """The value given for a let, which must have the type of its `own`."""
    kind, span = own.type, override.span or let.name.span
    if kind is ANY:
        return own
    if code := _read(override.text, kind, span, site):
        return code
    among = {BOOL: ("true", "false"), COLOR: tuple(NAMED_COLORS)}.get(kind, kind.cases)
    fixes = {
        NUMBER: "write one such as `2.5` or `3mm`",
        COLOR: "use a CSS colour name or `#rrggbb`",
    }
    message = f"`{let.name.text}` is {kind}, so it cannot be set to {quoted(override.text)}"
    fix = fixes.get(kind) or f"use {listed(among)}"
    report.add("F011", span, message, fix, word=override.text, among=among)
    return own


def _read(text: str, kind: Type, span: Span, site: Site) -> Code | None:
    if kind is TEXT:
        return constant(TEXT, text)
    text = text.strip()
    value: object = None
    if kind is BOOL:
        value = BOOL_CELLS.get(text.lower())
    elif kind is COLOR:
        value = parse_color(text)
    elif kind.is_enum:
        case = text.removeprefix(f"{kind.name}.")
        alike = [each for each in kind.cases if each.lower() == case.lower()]
        value = case if case in alike else alike[0] if len(alike) == 1 else None
    elif found := _NUMBER.fullmatch(text):
        number = float(found[1]) * UNITS.get(found[2], 1)
        if found[2] and math.isfinite(number):
            return read_length(tree.Length(span, number), site)
        value = number if math.isfinite(number) else None
    return None if value is None else constant(kind, value)
