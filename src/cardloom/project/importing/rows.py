"""Which rows under a header are not cards, and why."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from statistics import median

from cardloom.project.importing.fields import ImportedColumn, copies_in, find_rules
from cardloom.project.importing.tables import Rows, is_number, is_sentence, repeats_header
from cardloom.project.importing.vocabulary import names_a_total

_DECIMAL = re.compile(r"-?\d{1,15}(\.\d+)?")
_PUNCTUATION = re.compile(r"[-–—=_*.?$€£%()/ ]+")
_TYPE_NAME = re.compile("(?i)str(ing)?|text|int(eger)?|number|float|bool(ean)?|enum")
_DECORATED = re.compile(r"(#+ |//|[-=*_~—]{2}|\[.*\]$|.*:$|.*[-=*—]{2}$)")


def other_rows(
    body: Rows,
    titles: dict[int, str],
    fields: Sequence[ImportedColumn],
    title: ImportedColumn | None,
) -> dict[int, str]:
    """The reason for each row to leave out. In doubt a row stays: a spare card is easily seen."""
    rules = find_rules([each for each in fields if each is not title])
    reasons = {n: "the header again" for n, row in body.items() if repeats_header(row, titles)}

    def rest() -> Rows:
        return {index: row for index, row in body.items() if index not in reasons}

    if len(rows := rest()) > 1:
        reasons |= dict.fromkeys(_totals(rows, fields, title), "totals")
        reasons |= {min(rows): "more headings"} if _starts_with_headings(rows, fields) else {}
        reasons |= dict.fromkeys(_labels(rest(), fields, title, rules), "a heading or note")
        reasons |= dict(_untitled(rest(), fields, title, rules)) if title else {}
    return reasons


def _starts_with_headings(rows: Rows, fields: Sequence[ImportedColumn]) -> bool:
    """A second row of headings gives types, or has words above every column of numbers."""
    first = rows[min(rows)]
    numeric = [f.place for f in fields if sum(map(is_number, f.values)) > 0.75 * len(rows)]
    has_words = [re.fullmatch(r"\D{3,}", first.get(place, "")) for place in numeric]
    has_types = [_TYPE_NAME.fullmatch(text) for text in first.values()]
    return any(len(found) > 1 and all(found) for found in (has_words, has_types))


def _untitled(
    rows: Rows,
    fields: Sequence[ImportedColumn],
    title: ImportedColumn,
    rules: ImportedColumn | None,
) -> Iterator[tuple[int, str]]:
    """Rows made ready for cards to come: a number, a formula's result, an unticked box."""
    copies = {each.place for each in fields if each.role == "copies"}
    usual = median([len(row) for row in rows.values() if title.place in row] or [0])
    for index, row in rows.items():
        has_rules = rules and not _PUNCTUATION.fullmatch(row.get(rules.place, "-"))
        if title.place in row or has_rules:
            continue
        words = [text for text in row.values() if re.search(r"[^\W\d]", text) and text != "FALSE"]
        is_sparse = not words and len(row) < usual - 1 and copies.isdisjoint(row)
        if len(words) == 1 and names_a_total(words[0], exactly=False):
            yield index, "totals"
        elif is_sparse or len(row) == 1 < usual or _PUNCTUATION.fullmatch("".join(row.values())):
            yield index, "no title or rules"


def _totals(
    rows: Rows, fields: Sequence[ImportedColumn], title: ImportedColumn | None
) -> list[int]:
    """Rows of numbers under a label such as `Total`, or that add up the rows above."""
    sums = dict.fromkeys((each.place for each in fields), 0.0)
    last = max(rows)
    # Where cards have more words than their name, a row with only a label stands out.
    is_wordy = any(f.is_words and f is not title and len(f.cells) >= len(rows) / 2 for f in fields)
    wordy = (n for n, row in rows.items() if sum(not is_number(t) for t in row.values()) > 1)
    last_wordy = max(wordy, default=last)
    totals: list[int] = []
    for count, (index, row) in enumerate(rows.items()):
        numbers = {place: float(text) for place, text in row.items() if _DECIMAL.fullmatch(text)}
        words = [text for text in row.values() if not is_number(text) and len(text) > 1]
        sums_up = sum(value != 0 and math.isclose(value, sums[n]) for n, value in numbers.items())
        adds_up = count > 1 and sums_up > len(numbers) / 2
        if not words:
            # A sum may be stale, or of some rows only, and still dwarf every card's copies.
            may_be = index == last and count > 2 and len(row) < len(fields)
            is_total = may_be and (
                adds_up or (len(row) > 1 and any(_has_most_copies(f, index) for f in fields))
            )
        elif len(row) == len(words) and index != last:
            is_total = False
        elif is_wordy and totals and totals[-1] > last_wordy and numbers:
            is_total = True
        elif adds_up and index == last:
            is_total = names_a_total(words[0], exactly=len(words) > 1)
        else:
            # `Count` with only a cost may be a vampire.
            is_total = is_wordy or words[0].lower() != "count"
            is_total &= all(names_a_total(w, exactly=not (adds_up and is_wordy)) for w in words)
        if is_total and count:
            totals.append(index)
        else:
            sums |= {place: sums[place] + value for place, value in numbers.items()}
    return totals


def _has_most_copies(column: ImportedColumn, row: int) -> bool:
    if column.role != "copies" or row not in column.cells:
        return False
    counts = {index: copies_in(cell) or 0 for index, cell in column.cells.items()}
    return counts.pop(row) > 2 * max(counts.values(), default=1)


def _labels(
    rows: Rows,
    fields: Sequence[ImportedColumn],
    title: ImportedColumn | None,
    rules: ImportedColumn | None,
) -> list[int]:
    """The rows of one cell that head a section or remark on the table, and name no card."""
    lone = {index: next(iter(row.items())) for index, row in rows.items() if len(row) == 1}
    full = [index for index in rows if index not in lone]
    if not full:
        return []
    names = [text for n, text in title.cells.items() if n not in lone] if title else []
    kinds = {text.casefold() for f in fields if f is not title for text in f.values}
    is_prose, is_capitals = any(map(is_sentence, names)), any(map(str.isupper, names))
    # Sections divide the whole table: one comes first, and cards follow each.
    headers = [index for index in lone if len(rows.get(index + 1) or rows.get(index + 2, ())) > 1]
    is_divided = len(headers) > 1 and headers[0] < full[0] and len(full) >= len(headers)
    # If a gap sets some apart, the others are cards with only a name.
    gapped = [index for index in headers[1:] if index - 1 not in rows]
    sections = {*headers[:1], *(gapped or headers)} if is_divided else set()
    above_cards = set(headers)
    first = min(field.place for field in fields)
    top, labels = min(rows), []
    for index, (place, text) in lone.items():
        is_apart = index - 1 not in rows and index > top
        if _DECORATED.match(text) and len(text) > 2:
            labels.append(index)
        elif place == (title.place if title else first) and not (rules and rules.place == place):
            is_kind = {text.casefold().removesuffix(end) for end in ("", "s", " cards")} & kinds
            heads_cards = index in above_cards and (is_apart or index in sections or bool(is_kind))
            stands_out = (is_sentence(text) and not is_prose) or (
                text.isupper() and not is_capitals and index in above_cards
            )
            is_outside = index < full[0] or (is_apart and index > full[-1])
            is_footnote = is_outside and index + 1 not in rows
            if len(full) > len(lone) / 2 and (heads_cards or stands_out or is_footnote):
                labels.append(index)
    return labels
