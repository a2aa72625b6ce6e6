"""Cards' ids, as they arrive on the socket."""

import pytest

from cardloom.table import Card, Game, Stack


class Shells(Game):
    """Seat 1 moves cards about where seat 0 cannot see them."""

    min_seats = 2
    open_kinds = ("take", "swap", "bury", "show", "slide", "shuffle")

    def stacks(self):
        yield Stack("row", map(Card.parse, ["AS", "2S", "3S", "4S", "4S"]))
        yield Stack("pile", [Card.parse(name).down for name in ("7H", "8H", "9H")])
        yield Stack("hand", map(Card.parse, ["JD", "QD", "KD"]), owner=1, private=True)

    def play(self, table, seat, move):
        row, pile, hand = table["row"], table["pile"], table["hand", 1]
        table.announce("moved", "{seat} moved", seat=seat)
        if move.kind == "take":
            hand.push(row.remove(row.cards[0]))
        elif move.kind == "swap":
            hand.push(hand.remove(hand.cards[move["index"]]))
        elif move.kind == "bury":
            pile.push(hand.remove(hand.cards[move["index"]]).down)
        elif move.kind == "show":
            row.push(hand.remove(next(card for card in hand if card.key == "AS")))
        elif move.kind == "slide":
            row.push(row.remove(row.cards[move["index"]]))
        else:
            pile.shuffle()


def ids(player, stack):
    return [each for each, _ in player.catch_up().ids[stack]]


def id_history(player):
    """Every `id` and `was` that it was sent, counted from the first, with the card's place."""
    cards = [
        (name, index, *pair)
        for message in player.catch_up().got("scene")
        for changes in message["ids"]
        for name, pairs in changes.items()
        for index, pair in enumerate(pairs)
    ]
    first = cards[0][2]
    return [(name, index, new - first, was and was - first) for name, index, new, was in cards]


def test_a_card_in_sight_keeps_its_id_even_beside_its_twin(venue):
    host = venue.serve(Shells)
    a, b, c, twin, other_twin = before = ids(host, "row")
    host.make("slide", index=3)
    assert ids(host, "row") == [a, b, c, other_twin, twin]
    host.reconnect()
    host.do("undo")
    assert ids(host, "row") == before


def test_an_id_is_reissued_when_its_card_leaves_sight_or_is_shuffled(venue):
    host, holder = venue.serve(Shells), venue.guest("South")
    ace, own_ace = ids(host, "row")[0], ids(holder, "row")[0]
    holder.make("take")
    assert ids(holder, "hand1")[-1] == own_ace
    assert ace not in ids(host, "hand1")
    assert host.ids["hand1"][-1][1] == ace
    before = ids(host, "pile")
    holder.make("shuffle")
    assert not set(before) & set(ids(host, "pile"))


@pytest.mark.parametrize("seated", [True, False])
def test_no_id_lets_a_viewer_follow_a_hidden_card(venue, seated):
    """Wherever the ace goes unseen, the viewer is sent the very same ids."""
    histories = []
    for seed, (swapped, buried) in enumerate([(3, 0), (0, 0), (1, 1), (2, 3)]):
        host, holder = venue.serve(Shells, seed=str(seed)), venue.guest("South")
        viewer = host if seated else venue.spectator()
        holder.make("take")
        holder.make("swap", index=swapped)
        holder.make("bury", index=buried)
        holder.make("shuffle")
        holder.make("show")
        holder.do("undo")
        host.do("vote", agree=True)
        viewer.catch_up().reconnect()
        histories.append(id_history(viewer))
    assert len(histories[0]) > 30
    assert all(history == histories[0] for history in histories)


def test_ids_from_before_a_restart_match_no_card_after_it(venue):
    first, second = (set(ids(venue.serve(Shells, seed="1"), "row")) for _ in range(2))
    assert not first & second
