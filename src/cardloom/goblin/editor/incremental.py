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

    None if the edit has removed it. Not for a script that `reads_decks`.
    """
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
    if group.copies < card.copy:
        return None
    return replace(card, grid=plan.grid, cut=plan.cut, evaluate=partial(group.outcome, index))
