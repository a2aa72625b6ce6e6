"""Bots' turns: chosen on a copy in another thread, and made at a pace that people can follow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from functools import partial

from cardloom.server.table.rooms.connections import RoomConnections
from cardloom.server.table.rooms.state import RoomState
from cardloom.table import Move
from cardloom.table.model.errors import blame
from cardloom.threads import in_background


class BotDriver:
    def __init__(
        self, room: RoomState, connections: RoomConnections, commit: Callable[[int, Move], None]
    ) -> None:
        self._room = room
        self._connections = connections
        self._commit = commit
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if (self._task is None or self._task.done()) and self._next_seat() is not None:
            self._task = asyncio.create_task(self._play())

    def _next_seat(self) -> int | None:
        """Bots pause while nobody is connected, and during a vote."""
        room = self._room
        if room.vote or not self._connections.clients:
            return None
        seats = (seat for seat in room.session.turn_order() if room.seating.seats[seat].bot)
        return next((seat for seat in seats if room.table.view(seat, faults=[]).legal), None)

    async def _play(self) -> None:
        """After a fault, it waits for the next change."""
        try:
            while (seat := self._next_seat()) is not None:
                await self._take_turn(seat)
        except Exception as error:
            self._connections.send_fault(blame(error), None)

    async def _take_turn(self, seat: int) -> None:
        room = self._room
        version, name = room.version, room.seating.seats[seat].bot
        pause = room.services.bot_seconds if room.session.is_worth_a_pause(seat) else 0
        due = time.monotonic() + pause
        if seat not in room.session.bots:
            room.session.bots[seat] = room.hosted.bot(name)
        choose = partial(room.session.bot_move, seat, room.table.copy(history=True))
        async with room.services.bot_threads:
            move = await asyncio.wrap_future(in_background(choose))
        for warning in room.session.warnings:
            room.services.report(warning)
        await asyncio.sleep(due - time.monotonic())
        unchanged = room.version == version and room.seating.seats[seat].bot == name
        if unchanged and self._next_seat() == seat:
            self._commit(seat, move)
