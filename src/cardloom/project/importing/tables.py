"""Finding a table among a tab's titles, notes and side tables: its header and its columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from statistics import median
from typing import NamedTuple

from cardloom.project.importing.vocabulary import is_usual_heading, role_of
from cardloom.sheets.table import NUMERIC

Rows = dict[int, dict[int, str]]
"""The cells that are not blank, by row and then by column. Both count from 0."""

_SEARCHED_ROWS = 100
_SAMPLED_ROWS = 20
_CLEAR_SCORE = 2


class Region(NamedTuple):
    """`header` is -1 if there is none. `end` is the header of the next table down, if any."""

    header: int
    body: Rows
    end: int | None = None


def filled_cells(rows: Sequence[Sequence[str]]) -> Rows:
    cells = ({n: text for n, cell in enumerate(row) if (text := cell.strip())} for row in rows)
    return {index: row for index, row in enumerate(cells) if row}


def is_number(text: str) -> bool:
    return NUMERIC.fullmatch(text) is not None


def is_sentence(text: str) -> bool:
    return len(text) > 45 or text.endswith("。") or (" " in text and text.endswith((".", "!")))


def find_regions(rows: Rows, header: int | None, *, whole: bool) -> Iterator[Region]:
    """Yield the tables that lie one under another, or with `whole` all the rows as one."""
    order = list(rows)
    starts = [_first_header(rows, order) if header is None else header]
    below = [index for index in order if index > starts[0] and not whole]
    for n, (above, index) in enumerate(pairwise(below), 1):
        row, titles = rows[index], rows.get(starts[-1], {})
        is_apart = index - above > 1 or len(rows[above]) == 1
        least = 1 if is_apart and not any(map(is_number, row.values())) else 2
        if sum(map(is_usual_heading, row.values())) < least or repeats_header(row, titles):
            continue
        sample = [rows[each] for each in below[n + 1 : n + 1 + _SAMPLED_ROWS]]
        is_possible = is_apart or any(role_of(text) == "title" for text in row.values())
        if is_possible and _header_score(row, sample)[0] >= (3 if is_apart else 6):
            starts.append(index)
    ends: list[int | None] = [*starts[1:], None]
    for start, end in zip(starts, ends, strict=True):
        span = range(start + 1, order[-1] + 1 if end is None else end)
        yield Region(start, {index: rows[index] for index in span if index in rows}, end)


def repeats_header(row: dict[int, str], titles: dict[int, str]) -> bool:
    shared = row.keys() & titles.keys()
    same = sum(row[place].casefold() == titles[place].casefold() for place in shared)
    return same == len(shared) and same >= max(min(len(titles), 2), len(titles) / 2, 1)


def _first_header(rows: Rows, order: list[int]) -> int:
    scores = {
        index: _header_score(rows[index], [rows[n] for n in order[at + 1 : at + 1 + _SAMPLED_ROWS]])
        for at, index in enumerate(order[:_SEARCHED_ROWS])
    }
    best = max(score for score, _ in scores.values())
    first = next((index for index, (_, covered) in scores.items() if covered > 0.6), order[0])
    # A clear header outranks a block of notes above it, but never a whole table.
    later = (n for n in scores if n == first or (n > first and not _follows_numbers(rows, n)))
    reach = islice(later, _SAMPLED_ROWS)
    enough = max(_CLEAR_SCORE, min(best / 2, 4))
    clear = (
        index for index in (*order[: order.index(first)], *reach) if scores[index][0] >= enough
    )
    return next(clear, first if scores[first][0] > 0 or len(order) == 1 else -1)


def _follows_numbers(rows: Rows, index: int) -> bool:
    """`5, HP, Health` is no header under `4, MP, Mana`."""
    above = rows.get(index - 1, {})
    return any(is_number(text) and is_number(above.get(n, "")) for n, text in rows[index].items())


def _header_score(row: dict[int, str], below: list[dict[int, str]]) -> tuple[float, float]:
    """How much a row looks like the header of those below, and the share of them that it covers."""
    # A later table's header is no evidence against this one.
    usual = {place: text for place, text in row.items() if is_usual_heading(text)}
    named = {place: text for place, text in usual.items() if role_of(text) == "title"}
    below = [
        each
        for each in below
        if each != row
        and not (named.items() & each.items() and len(usual.items() & each.items()) > 1)
    ]
    columns = {place: [each[place] for each in below if place in each] for place in row}
    covered = sum(map(len, columns.values())) / max(sum(map(len, below)), 1)
    # After `Name`, numbers may be headings too, such as counts of players.
    judged = [place for place in row if not (min(row) in named and is_number(row[place]))]
    score = sum(_heading_score(row[place], columns[place]) for place in judged)
    score *= len(set(row.values())) / len(row) if score > 0 else 1
    is_lone_word = len(row) == 1 and score < 1
    return 0 if is_lone_word else score * covered, covered


def _heading_score(text: str, cells: list[str]) -> float:
    over_numbers = sum(map(is_number, cells)) > 0.6 * len(cells)
    if is_number(text):
        return -1 if over_numbers else 0
    if is_sentence(text):
        return -0.5 if over_numbers else -2
    if text in cells:
        return -1
    if is_usual_heading(text):
        # `Attack` above `Defense` and `Power` is a card's type.
        is_type = cells and all(map(is_usual_heading, cells)) and role_of(text) == "stat"
        return 0 if is_type else 3 if over_numbers else 2
    if over_numbers:
        return 0 if text in "-–?*Xx" else 1.5
    if cells and median(map(len, cells)) > max(20, 3 * len(text)):
        return 1
    differs = any(case(text) and not any(map(case, cells)) for case in (str.isupper, str.islower))
    # With nothing to go by, English is kept as a card. Our words for other languages are fewer.
    return 0.5 if role_of(text) or differs else 0 if text.isascii() else 0.1


def split_columns(titles: dict[int, str], body: Rows) -> tuple[list[int], list[int]]:
    """Return the table's columns, and those of side tables, which empty columns set apart."""
    filled: dict[int, set[int]] = {place: set() for place in titles}
    for index, row in body.items():
        for place in row:
            filled.setdefault(place, set()).add(index)
    runs = groupby(enumerate(sorted(filled)), lambda pair: pair[1] - pair[0])
    blocks = [[place for _, place in run] for _, run in runs]

    def is_named(block: list[int]) -> bool:
        return any(role_of(titles.get(place, "")) == "title" for place in block)

    def weight(block: list[int]) -> float:
        return sum(len(filled[place]) for place in block) * (3 if is_named(block) else 1)

    main = max(blocks, key=weight, default=[])
    cards = sorted(set().union(*(filled[place] for place in main)))
    inside: list[int] = []
    outside: list[int] = []
    for block in blocks:
        used = set().union(*(filled[place] for place in block))
        is_headed = not titles or all(place in titles for place in block)
        is_of_cards = all(role_of(titles.get(n, "")) in ("stat", "cost", "rules") for n in block)
        # A side table fills the top rows, however many cards there are.
        is_short = len(block) > 1 and len(used) < len(cards) and used == set(cards[: len(used)])
        is_part = (
            is_headed
            and (is_of_cards or not is_short)
            and not (is_named(block) and is_named(main))
            and used <= set(cards)
        )
        (inside if block is main or is_part else outside).extend(block)
    return inside, outside
