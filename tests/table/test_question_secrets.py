"""What waiting rules hold in their locals: cards off their stacks, rolls and earlier answers."""

import json
import random

import pytest

from cardloom.session import Session
from cardloom.table import Card, Game, Move, Question, Stack, Table, standard_deck
from cardloom.table.engine.notation import encode
from cardloom.table.engine.table import decode

SIDES = ("left", "right")


def started(rules, *, face_down=False):
    class Held(Game):
        min_seats = max_seats = 2

        def stacks(self):
            yield Stack("deck", standard_deck(face_down=face_down), private=True)
            yield Stack("pile")

        def deal(self, table):
            table["deck"].shuffle()

        def moves(self, table, seat):
            return [Move("go")]

        def play(self, table, seat, move):
            table.vars["got"] = str(rules(table))

    table = Table(Held(), 1)
    table.apply(0, Move("go"))
    return table


def answer(table, seat):
    while table.question(seat):
        table.apply(seat, table.legal(seat)[0])
    return table


def guesses(table, seat):
    rng = random.Random(1)
    return {answer(table.sample(seat, rng), seat).vars["got"] for _ in range(30)}


SECRETS = {
    "card": lambda table: table["deck"].pop(),
    "roll": lambda table: table.random.choice(SIDES),
    "answer": lambda table: table.choose(0, "Hide it", SIDES),
}
SHOWINGS = {
    "about": lambda table, secret: secret,
    "told": lambda table, secret: table.announce("tell", "{it}", to=1, it=secret),
    "public": lambda table, secret: table.vars.update(it=str(secret)),
}


def guessing(secret, show=lambda table, secret: None):
    def rules(table):
        held = SECRETS[secret](table)
        table.choose(1, "Guess", SIDES, about=show(table, held))
        return held

    return answer(started(rules), 0)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_sample_does_not_know_what_the_rules_hold(secret):
    assert len(guesses(guessing(secret), 1)) > 1


@pytest.mark.parametrize("show", SHOWINGS)
@pytest.mark.parametrize("secret", SECRETS)
def test_a_sample_keeps_what_the_seat_was_shown(secret, show):
    table = guessing(secret, SHOWINGS[show])
    assert guesses(table, 1) == {answer(table, 1).vars["got"]}


@pytest.mark.parametrize("secret", ["roll", "answer"])
def test_taking_back_a_guess_needs_consent(secret):
    assert Session(answer(guessing(secret), 1), {}).must_agree(1) == [0]


def test_taking_back_the_last_of_simultaneous_answers_needs_consent():
    table = started(lambda t: t.ask_together({n: Question("Side?", SIDES) for n in (0, 1)}))
    session = Session(answer(table, 1), {})
    assert session.must_agree(1) == []
    answer(table, 0)
    assert session.must_agree(0) == [1]


def test_taking_back_an_answer_that_hid_nothing_needs_no_consent():
    table = answer(started(lambda t: t.choose(0, "Side?", SIDES)), 0)
    assert Session(table, {}).must_agree(0) == []


def scry(table):
    top = [table["deck"].pop() for _ in range(3)]
    table["deck"].push(*table.ask(0, "Put them back", top, count=3, ordered=True))


def summon(table):
    table["pile"].push(table.choose(0, "Summon", [Card.named("Wolf", bite=2), Card.named("Elk")]))


def test_cards_shown_by_a_question_are_revealed_and_remembered():
    table = started(scry)
    assert table.last_move_revealed
    answer(table, 0)
    top = table["deck"].last(3)
    assert table.sample(0, random.Random(1))["deck"].last(3) == top
    assert table.sample(1, random.Random(1))["deck"].last(3) != top


@pytest.mark.parametrize("rules", [scry, summon])
def test_cards_on_no_stack_are_picked_by_json_and_saved(rules):
    table = started(rules, face_down=True)
    while table.question(0):
        view = table.view(0)
        table.apply(0, decode(table, 0, json.loads(json.dumps(encode(view.legal[-1], view.spot)))))
    loaded = Table.load(table.save(), type(table.game))
    assert (loaded.move_count, loaded.save()) == (table.move_count, table.save())


def test_a_set_of_options_has_one_order():
    assert Question("Which?", {"oak", "ash", "yew", "elm"}).options == ("ash", "elm", "oak", "yew")
    assert Question("How many?", {100, 9, 32}).options == (9, 32, 100)
