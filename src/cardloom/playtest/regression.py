"""Cards' effects on the result, from randomised trials. Deals are independent; games are not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

import cardloom.learning  # noqa: F401 (it loads NumPy with one thread, so that sums repeat exactly)

import numpy as np  # isort: skip
from numpy.typing import NDArray  # isort: skip

from cardloom.playtest.estimates import MIN_GAMES
from cardloom.playtest.games import GameRecord, win_shares
from cardloom.playtest.restricted_play import NO_CARD, ForcedChoice

MAX_CHOSEN_CARDS: Final = 400
"""The most that one fit takes in: those that were forced most often."""
_MIN_AGREEMENT: Final = 0.5
"""Scores that correlate less than this with winning are not what the game is about."""
_OTHER_CARDS: Final = "\0"

Vector = NDArray[np.float64]


class Fit(NamedTuple):
    """Effects as shares of 1, in the order of `keys`."""

    keys: Sequence[str]
    values: Vector
    covariance: Vector

    def of(self, key: str) -> tuple[float, float]:
        """The effect and its variance."""
        index = self.keys.index(key)
        return float(self.values[index]), float(self.covariance[index, index])

    def only(self, keys: Sequence[str]) -> Fit:
        places = {key: index for index, key in enumerate(self.keys)}
        chosen = np.array([places[key] for key in keys], int)
        return Fit(keys, self.values[chosen], self.covariance[np.ix_(chosen, chosen)])


def mean_fit(fits: Sequence[Fit], keys: Sequence[str]) -> Fit:
    """Each card's average over the independent fits that have it."""
    places = {key: index for index, key in enumerate(keys)}
    values, counts = np.zeros(len(keys)), np.zeros(len(keys))
    covariance = np.zeros((len(keys), len(keys)))
    for whole in fits:
        fit = whole.only([key for key in whole.keys if key in places])
        chosen = np.array([places[key] for key in fit.keys], int)
        values[chosen] += fit.values
        counts[chosen] += 1
        covariance[np.ix_(chosen, chosen)] += fit.covariance
    return Fit(keys, values / counts, covariance / np.outer(counts, counts))


class MarginScale:
    """What a point of margin adds to the chance to win: the slope of winning on the margin.

    A margin says more than who won. Where margins are spread normally, this scale is exact.
    """

    def __init__(self) -> None:
        self._moments = np.zeros((3, 3))
        self._unscored = 0

    def add(self, record: GameRecord) -> None:
        if record.margins:
            rows = np.array([np.ones(len(record.margins)), record.margins, win_shares(record)])
            self._moments += rows @ rows.T
        elif record.ending == "result":
            self._unscored += len(record.players)

    @property
    def value(self) -> float | None:
        """None if the scores are missing, or are not what wins."""
        if (count := self._moments[0, 0]) < max(MIN_GAMES, 10 * self._unscored):
            return None
        means = self._moments[0, 1:] / count
        (margins, together), (_, wins) = self._moments[1:, 1:] / count - np.outer(means, means)
        is_telling = together**2 >= _MIN_AGREEMENT**2 * margins * wins > 1e-12
        return float(together / margins) if is_telling else None


def choice_fits(
    free: Sequence[GameRecord], forced: Sequence[GameRecord], halfway: float, scale: float | None
) -> tuple[Fit, Fit, Fit]:
    """What taking each card adds: at any time, in a game's first half, and in its second.

    It is measured against taking none or, where a seat must take one, against the average card.
    `free` games, on the same deals, tell how much of a result was the deal's.
    """
    surprises = _surprises(free, forced, scale)
    lots = [lot for record in forced if record.log for lot in record.log.forced]
    counts = Counter(lot.key for lot in lots)
    often = sorted(counts, key=lambda key: (-counts[key], key))[:MAX_CHOSEN_CARDS]
    keys = sorted(key for key in often if counts[key] >= MIN_GAMES)

    def fit(counted: Callable[[ForcedChoice], bool]) -> Fit:
        within = Counter(lot.key for lot in lots if counted(lot))
        measured = [key for key in keys if within[key] >= MIN_GAMES]
        whole = _least_squares(forced, surprises, measured, counted)
        # In a draft the rare move that takes no card is one more choice, not the lack of one.
        offered = sum(NO_CARD in lot.chances for lot in lots)
        has_pass = NO_CARD in measured and 2 * offered > len(lots)
        return _against(whole, [NO_CARD] if has_pass else [key for key in measured if key])

    return fit(bool), fit(lambda lot: lot.move < halfway), fit(lambda lot: lot.move >= halfway)


def _surprises(
    free: Sequence[GameRecord], forced: Sequence[GameRecord], scale: float | None
) -> Vector:
    """The forced games' outcomes, less what their seats and their deals' other games foretell."""
    records = [*forced, *free]
    outcomes = np.array([win_shares(each) for each in records])
    if scale is not None:
        usual = np.mean([each.margins for each in records if each.margins] or 0)
        outcomes = scale * np.array([r.margins or [usual] * len(r.players) for r in records])
    outcomes -= outcomes.mean(axis=0)
    deals = _numbered(record.seed for record in records)
    sums = np.zeros((deals.max() + 1, outcomes.shape[1]))
    np.add.at(sums, deals, outcomes)
    others = (sums[deals] - outcomes) / np.maximum(np.bincount(deals)[deals] - 1, 1)[:, None]
    outcomes, others = outcomes[: len(forced)], others[: len(forced)]
    share = (outcomes * others).sum() / max((others * others).sum(), 1e-12)
    surprises: Vector = outcomes - max(share, 0) * others
    surprises -= surprises.mean(axis=0)
    return surprises


def _least_squares(
    records: Sequence[GameRecord],
    surprises: Vector,
    keys: Sequence[str],
    counted: Callable[[ForcedChoice], bool],
) -> Fit:
    """Regress each seat's result on the luck of its lots: the cards it got, less those expected."""
    places = {key: index for index, key in enumerate(keys)}
    luck = np.zeros((*surprises.shape, len(keys) + 1))
    for row, record in zip(luck, records, strict=True):
        for lot in filter(counted, record.log.forced if record.log else ()):
            row[lot.seat, places.get(lot.key, -1)] += 1
            for key, chance in lot.chances.items():
                row[lot.seat, places.get(key, -1)] -= chance
    flat = luck.reshape(-1, len(keys) + 1)
    inverse = np.linalg.pinv(flat.T @ flat, rcond=1e-9, hermitian=True)
    values = inverse @ (flat.T @ surprises.ravel())
    residuals = surprises - luck @ values
    deals = _numbered(record.seed for record in records)
    scores_by_deal = np.zeros((deals.max() + 1, len(keys) + 1))
    np.add.at(scores_by_deal, deals, np.einsum("gs,gsk->gk", residuals, luck))
    covariance = inverse @ (scores_by_deal.T @ scores_by_deal) @ inverse
    # For a rare card this cluster-robust variance can be too small, so the usual one is its floor.
    floor = np.diag(inverse) * (residuals**2).mean()
    covariance += np.diag(np.maximum(floor - np.diag(covariance), 0))
    covariance *= len(flat) / max(len(flat) - len(keys), 1)
    return Fit([*keys, _OTHER_CARDS], values, covariance).only(keys)


def _against(fit: Fit, references: Sequence[str]) -> Fit:
    """The cards' effects, less the average of those references."""
    shares = np.array([key in references for key in fit.keys]) / max(len(references), 1)
    contrast = np.eye(len(fit.keys)) - shares
    moved = Fit(fit.keys, contrast @ fit.values, contrast @ fit.covariance @ contrast.T)
    return moved.only([key for key in fit.keys if key != NO_CARD])


class DrawTotals:
    """The trial of `draw_effects`, summed for wins and for margins. It keeps no games."""

    def __init__(self) -> None:
        self.drawn: Counter[str] = Counter()
        self._sums: dict[str, Vector] = {}
        self._usual: Vector | None = None
        self._games = 0

    def add(self, record: GameRecord) -> None:
        ends = np.array([win_shares(record), record.margins or [0] * len(record.players)])
        self._usual = ends * 0 + [[0.5], [0]] if self._usual is None else self._usual
        surprises = ends - self._usual
        self._games += 1
        self._usual = self._usual + surprises / (self._games + 2)
        if not record.cards:
            return
        luck = np.array([effect.luck for effect in record.cards.values()])
        variance = np.array([effect.variance for effect in record.cards.values()])
        tops, bottoms = luck @ surprises.T, variance.sum(axis=1, keepdims=True)
        chance = variance @ (surprises**2).T
        rows = np.hstack([tops, tops**2, tops * bottoms, chance, bottoms, bottoms**2])
        for row, (key, effect) in zip(rows, record.cards.items(), strict=True):
            self._sums[key] = self._sums.get(key, 0) + row
            self.drawn[key] += effect.drawn

    def fit(self, scale: float | None, without: Iterable[str]) -> Fit:
        """By margins times `scale`, or else by wins."""
        left_out = set(without)
        keys = [
            key
            for key, sums in sorted(self._sums.items())
            if self.drawn[key] >= MIN_GAMES and sums[-2] > 1 and key not in left_out
        ]
        sums = np.array([self._sums[key] for key in keys]).reshape(len(keys), 10).T
        top, squares, products, chance = sums[(scale is not None) : 8 : 2]
        bottom, bottom_squares = sums[8:]
        values = top / bottom
        residuals = squares - 2 * values * products + values**2 * bottom_squares
        variances = np.maximum(residuals, chance) / bottom**2
        return Fit(keys, values * (scale or 1), np.diag(variances * (scale or 1) ** 2))


def _numbered(labels: Iterable[Hashable]) -> NDArray[np.int64]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(each, len(numbers)) for each in labels])


class CostCurve(NamedTuple):
    """The straight line through cards' effects by their costs."""

    at_no_cost: float
    slope: float

    def at(self, cost: float) -> float:
        return self.at_no_cost + self.slope * cost


def gaps(fit: Fit, costs: Mapping[str, float], without: Iterable[str]) -> tuple[CostCurve, Fit]:
    """The curve of all but some cards, and how far each card lies above it.

    It is level where dearer cards are not clearly better, or where there are no costs.
    """
    left_out = set(without)
    counted = np.array([key not in left_out for key in fit.keys], float)
    shares = counted / max(counted.sum(), 1)
    prices = np.array([costs.get(key, 0) for key in fit.keys], float)
    centred = prices - shares @ prices
    tilt = counted * centred / max(counted @ centred**2, 1e-12)
    if counted.sum() < 3 or tilt @ fit.values <= np.sqrt(max(tilt @ fit.covariance @ tilt, 0)):
        tilt *= 0
    slope = float(tilt @ fit.values)
    curve = CostCurve(float(shares @ fit.values - slope * shares @ prices), slope)
    contrast = np.eye(len(prices)) - shares - np.outer(centred, tilt)
    return curve, Fit(fit.keys, contrast @ fit.values, contrast @ fit.covariance @ contrast.T)
