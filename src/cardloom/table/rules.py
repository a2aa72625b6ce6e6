"""Ready-made rules for building solitaires."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from cardloom.table.engine.stack import CanDrop, CanSplit, Stack
from cardloom.table.model.cards import ACE, Card
from cardloom.table.model.stack_settings import always

__all__ = [
    "ascending_in_suit",
    "builds",
    "descending",
    "descending_alternate_colors",
    "descending_in_suit",
    "foundation",
    "has_cards",
    "is_run",
    "runs",
    "send_to",
    "top_card_only",
    "turn_up_tops",
]

Follows = Callable[[Card, Card], bool]
"""Whether the second card may lie on the first."""


def descending(lower: Card, upper: Card) -> bool:
    return upper.rank == lower.rank - 1


def descending_alternate_colors(lower: Card, upper: Card) -> bool:
    return upper.rank == lower.rank - 1 and upper.color != lower.color


def descending_in_suit(lower: Card, upper: Card) -> bool:
    return upper.rank == lower.rank - 1 and upper.suit == lower.suit


def ascending_in_suit(lower: Card, upper: Card) -> bool:
    return upper.rank == lower.rank + 1 and upper.suit == lower.suit


def is_run(cards: Sequence[Card], follows: Follows) -> bool:
    """Whether the cards are all face up, and each follows the one below."""
    lower = None
    for upper in cards:
        if upper.face_down or (lower is not None and not follows(lower, upper)):
            return False
        lower = upper
    return True


def top_card_only(stack: Stack, count: int) -> bool:
    """A `can_split` for the top card, if it is face up."""
    return count == 1 and not stack.cards[-1].face_down


def runs(follows: Follows) -> CanSplit:
    """A `can_split` for any run."""
    return lambda stack, count: is_run(stack.last(count), follows)


def builds(
    follows: Follows, *, on_empty: Callable[[Card], bool] = always, most: int = 0
) -> CanDrop:
    """A `can_drop` for cards that follow the top one, `most` at a time if that is not 0."""

    def can_drop(stack: Stack, cards: tuple[Card, ...], source: Stack) -> bool:
        if most and len(cards) > most:
            return False
        if held := stack.cards:
            return not held[-1].face_down and follows(held[-1], cards[0])
        return on_empty(cards[0])

    return can_drop


def foundation(suit: str) -> CanDrop:
    """A `can_drop` for one suit, a card at a time from the ace up."""
    return builds(ascending_in_suit, on_empty=lambda c: (c.rank, c.suit) == (ACE, suit), most=1)


def has_cards(stack: Stack) -> bool:
    """A `can_hit` for a stock."""
    return bool(stack)


def send_to(*targets: str) -> Callable[[Stack], None]:
    """An `on_double_click` that drops the top card on the first of these stacks to take it."""

    def send(stack: Stack) -> None:
        for target in targets:
            if (drag := stack.lift()) and drag.drop(stack.table[target]):
                return

    return send


def turn_up_tops(stacks: Iterable[Stack]) -> None:
    for stack in stacks:
        if stack.top and stack.top.face_down:
            stack.turn()
