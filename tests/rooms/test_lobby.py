import io
import threading
import time
import urllib.error

import pytest
import zxingcpp
from PIL import Image
from websockets.exceptions import InvalidStatus

from cardloom.bots import RandomBot
from cardloom.server.table import limits
from cardloom.server.table.protocol.requests import Request
from tests.rooms.support import PATIENCE, Venue
from tests.table.small_games import Draft, Trader


def seats(player):
    return [(seat["kind"], seat["name"]) for seat in player.catch_up().room["seats"]]


@pytest.mark.parametrize(("public_url", "kind"), [("", "bot"), ("https://cards.example", "open")])
def test_other_seats_go_to_bots_unless_friends_can_come(venue, public_url, kind):
    host = venue.serve("durak", public_url, players=(), seats=3)
    assert [each for each, _ in seats(host)] == ["person", kind, kind]


def test_a_guest_watches_then_sits_under_a_name(venue):
    host, guest = venue.serve(Trader), venue.spectator()
    assert seats(host) == [("person", "Host"), ("open", "Seat 2")]
    assert host.room["spectators"] == ["Guest 1"]
    assert guest.labels("hand1") == [None] * 3
    assert guest.refusal("move", move={"kind": "resign"}, seen=0) == "not_seated"
    assert guest.refusal("sit", seat=0) == "seat_taken"
    assert guest.refusal("sit", name=" host ") == "bad_name"
    guest.do("sit", name="<b>{seat}\u202e\n" + "x" * 99)
    name = "<b>{seat} " + "x" * 14
    assert seats(host)[1] == ("person", name)
    assert host.log == [f"{name} took seat 2"]
    assert None not in guest.labels("hand1")
    assert venue.spectator().refusal("sit") == "seat_taken"


def test_a_seat_waits_for_its_secret(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    hand = guest.labels("hand1")
    guest.close()
    while host.room["seats"][1]["present"] or host.room["seats"][1]["kind"] == "open":
        host.until("room")
    assert venue.spectator().refusal("sit", seat=1) == "seat_taken"
    guest.reconnect()
    assert (guest.room["you"]["seat"], guest.labels("hand1")) == (1, hand)


def test_nobody_looks_at_one_hand_and_then_plays_another(venue):
    host, guest = venue.serve(Draft), venue.guest("South")
    guest.do("stand")
    assert guest.refusal("sit", seat=2) == "seen_cards"
    host.do("deal")
    guest.do("sit", seat=2)


def test_the_host_can_give_a_seat_away(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    host.do("assign", seat=1, bot="random")
    assert seats(guest)[1] == ("bot", "Random bot")
    assert (guest.room["you"]["seat"], guest.labels("hand1")) == (None, [None] * 3)
    assert host.refusal("assign", seat=1, bot=f"{__file__}:RandomBot") == "malformed"


def test_a_bot_answers_at_a_pace_and_undo_takes_its_move_back_too(venue):
    host = venue.serve(Trader, players=["human", "random"])
    venue.lobby.services.bot_seconds = 0.2
    started = time.monotonic()
    host.play("draw")
    while host.scene["moveCount"] < 2:
        host.until("scene")
    assert time.monotonic() - started >= 0.2
    host.do("undo")
    assert host.scene["moveCount"] == 0
    host.do("redo")
    assert host.scene["moveCount"] == 2


def test_a_thinking_bot_holds_up_nobody_and_its_outdated_move_is_dropped(venue):
    thinking, may_answer = threading.Event(), threading.Semaphore(0)

    class Slow(RandomBot):
        def choose(self, view, sample):
            thinking.set()
            may_answer.acquire(timeout=PATIENCE)
            assert len(sample(self.chance(view))["hand", 0]) == len(view["hand", 0])
            return next(move for move in view.legal if move.kind == "steal")

    class SlowTrader(Trader):
        bots = {"slow": Slow}  # noqa: RUF012

    host = venue.serve(SlowTrader, players=["human", "slow"])
    host.play("draw")
    assert thinking.wait(PATIENCE)
    host.do("undo")
    host.play("bury")
    may_answer.release(2)
    host.until("scene")
    assert (host.scene["moveCount"], len(host.labels("hand0"))) == (2, 1)
    assert not venue.complaints


def test_the_server_stops_without_waiting_for_a_bot(tmp_path):
    thinking, stopped, has_answered = threading.Event(), threading.Event(), threading.Event()

    class Endless(RandomBot):
        def choose(self, view, sample):
            thinking.set()
            stopped.wait(PATIENCE)
            has_answered.set()
            return view.legal[0]

    class EndlessTrader(Trader):
        bots = {"endless": Endless}  # noqa: RUF012

    with Venue(tmp_path) as venue:
        venue.serve(EndlessTrader, players=["human", "endless"]).play("draw")
        assert thinking.wait(PATIENCE)
    assert not has_answered.is_set()
    stopped.set()


def test_a_raising_bot_is_placed(venue, tmp_path):
    source = "from cardloom.bots import Bot\nclass Mine(Bot):\n  def choose(*_): 1 / 0\n"
    (tmp_path / "mine.py").write_text(source)
    host = venue.serve(Trader, players=["human", str(tmp_path / "mine.py")])
    assert seats(host)[1] == ("bot", "Mine bot")
    host.start("move", **host.choice("draw"))
    assert "mine.py, line 3" in host.until("fault")["text"]


def test_undo_needs_consent_only_if_it_showed_something_or_takes_anothers_move(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    host.play("bury")
    host.do("undo")
    assert (host.scene["moveCount"], host.room["vote"]) == (0, None)
    assert guest.refusal("redo") == "nothing_to_redo"

    host.play("draw")
    host.do("undo")
    host.do("vote", agree=True)
    assert (host.scene["moveCount"], host.room["vote"]["waitingFor"]) == (1, [1])
    assert venue.spectator().refusal("vote", agree=True) == "not_seated"
    guest.do("vote", agree=False)
    assert (guest.scene["moveCount"], guest.room["vote"]) == (1, None)
    host.do("undo")
    guest.do("vote", agree=True)
    assert guest.scene["moveCount"] == 0

    host.play("bury")
    guest.play("bury")
    host.do("undo")
    assert host.room["vote"]
    host.play("bury")
    assert (host.scene["moveCount"], host.room["vote"]) == (3, None)


def test_guests_have_no_host_powers(venue):
    host, guest = venue.serve(Trader), venue.guest("South")
    for kind in ("deal", "restart", "save", "load", "assign", "open"):
        assert guest.refusal(kind) == "not_host"
    for address in (guest.base, guest.base + "?room=" + "0" * 16, guest.base + "?room=../x"):
        stranger = venue.join(address, secret=guest.secret)
        assert [message["type"] for message in stranger.heard] == ["welcome", "goodbye"]
    assert host.secret not in str(guest.heard)
    assert guest.secret not in str(host.catch_up().heard)
    for path in ("web/%2e%2e/%2e%2e/catalog.py", "pictures/%2e%2e%2fx.svg", "../"):
        with pytest.raises(urllib.error.HTTPError):
            guest.fetch(path)
    with pytest.raises(InvalidStatus):
        venue.spectator(origin="https://example.org")

    guest.do("move", move={"kind": "resign"})
    assert guest.scene["result"]["headline"] == "You lost"
    assert guest.refusal("deal", seed="1") == "not_host"
    guest.do("deal")


def test_the_qr_code_holds_the_invitation(venue, browser):
    host = venue.serve(Trader)
    invitation = host.room["invitation"]
    with browser.new_page(viewport={"width": 400, "height": 400}) as page:
        page.goto(host.base + invitation["qr"])
        picture = Image.open(io.BytesIO(page.screenshot()))
    assert zxingcpp.read_barcode(picture).text == invitation["url"]


def test_invitations_lead_through_the_proxy(venue):
    process, own = venue.launch("klondike", "--public-url", "https://cards.example.org/")
    invitation = venue.join(own, origin="https://cards.example.org").room["invitation"]
    assert invitation["url"] == process.stdout.readline().strip()
    assert invitation["url"].startswith("https://cards.example.org/")
    assert not invitation["local"]


def test_spectators_cannot_crowd_out_players(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SPECTATOR_CONNECTIONS", 1)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_PERSON", 2)
    host, guest, _ = venue.serve(Trader), venue.guest("South"), venue.spectator()
    assert venue.spectator().got("goodbye")[0]["reason"] == "This room is full."
    windows = [venue.spectator(secret=guest.secret) for _ in range(2)]
    assert "other windows" in guest.until("goodbye")["reason"]
    host.play("draw")
    windows[0].play("draw")
    assert windows[1].catch_up().scene == windows[0].scene


def test_the_longest_idle_room_makes_way(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 2)
    host = venue.serve("golf")
    idle, busy = (host.do("open", game="golf", seed=seed)["room"] for seed in "12")
    assert venue.join(f"{host.base}?room={idle}").got("goodbye")
    assert venue.join(f"{host.base}?room={busy}").scene
    assert host.refusal("open", game="golf", seed="3") == "full"


def test_durak_is_played_to_its_end_with_a_friend_and_a_bot(venue, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGES_PER_SECOND", 1000)
    host = venue.serve("durak", players=["human", "human", "careful"], seed="1")
    guest = venue.guest("South")
    while not host.catch_up().scene["result"]:
        for player in (host, guest):
            if choices := player.catch_up().scene["choices"]:
                player.ask("move", move=choices[0]["move"])
    assert guest.catch_up().scene["seed"] == "1"
    assert any(line.startswith("Careful bot") for line in guest.log)
    assert not venue.complaints


def test_every_declared_request_has_a_handler_and_a_bad_field_is_named(venue):
    host = venue.serve(Trader)
    for request in Request.__subclasses__():
        answer = host.ask(request.__struct_config__.tag)
        assert "`type`" not in answer.get("detail", "")
    assert "`type`" in host.ask("dance")["detail"]
    answer = host.ask("vote", agree="yes")
    assert answer["code"] == "malformed"
    assert "$.agree" in answer["detail"]
