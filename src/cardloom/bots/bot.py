from __future__ import annotations

from collections.abc import Callable

from cardloom.table import Chance, Game, Move, Table, View
from cardloom.table.model.rng import Shuffler

Sample = Callable[[Shuffler], Table]
"""Gives a table that agrees with all that the seat has seen, its other cards dealt afresh."""


class Bot:
    """Subclass this, and write `choose`."""

    warning = ""
    """Set this to tell the user why its play cannot be trusted."""
    _infers = False
    """Whether its samples must also agree with the moves that others have made."""

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        self.game = game
        self.seed = seed

    def choose(self, view: View, sample: Sample) -> Move:
        """One of `view.legal`, which is never empty."""
        raise NotImplementedError(f"{type(self).__name__} needs a `choose` method")

    def chance(self, view: View) -> Chance:
        """A generator for one decision, the same after an undo or in a resumed game."""
        return self._rng(view.seat, view.move_count)

    def _rng(self, seat: int | None, move_count: int) -> Chance:
        return Chance(f"{self.seed}:{seat}:{move_count}")


class RandomBot(Bot):
    """Any legal move."""

    def choose(self, view: View, sample: Sample) -> Move:
        return self.chance(view).choice(view.legal)

    def _pick(self, legal: tuple[Move, ...], seat: int, move_count: int) -> Move:
        """What `choose` would."""
        return legal[0] if len(legal) == 1 else self._rng(seat, move_count).choice(legal)
