"""What import found in a spreadsheet, and what it left out, in sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from cardloom.deck.problems import counted
from cardloom.project.importing.fields import ImportedColumn, copies_in
from cardloom.project.importing.layout import DraftLayout
from cardloom.project.importing.vocabulary import is_usual_heading, may_name_copies
from cardloom.sheets.names import column_letters, quote, quote_all

_T = TypeVar("_T")
_MAX_LISTED = 30


def describe_deck(draft: DraftLayout, *, is_size_chosen: bool) -> Iterator[str]:
    """A line for the deck, and then indented lines of detail."""
    plan = draft.plan
    copies = sum(map(plan.copies_of, plan.cards))
    found = counted(len(plan.cards), "card") + (f", {copies:,} with copies" if plan.copies else "")
    where = f"Tab {quote(plan.tab)}" if plan.tab else plan.file
    yield f"{where}: {found}, from {_rows(plan.cards)}"
    yield from (f"  {line}" for line in _details(draft))
    if draft.size != "poker" and not is_size_chosen:
        yield f"  Size: {draft.size}, as the longest text would not fit a poker card"


def _details(draft: DraftLayout) -> Iterator[str]:
    plan = draft.plan
    header, title, copies, art = plan.region.header, plan.title, plan.copies, plan.art
    titles = quote_all(each.title for each in plan.fields if each.title)
    yield f"Header: row {header + 1} ({titles})" if header >= 0 else "Header: none"
    roles = {"Title": title, "Rules": plan.rules, "Copies": copies, "Art": art and art.field}
    yield ". ".join(f"{role}: {each or 'none'}" for role, each in roles.items())
    others = [each for each in plan.fields if each not in (*roles.values(), *draft.unprinted)]
    if others:
        yield f"Also on the card: {_columns(others)}"
    if not copies and (counts := [each for each in others if _may_be_copies(each, plan.fields)]):
        yield f"One of each card. If {_columns(counts[:1])} says how many, give it to --copies"
    for reason, fields in _by_reason(draft.unprinted):
        yield f"Not on the card ({reason}): {_columns(fields)}"
    for reason, fields in _by_reason(plan.other_fields):
        yield f"Left out ({reason}): {_columns(fields)}"
    for reason, rows in _by_reason(dict(sorted(plan.other_rows.items()))):
        texts = (next(filter(str.strip, plan.grid.rows[row])) for row in rows[:3])
        more = ", …" if len(rows) > 3 else ""
        yield f"Left out ({reason}): {_rows(rows)} ({quote_all(texts)}{more})"
    if title and len(plan.fields) > 2:
        rest = [each for each in plan.fields if each is not title]
        if bare := [row for row in plan.cards if not any(row in each.cells for each in rest)]:
            yield f"Kept, with only a title: {_rows(bare)}"
    if title and (untitled := [row for row in plan.cards if row not in title.cells]):
        yield f"Kept, with no title: {_rows(untitled)}"
    if unprinted := [row for row in plan.cards if not plan.copies_of(row)]:
        yield f"Not printed (0 copies): {_rows(unprinted)}"
    if copies and (odd := [row for row, cell in copies.cells.items() if copies_in(cell) is None]):
        yield f"One copy, as {copies} is no whole number: {_rows(odd)}"
    if art and art.similar:
        yield f"Pictures found by a similar name: {quote_all(art.similar)}"
    if art and art.missing:
        yield f"Pictures not found: {quote_all(art.missing)}"
    first = plan.fields[0]
    headings = [text for text in first.values if is_usual_heading(text)]
    if len(headings) > max(1, len(first.values) / 2) and not any(
        each.role for each in plan.fields[1:]
    ):
        yield f"{quote_all(headings)} look like headings: if cards are columns, transpose the sheet"


def _by_reason(reasons: Mapping[_T, str]) -> Iterable[tuple[str, list[_T]]]:
    groups: dict[str, list[_T]] = {}
    for thing, reason in reasons.items():
        groups.setdefault(reason, []).append(thing)
    return groups.items()


def _may_be_copies(column: ImportedColumn, columns: list[ImportedColumn]) -> bool:
    repeats = column.is_counts and len(set(column.values)) < len(column.values)
    is_likely = may_name_copies(column.title) if column.title else column is columns[0]
    return column.role == "copies" or (repeats and is_likely)


def _columns(columns: list[ImportedColumn]) -> str:
    """By heading, and then those with none by letter."""
    places = [each.place for each in columns if not each.title]
    lettered = [_ranges("column", places, column_letters)] if places else []
    return ", ".join([*(str(each) for each in columns if each.title), *lettered])


def _rows(indexes: list[int]) -> str:
    return _ranges("row", indexes, lambda index: str(index + 1))


def _ranges(noun: str, indexes: list[int], name: Callable[[int], str]) -> str:
    """`rows 2-5, 9`, as the spreadsheet names them."""
    runs = groupby(enumerate(sorted(indexes)), lambda pair: pair[1] - pair[0])
    spans = [[name(index) for _, index in run] for _, run in runs]
    texts = [f"{span[0]}-{span[-1]}" if len(span) > 1 else span[0] for span in spans]
    if len(texts) > _MAX_LISTED:
        texts[_MAX_LISTED - 1 : -1] = ["…"]
    return f"{noun}{'s' if len(indexes) > 1 else ''} {', '.join(texts)}"
