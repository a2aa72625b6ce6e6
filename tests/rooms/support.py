"""Real servers on loopback, and a player that speaks the page's protocol."""

import json
import secrets
import subprocess
import sys
import urllib.request
from contextlib import ExitStack, closing
from itertools import zip_longest
from urllib.parse import parse_qs, urlsplit

from websockets.sync.client import connect

from cardloom.catalog import Entry, find_game
from cardloom.server.table.app import table_app
from cardloom.server.table.rooms.lobby import Lobby
from cardloom.server.table.rooms.store import Store

PATIENCE = 120
"""Seconds. Only a test that fails waits this long."""


def open_socket(address, **options):
    # The thread that pings would join the reader while `close` does, which Python 3.11 can fail at.
    return connect(address, proxy=None, open_timeout=PATIENCE, ping_interval=None, **options)


class Player:
    """Keeps all that it is sent in `heard`, and the table as a page would show it."""

    def __init__(self, address, secret=None, **connecting):
        parts = urlsplit(address)
        self.address = address
        self.base = f"http://{parts.netloc}{parts.path}"
        self.room_id = parse_qs(parts.query).get("room", [None])[0]
        self.secret = secret or parts.fragment or None
        self.heard, self.log, self.room, self.scene = [], [], None, None
        self._closing = ExitStack()
        self.reconnect(**connecting)

    def reconnect(self, **connecting):
        self.close()
        address = f"ws{self.base.removeprefix('http')}socket"
        opened = open_socket(address, max_size=None, close_timeout=0.1, **connecting)
        self.socket = self._closing.enter_context(opened)
        self.send(type="hello", room=self.room_id, secret=self.secret)
        self.until("scene", "games", "goodbye")

    def close(self):
        self._closing.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def start(self, kind, /, **fields):
        """Send a request without waiting, and give its id."""
        seen = {"seen": self.scene["version"]} if self.scene else {}
        fields = {"id": secrets.token_hex(6), **seen, **fields}
        self.send(type=kind, **fields)
        return fields["id"]

    def ask(self, kind, /, **fields):
        self.start(kind, **fields)
        return self.until("done", "refused")

    def do(self, kind, /, **fields):
        answer = self.ask(kind, **fields)
        assert answer["type"] == "done", answer
        return answer

    def refusal(self, kind, /, **fields):
        return self.ask(kind, **fields).get("code")

    def catch_up(self):
        """Answers come in order, so all that was sent before this one has arrived."""
        self.ask("nothing")
        return self

    def choice(self, kind):
        moves = (choice["move"] for choice in self.scene["choices"])
        move = next(move for move in moves if move["kind"] == kind)
        return {"move": move, "seen": self.scene["version"]}

    def play(self, kind):
        return self.do("move", **self.catch_up().choice(kind))

    def move(self, kind, stack=None, index=None, /, onto=None, **args):
        """Try an open kind of move. Its card is given by a stack, and an index or a name."""
        move = {"kind": kind, "onto": onto, "args": args}
        if stack:
            move["card"] = self.catch_up().spot(stack, -1 if index is None else index)
        return self.ask("move", move=move)

    def make(self, *move, **args):
        answer = self.move(*move, **args)
        assert answer["type"] == "done", answer

    def spot(self, stack, which):
        labels = self.labels(stack)
        index = labels.index(which) if isinstance(which, str) else which % len(labels)
        return {"stack": stack, "index": index}

    def wait_for_log(self, words):
        """Give the next line of the log that has them."""
        start = len(self.log)
        while not (found := [line for line in self.log[start:] if words in line]):
            self.until("scene")
        return found[0]

    def face(self, stack, which):
        card = self.scene["stacks"][stack]["cards"][self.spot(stack, which)["index"]]
        return self.fetch(card["picture"]).read().decode()

    def download(self, kind):
        return self.fetch(self.do("download", format=kind)["link"]["address"]).read()

    def labels(self, stack):
        return [card.get("label") for card in self.scene["stacks"][stack]["cards"]]

    def got(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    def fetch(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(self.base + path, timeout=PATIENCE)

    def until(self, *kinds):
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            self.heard.append(message)
            self._follow(json.loads(json.dumps(message)))
            if message["type"] in kinds:
                return message

    def _follow(self, message):
        if message["type"] == "welcome":
            self.secret = message["secret"]
        elif message["type"] == "room":
            self.room = message["room"]
        elif message["type"] == "scene":
            if message.get("fresh"):
                self.scene, self.ids, self.log = {"stacks": {}}, {}, []
            for ids in message["ids"]:
                self.ids.update(ids)
            steps = [*message.get("frames", ()), message["stacks"]]
            for changes, names in zip_longest(steps, message.get("names", ())):
                for name, change in changes.items():
                    self.scene["stacks"].setdefault(name, {}).update(change)
                if names:
                    self.scene["stacks"] = {name: self.scene["stacks"][name] for name in names}
            self.scene.update(message["changes"])
            self.log += message.get("log", ())


class Venue(ExitStack):
    """Starts servers and players, and stops them all at the end."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.complaints = []

    def serve(self, game, public_url="", **opening):
        """Host a game in this process, with seats for people, and give the host's player."""
        entry = Entry(game.__name__, game) if isinstance(game, type) else game
        if not isinstance(entry, Entry):
            entry = find_game(str(game))
        store = self.enter_context(closing(Store.open(self.folder, entry.name)))
        self.lobby = lobby = Lobby([entry], store, self.complaints.append, public_url=public_url)
        lobby.services.bot_seconds = 0
        if entry.lists_moves:
            opening.setdefault("players", ["human"] * entry.rules.min_seats)
        self.room = lobby.open(next(iter(lobby.games)), **opening)
        self.enter_context(lobby.server.running(table_app(lobby)))
        self.host = self.join(lobby.addresses(self.room)[0])
        return self.host

    def join(self, address, **connecting):
        return self.enter_context(closing(Player(address, **connecting)))

    def spectator(self, **connecting):
        return self.join(self.host.room["invitation"]["url"], **connecting)

    def guest(self, name):
        guest = self.spectator()
        guest.do("sit", name=name)
        return guest

    def launch(self, *arguments):
        """Run `cardloom play` as a process, and give it with the first address that it prints."""
        command = [sys.executable, "-m", "cardloom", "play", "--no-browser", "--data", self.folder]
        process = subprocess.Popen(
            [*map(str, command), *map(str, arguments)], stdout=subprocess.PIPE, text=True
        )
        self.enter_context(process)
        self.callback(process.kill)
        return process, process.stdout.readline().strip()
