"""Each viewer's ids follow what it can see, and nothing else."""

from hypothesis import given
from hypothesis import strategies as st

from cardloom.table import Card, Chance, Move, Table
from cardloom.table.view.piece_ids import PieceIds
from tests.table.small_games import Restless, Trader, first

VIEWERS = st.sampled_from([0, 1, None])


def views_of(seed, viewer, moves=40):
    """Every view of a game with moves taken back, frames included."""
    table, rng = Table(Restless(), seed), Chance(seed)
    yield table, table.view(viewer)
    for _ in range(moves):
        if table.can_undo and rng.random() < 0.15:
            table.undo()
        else:
            table.apply(table.turn, rng.choice(table.legal(table.turn)))
            yield from ((None, frame) for frame in table.frames(viewer))
        yield table, table.view(viewer)


def by_id(ids, view):
    return {
        piece.id: card
        for name, stack in view.stacks.items()
        for piece, card in zip(ids[name], stack, strict=True)
    }


@given(st.integers(0, 10**6), VIEWERS)
def test_an_id_stays_with_a_card_in_sight_and_dies_when_the_card_is_hidden(seed, viewer):
    tracker, seen, last = PieceIds(), {}, set()
    for _, view in views_of(seed, viewer):
        cards = by_id(tracker.follow(view), view)
        assert len(cards) == sum(map(len, view.stacks.values()))
        for piece, card in cards.items():
            assert piece in last or piece not in seen
            assert piece not in seen or seen[piece].hidden or seen[piece] is card
            seen[piece] = card
        last = set(cards)


@given(st.integers(0, 10**6), VIEWERS)
def test_ids_are_the_same_wherever_the_hidden_cards_really_lie(seed, viewer):
    real, other, rng = PieceIds(), PieceIds(), Chance(seed)
    for table, view in views_of(seed, viewer):
        if table:
            twin = table.copy()
            closed = [stack for stack in twin.stacks if not stack.shows_to(viewer)]
            cards = [card for stack in closed for card in stack]
            rng.shuffle(cards)
            for stack in closed:
                stack.cards = [cards.pop() for _ in stack]
            assert real.follow(view) == other.follow(twin.view(viewer))


def test_of_equal_cards_the_one_that_was_played_moves():
    table, tracker = Table(Trader(cards=[Card.named("Twin")] * 8), 1), PieceIds()
    left, middle, right = tracker.follow(table.view(0))["hand0"]
    table.apply(0, Move("play", table["hand", 0][1]))
    after = tracker.follow(table.view(0))
    assert (after["pile"], after["hand0"]) == ((middle,), (left, right))


def test_a_card_that_leaves_sight_or_is_shuffled_gets_a_new_id():
    table, tracker = Table(Trader(), 1), PieceIds()
    table.apply(0, first(table, 0, "play"))
    (played,) = tracker.follow(table.view(0))["pile"]
    table.apply(1, Move("take"))
    taken = tracker.follow(table.view(0))["hand1"][-1]
    assert (taken.was, taken.id != played.id) == (played.id, True)
    table.apply(0, first(table, 0, "play"))
    before = {piece.id for piece in tracker.follow(table.view(0))["deck"]}
    table.apply(1, Move("recycle"))
    assert before.isdisjoint(piece.id for piece in tracker.follow(table.view(0))["deck"])
