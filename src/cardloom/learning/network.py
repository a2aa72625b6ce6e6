"""Two small neural networks and their gradients: an actor that scores moves, and a critic.

The actor reads the position into a shift and a query. A move's score is the query's product with
the move's hidden layer, plus products of its inputs with its verb and card, which learn quickly.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]
Backward = Callable[[Array], Weights]
"""From the loss's gradient by each output, its gradient by each weight."""

_STATE_WIDTH: Final = 48
_MOVE_WIDTH: Final = 48
_CRITIC_WIDTH: Final = 48
_TIMING_SHARE: Final = 3.0
"""Hastens learning when a card is wanted, by the sizes of the shared piles."""
_LINEAR_SHARE: Final = 0.2
"""Slows the critic's linear term, which every input moves at once."""

STATE_ROWS: Final = ("mean", "variance", "state", "critic", "critic_linear")
MOVE_ROWS: Final = ("move", "crossed")
"""The weights that have a row for each input."""


def initial_weights(
    states: int, piles: int, moves: int, crossed: int, rng: np.random.Generator
) -> Weights:
    """All moves start about equal, and all positions even."""
    weights = {
        "mean": np.zeros(states),
        "variance": np.ones(states),
        "state": rng.normal(0, 0.5 / np.sqrt(states), (states, _STATE_WIDTH)),
        "state_bias": np.full(_STATE_WIDTH, 0.1),
        "shift": rng.normal(0, 0.5 / np.sqrt(_STATE_WIDTH), (_STATE_WIDTH, _MOVE_WIDTH)),
        "query": np.zeros((_STATE_WIDTH, _MOVE_WIDTH)),
        "query_bias": rng.normal(0, 0.05, _MOVE_WIDTH),
        "move": rng.normal(0, 1 / np.sqrt(moves), (moves, _MOVE_WIDTH)),
        "crossed": np.zeros((moves, crossed)),
        "timing": np.zeros((piles, crossed)),
        "critic": rng.normal(0, 0.5 / np.sqrt(states), (states, _CRITIC_WIDTH)),
        "critic_bias": np.full(_CRITIC_WIDTH, 0.1),
        "critic_out": rng.normal(0, 0.02, _CRITIC_WIDTH),
        "critic_linear": np.zeros(states),
    }
    return {name: each.astype(np.float32) for name, each in weights.items()}


def input_scale(weights: Weights) -> Array:
    """Rare inputs are not blown up, so that chance coincidences stay small."""
    scale: Array = 1 / np.sqrt(weights["variance"] + np.float32(0.25))
    return scale


def move_scores(weights: Weights, state: Array, moves: Array) -> Array:
    """For one normalized position: `batch_scores` with as few calls as can be."""
    hidden = np.maximum(state @ weights["state"] + weights["state_bias"], 0)
    query = hidden @ weights["query"] + weights["query_bias"]
    layer = np.maximum(moves @ weights["move"] + hidden @ weights["shift"], 0)
    piles = _TIMING_SHARE * state[: len(weights["timing"])]
    crossed = moves @ weights["crossed"] + piles @ weights["timing"]
    scores: Array = layer @ query + np.vecdot(crossed, moves[:, : crossed.shape[1]])
    return scores


def batch_scores(
    weights: Weights, states: Array, moves: Array, counts: Array
) -> tuple[Array, Backward]:
    """`counts` says how many rows of `moves` each normalized position has."""
    starts = np.cumsum(counts) - counts
    hidden = np.maximum(states @ weights["state"] + weights["state_bias"], 0)
    query = (hidden @ weights["query"] + weights["query_bias"]).repeat(counts, 0)
    layer = np.maximum(moves @ weights["move"] + (hidden @ weights["shift"]).repeat(counts, 0), 0)
    crossed = moves[:, : weights["crossed"].shape[1]]
    piles = _TIMING_SHARE * states[:, : len(weights["timing"])].repeat(counts, 0)
    partners = moves @ weights["crossed"] + piles @ weights["timing"]
    scores = np.vecdot(layer, query) + np.vecdot(partners, crossed)

    def backward(by_score: Array) -> Weights:
        column = by_score[:, None]
        by_layer = query * column * (layer > 0)
        by_query = np.add.reduceat(layer * column, starts)
        by_shift = np.add.reduceat(by_layer, starts)
        by_hidden = (by_query @ weights["query"].T + by_shift @ weights["shift"].T) * (hidden > 0)
        return {
            "state": states.T @ by_hidden,
            "state_bias": by_hidden.sum(0),
            "shift": hidden.T @ by_shift,
            "query": hidden.T @ by_query,
            "query_bias": by_query.sum(0),
            "move": moves.T @ by_layer,
            "crossed": moves.T @ (crossed * column),
            "timing": piles.T @ (crossed * column),
        }

    return scores, backward


def batch_values(weights: Weights, states: Array) -> tuple[Array, Backward]:
    """Expected rewards, from -1 to 1. `backward` takes the gradient from before their tanh."""
    hidden = np.maximum(states @ weights["critic"] + weights["critic_bias"], 0)
    values = np.tanh(
        hidden @ weights["critic_out"] + _LINEAR_SHARE * (states @ weights["critic_linear"])
    )

    def backward(by_value: Array) -> Weights:
        by_hidden = by_value[:, None] * weights["critic_out"] * (hidden > 0)
        return {
            "critic": states.T @ by_hidden,
            "critic_bias": by_hidden.sum(0),
            "critic_out": by_value @ hidden,
            "critic_linear": _LINEAR_SHARE * (by_value @ states),
        }

    return values, backward
