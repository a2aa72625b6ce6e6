"""How a game ended."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Result:
    """Give the winners or the losers, and all other seats are the opposite. Neither is a draw."""

    winners: Sequence[int] = ()
    losers: Sequence[int] = ()
    reason: str = ""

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
    winners, losers = tuple(result.winners), tuple(result.losers)
    for seat in winners + losers:
        if seat not in range(seats):
            raise ValueError(f"the result names {seat!r}, which is no seat; seats count from 0")
    rest = tuple(seat for seat in range(seats) if seat not in winners + losers)
    if winners or losers:
        winners, losers = winners or rest, losers or rest
    return Result(winners, losers, str(result.reason))


WON: Final = Result(winners=(0,))
"""For a solitaire."""
LOST: Final = Result(losers=(0,))
