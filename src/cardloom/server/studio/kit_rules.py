"""A kit in the studio: what it makes of the cards, and the edits that a click makes."""

from __future__ import annotations

from typing import Any, cast

import tomlkit
from tomlkit.items import InlineTable, KeyType, SingleKey

from cardloom.deck.completion import Completion
from cardloom.deck.problems import Problem, ProblemError
from cardloom.games.kits import KITS
from cardloom.games.kits.options import ListOption, NumbersOption, items
from cardloom.games.kits.reading import SENTENCE_COLUMNS
from cardloom.project_rules.review import ProjectRules
from cardloom.sentences import CardText, complete
from cardloom.sentences.tree import KitName
from cardloom.server.studio.documents import Documents
from cardloom.server.studio.protocol import KitInfo, KitOptionInfo, OptionValue, RulesInfo
from cardloom.table.model.options import options_of

_MAX_COMPLETED_LENGTH = 2_000


def kit_infos() -> list[KitInfo]:
    return [KitInfo(name, (kit.__doc__ or "").partition("\n")[0]) for name, kit in KITS.items()]


def rules_info(rules: ProjectRules) -> RulesInfo | None:
    if rules.game is None:
        return None
    meanings: dict[str, dict[int, str]] = {}
    for row in rules.rows:
        if row.read and row.cell:
            meanings.setdefault(row.cell.sheet, {})[row.cell.row] = row.meaning
    return RulesInfo(
        kit=rules.name,
        summary=rules.summary,
        options=[
            KitOptionInfo(name, option.help, list(map(str, option.choices)), option.default)
            for name, option in options_of(rules.game).items()
        ],
        columns={
            sheet: [source for each in SENTENCE_COLUMNS for source in columns.get(each, ())]
            for sheet, columns in rules.columns.items()
        },
        meanings=meanings,
    )


def complete_sentence(rules: ProjectRules | None, text: str) -> Completion:
    if not rules or not rules.game or len(text) > _MAX_COMPLETED_LENGTH:
        return Completion(0, [])
    cards = (
        CardText(card.name, str(card.cells.get("kind") or "")) for card in rules.contents.cards
    )
    kit = cast(KitName, rules.name)
    return complete(text, list(dict.fromkeys(cards)), kit, rules.game.glossary)


def choose_kit(documents: Documents, name: str) -> list[str]:
    """Return the options that were removed, because this kit lacks them."""
    if name not in KITS:
        raise _refusal(f"there is no kit `{name}`")
    with documents.settings() as document:
        table = document.setdefault("rules", tomlkit.table())
        kept = {"kit", "glossary", *options_of(KITS[name])}
        removed = [key for key in table if key.replace("-", "_") not in kept]
        for key in removed:
            del table[key]
        table["kit"] = name
    return removed


def set_option(
    documents: Documents, rules: ProjectRules | None, name: str, given: OptionValue
) -> None:
    option = options_of(rules.game).get(name) if rules and rules.game else None
    if option is None:
        raise _refusal(f"the kit has no option `{name}`")
    try:
        value: Any = option._read(given)
    except ValueError as error:
        raise _refusal(str(error)) from None
    if isinstance(option, NumbersOption):
        numbers = list(map(int, items(value)))
        value = numbers if len(numbers) > 1 else numbers[0]
    elif isinstance(option, ListOption):
        value = items(value)
    with documents.settings() as document:
        table = document.setdefault("rules", tomlkit.table())
        dashed = name.replace("_", "-")
        table[dashed if dashed in table else name] = value


def add_to_glossary(documents: Documents, words: str, meaning: str) -> None:
    if not words.strip():
        raise _refusal("a glossary line needs the words that it explains")
    with documents.settings() as document:
        rules = document.setdefault("rules", tomlkit.table())
        is_inline = isinstance(rules, InlineTable)
        rules.setdefault("glossary", tomlkit.inline_table() if is_inline else tomlkit.table())
        if not isinstance(rules["glossary"], dict):
            raise _refusal("`glossary` in cardloom.toml must be a table")
        rules["glossary"][SingleKey(words.strip(), KeyType.Basic)] = meaning.strip()


def _refusal(message: str) -> ProblemError:
    return ProblemError(Problem("F003", message))
