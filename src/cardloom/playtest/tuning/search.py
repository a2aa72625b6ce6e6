"""The search for the smallest edit that makes one card fair. It asks for trials, and plays none."""

from __future__ import annotations

import math
from collections.abc import Generator, Mapping, Sequence
from statistics import linear_regression
from typing import Final, NamedTuple

from cardloom.playtest.tuning.numbers import CardNumber
from cardloom.playtest.verdicts import Verdict

_TRIALS_OF_A_NUMBER: Final = 3
_NOT_STRENGTHS: Final = frozenset({"copies", "count", "quantity", "qty", "start", "id", "number"})
_THRESHOLDS: Final = frozenset({"of", "or"})
"""As in `for 1, 2, 3 of these`, and `with 2 or less attack`."""

Values = Mapping[CardNumber, int]
Search = Generator[Values, Verdict | None, Values]
"""Yields values to try, and is sent the card's verdict with them; None if it has none."""


class Lever(NamedTuple):
    """A number, with the values to try: at first, and at the furthest."""

    number: CardNumber
    first: int
    limit: int


def levers(
    own: Sequence[CardNumber], others: Sequence[CardNumber], verdict: Verdict
) -> list[Lever]:
    """The likeliest first: a number beyond any of the other cards', then the cost."""
    is_strong, ranked = verdict.gap.value > 0, []
    for number in own:
        value, unit = number.value, number.unit
        is_negative = bool(number.spans) and number.text[: number.spans[0][0]].endswith("-")
        if unit.casefold() in _NOT_STRENGTHS | _THRESHOLDS or is_negative or value < 0:
            continue
        peers = [each.value for each in others if each.unit == unit] or [value]
        if number.is_cost:
            guess = value + max(value // 2, 1) if is_strong else value - max(value // 3, 1)
            fitting = guess if verdict.fitting_cost in (None, value) else verdict.fitting_cost
            limit = max(*peers, value) if is_strong else min(*peers, value, 1)
            first = min(fitting or 0, limit) if is_strong else max(fitting or 0, limit)
        elif is_strong:
            limit = min(value, 1 if number.spans or unit == "health" else 0)
            first = max(min(value * 2 // 3, max(peers)), limit)
        else:
            first, limit = value + max(value // 2, 1), max(2 * max(peers), 3 * value)
        if (first - value) * (limit - value) > 0:
            is_odd = is_strong != number.is_cost and value > max(peers)
            ranked.append(((not is_odd, not number.is_cost, -value), Lever(number, first, limit)))
    return [lever for _, lever in sorted(ranked, key=lambda each: each[0])]


def search(found: Sequence[Lever], verdict: Verdict) -> Search:
    """One edit if any one is enough; otherwise the best, and then another."""
    partial = []
    for lever in found:
        value, result = yield from _line_search(lever, {}, verdict)
        if not result.excess:
            return {lever.number: value}
        if value != lever.number.value:
            partial.append((abs(result.excess), lever, value, result))
    if not partial:
        return {}
    (_, best, value, verdict), *rest = sorted(partial, key=lambda each: each[0])
    kept = {best.number: value}
    for _, lever, _, _ in rest:
        if all(lever.number.cell != each.cell for each in kept):
            value, verdict = yield from _line_search(lever, kept, verdict)
            kept |= {lever.number: value} if value != lever.number.value else {}
            if not verdict.excess:
                break
    return kept


def _line_search(
    lever: Lever, kept: Values, start: Verdict
) -> Generator[Values, Verdict | None, tuple[int, Verdict]]:
    """The nearest value that is fair, or else the best, by the line through those tried."""
    now, value = lever.number.value, lever.first
    tried, side = {now: start}, 1 if start.gap.value > 0 else -1
    step = 1 if lever.limit > now else -1
    while value not in tried and len(tried) <= _TRIALS_OF_A_NUMBER:
        if (result := (yield {**kept, lever.number: value})) is None:
            break
        tried[value] = result
        slope, at_zero = linear_regression(list(tried), [v.gap.value for v in tried.values()])
        if side * step * slope >= 0:
            break
        # Aiming inside the band leaves room for the noise of the next measurement.
        aim = result.band[side > 0] / 2
        steps = max(math.ceil(((aim - at_zero) / slope - now) * step), 1)
        value = now + step * min(steps, abs(lever.limit - now))
    noise = (start.gap.high - start.gap.value) / 3
    better = [v for v, each in tried.items() if abs(each.gap.value) < abs(start.gap.value) - noise]
    best = min(better, key=lambda v: (abs(tried[v].excess), abs(v - now)), default=now)
    return best, tried[best]
