"""What a seat can and cannot find out."""

import random

import pytest

from cardloom.games.klondike import Klondike
from cardloom.table import Card, Move, Refusal, Table, standard_deck
from tests.table.small_games import Trader, first, keys


def play(table, *kinds):
    for kind in kinds:
        table.apply(table.turn, first(table, table.turn, kind))
    return table


def guesses(table, seat, stack):
    return [table.sample(seat, random.Random(n))[stack].cards for n in range(40)]


@pytest.mark.parametrize("seed", range(8))
def test_a_view_never_names_a_card_that_the_seat_has_not_seen(seed):
    table, rng = Table(Trader(), seed), random.Random(seed)
    for _ in range(12):
        table.apply(
            table.turn, rng.choice([m for m in table.legal(table.turn) if m.kind != "peek"])
        )
        told = {card for event in table.events if (card := event.data.get("card"))}
        for seat in (0, 1, None):
            shown = repr([table.view(seat), *table.frames(seat)])
            shut = [stack for stack in table.stacks if not stack.shows_to(seat)]
            assert not [c for s in shut for c in s if c not in told and f"<{c}>" in shown]
            assert str(table.secrets(0 if seat else 1)["number"]) not in shown


@pytest.mark.parametrize("seed", range(12))
def test_a_guess_agrees_with_the_view_and_ignores_where_hidden_cards_really_are(seed):
    table, rng = Table(Trader(), seed), random.Random(seed)
    for _ in range(30):
        table.apply(table.turn, rng.choice(table.legal(table.turn)))
        guess = table.sample(0, rng)
        assert guess.view(0).stacks == table.view(0).stacks
        assert sorted(c.key for s in guess.stacks for c in s) == sorted(
            c.key for c in standard_deck()[:16]
        )
    one, other = Table(Trader(), seed), Table(Trader(), seed)
    other["deck"].push(other["hand1"].pop(), under=True)
    other["deck"].move(other["hand1"])
    other.secrets(1)["number"], other.random.state = 5, 5
    ours, theirs = (
        Table.load(t.copy().save(), Trader).sample(0, random.Random(1)) for t in (one, other)
    )
    assert keys(one) != keys(other)
    assert ours.save() == theirs.save()


def test_a_card_seen_to_go_into_a_hand_stays_there_until_one_leaves_unseen():
    table = play(Table(Trader(), 1), "play")
    card = table["pile"].top
    play(table, "take", "draw")
    assert all(card in hand for hand in guesses(table, 0, "hand1"))
    play(table, "bury")
    assert {card in hand for hand in guesses(table, 0, "hand1")} == {True, False}
    table.undo()
    assert all(card in hand for hand in guesses(table, 0, "hand1"))


def test_a_peek_is_one_seats_and_a_shuffle_ends_it():
    table = play(Table(Trader(), 1), "peek", "play")
    card = table["deck"].top
    assert {deck[-1] for deck in guesses(table, 0, "deck")} == {card}
    assert len({deck[-1] for deck in guesses(table, 1, "deck")}) > 3
    assert [len(table.view(seat).events) for seat in (0, 1)] == [2, 1]
    play(table, "recycle")
    assert len({deck[-1] for deck in guesses(table, 0, "deck")}) > 3


def test_a_seat_knows_what_is_in_a_reshuffled_pile_but_not_its_order():
    table = play(Table(Trader(cards=standard_deck()[:6]), 1), "play", "play")
    played = set(table["pile"])
    play(table, "recycle")
    decks = guesses(table, 0, "deck")
    assert ({frozenset(deck) for deck in decks}, len(set(decks))) == ({frozenset(played)}, 2)


def test_cards_that_went_round_a_klondike_stock_are_remembered():
    table = Table(Klondike(draw=3), 1)
    assert len(set(guesses(table, 0, "stock"))) == 40
    play(table, *["hit"] * 9)
    assert set(guesses(table, 0, "stock")) == {table["stock"].cards}


def test_guessing_at_a_hidden_card_gets_the_same_answer_right_or_wrong():
    table = Table(Trader(), 1)
    for card in (table["hand1"].top, table["deck"].top):
        with pytest.raises(Refusal, match="not allowed"):
            table.apply(0, Move("steal", Card.parse(card.key)))


def test_a_move_from_a_view_names_a_hidden_card_by_its_place():
    table = Table(Trader(), 1)
    steal = [move for move in table.view(0).legal if move.kind == "steal"][1]
    wanted = table["hand1"].cards[1]
    table.sample(0, random.Random(1)).apply(0, steal)
    table.apply(0, steal)
    assert (steal.card.hidden, wanted in table["hand0"]) == (True, True)


@pytest.mark.parametrize(
    ("kind", "revealed"), [("bury", False), ("draw", True), ("play", True), ("peek", True)]
)
def test_the_table_knows_whether_an_undo_would_leave_someone_wiser(kind, revealed):
    assert play(Table(Trader(), 1), kind).last_move_revealed == revealed
