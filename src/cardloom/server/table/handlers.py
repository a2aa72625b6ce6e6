"""What each request does, and who may make it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, Final, NamedTuple, TypeVar, get_type_hints

import msgspec

from cardloom.games.capabilities import capabilities
from cardloom.games.plain_text import plain_text
from cardloom.project.files.writing import safe_name
from cardloom.server.guard import new_token
from cardloom.server.table import limits
from cardloom.server.table.protocol import requests
from cardloom.server.table.protocol.server_messages import (
    ChatMessage,
    DoneMessage,
    FaultMessage,
    FileInfo,
    LinkInfo,
    PreviewInfo,
    RefusedMessage,
)
from cardloom.server.table.rooms import downloads
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.lobby import Lobby
from cardloom.server.table.rooms.opening_setup import save_opening_setup
from cardloom.server.table.rooms.room import Room
from cardloom.server.table.rooms.seating import Occupant
from cardloom.table import Card, Move, Refusal, RulesError, SaveError, Table
from cardloom.table.engine.refusals import why_refused
from cardloom.table.engine.table import decode
from cardloom.table.model.events import capitalised

_MISFITS: Final = (msgspec.ValidationError, UnicodeError)
"""What `msgspec.convert` raises; the second for a lone surrogate."""


class _MalformedError(Refusal):
    def __init__(self, detail: str) -> None:
        super().__init__("That request makes no sense here.", "malformed")
        self.detail = detail


@dataclass(frozen=True)
class RequestContext:
    lobby: Lobby
    joined: Room | None
    client: Client
    id: str

    @property
    def room(self) -> Room:
        if self.joined is None:
            raise _MalformedError("This connection is in no room")
        return self.joined

    @property
    def seat(self) -> int:
        seat = self.room.seating.seat_of(self.client.secret)
        if seat is None:
            raise Refusal("Take a seat to play.", "not_seated")
        return seat

    def require_host(self) -> None:
        if not self.client.host:
            raise Refusal("Only the host can do that.", "not_host")

    def decode_move(self, move: object, seen: int) -> Move:
        return decode(self.room.table, self.seat, move, self.room.piles_at(seen))

    def has_missed_a_deal(self, seen: int | None) -> bool:
        """As when two people press Play again, or one presses it twice."""
        return seen is not None and seen < self.room.dealt_at

    def log(self, action: str) -> None:
        self.room.log(f"{self.room.seating.names[self.client.secret]} {action}")

    def log_if_shared(self, action: str) -> None:
        if len(self.room.seating.people) > 1:
            self.log(action)


_Answer = DoneMessage | Awaitable[DoneMessage] | None


class _Handler(NamedTuple):
    request_type: type[requests.Request]
    run: Callable[[RequestContext, Any], _Answer]
    host_only: bool
    changes_room: bool


_HANDLERS: Final[dict[object, _Handler]] = {}
T = TypeVar("T")
F = TypeVar("F", bound=Callable[[RequestContext, Any], _Answer])


def _handler(*, host_only: bool = False, changes_room: bool = True) -> Callable[[F], F]:
    """Register a function for the type of its `request`.

    One that `changes_room` runs in a transaction, and only once however often it is sent.
    """

    def register(run: F) -> F:
        request_type = get_type_hints(run)["request"]
        tag = request_type.__struct_config__.tag
        _HANDLERS[tag] = _Handler(request_type, run, host_only, changes_room)
        return run

    return register


async def dispatch(
    lobby: Lobby, room: Room | None, client: Client, message: dict[str, Any]
) -> None:
    """Act on a message from a page, and answer it if it is a request."""
    if room and client not in room.connections.clients:
        return
    if message.get("type") == "carry":
        if room:
            room.connections.relay_drag(client, _parse_drag(message))
        return
    if message.get("type") == "pointer":
        if room:
            room.connections.relay_pointer(client, _parse_pointer(message))
        return
    try:
        context = RequestContext(lobby, room, client, _parse(message, requests.RequestId).id)
        answer = _run(context, message)
        client.send(await answer if isawaitable(answer) else answer or DoneMessage(context.id))
    except Refusal as refusal:
        detail = refusal.detail if isinstance(refusal, _MalformedError) else ""
        client.send(RefusedMessage(message.get("id"), refusal.reason, refusal.code, detail))
    except RulesError as fault:
        if room:
            room.connections.send_fault(fault, client)
        else:
            client.send(FaultMessage(str(fault)))
        client.send(RefusedMessage(message.get("id"), "The game's code failed.", "fault"))


def _run(context: RequestContext, message: dict[str, Any]) -> _Answer:
    if not (handler := _HANDLERS.get(str(message.get("type")))):
        raise _MalformedError("There is no request of that `type`")
    if handler.host_only:
        context.require_host()
    request = _parse(message, handler.request_type)
    if not handler.changes_room:
        return handler.run(context, request)
    key = f"{context.client.secret} {context.id}"
    if context.lobby.services.store.has_done(context.room.id, key):
        return None
    with context.room.transaction(key):
        return handler.run(context, request)


def _parse(message: dict[str, Any], declared: type[T]) -> T:
    try:
        return msgspec.convert(message, declared)
    except _MISFITS as error:
        raise _MalformedError(str(error)) from None


def _parse_drag(message: dict[str, Any]) -> requests.DragInfo | None:
    """A bad one ends the drag."""
    try:
        return msgspec.convert(message, requests.DragUpdate).carry
    except _MISFITS:
        return None


def _parse_pointer(message: dict[str, Any]) -> requests.PointerInfo | None:
    try:
        return msgspec.convert(message, requests.PointerUpdate).pointer
    except _MISFITS:
        return None


# Play


@_handler()
def _move(context: RequestContext, request: requests.MoveRequest) -> None:
    context.room.move(context.seat, context.decode_move(request.move, request.seen))
    context.client.dragging = False


@_handler()
def _undo(context: RequestContext, request: requests.UndoRequest) -> None:
    context.room.piles_at(request.seen)
    context.room.ask_to_undo(context.seat)


@_handler()
def _redo(context: RequestContext, request: requests.RedoRequest) -> None:
    context.room.piles_at(request.seen)
    context.room.redo(context.seat)


@_handler()
def _vote(context: RequestContext, request: requests.VoteRequest) -> None:
    context.room.answer_vote(context.seat, request.agree)


@_handler()
def _note(context: RequestContext, request: requests.NoteRequest) -> None:
    try:
        card = context.decode_move({"kind": "note", "card": request.card}, request.seen).card
    except Refusal:
        if not request.picture:
            raise
        card = None
    context.room.pin_note(context.seat, card, request.picture, request.text)


@_handler(changes_room=False)
async def _hint(context: RequestContext, request: requests.HintRequest) -> DoneMessage:
    return DoneMessage(context.id, hint=await context.room.adviser.hint(context.seat))


@_handler(changes_room=False)
def _why(context: RequestContext, request: requests.WhyRequest) -> None:
    tried = {"kind": "why", "card": request.card, "onto": request.onto}
    move = context.decode_move(tried, request.seen)
    card, table = move.card, context.room.table
    if isinstance(card, Card) and (reason := why_refused(table, context.seat, card, move.onto)):
        raise Refusal(reason)


@_handler(changes_room=False)
def _preview(context: RequestContext, request: requests.PreviewRequest) -> DoneMessage:
    room, client = context.room, context.client
    move = context.decode_move(request.move, request.seen)
    card, values = capabilities(room.table.game).draft(room.table, context.seat, move)
    context.lobby.services.images.remove(client.draft)
    client.draft = room.hosted.card_images.draft(card)
    return DoneMessage(context.id, preview=PreviewInfo(client.draft, dict(values)))


@_handler()
def _chat(context: RequestContext, request: requests.ChatRequest) -> None:
    if not (text := plain_text(request.text, limits.MAX_CHAT_LENGTH)):
        raise Refusal("Type something to say.", "empty")
    name = context.room.seating.names[context.client.secret]
    context.room.log(f"{name}: “{text}”")
    for client in context.room.connections.clients:
        if client.secret != context.client.secret:
            client.send(ChatMessage(name, text))


# Seats


@_handler()
def _name(context: RequestContext, request: requests.NameRequest) -> None:
    context.room.seating.rename(context.client.secret, request.name)


@_handler()
def _sit(context: RequestContext, request: requests.SitRequest) -> None:
    room, secret = context.room, context.client.secret
    table, seating = room.table, room.seating
    private = any(stack.private for stack in table.stacks)
    hidden = private or any(table.secrets(seat) for seat in range(table.game.seats))
    is_new = request.seat is None and secret not in seating.seen
    grows = is_new and capabilities(table.game).can_add_seat() and Occupant() not in seating.seats
    seat = len(seating.seats)
    if not grows:
        seat = seating.free_seat(secret, request.seat, hidden_cards=hidden and not table.result)
    if request.name:
        seating.rename(secret, request.name)
    if grows:
        room.add_seat()
    room.cancel_pending(secret)
    seating.sit(secret, seat)
    context.log(f"took seat {seat + 1}")


@_handler()
def _stand(context: RequestContext, request: requests.StandRequest) -> None:
    context.log(f"left seat {context.seat + 1}")
    context.room.cancel_pending(context.client.secret)
    context.room.seating.stand(context.client.secret)


@_handler(host_only=True)
def _assign(context: RequestContext, request: requests.AssignRequest) -> None:
    room, seat, bot = context.room, request.seat, request.bot or ""
    if seat not in range(len(room.seating.seats)) or bot not in ("", *room.hosted.bots):
        raise Refusal("There is no such seat or bot.", "malformed")
    room.cancel_pending(room.seating.seats[seat].secret)
    room.seating.seats[seat] = Occupant(bot=bot)
    name = room.seating.seat_names()[seat]
    room.log(f"{name} took seat {seat + 1}" if bot else f"{name} is open")


# Games and files


@_handler(host_only=True, changes_room=False)
def _open(context: RequestContext, request: requests.OpenRequest) -> DoneMessage:
    game, seats, seed = request.game, request.seats or 0, _seed(request.seed)
    if game not in context.lobby.games or not 0 <= seats <= limits.MAX_SEATS:
        raise Refusal("There is no such game here.", "bad_deal")
    room = context.lobby.open(game, seats=seats, options=request.options, seed=seed)
    return DoneMessage(context.id, room=room.id)


@_handler()
def _deal(context: RequestContext, request: requests.DealRequest) -> None:
    room, game, seed = context.room, context.room.table.game, _seed(request.seed)
    if context.has_missed_a_deal(request.seen):
        return
    is_player = room.seating.seat_of(context.client.secret) is not None
    may_deal = is_player and (room.table.result or game.seats == 1)
    if request.options or request.seats or seed or not may_deal:
        context.require_host()
    options = {**room.hosted.entry.options_after_edit(game), **(request.options or {})}
    seats = request.seats or room.seats_for_next_deal()
    room.deal(room.hosted.deal(seats, options, seed, room.table.vars))
    context.log_if_shared("chose this deal" if seed else "dealt")


@_handler(host_only=True)
def _restart(context: RequestContext, request: requests.RestartRequest) -> None:
    room, table = context.room, context.room.table
    if context.has_missed_a_deal(request.seen):
        return
    options = room.hosted.entry.options_after_edit(table.game)
    room.deal(room.hosted.deal(table.game.seats, options, table.seed, table.vars))
    context.log_if_shared("dealt the same cards again")


@_handler(host_only=True, changes_room=False)
def _save(context: RequestContext, request: requests.SaveRequest) -> DoneMessage:
    with context.room.transaction():
        context.log_if_shared("saved the game, hidden cards and all")
    table = context.room.table
    name = safe_name(table.game.title.lower(), "game")
    return DoneMessage(context.id, file=FileInfo(f"{name}.cardloom.json", table.save()))


@_handler(host_only=True)
def _setup(context: RequestContext, request: requests.SetupRequest) -> DoneMessage:
    unsaved = save_opening_setup(context.room.hosted, context.room.table, context.seat)
    context.log("saved the table as the opening setup, with its piles' hidden cards")
    if unsaved:
        context.room.log(f"The setup leaves out {'; '.join(unsaved)}")
    return DoneMessage(context.id, unsaved=unsaved)


@_handler(host_only=True)
def _load(context: RequestContext, request: requests.LoadRequest) -> None:
    try:
        table = Table.load(request.text, context.room.hosted.entry)
    except SaveError as error:
        raise Refusal(f"{capitalised(str(error))}.", "bad_save") from None
    if table.game.seats > limits.MAX_SEATS:
        raise Refusal(f"A room has at most {limits.MAX_SEATS} seats.", "bad_save")
    context.room.deal(table)
    context.room.played = True
    context.log_if_shared("loaded a saved game")


@_handler(host_only=True, changes_room=False)
def _download(context: RequestContext, request: requests.DownloadRequest) -> DoneMessage:
    name, make = downloads.prepare(context.room, request.format)
    context.lobby.files[token := new_token()] = make
    return DoneMessage(context.id, link=LinkInfo(name, f"files/{token}"))


def _seed(typed: str | None) -> str | None:
    return (typed or "").strip() or None
