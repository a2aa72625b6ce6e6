"""Sample messages."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType

MAX_SEATS = 8
Side = Literal["front", "back"]
Pair = tuple[float, float]
"""Across and down."""
Value = str | int | bool


class Suit(Enum):
    HEARTS = "h"
    SPADES = "s"


class _Request(Struct, tag_field="type", rename="camel", omit_defaults=True):
    request_id: Annotated[str, Meta(max_length=40)]
    """Random text."""


class Sit(_Request, tag="sit"):
    """Take a seat.

    With no seat, the first open one.
    """

    seat: int | None = None
    at: Pair | UnsetType | None = UNSET


class Stand(_Request, tag="stand"):
    pass


Request = Sit | Stand


class Spot(NamedTuple):
    stack: str
    index: int


class Look(TypedDict):
    suit: Suit
    word: NotRequired[str]


class Pile(Struct):
    piles: list[Pile | Spot]
    rows: Sequence[Sequence[str]]
    looks: dict[Side, Look]
    variables: dict[str, Any]
    value: Value | None = None
