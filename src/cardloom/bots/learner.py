"""The bot that plays by a trained policy. NumPy is loaded only when one is asked for a move."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Self
from weakref import WeakKeyDictionary

from cardloom.bots.bot import Bot, Sample
from cardloom.table import Game, Move, View

if TYPE_CHECKING:
    from cardloom.learning.features import Observation, Observer
    from cardloom.learning.policy import Policy

_trained: WeakKeyDictionary[Game, Policy] = WeakKeyDictionary()


def _train_once(game: Game) -> Policy:
    from cardloom.learning.training import train

    if game not in _trained:
        _trained[game] = train(game, seed=1)
    return _trained[game]


class LearnerBot(Bot):
    """Plays any game by what it has learned from playing itself."""

    temperature: ClassVar[float] = 0.25
    """At 0 it would always make the move that it prefers; at 1 it explores as in training."""
    _source: ClassVar[Callable[[Game], Policy | None]] = staticmethod(_train_once)

    def __init__(self, game: Game, seed: str | int = 0) -> None:
        super().__init__(game, seed)
        self._policy: Policy | None = None
        self._observers: dict[int, Observer] = {}
        self._met: dict[int, set[int]] = {}
        """By a position's hash, the moves at which it came up."""

    @classmethod
    def using(cls, policy: Policy | Callable[[Game], Policy | None]) -> type[Self]:
        """This bot with a policy, or with a function that is asked for one before each move.

        Without either, it trains in this process on its first move, once for each `Game` object.
        """
        source = policy if callable(policy) else lambda _: policy
        members = {"_source": staticmethod(source), "__doc__": cls.__doc__}
        return type(cls.__name__, (cls,), members)

    @classmethod
    def needs_policy(cls) -> bool:
        """False once `using` has given it one."""
        return cls._source is _train_once

    def choose(self, view: View, sample: Sample) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        rng = self.chance(view)
        if not (policy := self._current_policy()):
            return rng.choice(view.legal)
        seen = self._observe(policy, view)
        return policy.choose(seen, self._temperature_at(seen, view.move_count), rng)

    def preferences(self, view: View) -> list[tuple[Move, float]]:
        """Each legal move with its chance at a temperature of 1, the likeliest first.

        Moves that it cannot tell apart, such as two copies of a card, share one chance.
        """
        if not (view.legal and (policy := self._current_policy())):
            return [(move, 1 / len(view.legal)) for move in view.legal]
        seen = self._observe(policy, view)
        pairs = zip(seen.choices, policy.chances(seen), strict=True)
        found = [(move, chance / len(alike)) for alike, chance in pairs for move in alike]
        return sorted(found, key=lambda pair: -pair[1])

    def prospects(self, view: View) -> float:
        """Its estimate, from 0 to 1, of how the game will end for a seat that is to move."""
        policy = self._current_policy()
        return policy.prospects(self._observe(policy, view)) if policy else 0.5

    def _current_policy(self) -> Policy | None:
        policy = type(self)._source(self.game)
        if policy and not (self._policy and policy.layout is self._policy.layout):
            self._observers.clear()
        self._policy = policy
        return policy

    def _observe(self, policy: Policy, view: View) -> Observation:
        return self._observer(policy, view.seat or 0).observe(view)

    def _observer(self, policy: Policy, seat: int) -> Observer:
        if seat not in self._observers:
            self._observers[seat] = policy.observer(self.game, seat)
        return self._observers[seat]

    def _temperature_at(self, seen: Observation, move_count: int) -> float:
        """It doubles with each return to a position, so that play never goes in circles."""
        met = self._met.setdefault(seen.position, set())
        met.add(move_count)
        return self.temperature * 2.0 ** min(sum(each < move_count for each in met), 8)


class NoviceBot(LearnerBot):
    """The learner, with many more mistakes."""

    temperature = 2.5
