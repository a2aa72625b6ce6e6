"""A move being made. Any seat may send anything, so each argument is checked as it is read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from cardloom.deck.setup import MAX_MILLIMETRES, Point
from cardloom.games.capabilities import is_in_sight
from cardloom.games.free.piles import HAND, HOLDS_CARDS, MADE, TableItem
from cardloom.games.free.setup import FreeSetup
from cardloom.games.plain_text import plain_text
from cardloom.table import Card, Move, Refusal, Stack, Table

G_co = TypeVar("G_co", bound=FreeSetup, covariant=True)


@dataclass(frozen=True)
class MoveContext(Generic[G_co]):
    game: G_co
    table: Table
    seat: int
    move: Move
    looked_at: Sequence[Card] = ()
    """The hidden cards that the seat was looking at when the move began."""
    quiet: bool = False
    """It is part of a larger move, which has its own line in the log."""

    def part(self, move: Move, *, quiet: bool = False) -> Self:
        return replace(self, move=move, quiet=quiet)

    @property
    def hand(self) -> Stack:
        return self.table[HAND, self.seat]

    def sees(self, card: Card) -> bool:
        is_looked_at = any(each is card for each in self.looked_at)
        return is_looked_at or is_in_sight(self.table, self.seat, card)

    def log(self, text: str, **data: Any) -> None:
        """Add to the public log. What a player typed belongs in `data`, never in `text`."""
        if self.quiet:
            return
        for end in data.keys() & {"source", "target"}:
            # A pile that players made or named may be gone by the time that the line is read.
            item = self.game.item(data[end])
            if item and item.label != getattr(self.game.piles.get(item.name), "label", None):
                data[f"{end}_words"] = item.words
        self.table.announce(self.move.kind, text, **{"seat": self.seat, **data})

    def card(self) -> tuple[Stack, Card]:
        """The move's card, or else the top one of its `source`, and where it lies."""
        card = self.move.card or self.stack(self.move.args.get("source"), filled=True).top
        stack = self.table.stack_of(card) if card else None
        if card is None or stack is None:
            raise Refusal("That card is not on the table.", "stale")
        if (item := self.game.item(stack)) and item.kind not in HOLDS_CARDS:
            raise Refusal(f"That is part of {item.words}.")
        if item and item.kind == "bag" and not self.sees(card):
            return stack, self.table.random.choice(stack.cards)
        return stack, next(each for each in stack if each.up is card.up)

    def target(self, *, filled: bool = False) -> Stack:
        return self.stack(self.move.onto, filled=filled)

    def pile(self, *, filled: bool = False) -> Stack:
        item = self.game.item(stack := self.target(filled=filled))
        if item is None or item.kind not in HOLDS_CARDS:
            raise Refusal("That is only for a pile.")
        return stack

    def item(self, stack: Stack, *kinds: str) -> TableItem:
        """Of one of the `kinds`, if any are given."""
        item = self.game.item(stack)
        if item is None or (kinds and item.kind not in kinds):
            raise Refusal(f"That is only for a {kinds[0] if kinds else 'pile'}.")
        return item

    def stack(self, name: object, *, filled: bool) -> Stack:
        if isinstance(name, str) and name.startswith(MADE) and name not in self.table:
            raise Refusal("That has just left the table.", "stale")
        if not isinstance(name, str) or name not in self.table:
            raise Refusal("There is no such place on the table.", "malformed")
        if filled and not self.table[name]:
            raise Refusal("There is no card left there.", "empty")
        return self.table[name]

    def is_anothers_hand(self, stack: Stack) -> bool:
        return stack.private and stack.owner != self.seat

    def number(self, name: str, least: int, most: int, default: int | None = None) -> int:
        value = self.move.args.get(name, default)
        if type(value) is not int or not least <= value <= most:
            raise Refusal(f"Give a whole number from {least:,} to {most:,}.", "malformed")
        return value

    def player(self, default: int | None = None) -> int:
        return self.number("player", 0, self.game.seats - 1, default)

    def point(self) -> tuple[float, float] | None:
        match self.move.args.get("at"):
            case (int(x) | float(x), int(y) | float(y)):
                return round(min(max(x, 0), 1) * 1.0, 3), round(min(max(y, 0), 1) * 1.0, 3)
        return None

    def millimetres(self) -> Point | None:
        match self.move.args.get("mm"):
            case None:
                return None
            case (int(x) | float(x), int(y) | float(y)) if max(abs(x), abs(y)) <= MAX_MILLIMETRES:
                return round(x * 1.0, 1), round(y * 1.0, 1)
        raise Refusal("That is off the edge of the table.", "malformed")

    def text(self, name: str, longest: int, *, lines: bool = False) -> str:
        return plain_text(self.move.args.get(name, ""), longest, lines=lines)


FreeContext = MoveContext[FreeSetup]
