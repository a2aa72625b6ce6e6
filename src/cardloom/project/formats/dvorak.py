"""A Dvorak deck: the records of a `.ddd` file, drawn by Goblin layouts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Cell, Problem, Span
from cardloom.dvorak import DvorakCard, DvorakDeck, read_deck
from cardloom.project.contents import Contents, SourceFormat
from cardloom.project.dvorak.decks import make_decks
from cardloom.project.dvorak.layout import is_shipped
from cardloom.project.dvorak.rows import column_of
from cardloom.project.sources.folder import read_script
from cardloom.project.sources.model import Sources

SHEET_NAME = "Cards"
_FIXES = {
    "P001": "shorten the text",
    "D007": "lower a `count`, or raise `cards_per_deck` in cardloom.toml",
}


class DvorakFormat(SourceFormat):
    """One instance serves one `Contents`, whose script and sheets are the first layout's."""

    has_data_files = False
    game = "dvorak"
    _decks: tuple[Deck, ...] = ()

    def prepare(self, contents: Contents, sources: Sources) -> Contents:
        guesses: list[Problem] = []

        def read_import(name: str) -> str:
            text = read_script(sources.folder, name, guesses).text
            sources.texts_read.append(name)
            return text

        self.is_blank = not sources.script.text.strip()
        self.records, found = read_deck(sources.script.text, sources.script.file, read_import)
        problems = (*sources.problems, *guesses, *found)
        if self.records is None:
            return replace(contents, problems=problems)
        made = make_decks(self.records, sources, contents.downloader)
        self.rule_book, self._decks = self.records.rules, made.decks
        problems += tuple(made.problems)
        contents = replace(contents, problems=problems, sources=made.sources, decks=made.decks)
        if not made.layouts:
            return contents
        first = made.layouts[0]
        with_layout = replace(made.sources, script=first.source)
        return replace(contents, sources=with_layout, script=first.script, sheets=first.sheets)

    def located(self, problems: Collection[Problem]) -> Iterable[Problem]:
        if self.records is None:
            return problems
        cards = [card for deck in self._decks for card in deck.cards]
        by_place: dict[object, Card] = {card.row: card for card in reversed(cards)}
        by_place |= {(card.deck, card.deck_card): card for card in cards}
        # The reader warns of faint colours, at the rule that sets them.
        faint = {_colours(problem) for problem in problems if problem.code == "V008"}
        located = []
        for problem in problems:
            if problem.code != "P007" or _colours(problem) not in faint:
                place = problem.cell.row if problem.cell else (problem.deck, problem.deck_card)
                located.append(_at_record(problem, self.records, by_place.get(place)))
        return located

    def origin(self, card: Card, column: str, span: Span | None) -> tuple[Span | None, Cell]:
        if self.records:
            span = _span_of(_record_of(card, self.records), column)
        return span, card.place._replace(sheet=SHEET_NAME, column=column)

    def sheet_name(self, deck: Deck) -> str:
        return SHEET_NAME

    def how_to_add_cards(self, contents: Contents) -> str:
        return "add a record like `lamp { parent: thing; name: Lamp }`"


def _at_record(problem: Problem, deck: DvorakDeck, card: Card | None) -> Problem:
    """Point at the `.ddd` file rather than at a row, or at a layout that is not the user's."""
    cell, ours = problem.cell, is_shipped(problem.span)
    if not cell and not ours:
        return problem
    record, column = _record_of(card, deck), cell.column if cell else ""
    if problem.code == "D007":
        record, column = max(deck.cards, key=lambda each: each.count), "count"
    if card:
        problem = replace(problem, deck=card.deck, deck_card=card.deck_card)
    fix = _FIXES.get(problem.code, problem.fix) if ours else problem.fix
    return replace(problem, span=_span_of(record, column), cell=None, fix=fix)


def _record_of(card: Card | None, deck: DvorakDeck) -> DvorakCard:
    """The pages of the rule book come from the root record."""
    return deck.cards[card.row - 1] if card and card.row <= len(deck.cards) else deck.root


def _span_of(record: DvorakCard, column: str) -> Span:
    spans = {column_of(name): span for name, span in record.places.items()}
    return spans.get(column) or record.span


def _colours(problem: Problem) -> tuple[str, ...]:
    return tuple(re.findall("#[0-9a-f]{6}", problem.message))
