"""Moves as JSON. A card is named by its place, so the JSON never says what a hidden card is."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal
from cardloom.table.model.history import Piles
from cardloom.table.model.moves import DRAG, Move
from cardloom.table.view.views import Spot

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table

_MAX_DEPTH: Final = 6


def encode(move: Move, spot_of: Callable[[Card], Spot | None]) -> dict[str, Any]:
    """`{"kind": "attack", "card": {"stack": "hand0", "index": 2}}`, with any other arguments."""
    parts = {"card": move.card, "onto": move.onto}
    data = {name: _encoded(value, spot_of) for name, value in parts.items() if value is not None}
    if move.args:
        data["args"] = {name: _encoded(value, spot_of) for name, value in move.args.items()}
    return {"kind": move.kind, **data}


def _encoded(value: object, spot_of: Callable[[Card], Spot | None]) -> object:
    if isinstance(value, Card):
        spot = spot_of(value)
        return {"stack": spot[0], "index": spot[1]} if spot else {"key": value.key}
    return [_encoded(each, spot_of) for each in value] if isinstance(value, tuple) else value


def decode(table: Table, seat: int, data: Any, seen: Piles | None = None) -> Move:
    """Read a move from anyone, or raise Refusal.

    `seen` is what the piles were when the seat chose it. A card that it saw is followed within its
    stack; any other place is good only while that stack has not changed.
    """
    then = dict(zip((stack.name for stack in table.stacks), seen or (), strict=False))

    def decoded(value: Any, depth: int = 0) -> Any:
        if isinstance(value, list) and depth < _MAX_DEPTH:
            return [decoded(each, depth + 1) for each in value]
        if isinstance(value, list):
            raise ValueError(value)
        return _card(table, seat, value, then) if isinstance(value, dict) else value

    try:
        args = {name: decoded(value) for name, value in data.get("args", {}).items()}
        move = Move(data["kind"], decoded(data.get("card")), decoded(data.get("onto")), **args)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal("That is not a move.", "malformed") from None
    source = move.args.get("source")
    if move.kind == DRAG and source in then and then[source] is not table[source].cards:
        raise _moved()
    return move


def known_card(table: Table, key: str) -> Card:
    """A new card with that face. Raises ValueError if neither game nor standard pack has one."""
    card = next((card for card in table.game.cards if card.key == key), None)
    return card.copy() if card else Card.parse(key)


def _card(table: Table, seat: int, place: Any, then: dict[str, tuple[Card, ...]]) -> Card:
    if "key" in place:
        return known_card(table, place["key"])
    stack, index = table[place["stack"]], place["index"]
    pile = then.get(stack.name, stack.cards)
    if not 0 <= index < len(pile):
        raise _moved()
    card: Card = pile[index]
    in_sight = stack.shows_to(seat) and not card.face_down
    if pile is stack.cards or (in_sight and any(each is card for each in stack.cards)):
        return card
    raise _moved()


def _moved() -> Refusal:
    return Refusal("That card has just moved; look again.", "stale")
