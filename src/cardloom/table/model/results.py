"""How a game ended."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Final


@dataclass(frozen=True)
class Result:
    """Give the winners or the losers, and all other seats are the opposite. Neither is a draw.

    With `scores` alone, the highest wins. A team wins or loses together, and adds up its scores.
    """

    winners: Sequence[int] = ()
    losers: Sequence[int] = ()
    reason: str = ""
    scores: Sequence[float] = ()
    """By seat."""
    teams: Sequence[Sequence[int]] = ()

    def __post_init__(self) -> None:
        if isinstance(self.winners, int) or isinstance(self.losers, int):
            raise TypeError("`winners` and `losers` are lists of seats, like winners=[seat]")

    @property
    def draw(self) -> bool:
        return not self.winners and not self.losers

    def headline(self, seat: int | None, names: Sequence[str]) -> str:
        """`You won`, as told to a seat or, with None, to a spectator."""
        if seat in self.winners or seat in self.losers:
            return "You won" if seat in self.winners else "You lost"
        if self.draw:
            return "A draw"
        seats, verb = (self.winners, "won") if self.winners else (self.losers, "lost")
        return f"{' and '.join(names[each] for each in seats)} {verb}"


def completed(result: object, seats: int) -> Result:
    """What a game gave as its result, with both lists filled in."""
    if not isinstance(result, Result):
        raise TypeError(f"`result` must give a Result, WON, LOST or None, not {result!r}")
    everyone = tuple(range(seats))
    if result is WON or result is LOST:
        return Result(winners=everyone) if result is WON else Result(losers=everyone)
    winners, losers, scores = tuple(result.winners), tuple(result.losers), tuple(result.scores)
    teams = tuple(tuple(team) for team in result.teams)
    for seat in (*winners, *losers, *chain(*teams)):
        if seat not in everyone:
            raise ValueError(f"the result names {seat!r}, which is no seat; seats count from 0")
    if scores and (len(scores) != seats or not all(isinstance(s, int | float) for s in scores)):
        raise ValueError(f"`scores` has a number for each of the {seats} seats, unlike {scores}")
    side: dict[int, Sequence[int]] = {seat: (seat,) for seat in everyone}
    side.update({seat: team for team in teams for seat in team})
    if scores and not winners and not losers:
        totals = [sum(scores[each] for each in side[seat]) for seat in everyone]
        if min(totals) < max(totals):
            winners = tuple(seat for seat in everyone if totals[seat] == max(totals))
    if teams:
        winners, losers = (
            tuple(sorted({each for seat in named for each in side[seat]}))
            for named in (winners, losers)
        )
    rest = tuple(seat for seat in everyone if seat not in winners + losers)
    if winners or losers:
        winners, losers = winners or rest, losers or rest
    return Result(winners, losers, str(result.reason), scores, teams)


WON: Final = Result(winners=(0,))
"""Every seat has won: for a solitaire or a cooperative game."""
LOST: Final = Result(losers=(0,))
