"""The cards that stacks hold: playing cards, a project's cards, and cards that rules make up."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import count
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, NoReturn, cast

from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.cards import CellValue, printed_name
from cardloom.deck.problems import did_you_mean

ACE: Final = 1
TEN: Final = 10
JACK: Final = 11
QUEEN: Final = 12
KING: Final = 13

_RANKS: Final = range(ACE, KING + 1)
_INDICES: Final = ("", "A", *map(str, range(2, 11)), "J", "Q", "K")
_RANK_NAMES: Final = ("", "ace", *map(str, range(2, 11)), "jack", "queen", "king")
_NO_CELLS: Final[Mapping[str, CellValue]] = MappingProxyType({})
_serials = count()
_canonical_json = json.JSONEncoder(sort_keys=True).encode


class Color(StrEnum):
    RED = "red"
    BLACK = "black"


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"
    SPECIAL = "special"
    """Of a joker, and of any card that is not a playing card."""

    @property
    def color(self) -> Color | None:
        if self is Suit.SPECIAL:
            return None
        return Color.RED if self in (Suit.DIAMONDS, Suit.HEARTS) else Color.BLACK


SUITS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)


class _CardFields:
    """A card while it is filled in, which is far quicker than going round `Card.__setattr__`."""

    __slots__ = (
        *("__getitem__", "_reverse", "_serial", "_spot", "back", "cells", "color"),
        *("face_down", "key", "name", "printed", "rank", "suit"),
    )

    key: str
    """Names the face, such as `10H`. Copies share it; a hidden card's is empty."""
    name: str
    rank: int
    """From `ACE` to `KING`; 0 if it has none."""
    suit: Suit
    color: Color | None
    face_down: bool
    back: str
    """Names the back. Cards whose backs look alike share it; a playing card's is empty."""
    cells: Mapping[str, CellValue]
    printed: PrintedCard | None
    """The project's card that this one plays."""
    _serial: int
    _reverse: Card
    _spot: tuple[str, int] | None

    if TYPE_CHECKING:  # Rules read cells all the time, so the slot holds a dict's own method.

        def __getitem__(self, column: str) -> Any:
            """A typed cell of the card's row, as `[cost]` reads it in a script."""


class _Cells(dict[str, Any]):
    __slots__ = ("card_name",)
    card_name: str

    def __missing__(self, column: str) -> NoReturn:
        fix = did_you_mean(column, self, f"it has {', '.join(self) or 'none'}")
        raise KeyError(f"{self.card_name} has no cell `{column}`; {fix}")


class Card(_CardFields):
    """An immutable card. Cards with the same face and facing are equal.

    Each object still stands for one physical card, so two equal cards can carry different damage.
    """

    __slots__ = ()
    # Indexing reads a cell; it must not make a card look like a sequence.
    __iter__ = None

    def __new__(cls, rank: int, suit: Suit | str, *, face_down: bool = False) -> Card:
        if rank not in _RANKS or suit not in SUITS:
            raise ValueError(
                f"a playing card has a rank from 1 to 13 and one of four suits, "
                f"not {rank!r} and {suit!r}"
            )
        card = _make(*_playing_card(rank, suit))
        return card.down if face_down else card

    @staticmethod
    def joker(color: Color | str) -> Card:
        return _make(f"{color}-joker", f"{color} joker", color=Color(color))

    @staticmethod
    def parse(text: str) -> Card:
        """Read a playing card written like `7H`, `10s`, `TC` or `red-joker`."""
        if text in ("red-joker", "black-joker"):
            return Card.joker(text.removesuffix("-joker"))
        index, letter = text[:-1].upper().replace("T", "10"), text[-1:].lower()
        for suit in SUITS:
            if index in _INDICES[1:] and letter == suit[0]:
                return Card(_INDICES.index(index), suit)
        raise ValueError(f"`{text}` is not a card; write its rank, then C, D, H or S, like 10H")

    @staticmethod
    def named(name: str, /, **cells: CellValue) -> Card:
        """Make up a card that is in no deck, such as a token."""
        digest = hashlib.sha256(_canonical_json([name, cells]).encode()).hexdigest()
        return _make(f"#{digest[:16]}", name, cells=MappingProxyType(cells))

    @property
    def index(self) -> str:
        """The rank as a corner shows it: `A`, `10`, `K`."""
        return _INDICES[self.rank]

    @property
    def ordinary(self) -> bool:
        """Whether it is one of the standard 52."""
        return self.suit is not Suit.SPECIAL

    @property
    def hidden(self) -> bool:
        """Whether it only stands in, in a view, for a card that the seat may not see."""
        return not self.key

    @property
    def up(self) -> Card:
        return self._reverse if self.face_down else self

    @property
    def down(self) -> Card:
        return self if self.face_down else self._reverse

    @property
    def turned(self) -> Card:
        return self._reverse

    def copy(self) -> Card:
        """Another physical card with this face."""
        face = self.key, self.name, self.rank, self.suit, self.color, self.back
        card = _make(*face, self.cells, self.printed, self._spot)
        return card.down if self.face_down else card

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self.key == other.key and self.face_down == other.face_down

    def __hash__(self) -> int:
        return hash(self.key)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            "a card cannot change; use `stack.turn()` to turn it, "
            "and `table.vars_of(card)` for what happens to it"
        )

    def __copy__(self) -> Card:
        return self

    def __deepcopy__(self, memo: object) -> Card:
        return self

    def __str__(self) -> str:
        return printed_name(self.printed) if self.printed else self.name

    def __repr__(self) -> str:
        return f"<{self.name}{', face down' if self.face_down and self.key else ''}>"


def _make(
    key: str,
    name: str,
    rank: int = 0,
    suit: Suit = Suit.SPECIAL,
    color: Color | None = None,
    back: str = "",
    cells: Mapping[str, CellValue] = _NO_CELLS,
    printed: PrintedCard | None = None,
    spot: tuple[str, int] | None = None,
) -> Card:
    """Both facings are made at once, so that turning a card costs nothing."""
    up: Any = _CardFields()
    down: Any = _CardFields()
    serial, lookup = next(_serials), _Cells(cells)
    lookup.card_name = name
    for card, reverse in ((up, down), (down, up)):
        card.key, card.name, card.rank = key, name, rank
        card.suit, card.color, card.back = suit, color, back
        card.cells, card.printed, card._spot = cells, printed, spot
        card._serial, card._reverse, card.face_down = serial, reverse, card is down
        card.__getitem__, card.__class__ = lookup.__getitem__, Card
    return cast("Card", up)


@lru_cache(typed=True)
def _playing_card(rank: int, suit: str) -> tuple[str, str, int, Suit, Color | None]:
    suit = Suit(suit)
    return _INDICES[rank] + suit[0].upper(), f"{rank_name(rank)} of {suit}", rank, suit, suit.color


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank]


def standard_deck(*, face_down: bool = False) -> list[Card]:
    """The 52 ordinary cards, suit by suit from ace to king."""
    return [Card(rank, suit, face_down=face_down) for suit in SUITS for rank in _RANKS]


def renumber(card: Card, serial: int) -> None:
    """Make a new card stand for an earlier physical one."""
    for facing in (card, card._reverse):
        object.__setattr__(facing, "_serial", serial)


def stand_in(back: str, spot: tuple[str, int] | None = None) -> Card:
    """What a view holds for a hidden card. In a move it has a spot: a stack's name and an index."""
    return _make("", "face down", back=back, spot=spot).down


def playable(cards: Iterable[Card | PrintedCard]) -> tuple[Card, ...]:
    """Ready a project's good cards for play, in an order that its rows' order does not affect."""
    given = list(cards)
    ready = [card for card in given if isinstance(card, Card)]
    printed = [card for card in given if not isinstance(card, Card) and not card.error]
    backs: dict[object, int] = {}
    for card in sorted(printed, key=lambda card: (card.deck, card.key)):
        back = f"{card.deck}:{backs.setdefault((card.deck, card.back), len(backs))}"
        key = f"{card.deck}:{card.key}"
        ready.append(_make(key, card.name, back=back, cells=card.cells, printed=card))
    return tuple(ready)
