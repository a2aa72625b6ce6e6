"""Figures with their intervals, from running sums. Games are independent; moves are not."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Any, Final, NamedTuple

ERROR_RATE: Final = 0.05
FEWEST_GAMES: Final = 30
"""With fewer, the normal approximation is not trusted to flag anything."""

Json = dict[str, Any]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """0 unless the whole interval lies on one side of zero."""
        return (round(self.low, 9) > 0) - (round(self.high, 9) < 0)

    def within(self, least: float, most: float) -> Estimate:
        return Estimate(*(min(max(each, least), most) for each in self))

    def as_json(self) -> Json:
        return {name: rounded(each) for name, each in self._asdict().items()}


def rounded(value: float) -> float:
    return round(value, 4) + 0.0  # Adding zero makes -0.0 plain.


def reach(comparisons: int = 1) -> float:
    """The standard errors within which all of so many figures lie, but for the error rate."""
    return NormalDist().inv_cdf(1 - ERROR_RATE / 2 / max(comparisons, 1))


def proportion(count: int, games: int) -> Estimate:
    """Wilson's interval."""
    if not games:
        return Estimate(0, 0, 1)
    z = reach()
    middle = (count + z * z / 2) / (games + z * z)
    half = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return Estimate(count / games, middle - half, middle + half).within(0, 1)


class Ratio:
    """One total over another, where each game adds to both."""

    __slots__ = ("bottom", "bottoms", "products", "top", "tops")

    def __init__(self) -> None:
        self.top = self.bottom = self.tops = self.products = self.bottoms = 0.0

    def add(self, top: float, bottom: float) -> None:
        self.top += top
        self.bottom += bottom
        self.tops += top * top
        self.products += top * bottom
        self.bottoms += bottom * bottom

    @property
    def value(self) -> float:
        return self.top / self.bottom if self.bottom else 0.0

    @property
    def variance(self) -> float:
        if not self.bottom:
            return 0.0
        value = self.value
        scatter = self.tops - 2 * value * self.products + value * value * self.bottoms
        return max(scatter, 0) / self.bottom**2

    def estimate(self, comparisons: int = 1, least_variance: float = 0) -> Estimate:
        half = reach(comparisons) * math.sqrt(max(self.variance, least_variance))
        return Estimate(self.value, self.value - half, self.value + half)


class Difference:
    """A ratio in two versions that played the same seeds. The luck that they share cancels."""

    __slots__ = ("_crossed", "after", "before")

    def __init__(self) -> None:
        self.after, self.before = Ratio(), Ratio()
        self._crossed = [0.0] * 4

    def add(self, after: tuple[float, float], before: tuple[float, float]) -> None:
        self.after.add(*after)
        self.before.add(*before)
        for index, product in enumerate(a * b for a in after for b in before):
            self._crossed[index] += product

    def estimate(self, comparisons: int) -> Estimate:
        after, before = self.after.value, self.before.value
        weights = 1, -before, -after, after * before
        shared = sum(w * each for w, each in zip(weights, self._crossed, strict=True))
        covariance = shared / (self.after.bottom * self.before.bottom)
        variance = max(self.after.variance + self.before.variance - 2 * covariance, 0)
        change, half = after - before, reach(comparisons) * math.sqrt(variance)
        return Estimate(change, change - half, change + half)
