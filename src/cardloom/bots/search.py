from __future__ import annotations

from collections.abc import Hashable
from typing import ClassVar, Final

from cardloom.bots.bot import Bot, Sample
from cardloom.bots.planning import plan
from cardloom.bots.playouts import MAX_PLAYOUT_MOVES, best_by_playouts, play_out, tried
from cardloom.table import Game, Move, Table, View
from cardloom.table.engine.progress import has_progress

_CAPPED: Final = (
    f"`search` chose some moves blindly, as its playouts did not end within {MAX_PLAYOUT_MOVES} "
    "moves; play `expert` or `learner`, or give the game an `evaluate` method"
)


class SearchBot(Bot):
    """Plays any game by dealing the unseen cards in ways that fit, and trying its moves on them."""

    effort: ClassVar[int] = 3_700
    """About how many moves it simulates for one decision."""

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        super().__init__(game, seed)
        self._planned: dict[Hashable, Move] = {}

    def choose(self, view: View, sample: Sample) -> Move:
        seat, rng = view.seat, self.chance(view)
        assert seat is not None
        if len(view.legal) == 1:
            return view.legal[0]
        guess = sample(rng)
        if has_progress(guess):
            here = guess.appearance(seat)
            if self._planned.get(here) not in view.legal:
                self._planned = plan(guess, [sample(rng) for _ in range(3)], self.effort)
            if (planned := self._planned.pop(here, None)) in view.legal:
                return _as_listed(planned, view)
            fresh, suggested = _freshest(guess, seat, view.legal), self.game.suggest(view)
            return suggested if suggested and suggested in fresh else rng.choice(fresh)
        moves = _freshest(guess, seat, view.legal)
        has_policy = type(self.game).playout is not Game.playout
        usual = self.game.playout(guess, seat, guess.legal(seat)) if has_policy else None
        capped: list[bool] = []

        def judge(table: Table, move: Move) -> tuple[float, int]:
            score, length = play_out(tried(table, seat, move), seat)
            capped.append(score is None)
            return (0.5 if score is None else score), length

        best = best_by_playouts(moves, lambda: sample(rng), judge, self.effort, usual)
        if 2 * sum(capped) > len(capped):
            self.warning = _CAPPED
        return best


def _freshest(guess: Table, seat: int, moves: tuple[Move, ...]) -> list[Move]:
    """The moves that lead to the least familiar positions, so that play never goes in circles."""
    outcomes: dict[Hashable, tuple[int, Move]] = {}
    for move in moves:
        if after := tried(guess, seat, move):
            # Two copies of a card usually make the same move.
            same = move, after.appearance(seat)
            outcomes.setdefault(same, (0 if after.result else after.times_seen(seat), move))
    # One return is allowed, since the only way on may lead through a familiar position.
    allowed = max(guess.game.seats > 1, min((seen for seen, _ in outcomes.values()), default=0))
    return [move for seen, move in outcomes.values() if seen <= allowed] or list(moves)


def _as_listed(move: Move | None, view: View) -> Move:
    """Of equal moves, the one with the very same card."""
    equal = [each for each in view.legal if each == move]
    return next((each for each in equal if move and each.card is move.card), equal[0])
