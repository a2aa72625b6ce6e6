"""Questions on the wire."""

import json
from pathlib import Path

import pytest

from tests.free.projects import SPELLS, project, save_rows
from tests.table import council
from tests.table.council import Council


def pick(player, *texts):
    for text in texts:
        answers = player.catch_up().scene["question"]["answers"]
        player.do("move", move=next(each["move"] for each in answers if each["text"] == text))


def picked(player):
    answers = player.catch_up().scene["question"]["answers"]
    return [
        each["text"]
        for each in sorted(answers, key=lambda a: a.get("picked", 0))
        if "picked" in each
    ]


def done(player):
    player.do("move", move=player.catch_up().scene["question"]["done"])


def got(player):
    return player.catch_up().scene["widgets"][0]["text"]


def scenes_since(player, start):
    return [each for each in player.catch_up().heard[start:] if each["type"] != "refused"]


def test_no_message_has_another_seats_prompt_options_picks_or_cards(venue):
    host = venue.serve(Council, players=["human"] * 3)
    guest, third, spectator = venue.guest("Ann"), venue.guest("Bo"), venue.spectator()
    secret_cards = [
        *guest.catch_up().labels("hand1"),
        *(s.top.name for s in venue.room.table.group("deck")),
    ]
    host.play("bid")
    pick(guest, "quill1", "ink1", "quill1")
    assert picked(guest) == ["ink1"]
    for player in (host, spectator):
        player.reconnect()
    for player in (guest, host, third):
        done(player)
    host.play("swap")
    pick(guest, secret_cards[0], secret_cards[1])
    pick(host, *host.labels("hand0")[:2])
    assert host.catch_up().scene["waitingFor"] == [2]
    secrets = ["Plot 1", "quill1", "yew1", "ink1", "xxxxxx", *secret_cards]
    for player in (host, third, spectator):
        heard = json.dumps(player.catch_up().heard)
        assert [word for word in secrets if word in heard] == []
    heard = json.dumps(guest.heard)
    assert [word for word in secrets if word not in heard] == secret_cards[3:]


def test_nothing_tells_the_others_how_many_picks_were_made(venue):
    host = venue.serve(Council)
    guest = venue.guest("Ann")
    host.play("bid")
    before, start = dict(host.catch_up().scene), len(host.heard)
    pick(guest, "quill1", "ink1")
    assert scenes_since(host, start) == []
    done(guest)
    [message] = scenes_since(host, start)
    assert message["changes"] == {"waitingFor": [0]}
    host.reconnect()
    assert host.scene == {**before, "waitingFor": [0]}
    done(host)
    assert (host.scene["version"], host.scene["moveCount"]) == (before["version"] + 1, 2)


def test_a_card_offered_blind_is_not_named(venue):
    host = venue.serve(Council)
    hand = venue.guest("Ann").labels("hand1")
    host.play("blind")
    answers = host.scene["question"]["answers"]
    assert [each["to"] for each in answers] == [["hand1", n] for n in range(3)]
    assert [name for name in hand if name in json.dumps(host.heard)] == []
    host.do("move", move=answers[1]["move"])
    assert got(host) == f"Got {hand[1]}"


def test_bots_and_people_answer_at_once_and_a_pick_can_be_undone(venue):
    host = venue.serve(Council, players=["human", "random", "human", "random"])
    guest = venue.guest("Ann")
    host.play("swap")
    while host.scene["waitingFor"] != [0, 2]:
        host.until("scene")
    first, second, kept = host.labels("hand0")
    pick(host, first)
    host.do("undo")
    assert picked(host) == []
    pick(host, first, second)
    assert (host.scene["question"], host.labels("hand0")) == (None, [first, second, kept])
    pick(guest, *guest.labels("hand2")[:2])
    assert got(host) == "Got swapped"
    assert {first, second, kept} & set(host.labels("hand0")) == {kept}


def test_picks_outlast_a_killed_server_and_a_saved_game(venue):
    arguments = council.__file__, "--players", "human,human"
    process, address = venue.launch(*arguments)
    host = venue.join(address)
    host.play("dig")
    pick(host, "10 of clubs", "jack of clubs")
    saved = host.do("save")["file"]["text"]
    process.kill()
    process.wait()
    venue.launch(*arguments)
    host.reconnect()
    assert picked(host) == ["10 of clubs", "jack of clubs"]
    pick(host, "queen of clubs")
    assert got(host) == "Got 10 of clubs, jack of clubs, queen of clubs"
    host.do("load", text=saved)
    done(host)
    assert got(host) == "Got 10 of clubs, jack of clubs"


@pytest.mark.parametrize(
    ("row", "still_picked"), [("Spell 1,Spell,77", ["Spell 1"]), ("Charm,Spell,1", ["Charm"])]
)
def test_the_deck_is_edited_in_mid_question(venue, tmp_path, row, still_picked):
    rules = Path(council.__file__).read_text("utf-8")
    folder = project(tmp_path / "deck", toml="", **{"game.py": rules})
    host = venue.serve(folder)
    guest = venue.guest("Ann")
    host.play("swap")
    pick(host, "Spell 1")
    pick(guest, "Spell 4", "Spell 5")
    save_rows(folder, [SPELLS[0], row, *SPELLS[2:]])
    host.wait_for_log("The deck was edited")
    assert (picked(host), host.scene["waitingFor"]) == (still_picked, [0])
    pick(host, "Spell 0")
    assert sorted(guest.catch_up().labels("hand1")) == sorted(["Spell 0", *still_picked, "Spell 6"])


SPENDING = """\
from cardloom.table import Game, Move, Stack


class Spending(Game):
    def stacks(self):
        yield Stack("hand", owner=0, private=True)
        yield Stack("spent")

    def deal(self, table):
        table["hand0"].push(*self.cards[:4])

    def moves(self, table, seat):
        return [Move("spend", card) for card in table["hand0"]]

    def play(self, table, seat, move):
        table["hand0"].move_card(move.card, table["spent"])
        table.confirm(seat, f"Was {move.card.name} wise?")
"""


@pytest.mark.parametrize(("removed", "spent"), [(0, ["Spell 1"]), (1, [])])
def test_an_edit_never_has_another_card_played_in_place_of_the_one_that_asks(
    venue, tmp_path, removed, spent
):
    folder = project(tmp_path / "deck", toml="", **{"game.py": SPENDING})
    host = venue.serve(folder)
    host.make("spend", "hand0", "Spell 1")
    save_rows(folder, SPELLS[:removed] + SPELLS[removed + 1 :])
    host.wait_for_log("The deck was edited")
    assert (host.labels("spent"), bool(host.scene["question"])) == (spent, bool(spent))
