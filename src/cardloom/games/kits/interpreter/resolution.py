"""What is remembered while one ability resolves. `sentences.tree` defines these words."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from cardloom.sentences import tree
from cardloom.table import Card, Seat

Thing = Card | Seat
"""What an effect acts on."""


class Resolution:
    """The class's attributes are the values that most abilities never change."""

    rest: Sequence[Card] = ()
    many = 0
    """What "that many" means."""
    done = True
    spared: frozenset[int] = frozenset()
    """The seats that this attack does nothing to."""
    agreed = False
    """Whether the player has already said yes to the `May` that comes first."""
    picked: tuple[tree.Target, list[Thing]] | None = None
    """A choice that was made early, as the answer to a `May`."""

    def __init__(self, card: Card, seat: int) -> None:
        self.card = card
        self.controller = self.you = self.that_player = seat
        self.it: Sequence[Thing] = (card,)
        self.this_way: list[tuple[str, int, Card | None]] = []
        """The happenings that it has caused, each with its seat and card."""
        self.seen: dict[int, tuple[Card, int | None]] = {}
        """By `id`, the hidden cards that it has shown to a seat, or with None to all."""

    def acted_by(self, seat: int) -> Resolution:
        other = copy(self)
        other.you = other.that_player = seat
        return other

    def note(self, target: tree.Target | None, handled: Sequence[Thing], done: bool) -> None:
        """Record what an effect did to its target."""
        self.many, self.done = len(handled), done
        if not (isinstance(target, tree.Earlier) and target.which == "this"):
            self.it = handled


def cards_among(things: Sequence[Thing]) -> list[Card]:
    return [each for each in things if isinstance(each, Card)]


def includes(things: Sequence[object], card: object) -> bool:
    """Whether that very card is there: `in` would take any copy for it."""
    return id(card) in map(id, things)


def without(cards: Sequence[Card], gone: Sequence[object]) -> list[Card]:
    ids = set(map(id, gone))
    return [card for card in cards if id(card) not in ids]
