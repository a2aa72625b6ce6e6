"""Moves as JSON. A card is named by its place, so the JSON never says what a hidden card is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Final

from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal
from cardloom.table.model.moves import DRAG, Move
from cardloom.table.model.places import Seat
from cardloom.table.model.state import Piles, Snapshot
from cardloom.table.view.projection import Spot

_MAX_DEPTH: Final = 6

Faces = Callable[[], Iterable[Card]]
"""Gives the cards that a move may name by key, besides playing cards."""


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
    if isinstance(value, Seat):
        return {"seat": int(value)}
    return [_encoded(each, spot_of) for each in value] if isinstance(value, tuple) else value


def decode(data: Any, seat: int, state: Snapshot, faces: Faces, seen: Piles | None = None) -> Move:
    """Read a move from anyone, or raise Refusal.

    `seen` is what the piles were when the seat chose it. A card that it saw is followed within its
    stack; any other place is good only while that stack has not changed.
    """
    then = seen or {}

    def decoded(value: Any, depth: int = 0) -> Any:
        if isinstance(value, list) and depth < _MAX_DEPTH:
            return [decoded(each, depth + 1) for each in value]
        if isinstance(value, list):
            raise ValueError(value)
        if not isinstance(value, dict):
            return value
        if type(value.get("seat")) is int:
            return Seat(value["seat"])
        return _keyed(value["key"], faces) if "key" in value else _placed(value, seat, state, then)

    try:
        args = {name: decoded(value) for name, value in data.get("args", {}).items()}
        move = Move(data["kind"], decoded(data.get("card")), decoded(data.get("onto")), **args)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Refusal("That is not a move.", "malformed") from None
    source = move.args.get("source", "")
    if (
        move.kind == DRAG
        and isinstance(source, str)
        and source in then
        and then[source] is not state.piles.get(source)
    ):
        raise _moved()
    return move


def _keyed(key: str, faces: Faces) -> Card:
    """A new card with that face. Raises ValueError if neither game nor standard pack has one."""
    card = next((card for card in faces() if card.key == key), None)
    return card.copy() if card else Card.parse(key)


def _placed(place: Any, seat: int, state: Snapshot, then: Piles) -> Card:
    name, index = place["stack"], place["index"]
    if name in then and name not in state.piles:
        raise _moved()
    now = state.piles[name]
    pile = then.get(name, now)
    if not 0 <= index < len(pile):
        raise _moved()
    card: Card = pile[index]
    in_sight = state.settings[name].shows_to(seat) and not card.face_down
    if pile is now or (in_sight and any(each is card for each in now)):
        return card
    raise _moved()


def _moved() -> Refusal:
    return Refusal("That card has just moved; look again.", "stale")
