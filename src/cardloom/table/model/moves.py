"""What a seat asks the table to do."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Final

from cardloom.table.model.cards import Card
from cardloom.table.model.places import Place, Seat
from cardloom.table.model.variables import NOTHING, freeze

DRAG: Final = "drag"
HIT: Final = "hit"
DOUBLE_CLICK: Final = "double_click"
GESTURES: Final = frozenset({DRAG, HIT, DOUBLE_CLICK})

_PLAIN_PLACES: Final = frozenset({str, Card, Seat})
_PLAIN_ARGUMENTS: Final = frozenset({str, int, bool, type(None), Card, Seat})
_USAGE: Final = (
    "a Move takes a kind as text, then one card, then `onto`, a stack, a card or a Seat; "
    'give anything else by name, like Move("pass", cards=[...])'
)


class Move:
    """A kind with arguments: plain values, cards, or lists of them. Treat it as immutable.

    `card` is what the player picks up and `onto` is the stack, card or seat it goes to. Screens
    make a drag of a move with both, a click of a move with one, and a button of one with neither.
    """

    __slots__ = ("args", "card", "kind", "onto")

    def __init__(
        self,
        kind: str,
        /,
        card: Card | None = None,
        onto: Card | Place | Seat | str | None = None,
        **args: Any,
    ) -> None:
        if onto is not None and type(onto) not in _PLAIN_PLACES:
            onto = onto.name if isinstance(onto, Place) else _stack_name(onto)
        if not isinstance(kind, str) or not (card is None or isinstance(card, Card)):
            raise TypeError(_USAGE)
        self.kind = kind
        self.card = card
        self.onto: Card | Seat | str | None = onto  # type: ignore[assignment]
        self.args: Mapping[str, Any] = arguments(args) if args else NOTHING

    @staticmethod
    def drag(source: Place | str, onto: Place | str, count: int = 1) -> Move:
        return Move(DRAG, onto=onto, source=source, count=count)

    @staticmethod
    def hit(stack: Place | str) -> Move:
        return Move(HIT, onto=stack)

    @staticmethod
    def double_click(stack: Place | str) -> Move:
        return Move(DOUBLE_CLICK, onto=stack)

    def __getitem__(self, name: str) -> Any:
        return self.args[name]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return (self.kind, self.card, self.onto, self.args) == (
            (other.kind, other.card, other.onto, other.args)
        )

    def __hash__(self) -> int:
        return hash((self.kind, self.card, self.onto, frozenset(self.args.items())))

    def __repr__(self) -> str:
        parts = {"card": self.card, "onto": self.onto, **self.args}
        given = (f", {name}={value!r}" for name, value in parts.items() if value is not None)
        return f"Move({self.kind!r}{''.join(given)})"


def _stack_name(onto: object) -> str:
    if isinstance(onto, str):
        return onto
    raise TypeError(_USAGE)


def arguments(given: dict[str, Any]) -> dict[str, Any]:
    """Freeze the keyword arguments of a move or an event, in place."""
    for name, value in given.items():
        if type(value) not in _PLAIN_ARGUMENTS:
            given[name] = _argument(value)
    return given


def _argument(value: object) -> Any:
    if isinstance(value, (str, int, Card)):
        return value
    if isinstance(value, Place):
        return value.name
    if isinstance(value, (list, tuple)):
        return tuple(map(_argument, value))
    if isinstance(value, Mapping):
        raise TypeError("an argument cannot be a dict; give each part as an argument")
    return freeze(value)


def cards_in(*values: object) -> list[Card]:
    """The cards among values, those in moves and lists included."""
    found: list[Card] = []
    for value in values:
        if isinstance(value, Card):
            found.append(value)
        elif isinstance(value, Move):
            found += cards_in(value.card, value.onto, *value.args.values())
        elif isinstance(value, (list, tuple)):
            found += cards_in(*value)
    return found


def with_cards(move: Move, replace: Callable[[Card], Card]) -> Move:
    """The move with each of its cards replaced; the same object if none changes."""
    if all(replace(card) is card for card in cards_in(move)):
        return move

    def replaced(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(replaced, value))
        return replace(value) if isinstance(value, Card) else value

    args = {name: replaced(value) for name, value in move.args.items()}
    return Move(move.kind, replaced(move.card), replaced(move.onto), **args)
