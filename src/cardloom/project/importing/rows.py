"""Which rows under a header are not cards, and why."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from statistics import median

from cardloom.project.importing.fields import ImportedColumn, find_rules
from cardloom.project.importing.tables import Rows, is_number, is_sentence, repeats_header
from cardloom.project.importing.vocabulary import names_a_total

_PUNCTUATION = re.compile(r"[-–—=_*.?$€£%()/ ]+")
_DECORATED = re.compile(r"(#+ |//|[-=*_~—]{2}|\[.*\]$|.*:$|.*[-=*—]{2}$)")


def other_rows(
    body: Rows,
    titles: dict[int, str],
    fields: Sequence[ImportedColumn],
    title: ImportedColumn | None,
) -> dict[int, str]:
    """The reason for each row to leave out. In doubt a row stays: a spare card is easily seen."""
    reasons = {n: "the header again" for n, row in body.items() if repeats_header(row, titles)}
    rows = {index: row for index, row in body.items() if index not in reasons}
    for index in [n - 1 for n in reasons if len(rows.get(n - 1, ())) == 1 < len(titles)]:
        if index - 1 not in body:
            reasons[index] = "a heading or note"
    if len(rows) < 2:
        return reasons
    reasons |= dict.fromkeys(_totals(rows, fields, title), "totals")
    numeric = [f.place for f in fields if sum(map(is_number, f.values)) > 0.75 * len(rows)]
    first = min(rows)
    texts = [rows[first].get(place, "") for place in numeric]
    if len(texts) > 1 and all(len(text) > 2 and not re.search(r"\d", text) for text in texts):
        reasons[first] = "more headings"
    rules = find_rules([each for each in fields if each is not title])
    if title:
        # Rows made ready for cards to come: a number, a formula's result, an unticked box.
        counted = [each.place for each in fields if each.role == "copies"]
        usual = median([len(row) for row in rows.values() if title.place in row] or [0])
        for index, row in rows.items():
            if title.place not in row and _PUNCTUATION.fullmatch("".join(row.values())):
                reasons.setdefault(index, "no title or rules")
            elif title.place not in row and not (rules and rules.place in row):
                words = [t for t in row.values() if re.search(r"[^\W\d]", t) and t != "FALSE"]
                if len(words) == 1 and names_a_total(words[0], exactly=False):
                    reasons.setdefault(index, "totals")
                elif (not words and len(row) < usual - 1 and not row.keys() & counted) or (
                    len(row) == 1 and usual > 1
                ):
                    reasons.setdefault(index, "no title or rules")
    if max(map(len, rows.values())) > 1:
        for index in _labels(rows, fields, title, rules):
            reasons.setdefault(index, "a heading or note")
    return reasons


def _totals(
    rows: Rows, fields: Sequence[ImportedColumn], title: ImportedColumn | None
) -> list[int]:
    """Rows of numbers under a label such as `Total`, or that add up the rows above."""
    sums = dict.fromkeys((each.place for each in fields), 0.0)
    last = sorted(rows)[-1]
    has_more_words = any(
        each.is_words and each is not title and len(each.cells) >= len(rows) / 2 for each in fields
    )
    wordy = [n for n, row in rows.items() if sum(not is_number(t) for t in row.values()) > 1]
    totals: list[int] = []
    previous = -1
    for count, (index, row) in enumerate(rows.items()):
        numbers = {
            n: float(text) for n, text in row.items() if re.fullmatch(r"-?\d+(\.\d+)?", text)
        }
        words = [text for text in row.values() if not is_number(text) and len(text) > 1]
        adding_up = sum(value != 0 and math.isclose(value, sums[n]) for n, value in numbers.items())
        if not words:
            is_total = index == last and count > 2 and adding_up > len(numbers) / 2
            is_total &= len(row) < len(fields)
        else:
            is_total = all(names_a_total(word, exactly=not adding_up) for word in words)
            # `Count` with a cost is a vampire, unless it adds up or cards have more to say.
            is_total &= bool(adding_up or has_more_words or words[0].lower() != "count")
            follows_totals = (
                previous in totals[-1:] and has_more_words and index > max(wordy or [0])
            )
            is_total |= follows_totals and len(row) > 1
            is_total &= len(row) > len(words) or index == last
        if is_total and count:
            totals.append(index)
        else:
            sums |= {place: sums[place] + value for place, value in numbers.items()}
        previous = index
    return totals


def _labels(
    rows: Rows,
    fields: Sequence[ImportedColumn],
    title: ImportedColumn | None,
    rules: ImportedColumn | None,
) -> list[int]:
    """The rows of one cell that head a section or remark on the table, and name no card."""
    lone = {index: next(iter(row.items())) for index, row in rows.items() if len(row) == 1}
    full = [index for index in rows if index not in lone]
    names = [text for n, text in title.cells.items() if n not in lone] if title else []
    kinds = {text.casefold() for f in fields if f is not title for text in f.values if text}
    is_prose, is_capitals = any(map(is_sentence, names)), any(map(str.isupper, names))
    # Sections divide the whole table: one comes first, and cards follow each.
    headers = [index for index in lone if index + 1 in rows and index + 1 not in lone]
    is_divided = len(headers) > 1 and headers[0] < full[0] and len(full) >= 1.5 * len(headers)
    first = min(field.place for field in fields)
    labels = []
    for index, (place, text) in lone.items():
        is_apart = index - 1 not in rows and index > min(rows)
        if _DECORATED.match(text) and len(text) > 2:
            labels.append(index)
        elif place == (title.place if title else first) and not (rules and rules.place == place):
            is_kind = {text.casefold().removesuffix(end) for end in ("", "s", " cards")} & kinds
            heads_cards = index in headers and (is_apart or is_divided or bool(is_kind))
            stands_out = (is_sentence(text) and not is_prose) or (
                text.isupper() and not is_capitals and index in headers
            )
            is_outside = index < full[0] or (is_apart and index > full[-1])
            is_footnote = is_outside and index + 1 not in rows
            if len(full) > len(lone) / 2 and (heads_cards or stands_out or is_footnote):
                labels.append(index)
    return labels
