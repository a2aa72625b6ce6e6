"""Search, with the learner for whatever help the game does not lend."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Final

from cardloom.bots.bot import Sample
from cardloom.bots.learner import LearnerBot
from cardloom.bots.playouts import best_by_playouts, outcome
from cardloom.bots.search import SearchBot
from cardloom.table import Game, Move, Refusal, Table, View
from cardloom.table.engine.progress import has_progress
from cardloom.table.model.history import History

if TYPE_CHECKING:
    from cardloom.learning.features import Observer
    from cardloom.learning.policy import Policy

_CANDIDATES: Final = 4
_HORIZON: Final = 10
"""The moves after which a playout stops at the seat's next choice."""
_MAX_LENGTH: Final = 80
_BEST_MOVE_BONUS: Final = 0.1


class ExpertBot(LearnerBot):
    """Tries the learner's best few moves on guesses that agree with how the others have played."""

    effort: ClassVar[int] = 1_500
    """About how many moves it simulates for one decision."""
    _infers = True

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        super().__init__(game, seed)
        self._search = SearchBot(game, seed)

    def choose(self, view: View, sample: Sample) -> Move:
        seat, rng = view.seat or 0, self.chance(view)
        if len(view.legal) == 1:
            return view.legal[0]
        policy = self._current_policy()
        if not policy or (view.seats == 1 and has_progress(sample(rng))):
            return self._search.choose(view, sample)
        seen = self._observe(policy, view)
        temperature = self._temperature_at(seen, view.move_count)
        if temperature > 2 * self.temperature:  # Play is going in circles.
            return policy.choose(seen, temperature, rng)
        chances = policy.chances(seen)
        best = sorted(range(len(chances)), key=lambda index: -chances[index])[:_CANDIDATES]
        moves = [rng.choice(seen.choices[index]) for index in best]
        public = [event for event in view.events if event.to is None]
        for other in set(range(view.seats)) - {seat}:
            self._observer(policy, other).follow_log(public)
        play_out = partial(self._play_out, policy, seat)
        return best_by_playouts(
            moves, lambda: sample(rng), play_out, self.effort, moves[0], _BEST_MOVE_BONUS
        )

    def _play_out(self, policy: Policy, seat: int, guess: Table, move: Move) -> tuple[float, int]:
        game, table = self.game, guess.copy()
        table._history = History(table._state.snapshot(), [])  # The learner reads the log.
        observers = [self._observer(policy, each).branch() for each in range(game.seats)]
        try:
            table.apply(seat, move)
        except Refusal:
            return 0.0, 0
        for length in range(_MAX_LENGTH):
            if table.result:
                return outcome(table.result, seat, length), length
            mover = table.turn
            if mover is None:
                mover = table.random.choice(table.waiting_for or [seat])
            view = table._view_for_bot(mover)
            if not view.legal or (length >= _HORIZON and mover == seat and len(view.legal) > 1):
                break
            with suppress(Refusal):
                table.apply(mover, self._quick_move(policy, observers[mover], table, view))
        if (prospects := game.evaluate(table, seat)) is None:
            prospects = policy.prospects(observers[seat].observe(table._view_for_bot(seat)))
        return prospects, length

    def _quick_move(self, policy: Policy, observer: Observer, table: Table, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if type(self.game).playout is not Game.playout:
            return self.game.playout(table, view.seat or 0, table.legal(view.seat or 0))
        # The table's own generator is left alone, so that every move tried meets the same luck.
        return policy.choose(observer.observe(view), self.temperature, self.chance(view))
