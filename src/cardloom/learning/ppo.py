"""Improves a policy from its games: PPO with generalized advantage estimation, by Adam.

Games cost far more than gradients, so each round also learns again from a few earlier ones.
"""

from __future__ import annotations

import math
from collections import deque
from typing import Final, NamedTuple

import numpy as np

from cardloom.learning import network
from cardloom.learning.network import Array, Weights
from cardloom.learning.policy import Policy, generator
from cardloom.learning.self_play import Experience

_RATE: Final = 1.2e-3
_CRITIC_RATE: Final = 2e-3
_DECAY: Final = {"state": 3.0, "critic": 1.0, "critic_linear": 0.5}
"""Weight decay, for the weights that are many enough to fit coincidences."""
_EXPLORATION: Final = 0.03
"""The weight of a log barrier. Unlike an entropy bonus, it revives a move that has died out."""
_LAMBDA: Final = 0.7
_CRITIC_LAMBDA: Final = 0.85
_CLIP: Final = 0.3
_KEPT_ROUNDS: Final = 12
_REPLAYS: Final = 4
"""How many kept rounds are learned from beside each new one."""
_MAX_KEPT_BYTES: Final = 300 << 20
_MINIBATCH: Final = 512
_FORGETTING: Final = 0.04
"""How far each round moves the inputs' running mean and variance."""


class _Moments(NamedTuple):
    mean: Array
    square: Array


class Optimizer:
    def __init__(self, policy: Policy, seed: str) -> None:
        self._weights = policy.weights
        self._rng = generator(f"optimizer {seed}")
        self._kept: deque[Experience] = deque(maxlen=_KEPT_ROUNDS)
        self._moments: dict[str, _Moments] = {}
        self._steps = 0
        self._rounds = 1 / _FORGETTING if policy.games else 0

    def learn(self, played: Experience, done: float) -> Weights:
        """`done` is the share of the training that is over. Steps and exploring shrink with it."""
        self._weights = {name: each.copy() for name, each in self._weights.items()}
        self._track_inputs(played.states)
        replayed = [self._kept[n] for n in self._rng.permutation(len(self._kept))[:_REPLAYS]]
        pace, exploration = (
            min(1, 0.05 + 1.5 * (1 - done)),
            _EXPLORATION * max(1 - 1.1 * done, 0.05),
        )
        for each in (played, *replayed):
            self._learn_once(each, pace, exploration)
        self._kept.append(played)
        while sum(each.states.nbytes + each.moves.nbytes for each in self._kept) > _MAX_KEPT_BYTES:
            self._kept.popleft()
        return self._weights

    def _learn_once(self, played: Experience, pace: float, exploration: float) -> None:
        weights = self._weights
        states = (played.states - weights["mean"]) * network.input_scale(weights)
        values = network.batch_values(weights, states)[0]
        targets = _returns(values, played.rewards, _CRITIC_LAMBDA)
        advantages = _returns(values, played.rewards, _LAMBDA) - values
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-3)
        starts = np.cumsum(played.counts) - played.counts
        order = self._rng.permutation(len(states))
        for batch in np.array_split(order, math.ceil(len(order) / _MINIBATCH)):
            counts, positions = played.counts[batch], states[batch]
            firsts = np.cumsum(counts) - counts
            rows = np.arange(counts.sum()) + (starts[batch] - firsts).repeat(counts)
            scores, actor = network.batch_scores(weights, positions, played.moves[rows], counts)
            scores += played.biases[rows]
            made = played.chosen[batch], played.log_chances[batch], advantages[batch]
            values, critic = network.batch_values(weights, positions)
            self._steps += 1
            self._step(actor(_policy_gradient(scores, counts, *made, exploration)), _RATE * pace)
            errors = (values - targets[batch]) / len(batch)
            self._step(critic(errors), _CRITIC_RATE * pace)

    def _track_inputs(self, states: Array) -> None:
        weights = self._weights
        self._rounds += 1
        share = max(1 / self._rounds, _FORGETTING)
        weights["mean"] += share * (states.mean(0) - weights["mean"])
        squares = np.square(states - weights["mean"]).mean(0)
        weights["variance"] += share * (squares - weights["variance"])

    def _step(self, gradients: Weights, rate: float) -> None:
        size = rate * math.sqrt(1 - 0.99**self._steps) / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            if name not in self._moments:
                self._moments[name] = _Moments(np.zeros_like(gradient), np.zeros_like(gradient))
            mean, square = self._moments[name]
            # The tiny terms keep idle moments from fading into subnormal floats, which are slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-20
            if decay := _DECAY.get(name):
                self._weights[name] *= 1 - rate * decay
            self._weights[name] -= size * mean / (np.sqrt(square) + 1e-5)


def _policy_gradient(
    scores: Array, counts: Array, chosen: Array, earlier: Array, advantages: Array, barrier: float
) -> Array:
    """By each score, that of PPO's clipped loss and of the barrier."""
    firsts = np.cumsum(counts) - counts
    scores = np.maximum(scores - np.maximum.reduceat(scores, firsts).repeat(counts), -25)
    logs = scores - np.log(np.add.reduceat(np.exp(scores), firsts)).repeat(counts)
    ratios = np.exp(logs[firsts + chosen] - earlier)
    is_clipped = np.where(advantages > 0, ratios > 1 + _CLIP, ratios < 1 - _CLIP)
    pull = np.minimum(ratios, 3) * advantages * ~is_clipped
    even = (barrier / counts).astype(np.float32)
    gradient: Array = np.exp(logs) * (pull + barrier).repeat(counts) - even.repeat(counts)
    gradient[firsts + chosen] -= pull
    return gradient / len(counts)


def _returns(values: Array, rewards: Array, trace: float) -> Array:
    """TD(lambda) returns: the reward, blended with the values on the way to it."""
    returns, later = [], 0.0
    for value, reward in zip(values[::-1].tolist(), rewards[::-1].tolist(), strict=True):
        returns.append(later if math.isnan(reward) else reward)
        later = trace * returns[-1] + (1 - trace) * value
    return np.array(returns[::-1], np.float32)
