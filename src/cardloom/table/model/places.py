"""What a move may be aimed at, besides a card."""

from __future__ import annotations


class Place:
    """A stack, as far as moves and questions need one."""

    __slots__ = ()
    name: str


class Seat(int):
    """A seat's number, marked so that a move or a question can tell it from any other number."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Seat({self:d})"

    def __str__(self) -> str:
        return f"{self:d}"
