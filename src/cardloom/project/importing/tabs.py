"""Which of a workbook's tables hold cards."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardloom.project.importing.plan import ImportedDeck
from cardloom.project.importing.tables import is_number
from cardloom.project.importing.vocabulary import names_a_total, names_other_tab
from cardloom.sheets.names import quote

_VERSIONED = re.compile(r"(?i)\d\.\d|\bv ?\d|\(\d+\)|\b(copy|version|old|backup|draft)\b")
_CALCULATED = re.compile(r"-?\d*[.,]\d\d+|-?[\d.,]+ ?%")


def why_not_cards(plan: ImportedDeck, plans: Sequence[ImportedDeck]) -> str:
    """Empty if the table seems to hold cards. `plans` are those of the whole workbook."""
    title, fields = plan.title, plan.fields
    if names_other_tab(plan.tab):
        return "its name suggests notes or figures"
    names = set(title.values if title else ())
    for other in plans[: plans.index(plan)]:
        if _is_version_of(plan, other) and not names_other_tab(other.tab):
            return f"another version of {quote(other.tab)}"
    is_named = title is not None and title.role == "title"
    if len(fields) == 1 and not (is_named or fields[0].is_prose or plan.art):
        return "a list of words"
    if plan.art or (plan.rules and plan.rules.role == "rules" and plan.region.header >= 0):
        return ""
    for other in plans[: plans.index(plan)]:
        if _annotates(plan, other) and not names_other_tab(other.tab):
            return f"more about the cards of {quote(other.tab)}"
    cells = [text for each in fields for text in each.values]
    rest = [text for each in fields if each is not title for text in each.values]
    if sum(bool(_CALCULATED.fullmatch(text)) for text in cells) > len(cells) / (
        4 if is_named else 8
    ):
        return "mostly calculations"
    if rest and all(is_number(text) for text in rest) and not is_named:
        counted = (set(f.values) for each in plans if each is not plan for f in each.fields)
        is_tally = names and any(len(names & values) > len(names) / 2 for values in counted)
        if is_tally or any(names_a_total(name, exactly=False) for name in names):
            return "figures about the cards"
    if is_named or (title and plan.copies) or (plan.rules and len(plan.cards) > 2):
        return ""
    if not title or plan.region.header < 0 or len(names) < len(plan.cards) / 2:
        return "no column of names or rules"
    return "" if all(each.title for each in fields if len(each.cells) > 1) else "not one table"


def _is_version_of(plan: ImportedDeck, other: ImportedDeck) -> bool:
    """Two decks may share cards, so the tabs' names must also speak of versions."""
    if plan.tab == other.tab or not (plan.title and other.title):
        return False
    ours, theirs = (re.findall(r"\d+(?:\.\d+)+", each.tab) for each in (plan, other))
    if ours and theirs and ours != theirs:
        return _overlap(*({field.title for field in each.fields} for each in (plan, other)))
    is_versioned = _VERSIONED.search(f"{plan.tab} {other.tab}") is not None
    return is_versioned and _overlap(set(plan.title.values), set(other.title.values))


def _annotates(plan: ImportedDeck, other: ImportedDeck) -> bool:
    """It lists the other tab's cards again, under other headings."""
    if plan.tab == other.tab or plan.copies or not (plan.title and other.title):
        return False
    ours, theirs = ({field.title for field in each.fields} for each in (plan, other))
    names = set(plan.title.values)
    return len(names) > 2 and names <= set(other.title.values) and len(ours & theirs) < 2


def _overlap(some: set[str], others: set[str]) -> bool:
    return len(some & others) > max(len(some), len(others)) / 2
