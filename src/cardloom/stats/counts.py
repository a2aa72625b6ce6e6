"""How many cards have each value of a column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any, Final

from cardloom.stats.conditions import Cells, cell_text, is_number

_MAX_VALUES: Final = 14
_MAX_VALUE_LENGTH: Final = 24


def categorical_columns(cards: Sequence[Cells]) -> list[str]:
    """Those whose few values sort cards into groups. Names, numbering and rules text do not."""
    rows = len({tuple(cells.values()) for cells in cards})

    def is_categorical(column: str) -> bool:
        values = {cell_text(cells[column]) for cells in cards}
        is_short = max(map(len, values)) <= _MAX_VALUE_LENGTH
        return is_short and 1 < len(values) <= min(_MAX_VALUES, rows - 1)

    return list(filter(is_categorical, cards[0])) if cards else []


def count_by(column: str, cards: Sequence[Cells]) -> dict[str, Any]:
    """Numbers run upward, with the gaps in a short curve. Other values run commonest first."""
    counts = Counter(cells[column] for cells in cards)
    numbers: list[Any] = [cells[column] for cells in cards if is_number(cells[column])]
    found: dict[str, Any] = {"column": column}
    values = [value for value, _ in counts.most_common()]
    if numbers:
        found |= {"mean": round(fmean(numbers), 4), "median": median(numbers)}
        low, high = min(numbers), max(numbers)
        is_curve = all(isinstance(each, int) for each in numbers) and high - low < _MAX_VALUES
        rest = [value for value in values if not is_number(value)]
        values = [*(range(low, high + 1) if is_curve else sorted(set(numbers))), *rest]
    return found | {"counts": [{"value": value, "cards": counts[value]} for value in values]}
