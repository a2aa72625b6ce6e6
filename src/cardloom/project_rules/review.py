"""A project's kit, with how it understands each row and all that is wrong."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from cardloom.deck.problems import Cell, Problem, ProblemError, Span, counted, has_errors
from cardloom.games.kits import Kit
from cardloom.games.kits.review import RowReading
from cardloom.project.contents import Contents
from cardloom.project.settings.toml_source import locate
from cardloom.project.sources.deck_lists import DeckLists, read_deck_lists
from cardloom.project_rules.columns import (
    Columns,
    as_written,
    find_columns,
    piece_sheets,
    unread_copies,
    unread_points,
    with_kit_cells,
)
from cardloom.project_rules.settings import KitSettings, find_kit, kit_options, read_glossary
from cardloom.table import Game

_MAX_NAMED = 5


@dataclass(frozen=True)
class ProjectRules:
    contents: Contents
    """Its cards have their cells under the kit's names too."""
    problems: tuple[Problem, ...]
    """Those of the rules alone, less the ignored ones."""
    settings: KitSettings
    game: type[Kit] | None = None
    """None if `[rules]` names no kit that exists."""
    rows: tuple[RowReading, ...] = ()
    """One for each row, in the order of the sheets. Tokens and boards have none."""
    columns: Mapping[str, Columns] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.game.kit if self.game else ""

    @cached_property
    def played_sheets(self) -> set[str]:
        """Those with a card in the game, unlike a sheet of tokens or of help cards."""
        return {row.cell.sheet for row in self.rows if row.read and row.cell}

    @cached_property
    def unread(self) -> dict[Cell | None, RowReading]:
        """The rows that have an R001, by its cell."""
        return {row.cell: row for row in self.rows if not row.read and row.cell and row.cell.column}

    @cached_property
    def left_out(self) -> dict[tuple[str, str], Problem]:
        """The R001 of each unread card, by its deck and key. `ignore` hides none of these."""
        rows = {
            (cell.sheet, cell.row): Problem("R001", row.meaning, cell=cell)
            for cell, row in self.unread.items()
            if cell
        }
        found = ((card, rows.get((card.place.sheet, card.row))) for card in self.contents.cards)
        return {(card.deck, card.key): problem for card, problem in found if problem}

    @property
    def summary(self) -> str:
        read, kit = sum(row.read for row in self.rows), self.name
        if read == len(self.rows):
            return f"The {kit} kit reads {'all ' if read > 1 else ''}{counted(read, 'card')}"
        return f"The {kit} kit reads {read:,} of {counted(len(self.rows), 'card')}"

    def grouped(self, problems: Iterable[Problem]) -> list[Problem]:
        """For a screen: the cards that stop at one word as one R001, with the glossary line."""
        groups: dict[object, list[Problem]] = {}
        for problem in problems:
            row = self.unread.get(problem.cell) if problem.code == "R001" else None
            cause = row.word.casefold() if row and row.word else problem
            groups.setdefault(cause, []).append(problem)
        return [self._merged(group) for group in groups.values()]

    def _merged(self, group: list[Problem]) -> Problem:
        first = group[0]
        if len(group) == 1:
            return first
        rows = [self.unread[each.cell] for each in group[1:]]
        names = [f"{row.name} (row {row.cell.source_row})" for row in rows if row.cell]
        listed = ", ".join(names[:_MAX_NAMED]) + (", ..." if len(names) > _MAX_NAMED else "")
        others = f"the same word stops {counted(len(rows), 'more card')}: {listed}"
        return replace(first, message=f"{first.message}; {others}", cards=len(group))


def review_rules(contents: Contents, written: type[Game] | None) -> ProjectRules | None:
    try:
        kit = find_kit(contents, written)
    except ProblemError as error:
        return ProjectRules(contents, (error.problem,), KitSettings(contents.title))
    if kit is None:
        return None
    columns = find_columns(contents, kit)
    contents = with_kit_cells(contents, columns)
    glossary, problems = read_glossary(contents)
    lists = _deck_lists(contents, kit)
    settings = KitSettings(contents.title, kit_options(contents, kit), glossary, lists.lists)
    game = settings.applied_to(kit)
    found = game.review(contents.cards, partial(_locate, contents, lists))
    problems += [
        *lists.problems,
        *unread_copies(contents),
        *(replace(each, cell=as_written(each.cell, columns)) for each in found.problems),
        *(unread_points(contents, columns) if kit.kit != "battler" else ()),
    ]
    if not contents.cards and has_errors(contents.problems):
        # With no cards to look at, all else would only follow from that error.
        problems = [each for each in problems if each.code in ("F003", "R005")]
    pieces = piece_sheets(contents, columns)
    problems = [p for p in problems if not (p.code == "R009" and p.cell and p.cell.sheet in pieces)]
    shown = tuple(each for each in problems if each.code not in contents.settings.ignore)
    rows = [row._replace(cell=as_written(row.cell, columns)) for row in found.rows]
    of_cards = (r for r in _every_row(contents, rows) if not (r.cell and r.cell.sheet in pieces))
    return ProjectRules(contents, shown, settings, game, tuple(of_cards), columns)


def _deck_lists(contents: Contents, kit: type[Kit]) -> DeckLists:
    if not contents.sources or kit.kit != "battler":
        return DeckLists({}, [], {})
    return read_deck_lists(contents.sources.folder, (card.name for card in contents.cards))


def _locate(contents: Contents, lists: DeckLists, path: tuple[str, ...]) -> Span | None:
    if path[0] == "decks":
        return lists.lines.get((path[1], path[2])) or lists.lines.get((path[1], ""))
    written = {key.replace("-", "_"): key for key in contents.settings.rules}
    keys = (path[0], *(written.get(key, key) for key in path[1:2]), *path[2:])
    return locate(contents.settings.text, keys)


def _every_row(contents: Contents, readings: Iterable[RowReading]) -> Iterator[RowReading]:
    """The kit's readings, and one for each row that gave it no card."""
    by_row = {(row.cell.sheet, row.cell.row): row for row in readings if row.cell}
    spoiled = {(c.place.sheet, c.row): c for c in contents.cards if c.error}
    for name, sheet in contents.card_sheets.items():
        for number, row in enumerate(sheet.rows, 1):
            place = Cell(sheet.file, name, number, row.source_row)
            if reading := by_row.get((name, number)):
                yield reading
            elif card := spoiled.get((name, number)):
                meaning = f"Left out of the game for an error: {', '.join(card.error)}."
                yield RowReading(card.name, False, meaning, place)
            elif contents.cards and (title := next(filter(str.strip, row.cells.values()), "")):
                yield RowReading(title, False, "Left out of the game: it has no copies.", place)
