"""A canary card is dealt to one seat. Nobody else may learn of it by any channel."""

import json
import re

from tests.support import script, shape, write

RULES = """\
from tests.table.small_games import Trader


class Canary(Trader):
    def deal(self, table):
        super().deal(table)
        canary = next(card for stack in table.stacks for card in stack if card.name == "CANARY")
        table.stack_of(canary).move_card(canary, table["hand", 1])
"""


def canary_project(folder):
    names = ["CANARY", *(f"Plain {n}" for n in range(11))]
    title = shape("Text", x=5, y=5, size=8, text="[name]")
    files = {
        "deck.goblin": script(title, columns=["name: Text"]),
        "Cards.csv": "\n".join(["name", *names]),
        "game.py": RULES,
    }
    return write(folder, files)


def play_canary(player, kind):
    index = player.catch_up().labels("hand1").index("CANARY")
    move = {"kind": kind, "card": {"stack": "hand1", "index": index}}
    player.do("move", move=move | ({"onto": "pile"} if kind == "play" else {}))


def test_the_canary_is_seen_by_its_holder_alone(venue, tmp_path):
    host = venue.serve(canary_project(tmp_path / "project"))
    holder, spectator = venue.guest("South"), venue.spectator()
    index = holder.labels("hand1").index("CANARY")
    picture = holder.scene["stacks"]["hand1"]["cards"][index]["picture"]
    assert b"CANARY" in holder.fetch(picture).read()
    seeds = [venue.room.table.seed]
    (key,) = {card.key for card in venue.room.table.game.cards if card.name == "CANARY"}

    host.play("play")
    for place in range(len(holder.labels("hand1"))):
        carry = {"from": ["hand1", place], "count": 1, "near": "pile", "at": [0, 0]}
        holder.send(type="carry", carry=carry)
        holder.send(type="carry", carry=None)
    play_canary(holder, "bury")
    host.play("recycle")
    holder.do("undo")
    host.do("vote", agree=True)
    holder.do("redo")
    holder.do("undo")
    holder.play("peek")
    for probe in ({"key": key}, {"stack": "hand1", "index": index}):
        assert host.refusal("move", move={"kind": "bury", "card": probe})
    host.do("deal")
    seeds.append(venue.room.table.seed)
    secret_number = str(venue.room.table.secrets(1)["number"])

    for other in (host, spectator):
        other.catch_up().reconnect()
        heard = json.dumps(other.heard)
        for secret in ("CANARY", key, picture, holder.secret, secret_number, *seeds):
            assert secret not in heard
        for address in set(re.findall(r"pictures/\w+\.svg", heard)):
            assert b"CANARY" not in other.fetch(address).read()
        carried = {each["carry"]["from"][1] for each in other.got("carry") if each["carry"]}
        assert len(carried) == 1

    host.play("draw")
    play_canary(holder, "play")
    assert picture in json.dumps(spectator.catch_up().heard)


def test_a_pictures_address_cannot_be_worked_out_from_the_project(venue, tmp_path):
    project = canary_project(tmp_path / "project")
    addresses = []
    for _ in range(2):
        host = venue.serve(project, seed="1")
        addresses.append(set(re.findall(r"pictures/\w{24}\.svg", json.dumps(host.scene))))
    assert len(addresses[0]) > 2
    assert not addresses[0] & addresses[1]
