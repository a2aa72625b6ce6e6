"""A room's data, for the parts that only read it. `Room` adds the changes."""

from __future__ import annotations

from dataclasses import dataclass

from cardloom.games.capabilities import capabilities
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.server.table.rooms.notebook import Notebook
from cardloom.server.table.rooms.seating import Seating
from cardloom.server.table.rooms.services import Services
from cardloom.session import Session
from cardloom.table import RulesError, Table


@dataclass
class UndoVote:
    asker: int
    waiting_for: list[int]


class RoomState:
    def __init__(
        self,
        services: Services,
        room_id: str,
        hosted: HostedGame,
        table: Table,
        seating: Seating,
        version: int = 0,
    ) -> None:
        self.services = services
        self.id = room_id
        self.hosted = hosted
        self.session = Session(table, {})
        self.seating = seating
        self.version = version
        self.played = False
        """Whether anyone has moved since the deal."""
        self.vote: UndoVote | None = None
        self.notebook = Notebook(services.store.notes_of(room_id))

    @property
    def table(self) -> Table:
        return self.session.table

    def waiting_for(self) -> list[int]:
        table = self.table
        if voters := capabilities(table.game).voters(table):
            return voters
        if table.result:
            return []
        if table.turn is not None:
            return [table.turn]
        try:
            return table.waiting_for
        except RulesError:
            return []
