"""Plans and rows to decks: rows, times loop cases, times copies."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, Span
from cardloom.deck.rows import Sheet
from cardloom.goblin.check.card_blocks import DeckPlan
from cardloom.goblin.check.cells import UsedRow
from cardloom.goblin.check.script import Script
from cardloom.goblin.eval.runtime import Budget
from cardloom.goblin.generate.copies import CopyGroup
from cardloom.goblin.generate.identities import Identities, RowTitles
from cardloom.goblin.generate.other_rows import DrawFace, RowIndex
from cardloom.goblin.limits import MAX_DECK_CARDS, MAX_EMPTY_GROUPS, MAX_PROJECT_CARDS, deep_stack


class Generated(NamedTuple):
    decks: tuple[Deck, ...]
    problems: tuple[Problem, ...]
    """Those known without evaluating a face; each card holds its own."""


def generate(
    script: Script,
    sheets: Mapping[str, Sheet],
    max_cards: int = MAX_DECK_CARDS,
    index: RowIndex | None = None,
) -> Generated:
    """Make a deck, of at most `max_cards`, for each Card block. Faces are evaluated when read.

    Past a limit on all decks together there are none, as drawing so many would take minutes.
    """
    problems: list[Problem] = []
    index = index or RowIndex(script, sheets)
    # Sheets that make no cards; a bad cell of the others is reported beside its deck's problems.
    for name in (
        sorted(sheets.keys() - {plan.sheet for plan in script.plans}) if script.plans else ()
    ):
        problems += [problem for row in index.entries(name) for problem in row.problems.values()]
    titles: dict[str, RowTitles] = {}
    decks = []
    expander = _RowExpander(max_cards, index, problems)
    for plan in script.plans:
        entries = index.entries(plan.sheet)
        if plan.sheet not in titles:
            titles[plan.sheet] = RowTitles(script.sheets[plan.sheet].schema, entries, script.names)
            problems += [problem for entry in entries for problem in entry.problems.values()]
        identities = Identities(titles[plan.sheet], problems)
        faces: dict[str, DrawFace] = {}
        cards: list[Card] = []
        panels: dict[str, Callable[[float, float], Card]] = {}
        with deep_stack:
            for group in expander.groups(plan, entries):
                cards += _cards(group, identities)
                faces[cards[-1].key] = group.shown_face
                panels = panels or {
                    name: partial(_box_panel, planned, cards[0], group, index)
                    for name, planned in plan.box_panels.items()
                }
        if expander.is_over_project_limit:
            return Generated((), tuple(dict.fromkeys(problems)))
        index.add_deck(plan.name.text, plan.grid, plan.cut, len(cards), faces)
        decks.append(Deck(plan.name.text, plan.sheet, plan.grid, tuple(cards), plan.cut, panels))
    return Generated(tuple(decks), tuple(dict.fromkeys(problems)))


class _RowExpander:
    """Expands rows into groups of copies, deck by deck, within the limits on cards."""

    def __init__(self, max_cards: int, index: RowIndex, problems: list[Problem]) -> None:
        self._max_cards, self._index, self._problems = max_cards, index, problems
        self._budget = Budget(max_cards)
        self._cards = self._empty_groups = 0
        self.is_over_project_limit = False

    def groups(self, plan: DeckPlan, entries: Sequence[UsedRow]) -> Iterator[CopyGroup]:
        deck, span = plan.name.text, plan.name.span
        interned: dict[Hashable, Any] = {}
        made = 0
        for entry in entries:
            for cases in product(*[enum.cases for enum in plan.loops.values()]):
                loop = dict(zip(plan.loops, cases, strict=True))
                group = CopyGroup(
                    plan,
                    entry,
                    loop,
                    (made + 1, self._cards + 1),
                    interned,
                    self._budget,
                    self._index,
                )
                fits = group.count(min(self._max_cards - made, MAX_PROJECT_CARDS - self._cards))
                if group.copies:
                    made += group.copies
                    self._cards += group.copies
                    self._problems += group.count_problems
                    yield group
                else:
                    self._empty_groups += 1
                if not fits or self._empty_groups > MAX_EMPTY_GROUPS:
                    self._report_limit(deck, span)
                    return

    def _report_limit(self, deck: str, span: Span) -> None:
        if self._empty_groups > MAX_EMPTY_GROUPS:
            self.is_over_project_limit = True
            message = f"over {MAX_EMPTY_GROUPS:,} combinations have a count of 0"
            fix = "use fewer loops"
        elif self._cards == MAX_PROJECT_CARDS:
            self.is_over_project_limit = True
            message = f"the decks have more than {MAX_PROJECT_CARDS:,} cards"
            fix = "check each `count` and loop, or split the project"
        else:
            message = f"`{deck}` has more than {self._max_cards:,} cards; the rest are left out"
            fix = "check its `count` and loops, or raise `cards_per_deck` in cardloom.toml"
        self._problems.append(Problem("D007", message, fix, span, deck=deck))


def _box_panel(
    planned: Callable[[float, float], DeckPlan],
    first: Card,
    group: CopyGroup,
    index: RowIndex,
    width: float,
    height: float,
) -> Card:
    """A panel reads the cells of the deck's first card."""
    with deep_stack:
        plan = planned(width, height)
    panel = CopyGroup(plan, group.entry, group.loop, (1, first.project_card), {}, Budget(), index)
    return replace(first, grid=plan.grid, cut=None, evaluate=partial(panel.outcome, 0))


def _cards(group: CopyGroup, identities: Identities) -> list[Card]:
    key, name = identities.key(group), identities.name(group)
    return [
        Card(
            deck=group.plan.name.text,
            grid=group.plan.grid,
            key=key,
            name=name,
            place=group.entry.place,
            copy=index + 1,
            deck_card=group.deck_card + index,
            project_card=group.project_card + index,
            loop=group.loop,
            cells=group.entry.cells,
            evaluate=partial(group.outcome, index),
            translated_at=group.entry.translated_at,
            cut=group.plan.cut,
        )
        for index in range(group.copies)
    ]
