"""`cardloom.toml`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardloom.deck.codes import ERRORS, WARNINGS
from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean
from cardloom.deck.setup import Setup
from cardloom.goblin.limits import MAX_DECK_CARDS
from cardloom.project.settings.table import parse_setup

FILE_NAME = "cardloom.toml"
VERSION = 1
MAX_CARDS_PER_DECK = 100_000
MAX_LENGTH = 100_000
# The parser's time and memory grow with the square of a dotted name's parts.
_LONG_NAME = re.compile(r"^(?:[^.\n]*+\.){500}", re.MULTILINE)

_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class SheetSource(NamedTuple):
    location: str
    tab: str | None = None
    verbatim: bool = False
    """Read a CSV file's cells exactly as they are, as a bundle's are read."""


@dataclass(frozen=True)
class Settings:
    title: str = ""
    ignore: frozenset[str] = frozenset()
    sheets: Mapping[str, SheetSource] = field(default_factory=dict)
    print: Mapping[str, Any] = field(default_factory=dict)
    """Defaults for `build`, which checks them."""
    cards_per_deck: int = MAX_DECK_CARDS
    rule_book: bool = False
    """Add a Dvorak deck's `rules` as cards."""
    table: Setup = field(default_factory=Setup)
    text: str = ""

    def place_of(self, word: str) -> Span:
        """The first place where the file has `word`."""
        pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
        for number, line in enumerate(self.text.splitlines(), 1):
            if not line.lstrip().startswith("#") and (found := pattern.search(line)):
                return Span(FILE_NAME, number, found.start() + 1, len(word), line)
        return Span(FILE_NAME)

    def mistake(self, word: str, message: str, fix: str = "") -> ProblemError:
        return ProblemError(Problem("F003", message, fix, self.place_of(word)))

    def expect(self, table: Mapping[str, Any], types: Mapping[str, type]) -> None:
        """Raise unless every key of `table` is known and has its type."""
        for key, value in table.items():
            if key not in types:
                fix = did_you_mean(key, types, f"the settings here are {', '.join(types)}")
                raise self.mistake(key, f"unknown setting `{key}`", fix)
            if type(value) is not types[key]:
                raise self.mistake(key, f"`{key}` must be {_TYPE_NAMES[types[key]]}")


def parse_settings(text: str) -> Settings:
    """Read the file's text, or raise ProblemError."""
    file = Settings(text=text)
    table = _parse_toml(text)
    version = table.get("version")
    if isinstance(version, int) and version > VERSION:
        raise file.mistake("version", "this file is for a later cardloom", "upgrade cardloom")
    file.expect(
        table,
        {
            "version": int,
            "title": str,
            "ignore": list,
            "sheets": dict,
            "print": dict,
            "limits": dict,
            "rule_book": bool,
            "table": dict,
        },
    )
    limits = table.get("limits", {})
    file.expect(limits, {"cards_per_deck": int})
    cards_per_deck = limits.get("cards_per_deck", MAX_DECK_CARDS)
    if not 1 <= cards_per_deck <= MAX_CARDS_PER_DECK:
        message = f"`cards_per_deck` must be from 1 to {MAX_CARDS_PER_DECK:,}"
        raise file.mistake("cards_per_deck", message)
    sheets = table.get("sheets", {})
    return Settings(
        title=table.get("title", ""),
        ignore=frozenset(_ignored(file, str(code)) for code in table.get("ignore", ())),
        sheets={name: _sheet_source(file, name, value) for name, value in sheets.items()},
        print={key.replace("-", "_"): value for key, value in table.get("print", {}).items()},
        cards_per_deck=cards_per_deck,
        rule_book=table.get("rule_book", False),
        table=parse_setup(file, table.get("table", {})),
        text=text,
    )


def with_sheets(text: str, sheets: Mapping[str, SheetSource]) -> str:
    """The file's text with another `[sheets]` table, or with none."""
    import tomlkit

    document = tomlkit.parse(text)
    document.pop("sheets", None)
    for name, source in sheets.items():
        entry = tomlkit.inline_table()
        entry.update(file=source.location, verbatim=True)
        table = document.setdefault("sheets", tomlkit.table())
        table[name] = entry if source.verbatim else source.location
    return tomlkit.dumps(document)


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    if len(text) > MAX_LENGTH or _LONG_NAME.search(text):
        message = f"the file is over {MAX_LENGTH:,} characters long, or has 500 dots on a line"
        raise ProblemError(Problem("F003", message, "shorten it", Span(FILE_NAME)))
    try:
        return tomllib.loads(text)
    except RecursionError:
        problem = Problem("F003", "brackets nest too deep", "use fewer", Span(FILE_NAME))
        raise ProblemError(problem) from None
    except ValueError as error:
        reason, _, place = str(error).partition(" (at ")
        span = Span(FILE_NAME)
        if found := re.match(r"line (\d+), column (\d+)", place):
            line, column = map(int, found.groups())
            span = Span(FILE_NAME, line, column, 1, text.split("\n")[line - 1].rstrip("\r"))
        fix = 'write settings as `name = "text"` or `name = 3`, with `/` in paths'
        raise ProblemError(Problem("F003", reason[:1].lower() + reason[1:], fix, span)) from None


def _ignored(file: Settings, code: str) -> str:
    if code.upper() in ERRORS:
        raise file.mistake(code, f"`{code}` is an error, and only warnings can be ignored")
    if code.upper() not in WARNINGS:
        raise file.mistake(code, f"unknown problem code `{code}`", did_you_mean(code, WARNINGS))
    return code.upper()


def _sheet_source(file: Settings, name: str, value: object) -> SheetSource:
    if isinstance(value, str):
        return SheetSource(value)
    if isinstance(value, dict) and len(value.keys() & {"file", "url"}) == 1:
        file.expect(value, {"file": str, "url": str, "tab": str, "verbatim": bool})
        location = value["file" if "file" in value else "url"]
        return SheetSource(location, value.get("tab"), value.get("verbatim", False))
    fix = f'write {name} = "cards.csv", or {name} = {{ file = "game.xlsx", tab = "Cards" }}'
    raise file.mistake(name, f"`{name}` must name one file or web address", fix)
