"""The connections to one room, and what each is shown."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final

from cardloom.games.free import FreeTable
from cardloom.server.table import limits
from cardloom.server.table.protocol.free_scene import FreeSceneBuilder
from cardloom.server.table.protocol.scene import Json, SceneBuilder, changed, changed_stacks
from cardloom.server.table.rooms import downloads
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.undoing import steps_to_redo, steps_to_undo
from cardloom.table import Event, RulesError
from cardloom.table.model.errors import blame

if TYPE_CHECKING:
    from cardloom.server.table.rooms.room import Room

_MAX_FRAMES: Final = 120
_FAULT_FOR_GUESTS: Final = "The game's code failed. The host has been told where."


class RoomConnections:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.clients: list[Client] = []
        self.log: deque[Event | str] = deque(maxlen=limits.MAX_LOG_LINES)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Call this when the room has another table."""
        self.forget_cards()
        for client in self.clients:
            client.scene = None

    def forget_cards(self) -> None:
        """Call this when cards may look different where they lie."""
        room = self._room
        game, rest = room.table.game, (room.hosted.renderer, room.notebook.by_card)
        self._builder = (
            FreeSceneBuilder(game, *rest)
            if isinstance(game, FreeTable)
            else SceneBuilder(game, *rest)
        )

    def show_room(self) -> None:
        """Tell each connection who is here, if that has changed."""
        room, seating = self._room, self._room.seating
        names, present = seating.seat_names(), dict.fromkeys(c.secret for c in self.clients)
        seats = [
            {
                "kind": "bot" if bot else "person" if secret else "open",
                "name": name,
                "present": bool(bot) or secret in present,
            }
            for (secret, bot), name in zip(seating.seats, names, strict=True)
        ]
        shared = {
            "game": room.hosted.info(room.table.game.options),
            "seats": seats,
            "spectators": [seating.names[s] for s in present if seating.seat_of(s) is None],
            "invitation": room.invitation,
            "canGrow": room.can_grow,
            "downloads": downloads.offered(room),
            "vote": room.vote
            and {
                "text": f"{names[room.vote.asker]} asks to take back a move.",
                "waitingFor": [*room.vote.waiting_for],
            },
        }
        for client in self.clients:
            name, seat = seating.names[client.secret], seating.seat_of(client.secret)
            shown = {**shared, "you": {"name": name, "seat": seat, "host": client.host}}
            if client.host and room.hosted.mistake:
                shown["mistake"] = room.hosted.mistake
            if shown != client.room:
                if client.room and client.room["you"]["seat"] != seat:
                    client.scene = None
                client.room = shown
                client.send("room", room=shown)

    def show_scene(
        self, cause: str, actor: int | None, told: Sequence[Event | str], clients: Iterable[Client]
    ) -> None:
        """Send the table as each may see it. `told` is what the log has just gained."""
        room = self._room
        builder = self._builder
        builder.faults.clear()
        by_seat: dict[int | None, list[Client]] = {}
        for client in clients:
            by_seat.setdefault(room.seating.seat_of(client.secret), []).append(client)
        waiting, names = room.waiting_for(), room.seating.seat_names()
        for seat, viewers in by_seat.items():
            try:
                self._show_seat(seat, viewers, cause, actor, told, waiting, names)
            except Exception as error:
                # The rules gave something that cannot be shown, such as a seat that is not there.
                builder.faults.append(blame(error))
        # A query that raises does so on every scene; say it once.
        text = str(builder.faults[0]) if builder.faults else ""
        for client in self.clients:
            if client.host and text and text != client.fault:
                client.fault = text
                client.send("fault", text=text)
        if text:
            room.lobby.report(text)

    def _show_seat(
        self,
        seat: int | None,
        viewers: list[Client],
        cause: str,
        actor: int | None,
        told: Sequence[Event | str],
        waiting: list[int],
        names: list[str],
    ) -> None:
        room, table, builder = self._room, self._room.table, self._builder
        view = table.view(seat, faults=builder.faults)
        stacks = builder.stacks(view)
        rest = {
            **builder.around_the_stacks(view, names),
            "version": room.version,
            "waitingFor": waiting,
            "canUndo": steps_to_undo(table, seat) > 0,
            "canRedo": steps_to_redo(table, room.seating, seat) > 0,
            "seed": table.seed if table.result or table.game.seats == 1 else None,
        }
        views = table.frames(seat)[:_MAX_FRAMES] if cause in ("move", "deal") else []
        moments = [*map(builder.stacks, views), stacks]
        lines = builder.log(told, seat, names)
        flashes = [
            dict(event.data)
            for event in told
            if isinstance(event, Event) and event.kind == "flash" and event.to in (None, seat)
        ]
        for client in viewers:
            before = client.scene or {"stacks": {}, "rest": {}}
            *frames, last = map(changed_stacks, [before["stacks"], *moments], moments)
            extras: dict[str, Any] = {
                "fresh": client.scene is None,
                "frames": frames,
                "log": lines if client.scene else builder.log(self.log, seat, names),
                "flashes": flashes,
            }
            extras = {name: value for name, value in extras.items() if value}
            if actor is not None:
                extras["seat"] = actor
            client.scene = {"stacks": stacks, "rest": rest}
            changes = changed(before["rest"], rest)
            if changes or last or extras:
                client.send("scene", cause=cause, stacks=last, changes=changes, **extras)

    def show_fault(self, fault: RulesError, mover: Client | None) -> None:
        self._room.lobby.report(str(fault))
        for client in self.clients:
            if client.host:
                client.send("fault", text=str(fault))
            elif client is mover or mover is None:
                client.send("fault", text=_FAULT_FOR_GUESTS)

    def show_carry(self, carrier: Client, carry: Json | None) -> None:
        """Pass on a drag. It names places only, so each viewer sees the cards as they did."""
        room = self._room
        seat = room.seating.seat_of(carrier.secret)
        if seat is None or not (carry or carrier.carrying):
            return
        if carry:
            (name, index), count = carry["from"], carry["count"]
            if name not in room.table or carry["near"] not in room.table:
                return
            stack = room.table[name]
            in_reach = stack.owner in (None, seat) or isinstance(room.table.game, FreeTable)
            if not in_reach or not 0 <= index < index + count <= len(stack):
                return
            if stack.private:
                # A card's place in a sorted hand would hint at what it is.
                carry = {**carry, "from": [name, len(stack) - count]}
                if carry["near"] == name:
                    carry["at"] = [0, 0]
        carrier.carrying = carry is not None
        for client in self.clients:
            if client.secret != carrier.secret:
                client.send("carry", seat=seat, carry=carry)
