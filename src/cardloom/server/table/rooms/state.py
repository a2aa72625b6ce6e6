"""A room's data, for the parts that only read it. `Room` adds the changes."""

from __future__ import annotations

from dataclasses import dataclass

from cardloom.catalog import Entry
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
        self.dealt_at = 0
        """The version at which this deal began, if it began since the server did."""
        self.records = hosted.records
        """Of the cards that the table was made from."""
        self.settings_text = hosted.settings_text
        """The project's settings as they were at the deal."""
        self.asked_bots: list[str] = []
        """By seat, the bots that the room was opened with."""
        self.is_stuck = False
        """Whether it is a solitaire that can go no further."""
        self.vote: UndoVote | None = None
        self.notebook = Notebook(services.store.notes_of(room_id))

    @property
    def table(self) -> Table:
        return self.session.table

    @property
    def entry(self) -> Entry:
        """The project's present cards, on the table that this deal began with."""
        return self.hosted.entry.with_table_of(self.settings_text)

    def seats_for_next_deal(self) -> int:
        """As now, unless the project has changed its number. Nobody loses a seat by that."""
        entry, now = self.entry, self.hosted.entry
        if entry is now or entry().seats == now().seats:
            return self.table.game.seats
        return max(now().seats, len(self.seating.people))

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
