import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardloom.catalog import find_game
from cardloom.dvorak import as_plain, read_deck
from cardloom.games.dvorak.card_text import amended_ddd
from cardloom.games.dvorak.deck import amendments
from cardloom.games.dvorak.voting import ballot
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.table import Move, Refusal, Table
from tests.free.projects import HARBOUR
from tests.rooms.support import Venue
from tests.support import page_texts, save, stripes, write


@pytest.fixture
def table(tmp_path):
    return Table(find_game(str(write(tmp_path, {"deck.ddd": HARBOUR})))(), 1)


def refusal(table, seat, move):
    with pytest.raises(Refusal) as caught:
        table.apply(seat, move)
    return caught.value.code


def held(table, seat, name):
    return next(card for card in table["hand", seat] if card.name == name)


def agreed(table, move):
    table.apply(0, move)
    table.apply(1, Move("vote", agree=True, ballot=ballot(table.vars)))


def evening(table):
    text = amended_ddd(table.game.source, amendments(table.vars).values(), alone=False)
    return read_deck(text, "evening.ddd")[0]


def vote(player, label):
    buttons = player.catch_up().scene["tray"]["buttons"]
    player.do("move", move=next(each["move"] for each in buttons if each["label"] == label))


def test_a_turn_is_a_draw_a_thing_an_action_and_discards_to_five(table):
    me, other = table.turn, 1 - table.turn
    assert [len(table[name]) for name in ("hand0", "hand1", "draw")] == [5, 5, 10]
    assert [card.name for card in table["table"]] == ["Tide"]

    def play(name, seat=me, **how):
        return Move("place", held(table, seat, name), f"area{seat}", **how)

    assert refusal(table, me, play("Tug")) == "must_draw"
    assert refusal(table, other, play("Tug", other)) == "not_your_turn"
    table.apply(me, Move("draw", onto="draw", count=5))
    table.apply(me, play("Storm"))
    table.apply(me, play("Tug"))
    assert (table["discard"].top.name, table["area", me].top.name) == ("Storm", "Tug")
    assert refusal(table, me, play("Tug")) == "spent"
    assert refusal(table, me, Move("use", table["area", me].top, ability="action")) == "spent"
    table.apply(me, play("Tug", freely=True))
    assert refusal(table, me, Move("end_turn")) == "hand_limit"
    for card in table["hand", me].last(2):
        table.apply(me, Move("discard", card))
    table.apply(me, Move("end_turn"))
    table.apply(other, Move("draw", onto="draw", count=6))
    assert (table.turn, len(table["draw"]), len(table["discard"])) == (other, 2, 0)
    table.apply(me, Move("eliminate", player=other))
    assert table.result.winners == (me,)


def test_a_vote_pauses_play_and_takes_everyone(table):
    table.apply(0, Move("propose", name="Gull", copies=2))
    first = ballot(table.vars)
    assert refusal(table, 0, Move("draw", onto="draw")) == "voting"
    table.apply(0, Move("propose", name="Fog", kind="rule"))
    assert refusal(table, 1, Move("vote", agree=True, ballot=first)) == "stale"
    table.apply(1, Move("vote", agree=False, ballot=ballot(table.vars)))
    assert len(table["draw"]) == 10
    table.apply(1, Move("propose", name="Gull", copies=2))
    agreed(table, Move("propose", name="Fog", kind="rule"))
    assert [card.name for card in table["draw"]].count("Gull") == 2
    assert [card.name for card in table["table"]] == ["Tide", "Fog"]


def test_a_reworded_card_stays_put_and_a_repealed_one_leaves(table):
    def layout():
        return [[card.name for card in stack] for stack in table.stacks]

    before = layout()
    assert refusal(table, 0, Move("repeal", table["hand1"].top)) == "not_seen"
    agreed(table, Move("propose", held(table, 0, "Tug"), name="Barge"))
    assert layout() == [["Barge" if name == "Tug" else name for name in each] for each in before]
    (barge,) = (card for card in evening(table).cards if card.tag == "tug")
    assert (barge.count, barge.category) == (10, "Boat")
    assert barge.attributes["text"] == "Pulls <b>hard</b>."
    agreed(table, Move("repeal", held(table, 0, "Barge")))
    assert layout() == [[name for name in each if name != "Tug"] for each in before]
    assert [card.tag for card in evening(table).cards] == ["storm", "tide"]


TYPED = st.text(st.sampled_from('a "\\^$<>{};&/*:é火') | st.characters(), max_size=30)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(TYPED, TYPED, st.sampled_from(["thing", "action", "rule"]))
def test_whatever_is_typed_reads_back_from_the_ddd(name, text, kind):
    table = Table(find_game("dvorak")(), 1)
    agreed(table, Move("propose", name=f"A{name}", text=text, kind=kind))
    (written,), (card,) = amendments(table.vars).values(), evening(table).cards
    words = [as_plain(card.attributes[part]).split() for part in ("name", "text")]
    assert (words, card.plays_as) == ([written.name.split(), written.text.split()], kind)


@pytest.mark.parametrize("start", ["dvorak", "", "deck { name: Blank }"])
def test_an_evening_from_no_cards_outlasts_deals_and_restarts(tmp_path, start):
    game = start if start == "dvorak" else write(tmp_path, {"new.ddd": start}) / "new.ddd"
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(game)
        assert host.refusal("download", format="pdf") == "empty"
        host.make("propose", name="Moon", text="It rises.")  # The open seat agrees.
        guest = venue.guest("South")
        guest.make("propose", name="Comet", kind="action", text="Draw two.")
        assert len(host.catch_up().labels("draw")) == 1
        vote(host, "Accept")
        host.do("deal")
        assert guest.refusal("download", format="ddd") == "not_host"
    with Venue(tmp_path / "data") as venue:
        host = venue.serve(game)
        assert len(host.labels("hand0")) == len(host.labels("hand1")) == 1
        write(tmp_path, {"out.ddd": host.download("ddd"), "out.pdf": host.download("pdf")})
    deck = read_deck((tmp_path / "out.ddd").read_text("utf-8"), "out.ddd")[0]
    assert [(card.tag, card.plays_as) for card in deck.cards] == [
        ("moon", "thing"),
        ("comet", "action"),
    ]
    assert all(words in page_texts(tmp_path / "out.pdf")[0] for words in ("Moon", "Draw two."))


def test_what_a_guest_types_fetches_and_reads_nothing(venue, tmp_path, monkeypatch):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    server = venue.enter_context(HTTPServer(("127.0.0.1", 0), Recorder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    venue.callback(server.shutdown)
    url = f"http://127.0.0.1:{server.server_port}/a.png"
    deck = 'deck { name: D } thing { name: Thing; x-art: "${name}"; picture: "${x-art}" }'
    folder = write(tmp_path / "deck", {"deck.ddd": deck, "own.png": stripes("red")})
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    trusting = Downloader(allow_private_hosts=True)
    host = venue.serve(find_game(str(folder), lambda path: load_contents(path, (), trusting)))
    guest = venue.guest("South")
    for name in url, "own.png":
        args = {"name": name, "text": f'<img src="{url}"> {{asset:own}} "}} @import "x";'}
        preview = guest.do("preview", move={"kind": "propose", "args": args})["preview"]
        picture = guest.fetch(preview["picture"]).read().decode()
        assert "<image" not in picture
        assert "asset:own" in picture
        guest.make("propose", **args)
        vote(host, "Accept")
    save(folder, {"out.pdf": host.download("pdf"), "out/deck.ddd": host.download("ddd")})
    assert f'src="{url}">' in page_texts(folder / "out.pdf")[0]
    again = load_contents(folder / "out", (), trusting)
    assert (len(again.cards), again.all_problems(), asked) == (2, (), [])


def test_a_written_card_has_the_same_back_as_the_rest(venue, tmp_path):
    host = venue.serve(write(tmp_path / "deck", {"deck.ddd": HARBOUR}))
    host.make("propose", name="Gull")
    cards = host.scene["stacks"]["draw"]["cards"]
    assert (len(cards), len({card["picture"] for card in cards})) == (11, 1)
