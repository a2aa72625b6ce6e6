"""Undo, a refusal, copying and saving each keep the whole state, whatever the rules change."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.bots import Bot, RandomBot, decide
from cardloom.bots.playouts import tried
from cardloom.table import Card, Chance, Move, Refusal, RulesError, Stack, Table
from cardloom.table.engine.table import table_at
from tests.table.small_games import Restless, Trader, first, whole_state

GAMES = st.tuples(st.integers(0, 10**6), st.lists(st.integers(0, 999), min_size=1, max_size=25))


def play(table, choice):
    legal = table.legal(table.turn)
    table.apply(table.turn, legal[choice % len(legal)])


def played(game):
    table = Table(Restless(), game[0])
    for choice in game[1]:
        play(table, choice)
    return table


@given(GAMES)
def test_undo_and_redo_restore_everything(game):
    table = Table(Restless(), game[0])
    states = [whole_state(table)]
    for choice in game[1]:
        play(table, choice)
        states.append(whole_state(table))
    for state in states[-2::-1]:
        table.undo()
        assert whole_state(table) == state
    for state in states[1:]:
        table.redo()
        assert whole_state(table) == state


@given(GAMES, st.sampled_from([("refuse", Refusal), ("crash", RulesError)]), st.booleans())
def test_a_move_that_fails_late_changes_nothing(game, failure, history):
    table = played(game).copy(history=history)
    before = whole_state(table)
    with pytest.raises(failure[1]):
        table.apply(table.turn, Move(failure[0]))
    assert whole_state(table) == before


@given(GAMES)
def test_a_saved_game_holds_everything(game):
    table = played(game)
    assert whole_state(Table.load(table.save(), Restless)) == whole_state(table)
    # When the moves cannot be replayed, the position alone must do.
    saved = json.loads(table.save())
    resumed = table_at(Restless(), table.seed, saved["now"], saved["cards"])
    assert whole_state(resumed, log=False) == whole_state(table, log=False)


@given(GAMES)
def test_copies_and_views_stay_as_they_were(game):
    table = played(game)
    seat, before, twin = table.turn, whole_state(table), table.copy(history=True)
    read_now, unread = repr(table.view(seat)), [table.view(seat)]

    class Hoarder(Bot):
        def choose(self, view, sample):
            unread.append(view)
            return view.legal[0]

    decide(table, seat, Hoarder(table.game))
    table.undo()
    for choice in game[1][::-1]:
        play(table, choice + 1)
    assert whole_state(twin) == before
    assert [repr(view) for view in unread] == [read_now] * 2


def test_undo_hides_a_hand_that_a_move_exposed():
    table = Table(Restless(), 1)
    table.apply(0, Move("expose"))
    assert not any(card.hidden for card in table.view(1)["hand", 0])
    assert table.last_move_revealed
    assert table.sample(1, Chance(1))["hand", 0].cards == table["hand", 0].cards
    table.undo()
    assert all(card.hidden for card in table.view(1)["hand", 0])


def test_a_game_saved_without_its_stacks_settings_keeps_its_moves():
    table = Table(Restless(), 1)
    table.apply(0, Move("expose"))
    saved = json.loads(table.save())
    del saved["now"]["stack_settings"]
    resumed = Table.load(json.dumps(saved), Restless)
    assert (resumed.can_undo, resumed["hand", 0].private) == (True, False)


def test_stacks_come_and_go():
    table = Table(Trader(), 1)
    extra = table.add_stack(Stack("extra", [Card.parse("KS")], owner=1))
    assert (table["extra", 1], table.stacks[-1]) == (extra, extra)
    assert table.view(0)["extra", 1].at[0] > table.view(0)["hand", 1].at[0]
    with pytest.raises(ValueError, match="two stacks are called `pile`"):
        table.add_stack(Stack("pile"))
    with pytest.raises(ValueError, match="still has cards"):
        table.remove_stack(extra)
    extra.move(table["pile"])
    table.remove_stack(extra)
    assert ("extra1" in table, "extra1" in table.view(0).stacks) == (False, False)


class Counted(Trader):
    def __init__(self, **given):
        super().__init__(**given)
        self._calls = Counter()

    def stacks(self):
        yield from super().stacks()
        yield Stack("captioned", label=lambda _: self._calls.update(["label"]) or "")

    def moves(self, table, seat):
        self._calls["moves"] += 1
        return super().moves(table, seat)


def test_moves_are_listed_once_a_position_and_a_bot_pays_only_for_what_it_reads():
    table = Table(game := Counted(), 1)
    for _ in range(10):
        (seat,) = table.waiting_for
        move = decide(table, seat, RandomBot(game))
        assert all(tried(table, seat, each) for each in table.legal(seat))
        table.apply(seat, move)
    assert game._calls == {"moves": 10}


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table["hand", 0].pop(),
        lambda table: setattr(table["deck"], "cards", []),
        lambda table: setattr(table, "turn", 1),
    ],
)
def test_a_change_from_outside_is_seen_by_the_next_listing(change):
    table = Table(Trader(), 1)
    before = table.legal(0)
    change(table)
    assert len(table.legal(0)) < len(before)


@pytest.mark.parametrize(
    "change",
    [
        lambda values: values.pop("a"),
        lambda values: values.popitem(),
        lambda values: values.clear(),
        lambda values: values.__delitem__("a"),
        lambda values: values.update(a=2),
        lambda values: values.setdefault("b", 2),
    ],
)
@pytest.mark.parametrize("of", [lambda table: table.vars, lambda table: table.vars_of(0)])
def test_every_write_to_variables_reaches_the_next_view(of, change):
    table = Table(Trader(), 1)
    of(table)["a"] = 1
    table.apply(0, first(table, 0, "draw"))
    change(of(table))
    assert dict(of(table.view(0))) == dict(of(table)) != {"a": 1}
