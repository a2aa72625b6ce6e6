"""A project's cards to a kit's definitions, with all that is wrong with them."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from cardloom import sentences
from cardloom.deck.problems import Cell, Problem
from cardloom.games.kits.definitions import Definition, Library, kinds_in
from cardloom.games.kits.review import Locate, RowReading
from cardloom.games.kits.support import Support
from cardloom.sentences import CardReading, CardText, Unread, tree
from cardloom.sentences.shared_tokens import with_rows_summoned
from cardloom.table import Card

MAX_NUMBER: Final = 999_999

SENTENCE_COLUMNS: Final = ("effect", "rules", "keywords")
_KIND_WORDS: Final = {"minion": "creature", "unit": "creature", "character": "creature"}


class SheetRules(NamedTuple):
    """How one kit reads a sheet."""

    kit: tree.KitName
    support: Support
    columns: Mapping[str, str]
    """Those that it needs, each with what it holds."""
    numbers: Sequence[str] = ()
    """The columns of whole numbers."""


class ReadCards(NamedTuple):
    library: Library
    rows: tuple[RowReading, ...]
    problems: tuple[Problem, ...]


def cell_of(card: Card, column: str = "") -> Cell | None:
    return card.printed.place._replace(column=column) if card.printed else None


def sentence_cell(card: Card) -> Cell | None:
    return cell_of(card, _sentence_column(card))


def _sentence_column(card: Card) -> str:
    filled = [column for column in SENTENCE_COLUMNS if _text(card, column).strip()]
    return (filled or ["rules"])[0]


def _text(card: Card, column: str) -> str:
    value = card.cells.get(column)
    return "" if value is None else str(value)


class CardReader:
    def __init__(self, rules: SheetRules, glossary: Mapping[str, str], locate: Locate) -> None:
        self._rules, self._glossary, self._locate = rules, glossary, locate
        own_words = {words.casefold(): said.casefold() for words, said in glossary.items()}
        self._kind_words = _KIND_WORDS | own_words
        self._problems: list[Problem] = []
        self._unread: dict[str, Unread] = {}
        """By key."""

    def read(self, cards: Sequence[Card]) -> ReadCards:
        distinct = list({card.key: card for card in cards}.values())
        strays = self._check_columns(distinct)
        distinct = [card for card in distinct if card.key not in strays]
        columns = CardText._fields[1:]
        texts = [CardText(card.name, *(_text(card, c) for c in columns)) for card in distinct]
        sheet = sentences.read_cards(texts, self._rules.kit, self._glossary)
        for fault in sheet.faults:
            span = self._locate(("rules", "glossary", fault.entry))
            self._problems.append(Problem("R005", fault.message, fault.fix, span))
        readings: Sequence[CardReading] = sheet.cards
        if self._rules.support.has_creatures:
            sizes = [(_text(c, "attack").strip(), _text(c, "health").strip()) for c in distinct]
            readings = with_rows_summoned(texts, readings, sizes)
        found = [self._definition(*each) for each in zip(distinct, readings, strict=True)]
        self._leave_out_dependents(found)
        rows = [self._row(*each) for each in zip(found, readings, strict=True)]
        library = Library(found, Counter(card.key for card in cards))
        in_order = sorted(
            [*rows, *strays.values()], key=lambda row: row.cell[1:3] if row.cell else ()
        )
        problems = sorted(
            dict.fromkeys(self._problems), key=lambda p: p.cell[1:3] if p.cell else ()
        )
        return ReadCards(library, tuple(in_order), tuple(problems))

    # Columns

    def _check_columns(self, cards: Sequence[Card]) -> dict[str, RowReading]:
        """Gives, by key, the cards of sheets that are no part of the game, such as help cards."""
        lacks = {card.key: list(self._missing(card)) for card in cards}
        has_a_game = not all(lacks.values())
        strays = {}
        for card in cards:
            cell = cell_of(card)
            sheet = cell and cell._replace(row=0, source_row=0)
            for column in lacks[card.key][: 1 if has_a_game else None]:
                message = f"the {self._rules.kit} kit needs a column `{column}`"
                fix = f"add it to the sheet: it holds {self._rules.columns[column]}"
                if has_a_game:
                    meaning = f"Left out of the game: its sheet has no column `{column}`."
                    strays[card.key] = RowReading(card.name, False, meaning, cell)
                    message += ", so this sheet's cards are left out of the game"
                self._problems.append(
                    Problem("R009" if has_a_game else "R002", message, fix, cell=sheet)
                )
        return strays

    def _missing(self, card: Card) -> Iterator[str]:
        for column in self._rules.columns:
            if card.cells.keys().isdisjoint(SENTENCE_COLUMNS if column == "rules" else [column]):
                yield column

    def _numbers(self, card: Card) -> dict[str, int]:
        numbers = {}
        for column in self._rules.numbers:
            text = _text(card, column).strip()
            if text.isascii() and text.isdecimal() and len(text) <= len(str(MAX_NUMBER)):
                numbers[column] = int(text)
            elif text:
                message = f"the `{column}` of {card.name} cannot be `{text[:40]}`"
                fix = f"write a whole number from 0 to {MAX_NUMBER:,}, or leave the cell empty"
                self._problems.append(Problem("R002", message, fix, cell=cell_of(card, column)))
        return numbers

    # Sentences

    def _definition(self, card: Card, reading: CardReading) -> Definition:
        kinds = kinds_in(_text(card, "kind"))
        kinds |= {self._kind_words[kind] for kind in kinds if kind in self._kind_words}
        numbers = self._numbers(card)
        if self._rules.support.has_creatures:
            # A sheet may hold 0 for a spell's attack and health, and nothing for a cost of 0.
            numbers = {"cost": 0} | {
                name: n for name, n in numbers.items() if name == "cost" or "creature" in kinds
            }
        found = Definition(card, card.name, kinds, numbers, reading.abilities)
        for caution in reading.cautions:
            cell = cell_of(card, caution.column)
            self._problems.append(Problem(caution.code, caution.message, caution.fix, cell=cell))
        if self._rules.support.has_creatures and kinds.isdisjoint(("creature", "spell")):
            self._refuse_kind(found)
        elif reading.unread:
            self._leave_out(found, reading.unread[0])
        elif refusal := next(self._rules.support.refusals(found), ""):
            self._refuse(found, f"the {self._rules.kit} kit {refusal}")
        return found

    def _refuse(self, card: Definition, reason: str) -> None:
        self._leave_out(card, Unread(_sentence_column(card.card), "", "", reason))

    def _refuse_kind(self, card: Definition) -> None:
        reason = "the battler kit plays only cards whose `kind` has `Creature` or `Spell`"
        kind = "Creature" if _text(card.card, "health").strip() not in ("", "0") else "Spell"
        written = _text(card.card, "kind").strip()
        cure = f"write `{kind}, {written}`" if written else f"write `{kind}`"
        self._leave_out(card, Unread("kind", "", "", reason), cure)

    def _leave_out(self, card: Definition, unread: Unread, cure: str = "") -> None:
        card.left_out = unread.reason
        self._unread[card.card.key] = unread
        message = f"{card.name} is left out of the game: {unread.reason}"
        cell = cell_of(card.card, unread.column)
        self._problems.append(Problem("R001", message, cure or _cure(unread), cell=cell))

    def _leave_out_dependents(self, cards: Sequence[Definition]) -> None:
        """A card cannot make copies of one that is not in the game."""
        makers: dict[str, list[Definition]] = {}
        for card in cards:
            for node in card.nodes:
                if isinstance(node, tree.Summon) and isinstance(node.what, tree.Called):
                    makers.setdefault(node.what.name, []).append(card)
        playable = Counter(card.name for card in cards if not card.left_out)
        gone = [name for name in makers if not playable[name]]
        for name in gone:
            for card in makers.get(name, ()):
                if not card.left_out:
                    self._refuse(card, f"it needs {name}, which is not in the game")
                    playable[card.name] -= 1
                    gone += [] if playable[card.name] else [card.name]

    def _row(self, card: Definition, reading: CardReading) -> RowReading:
        if unread := self._unread.get(card.card.key):
            cell, meaning = cell_of(card.card, unread.column), f"Not read: {unread.reason}."
            return RowReading(card.name, False, meaning, cell, unread.word, unread.glossary)
        lines = [_meaning(card.abilities)]
        lines += [f"Reminder, not a rule: {each}" for each in reading.reminders]
        return RowReading(card.name, True, "\n".join(lines), sentence_cell(card.card))


@lru_cache(maxsize=4096)
def _meaning(abilities: tuple[tree.Ability, ...]) -> str:
    return sentences.meaning(abilities) if abilities else "It has no rules."


def _cure(unread: Unread) -> str:
    cures = [f"this works: `{unread.nearest}`"] if unread.nearest else []
    if unread.glossary:
        line = glossary_line(*unread.glossary)
        cures.append(f"add to `[rules.glossary]` in cardloom.toml the line `{line}`")
    return "; or ".join(cures) or "reword it, or say what it does in a column `effect`"


def glossary_line(words: str, meaning: str) -> str:
    """As `cardloom.toml` has it."""
    return " = ".join(json.dumps(each, ensure_ascii=False) for each in (words, meaning))
