"""Plans and rows to decks: rows, times loop cases, times copies."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem
from cardloom.deck.rows import Sheet
from cardloom.goblin.card_blocks import DeckPlan
from cardloom.goblin.cells import Entry, read_entries
from cardloom.goblin.groups import Group
from cardloom.goblin.identities import Identities
from cardloom.goblin.limits import MAX_EMPTY_GROUPS, deep_stack
from cardloom.goblin.script import Script


class Generated(NamedTuple):
    decks: tuple[Deck, ...]
    problems: tuple[Problem, ...]
    """Those known without evaluating a face; each card holds its own."""


def generate(script: Script, sheets: Mapping[str, Sheet], max_cards: int = 2000) -> Generated:
    """Make a deck, of at most `max_cards`, for each Card block. Faces are evaluated when read."""
    problems: list[Problem] = []
    entries: dict[str, list[Entry]] = {}
    decks = []
    cards_before = 0
    for plan in script.plans:
        sheet = script.sheets[plan.sheet]
        if plan.sheet not in entries:
            rows = read_entries(sheet, sheets[plan.sheet]) if plan.sheet in sheets else []
            problems += [problem for entry in rows for problem in entry.problems.values()]
            entries[plan.sheet] = rows
        identities = Identities(sheet.schema, entries[plan.sheet], problems)
        with deep_stack:
            groups = _groups(plan, entries[plan.sheet], cards_before, max_cards, problems)
            cards = tuple([card for group in groups for card in _cards(group, identities)])
        decks.append(Deck(plan.name.text, plan.sheet, plan.grid, cards))
        cards_before += len(cards)
    return Generated(tuple(decks), tuple(dict.fromkeys(problems)))


def _groups(
    plan: DeckPlan,
    entries: Sequence[Entry],
    cards_before: int,
    max_cards: int,
    problems: list[Problem],
) -> Iterator[Group]:
    deck, span = plan.name.text, plan.name.span
    shared: dict[Hashable, Any] = {}
    made = empty = 0
    for entry in entries:
        for cases in product(*[enum.cases for enum in plan.loops.values()]):
            loop = dict(zip(plan.loops, cases, strict=True))
            group = Group(plan, entry, loop, (made + 1, cards_before + made + 1), shared)
            fits = group.count(max_cards - made)
            if group.copies:
                made += group.copies
                problems += group.count_problems
                yield group
            else:
                empty += 1
            if not fits:
                message = f"`{deck}` has more than {max_cards:,} cards; the rest are left out"
                fix = "check its `count` and loops, or raise `cards_per_deck` in cardloom.toml"
            elif empty > MAX_EMPTY_GROUPS:
                message = f"`{deck}` has over {MAX_EMPTY_GROUPS:,} combinations with a count of 0"
                fix = "use fewer loops"
            else:
                continue
            problems.append(Problem("D007", message, fix, span, deck=deck))
            return


def _cards(group: Group, identities: Identities) -> list[Card]:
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
        )
        for index in range(group.copies)
    ]
