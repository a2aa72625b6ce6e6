"""Draws a token, which has no row, with the template of the deck's own creatures."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.rows import SheetRow
from cardloom.goblin.check.cells import read_entries
from cardloom.goblin.eval.runtime import Budget
from cardloom.goblin.generate.copies import CopyGroup
from cardloom.goblin.generate.other_rows import RowIndex
from cardloom.project_rules.review import ProjectRules
from cardloom.table import Card


def printed_token(rules: ProjectRules, token: Card) -> PrintedCard | None:
    """None if the template cannot draw it."""
    contents = rules.contents
    creatures = (c for c in contents.cards if c.cells.get("health") and not c.error)
    model = min(creatures, key=lambda card: card.project_card, default=None)
    if model is None or contents.script is None or "health" not in token.cells:
        return None
    plan = next(each for each in contents.script.plans if each.name.text == model.deck)
    sheet, schema = contents.sheets[plan.sheet], contents.script.sheets[plan.sheet]
    own = _cells(rules, plan.sheet, token)
    # A column that is not text, such as a rarity, may be one that the template cannot do without.
    needed = [c.name for c in schema.schema.columns if c.type != "text" and not c.has_default]
    borrowed = {name: sheet.rows[model.row - 1].cells.get(name, "") for name in needed}
    kind = {name: borrowed[name] for name in rules.columns[plan.sheet]["kind"] if name in borrowed}
    others = RowIndex(contents.script, contents.sheets)
    others.totals.update((deck.name, len(deck.cards)) for deck in contents.decks)
    for cells in (own, borrowed | own | kind):
        (entry,) = read_entries(schema, replace(sheet, rows=(SheetRow(cells, 0, edited=True),)))
        group = CopyGroup(plan, entry, dict(model.loop), (1, 1), {}, Budget(1), others)
        card = replace(
            model, name=token.name, cells=entry.cells, evaluate=partial(group.outcome, 0)
        )
        if not card.error:
            return card
    return None


def _cells(rules: ProjectRules, sheet: str, token: Card) -> dict[str, str]:
    """Under the project's own names for its columns."""
    columns = rules.columns[sheet]
    given = {"name": token.name, **{name: str(value) for name, value in token.cells.items()}}
    if "keywords" not in columns:
        given["rules"] = given["keywords"]
    return {columns[name][0]: text for name, text in given.items() if name in columns}
