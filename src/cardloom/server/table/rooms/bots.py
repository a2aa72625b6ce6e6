"""Bots' turns: chosen on a copy in another thread, and made at a pace that people can follow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from cardloom.server.table.rooms.connections import RoomConnections
from cardloom.server.table.rooms.state import RoomState
from cardloom.session import Session
from cardloom.table import Move, Refusal, RulesError
from cardloom.table.model.errors import blame


class BotDriver:
    def __init__(
        self, room: RoomState, connections: RoomConnections, commit: Callable[[int, Move], None]
    ) -> None:
        self._room = room
        self._connections = connections
        self._commit = commit
        self._task: asyncio.Task[None] | None = None
        self._bots: dict[tuple[int, str], Session] = {}

    def forget(self) -> None:
        self._bots.clear()

    def wake(self) -> None:
        if (self._task is None or self._task.done()) and self._next_turn():
            self._task = asyncio.create_task(self._play())

    def _next_turn(self) -> tuple[int, str] | None:
        """A seat and its bot. Bots rest while nobody watches, and while people vote."""
        room = self._room
        if room.vote or not self._connections.clients:
            return None
        turns = (
            (n, bot)
            for n in Session(room.table, {}).turn_order()
            if (bot := room.seating.seats[n].bot)
        )
        return next((turn for turn in turns if room.table.view(turn[0], faults=[]).legal), None)

    async def _play(self) -> None:
        """After a fault, it waits for the next change."""
        try:
            while turn := self._next_turn():
                await self._take(*turn)
        except Refusal as refusal:
            self._connections.send_fault(RulesError(f"a bot's move was refused: {refusal}"), None)
        except Exception as error:
            self._connections.send_fault(blame(error), None)

    async def _take(self, seat: int, name: str) -> None:
        room = self._room
        version, due = room.version, time.monotonic() + room.services.bot_seconds
        table = room.table.copy(history=True)
        if (seat, name) not in self._bots:
            self._bots[seat, name] = Session(table, {seat: room.hosted.bot(name)})
        move = await asyncio.to_thread(self._bots[seat, name].bot_move, seat, table)
        await asyncio.sleep(due - time.monotonic())
        if move and room.version == version and self._next_turn() == (seat, name):
            self._commit(seat, move)
