"""Hints, reasons for refusals, and how games end."""

import pytest

from cardloom.bots import hint
from cardloom.bots.dead_ends import is_stuck
from cardloom.catalog import find_game
from cardloom.table import WON, Card, Game, Move, Stack, Table, rules
from cardloom.table.engine.notation import encode
from tests.support import run


class Circles(Game):
    """The stock can be turned for ever. The game is won when an ace is home."""

    stock = "5C 9D"

    def stacks(self):
        cards = [Card.parse(each).down for each in self.stock.split()]
        yield Stack("stock", cards, can_hit=lambda _: True, on_hit=self.turn_over)
        yield Stack("waste", at=(1, 0), can_split=rules.top_card_only)
        yield Stack("home", at=(2, 0), can_drop=lambda _, cards, __: cards[0].rank == 1)

    def turn_over(self, stock):
        waste = stock.table["waste"]
        stock.flip(waste) if stock else waste.flip(stock, len(waste))

    def result(self, table):
        return WON if table["home"] else None


def wait_until_stuck(player):
    while not player.scene["result"]:
        player.until("scene")
    assert player.scene["result"]["outcome"] == "stuck"


def test_a_lost_golf_has_an_ending_that_undo_takes_away(venue):
    host = venue.serve("golf", seed="1")
    while host.scene["choices"]:
        host.do("move", move=host.scene["choices"][-1]["move"])
    wait_until_stuck(host)
    assert not venue.join(host.base, secret=host.secret).got("games")[0]["unfinished"]
    while host.scene["stacks"]["stock"]["cards"] == []:
        host.do("undo")
    assert host.scene["result"] is None


def test_going_in_circles_is_stuck_once_every_card_has_been_seen(venue):
    host = venue.serve(Circles)
    host.play("hit")
    assert not is_stuck(venue.room.table.copy(history=True))
    host.play("hit")
    wait_until_stuck(host)
    host.play("hit")
    assert host.scene["result"]
    host.do("restart")
    assert host.scene["result"] is None


def test_with_too_many_lines_to_try_a_circle_settles_it(venue, monkeypatch):
    monkeypatch.setattr("cardloom.server.table.rooms.adviser.MAX_POSITIONS", 1)
    monkeypatch.setattr("cardloom.server.table.rooms.adviser._VERSIONS_OF_REST", 0)
    host = venue.serve(Circles)
    for _ in range(3):
        assert host.catch_up().scene["result"] is None
        host.play("hit")
    wait_until_stuck(host)


def test_a_game_that_can_still_be_won_is_not_stuck():
    table = Table(type("Winnable", (Circles,), {"stock": "5C AD 9D"})())
    for _ in range(8):
        table.apply(0, Move.hit(table["stock"]))
        assert not is_stuck(table)


@pytest.mark.parametrize("game", ["durak", "freecell", "hearts"])
def test_the_hint_is_the_manuals(venue, game):
    host = venue.serve(game, seed="3", players=["human"] * find_game(game).rules.min_seats)
    table = venue.room.table
    players = [host, *(venue.guest(f"Friend {n}") for n in range(1, table.game.seats))]
    for _ in range(3):
        seat = table.waiting_for[0]
        player = players[seat].catch_up()
        expected = encode(hint(table.copy(history=True), seat), table.view(seat).spot)
        assert player.do("hint")["hint"] == expected
        assert expected in [choice["move"] for choice in player.scene["choices"]]
        player.do("move", move=expected)
    assert venue.spectator().refusal("hint") == "not_seated"


def reasons(player, stack, onto=None):
    """For each card of a stack that has no move."""
    playable = [each["move"].get("card") for each in player.catch_up().scene["choices"]]
    spots = [player.spot(stack, index) for index in range(len(player.labels(stack)))]
    asked = (player.ask("why", card=spot, onto=onto) for spot in spots if spot not in playable)
    return {answer.get("reason") for answer in asked}


def test_durak_says_why_a_card_cannot_be_played_and_how_it_ended(venue):
    host, guest = venue.serve("durak", seed="cardloom"), venue.guest("South")
    assert reasons(guest, "hand1") == {"It is not your turn."}
    host.play("attack")
    (attack,) = host.labels("pair1")
    said = reasons(guest, "hand1", guest.catch_up().spot("pair1", 0))
    assert said
    assert all(each.endswith(f"does not beat the {attack}.") for each in said)
    assert reasons(guest, "hand0") == {None}
    guest.do("move", move={"kind": "resign"})
    assert guest.scene["result"]["reason"] == "You resigned, and are the fool."
    assert host.catch_up().scene["result"]["reason"] == "South resigned, and is the fool."


def test_hearts_says_what_must_be_played(venue):
    players = [venue.serve("hearts", seed="1"), *map(venue.guest, "ABC")]
    table = venue.room.table
    while any(map(table.question, range(4))):
        player = players[table.waiting_for[0]].catch_up()
        player.do("move", move=player.do("hint")["hint"])
    assert reasons(players[table.turn], f"hand{table.turn}") == {"The 2 of clubs leads."}
    players[table.turn].play("play")
    assert reasons(players[table.turn], f"hand{table.turn}") == {"You must follow suit with clubs."}


def test_the_duel_gives_its_own_reasons_and_teaches_its_rules(venue, tmp_path):
    run("new", tmp_path / "duel", "--template", "duel")
    host = venue.serve(tmp_path / "duel", seed="1")
    assert reasons(host, "hand0", "board0") == {"You do not have the energy."}
    for words in ("energy is refilled", "hits back", "opponent's own card"):
        assert words in " ".join(host.room["game"]["rules"].split())


def test_the_starter_deals_five_each_to_four_and_leaves_a_pile(venue, tmp_path):
    run("new", tmp_path / "starter")
    host = venue.serve(tmp_path / "starter", seats=4)
    for name in "ABC":
        venue.guest(name)
    host.make("deal", onto="draw", count=5)
    assert [len(host.labels(name)) for name in ("hand0", "hand3", "draw")] == [5, 5, 7]
