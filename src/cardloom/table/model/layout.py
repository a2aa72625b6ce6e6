"""Where a stack's cards lie. Games measure in cards; `Spread.lay_out` gives pixels or cells."""

from __future__ import annotations

import math
from enum import StrEnum
from typing import Final, NamedTuple

Pair = tuple[float, float]
ONE_CARD: Final[Pair] = (1, 1)

# Keeps floor() from losing a pixel to a step like 8/96.
_ROUNDING: Final = 1e-9


class Gravity(StrEnum):
    """The edge where the bottom card rests. Later cards step away from it."""

    NORTH = "north"
    SOUTH = "south"
    WEST = "west"
    EAST = "east"
    CENTER = "center"


_DIRECTIONS: Final = {
    Gravity.NORTH: (0, 1),
    Gravity.SOUTH: (0, -1),
    Gravity.WEST: (1, 0),
    Gravity.EAST: (-1, 0),
    Gravity.CENTER: (0, 0),
}


class Fan(NamedTuple):
    """The top few cards, at a step and in a direction of their own."""

    cards: int
    gravity: Gravity = Gravity.WEST
    step: float = 0.25


class Layout(NamedTuple):
    """A stack's box and its cards' top left corners within it, bottom card first."""

    width: float
    height: float
    card: Pair
    corners: tuple[Pair, ...]

    def position(self, depth: int = 0) -> Pair:
        """The corner of the card at a depth; the top card's is 0."""
        if not 0 <= depth < len(self.corners):
            raise IndexError(f"there is no card at depth {depth}")
        return self.corners[-1 - depth]

    def pick(self, x: float, y: float) -> int:
        """How many cards a press here would lift: the uppermost one under it and all above."""
        if 0 <= x < self.width and 0 <= y < self.height:
            for count, (left, top) in enumerate(reversed(self.corners), 1):
                if left <= x < left + self.card[0] and top <= y < top + self.card[1]:
                    return count
        return 0


class Spread(NamedTuple):
    """How a stack spreads its cards. Lengths are in card widths across and card heights down."""

    gravity: Gravity
    size: Pair
    step: Pair
    fan: Fan | None
    compact: bool
    locked: bool
    margin: Pair

    def pickable(self, count: int) -> int:
        """The most cards that one press can reach, in a stack of `count`."""
        if self.gravity is not Gravity.CENTER:
            return count
        return min(count, self.fan.cards if self.fan else 1)

    def lay_out(self, count: int, card: Pair, held: int | None = None) -> Layout:
        """Place `count` cards of one size. During a drag the box stays that of `held` cards."""
        if held is not None and count <= held:
            whole = self.lay_out(held, card)
            return whole._replace(corners=whole.corners[:count])
        direction = _DIRECTIONS[self.gravity]
        offsets = self._offsets(count, card, direction)
        lengths, corners = [], []
        for axis in (0, 1):
            along = [offset[axis] for offset in offsets]
            least, most = min(along, default=0), max(along, default=0)
            needed, allotted = card[axis] + most - least, self.size[axis] * card[axis]
            inner = allotted if self.locked else needed if self.compact else max(allotted, needed)
            if self.gravity is Gravity.CENTER:
                start = max(0, math.floor((inner - needed) / 2)) - least
            else:
                start = inner - card[axis] - most if direction[axis] < 0 else -least
            margin = math.floor(self.margin[axis] * card[axis] + _ROUNDING)
            lengths.append(inner + 2 * margin)
            corners.append([margin + start + offset for offset in along])
        return Layout(lengths[0], lengths[1], card, tuple(zip(*corners, strict=True)))

    def _offsets(self, count: int, card: Pair, direction: Pair) -> list[Pair]:
        plain = count - max(0, min(self.fan.cards, count) - 1) if self.fan else count
        axis = int(direction[1] != 0)
        room = (self.size[axis] - 1) / max(1, plain - 1)
        step = min(max(room, self.step[0]), self.step[1])
        offsets = [_stepped((0, 0), direction, index * step, card) for index in range(plain)]
        if self.fan and offsets:
            first, aside = offsets[-1], _DIRECTIONS[self.fan.gravity]
            fanned = range(1, count - plain + 1)
            offsets += [_stepped(first, aside, index * self.fan.step, card) for index in fanned]
        return offsets


def _stepped(start: Pair, direction: Pair, distance: float, card: Pair) -> Pair:
    x, y = (math.floor(distance * length + _ROUNDING) for length in card)
    return start[0] + direction[0] * x, start[1] + direction[1] * y
