"""One table and the people at it. Every change is stored before it is broadcast."""

from __future__ import annotations

import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Final

from cardloom.catalog import NotFoundError
from cardloom.games.capabilities import capabilities, class_capabilities
from cardloom.server.table import limits
from cardloom.server.table.protocol.server_messages import Cause
from cardloom.server.table.rooms.adviser import Adviser
from cardloom.server.table.rooms.bots import BotDriver
from cardloom.server.table.rooms.card_matching import Records, records_from_names
from cardloom.server.table.rooms.client import Client
from cardloom.server.table.rooms.connections import RoomChange, RoomConnections
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.server.table.rooms.hot_reload import EDITED, Edit, apply_edit, migrate, resume_edited
from cardloom.server.table.rooms.log import read_by
from cardloom.server.table.rooms.notebook import copy_notes_to
from cardloom.server.table.rooms.seating import Occupant, Seating
from cardloom.server.table.rooms.services import Services
from cardloom.server.table.rooms.state import RoomState, UndoVote
from cardloom.server.table.rooms.store import Additions, RoomSource, StoredRoom
from cardloom.table import Card, Event, Move, Refusal, RulesError, Table
from cardloom.table.engine.saving import step_json
from cardloom.table.engine.table import without_moves
from cardloom.table.model.history import is_sealed
from cardloom.table.model.state import Piles

_MAX_RECENT_VERSIONS: Final = 200
_TABLE_APPLIED: Final = "The table's set-up was edited, and now applies"
_TABLE_WAITS: Final = "The table's set-up was edited; it applies at the next deal"


class Room(RoomState):
    """Call the methods that change it within `with room.transaction():`."""

    def __init__(
        self,
        services: Services,
        room_id: str,
        hosted: HostedGame,
        table: Table,
        seating: Seating,
        version: int = 0,
    ) -> None:
        super().__init__(services, room_id, hosted, table, seating, version)
        self.connections = RoomConnections(self)
        self._bots = BotDriver(self, self.connections, self._commit_move)
        self.adviser = Adviser(self, self._commit_stuck)
        self._change = RoomChange()
        self._moves_stored = 0
        self._source_stored: RoomSource | None = None
        self._recent: OrderedDict[int, Piles] = OrderedDict()
        self._session_seats: list[Occupant] = []
        self._record_piles()
        self._update_session_seats()

    # Connections

    def join(self, client: Client) -> None:
        clients, seat_of = self.connections.clients, self.seating.seat_of
        spectators = sum(seat_of(each.secret) is None for each in clients)
        is_spectator = not client.host and seat_of(client.secret) is None
        if is_spectator and spectators >= limits.MAX_SPECTATOR_CONNECTIONS:
            raise Refusal("This room is full.", "full")
        own = [each for each in clients if each.secret == client.secret]
        if len(own) >= limits.MAX_CONNECTIONS_PER_PERSON:
            own[0].dismiss("You have opened this table in too many other windows.")
            self.leave(own[0])
        self.seating.join(client.secret, host=client.host)
        clients.append(client)
        self.connections.send_room()
        self.connections.send_scene(RoomChange(), [client])
        self._bots.wake()
        self.adviser.wake()

    def leave(self, client: Client) -> None:
        clients = self.connections.clients
        if client in clients:
            self.connections.relay_drag(client, None)
            self.connections.relay_pointer(client, None)
            self.services.images.remove(client.draft)
            clients.remove(client)
            if all(each.secret != client.secret for each in clients):
                self.seating.leave(client.secret)
            self.connections.send_room()

    # Changes

    @contextmanager
    def transaction(self, request: str = "") -> Iterator[None]:
        """Store what the block does, with the request that asked for it, and then broadcast it."""
        change = self._change = RoomChange()
        vote = self.vote
        yield
        self._update_session_seats()
        self._move_for_empty_seats()
        if change.cause != "join":
            self.version += 0 if change.sealed else 1
            self.vote = None
        # Whatever follows a dead end is one too.
        self.is_stuck &= change.cause in ("join", "move") and not self.table.result
        self.connections.word_log(change)
        try:
            self._store(request)
        except sqlite3.Error as error:
            self.services.report(f"cannot write {self.services.store.path}: {error}")
            self._evict()
            raise Refusal("The host's machine could not store that.", "not_stored") from None
        self._record_piles()
        if change.clears_log:
            self.connections.log.clear()
        self.connections.log.extend(change.lines)
        if change.cause != "move" or vote:
            self.connections.send_room()
        clients = self.connections.clients
        if change.sealed and change.seat is not None and self.table.question(change.seat):
            # Nobody else learns even that a pick was made.
            clients = [each for each in clients if self.seating.seat_of(each.secret) == change.seat]
        self.connections.send_scene(change, clients)
        self._bots.wake()
        if clients:
            self.adviser.wake()

    def log(self, *lines: Event | str) -> None:
        self._change.log += lines

    def piles_at(self, version: int) -> Piles:
        """Raises Refusal for a version of another deal, or of long ago."""
        if version not in self._recent:
            raise Refusal("The table has changed; look again.", "stale")
        return self._recent[version]

    def move(self, seat: int, move: Move) -> None:
        if len(self.table.steps) >= limits.MAX_MOVES:
            raise Refusal("This game is as long as a game can be; deal again.", "too_long")
        self.session.move(seat, move)
        self.played = True
        self._moves_stored = min(self._moves_stored, len(self.table.steps) - 1)
        self._set_cause("move", seat)
        self._change.log += self.table.steps[-1].events
        self._change.sealed = is_sealed(self.table.steps[-1])

    def ask_to_undo(self, seat: int) -> None:
        others = self.session.must_agree(seat)
        if self.vote:
            raise Refusal("Answer the request to undo first.", "voting")
        if others:
            self.vote = UndoVote(seat, others)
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
            said = "no longer asks to undo" if seat == vote.asker else "let the move stand"
            self.log(f"{self.seating.seat_names()[seat]} {said}")
        elif not vote.waiting_for:
            self._undo(vote.asker)

    def redo(self, seat: int) -> None:
        count = self.session.redo(seat)
        for step in self.table.steps[-count:]:
            self._change.log += step.events
        self._set_cause("redo", seat)

    def deal(self, table: Table) -> None:
        """Start another game, or go on with a loaded one."""
        self.seating.new_deal(table.game.seats, self.services.bot_for_open_seat(table.game))
        if self.records is not self.hosted.records:
            self._follow_cards(Edit.between(self.records, self.hosted.records))
        self.settings_text, self.dealt_at = self.hosted.settings_text, self.version + 1
        self.replace(table)
        self._recent.clear()
        self.connections.reset()
        self.played = bool(table.steps)
        self._set_cause("edit" if table.steps else "deal", None)
        self._change.clears_log = True
        self._change.log += table.events

    def replace(self, table: Table) -> None:
        """Go on at another table, perhaps with changed cards."""
        same_stacks = [each.name for each in table.stacks] == [s.name for s in self.table.stacks]
        self.session.replace(table)
        self._moves_stored = 0
        if same_stacks:
            self.connections.clear_cache()
        else:
            self._recent.clear()
            self.connections.reset()
        self._set_cause("edit", None)

    def reload(self, edit: Edit, earlier: Records, *, table_edited: bool) -> None:
        """Continue with the cards that `edit` made of `earlier`. Raises SaveError or RulesError."""
        entry = self.entry
        if self.records is not earlier:  # An edit before this one could not be applied.
            edit = Edit.between(self.records, self.hosted.records)
        if table_edited and not self.played:
            self._deal_on_edited_table()
            return
        table, lines = apply_edit(self.table, entry, edit)
        self._follow_cards(edit)
        self.replace(table)
        if not table_edited or lines != [EDITED]:
            self._change.log += lines
        if table_edited:
            self.log(_TABLE_APPLIED if entry is self.hosted.entry else _TABLE_WAITS)
        # No earlier card is on the new table, and each would keep its whole project in memory.
        for version, piles in self._recent.items():
            self._recent[version] = dict.fromkeys(piles, ())

    def add_seat(self) -> None:
        game = self.entry(seats=self.table.game.seats + 1)
        self.replace(migrate(game, without_moves(self.table))[0])
        self.seating.seats.append(Occupant())
        self.played = True

    def pin_note(self, seat: int, card: Card | None, picture: str | None, text: str) -> None:
        """To a card in sight, or else to the one whose `picture` the writer was shown."""
        table, name = self.table, "a card"
        stack = table.stack_of(card) if card else None
        if card and stack and capabilities(table.game).sees(table, seat, card):
            name = name if stack.private or card.face_down else card.name
        else:
            cards = chain(table.game.cards, *table.stacks) if picture else ()
            is_face_of = self.hosted.card_images.is_face_of
            card = next((each for each in cards if is_face_of(each, picture or "")), None)
        if card is None:
            raise Refusal("You can only pin a note to a card that you can see.", "not_seen")
        player = self.seating.seat_names()[seat]
        self.notebook.add(card, text, player)
        self.log(f"{player} pinned a note to {name}")
        self.connections.clear_cache()

    def cancel_pending(self, secret: str) -> None:
        """End the vote, and a person's drag, before a change of seats."""
        self.vote = None
        for client in self.connections.clients:
            if client.secret == secret:
                self.connections.relay_drag(client, None)
                self.connections.relay_pointer(client, None)

    def _deal_on_edited_table(self) -> None:
        table = self.table
        self.deal(self.hosted.deal(self.seats_for_next_deal(), {}, table.seed, table.vars))
        self.log(_TABLE_APPLIED)

    def _follow_cards(self, edit: Edit) -> None:
        self.notebook.rekey(edit.new_keys)
        self.records = self.hosted.records

    def _commit_move(self, seat: int, move: Move) -> None:
        with self.transaction():
            self.move(seat, move)

    def _commit_stuck(self) -> None:
        with suppress(Refusal), self.transaction():
            self.is_stuck = True

    def _evict(self) -> None:
        """Forget what is not stored. The pages reconnect, and find the room as it was stored."""
        self.services.evict(self.id)
        for client in self.connections.clients:
            client.close()
        self.connections.clients.clear()

    def _update_session_seats(self) -> None:
        if self.seating.seats == self._session_seats:
            return
        self._session_seats, bots = [*self.seating.seats], {}
        for seat, (_, name) in enumerate(self.seating.seats):
            # A bot that cannot be loaded is reported on its turn.
            with suppress(NotFoundError, RulesError):
                if name:
                    bots[seat] = self.hosted.bot(name, self.table.game)
        self.session.seat(bots, self.seating.people)

    def _move_for_empty_seats(self) -> None:
        game, mover = self.table.game, self._change.seat
        if not self.seating.people or self.table.result:
            return
        for seat in set(range(game.seats)) - set(self.seating.people):
            if move := capabilities(game).move_for_empty_seat(self.table, seat):
                cause = "edit" if self._change.cause == "join" else self._change.cause
                self.move(seat, move)
                self._set_cause(cause, mover)

    def _undo(self, seat: int) -> None:
        self.session.undo(seat)
        self._set_cause("undo", seat)
        if self.table.game.seats > 1:
            self.log(f"{self.seating.seat_names()[seat]} took back a move")

    def _set_cause(self, cause: Cause, seat: int | None) -> None:
        self._change.cause, self._change.seat = cause, seat

    def _record_piles(self) -> None:
        self._recent[self.version] = {stack.name: stack.cards for stack in self.table.stacks}
        if len(self._recent) > _MAX_RECENT_VERSIONS:
            self._recent.popitem(last=False)

    def _store(self, request: str) -> None:
        table, first, notebook = self.table, self._moves_stored, self.notebook
        steps = [*table.steps, *table.undone]
        people = self.seating.as_json()
        people.update(played=self.played, stuck=self.is_stuck, asked_bots=self.asked_bots)
        stored = StoredRoom(self.hosted.name, self.version, people, without_moves(table))
        moves = [step_json(step) for step in steps[first:]]
        source = RoomSource(self.records, self.settings_text)
        additions = Additions(
            self._change.lines,
            self._change.clears_log,
            source if source != self._source_stored else None,
            notebook.unstored,
            notebook.keys if notebook.is_rekeyed else (),
        )
        self.services.store.write(self.id, stored, first, moves, request, additions)
        self._moves_stored, self._source_stored, notebook.is_rekeyed = len(steps), source, False
        if notebook.unstored:
            notebook.unstored = []
            copy_notes_to(self.hosted.entry.project, self.services)

    @classmethod
    def resume(
        cls, services: Services, room_id: str, hosted: HostedGame, stored: StoredRoom
    ) -> Room:
        """With the edits made since it was stored. Raises SaveError, RulesError or Refusal."""
        saved, played = stored.saved, stored.people["played"]
        source = services.store.source_of(room_id)
        old = source.cards if source else records_from_names(saved["cards"], hosted.records)
        settings = source.settings if source else hosted.settings_text
        edit, entry = Edit.between(old, hosted.records), hosted.entry.with_table_of(settings)
        table_edited = entry is not hosted.entry
        restocks = class_capabilities(entry.rules).restocks
        keeps_deal = played or bool(source and restocks)
        if keeps_deal:
            table, lines = resume_edited(saved, entry, old, edit)
        else:
            # Dealt afresh, so that an author sees each edit to `deal`.
            variables, lines, settings = saved["now"]["vars"], [], hosted.settings_text
            table = hosted.deal(saved["seats"], saved["options"], saved["seed"], variables)
        unchanged = without_moves(table)["now"] == saved["now"]
        seating = Seating.from_json(stored.people)
        room = cls(services, room_id, hosted, table, seating, stored.version + (not unchanged))
        room.played, room.settings_text = played, settings
        room.asked_bots = stored.people.get("asked_bots", [])
        room.notebook.rekey(edit.new_keys)
        room.connections.clear_cache()
        room.connections.log.extend(log := services.store.log_of(room_id))
        restarts_log = not source or not (keeps_deal or unchanged)
        if not restarts_log:
            lines += [event for event in table.events if event.kind == "resumed"]
        if played and table_edited and _TABLE_WAITS not in read_by(None, log):
            lines.append(_TABLE_WAITS)
        if table_edited and keeps_deal and not played:
            with room.transaction():
                room._deal_on_edited_table()
        elif restarts_log or lines or source != (hosted.records, settings):
            with room.transaction():
                room._change.clears_log = restarts_log
                room._change.log += [*table.events, *lines] if restarts_log else lines
        return room
