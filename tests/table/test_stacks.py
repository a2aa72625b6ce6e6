"""Cards, and stacks with no game around them."""

import random

import pytest

from cardloom.table import (
    ACE,
    KING,
    Card,
    Chance,
    Color,
    Stack,
    Suit,
    always,
    rank_name,
    standard_deck,
)

A, B, C, D = map(Card.parse, ["AS", "2H", "3D", "4C"])


def test_a_card_is_an_immutable_value():
    card = Card(7, Suit.HEARTS)
    assert (card, hash(card)) == (Card.parse("7h"), hash(Card(7, "hearts")))
    assert (str(card), card.color, card.ordinary) == ("7 of hearts", Color.RED, True)
    assert (card.down.rank, card.down.face_down, card.down.up) == (7, True, card)
    assert card.down != card
    assert [rank_name(ACE), rank_name(10), rank_name(KING)] == ["ace", "10", "king"]
    with pytest.raises(AttributeError, match="cannot change"):
        card.face_down = True


def test_jokers_differ_and_have_a_colour_but_no_rank():
    red, black = Card.joker("red"), Card.joker(Color.BLACK)
    assert red != black
    assert (red.rank, red.suit, red.ordinary, black.color) == (0, Suit.SPECIAL, False, "black")


@pytest.mark.parametrize(
    "make", [lambda: Card(14, "hearts"), lambda: Card(1, "special"), lambda: Card.parse("1H")]
)
def test_there_are_no_other_playing_cards(make):
    with pytest.raises(ValueError, match="card"):
        make()


def test_the_standard_deck_has_each_card_once():
    assert len(set(standard_deck())) == len(standard_deck()) == 52


def test_a_misspelt_cell_names_the_nearest():
    with pytest.raises(KeyError, match="did you mean `cost`"):
        Card.named("Owl", cost=1)["cots"]


def test_shuffles_repeat_only_when_asked_to():
    def shuffled(rng):
        stack = Stack("s", standard_deck())
        stack.shuffle(rng)
        return stack.cards

    assert shuffled(None) != shuffled(None)
    assert shuffled(Chance(7)) == shuffled(Chance("7")) != shuffled(Chance(8))
    assert shuffled(random.Random(1)) == shuffled(random.Random(1))


def test_the_generator_is_splitmix64_and_fair():
    chance = Chance()
    chance.state = 1234567
    assert [chance.randint(0, 2**64 - 1) for _ in range(2)] == [
        6457827717110365317,
        3203168211198807973,
    ]
    orders = {}
    for _ in range(6000):
        chance.shuffle(items := [1, 2, 3])
        orders[tuple(items)] = orders.get(tuple(items), 0) + 1
    assert sorted(orders.values()) == pytest.approx([1000] * 6, abs=110)


def test_peek_push_pop_and_clear():
    stack = Stack("s", [A, B.down])
    stack.push(None)
    assert (len(stack), stack.top, stack.peek(1), stack.peek(2)) == (2, B.down, A, None)
    with pytest.raises(ValueError, match="depth"):
        stack.peek(-1)
    stack.push(C, under=True)
    assert [stack.pop(), stack.pop(), stack.pop(), stack.pop()] == [B.down, A, C, None]
    stack.push(A, A)
    assert stack.cards == (A, A)
    stack.clear()
    assert stack.top is None


def test_move_keeps_order_and_flip_reverses_it():
    source, target = Stack("a", [A, B, C, D]), Stack("b")
    source.move(target, 2)
    source.move(source, 2)
    source.move(target, 0)
    assert (source.cards, target.cards) == ((A, B), (C, D))
    target.flip(source, 2)
    source.turn()
    source.turn(A)
    assert source.cards == (A.down, B, D.down, C)


@pytest.mark.parametrize("count", [-1, 3])
def test_moving_too_many_changes_nothing(count):
    source, target = Stack("a", [A, B]), Stack("b")
    with pytest.raises(ValueError, match="has 2 cards"):
        source.move(target, count)
    assert (source.cards, target.cards) == ((A, B), ())


def watched(log, *, split=True, drop=True):
    def can_split(stack, count):
        log.append(("split", count, len(source)))
        return split

    def can_drop(stack, cards, origin):
        log.append(("drop", cards, origin.name, len(source), len(target)))
        return drop() if callable(drop) else drop

    source = Stack("a", [A, B, C], gravity="north", can_split=can_split, on_hit=log.append)
    target = Stack(
        "b",
        [D],
        can_drop=can_drop,
        on_drop=lambda stack, origin, count: log.append(
            ("dropped", origin.name, count, stack.cards)
        ),
    )
    return source, target


def test_the_order_of_events_in_a_drag():
    source, target = watched(log := [])
    drag = source.press(2)
    assert not drag.accepts(source)
    assert drag.accepts(target)
    assert drag.drop(target)
    asked = ("drop", (B, C), "a", 1, 1)
    assert log == [("split", 2, 3), asked, asked, ("dropped", "a", 2, (D, B, C))]


def test_a_refused_or_empty_press_is_a_hit():
    source, _ = watched(log := [], split=False)
    assert source.press(1) is None
    source.clear()
    source.press()
    assert log == [("split", 1, 3), source, source]


@pytest.mark.parametrize("ending", ["refused", "nowhere", "cancelled", "raises"])
def test_cards_that_do_not_land_go_back(ending):
    source, target = watched(log := [], drop=(lambda: 1 / 0) if ending == "raises" else False)
    drag = source.press(2)
    if ending == "raises":
        with pytest.raises(ZeroDivisionError):
            drag.drop(target)
    elif ending == "cancelled":
        drag.cancel()
    else:
        assert not drag.drop(target if ending == "refused" else None)
    assert (source.cards, target.cards) == ((A, B, C), (D,))
    assert "dropped" not in [entry[0] for entry in log]


def test_both_policies_default_to_never_and_a_squared_pile_gives_one_card():
    assert Stack("a", [A]).press() is None
    pile = Stack("a", [A, B], can_split=always)
    assert pile.lift(2) is None
    assert not pile.lift(1).drop(Stack("b"))
