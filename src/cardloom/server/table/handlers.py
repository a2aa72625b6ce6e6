"""What a page may ask for, and who may ask it. Nothing in a message is trusted."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Final, TypeVar

from cardloom.games.free import FreeTable
from cardloom.project.files.writing import safe_name
from cardloom.server.guard import new_token
from cardloom.server.table import limits
from cardloom.server.table.protocol.scene import Json
from cardloom.server.table.rooms import downloads
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.lobby import Lobby
from cardloom.server.table.rooms.notebook import copy_to_project
from cardloom.server.table.rooms.room import Room
from cardloom.server.table.rooms.seating import Seat
from cardloom.table import Refusal, RulesError, SaveError, Table
from cardloom.table.engine.notation import decode
from cardloom.table.model.events import capitalised

T = TypeVar("T")
_ID: Final = re.compile(r"[ -~]{1,40}")
_FARTHEST: Final = 1000


def answer(lobby: Lobby, room: Room | None, client: Client, message: Json) -> None:
    """Carry out a request, once however often it is sent, and say how it went."""
    kind, id = message.get("type"), message.get("id")  # noqa: A001
    if room and client not in room.connections.clients:
        return
    if kind == "carry":
        if room:
            room.connections.show_carry(client, _carry(message.get("carry")))
        return
    try:
        if not (isinstance(id, str) and _ID.fullmatch(id) and isinstance(kind, str)):
            raise _malformed()
        result = _carry_out(lobby, room, client, kind, f"{client.secret} {id}", message)
        client.send("done", id=id, **result)
    except Refusal as refusal:
        client.send("refused", id=id, reason=refusal.reason, code=refusal.code)
    except RulesError as fault:
        if room:
            room.connections.show_fault(fault, client)
        else:
            client.send("fault", text=str(fault))
        client.send("refused", id=id, reason="The game's code failed.", code="fault")


def _carry_out(
    lobby: Lobby, room: Room | None, client: Client, kind: str, request: str, message: Json
) -> Json:
    if kind == "open":
        return {"room": _open(lobby, client, message).id}
    if room and kind in _QUESTIONS:
        return _QUESTIONS[kind](room, client, message)
    if room is None or kind not in _ACTIONS:
        raise _malformed()
    # Saving changes nothing, and its answer is wanted again.
    if kind != "save" and lobby.store.has_done(room.id, request):
        return {}
    with room.changing(request):
        result = _ACTIONS[kind](room, client, message) or {}
    if kind == "note":
        copy_to_project(lobby)
    return result


def _open(lobby: Lobby, client: Client, message: Json) -> Room:
    _need_host(client)
    game, seats = _needed(message, "game", str), _field(message, "seats", int) or 0
    if game not in lobby.games or not 0 <= seats <= limits.MAX_SEATS:
        raise Refusal("There is no such game here.", "bad_deal")
    options, seed = _field(message, "options", dict), _seed(message)
    return lobby.open(game, seats=seats, options=options, seed=seed)


def _move(room: Room, client: Client, message: Json) -> None:
    seat = _seat(room, client)
    seen = room.piles_at(_needed(message, "seen", int))
    room.move(seat, decode(room.table, seat, message.get("move"), seen))
    client.carrying = False


def _note(room: Room, client: Client, message: Json) -> None:
    seen = room.piles_at(_needed(message, "seen", int))
    named = {"kind": "note", "card": message.get("card")}
    card = decode(room.table, _seat(room, client), named, seen).card
    room.notebook.pin(client.secret, card, message.get("text"))


def _preview(room: Room, client: Client, message: Json) -> Json:
    game, seat = room.table.game, _seat(room, client)
    if not isinstance(game, FreeTable):
        raise _malformed()
    seen = room.piles_at(_needed(message, "seen", int))
    card, values = game.draft(room.table, seat, decode(room.table, seat, message.get("move"), seen))
    room.lobby.images.remove(client.draft)
    client.draft = room.hosted.renderer.draft(card)
    return {"preview": {"picture": client.draft, "values": values}}


def _download(room: Room, client: Client, message: Json) -> Json:
    _need_host(client)
    name, make = downloads.prepare(room, _needed(message, "format", str))
    room.lobby.files[token := new_token()] = make
    return {"link": {"name": name, "address": f"files/{token}"}}


def _undo(room: Room, client: Client, message: Json) -> None:
    room.piles_at(_needed(message, "seen", int))
    room.ask_to_undo(_seat(room, client))


def _redo(room: Room, client: Client, message: Json) -> None:
    room.piles_at(_needed(message, "seen", int))
    room.redo(_seat(room, client))


def _vote(room: Room, client: Client, message: Json) -> None:
    room.answer_vote(_seat(room, client), _needed(message, "agree", bool))


def _name(room: Room, client: Client, message: Json) -> None:
    room.seating.rename(client.secret, _needed(message, "name", str))


def _sit(room: Room, client: Client, message: Json) -> None:
    table, seating = room.table, room.seating
    private = any(stack.private for stack in table.stacks)
    hidden = private or any(table.secrets(seat) for seat in range(table.game.seats))
    wanted = _field(message, "seat", int)
    is_new = wanted is None and client.secret not in seating.seen
    grows = is_new and room.can_grow and Seat() not in seating.seats
    seat = len(seating.seats)
    if not grows:
        seat = seating.free_seat(client.secret, wanted, hidden_cards=hidden and not table.result)
    if name := _field(message, "name", str):
        seating.rename(client.secret, name)
    if grows:
        room.add_seat()
    _put_down(room, client.secret)
    seating.sit(client.secret, seat)
    room.tell(f"{seating.names[client.secret]} took seat {seat + 1}")


def _stand(room: Room, client: Client, _: Json) -> None:
    seat = _seat(room, client)
    _put_down(room, client.secret)
    room.seating.stand(client.secret)
    room.tell(f"{room.seating.names[client.secret]} left seat {seat + 1}")


def _assign(room: Room, client: Client, message: Json) -> None:
    _need_host(client)
    seat, bot = _needed(message, "seat", int), _field(message, "bot", str) or ""
    if seat not in range(len(room.seating.seats)) or bot not in ("", *room.hosted.bots):
        raise Refusal("There is no such seat or bot.", "malformed")
    _put_down(room, room.seating.seats[seat].secret)
    room.seating.seats[seat] = Seat(bot=bot)
    name = room.seating.seat_names()[seat]
    room.tell(f"{name} took seat {seat + 1}" if bot else f"{name} is open")


def _put_down(room: Room, secret: str) -> None:
    """End what a change of seats would leave hanging: a vote, and cards in the air."""
    room.vote = None
    for client in room.connections.clients:
        if client.secret == secret:
            room.connections.show_carry(client, None)


def _deal(room: Room, client: Client, message: Json) -> None:
    game = room.table.game
    options, seats = _field(message, "options", dict), _field(message, "seats", int)
    seed = _seed(message)
    is_player = room.seating.seat_of(client.secret) is not None
    if options or seats or seed or not (is_player and (room.table.result or game.seats == 1)):
        _need_host(client)
    options = {**game.options, **(options or {})}
    room.deal(room.hosted.deal(seats or game.seats, options, seed, room.table.vars))
    _own_up(room, client, "chose this deal" if seed else "dealt")


def _restart(room: Room, client: Client, _: Json) -> None:
    _need_host(client)
    game = room.table.game
    room.deal(room.hosted.deal(game.seats, game.options, room.table.seed, room.table.vars))
    _own_up(room, client, "dealt the same cards again")


def _save(room: Room, client: Client, _: Json) -> Json:
    _need_host(client)
    _own_up(room, client, "saved the game, hidden cards and all")
    name = safe_name(room.table.game.title.lower(), "game")
    return {"file": {"name": f"{name}.cardloom.json", "text": room.table.save()}}


def _load(room: Room, client: Client, message: Json) -> None:
    _need_host(client)
    try:
        table = Table.load(_needed(message, "text", str), room.hosted.entry)
    except SaveError as error:
        raise Refusal(f"{capitalised(str(error))}.", "bad_save") from None
    if table.game.seats > limits.MAX_SEATS:
        raise Refusal(f"A room has at most {limits.MAX_SEATS} seats.", "bad_save")
    room.deal(table)
    room.played = True
    _own_up(room, client, "loaded a saved game")


def _own_up(room: Room, client: Client, deed: str) -> None:
    if len(room.seating.people) > 1:
        room.tell(f"{room.seating.names[client.secret]} {deed}")


_ACTIONS: Final[dict[str, Callable[[Room, Client, Json], Json | None]]] = {
    "move": _move,
    "undo": _undo,
    "redo": _redo,
    "vote": _vote,
    "name": _name,
    "sit": _sit,
    "stand": _stand,
    "assign": _assign,
    "deal": _deal,
    "restart": _restart,
    "save": _save,
    "load": _load,
    "note": _note,
}
_QUESTIONS: Final = {"preview": _preview, "download": _download}
"""These change nothing."""


def _seat(room: Room, client: Client) -> int:
    seat = room.seating.seat_of(client.secret)
    if seat is None:
        raise Refusal("Take a seat to play.", "not_seated")
    return seat


def _need_host(client: Client) -> None:
    if not client.host:
        raise Refusal("Only the host can do that.", "not_host")


def _field(message: Json, name: str, kind: type[T]) -> T | None:
    value = message.get(name)
    if value is None or type(value) is kind:
        return value
    raise _malformed()


def _needed(message: Json, name: str, kind: type[T]) -> T:
    if (value := _field(message, name, kind)) is None:
        raise _malformed()
    return value


def _seed(message: Json) -> str | None:
    return (_field(message, "seed", str) or "").strip() or None


def _carry(data: Any) -> Json | None:
    """Rebuilt from its parts, so that nothing else rides along. A bad one ends the drag."""
    match data:
        case {
            "from": [str(source), int(index)],
            "count": int(count),
            "near": str(near),
            "at": [int(x) | float(x), int(y) | float(y)],
        } if abs(x) < _FARTHEST and abs(y) < _FARTHEST:
            at = [round(x, 2), round(y, 2)]
            return {"from": [source, index], "count": count, "near": near, "at": at}
    return None


def _malformed() -> Refusal:
    return Refusal("That request makes no sense here.", "malformed")
