"""From the bots' evidence to a figure and a verdict for each card."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Final, Literal

from cardloom.playtest.estimates import Estimate, Json, critical_z, rounded
from cardloom.playtest.evidence import Denial, Evidence, on_offer
from cardloom.playtest.regression import CostCurve, Fit, gaps, mean_fit
from cardloom.playtest.takes import Sightings

MIN_GAP: Final = 0.03
"""No two cards are quite equal. One that lies this near to its fair effect is never flagged."""
_NEEDED_BELOW: Final = 0.25
"""A card is needed if a seat without it keeps less than this share of its wins."""
_MAX_SHARE_OF_RIVALS: Final = 0.1
"""A useless card or two may be dearer than the one that wins the game."""
_SELDOM_TAKEN: Final = 0.03
_CLEAR_Z: Final = 2.0
_LEANING_Z: Final = 1.0

Remark = Literal["needed", "timing", "misplayed", "depends", "one bot", "starting"]
"""Why a card is not flagged, though its figure alone might suggest it."""


@dataclass
class Verdict:
    key: str
    measured_by: Literal["draw", "choice"]
    effect: Estimate
    gap: Estimate
    """The effect, less what is fair for its cost."""
    band: tuple[float, float]
    """The gaps that are near enough."""
    by_bot: dict[str, float]
    """Each bot's own gap."""
    flag: Literal["strong", "weak"] | None = None
    remark: Remark | None = None
    fitting_cost: int | None = None
    taken: float | None = None
    """The share of its offers that the bots took."""
    denied: float | None = None
    """The wins of a seat that may not take it."""
    misplayed_by: list[str] = field(default_factory=list)
    never_worth_taking: bool = False

    @property
    def excess(self) -> float:
        """How far its gap lies outside the band, with the sign of that gap."""
        low, high = self.band
        return self.gap.value - min(max(self.gap.value, low), high)

    def as_json(self) -> Json:
        return {
            "effect": self.effect.clamped(-1, 1).as_json(),
            "flag": self.flag,
            "measured_by": self.measured_by,
            "gap": self.gap.as_json(),
            "gap_by_bot": {bot: rounded(gap) for bot, gap in self.by_bot.items()},
            "remark": self.remark,
            "fitting_cost": self.fitting_cost,
            "taken": None if self.taken is None else rounded(self.taken),
            "denied": None if self.denied is None else rounded(self.denied),
            "misplayed_by": self.misplayed_by,
            "never_worth_taking": self.never_worth_taking,
        }


def judge(
    all_evidence: Sequence[Evidence], seen: Sightings
) -> tuple[dict[str, Verdict], CostCurve | None]:
    """By key; and the curve of the chosen cards that have a cost."""
    offered = on_offer(all_evidence)
    costs = {key: card.cost for key, card in offered.items() if card.cost is not None}
    chosen = {each.bot: fits for each in all_evidence if (fits := each.choice_fits())}
    not_drawn = offered.keys() | seen.bought
    by_deck = [
        {e.bot: e.draws[deck].fit(e.scale.value, not_drawn) for e in all_evidence}
        for deck in range(min(len(each.draws) for each in all_evidence))
    ]
    by_choice = {key for fits in chosen.values() for key in fits[0].keys}
    by_draw = {key for drawn in by_deck for key in _keys(drawn)}
    starting = by_draw & (seen.starting or set()) if seen.bought else set()
    z = critical_z(len(by_choice) + len(by_draw))

    whole = {bot: fits[0] for bot, fits in chosen.items()}
    halves = [[fits[half] for fits in chosen.values()] for half in (1, 2)]
    denials = {each.bot: each.denials() for each in all_evidence}
    priced = _ChosenCards(whole, by_choice & costs.keys(), z, costs, halves, denials)
    free = _ChosenCards(whole, by_choice - costs.keys(), z, {}, halves, denials)
    groups: list[_Peers] = [priced, free]
    # A draw's effect is relative to its own deck. A card in several is judged in the first.
    for drawn in reversed(by_deck):
        keys = _keys(drawn)
        groups += _Peers(drawn, keys - starting, z), _Peers(drawn, keys & starting, z)
    verdicts = {v.key: v for group in groups for v in group.verdicts(len(all_evidence))}
    for key in starting:
        verdicts[key].flag, verdicts[key].remark = None, "starting"
    for key in by_choice:
        _add_take_rates(verdicts[key], all_evidence)
    return verdicts, priced.curve if by_choice & costs.keys() else None


def _keys(fits: Mapping[str, Fit]) -> set[str]:
    return {key for fit in fits.values() for key in fit.keys}


def _add_take_rates(verdict: Verdict, all_evidence: Sequence[Evidence]) -> None:
    key = verdict.key
    shares = [each.taken[key] / each.offers[key] for each in all_evidence if each.offers[key]]
    verdict.taken = min(sum(shares) / len(shares), 1) if shares else None
    is_shunned = bool(shares) and max(shares) < _SELDOM_TAKEN and not verdict.remark
    adds_nothing = verdict.effect.value < 0 and verdict.effect.high < MIN_GAP
    verdict.never_worth_taking = is_shunned and (adds_nothing or verdict.flag == "weak")


class _Peers:
    """Cards that were measured alike, and are judged against each other."""

    measured_by: Literal["draw", "choice"] = "draw"

    def __init__(
        self, fits: Mapping[str, Fit], keys: set[str], z: float, costs: Mapping[str, float] = {}
    ) -> None:
        self._fits = {bot: f.only([k for k in f.keys if k in keys]) for bot, f in fits.items()}
        self._pooled = mean_fit(list(self._fits.values()), sorted(keys))
        self._z, self._costs = z, costs
        self.curve = CostCurve(0, 0)
        self._gaps = self._pooled

    def verdicts(self, bots: int) -> list[Verdict]:
        keys, outliers = self._pooled.keys, list[str]()
        fewest = max(len(keys) // 2, 1)
        # An outlier bends the curve, and makes fair cards look the opposite. So the furthest goes.
        while keys:
            self.curve, self._gaps = gaps(self._pooled, self._costs, outliers)
            apart = [k for k in keys if k not in outliers and self._side(k) and not self._excuse(k)]
            if not apart or len(keys) - len(outliers) <= fewest:
                break
            usual = median(self._gaps.values.tolist())
            outliers.append(max(apart, key=lambda k: abs(self._gaps.of(k)[0] - usual + 1e-9)))
        own = {bot: gaps(fit, self._costs, outliers)[1] for bot, fit in self._fits.items()}
        return [
            self._verdict(key, {bot: f.of(key) for bot, f in own.items() if key in f.keys}, bots)
            for key in keys
        ]

    def _band(self, key: str) -> tuple[float, float]:
        """From what half its cost should buy, to what half as much again and one more should."""
        cost, slope = self._costs.get(key, 0), self.curve.slope
        return -max(slope * cost / 2, MIN_GAP), max(slope * (cost / 2 + 1), MIN_GAP)

    def _side(self, key: str, gap: tuple[float, float] | None = None) -> int:
        """1 or -1 for a gap that is beyond both noise and the band."""
        value, variance = gap or self._gaps.of(key)
        low, high = self._band(key)
        return (value > high) - (value < low) if value**2 > self._z**2 * variance else 0

    def _excuse(self, key: str) -> Remark | None:
        return None

    def _verdict(self, key: str, own: Mapping[str, tuple[float, float]], bots: int) -> Verdict:
        effect, gap = (self._estimate(*fit.of(key)) for fit in (self._pooled, self._gaps))
        by_bot = {bot: value for bot, (value, _) in own.items()}
        verdict = Verdict(key, self.measured_by, effect, gap, self._band(key), by_bot)
        side = self._side(key)
        most, least = max(own.values()), min(own.values())
        differ = most[0] - least[0] > _CLEAR_Z * math.sqrt(most[1] + least[1])
        floor = MIN_GAP if differ else 0
        agree = all(side * v > max(_LEANING_Z * math.sqrt(var), floor) for v, var in own.values())
        if side and (excuse := self._excuse(key)):
            verdict.remark = excuse
        elif side and len(own) < min(bots, 2):
            verdict.remark = "one bot"
        elif side and agree:
            verdict.flag = "strong" if side > 0 else "weak"
        elif differ and (side or any(self._side(key, each) for each in own.values())):
            verdict.remark = "depends"
        return verdict

    def _estimate(self, value: float, variance: float) -> Estimate:
        margin = self._z * math.sqrt(max(variance, 0))
        return Estimate(value, value - margin, value + margin)


class _ChosenCards(_Peers):
    measured_by = "choice"

    def __init__(
        self,
        fits: Mapping[str, Fit],
        keys: set[str],
        z: float,
        costs: Mapping[str, float],
        halves: Sequence[Sequence[Fit]],
        denials: Mapping[str, Mapping[str, Denial]],
    ) -> None:
        super().__init__(fits, keys, z, costs)
        self._halves = [
            mean_fit(half, sorted(keys & {key for fit in half for key in fit.keys}))
            for half in halves
        ]
        self._denials = denials

    def _side(self, key: str, gap: tuple[float, float] | None = None) -> int:
        """The curve may start below 0, but a card that is no better than none is not strong."""
        side, (effect, variance) = super()._side(key, gap), self._pooled.of(key)
        is_of_use = effect > MIN_GAP and _is_clearly_positive(effect, variance)
        return side if side < 0 or is_of_use or not self._costs else 0

    def _denied(self, key: str) -> list[Denial]:
        return [each[key] for each in self._denials.values() if key in each]

    def _misplayed_by(self, key: str) -> list[str]:
        z = critical_z(sum(map(len, self._denials.values())))
        found = ((bot, each[key]) for bot, each in self._denials.items() if key in each)
        return [bot for bot, d in found if d.is_wanted and d.change > z * math.sqrt(d.variance)]

    def _is_needed(self, key: str) -> bool:
        denied = self._denied(key)
        if len(denied) < sum(map(bool, self._denials.values())):
            return False  # A bot does without it.
        return sum(d.wins for d in denied) < _NEEDED_BELOW * sum(d.usual for d in denied)

    def _is_goal(self, key: str) -> bool:
        """Needed, with no card as dear to judge it by. Until it has been denied, it may be."""
        if key not in self._costs or (any(self._denials.values()) and not self._is_needed(key)):
            return False
        rivals = [k for k in self._pooled.keys if k != key and self._costs[k] >= self._costs[key]]
        is_dear = len(rivals) <= _MAX_SHARE_OF_RIVALS * len(self._pooled.keys)
        return is_dear and not any(_is_clearly_positive(*self._pooled.of(each)) for each in rivals)

    def _is_timing_dependent(self, key: str) -> bool:
        """Whether it is worth its cost in one half of a game, as points often are at the end."""
        if not all(key in half.keys for half in self._halves):
            return False
        worse, better = sorted(half.of(key) for half in self._halves)
        enough = self.curve.at(self._costs.get(key, 0)) + self._band(key)[0]
        differ = _is_clearly_positive(better[0] - worse[0], better[1] + worse[1])
        is_of_use = _is_clearly_positive(*better) or not self._costs
        return differ and is_of_use and better[0] > enough

    def _excuse(self, key: str) -> Remark | None:
        if self._misplayed_by(key):
            return "misplayed"
        if self._gaps.of(key)[0] > 0:
            return "needed" if self._is_goal(key) else None
        if self._is_needed(key):
            return "needed"
        is_missed = any(d.change < -self._z * math.sqrt(d.variance) for d in self._denied(key))
        return "timing" if is_missed or self._is_timing_dependent(key) else None

    def _verdict(self, key: str, own: Mapping[str, tuple[float, float]], bots: int) -> Verdict:
        verdict = super()._verdict(key, own, bots)
        if denied := self._denied(key):
            verdict.denied = sum(each.wins for each in denied) / len(denied)
        if self._costs and verdict.effect.value <= MIN_GAP:
            verdict.band = verdict.band[0], max(verdict.band[1], verdict.gap.value)
        verdict.misplayed_by = self._misplayed_by(key)
        if verdict.misplayed_by:
            verdict.remark = "misplayed"
        elif not verdict.flag and self._is_needed(key):
            verdict.remark = "needed"
        elif not verdict.flag and verdict.gap.high < 0 and self._is_timing_dependent(key):
            verdict.remark = verdict.remark or "timing"
        if self.curve.slope and verdict.remark in (None, "depends"):
            cost = (verdict.effect.value - self.curve.at_no_cost) / self.curve.slope
            verdict.fitting_cost = max(round(cost), 0) if verdict.effect.value > 0 else 0
        return verdict


def _is_clearly_positive(value: float, variance: float) -> bool:
    return value > _CLEAR_Z * math.sqrt(max(variance, 0))
