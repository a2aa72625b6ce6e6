import json
import re
import textwrap
import urllib.error
from xml.etree import ElementTree

import pytest

from cardloom.games.klondike import Klondike
from cardloom.table import Card, Game, Look, Stack, Table
from tests.support import run, script, shape, write

FAULTY = """\
from cardloom.table import *


class Faulty(Game):
    min_seats = 2

    def stacks(self):
        yield Stack("stock", on_hit=self.turn_over, label=lambda stock: str(1 // (len(stock) - 50)))
        yield Stack("waste", at=(1, 0), on_hit=self.fail)

    def deal(self, table):
        table["stock"].push(*standard_deck())
        table.turn = None

    def turn_over(self, stock):
        stock.move(stock.table["waste"])

    def fail(self, waste):
        waste.table["stock"].clear()
        return {}["missing"]
"""


def words(player, picture):
    text = "".join(ElementTree.fromstring(player.fetch(picture).read()).itertext())
    return re.sub(r"\s", "", text)


def test_the_first_address_opens_seated_at_the_deal(venue):
    host = venue.serve("klondike", seed="7", options={"draw": "3"})
    view = Table(Klondike(draw=3), "7").view(0)
    assert host.room["you"] == {"name": "Host", "seat": 0, "host": True}
    assert host.room["game"]["options"][0]["value"] == 3
    assert host.labels("column3") == [None, None, view["column3"].top.name]
    assert len(host.scene["choices"]) == len(view.legal)
    assert host.scene["choices"][0]["text"] == Klondike().describe(view, Klondike().suggest(view))
    assert host.scene["seed"] == "7"


def test_no_face_down_card_is_named_or_told_apart(venue):
    host = venue.serve("klondike")
    cards = [card for stack in venue.room.table.stacks for card in stack]
    sent = json.dumps(host.heard)
    assert {card.face_down for card in cards if card.name in sent} == {False}
    hidden = [c for s in host.scene["stacks"].values() for c in s["cards"] if "label" not in c]
    assert len(hidden) == 45
    assert all(card == hidden[0] for card in hidden)


def test_changes_add_up_to_what_a_reload_shows(venue):
    host = venue.serve("klondike", seed="3")
    for turn in range(40):
        choices = host.scene["choices"]
        host.do("move", move=choices[turn % len(choices)]["move"])
        if turn % 7 == 0:
            host.do("undo")
        if turn % 14 == 0:
            host.do("redo")
    followed = host.scene
    assert max(len(json.dumps(each)) for each in host.got("scene")[1:]) < 4000
    host.reconnect()
    assert host.scene == followed


def test_restart_deals_the_same_cards_and_a_new_deal_others(venue):
    host = venue.serve("freecell")
    first = host.labels("column1")
    host.play("drag")
    host.do("restart")
    assert (host.labels("column1"), host.scene["canUndo"]) == (first, False)
    host.do("deal", seed="1", options={"autoplay": False})
    assert host.labels("column1")[0] == "jack of diamonds"
    assert host.refusal("deal", options={"autoplay": "perhaps"}) == "bad_deal"
    assert host.refusal("deal", options={"cards": 1}) == "bad_deal"
    assert host.labels("column1")[0] == "jack of diamonds"


def test_a_saved_file_resumes_with_its_undo(venue):
    host = venue.serve("klondike")
    host.play("hit")
    waste, text = host.labels("waste"), host.do("save")["file"]["text"]
    host.do("deal")
    assert "cut short" in host.ask("load", text=text[:-40])["reason"]
    host.do("load", text=text)
    assert host.labels("waste") == waste
    host.do("undo")
    assert host.labels("waste") == []


def test_pictures_are_svg_that_browsers_may_keep(venue):
    class Sampler(Game):
        def stacks(self):
            yield Stack("token", [Card.named("<Ogre> & co", cost=3)])
            yield Stack("joker", [Card.joker("red")])
            yield Stack("art", [Card.parse("AS")], look=Look("gone", faces={"AS": "asset:none"}))
            yield Stack("icon", look=Look("HEARTS"))
            yield Stack("word", look=Look("K"))

    host = venue.serve(Sampler)
    stacks = host.scene["stacks"]
    texts = {name: words(host, stacks[name]["cards"][0]["picture"]) for name in list(stacks)[:3]}
    assert "<Ogre>&co" in texts["token"]
    assert "JOKER" in texts["joker"]
    assert "gone" in texts["art"]
    assert stacks["word"]["look"] == {"word": "K"}
    response = host.fetch(stacks["icon"]["look"]["picture"])
    assert response.headers["content-type"] == "image/svg+xml"
    assert "immutable" in response.headers["cache-control"]
    with pytest.raises(urllib.error.HTTPError, match="404"):
        host.fetch("pictures/AS.svg")


def test_a_raising_callback_is_placed_for_the_host_alone(venue, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    host = venue.serve(tmp_path / "faulty.py")
    guest = venue.guest("Guest")
    hit = {"move": {"kind": "hit", "onto": "waste"}, "seen": guest.scene["version"]}
    assert guest.refusal("move", **hit) == "fault"
    assert "faulty.py, line 20, in fail: KeyError" in host.until("fault")["text"]
    assert len(venue.room.table["stock"]) == 52
    guest.play("hit")
    guest.play("hit")
    assert "faulty.py, line 8" in host.until("fault")["text"]
    assert len(guest.labels("waste")) == 2
    assert not re.search(r"line \d|KeyError|" + re.escape(tmp_path.name), json.dumps(guest.heard))
    assert len(venue.complaints) == 2


def test_with_no_game_the_host_chooses_from_a_list(venue):
    _, address = venue.launch()
    host = venue.join(address)
    games = {game["name"]: game for game in host.got("games")[0]["games"]}
    assert "foundation" in games["klondike"]["rules"]
    assert games["spider"]["options"][0]["choices"] == [1, 2, 4]
    room = host.do("open", game="golf")["room"]
    assert host.do("open", game="golf")["room"] == room
    assert venue.join(address.replace("#", f"?room={room}#")).room["game"]["title"] == "Golf"
    assert host.refusal("open", game=__file__) == "bad_deal"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["klondik"], "did you mean `klondike`"),
        (["klondike", "--option", "draw=2"], "1 or 3"),
        (["klondike", "--option", "draw"], "KEY=VALUE"),
        (["klondike", "--players", "human,human"], "1 seat"),
        (["klondike", "--public-url", "example.org"], "whole address"),
        (["--seed", "1"], "name the game"),
    ],
)
def test_misuse_is_explained(arguments, message):
    result = run("play", "--no-browser", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_game_that_cannot_deal_is_placed(tmp_path):
    source = """
        from cardloom.table import Game
        class Broken(Game):
            def stacks(self):
                return [1 / 0]
    """
    (tmp_path / "broken.py").write_text(textwrap.dedent(source))
    result = run("play", "--no-browser", tmp_path / "broken.py")
    assert result.exit_code == 1
    assert "broken.py, line 5" in result.stderr


def test_a_hidden_card_shows_its_own_back(venue, tmp_path):
    back = shape("Text", x=5, y=5, size=8, text="[name]")
    rules = """
        from cardloom.table import *
        class Backs(Game):
            def stacks(self):
                yield Stack("deck", self.cards[:1], private=True, on_hit=self.swap)
            def swap(self, deck):
                deck.pop()
                deck.push(self.cards[1])
    """
    files = {
        "deck.goblin": script(back, back=[back], columns=["name: Text"]),
        "Cards.csv": "name\nRed\nBlue",
        "game.py": textwrap.dedent(rules),
    }
    host, backs = venue.serve(write(tmp_path / "project", files)), set()
    for _ in range(2):
        backs.add(words(host, host.scene["stacks"]["deck"]["cards"][0]["picture"]))
        host.play("hit")
    assert backs == {"Red", "Blue"}
