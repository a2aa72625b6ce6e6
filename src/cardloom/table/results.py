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

    @property
    def draw(self) -> bool:
        return not self.winners and not self.losers

    def among(self, seats: int) -> Result:
        """The same result with both lists filled in."""
        rest = [seat for seat in range(seats) if seat not in (*self.winners, *self.losers)]
        if self.draw:
            return self
        return Result(tuple(self.winners or rest), tuple(self.losers or rest), self.reason)

    def headline(self, seat: int | None, names: Sequence[str]) -> str:
        """`You won`, as told to a seat or, with None, to a spectator."""
        if seat in self.winners or seat in self.losers:
            return "You won" if seat in self.winners else "You lost"
        if self.draw:
            return "A draw"
        seats, verb = (self.winners, "won") if self.winners else (self.losers, "lost")
        return f"{' and '.join(names[each] for each in seats)} {verb}"


WON: Final = Result(winners=(0,))
"""For a solitaire."""
LOST: Final = Result(losers=(0,))
