"""Rules that ask: each kind of question, and that undo, saving, views and samples hold in one."""

import json
import random
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from cardloom.bots import RandomBot, SearchBot, hint, play_turn
from cardloom.table import (
    LOST,
    WON,
    Card,
    Game,
    Move,
    Question,
    Refusal,
    Result,
    RulesError,
    Seat,
    Stack,
    Table,
)
from cardloom.table.engine.table import table_at, without_moves
from tests.table.asking_games import Raid, asking, is_heart

GO, DONE = Move("go"), Move("done")


def started(rules, **given):
    table = Table(asking(rules, **given), 1)
    table.apply(0, GO)
    return table


def pick(card):
    return Move("pick", Card.parse(card))


def position(table):
    return without_moves(table)["now"], table.turn, [table.legal(s) for s in table.waiting_for]


def steps_of(table, rng):
    """Play at random, giving way before each move."""
    while not table.result:
        seat = rng.choice(table.waiting_for)
        yield seat
        table.apply(seat, rng.choice(table.legal(seat)))


def test_another_seat_answers_by_steps_and_the_move_goes_on():
    table = started(lambda t: t.ask(1, "Discard two", t["hand", 1], count=2))
    assert (table.turn, table.waiting_for, "got" in table.vars) == (1, [1], False)
    assert table.legal(1) == (pick("4D"), pick("5D"), pick("6C"))
    table.apply(1, pick("6C"))
    assert table.legal(1) == (pick("4D"), pick("5D"))
    assert table.view(1).question.picked == (Card.parse("6C"),)
    table.apply(1, pick("4D"))
    assert table.vars["got"] == "[<6 of clubs>, <4 of diamonds>]"
    assert (table.turn, table.legal(0), table.view(1).question) == (0, (GO,), None)


def test_a_range_ends_with_done_and_a_pick_can_be_taken_back():
    table = started(lambda t: t.ask(0, "Some", t["hand", 0], count=(1, 3)))
    with pytest.raises(Refusal, match="Pick 1 more"):
        table.apply(0, DONE)
    table.apply(0, pick("AS"))
    table.apply(0, pick("2S"))
    table.apply(0, Move("unpick", Card.parse("AS")))
    assert table.legal(0) == (pick("AS"), pick("3H"), DONE)
    table.apply(0, DONE)
    assert table.vars["got"] == "[<2 of spades>]"


@pytest.mark.parametrize(
    ("answer", "got"),
    [
        (Move("pick", onto="middle"), "<Stack middle: empty>"),
        (Move("pick", onto=Seat(1)), "Seat(1)"),
        (Move("pick", value=1), "1"),
        (Move("pick", value="middle"), "'middle'"),
        (DONE, "None"),
    ],
)
def test_piles_seats_numbers_and_words_are_told_apart_and_saved(answer, got):
    def rules(table):
        return table.choose(0, "Which?", [table["middle"], Seat(1), 1, "middle"], optional=True)

    table = started(rules)
    table.apply(0, answer)
    resumed = Table.load(table.save(), type(table.game))
    assert (table.vars["got"], resumed.vars["got"], len(resumed.steps)) == (got, got, 2)


def test_nothing_but_an_answer_is_taken_while_a_question_is_open():
    table = started(lambda t: t.confirm(1, "Sure?"))
    with pytest.raises(Refusal, match="Another player has a question"):
        table.apply(0, GO)
    with pytest.raises(Refusal, match="not an answer to this: Sure"):
        table.apply(1, GO)


@pytest.mark.parametrize(
    ("rules", "is_asked"),
    [
        (lambda t: t.ask(1, "All", t["hand", 1], count=5), False),
        (lambda t: t.ask(1, "One word", ["only"]), False),
        (lambda t: t.ask(1, "Nothing", t["middle"]), False),
        (lambda t: t.ask(1, "None of them", t["hand", 1], count=0), False),
        (lambda t: t.ask(1, "In order", t["hand", 1], count=3, ordered=True), True),
        (lambda t: t.ask(1, "No heart", t["hand", 1], where=is_heart), True),
        (lambda t: t.ask(0, "One heart", t["hand", 0], where=is_heart), True),
        (lambda t: t.ask(0, "One heart", filter(is_heart, t["hand", 0])), True),
    ],
)
def test_one_possible_answer_answers_itself_unless_that_shows_a_hand(rules, is_asked):
    assert bool(started(rules).view(None).asked) == is_asked


def test_seats_asked_together_learn_only_who_has_answered():
    def rules(table):
        return table.ask_together({s: Question(f"Ask {s}", table["hand", s]) for s in (0, 1)})

    seen = set()
    for card in ("4D", "6C"):
        table = started(rules)
        assert (table.turn, table.waiting_for) == (None, [0, 1])
        table.apply(1, pick(card))
        view = table.view(0)
        assert (view.turn, view.asked, view.question.prompt) == (0, (0,), "Ask 0")
        seen.add(repr((view, view.question, table.frames(0), table.appearance(0))))
        assert table.view(None).question is None
    assert len(seen) == 1


def test_a_hidden_card_is_offered_blind():
    table = started(lambda t: t.choose(0, "Take one", t["hand", 1], about=t["hand", 1].top))
    view = table.view(0)
    assert all(card.hidden for card in (*view.question.options, view.question.about))
    with pytest.raises(Refusal):
        table.apply(0, pick("7H"))
    table.apply(0, view.legal[1])
    assert table.vars["got"] == "<5 of diamonds>"


def test_events_are_told_once_however_often_the_move_is_run():
    def rules(table):
        for number in range(3):
            table.announce("before", number=number)
            table.confirm(1, "Go on?")
        table.announce("end")

    table = started(rules)
    for _ in range(3):
        table.apply(1, Move("pick", value="Yes"))
    assert [event.kind for event in table.events] == ["before"] * 3 + ["end"]


def test_rules_that_ask_something_else_the_second_time_are_blamed():
    numbers = count()
    table = started(lambda t: t.confirm(1, f"Number {next(numbers)}?"))
    with pytest.raises(RulesError, match=r"(?s)test_questions.py, line.*different question"):
        table.apply(1, Move("pick", value="Yes"))
    assert table.view(1).question.prompt == "Number 0?"


def test_asking_outside_a_move_is_an_error():
    with pytest.raises(RuntimeError, match="only within `deal`, `play` and `after_move`"):
        Table(asking(repr), 1).confirm(0, "Now?")


@pytest.mark.parametrize("seed", range(12))
def test_undo_saving_and_copies_restore_a_game_in_mid_question(seed):
    rng = random.Random(seed)
    table = Table(Raid(seats=2 + seed % 3), seed)
    bare = Table(table.game, seed, history=False)
    past = []
    for _ in steps_of(table, rng):
        if table.steps:
            step = table.steps[-1]
            index = past[-1][2][past[-1][3].index(step.seat)].index(step.move)
            bare.apply(step.seat, bare.legal(step.seat)[index])
        here = position(table)
        past.append((*here, table.waiting_for))
        assert position(bare) == position(table.copy()) == here
        saved = without_moves(table)
        assert position(table_at(table.game, table.seed, saved["now"], saved["cards"])) == here
        if rng.random() < 0.1:
            resumed = Table.load(table.save(), Raid)
            assert (position(resumed), len(resumed.steps)) == (here, len(table.steps))
    for earlier in reversed(past):
        table.undo()
        assert position(table) == earlier[:3]


def test_a_card_that_the_move_made_is_the_same_card_after_each_answer():
    table = Table(Raid(), 1)
    while table.view(None).asked:
        seat = table.waiting_for[0]
        table.apply(seat, table.legal(seat)[0])
    table.apply(0, Move("forge"))
    token = table["middle"].top
    table.apply(0, Move("pick", value=3))
    table.apply(0, Move("pick", onto="discard0"))
    assert table.stack_of(token).name == "discard0"
    assert table.vars_of(token) == {"made": 0, "size": 3}


@pytest.mark.parametrize("seed", range(8))
def test_a_sample_in_mid_question_looks_the_same_and_hides_the_rest(seed):
    rng = random.Random(seed)
    table = Table(Raid(seats=3), seed)
    tried = true = 0
    for seat in steps_of(table, rng):
        if not table.question(seat):
            continue
        guess, view = table.sample(seat, rng), table.view(seat)
        seen = guess.view(seat)
        assert (seen.stacks, seen.vars, seen.legal) == (view.stacks, view.vars, view.legal)
        assert Counter(c.key for s in guess.stacks for c in s) == Counter(
            c.key for s in table.stacks for c in s
        )
        tried += 1
        true += [s.cards for s in guess.stacks] == [s.cards for s in table.stacks]
        for _ in zip(range(12), steps_of(guess, rng), strict=False):
            pass
    assert tried > 15
    assert true == 0


def test_bots_and_hints_answer_questions():
    class Quick(SearchBot):
        effort = 60

    table = Table(Raid(), 5)
    bots = [Quick(table.game, 1), RandomBot(table.game, 2)]
    assert hint(table, 0) in table.legal(0)
    while not table.result:
        seat = table.waiting_for[0]
        assert play_turn(table, seat, bots[seat])
    assert len(table.result.scores) == 2


def test_a_game_saved_in_mid_question_still_opens():
    text = Path(__file__).with_name("samples").joinpath("question-v1.json").read_text("utf-8")
    table = Table.load(text, Raid)
    assert without_moves(table)["now"] == json.loads(text)["now"]
    assert len(table.question(1).picked) == 1
    assert table.can_undo


def ended(result, seats=4):
    class Over(Game):
        min_seats = seats

        def stacks(self):
            yield Stack("pile")

        def result(self, table):
            return result

    table = Table(Over(), 1)
    assert Table.load(table.save(), Over).result == table.result
    return table.result


@pytest.mark.parametrize(
    ("given", "winners", "losers"),
    [
        (WON, (0, 1, 2, 3), ()),
        (LOST, (), (0, 1, 2, 3)),
        (Result(winners=[0]), (0,), (1, 2, 3)),
        (Result(scores=[1, 5, 5, 0]), (1, 2), (0, 3)),
        (Result(scores=[2, 2, 2, 2]), (), ()),
        (Result(winners=[3], scores=[1, 5, 5, 0]), (3,), (0, 1, 2)),
        (Result(winners=[1], teams=[(0, 2), (1, 3)]), (1, 3), (0, 2)),
        (Result(scores=[4, 5, 2, 0], teams=[(0, 2), (1, 3)]), (0, 2), (1, 3)),
    ],
)
def test_a_result_takes_scores_and_teams(given, winners, losers):
    result = ended(given)
    assert (result.winners, result.losers) == (winners, losers)


def test_scores_are_one_a_seat():
    with pytest.raises(RulesError, match="a number for each of the 4 seats"):
        ended(Result(scores=[1, 2]))


def test_not_even_its_owner_sees_a_hidden_stack():
    table = Table(Raid(), 1)
    assert all(card.hidden for card in table.view(0)["deck", 0])
    tops = {table.sample(0, random.Random(n))["deck", 0].top for n in range(9)}
    assert len(tops) > 3


def test_drawing_reshuffles_the_refill_and_then_runs_short():
    deck = Stack("deck", [Card.parse("AS").down])
    hand, discard = Stack("hand"), Stack("discard", map(Card.parse, ["2S", "3S"]))
    assert deck.draw(hand, 2, refill=discard)[0] == Card.parse("AS")
    assert (len(hand), len(discard), [card.face_down for card in deck]) == (2, 0, [True])
    assert len(deck.draw(hand, 5, refill=discard)) == 1
    assert sorted(card.key for card in hand if not card.face_down) == ["2S", "3S", "AS"]


def test_hands_pass_round():
    table = Table(asking(repr, 3, ("AS", "2S", "3S")), 1)
    table.pass_round("hand", -1)
    assert [table["hand", seat].top.key for seat in range(3)] == ["2S", "3S", "AS"]


def test_a_game_opens_in_a_question_that_needs_a_stack_added_in_play():
    class Lair(Stack):
        depth = 3

    def rules(table):
        if "lair" not in table:
            return table.add_stack(Lair("lair")).name
        return table.choose(0, "How deep?", range(table["lair"].depth))

    table = started(rules)
    table.apply(0, GO)
    loaded = Table.load(table.save(), type(table.game))
    assert (loaded.move_count, loaded.question(0).options) == (2, (0, 1, 2))
