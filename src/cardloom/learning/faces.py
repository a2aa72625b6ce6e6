"""Cards as numbers: each face's traits, and how it compares with every other."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Final

import numpy as np

from cardloom.learning.network import Array
from cardloom.learning.vocabulary import CardFace, face_of
from cardloom.table import Card

UNKNOWN: Final = 0
"""The index of a hidden card, and of one that training never met."""
_MAX_NUMBERS: Final = 12
_MAX_CATEGORIES: Final = 6
_MAX_CATEGORY_SIZE: Final = 14
_MAX_NAMES_IN_ZONES: Final = 64
_MAX_COMPARED: Final = 5


class FaceFeatures:
    """Arrays with a row for each face. Every list of labels names an array's columns."""

    def __init__(self, faces: Sequence[CardFace]) -> None:
        self._by_identity = {face.identity: index for index, face in enumerate(faces, 1)}
        self._by_name = {face.name: index for index, face in enumerate(faces, 1)}
        self.by_key = {"": UNKNOWN}
        self.count = len(faces) + 1
        self._known = np.arange(self.count) != UNKNOWN
        self._names = np.array(["", *(face.name for face in faces)])
        self._numbers, self._categories = _columns(faces)
        self._suit_and_rank = _suit_and_rank(self._numbers, self._categories, self._known)

        cells = {"any": np.ones(self.count), "unknown": ~self._known}
        cells |= {column: row / np.abs(row).max() for column, row in self._numbers.items()}
        for column, row in self._categories.items():
            cells |= {f"{column}={word}": row == word for word in sorted(set(row) - {""})}
        names = {f"named {name}": self._names == name for name in sorted(self._by_name)}
        self.cell_labels = list(cells)
        self.trait_labels, self.traits = _matrix(cells | names)
        self.zone_labels, self.zone_traits = _matrix(
            cells | names if len(names) <= _MAX_NAMES_IN_ZONES else cells
        )
        """What is added up over a zone's cards."""
        self.relation_labels = list(self._relations_of(UNKNOWN))
        self.relations = np.stack([_matrix(self._relations_of(n))[1] for n in range(self.count)])
        """By a move's card and another card, how the other compares."""
        self.relations[UNKNOWN] = self.relations[:, UNKNOWN] = 0
        self.relation_weights = np.full(len(self.relation_labels), 0.7, np.float32)
        """Larger inputs are learned from sooner, and how many I have of a card matters most."""
        self.relation_weights[0] = 4
        self.contest_labels = list(self._contest(UNKNOWN, UNKNOWN))
        self._contests: dict[tuple[int, int], Array] = {}

    def index(self, card: Card) -> int:
        """An edited card is taken for the one of its name."""
        if (index := self.by_key.get(card.key)) is None:
            index = self._by_identity.get(face_of(card).identity, self._by_name.get(card.name))
            index = self.by_key[card.key] = index or UNKNOWN
        return index

    def having(self, word: str) -> Array:
        """Which faces have a word, such as the trump suit, as their name or in a cell."""
        found = np.any([row == word for row in (self._names, *self._categories.values())], axis=0)
        return np.asarray(found & self._known, np.float32)

    def contest(self, card: int, target: int) -> Array:
        """How a card compares with its target: attack with health, say."""
        if (card, target) not in self._contests:
            row = np.array(list(self._contest(card, target).values()), np.float32)
            self._contests[card, target] = row * (UNKNOWN not in (card, target))
        return self._contests[card, target]

    def _contest(self, card: int, target: int) -> dict[str, float]:
        numbers = list(self._numbers.items())[:_MAX_COMPARED]
        found = {
            f"{ours} against its {theirs}": np.sign(mine[card] - its[target] + 0.5)
            for (ours, mine), (theirs, its) in product(numbers, repeat=2)
        }
        for column, row in numbers[:2]:
            gap = row[card] - row[target]
            found |= {f"{column} {step:+} on its": gap == step for step in (-1, 1)}
            found[f"{column} gap"] = abs(gap) / np.abs(row).max()
        return found | dict(zip(self.relation_labels, self.relations[card, target], strict=True))

    def _relations_of(self, card: int) -> dict[str, Array]:
        found = {"same name": self._names == self._names[card]}
        for column, row in list(self._categories.items())[:3]:
            found[f"same {column}"] = row == row[card]
        for column, row in list(self._numbers.items())[:2]:
            found[f"higher {column}"] = row > row[card]
        if self._suit_and_rank:
            suit, rank = self._suit_and_rank
            same = self._categories[suit] == self._categories[suit][card]
            gap = self._numbers[rank] - self._numbers[rank][card]
            found |= {
                f"same {suit}": same,
                f"same {rank}": gap == 0,
                f"next {rank}": np.abs(gap) == 1,
                f"same {suit}, higher {rank}": same & (gap > 0),
                f"same {suit}, lower {rank}": same & (gap < 0),
                f"same {suit}, next {rank}": same & (np.abs(gap) == 1),
            }
        return found


def _columns(faces: Sequence[CardFace]) -> tuple[dict[str, Array], dict[str, Array]]:
    """The columns of numbers, the most varied first, and those of words that cards share."""
    numbers, categories = {}, {}
    for column in sorted({column for face in faces for column in face.cells}):
        cells = ["", *(face.cells.get(column, "") for face in faces)]
        row = np.array([0 if isinstance(cell, str) else cell for cell in cells], np.float64)
        words = np.array([cell if isinstance(cell, str) else "" for cell in cells])
        if len(set(row[1:])) > 1:
            numbers[column] = row
        elif 1 < len(set(words[1:])) <= min(_MAX_CATEGORY_SIZE, len(faces) - 1):
            categories[column] = words
    varied = sorted(numbers, key=lambda column: -len(set(numbers[column])))[:_MAX_NUMBERS]
    broad = sorted(categories, key=lambda column: len(set(categories[column])))[:_MAX_CATEGORIES]
    return {name: numbers[name] for name in varied}, {name: categories[name] for name in broad}


def _suit_and_rank(
    numbers: dict[str, Array], categories: dict[str, Array], known: Array
) -> tuple[str, str] | None:
    """The two columns that come nearest to setting the faces out in a full grid."""

    def fit(pair: tuple[str, str]) -> tuple[float, float]:
        suits, ranks = categories[pair[0]][known], numbers[pair[1]][known]
        filled = len(set(zip(suits, ranks, strict=True)))
        return filled**2 / len(set(suits)) / len(set(ranks)), ranks.max()

    return max(product(categories, numbers), key=fit, default=None)


def _matrix(columns: dict[str, Array]) -> tuple[list[str], Array]:
    return list(columns), np.array(list(columns.values()), np.float32).T.copy()
