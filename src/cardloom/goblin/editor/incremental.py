"""Evaluates one card again after an edit, without generating its whole deck."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from cardloom.deck.cards import Card
from cardloom.goblin.check.cells import read_entries
from cardloom.goblin.eval.runtime import Budget
from cardloom.goblin.generate.copies import CopyGroup
from cardloom.goblin.generate.other_rows import RowIndex
from cardloom.goblin.limits import deep_stack


def reevaluate(card: Card, rows: RowIndex) -> Card | None:
    """The card with its faces after the edit, assuming that it keeps its row and position.

    None if the edit has removed it. If the script `reads_decks`, `generate` must fill `rows` first.
    """
    group = copies_of(card, rows)
    if group is None:
        return None
    evaluate = partial(group.outcome, card.copy - 1)
    return replace(card, grid=group.plan.grid, cut=group.plan.cut, evaluate=evaluate)


def copies_of(card: Card, rows: RowIndex) -> CopyGroup | None:
    script, sheets = rows.script, rows.sheets
    plan = next((plan for plan in script.plans if plan.name.text == card.deck), None)
    if plan is None or plan.sheet not in sheets or plan.loops.keys() != card.loop.keys():
        return None
    if any(case not in plan.loops[name].cases for name, case in card.loop.items()):
        return None
    sheet = sheets[plan.sheet]
    one_row = replace(sheet, rows=sheet.rows[card.row - 1 : card.row])
    entries = read_entries(script.sheets[plan.sheet], one_row)
    if not entries:
        return None
    entry = entries[0]._replace(record=entries[0].record._replace(number=card.row))
    index = card.copy - 1
    first = card.deck_card - index, card.project_card - index
    group = CopyGroup(plan, entry, dict(card.loop), first, {}, Budget(), rows)
    with deep_stack:
        group.count(card.copy)
    return group if group.copies >= card.copy else None
