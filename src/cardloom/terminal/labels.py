"""The short names that a player types for stacks and cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from itertools import chain, product
from string import ascii_lowercase
from typing import Final

from cardloom.table import SUITS, Gravity, Seat, StackView, View
from cardloom.table.view.projection import Spot

HOME: Final = "h"
COMMAND_LETTERS: Final = "hilmquy"

Place = Spot | str | int
"""A card by its place, a stack by its name, or a seat."""


class Labels:
    """A seat's hand is numbered, or else the columns are. Foundations are `h`; others get letters.

    That gives FreeCell its customary notation.
    """

    def __init__(self, view: View, reserved: Collection[str] = ()) -> None:
        self._view = view
        stacks = list(view.stacks.values())
        hands = [each for each in stacks if each.private and each.owner is not None]
        own = [each for each in hands if each.owner == view.seat and not each.hidden]
        self.hand = next((s.name for s in own if s.role == "hand"), own[0].name if own else None)
        self.stacks = {each.name: HOME for each in stacks if _is_home(each)}
        series = [s for s in stacks if s.name not in self.stacks and _stem(s) != s.role]
        if series and not hands:
            [(stem, _)] = Counter(map(_stem, series)).most_common(1)
            numbered = (each.name for each in series if _stem(each) == stem)
            self.stacks |= {name: str(n) for n, name in enumerate(numbered, 1)}
        pairs = map("".join, product(ascii_lowercase, repeat=2))
        free = [each for each in chain(ascii_lowercase, pairs) if each not in reserved]
        free = [each for each in free if each[0] not in COMMAND_LETTERS]
        for stack in sorted(stacks, key=lambda each: each.owner not in (None, view.seat)):
            initial = stack.name[:1].lower()
            if stack.name not in self.stacks and stack not in series and initial in free:
                self.stacks[stack.name] = free.pop(free.index(initial))
        for n, stack in enumerate(each for each in stacks if each.name not in self.stacks):
            # Odd stacks take the last letters, which buttons' names seldom start with.
            last = max(0, sum(len(each) == 1 for each in free) - 1)
            self.stacks[stack.name] = free.pop(0 if stack in series else last) if free else f"#{n}"

    def of(self, place: Place) -> str:
        if isinstance(place, int):
            return f"@{place + 1}"
        if isinstance(place, str):
            return self.stacks.get(place, place.lower())
        name, index = place
        stack, label = self._view[name], self.stacks[name]
        if name == self.hand:
            return str(index + 1)
        if stack.spread.gravity is Gravity.CENTER and index == len(stack) - 1:
            return label
        separator = "." if label[-1].isdigit() else ""
        return f"{label}{separator}{index + 1}"

    def places(self) -> dict[str, Place]:
        """What each label stands for. A pile's label is the pile, not its top card."""
        stacks = self._view.stacks
        spots = [(name, index) for name in stacks for index in range(len(stacks[name]))]
        everything: list[Place] = [*spots, *stacks, *map(Seat, range(self._view.seats))]
        return {self.of(place): place for place in everything}


def has_own_name(stack: StackView) -> bool:
    """Whether its name says more than its label does."""
    return _stem(stack) == stack.role and not _is_home(stack)


def _is_home(stack: StackView) -> bool:
    return stack.owner is None and (stack.name in SUITS or _stem(stack) == "foundation")


def _stem(stack: StackView) -> str:
    return re.sub(r"[_ ]?\d+$", "", stack.role)
