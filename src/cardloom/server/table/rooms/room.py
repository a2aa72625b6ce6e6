"""One table and the people at it. Every change is stored before anyone hears of it."""

from __future__ import annotations

import json
import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final

from cardloom.games.free import FreeTable
from cardloom.server.table import limits
from cardloom.server.table.rooms.bots import BotDriver
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.connections import RoomConnections
from cardloom.server.table.rooms.hot_reload import Edit, carried_over, edited, resumed_freely
from cardloom.server.table.rooms.notebook import Notebook
from cardloom.server.table.rooms.seating import Seat, Seating
from cardloom.server.table.rooms.store import StoredRoom
from cardloom.server.table.rooms.undoing import Vote, must_agree, steps_to_redo, steps_to_undo
from cardloom.table import Event, Move, Refusal, RulesError, Table
from cardloom.table.engine.saving import step_json, without_moves
from cardloom.table.model.history import Piles

if TYPE_CHECKING:
    from cardloom.server.table.rooms.lobby import Lobby

_RECENT_VERSIONS: Final = 200


@dataclass
class _News:
    """What the change being made has done so far."""

    cause: str = ""
    """Empty if the cards stayed as they were."""
    seat: int | None = None
    told: list[Event | str] = field(default_factory=list)
    vote: Vote | None = None
    """The one that was open before."""


class Room:
    """Call the methods that change it within `with room.changing():`."""

    def __init__(
        self,
        lobby: Lobby,
        id: str,  # noqa: A002
        game: str,
        table: Table,
        seating: Seating,
        version: int = 0,
    ) -> None:
        self.lobby = lobby
        self.id = id
        self.game = game
        self.hosted = lobby.games[game]
        self.table = table
        self.seating = seating
        self.version = version
        self.played = False
        """Whether anyone has moved since the deal."""
        self.vote: Vote | None = None
        self.notebook = Notebook(self)
        self.connections = RoomConnections(self)
        self.connections.log.extend(table.events)
        self._bots = BotDriver(self)
        self._news = _News()
        self._moves_stored = 0
        self._recent: OrderedDict[int, Piles] = OrderedDict()
        self._remember()

    @cached_property
    def invitation(self) -> dict[str, Any]:
        return self.lobby.invitation(self.id)

    @property
    def can_grow(self) -> bool:
        """Whether a newcomer who finds every seat taken gets another."""
        game = self.table.game
        return isinstance(game, FreeTable) and 1 < game.seats < game.max_seats

    def waiting_for(self) -> list[int]:
        table = self.table
        if isinstance(table.game, FreeTable) and (voters := table.game.voters(table)):
            return voters
        if table.result:
            return []
        if table.turn is not None:
            return [table.turn]
        try:
            return table.waiting_for
        except RulesError:
            return []

    # Coming and going

    def join(self, client: Client) -> None:
        clients, seat_of = self.connections.clients, self.seating.seat_of
        watching = sum(seat_of(each.secret) is None for each in clients)
        is_stranger = not client.host and seat_of(client.secret) is None
        if is_stranger and watching >= limits.MAX_SPECTATOR_CONNECTIONS:
            raise Refusal("This room is full.", "full")
        own = [each for each in clients if each.secret == client.secret]
        if len(own) >= limits.MAX_CONNECTIONS_PER_PERSON:
            own[0].dismiss("You have opened this table in too many other windows.")
            self.leave(own[0])
        self.seating.greet(client.secret, host=client.host)
        clients.append(client)
        self.connections.show_room()
        self.connections.show_scene("join", None, (), [client])
        self._bots.wake()

    def leave(self, client: Client) -> None:
        clients = self.connections.clients
        if client in clients:
            self.connections.show_carry(client, None)
            self.lobby.images.remove(client.draft)
            clients.remove(client)
            if all(each.secret != client.secret for each in clients):
                self.seating.leave(client.secret)
            self.connections.show_room()

    # Changes

    @contextmanager
    def changing(self, request: str = "") -> Iterator[None]:
        """Store what the block does, with the request that asked for it, and then show it."""
        news = self._news = _News(vote=self.vote)
        yield
        self._move_for_empty_seats()
        if news.cause:
            self.version += 1
            self.vote = None
        try:
            self._store(request)
        except sqlite3.Error as error:
            self.lobby.report(f"cannot write {self.lobby.store.path}: {error}")
            self.lobby.evict(self)
            raise Refusal("The host's machine could not store that.", "not_stored") from None
        self._remember()
        self.connections.log.extend(news.told)
        if news.cause != "move" or news.vote:
            self.connections.show_room()
        self.connections.show_scene(
            news.cause or "join", news.seat, news.told, self.connections.clients
        )
        self._bots.wake()

    def tell(self, line: str) -> None:
        self._news.told.append(line)

    def piles_at(self, version: int) -> Piles:
        """Raises Refusal for a version of another deal, or of long ago."""
        if version not in self._recent:
            raise Refusal("The table has changed; look again.", "stale")
        return self._recent[version]

    def move(self, seat: int, move: Move) -> None:
        if len(self.table.steps) >= limits.MAX_MOVES:
            raise Refusal("This game is as long as a game can be; deal again.", "too_long")
        self.table.apply(seat, move)
        self.played = True
        self._moves_stored = min(self._moves_stored, len(self.table.steps) - 1)
        self._happened("move", seat)
        self._news.told += self.table.steps[-1].events

    def ask_to_undo(self, seat: int) -> None:
        if not steps_to_undo(self.table, seat):
            raise Refusal("There is nothing to undo.", "nothing_to_undo")
        if self.vote:
            raise Refusal("Answer the request to undo first.", "voting")
        if others := must_agree(self.table, self.seating, seat):
            self.vote = Vote(seat, others)
        else:
            self._undo(seat)

    def answer_vote(self, seat: int, agree: bool) -> None:
        """The asker's `no` withdraws the request."""
        vote = self.vote
        if not vote:
            raise Refusal("Nobody is asking to undo.", "no_vote")
        vote.waiting_for = [each for each in vote.waiting_for if each != seat]
        if not agree:
            self.vote = None
            self.tell(f"{self.seating.seat_names()[seat]} let the move stand")
        elif not vote.waiting_for:
            self._undo(vote.asker)

    def redo(self, seat: int) -> None:
        steps = steps_to_redo(self.table, self.seating, seat)
        if not steps:
            raise Refusal("There is nothing to redo.", "nothing_to_redo")
        for _ in range(steps):
            self.table.redo()
            self._news.told += self.table.steps[-1].events
        self._happened("redo", seat)

    def deal(self, table: Table) -> None:
        """Start another game, or go on with a loaded one."""
        self.seating.new_deal(table.game.seats)
        self.replace(table)
        self._recent.clear()
        self.connections.start_afresh()
        self.played = bool(table.steps)
        self.connections.log.clear()
        self._happened("edit" if table.steps else "deal", None)
        self._news.told += table.events

    def replace(self, table: Table) -> None:
        """Go on at another table, perhaps with changed cards."""
        same_stacks = [each.name for each in table.stacks] == [s.name for s in self.table.stacks]
        self.table = table
        self._moves_stored = 0
        self._bots.forget()
        if same_stacks:
            self.connections.forget_cards()
        else:
            self._recent.clear()
            self.connections.start_afresh()
        self._happened("edit", None)

    def follow(self, edit: Edit) -> None:
        """Go on with the offer's new cards. Raises SaveError or RulesError."""
        table, news = edited(self.table, self.hosted.entry, edit)
        self.notebook.follow(edit.successors)
        self.replace(table)
        self._news.told += news

    def add_seat(self) -> None:
        game = self.hosted.entry(seats=self.table.game.seats + 1)
        self.replace(carried_over(game, without_moves(self.table))[0])
        self.seating.seats.append(Seat())
        self.played = True

    def _move_for_empty_seats(self) -> None:
        game, mover = self.table.game, self._news.seat
        if not isinstance(game, FreeTable) or not self.seating.people or self.table.result:
            return
        for seat in set(range(game.seats)) - set(self.seating.people):
            if move := game.move_for_empty_seat(self.table, seat):
                cause = self._news.cause or "edit"
                self.move(seat, move)
                self._happened(cause, mover)

    def _undo(self, seat: int) -> None:
        for _ in range(steps_to_undo(self.table, seat)):
            self.table.undo()
        self._happened("undo", seat)
        if self.table.game.seats > 1:
            self.tell(f"{self.seating.seat_names()[seat]} took back a move")

    def _happened(self, cause: str, seat: int | None) -> None:
        self._news.cause, self._news.seat = cause, seat

    def _remember(self) -> None:
        self._recent[self.version] = [stack.cards for stack in self.table.stacks]
        if len(self._recent) > _RECENT_VERSIONS:
            self._recent.popitem(last=False)

    def _store(self, request: str) -> None:
        table, first = self.table, self._moves_stored
        steps = [*table.steps, *table.undone]
        people = {**self.seating.as_json(), "played": self.played}
        kept = StoredRoom(self.game, self.version, people, without_moves(table))
        moves = [step_json(table, step) for step in steps[first:]]
        self.lobby.store.write(self.id, kept, first, moves, request, self.notebook.unstored)
        self.notebook.unstored = []
        self._moves_stored = len(steps)

    @classmethod
    def resume(cls, lobby: Lobby, id: str, kept: StoredRoom) -> Room:  # noqa: A002
        """Raises SaveError or RulesError."""
        hosted, saved = lobby.games[kept.game], kept.saved
        if kept.people["played"] and hosted.entry.is_free:
            table = resumed_freely(saved, hosted.entry)
        elif kept.people["played"]:
            table = Table.load(json.dumps(saved), hosted.entry)
        else:
            # Dealt afresh, so that an author sees each edit to `deal`.
            table = hosted.deal(
                saved["seats"], saved["options"], saved["seed"], saved["now"]["vars"]
            )
        unchanged = without_moves(table)["now"] == saved["now"]
        seating = Seating.from_json(kept.people)
        room = cls(lobby, id, kept.game, table, seating, kept.version + (not unchanged))
        room.played = kept.people["played"]
        return room
