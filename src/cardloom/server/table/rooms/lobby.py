"""All of one server's rooms, and the addresses that lead to them."""

from __future__ import annotations

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Final

from cardloom.catalog import HUMAN, Entry
from cardloom.images.addresses import CardImages
from cardloom.server.guard import new_token
from cardloom.server.serving import Server
from cardloom.server.table import limits
from cardloom.server.table.protocol.room import UnfinishedInfo
from cardloom.server.table.rooms.connections import RoomChange
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.server.table.rooms.hot_reload import Edit
from cardloom.server.table.rooms.notebook import copy_notes_to
from cardloom.server.table.rooms.room import Room
from cardloom.server.table.rooms.seating import Occupant, Seating
from cardloom.server.table.rooms.services import Services
from cardloom.server.table.rooms.store import Store
from cardloom.table import Refusal, RulesError

_MAX_OFFERED: Final = 8
_CANNOT_RESUME: Final = (LookupError, TypeError, ValueError, Refusal, RulesError, sqlite3.Error)


class Lobby:
    """Hosts `games` and nothing else. It listens at once, where it last did if it can.

    `complain` is called with faults in a game's code, and games that cannot be resumed.
    """

    def __init__(
        self,
        games: Iterable[Entry],
        store: Store,
        complain: Callable[[str], None],
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        public_url: str = "",
    ) -> None:
        self.rooms: dict[str, Room] = {}
        self.files: dict[str, Callable[[], bytes]] = {}
        """Downloads that the host has asked for, by random name. Each is fetched once."""
        self.host_secret = store.setting("host_secret") or new_token()
        self.server = Server(
            host,
            port,
            preferred_port=int(store.setting("port") or 0),
            token=store.setting("token"),
            public_url=public_url,
        )
        store.set(host_secret=self.host_secret, token=self.server.token, port=str(self.server.port))
        self.services = Services(
            store, self.server, complain, lambda key: self.rooms.pop(key, None)
        )
        hosted = (HostedGame(game, self.services.images, complain) for game in games)
        self.games = {each.name: each for each in hosted}
        for each in self.games.values():
            copy_notes_to(each.entry.project, self.services)

    def addresses(self, room: Room | None) -> list[str]:
        """The host's own, then the invitations."""
        query = f"?room={room.id}" if room else ""
        own, shared = self.server.address, self.server.shared_addresses()
        if room and not shared and room.hosted.entry.rules.max_seats > 1:
            shared = [own]
        return [f"{own}{query}#{self.host_secret}", *(base + query for base in shared if room)]

    def find(self, room_id: str) -> Room | None:
        """A room that is running or stored."""
        if room_id not in self.rooms:
            try:
                stored = self.services.store.read(room_id)
                if stored is None or stored.game not in self.games:
                    return None
                hosted = self.games[stored.game]
                self.rooms[room_id] = Room.resume(self.services, room_id, hosted, stored)
            except _CANNOT_RESUME as error:
                self.services.report(f"the last game cannot be resumed: {error}")
                return None
        return self.rooms[room_id]

    def open(
        self,
        game: str,
        *,
        players: Sequence[str] = (),
        seats: int = 0,
        options: Mapping[str, object] | None = None,
        seed: str | None = None,
    ) -> Room:
        """The game's last room if it is unfinished and is what was asked for, or else a new one.

        The host takes the first human's seat. Raises Refusal, RulesError or NotFoundError.
        """
        hosted = self.games[game]
        bots = ["" if name.lower() == HUMAN else name for name in players]
        for name in filter(None, bots):
            hosted.bot(name)
        # A game that began before the project's options were edited is not the one asked for.
        is_current = self.services.store.setting("kit_options") == hosted.kit_options
        last = self.services.store.latest(game) if seed is None and is_current else None
        room = self.find(last) if last else None
        variables = room.table.vars if room else {}
        table = hosted.deal(len(players) or seats or None, options or {}, seed, variables)
        if room and not room.table.result:
            chosen, playing = table.game.options, room.table.game.options
            same_options = all(chosen[name] == playing[name] for name in options or ())
            seated = [seat.bot for seat in room.seating.seats]
            if same_options and bots in ([], seated, room.asked_bots) and seats in (0, len(seated)):
                return room
        self._make_space()
        self.services.store.set(kit_options=hosted.kit_options)
        others = [self.services.bot_for_open_seat(table.game)] * (table.game.seats - 1)
        seating = Seating([Occupant(bot=bot) for bot in bots or ["", *others]])
        if Occupant() in seating.seats:
            seating.join(self.host_secret, host=True)
            seating.sit(self.host_secret, seating.seats.index(Occupant()))
        room = Room(self.services, secrets.token_hex(8), hosted, table, seating)
        room.asked_bots = bots
        with room.transaction():
            self.rooms[room.id] = room
            room.log(*table.events)
        return room

    def unfinished(self) -> list[UnfinishedInfo]:
        """The latest games that have been begun and can go on."""
        return list(islice(self._unfinished(), _MAX_OFFERED))

    def _unfinished(self) -> Iterator[UnfinishedInfo]:
        for room_id, changed, (game, _, people, saved) in self.services.store.recent():
            with suppress(LookupError, TypeError):  # Another game, or a damaged one.
                if people["played"] and not (saved["now"]["result"] or people.get("stuck")):
                    details = self.games[game].variant_words(saved["seats"], saved["options"])
                    yield UnfinishedInfo(room_id, saved["game"], details, changed)

    def edit(self, hosted: HostedGame, entry: Entry, edit: Edit, stamp: object) -> None:
        """Change the cards of a game, in all its rooms."""
        table_edited = entry.with_table_of(hosted.settings_text) is not entry
        earlier, records, hosted.entry = hosted.card_images, hosted.records, entry
        hosted.card_images = CardImages(self.services.images, entry, stamp)
        hosted.card_images.take_over(earlier)
        self.services.store.set(kit_options=hosted.kit_options)
        for room in [each for each in self.rooms.values() if each.hosted is hosted]:
            try:
                with room.transaction():
                    room.reload(edit, records, table_edited=table_edited)
            except (Refusal, RulesError, ValueError) as error:
                connections = room.connections
                connections.send_fault(RulesError(f"the edit waits for a new deal: {error}"), None)
                connections.clear_cache()
                connections.send_scene(RoomChange("edit"), connections.clients)

    def set_mistake(self, hosted: HostedGame, mistake: str) -> None:
        """Only the host is told, since it may quote any cell."""
        if mistake != hosted.mistake:
            hosted.mistake = mistake
            if mistake:
                self.services.complain(mistake)
            for room in self.rooms.values():
                room.connections.send_room()

    def _make_space(self) -> None:
        if not (stored := self.services.store.surplus()):
            return
        busy = {room.id for room in self.rooms.values() if room.connections.clients}
        if not (oldest := next((each for each in stored if each not in busy), None)):
            raise Refusal(f"A server has at most {limits.MAX_ROOMS} rooms.", "full")
        self.rooms.pop(oldest, None)
        self.services.store.delete(oldest)
