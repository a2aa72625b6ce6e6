"""What a game's end is worth to each seat, from -1 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import Final, NamedTuple

from cardloom.table import Result, Table
from cardloom.table.engine.progress import has_progress, progress

_SCORE_SHARE: Final = 0.4
"""How much of a reward comes from the score, where there is one. The rest is for winning."""


class Rewards(NamedTuple):
    """Scores are measured against those of random play."""

    usual: float = 0.0
    spread: float = 1.0
    """Negative if the lowest score wins."""

    @staticmethod
    def fitted_to(results: Sequence[Result], seats: int) -> Rewards:
        scored = [
            (margin, _outcome(result, seat))
            for result in results
            for seat, margin in enumerate(_margins(result, seats))
        ]
        if not scored:
            return Rewards()
        margins = [margin for margin, _ in scored]
        usual, spread = fmean(margins), pstdev(margins) or 1.0
        agreement = sum((margin - usual) * outcome for margin, outcome in scored)
        return Rewards(usual, -spread if agreement < -1e-6 * spread else spread)

    def of(self, table: Table) -> list[float]:
        """A game that never ended is lost by all, so that nobody learns to stall."""
        result, seats = table.result, table.game.seats
        if has_progress(table) and not (result and (result.winners or result.scores)):
            unfinished = table.copy()
            unfinished.result = None
            return [1.5 * min(max(progress(unfinished), 0), 1) - 1]
        if not result:
            return [-1.0] * seats
        outcomes = [_outcome(result, seat) for seat in range(seats)]
        if not result.scores:
            return outcomes
        leads = [(margin - self.usual) / self.spread for margin in _margins(result, seats)]
        return [
            (1 - _SCORE_SHARE) * outcome + _SCORE_SHARE * lead / (2 + abs(lead))
            for outcome, lead in zip(outcomes, leads, strict=True)
        ]


def _outcome(result: Result, seat: int) -> float:
    return 1.0 if seat in result.winners else -1.0 if seat in result.losers else 0.0


def _margins(result: Result, seats: int) -> list[float]:
    """Each side's score over the average; or the score itself, if all win or lose together."""
    if not result.scores:
        return []
    sides: dict[int, Sequence[int]] = {seat: team for team in result.teams for seat in team}
    totals = [sum(result.scores[n] for n in sides.get(seat, [seat])) for seat in range(seats)]
    is_shared = seats in (1, len(result.winners), len(result.losers), len(sides.get(0, ())))
    return [fmean(totals)] * seats if is_shared else [each - fmean(totals) for each in totals]
