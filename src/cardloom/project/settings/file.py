"""`cardloom.toml`, as the rest of the program sees it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cardloom.deck.codes import ERRORS, WARNINGS
from cardloom.deck.languages import language_tag, tag_fix
from cardloom.deck.problems import ProblemError, Span, did_you_mean
from cardloom.deck.rows import RowChoices
from cardloom.deck.setup import Setup
from cardloom.goblin.inputs import Override
from cardloom.goblin.limits import MAX_DECK_CARDS
from cardloom.project.settings.table import read_setup
from cardloom.project.settings.toml_source import FILE_NAME as FILE_NAME
from cardloom.project.settings.toml_source import KeyPath, locate, mistake, parse_toml

if TYPE_CHECKING:
    from cardloom.project.settings.schema import EditionSection, SheetSection

VERSION = 1


class SheetSource(NamedTuple):
    location: str
    tab: str | None = None
    verbatim: bool = False
    """Read a CSV file's cells exactly as they are, as a bundle's are read."""
    rows: RowChoices = RowChoices()


class Edition(NamedTuple):
    language: str = ""
    values: Mapping[str, Override] = {}
    print: Mapping[str, Any] = {}


@dataclass(frozen=True)
class Settings:
    title: str = ""
    language: str = ""
    """The tag of the language that the script and the sheets are written in."""
    ignore: frozenset[str] = frozenset()
    sheets: Mapping[str, SheetSource] = field(default_factory=dict)
    print: Mapping[str, Any] = field(default_factory=dict)
    """Defaults for `build`, which checks them."""
    editions: Mapping[str, Edition] = field(default_factory=dict)
    edition: str = ""
    """The one whose options `print` includes."""
    cards_per_deck: int = MAX_DECK_CARDS
    rule_book: bool = False
    """Add a Dvorak deck's `rules` as cards."""
    table: Setup = field(default_factory=Setup)
    rules: Mapping[str, Any] = field(default_factory=dict)
    """As written. `project_rules` checks it, so that a mistake there holds up no printing."""
    text: str = ""

    def place_of(self, source: SheetSource) -> Span:
        """The entry of `[sheets]` that `source` was read from."""
        names = [name for name, each in self.sheets.items() if each is source]
        return locate(self.text, ("sheets", *names))

    def for_edition(self, name: str) -> Settings:
        if name not in self.editions:
            return self
        return replace(self, edition=name, print={**self.print, **self.editions[name].print})

    def print_mistake(self, option: str, message: str, kind: str = "") -> ProblemError:
        """An error in `[print]` or a format's table in it. An option may be spelt with hyphens."""
        table, path = parse_toml(self.text), cast(KeyPath, ())
        if (kind or option) in self.editions.get(self.edition, Edition()).print:
            table, path = table["editions"][self.edition], ("editions", self.edition)
        written, path = table.get("print", ()), (*path, "print")
        if kind:
            written, path = written[kind], (*path, kind)
        keys = [key for key in written if key.replace("-", "_") == option]
        return mistake(self.text, (*path, *keys[-1:]), message)


def parse_settings(text: str) -> Settings:
    """Read the file's text, or raise ProblemError."""
    # A project with no settings file does not wait for msgspec to load.
    from cardloom.project.settings.schema import SettingsFile
    from cardloom.project.settings.validation import convert

    # TOML has no line end of CR alone, which some Mac programs save.
    text = "\r\n".join(part.replace("\r", "\n") for part in text.split("\r\n"))
    values = parse_toml(text)
    version = values.get("version")
    if isinstance(version, int) and version > VERSION:
        raise mistake(text, ("version",), "this file is for a later cardloom", "upgrade cardloom")
    file = convert(text, values, SettingsFile)
    return Settings(
        title=file.title,
        language=_language(text, ("language",), file.language),
        ignore=frozenset(_ignored(text, n, code) for n, code in enumerate(file.ignore)),
        sheets={name: _sheet_source(text, name, entry) for name, entry in file.sheets.items()},
        print=_options(file.print),
        editions={name: _edition(text, name, entry) for name, entry in file.editions.items()},
        cards_per_deck=file.limits.cards_per_deck,
        rule_book=file.rule_book,
        table=read_setup(text, file.table),
        rules=file.rules,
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


def _options(written: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key.replace("-", "_"): _options(value) if isinstance(value, dict) else value
        for key, value in written.items()
    }


def _edition(text: str, name: str, entry: EditionSection) -> Edition:
    path = ("editions", name)
    if not re.fullmatch(r"\w[\w -]{0,39}", name):
        fix = "it goes into file names, so use up to 40 letters, digits, spaces, `-` and `_`"
        raise mistake(text, path, "this cannot be the name of an edition", fix)
    values = {
        let: Override(
            str(value).lower() if isinstance(value, bool) else str(value),
            locate(text, (*path, "set", let)),
        )
        for let, value in entry.values.items()
    }
    return Edition(
        _language(text, (*path, "language"), entry.language), values, _options(entry.print)
    )


def _language(text: str, path: KeyPath, written: str) -> str:
    if written and not language_tag(written):
        raise mistake(text, path, f"`{written}` is not a language code", tag_fix(written))
    return language_tag(written)


def _ignored(text: str, index: int, code: str) -> str:
    path = ("ignore", index)
    if code.upper() in ERRORS:
        raise mistake(text, path, f"`{code}` is an error, and only warnings can be ignored")
    if code.upper() not in WARNINGS:
        raise mistake(text, path, f"unknown problem code `{code}`", did_you_mean(code, WARNINGS))
    return code.upper()


def _sheet_source(text: str, name: str, entry: str | SheetSection) -> SheetSource:
    from cardloom.project.settings.schema import SHEET_FIX

    given = (entry,) if isinstance(entry, str) else (entry.file, entry.url)
    locations = [each for each in given if each is not None]
    if len(locations) != 1 or not locations[0].strip():
        message = f"`{name}` must name one file or web address"
        raise mistake(text, ("sheets", name), message, SHEET_FIX.format(name=name))
    if isinstance(entry, str):
        return SheetSource(entry)
    rows = RowChoices(entry.header, tuple(entry.skip), entry.stop)
    return SheetSource(locations[0], entry.tab, entry.verbatim, rows)
