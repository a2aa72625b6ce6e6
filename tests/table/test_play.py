"""The one authority: what it lists, accepts, refuses and undoes."""

import random
from collections import Counter
from itertools import product

import pytest

from cardloom.catalog import find_game
from cardloom.games.freecell import FreeCell
from cardloom.games.golf import Golf
from cardloom.games.klondike import Klondike
from cardloom.games.spider import Spider
from cardloom.table import (
    Card,
    Game,
    Move,
    Option,
    Refusal,
    RulesError,
    Stack,
    Table,
    always,
    standard_deck,
)
from cardloom.table.engine.notation import encode
from cardloom.table.engine.table import decode
from tests.table.freecell_lines import DEALS, WINNABLE, drags
from tests.table.small_games import Draft, Trader, first, keys

GAMES = [Klondike(), Klondike(draw=3), FreeCell(), Spider(), Spider(suits=4), Golf(), Trader()]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game.title}{game.options}")


def wander(table, rng, moves):
    for _ in range(moves):
        if not table.waiting_for:
            return
        seat = rng.choice(table.waiting_for)
        table.apply(seat, rng.choice(table.legal(seat)))
        yield


def faces(table):
    return Counter(card.key for stack in table.stacks for card in stack)


@each_game
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_play_keeps_every_card_and_undoes_exactly(game, seed):
    table = Table(game, seed)
    dealt, views = faces(table), [table.view(0)]
    for _ in wander(table, random.Random(seed), 60):
        assert faces(table) == dealt
        views.append(table.view(0))
    ending = table.save()
    assert Table.load(ending, type(game)).save() == ending
    for view in reversed(views[:-1]):
        table.undo()
        assert table.view(0) == view
    assert (keys(table), table.can_undo) == (keys(Table(game, seed)), False)
    table = Table.load(table.save(), type(game))
    while table.can_redo:
        table.redo()
    assert table.save() == ending


@each_game
def test_listed_moves_are_accepted_and_no_others(game):
    table = Table(game, 5)
    names = [stack.name for stack in table.stacks]
    for turn, _ in enumerate(wander(table, random.Random(5), 25)):
        if turn % 8:
            continue
        cards = [card for stack in table.stacks for card in stack]
        tries = [Move.drag(*each) for each in product(names, names, range(4))]
        tries += [*map(Move.hit, names), Move("clear", onto="column1"), Move("draw")]
        tries += [Move("bury", card) for card in cards]
        for seat in range(game.seats):
            listed = table.legal(seat)
            for move in (*listed, *tries):
                before = keys(table)
                try:
                    table.apply(seat, move)
                except Refusal:
                    assert (move not in listed, keys(table)) == (True, before)
                else:
                    assert move in listed
                    table.undo()


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: str(deal["deal"]))
def test_freecell_deals_are_microsofts(deal):
    columns = Table(FreeCell(), deal["deal"]).group("column")
    assert [list(column) for column in columns] == [
        list(map(Card.parse, text.split())) for text in deal["columns"]
    ]


@pytest.mark.parametrize("deal", WINNABLE, ids=lambda deal: str(deal["deal"]))
def test_freecell_lines_win_through_the_split_and_drop_queries(deal):
    table = Table(FreeCell(autoplay="off"), deal["deal"])
    for source, target in drags(deal):
        assert Move.drag(source, target) in table.legal(0)
        table.apply(0, Move.drag(source, target))
    assert table.result.headline(0, []) == "You won"
    assert table.legal(0) == ()


def arranged(game, **stacks):
    table = Table(game, 1)
    for stack in table.stacks:
        stack.clear()
        stack.push(*map(Card.parse, stacks.get(stack.name, "").split()))
    return table


@pytest.mark.parametrize(
    ("cells", "empty", "longest"), [(0, 0, 1), (2, 0, 3), (1, 1, 4), (0, 2, 4)]
)
def test_a_freecell_run_needs_room(cells, empty, longest):
    run = "9S 8H 7S 6H 5S 4H".split()
    full = {f"cell{n + 1}": "KS" for n in range(cells, 4)}
    full |= {f"column{n + 3}": "KS" for n in range(empty, 6)}
    table = arranged(FreeCell(), column1=" ".join(run), **full)
    moves = [m for m in table.legal(0) if (m["source"], m.onto) == ("column1", "column2")]
    assert max(move["count"] for move in moves) == longest


def test_automatic_moves_are_flagged_animated_and_undone_with_the_players():
    table = arranged(FreeCell(), column1="3S 2S AS KH", column2="QD")
    table.apply(0, Move.drag("column1", "cell1"))
    assert table.steps[-1].automatic == [Move.drag("column1", "spades")] * 2
    assert [len(frame["spades"]) for frame in table.frames(0)] == [0, 1]
    table.undo()
    assert len(table["column1"]) == 4


def test_a_double_click_sends_a_card_home_or_is_refused():
    table = arranged(Klondike(), column1="KH AS", stock="2C")
    table.apply(0, Move.double_click("column1"))
    assert table["spades"].top == Card.parse("AS")
    with pytest.raises(Refusal):
        table.apply(0, Move.double_click("column1"))


def test_klondike_draws_three_and_turns_the_waste_back_over():
    table = Table(Klondike(draw="3"), 1)
    stock = table["stock"].cards
    table.apply(0, Move.hit("stock"))
    assert table["waste"].cards == tuple(card.up for card in stock[:-4:-1])
    for _ in range(8):
        table.apply(0, Move.hit("stock"))
    assert table["stock"].cards == stock


def test_spider_clears_a_finished_run():
    run = " ".join(f"{index}S" for index in "K Q J 10 9 8 7 6 5 4 3 2".split())
    table = arranged(Spider(), column1=run, column2="AS")
    table.apply(0, Move.drag("column2", "column1"))
    assert (len(table["run1"]), len(table["column1"])) == (13, 0)


def test_golf_is_won_by_clearing_the_columns_and_stops_at_kings():
    table = arranged(Golf(), waste="KS", column1="QH")
    assert table.legal(0) == ()
    table = arranged(Golf(wrap="on"), waste="KS", column1="AH")
    table.apply(0, Move.drag("column1", "waste"))
    assert table.result.winners == (0,)


class Faulty(Game):
    where = Option("on_drop", ("on_drop", "can_drop", "vars"))

    def stacks(self):
        yield Stack("a", standard_deck()[:2], can_split=always)
        yield Stack("b", can_drop=self.can_drop, on_drop=self.on_drop)
        yield Stack("c", can_drop=always)

    def can_drop(self, stack, cards, source):
        return self.where != "can_drop" or 1 / 0

    def on_drop(self, stack, source, count):
        stack.table.vars["seen"] = [1]
        stack.shuffle()
        if self.where == "vars":
            stack.table.vars["seen"].append(2)
        stack.move(source, 9)


@pytest.mark.parametrize(
    ("where", "told"),
    [("on_drop", "in on_drop: ValueError"), ("can_drop", "in can_drop: Zero"), ("vars", "append")],
)
def test_a_callback_that_raises_changes_nothing_and_says_where(where, told):
    table = Table(Faulty(where=where), 1)
    before = table.save()
    with pytest.raises(RulesError, match=rf"test_play.py, line \d+, .*{told}"):
        table.apply(0, Move.drag("a", "b"))
    assert table.save() == before


def test_a_view_can_outlive_a_query_that_raises():
    table, faults = Table(Faulty(where="can_drop")), []
    assert table.view(0, faults=faults).legal == (Move.drag("a", "c"),)
    assert "can_drop" in str(faults[0])
    with pytest.raises(RulesError):
        table.legal(0)


@pytest.mark.parametrize(
    ("given", "told"),
    [({"draw": "2"}, "is 1 or 3"), ({"drwa": 1}, "did you mean `draw`"), ({"seats": 2}, "1 seat,")],
)
def test_bad_options_name_the_cure(given, told):
    with pytest.raises(ValueError, match=told):
        find_game("Klondike")(**given)


def test_an_open_kind_is_taken_off_turn_but_never_listed():
    table = Table(Trader(), 1)
    with pytest.raises(Refusal) as refused:
        table.apply(1, Move("draw"))
    assert (refused.value.code, table.legal(1)) == ("not_your_turn", ())
    table.apply(1, Move("resign"))
    assert [table.result.headline(seat, ["A", "B"]) for seat in (0, 1, None)] == [
        *("You won", "You lost", "A won")
    ]


def test_rules_can_refuse_late_and_make_up_cards():
    table = Table(Draft(), 1)
    with pytest.raises(Refusal, match="Give it a name"):
        table.apply(2, Move("name", name=""))
    table.apply(2, Move("name", name="Owl"))
    resumed = Table.load(table.save(), Draft)
    assert (len(resumed["row"]), resumed["row"].top["cost"]) == (6, 2)


def test_picks_against_one_state_all_land_or_are_told_why():
    table = Table(Draft(), 1)
    view, seen = table.view(0), {stack.name: stack.cards for stack in table.stacks}
    for seat in range(4):
        table.apply(seat, decode(table, seat, encode(view.legal[seat], view.spot), seen))
    assert [table["hand", seat].top for seat in range(4)] == standard_deck()[:4]
    with pytest.raises(Refusal, match="just moved"):
        decode(table, 1, encode(view.legal[0], view.spot), seen)


def test_each_seat_discards_only_its_own_copy():
    table = Table(Trader(cards=[Card.named("Twin")] * 6), 1)
    with pytest.raises(Refusal):
        table.apply(0, Move("bury", table["hand1"].top))
    table.apply(0, Move("bury", Card.named("Twin")))
    assert [len(table["hand0"]), len(table["hand1"])] == [2, 3]


def test_equal_cards_carry_their_own_variables_until_a_shuffle():
    table = Table(Trader(cards=[Card.named("Twin")] * 8), 1)
    for seat, kind in enumerate(["play", "play", "dent"]):
        table.apply(seat % 2, first(table, seat % 2, kind))
    assert list(table.view(1)["pile"].card_vars) == [{}, {"dents": 1}]
    table.apply(1, Move("recycle"))
    assert not any(table.vars_of(card) for card in table["deck"])


@pytest.mark.parametrize(
    "data",
    [
        *(None, [], {}, {"kind": 3}, {"kind": "bury", "card": 4}, {"kind": "bury", "args": []}),
        {"kind": "bury", "card": {"stack": "hand0", "index": -1}},
        {"kind": "bury", "card": {"stack": [], "index": 0}},
        {"kind": "bury", "card": {"key": 7}},
        {"kind": "draw", "args": {"n": float("nan")}},
        {"kind": "draw", "args": {"card": 1}},
        {"kind": "drag", "onto": "pile", "args": {"source": [1], "count": "1"}},
    ],
)
def test_malformed_moves_are_refused(data):
    table = Table(Trader(), 1)
    with pytest.raises(Refusal):
        table.apply(0, decode(table, 0, data))
