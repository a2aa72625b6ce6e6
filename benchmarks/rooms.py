"""200 four-seat rooms on loopback, each making a move a second, beside a bare relay.

The relay is the same web server passing a message of the same size to the same four sockets, with
no game and no store: it shows what this machine allows just now.
"""

import argparse
import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocketDisconnect
from websockets.asyncio.client import connect

from benchmarks.measure import CARDLOOM, report
from cardloom.server.serving import Server
from cardloom.server.table.rooms.store import Store
from cardloom.table import Counter, Game, Gravity, Move, Stack, standard_deck

SEATS = 4
GAME = str(Path(__file__).resolve())


class DiscardAndDraw(Game):
    """Four hidden hands of seven, a full pack, and no end."""

    min_seats = SEATS

    def stacks(self):
        yield Stack("deck", private=True)
        yield Stack("pile", at=(1, 0))
        for seat in range(SEATS):
            yield Stack("hand", owner=seat, private=True, gravity=Gravity.WEST, size=(4, 1))

    def deal(self, table):
        table["deck"].push(*standard_deck())
        table["deck"].shuffle()
        for seat in range(SEATS):
            table["deck"].move(table["hand", seat], 7)

    def moves(self, table, seat):
        return [Move("discard", card, onto="pile") for card in table["hand", seat]]

    def play(self, table, seat, move):
        deck, pile, hand = table["deck"], table["pile"], table["hand", seat]
        hand.move_card(move.card, pile)
        if not deck:
            pile.move(deck, len(pile))
            deck.shuffle()
        deck.move(hand)
        table.next_turn()

    def widgets(self, view):
        yield Counter("Deck", len(view["deck"]))


def relay(size):
    rooms = defaultdict(list)

    async def socket(websocket):
        await websocket.accept()
        with suppress(WebSocketDisconnect):
            room = rooms[(await websocket.receive_json())["room"]]
            room.append(websocket)
            while request := await websocket.receive_json():
                if request["type"] == "move":
                    count = request["seen"] + 1
                    changes = {"version": count, "moveCount": count, "padding": "x" * size}
                    for each in room:
                        await each.send_json({"type": "scene", "changes": changes})
                await websocket.send_json({"type": "done", "room": request["id"]})

    Server().run(Starlette(routes=[WebSocketRoute("/socket", socket)]), browser=False)


class Seat:
    def __init__(self, socket):
        self.socket = socket
        self.scene = {"version": 0, "moveCount": 0, "choices": [{"move": {}}]}
        self.sizes = []

    @classmethod
    async def join(cls, stack, address, room, secret):
        url = f"ws{address.removeprefix('http')}socket"
        seat = cls(await stack.enter_async_context(connect(url, proxy=None, max_queue=None)))
        await seat.socket.send(json.dumps({"type": "hello", "room": room, "secret": secret}))
        return seat

    async def receive(self):
        text = await self.socket.recv()
        message = json.loads(text)
        if message["type"] in ("refused", "goodbye", "fault"):
            raise RuntimeError(text)
        if message["type"] == "scene":
            self.scene.update(message["changes"])
            self.sizes.append(len(text))
        return message

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "id": f"{random.random()}", **fields}))

    async def ask(self, kind, **fields):
        await self.send(kind, **fields)
        while (message := await self.receive())["type"] != "done":
            pass
        return message


async def play(seats, moves):
    """The time from sending each move until the last of the four has it."""
    delays, start = [], time.perf_counter() + random.random()
    for number in range(moves):
        await asyncio.sleep(start + number - time.perf_counter())
        mover, sent = seats[number % SEATS], time.perf_counter()
        move = random.choice(mover.scene["choices"])["move"]
        await mover.send("move", move=move, seen=mover.scene["version"])
        for seat in seats:
            while seat.scene["moveCount"] <= number:
                await asyncio.wait_for(seat.receive(), 30)
        delays.append(time.perf_counter() - sent)
    return delays


async def load(printed, rooms, moves):
    address, secret = printed.partition("?")[0], printed.partition("#")[2]
    async with AsyncExitStack() as stack:
        tables = {}
        for number in range(rooms):
            async with AsyncExitStack() as briefly:
                host = await Seat.join(briefly, address, None, secret)
                room = (await host.ask("open", game=Path(GAME).name, seed=str(number)))["room"]
            tables[room] = []
            for seat in range(SEATS):
                tables[room].append(await Seat.join(stack, address, room, None if seat else secret))
                await tables[room][-1].ask("sit")
        gc.disable()
        played = await asyncio.gather(*(play(seats, moves) for seats in tables.values()))
        gc.enable()
    sizes = [size for seats in tables.values() for seat in seats for size in seat.sizes[-moves:]]
    return sorted(delay for room in played for delay in room), sum(sizes) // len(sizes), [*tables]


def against(command, rooms, moves):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            return asyncio.run(load(server.stdout.readline().strip(), rooms, moves))
        finally:
            server.kill()


def main():
    import resource

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=30)
    asked = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most % 2**63, 4096), most))
    with tempfile.TemporaryDirectory() as data:
        ours = *CARDLOOM, "play", GAME, "--no-browser", "--data", data
        # This keeps the seats open for people. The server still listens on loopback alone.
        ours += "--public-url", "http://127.0.0.1"
        delays, size, rooms = against(ours, asked.rooms, asked.seconds)
        with closing(Store.open(Path(data), GAME)) as store:
            stored = sum(len(store.read(room).saved["moves"]) for room in rooms)
    bare = sys.executable, "-c", f"from benchmarks.rooms import relay; relay({size})"
    floor = against(bare, asked.rooms, asked.seconds)[0]

    def milliseconds(times, share):
        return 1000 * times[int(share * (len(times) - 1))]

    slowest, peer = milliseconds(delays, 0.99), milliseconds(floor, 0.99)
    figure = f"{slowest:.1f} ms, {slowest / peer:.1f} times a bare relay's {peer:.1f} ms"
    lost = len(delays) - stored
    results = [
        report(f"{asked.rooms} rooms, 99% of moves reach all seats", figure, "50 ms", slowest < 50),
        report(f"of {len(delays):,} moves, lost when the server is killed", lost, "0", not lost),
    ]
    medians = f"{milliseconds(delays, 0.5):.1f} ms against {milliseconds(floor, 0.5):.1f} ms"
    print(f"        the median is {medians}; a seat gets {size} bytes a move")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
