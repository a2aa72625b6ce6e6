"""What training gives: a vocabulary and weights. It is data, and names no code."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

import msgspec
import numpy as np

from cardloom.learning import network
from cardloom.learning.features import InputLayout, Observation, Observer
from cardloom.learning.network import Array, Weights
from cardloom.learning.vocabulary import Vocabulary
from cardloom.table import Chance, Game, Move

FORMAT: Final = "cardloom-policy"
VERSION: Final = 2
_LIKING_FOR_RARE_MOVES: Final = 1.0
"""Rules make good moves hard to afford. Starting from that guess saves many aimless games."""


class _StoredPolicy(msgspec.Struct):
    format: str
    version: int
    vocabulary: Vocabulary
    games: int
    effort: float
    weights: dict[str, bytes]
    """Little-endian 32-bit floats. The vocabulary decides their shapes."""


class Policy:
    """Treat it as immutable. Policies are equal if their bytes are."""

    def __init__(
        self, layout: InputLayout, weights: Weights, games: int = 0, effort: float = 0
    ) -> None:
        self.layout, self.weights = layout, weights
        self.games = games
        """How many it has learned from."""
        self.effort = effort
        """All the training that has gone into it, where 1 is the usual."""
        self._scale = network.input_scale(weights)

    @staticmethod
    def untrained(vocabulary: Vocabulary, seed: str) -> Policy:
        layout = InputLayout(vocabulary)
        weights = network.initial_weights(
            *(len(layout.state_labels), len(layout.pile_labels)),
            *(len(layout.move_labels), len(layout.crossed_labels)),
            rng=generator(seed),
        )
        rows = {label: index for index, label in enumerate(layout.move_labels)}
        for verb, name, rarity in vocabulary.rarities:
            if (row := rows.get(f"card: named {name}")) and f"verb: {verb}" in rows:
                weights["crossed"][row, rows[f"verb: {verb}"]] = _LIKING_FOR_RARE_MOVES * rarity
        return Policy(layout, weights)

    def taught_by(self, earlier: Policy) -> Policy:
        """This policy with all that an earlier one knew, input by input, as far as labels match."""
        weights, ours, theirs = dict(earlier.weights), self.layout, earlier.layout
        columns, earlier_columns = _shared(ours.crossed_labels, theirs.crossed_labels)
        for name in ("crossed", "timing"):
            weights[name] = np.zeros((len(weights[name]), len(ours.crossed_labels)), np.float32)
            weights[name][:, columns] = earlier.weights[name][:, earlier_columns]
        for names, (rows, earlier_rows) in (
            (network.STATE_ROWS, _shared(ours.state_labels, theirs.state_labels)),
            (("timing",), _shared(ours.pile_labels, theirs.pile_labels)),
            (network.MOVE_ROWS, _shared(ours.move_labels, theirs.move_labels)),
        ):
            for name in names:
                carried = np.full_like(self.weights[name], name == "variance")
                carried[rows] = weights[name][earlier_rows]
                weights[name] = carried
        return Policy(ours, weights, earlier.games, earlier.effort)

    def observer(self, game: Game, seat: int) -> Observer:
        return Observer(self.layout, game, seat)

    def chances(
        self, seen: Observation, temperature: float = 1, biases: Array | None = None
    ) -> list[float]:
        """Of each of `seen.choices`, whose scores may each be given a bias."""
        found = network.move_scores(self.weights, self.normalized(seen.state), seen.moves)
        scores = (found if biases is None else found + biases).tolist()
        best = max(scores)
        odds = [math.exp((score - best) / max(temperature, 1e-6)) for score in scores]
        total = sum(odds)
        return [each / total for each in odds]

    def choose(self, seen: Observation, temperature: float, rng: Chance) -> Move:
        alike = seen.choices[draw(self.chances(seen, temperature), rng)]
        return alike[0] if len(alike) == 1 else rng.choice(alike)

    def prospects(self, seen: Observation) -> float:
        """From 0 for a sure loss to 1 for a sure win, against players like itself."""
        value = network.batch_values(self.weights, self.normalized(seen.state)[None])[0][0]
        return (1 + float(value)) / 2

    def normalized(self, states: Array) -> Array:
        normalized: Array = (states - self.weights["mean"]) * self._scale
        return normalized

    def to_bytes(self) -> bytes:
        """A SHA-256 digest, then MessagePack."""
        weights = {
            name: each.astype("<f4").tobytes() for name, each in sorted(self.weights.items())
        }
        vocabulary, effort = self.layout.vocabulary, float(self.effort)
        stored = _StoredPolicy(FORMAT, VERSION, vocabulary, self.games, effort, weights)
        body = msgspec.msgpack.encode(stored)
        return hashlib.sha256(body).digest() + body

    @staticmethod
    def from_bytes(data: bytes) -> Policy:
        """Raises ValueError if they are damaged, or of another version."""
        digest, body = data[:32], data[32:]
        if hashlib.sha256(body).digest() != digest:
            raise ValueError("the policy is damaged; train it again")
        try:
            stored = msgspec.msgpack.decode(body, type=_StoredPolicy)
            if (stored.format, stored.version) != (FORMAT, VERSION):
                raise ValueError(f"it is version {stored.version}, not {VERSION}")
            blank = Policy.untrained(stored.vocabulary, "")
            weights = {
                name: np.frombuffer(stored.weights[name], "<f4").reshape(each.shape).astype("f4")
                for name, each in blank.weights.items()
            }
        except (msgspec.DecodeError, KeyError, ValueError) as error:
            raise ValueError(f"the policy cannot be read ({error}); train it again") from None
        return Policy(blank.layout, weights, stored.games, stored.effort)

    @cached_property
    def _digest(self) -> bytes:
        return self.to_bytes()[:32]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Policy) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __reduce__(self) -> Any:
        return Policy.from_bytes, (self.to_bytes(),)


def draw(chances: Sequence[float], rng: Chance) -> int:
    """An index, each as often as its chance."""
    left = rng.random()
    for index, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return index
    return len(chances) - 1


def generator(seed: str) -> np.random.Generator:
    return np.random.default_rng(Chance(seed).state)


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> tuple[list[int], list[int]]:
    """Where each list has the labels that both have."""
    places = {label: index for index, label in enumerate(theirs)}
    found = [index for index, label in enumerate(ours) if label in places]
    return found, [places[ours[index]] for index in found]
