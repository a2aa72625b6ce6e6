"""Seeded random games on generated decks never lose or copy a card, stick or leak."""

import random
from collections import Counter

import pytest

from cardloom.bots.turns import decide
from cardloom.games.kits import KITS
from cardloom.table import Chance, Table
from cardloom.table.model.moves import cards_in
from tests.kits.random_sentences import game_of_sentences
from tests.kits.random_trees import game_of_trees

MAX_MOVES = 40_000


def on_table(table):
    return [card for stack in table.stacks for card in stack]


def secret_cards(table):
    return {id(card) for stack in table.stacks if stack.private for card in stack}


def screen(table, seat):
    """All that a seat is shown, but for the log."""
    game, view = table.game, table.view(seat)
    cards = [
        (stack.name, card.key, game.numbers(view, card), game._badges(view, card, own))
        for stack in view.stacks.values()
        for card, own in zip(stack.cards, stack.card_vars, strict=True)
        if not card.hidden
    ]
    moves = sorted(game.describe(view, move) for move in view.legal)
    return cards, moves, list(game.widgets(view))


def check_log(events, secret):
    """Drawing, looking and changing never name a card that nothing else has shown."""
    quiet, shown = set(), set()
    for event in events:
        if event.to is None:
            named = set(map(id, cards_in(*event.data.values())))
            (quiet if event.kind in ("draw", "look", "change") else shown).update(named)
    assert not quiet & secret - shown


def play_out(game, seed):
    table, chance = Table(game, seed), random.Random(seed)
    bot, dealt = game.bots["quick"](game), on_table(table)
    made_at_first = table.vars.get("made", 0)
    heard, secret = len(table.events), secret_cards(table)
    while not table.result:
        assert table.move_count < MAX_MOVES
        seat = chance.choice(table.waiting_for)
        move = decide(table, seat, bot) if seat == 1 else chance.choice(table.legal(seat))
        table.apply(seat, move)
        if not table.view(None).asked:
            check_log(table.events[heard:], secret & secret_cards(table))
            heard, secret = len(table.events), secret_cards(table)
        if table.move_count % 40 == 7 or table.result:
            cards = on_table(table)
            assert len(set(map(id, cards))) == len(cards)
            assert len(cards) == len(dealt) + table.vars.get("made", 0) - made_at_first
            assert not Counter(card.key for card in dealt) - Counter(card.key for card in cards)
            assert screen(table.sample(seat, Chance(seed)), seat) == screen(table, seat)
    return table


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize("make", [game_of_sentences, game_of_trees])
@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_ends_soundly_and_can_be_saved(kit, make, seed):
    game = make(kit, seed)
    table = play_out(game, seed)
    for _ in range(table.move_count // 2):
        table.undo()
    loaded = Table.load(table.save(), lambda **_: game)
    assert len(loaded.undone) == len(table.undone)
    assert screen(loaded, 0) == screen(table, 0)
