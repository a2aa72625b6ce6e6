"""Improves a policy from its games: PPO with generalized advantage estimation, by Adam."""

from __future__ import annotations

import math
from typing import Final

import numpy as np

from cardloom.learning import network
from cardloom.learning.network import Array, Weights
from cardloom.learning.policy import Policy, generator
from cardloom.learning.self_play import Experience

_ACTOR_RATE: Final = 2e-3
_CRITIC_RATE: Final = 1.5e-3
_ENTROPY: Final = 0.02
_BARRIER: Final = 0.06
_DEEP: Final = 0.5
_DECAY: Final = 0.0
_CDECAY: Final = 0.0
_VERB: Final = 2.0
_LAMBDA: Final = 0.8
_CRITIC_LAMBDA: Final = 0.9
_CLIP: Final = 0.25
_EPOCHS: Final = 2
_MINIBATCH: Final = 384
_FORGETTING: Final = 0.04
"""How far each round moves the inputs' running mean and variance."""


class Optimizer:
    def __init__(self, policy: Policy, seed: str) -> None:
        self._weights = policy.weights
        self._rng = generator(f"optimizer {seed}")
        self._moments: dict[str, tuple[Array, Array]] = {}
        self._steps = 0
        self._rounds = 1 / _FORGETTING if policy.games else 0

    def learn(self, played: Experience, done: float) -> Weights:
        """`done` is the share of the training that is over. Steps and exploring shrink with it."""
        weights = {name: each.copy() for name, each in self._weights.items()}
        self._track_inputs(weights, played.states)
        states = (played.states - weights["mean"]) * network.input_scale(weights)
        values = network.batch_values(weights, states)[0]
        targets = _returns(values, played.rewards, _CRITIC_LAMBDA)
        advantages = _returns(values, played.rewards, _LAMBDA) - values
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-3)
        starts = np.cumsum(played.counts) - played.counts
        pace, entropy = min(1, 0.05 + 1.5 * (1 - done)), _ENTROPY * (1.1 - done)
        for _ in range(_EPOCHS):
            order = self._rng.permutation(len(states))
            for batch in np.array_split(order, math.ceil(len(order) / _MINIBATCH)):
                counts, positions = played.counts[batch], states[batch]
                firsts = np.cumsum(counts) - counts
                rows = np.arange(counts.sum()) + (starts[batch] - firsts).repeat(counts)
                scores, actor = network.batch_scores(weights, positions, played.moves[rows], counts)
                chosen, earlier = played.chosen[batch], played.log_chances[batch]
                by_score = policy_gradient(
                    scores, counts, chosen, earlier, advantages[batch], entropy
                )
                values, critic = network.batch_values(weights, positions)
                self._steps += 1
                self._step(weights, actor(by_score), _ACTOR_RATE * pace)
                errors = (values - targets[batch]) / len(batch)
                self._step(weights, critic(errors), _CRITIC_RATE * pace)
        self._weights = weights
        return weights

    def _track_inputs(self, weights: Weights, states: Array) -> None:
        self._rounds += 1
        share = max(1 / self._rounds, _FORGETTING)
        weights["mean"] += share * (states.mean(0) - weights["mean"])
        squares = np.square(states - weights["mean"]).mean(0)
        weights["variance"] += share * (squares - weights["variance"])

    def _step(self, weights: Weights, gradients: Weights, rate: float) -> None:
        rate *= math.sqrt(1 - 0.99**self._steps) / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            if name not in self._moments:
                self._moments[name] = np.zeros_like(gradient), np.zeros_like(gradient)
            mean, square = self._moments[name]
            # The tiny terms keep idle moments from fading into subnormal floats, which are slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-20
            r = rate * (
                _DEEP if name in ("state", "query", "shift") else _VERB if name == "verb" else 1
            )
            weights[name] *= 1 - r * (_CDECAY if name.startswith("critic") else _DECAY)
            weights[name] -= r * mean / (np.sqrt(square) + 1e-5)


def policy_gradient(
    scores: Array, counts: Array, chosen: Array, earlier: Array, advantages: Array, entropy: float
) -> Array:
    """By each score, that of PPO's clipped loss less an entropy bonus."""
    firsts = np.cumsum(counts) - counts
    scores = np.maximum(scores - np.maximum.reduceat(scores, firsts).repeat(counts), -25)
    logs = scores - np.log(np.add.reduceat(np.exp(scores), firsts)).repeat(counts)
    chances = np.exp(logs)
    ratios = np.exp(logs[firsts + chosen] - earlier)
    is_clipped = np.where(advantages > 0, ratios > 1 + _CLIP, ratios < 1 - _CLIP)
    pull = np.minimum(ratios, 3) * advantages * ~is_clipped
    surprise = logs - np.add.reduceat(chances * logs, firsts).repeat(counts)
    gradient: Array = chances * (pull.repeat(counts) + entropy * surprise)
    gradient += entropy / _ENTROPY * _BARRIER * (chances - (1 / counts).astype("f4").repeat(counts))
    gradient[firsts + chosen] -= pull
    return gradient / len(counts)


def _returns(values: Array, rewards: Array, trace: float) -> Array:
    """TD(lambda) returns: the reward, blended with the values on the way to it."""
    returns, later = [], 0.0
    for value, reward in zip(values[::-1].tolist(), rewards[::-1].tolist(), strict=True):
        returns.append(later if math.isnan(reward) else reward)
        later = trace * returns[-1] + (1 - trace) * value
    return np.array(returns[::-1], np.float32)
