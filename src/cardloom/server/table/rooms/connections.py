"""The connections to one room, and what each is sent."""

from __future__ import annotations

import secrets
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from cardloom.games.capabilities import capabilities
from cardloom.server.table import limits
from cardloom.server.table.protocol.requests import DragInfo, PointerInfo
from cardloom.server.table.protocol.room import (
    InvitationInfo,
    RoomInfo,
    SeatInfo,
    ViewerInfo,
    VoteInfo,
)
from cardloom.server.table.protocol.scene import Partial, ResultInfo, StackInfo
from cardloom.server.table.protocol.server_messages import (
    Cause,
    DragMessage,
    FaultMessage,
    FlashInfo,
    IdChanges,
    PointerMessage,
    RoomMessage,
    SceneMessage,
    StackChanges,
)
from cardloom.server.table.rooms import downloads
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.log import LogLine, read_by, worded
from cardloom.server.table.rooms.state import RoomState
from cardloom.server.table.scene_builder import SceneBuilder
from cardloom.table import Event, RulesError
from cardloom.table.model.errors import blame
from cardloom.table.view.piece_ids import PieceIds

S = TypeVar("S", bound=Struct)
_MAX_FRAMES: Final = 120
_STUCK: Final = ResultInfo("No way on", "stuck", "No move can be found that gets you further.")
_FAULT_FOR_GUESTS: Final = "The game's code failed. The host has been told where."


@dataclass
class RoomChange:
    cause: Cause = "join"
    """`join` if the cards stayed as they were."""
    seat: int | None = None
    log: list[Event | str] = field(default_factory=list)
    lines: list[LogLine] = field(default_factory=list)
    """The `log` in words, once the change is complete."""
    faults: list[RulesError] = field(default_factory=list)
    """Those met in wording it."""
    clears_log: bool = False
    sealed: bool = False
    """It was a step of an answer, and the question is still open."""


class RoomConnections:
    def __init__(self, room: RoomState) -> None:
        self._room = room
        self.clients: list[Client] = []
        self.log: deque[LogLine] = deque(maxlen=limits.MAX_LOG_LINES)
        # A page outlives a restart of its server, and must not take new ids for old ones.
        first_id = secrets.randbelow(10**8)
        self._ids: dict[int | None, PieceIds] = defaultdict(lambda: PieceIds(first_id))
        self.reset()

    def reset(self) -> None:
        """Send the next scene whole."""
        self.clear_cache()
        for client in self.clients:
            client.scene = None

    def clear_cache(self) -> None:
        """Call this when cards may look different where they lie."""
        room = self._room
        self._builder = SceneBuilder(
            room.table.game, room.hosted.card_images, room.notebook.by_card
        )

    def word_log(self, change: RoomChange) -> None:
        self._builder.faults.clear()
        names = self._room.seating.seat_names() if change.log else []
        change.lines = list(worded(change.log, self._builder, names))
        change.faults = [*self._builder.faults]

    @cached_property
    def _invitation(self) -> InvitationInfo:
        return self._room.services.invitation(self._room.id)

    def send_room(self) -> None:
        """Tell each connection who is here, if that has changed."""
        room, seating, game = self._room, self._room.seating, self._room.table.game
        names, present = seating.seat_names(), dict.fromkeys(c.secret for c in self.clients)
        seats = [
            SeatInfo("bot", name, True)
            if bot
            else SeatInfo("person" if secret else "open", name, secret in present)
            for (secret, bot), name in zip(seating.seats, names, strict=True)
        ]
        vote = None
        if room.vote:
            text = f"{names[room.vote.asker]} asks to take back a move."
            vote = VoteInfo(text, [*room.vote.waiting_for], room.vote.asker)
        game_info = room.hosted.info(room.hosted.entry.options_after_edit(game))
        spectators = [seating.names[each] for each in present if seating.seat_of(each) is None]
        for client in self.clients:
            seat = seating.seat_of(client.secret)
            info = RoomInfo(
                game=game_info,
                seats=seats,
                spectators=spectators,
                you=ViewerInfo(seating.names[client.secret], seat, client.host),
                invitation=self._invitation,
                vote=vote,
                can_grow=capabilities(game).can_add_seat(),
                has_log=game.seats > 1 or not capabilities(game).lists_moves,
                downloads=downloads.formats(room),
                mistake=room.hosted.mistake if client.host else "",
            )
            if info != client.room:
                if client.room and client.room.you.seat != seat:
                    client.scene = None
                client.room = info
                client.send(RoomMessage(info))

    def send_scene(self, change: RoomChange, clients: Iterable[Client]) -> None:
        """Send the table as each may see it."""
        room, faults = self._room, self._builder.faults
        faults[:] = change.faults
        by_seat: dict[int | None, list[Client]] = {}
        for client in clients:
            by_seat.setdefault(room.seating.seat_of(client.secret), []).append(client)
        waiting, names = room.waiting_for(), room.seating.seat_names()
        for seat, viewers in by_seat.items():
            try:
                self._send_view(seat, viewers, change, waiting, names)
            except Exception as error:
                # The rules gave something that cannot be shown, such as a seat that is not there.
                faults.append(blame(error))
        if not faults:
            return
        # A query that raises does so on every scene; say it once.
        text = str(faults[0])
        room.services.report(text)
        for client in self.clients:
            if client.host and text != client.fault:
                client.fault = text
                client.send(FaultMessage(text))

    def _send_view(
        self,
        seat: int | None,
        clients: list[Client],
        change: RoomChange,
        waiting: list[int],
        names: Sequence[str],
    ) -> None:
        room, table, builder = self._room, self._room.table, self._builder
        view = table.view(seat, faults=builder.faults)
        scene = builder.around_stacks(
            view,
            names,
            version=room.version,
            waiting_for=waiting,
            move_count=room.session.public_move_count(),
            can_undo=room.session.undo_steps(seat) > 0,
            can_redo=room.session.redo_steps(seat) > 0,
            seed=table.seed if table.result or table.game.seats == 1 else None,
        )
        if room.is_stuck:
            scene.result = _STUCK
        views = table.frames(seat)[:_MAX_FRAMES] if change.cause in ("move", "deal") else []
        views.append(view)
        steps = [builder.stacks(each) for each in views]
        step_ids: list[IdChanges] = [dict(self._ids[seat].follow(each)) for each in views]
        lines = read_by(seat, change.lines)
        flashes = [
            FlashInfo(event.data.get("stack", ""), event.data.get("count", 0))
            for event in change.log
            if isinstance(event, Event) and event.kind == "flash" and event.to in (None, seat)
        ]
        for client in clients:
            fresh = client.scene is None
            stacks_before, ids_before, scene_before = client.scene or ({}, {}, None)
            client.scene = steps[-1], step_ids[-1], scene
            *frames, stacks = map(_diff_stacks, [stacks_before, *steps], steps)
            ids = list(map(_diff_ids, [ids_before, *step_ids], step_ids))
            stack_names = list(map(_diff_names, [stacks_before or steps[0], *steps], steps))
            changes = _diff(scene_before, scene)
            if changes or any(ids) or any(stack_names) or stacks or frames or lines or flashes:
                message = SceneMessage(change.cause, stacks, changes, ids, change.seat, fresh)
                message.frames, message.flashes = frames or None, flashes or None
                message.names = stack_names if any(stack_names) else None
                message.log = (read_by(seat, self.log) if fresh else lines) or None
                client.send(message)

    def send_fault(self, fault: RulesError, mover: Client | None) -> None:
        self._room.services.report(str(fault))
        for client in self.clients:
            if client.host:
                client.send(FaultMessage(str(fault)))
            elif client is mover or mover is None:
                client.send(FaultMessage(_FAULT_FOR_GUESTS))

    def relay_drag(self, sender: Client, drag: DragInfo | None) -> None:
        """A drag names places only, so each viewer sees the cards as they did."""
        table, seat = self._room.table, self._room.seating.seat_of(sender.secret)
        if seat is None or not (drag or sender.dragging):
            return
        if drag:
            name, index = drag.source
            if name not in table or drag.near not in table:
                return
            stack = table[name]
            in_reach = stack.owner in (None, seat) or capabilities(table.game).moves_any_card
            if not in_reach or not 0 <= index < index + drag.count <= len(stack):
                return
            drag = replace(drag, at=(round(drag.at[0], 2), round(drag.at[1], 2)))
            if stack.private:
                # A card's place in a sorted hand would hint at what it is.
                drag.source = name, len(stack) - drag.count
                if drag.near == name:
                    drag.at = 0, 0
        sender.dragging = drag is not None
        for client in self.clients:
            if client.secret != sender.secret:
                client.send(DragMessage(seat, drag))

    def relay_pointer(self, sender: Client, pointer: PointerInfo | None) -> None:
        """Like a drag, it names places only."""
        table, seat = self._room.table, self._room.seating.seat_of(sender.secret)
        if seat is None or not (pointer or sender.pointing):
            return
        if pointer:
            holds, taken = [], Counter[str]()
            for name, index in pointer.holds:
                if name in table and table[name].private and index >= 0:
                    # A card's place in a sorted hand would hint at what it is.
                    taken[name] += 1
                    holds.append((name, max(0, len(table[name]) - taken[name])))
                elif name in table:
                    holds.append((name, min(max(index, -1), len(table[name]))))
            pointer = replace(pointer, holds=holds)
        sender.pointing = pointer is not None
        for client in self.clients:
            if client.secret != sender.secret:
                client.send(PointerMessage(seat, pointer))


def _diff(before: S | None, after: S) -> Partial[S]:
    fields = zip(after.__struct_encode_fields__, astuple(after), strict=True)
    if before is None:
        return Partial(fields)
    pairs = zip(fields, astuple(before), strict=True)
    return Partial({name: new for (name, new), old in pairs if new is not old and new != old})


def _diff_stacks(before: dict[str, StackInfo], after: dict[str, StackInfo]) -> StackChanges:
    return {
        name: changes
        for name, stack in after.items()
        if before.get(name) is not stack and (changes := _diff(before.get(name), stack))
    }


def _diff_names(before: dict[str, StackInfo], after: dict[str, StackInfo]) -> list[str] | None:
    return None if list(before) == list(after) else list(after)


def _diff_ids(before: IdChanges, after: IdChanges) -> IdChanges:
    return {name: ids for name, ids in after.items() if before.get(name) != ids}
