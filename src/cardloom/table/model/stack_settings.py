"""All there is to a stack besides its cards: its owner, visibility, callbacks, place and look."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, NamedTuple

from cardloom.table.model.layout import ONE_CARD, Gravity, Pair, Spread

Callback = Callable[..., Any]

_ROW_WIDTH: Final = 4
_GAP: Final = 0.2


class _Anywhere(tuple[float, float]):
    """The origin, until the table finds the stack a free place."""


ANYWHERE: Final = _Anywhere((0, 0))


def always(*_: object) -> bool:
    """The policy that agrees to any split, drop or hit."""
    return True


def never(*_: object) -> bool:
    """The policy that refuses any split, drop or hit."""
    return False


class Look(NamedTuple):
    """How a stack is drawn. A picture is `asset:NAME` or an icon's code."""

    placeholder: str | None = ""
    """Shown when it is empty and for missing art: a picture, a word, or None for no outline."""
    ink: str = ""
    """The CSS colour of the placeholder."""
    highlight: str = ""
    """The CSS colour of its border when lit."""
    back: str = ""
    """A picture for its face-down cards."""
    faces: Mapping[str, str] = {}
    """Pictures for its cards, by their keys."""


class StackSettings(NamedTuple):
    role: str
    owner: int | None
    private: bool
    order: Callback | None
    can_split: Callback
    can_drop: Callback
    on_drop: Callback | None
    can_hit: Callback
    on_hit: Callback | None
    on_double_click: Callback | None
    at: Pair | Callback | None
    label: str | Callback
    lit: bool | Callback
    look: Look
    spread: Spread
    hidden: bool
    """Whether a private stack is hidden from its owner too."""
    original: Any
    """The `Stack` that the rules made. A copy of the table copies it, subclass and all."""

    def shows_to(self, seat: int | None) -> bool:
        return not self.private or (seat is not None and seat == self.owner and not self.hidden)


def has_gestures(stacks: Iterable[StackSettings]) -> bool:
    """Whether callbacks allow any drag or hit."""
    return any(stack.can_split is not never or stack.on_hit for stack in stacks)


def auto_placed(stacks: Mapping[str, StackSettings]) -> dict[str, StackSettings]:
    """Stacks with no `at` take the first free place along the top of their owner's area."""
    placed = dict(stacks)
    for name, stack in stacks.items():
        if stack.at is ANYWHERE:
            area = [s for s in placed.values() if s.owner == stack.owner and s.at is not None]
            if len(area) > 1:
                placed[name] = _first_fit(stack, area)
    return placed


def _first_fit(stack: StackSettings, area: list[StackSettings]) -> StackSettings:
    spread = stack.spread
    if spread.gravity in (Gravity.WEST, Gravity.EAST) and spread.size is ONE_CARD:
        spread = spread._replace(size=(_ROW_WIDTH, 1))
    (width, height), x = spread.size, 0.0
    taken = [
        (other.at[0], other.at[0] + other.spread.size[0])
        for other in area
        if other.at and other.at is not ANYWHERE and not callable(other.at)
        if -other.spread.size[1] < other.at[1] < height
    ]
    for start, end in sorted(taken):
        if x + width > start and x < end:
            x = end + _GAP
    return stack._replace(at=(x, 0), spread=spread)
