"""The exact chance that a draw grants several wishes at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import Final

from cardloom.stats.conditions import Cells, QuestionError, Wish

MAX_STEPS: Final = 1_000_000


def chance(cards: Sequence[Cells], wishes: Sequence[Wish], draw: int) -> Fraction:
    """Counts the hands. A card that meets two conditions counts towards both."""
    kinds = Counter(tuple(wish.condition(cells) for wish in wishes) for cells in cards)
    others = kinds.pop((False,) * len(wishes), 0)
    # Counting past these tells nothing more.
    enough = [wish.least if wish.most is None else wish.most + 1 for wish in wishes]
    hands = Counter({(0, (0,) * len(wishes)): 1})
    steps = 0
    for meets, copies in kinds.items():
        steps += len(hands) * (min(copies, draw) + 1)
        if steps > MAX_STEPS:
            raise QuestionError("there are too many cases to count; ask fewer --odds at once")
        ways_to_take = [comb(copies, taken) for taken in range(min(copies, draw) + 1)]
        larger: Counter[tuple[int, tuple[int, ...]]] = Counter()
        for (size, held), ways in hands.items():
            for taken, more in enumerate(ways_to_take[: draw - size + 1]):
                counts = zip(held, meets, enough, strict=True)
                now = tuple(min(had + taken * met, cap) for had, met, cap in counts)
                larger[size + taken, now] += ways * more
        hands = larger
    good = sum(
        ways * comb(others, draw - size)
        for (size, held), ways in hands.items()
        if all(map(_granted, wishes, held))
    )
    return Fraction(good, comb(len(cards), draw))


def _granted(wish: Wish, held: int) -> bool:
    return wish.least <= held and (wish.most is None or held <= wish.most)
