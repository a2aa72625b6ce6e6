"""A move being made. Any seat may send anything, so each argument is checked as it is read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cardloom.games.free.piles import HAND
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

    @property
    def hand(self) -> Stack:
        return self.table[HAND, self.seat]

    def log(self, text: str, **data: Any) -> None:
        """Add to the public log. What a player typed belongs in `data`, never in `text`."""
        self.table.announce(self.move.kind, text, **{"seat": self.seat, **data})

    def card(self) -> tuple[Stack, Card]:
        """The move's card, or else the top one of its `source`, and where it lies."""
        card = self.move.card or self.stack(self.move.args.get("source"), filled=True).top
        stack = self.table.stack_of(card) if card else None
        if card is None or stack is None:
            raise Refusal("That card is not on the table.", "stale")
        return stack, next(each for each in stack if each.up is card.up)

    def target(self, *, filled: bool = False) -> Stack:
        return self.stack(self.move.onto, filled=filled)

    def pile(self, *, filled: bool = False) -> Stack:
        if (stack := self.target(filled=filled)).name not in self.game.piles:
            raise Refusal("That is only for a pile.")
        return stack

    def stack(self, name: object, *, filled: bool) -> Stack:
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

    def text(self, name: str, longest: int, *, lines: bool = False) -> str:
        return plain_text(self.move.args.get(name, ""), longest, lines=lines)


FreeContext = MoveContext[FreeSetup]
