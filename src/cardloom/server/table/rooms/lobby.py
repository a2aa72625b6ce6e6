"""All of one server's rooms, and the addresses that lead to them."""

from __future__ import annotations

import io
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from cardloom.catalog import HUMAN, Entry
from cardloom.server.guard import new_token
from cardloom.server.serving import Server
from cardloom.server.table import limits
from cardloom.server.table.images.cache import ImageCache
from cardloom.server.table.images.renderer import CardRenderer
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.server.table.rooms.hot_reload import Edit
from cardloom.server.table.rooms.room import Room
from cardloom.server.table.rooms.seating import Seat, Seating
from cardloom.server.table.rooms.store import Store
from cardloom.table import Refusal, RulesError


class Lobby:
    """Hosts `games` and nothing else. It listens at once, where it last did if it can.

    `complain` hears of faults in a game's code, and of games that cannot be resumed.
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
        self.store = store
        self.images = ImageCache()
        self.games = {
            hosted.name: hosted for hosted in (HostedGame(game, self.images) for game in games)
        }
        self.rooms: dict[str, Room] = {}
        self.files: dict[str, Callable[[], bytes]] = {}
        """Downloads that the host has asked for, by random name. Each is fetched once."""
        self.bot_seconds = 0.8
        self.host_secret = store.setting("host_secret") or new_token()
        self.server = Server(
            host,
            port,
            preferred_port=int(store.setting("port") or 0),
            token=store.setting("token"),
            public_url=public_url,
            most_bytes=limits.MAX_HOST_MESSAGE_BYTES,
        )
        store.set(host_secret=self.host_secret, token=self.server.token, port=str(self.server.port))
        self._complain = complain
        self._last_complaint = ""

    def report(self, text: str) -> None:
        if text != self._last_complaint:
            self._last_complaint = text
            self._complain(text)

    def addresses(self, room: Room | None) -> list[str]:
        """The host's own, then the invitations."""
        query = f"?room={room.id}" if room else ""
        own, shared = self.server.address, self.server.shared_addresses()
        if room and not shared and room.hosted.entry.rules.max_seats > 1:
            shared = [own]
        return [f"{own}{query}#{self.host_secret}", *(base + query for base in shared if room)]

    def invitation(self, room: str) -> dict[str, Any]:
        shared = self.server.shared_addresses()
        url = f"{shared[0] if shared else self.server.address}?room={room}"
        return {"url": url, "qr": self.images.put(partial(_qr, url)), "local": not shared}

    def find(self, id: str) -> Room | None:  # noqa: A002
        """A room that is running or stored."""
        if id not in self.rooms:
            try:
                kept = self.store.read(id)
                if kept is None or kept.game not in self.games:
                    return None
                self.rooms[id] = Room.resume(self, id, kept)
            except (LookupError, TypeError, ValueError, Refusal, RulesError) as error:
                self.report(f"the last game cannot be resumed: {error}")
                return None
        return self.rooms[id]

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
        last = self.store.latest(game) if seed is None else None
        room = self.find(last) if last else None
        variables = room.table.vars if room else {}
        table = hosted.deal(len(players) or seats or None, options or {}, seed, variables)
        if room and not room.table.result:
            chosen, playing = table.game.options, room.table.game.options
            same_options = all(chosen[name] == playing[name] for name in options or ())
            seated = [seat.bot for seat in room.seating.seats]
            if same_options and bots in ([], seated) and seats in (0, len(seated)):
                return room
        self._make_space()
        if not bots:
            # Nobody else can come to a server that is not shared.
            is_alone = hosted.bots and not self.server.shared_addresses()
            bots = ["", *[table.game.opponent if is_alone else ""] * (table.game.seats - 1)]
        seating = Seating([Seat(bot=bot) for bot in bots])
        if Seat() in seating.seats:
            seating.greet(self.host_secret, host=True)
            seating.sit(self.host_secret, seating.seats.index(Seat()))
        room = Room(self, secrets.token_hex(8), game, table, seating)
        with room.changing():
            self.rooms[room.id] = room
        return room

    def edit(self, hosted: HostedGame, entry: Entry, edit: Edit, stamp: object) -> None:
        """Change the cards of a game, in all its rooms."""
        earlier, hosted.entry = hosted.renderer, entry
        hosted.renderer = CardRenderer(self.images, entry, stamp)
        hosted.renderer.succeed(earlier)
        for room in [each for each in self.rooms.values() if each.hosted is hosted]:
            try:
                with room.changing():
                    room.follow(edit)
            except (Refusal, RulesError, ValueError) as error:
                connections = room.connections
                connections.show_fault(RulesError(f"the edit waits for a new deal: {error}"), None)
                connections.forget_cards()
                connections.show_scene("edit", None, (), connections.clients)

    def tell_of_mistake(self, hosted: HostedGame, mistake: str) -> None:
        """Only the host hears, since it may quote any cell."""
        if mistake != hosted.mistake:
            hosted.mistake = mistake
            if mistake:
                self._complain(mistake)
            for room in self.rooms.values():
                room.connections.show_room()

    def evict(self, room: Room) -> None:
        """Forget what is not stored. The room's pages reconnect, and find it as it was stored."""
        self.rooms.pop(room.id, None)
        for client in room.connections.clients:
            client.hang_up()
        room.connections.clients.clear()

    def _make_space(self) -> None:
        if not (stored := self.store.surplus()):
            return
        busy = {room.id for room in self.rooms.values() if room.connections.clients}
        if not (oldest := next((each for each in stored if each not in busy), None)):
            raise Refusal(f"A server has at most {limits.MAX_ROOMS} rooms.", "full")
        self.rooms.pop(oldest, None)
        self.store.delete(oldest)


def _qr(url: str) -> str:
    import segno

    out = io.BytesIO()
    segno.make_qr(url).save(out, "svg", light="#fff", omitsize=True, xmldecl=False)
    return out.getvalue().decode()
