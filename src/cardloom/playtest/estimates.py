"""Estimates with confidence intervals, from running sums. Games are independent; moves are not."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Any, Final, NamedTuple

ERROR_RATE: Final = 0.05
"""The significance level, for a whole family of comparisons."""
MIN_GAMES: Final = 30
"""With fewer, the normal approximation is not trusted to flag anything."""

Json = dict[str, Any]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """0 unless the whole interval lies on one side of zero."""
        if round(self.low, 9) > 0:
            return 1
        return -1 if round(self.high, 9) < 0 else 0

    def clamped(self, low: float, high: float) -> Estimate:
        return Estimate(*(min(max(each, low), high) for each in self))

    def as_json(self) -> Json:
        return {name: rounded(each) for name, each in self._asdict().items()}


def rounded(value: float) -> float:
    return round(value, 4) + 0.0  # Adding zero turns -0.0 into 0.0.


def critical_z(comparisons: int = 1) -> float:
    """The two-sided critical value, with the Bonferroni correction for so many comparisons."""
    return NormalDist().inv_cdf(1 - ERROR_RATE / 2 / max(comparisons, 1))


def proportion(count: float, games: int) -> Estimate:
    """With its Wilson score interval."""
    if not games:
        return Estimate(0, 0, 1)
    z = critical_z()
    centre = (count + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(count * (games - count) / games + z * z / 4) / (games + z * z)
    return Estimate(count / games, centre - margin, centre + margin).clamped(0, 1)


class Ratio:
    """A ratio estimator: each game adds to both totals. Its variance is by the delta method."""

    __slots__ = ("denominator", "denominator_squares", "numerator", "numerator_squares", "products")

    def __init__(self) -> None:
        self.numerator = self.denominator = 0.0
        self.numerator_squares = self.denominator_squares = self.products = 0.0

    def add(self, numerator: float, denominator: float) -> None:
        self.numerator += numerator
        self.denominator += denominator
        self.numerator_squares += numerator * numerator
        self.products += numerator * denominator
        self.denominator_squares += denominator * denominator

    @property
    def value(self) -> float:
        return self.numerator / self.denominator if self.denominator else 0.0

    @property
    def variance(self) -> float:
        if not self.denominator:
            return 0.0
        value = self.value
        squared_residuals = (
            self.numerator_squares
            - 2 * value * self.products
            + value * value * self.denominator_squares
        )
        return max(squared_residuals, 0) / self.denominator**2

    def estimate(self, comparisons: int = 1, min_variance: float = 0) -> Estimate:
        margin = critical_z(comparisons) * math.sqrt(max(self.variance, min_variance))
        return Estimate(self.value, self.value - margin, self.value + margin)


class Difference:
    """The paired difference of a ratio in two versions, played with common random numbers."""

    __slots__ = ("_cross_products", "after", "before")

    def __init__(self) -> None:
        self.after, self.before = Ratio(), Ratio()
        self._cross_products = [0.0] * 4

    def add(self, after: tuple[float, float], before: tuple[float, float]) -> None:
        self.after.add(*after)
        self.before.add(*before)
        for index, product in enumerate(a * b for a in after for b in before):
            self._cross_products[index] += product

    def estimate(self, comparisons: int) -> Estimate:
        after, before = self.after.value, self.before.value
        weights = 1, -before, -after, after * before
        shared = sum(w * each for w, each in zip(weights, self._cross_products, strict=True))
        covariance = shared / (self.after.denominator * self.before.denominator)
        variance = max(self.after.variance + self.before.variance - 2 * covariance, 0)
        change, margin = after - before, critical_z(comparisons) * math.sqrt(variance)
        return Estimate(change, change - margin, change + margin)
