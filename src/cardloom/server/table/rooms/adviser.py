"""Hints, and noticing that a solitaire is stuck. Both search a copy of the table in a thread."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Final, cast

from cardloom.bots import hint
from cardloom.bots.dead_ends import MAX_POSITIONS, is_stuck
from cardloom.games.capabilities import capabilities
from cardloom.server.table.protocol.scene import MoveInfo
from cardloom.server.table.rooms.state import RoomState
from cardloom.table import Move, RulesError
from cardloom.table.engine.notation import encode

_QUICK_POSITIONS: Final = 100
_VERSIONS_OF_REST: Final = 20
"""After a long search that could not tell, only quick ones are made for this many changes."""


class Adviser:
    def __init__(self, room: RoomState, announce_stuck: Callable[[], None]) -> None:
        self._room = room
        self._announce_stuck = announce_stuck
        self._task: asyncio.Task[None] | None = None
        self._checked_version = -1
        self._rests_until = 0
        self._hints: dict[int, tuple[object, asyncio.Task[Move | None]]] = {}
        """By seat, the latest, so that asking again costs nothing."""

    async def hint(self, seat: int) -> MoveInfo | None:
        """None if the seat has no move, or the table changes meanwhile. Raises RulesError."""
        room, table = self._room, self._room.table
        position = room.version, table.move_count
        if not capabilities(table.game).lists_moves:
            return None
        if seat not in self._hints or self._hints[seat][0] != position:
            search = asyncio.to_thread(hint, table.copy(history=True), seat)
            self._hints[seat] = position, asyncio.create_task(search)
        move = await asyncio.shield(self._hints[seat][1])
        if move is None or room.version != position[0]:
            return None
        return cast(MoveInfo, encode(move, table.view(seat, faults=[]).spot))

    def wake(self) -> None:
        is_idle = self._task is None or self._task.done()
        if is_idle and self._room.table.game.seats == 1:
            self._task = asyncio.create_task(self._look_for_dead_end())

    async def _look_for_dead_end(self) -> None:
        room = self._room
        while not room.is_stuck and self._checked_version != room.version:
            self._checked_version = room.version
            # A fault in the rules is reported when someone makes that move.
            with suppress(RulesError):
                is_resting = room.version < self._rests_until
                most = _QUICK_POSITIONS if is_resting else MAX_POSITIONS
                table = room.table.copy(history=True)
                stuck = await asyncio.to_thread(is_stuck, table, most)
                if stuck is None and not is_resting:
                    # A long search found nothing; going in circles settles it.
                    stuck = await asyncio.to_thread(table.times_seen, 0) > 1
                    self._rests_until = room.version + _VERSIONS_OF_REST
                if stuck and self._checked_version == room.version:
                    self._announce_stuck()
