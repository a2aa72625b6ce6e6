"""The `[rules]` part of `cardloom.toml`, checked as far as no card is needed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from cardloom.deck.problems import Problem, did_you_mean
from cardloom.games.kits import KITS, Kit
from cardloom.project.contents import Contents
from cardloom.project.settings.toml_source import mistake
from cardloom.project_rules.detection import rules_code
from cardloom.sheets.names import fold, quote
from cardloom.table import Game
from cardloom.table.model.options import options_of

_CHOICES: Final = " or ".join(f'"{name}"' for name in KITS)
_SUBCLASS: Final = re.compile(r"^class +\w+ *\(([\w\s.,]*)\)", re.MULTILINE)


class KitSettings(NamedTuple):
    """All that makes a kit one project's game, in a form that another process can be sent."""

    title: str
    options: Mapping[str, object] = {}
    glossary: Mapping[str, str] = {}
    deck_lists: Mapping[str, Mapping[str, int]] = {}

    def applied_to(self, kit: type[Game]) -> type[Kit]:
        assert issubclass(kit, Kit)
        return kit.made_for(
            self.title, options=self.options, glossary=self.glossary, deck_lists=self.deck_lists
        )


def find_kit(contents: Contents, written: type[Game] | None) -> type[Kit] | None:
    """The kit that the project plays by, if any. Raises ProblemError."""
    subclass = written if written and issubclass(written, Kit) else None
    rules, text, path = contents.settings.rules, contents.settings.text, ("rules", "kit")
    if rules and not contents.format.has_data_files:
        fix = "remove `[rules]`, or keep the cards in a spreadsheet"
        raise mistake(text, ("rules",), "a kit cannot play a Dvorak deck", fix)
    if "kit" not in rules:
        kit = subclass if written else _subclassed_kit(rules_code(contents))
        if rules and not kit:
            fix = f"add the line kit = {_CHOICES}"
            raise mistake(text, ("rules",), "`[rules]` names no kit", fix)
        return kit
    given = rules["kit"]
    if not isinstance(given, str):
        raise mistake(text, path, "`kit` must be text in quotes", f"write kit = {_CHOICES}")
    kit = next((each for name, each in KITS.items() if fold(name) == fold(given)), None)
    if kit is None:
        fix = did_you_mean(given, KITS, f"write kit = {_CHOICES}")
        raise mistake(text, path, f"there is no kit {quote(given)}", fix)
    if written and not issubclass(written, kit):
        message = f"the game `{written.__name__}` does not extend the kit `{kit.kit}`"
        fix = f"write `class {written.__name__}({kit.__name__})`, or remove the game or `[rules]`"
        raise mistake(text, path, message, f'write kit = "{subclass.kit}"' if subclass else fix)
    return subclass or kit


def kit_options(contents: Contents, kit: type[Kit]) -> dict[str, object]:
    """The options as written, which the kit checks, less those that only `game.py` could."""
    declared, code = options_of(kit), rules_code(contents) if kit in KITS.values() else ""
    own = set(re.findall(r"^[ \t]+(\w+) *[:=].*Option", code, re.MULTILINE)) - declared.keys()
    written = {key.replace("-", "_"): value for key, value in contents.settings.rules.items()}
    return {name: written[name] for name in written if name not in ("kit", "glossary", *own)}


def read_glossary(contents: Contents) -> tuple[dict[str, str], list[Problem]]:
    """The entries that are text, and a problem for each of the others."""
    given, text = contents.settings.rules.get("glossary", {}), contents.settings.text
    if not isinstance(given, dict):
        fix = 'write `[rules.glossary]`, and under it lines like "beast" = "creature"'
        return {}, [mistake(text, ("rules", "glossary"), "`glossary` must be a table", fix).problem]
    entries = {words: meaning for words, meaning in given.items() if isinstance(meaning, str)}
    return entries, list(_entry_problems(text, given))


def _entry_problems(text: str, glossary: Mapping[str, object]) -> Iterator[Problem]:
    options = {name for kit in KITS.values() for name in options_of(kit)}
    for words, meaning in glossary.items():
        if not isinstance(meaning, str):
            message = f"the meaning of {quote(words)} must be text in quotes"
            fix = 'write both sides in quotes, like "beast" = "creature"'
            if words in options:
                fix = "if this is an option, move it above `[rules.glossary]`"
            yield mistake(text, ("rules", "glossary", words), message, fix).problem


def _subclassed_kit(code: str) -> type[Kit] | None:
    bases = re.findall(r"\w+", " ".join(_SUBCLASS.findall(code))) if "kits" in code else []
    return next((kit for kit in KITS.values() if kit.__name__ in bases), None)
