import json
import random
import socket
import time
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed

from cardloom.server.table import limits
from cardloom.table import Card, Game, Label, Stack, always
from tests.table.small_games import Draft, Trader


class Loose(Game):
    min_seats = 2

    def stacks(self):
        for name in ("AS", "2S", "3S"):
            yield Stack(name, [Card.parse(name)], can_split=always, can_drop=always)

    def deal(self, table):
        table.turn = None


def drag(player, source, onto):
    move = {"kind": "drag", "onto": onto, "args": {"source": source, "count": 1}}
    return {"move": move, "seen": player.scene["version"]}


def at_once(players, moves):
    for player, move in zip(players, moves, strict=True):
        player.start("move", **move)
    return [player.until("done", "refused") for player in players]


def test_four_picks_against_one_state_land_and_the_last_card_goes_once(venue):
    players = [venue.serve(Draft), *map(venue.guest, ("East", "South", "West"))]
    row = players[0].catch_up().labels("row")
    picks = [
        {"move": player.scene["choices"][n]["move"], "seen": player.scene["version"]}
        for n, player in enumerate(players)
    ]
    assert {answer["type"] for answer in at_once(players, picks)} == {"done"}
    assert [p.labels(f"hand{n}") for n, p in enumerate(players)] == [[card] for card in row[:4]]

    answers = at_once(players[:2], [player.catch_up().choice("pick") for player in players[:2]])
    assert {answer.get("reason") for answer in answers} == {
        None,
        "That card has just moved; look again.",
    }


def test_a_resent_move_applies_once(venue):
    players = [venue.serve(Draft), venue.guest("South")]
    pick = {**players[0].choice("pick"), "id": "same"}
    players[0].start("move", **pick)
    players[0].reconnect()
    for _ in range(2):
        players[0].do("move", **pick)
    assert (players[0].scene["moveCount"], len(players[0].labels("hand0"))) == (1, 1)
    players[1].do("move", **players[1].catch_up().choice("pick"), id="same")
    assert players[1].scene["moveCount"] == 2


def test_a_move_chosen_before_a_new_deal_is_refused(venue):
    host = venue.serve(Draft)
    pick = host.choice("pick")
    host.do("deal")
    assert host.refusal("move", **pick) == "stale"
    host.play("pick")
    assert host.refusal("undo", seen=pick["seen"]) == "stale"


def test_a_held_card_survives_a_drop_on_it_and_its_holder_leaving(venue):
    host, guest = venue.serve(Loose), venue.guest("South")
    carry = {"from": ["AS", 0], "count": 1, "near": "3S", "at": [0.5, 0]}
    guest.send(type="carry", carry={**carry, "rider": "x"})
    assert host.until("carry") == {"type": "carry", "seat": 1, "carry": carry}
    host.do("move", **drag(host, "2S", "AS"))
    guest.close()
    assert host.until("carry")["carry"] is None
    for _ in range(2):
        host.do("move", **drag(host, "AS", "3S"))
    assert host.labels("3S") == ["3 of spades", "2 of spades", "ace of spades"]


def test_a_reader_that_has_stopped_holds_up_nobody_and_is_dropped(venue, monkeypatch):
    class Wordy(Loose):
        def widgets(self, view):
            if view.seat is None:
                yield Label(f"{view.move_count} " + "x" * 500_000)

    host = venue.serve(Wordy)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_000)
    narrow.connect(("127.0.0.1", urlsplit(host.base).port))
    slow = venue.spectator(sock=narrow, max_queue=1)
    for _ in range(20):
        host.do("move", **drag(host, "AS", "2S"))
        host.do("move", **drag(host, "2S", "AS"))
    assert host.catch_up().room["spectators"] == []
    slow.reconnect()
    assert slow.scene["moveCount"] == 40


def test_a_flood_is_slowed_and_none_of_it_lost(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGE_BURST", 5)
    host = venue.serve(Trader)
    started = time.monotonic()
    ids = [host.start("undo") for _ in range(26)]
    assert [host.until("refused")["id"] for _ in ids] == ids
    assert time.monotonic() - started >= 19 / limits.MAX_MESSAGES_PER_SECOND


@pytest.mark.parametrize(
    "text", ["{", "[]", b"\xff", "[" * 9000, '{"seen": NaN}', '{"seen": 1e999}', "x" * 20_000]
)
def test_what_cannot_be_read_ends_that_connection_alone(venue, text):
    host, guest = venue.serve(Trader), venue.guest("South")
    guest.socket.send(text)
    guest.until("goodbye")
    with pytest.raises(ConnectionClosed):
        guest.until("never")
    host.play("draw")


def test_every_odd_request_is_answered(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGES_PER_SECOND", 10**6)
    host, rng = venue.serve(Trader), random.Random(1)
    kinds = "move undo redo vote name sit stand assign deal restart save load open".split()
    names = "move seen agree name seat bot options seed seats text game".split()
    parts = "kind card onto args stack index key source count self".split()
    plain = [None, True, -1, 0, 1, 10**30, 0.5, "", "\ud800", "hand0", "drag", "play", "Trader"]

    def value(depth=0):
        if depth < 3 and rng.random() < 0.4:
            return {part: value(depth + 1) for part in rng.sample(parts, 3)}
        return [value(depth + 1)] if rng.random() < 0.1 else rng.choice(plain)

    for _ in range(500):
        fields = {name: value() for name in rng.sample(names, 4)}
        if rng.random() < 0.5:
            host.ask("sit")
            move = {
                "kind": rng.choice(plain[-4:]),
                **{n: value() for n in rng.sample(parts[1:4], 2)},
            }
            host.ask("move", move=move)
        host.send(type="carry", carry=value())
        host.ask(rng.choice(kinds), **fields)
    assert not host.got("goodbye")
    assert "failed" not in json.dumps(host.got("refused"))


def test_subclasses_of_numbers_and_lone_surrogates_reach_the_page(venue):
    class Measure(float):
        pass

    class Odd(Loose):
        def stacks(self):
            yield Stack("pile", at=(Measure(1.5), 0), label="\ud800")

    pile = venue.serve(Odd).scene["stacks"]["pile"]
    assert (pile["at"], pile["label"]) == ([1.5, 0], "\ud800")
