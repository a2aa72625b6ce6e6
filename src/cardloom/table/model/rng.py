"""The generator behind every shuffle and roll."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, Final, Protocol, TypeVar

T = TypeVar("T")

_SPAN: Final = 1 << 64
_MASK: Final = _SPAN - 1


class Shuffler(Protocol):
    """A `Chance` or a `random.Random`."""

    def random(self) -> float: ...
    def shuffle(self, items: MutableSequence[Any], /) -> None: ...


class Chance:
    """SplitMix64, seeded by SHA-256. Saved games rely on its results, so they never change."""

    __slots__ = ("_on_shuffle", "state")

    def __init__(self, seed: str | int | None = None) -> None:
        data = os.urandom(16) if seed is None else str(seed).encode(errors="surrogatepass")
        self.state = int.from_bytes(hashlib.sha256(data).digest()[:8])
        self._on_shuffle: Callable[[Sequence[object]], None] | None = None

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._below(_SPAN) >> 11) / (1 << 53)

    def randint(self, least: int, most: int) -> int:
        """A whole number; both ends can come up."""
        count = most - least + 1
        if not 0 < count <= _SPAN:
            raise ValueError(f"cannot choose a number from {least} to {most}")
        return least + self._below(count)

    def choice(self, items: Sequence[T]) -> T:
        if not items:
            raise IndexError("cannot choose from nothing")
        return items[self._below(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Shuffle a list of any length in place."""
        if self._on_shuffle:
            self._on_shuffle(items)
        self._fisher_yates(items)

    def _copy(self) -> Chance:
        twin = object.__new__(Chance)
        twin.state, twin._on_shuffle = self.state, None
        return twin

    def _fisher_yates(self, items: MutableSequence[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self._below(last + 1)
            items[last], items[other] = items[other], items[last]

    def _below(self, count: int) -> int:
        """Rejection sampling, so that no number is likelier than another."""
        while True:
            self.state = word = (self.state + 0x9E3779B97F4A7C15) & _MASK
            word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _MASK
            word = (word ^ word >> 27) * 0x94D049BB133111EB & _MASK
            word ^= word >> 31
            if word < _SPAN - _SPAN % count:
                return word % count
