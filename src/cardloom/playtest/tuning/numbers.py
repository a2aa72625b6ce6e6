"""The numbers of a card that can be edited: whole cells, and those within its sentences."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from cardloom.catalog import Entry
from cardloom.deck.problems import Cell
from cardloom.playtest.match import Matchup
from cardloom.playtest.takes import cost_column
from cardloom.project.cell_edits import CellEdit, cell_text, label_of, with_edits
from cardloom.project.loading import with_variants
from cardloom.table import Card

_WORDS: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MARKER: Final = r"\{[^{}]*\}"
_NUMBER: Final = re.compile(rf"{_MARKER}|(\d+|\b(?:{'|'.join(_WORDS[1:])})\b)", re.I | re.A)
_NEXT_WORD: Final = re.compile(rf"(?:{_MARKER})* (?:{_MARKER})*(?:more |extra )?([A-Za-z]+)")
_COUNTED: Final = frozenset({"card", "coin", "point", "action", "buy", "creature", "time"})


class CardNumber(NamedTuple):
    key: str
    name: str
    cell: Cell
    text: str
    """All of the cell."""
    label: str
    value: int
    spans: tuple[tuple[int, int], ...] = ()
    """Where it stands in a sentence. Several, as in `1, 4, 9 points`, grow and shrink together."""
    is_cost: bool = False

    @property
    def unit(self) -> str:
        """Its column or, in a sentence, the word that follows it."""
        if not self.spans:
            return self.cell.column
        found = _NEXT_WORD.match(self.text, self.spans[-1][1])
        return found[1].lower().removesuffix("s") if found else ""

    def edit(self, value: int) -> CellEdit:
        text = self.text if self.spans else str(value)
        for start, end in reversed(self.spans):
            old = text[start:end]
            is_scaled = len(self.spans) > 1 and self.value != 0
            new = round(_read(old) * value / self.value) if is_scaled else value
            tail = text[end:]
            if self.unit in _COUNTED and (word := _NEXT_WORD.match(tail)):
                noun = word[1].removesuffix("s") + ("" if new == 1 else "s")
                tail = tail[: word.start(1)] + noun + tail[word.end(1) :]
            text = text[:start] + _spelled(new, old) + tail
        return CellEdit(self.cell, self.name, self.text, text, self.label)


def _read(text: str) -> int:
    return int(text) if text.isdigit() else _WORDS.index(text.lower()) + 1


def _spelled(value: int, like: str) -> str:
    if like.isdigit() or not 1 <= value <= len(_WORDS):
        return str(value)
    return _WORDS[value - 1].title() if like.istitle() else _WORDS[value - 1]


def numbers_of(entry: Entry, card: Card) -> Iterator[CardNumber]:
    """In the order of its columns. Only a kit reads sentences, so only there do theirs count."""
    printed, project = card.printed, entry.project
    if not (printed and project and printed.place.sheet in project.sheets):
        return
    row = project.sheets[printed.place.sheet].rows[printed.row - 1]
    written = entry.kit.columns.get(printed.place.sheet, {}) if entry.kit else {}
    cells = {written.get(column, [column])[0]: value for column, value in card.cells.items()}
    cost = cost_column(card) or ""
    for column, value in cells.items():
        if type(value) is int and (column in row.cells or column in row.spare or column in written):
            cell, is_cost = printed.place._replace(column=column), written.get(cost, [cost])[0]
            text = cell_text(row, column)
            yield CardNumber(
                card.key, card.name, cell, text, label_of(row), value, (), column == is_cost
            )
    read = ["effect"] if str(card.cells.get("effect") or "").strip() else ["keywords", "rules"]
    for column in (written[each][0] for each in read if each in written):
        cell, text = printed.place._replace(column=column), cell_text(row, column)
        for found in _NUMBER.finditer(text):
            if found[1] and len(found[1]) < 10:
                yield CardNumber(
                    card.key, card.name, cell, text, label_of(row), _read(found[1]), (found.span(),)
                )


def cells_repeating(entry: Entry, edited: Collection[Cell]) -> list[Cell]:
    """Cells that say in other words what `edited` do: translations, and the text of an `effect`."""
    project = entry.project
    if not (project and edited):
        return []
    printed = []
    for cell in edited:
        columns = entry.kit.columns.get(cell.sheet, {}) if entry.kit else {}
        if cell.column in columns.get("effect", ()) and "rules" in columns:
            text = cell._replace(column=columns["rules"][0])
            if cell_text(project.sheets[cell.sheet].rows[cell.row - 1], text.column):
                printed.append(text)
    variants = [project.variant._replace(language=each) for each in project.translations]
    translated = [
        translation
        for other in with_variants(project, variants)
        for card in other.cards
        for column, translation in card.translated_at.items()
        if card.place._replace(column=column) in (*edited, *printed)
    ]
    return list(dict.fromkeys([*printed, *translated]))


def with_lists_joined(numbers: Sequence[CardNumber]) -> list[CardNumber]:
    joined: list[CardNumber] = []
    for each in numbers:
        last = joined[-1] if joined and joined[-1].spans and joined[-1].cell == each.cell else None
        if last and each.text[last.spans[-1][1] : each.spans[0][0]] == ", ":
            joined[-1] = last._replace(
                value=max(last.value, each.value), spans=last.spans + each.spans
            )
        else:
            joined.append(each)
    return joined


def edited_entry(entry: Entry, edits: Sequence[CellEdit]) -> Entry:
    """Raises ValueError if the edits take a card out of the game."""
    if not edits:
        return entry
    assert entry.project
    edited = entry.with_project(with_edits(entry.project, edits))
    lost = {card.key for card in entry.cards} - {card.key for card in edited.cards}
    unread = len(edited.kit.unread) > len(entry.kit.unread) if edited.kit and entry.kit else False
    if lost or unread:
        last = edits[-1]
        raise ValueError(
            f"with `{last.after}` as its {last.cell.column}, {last.name} cannot be played"
        )
    return edited


def rematched(match: Matchup, entry: Entry) -> Matchup:
    return replace(match, cards=Matchup.of(entry, match.players).cards)
