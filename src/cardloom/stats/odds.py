"""The exact probability that a draw meets several requirements: multivariate hypergeometric."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import Final

from cardloom.stats.conditions import Cells, QuestionError, Requirement

MAX_STEPS: Final = 1_000_000


def probability(cards: Sequence[Cells], requirements: Sequence[Requirement], draw: int) -> Fraction:
    """By dynamic programming over hands. A card that meets two conditions counts towards both."""
    kinds = Counter(
        tuple(requirement.condition(cells) for requirement in requirements) for cells in cards
    )
    others = kinds.pop((False,) * len(requirements), 0)
    # Counts are capped here, which merges states that no requirement tells apart.
    caps = [
        requirement.minimum if requirement.maximum is None else requirement.maximum + 1
        for requirement in requirements
    ]
    hands = Counter({(0, (0,) * len(requirements)): 1})
    steps = 0
    for meets, copies in kinds.items():
        steps += len(hands) * (min(copies, draw) + 1)
        if steps > MAX_STEPS:
            raise QuestionError("there are too many cases to count; ask fewer --odds at once")
        ways_to_take = [comb(copies, taken) for taken in range(min(copies, draw) + 1)]
        larger: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for (size, held), ways in hands.items():
            for taken, more in enumerate(ways_to_take[: draw - size + 1]):
                counts = zip(held, meets, caps, strict=True)
                now = tuple(min(had + taken * met, cap) for had, met, cap in counts)
                larger[size + taken, now] += ways * more
        hands = larger
    good = sum(
        ways * comb(others, draw - size)
        for (size, held), ways in hands.items()
        if all(map(_is_met, requirements, held))
    )
    return Fraction(good, comb(len(cards), draw))


def _is_met(requirement: Requirement, held: int) -> bool:
    return requirement.minimum <= held and (
        requirement.maximum is None or held <= requirement.maximum
    )
