"""Wordings that put the tree's nodes together in their own way, as the table runs them."""

from functools import partial

import pytest

from cardloom.games.kits import KITS
from cardloom.table import Card
from tests.kits.scenes import Scene
from tests.kits.test_random_games import play_out
from tests.sentences.reading import sample

creature = partial(Scene, "battler")
spell = partial(creature, test={"plain": "Spell"})
OGRE = {"name": "Ogre", "attack": 5, "health": 6}


def test_the_highest_attack():
    at = spell("Destroy the enemy creature with the highest attack.", OGRE)
    at.put("play", "Ogre").put("play", "Luna", "Ogre", seat=1).play()
    assert (at.names("play"), at.names("play", 1)) == (["Ogre"], ["Luna"])


def test_taking_control():
    at = spell("Take control of an enemy creature.").put("play", "Luna", seat=1).play()
    assert (at.names("play"), at.names("play", 1), at.targets("Luna")) == (["Luna"], [], [])


def test_a_transformed_creature_does_not_die():
    ghost = {"name": "Ghost", "rules": "When this dies, gain 5 life."}
    at = spell("Transform a creature into a 0/1 Toad.", ghost).put("play", "Ghost", seat=1).play()
    assert (at.names("play", 1), at.stats("Toad", 1), at.own("life", 1)) == (["Toad"], (0, 1), 20)


@pytest.mark.parametrize(
    ("text", "stats"),
    [("Swap a creature's attack and health.", (6, 5)), ("Double a creature's attack.", (10, 6))],
)
def test_numbers_from_a_creatures_own(text, stats):
    assert spell(text, OGRE).put("play", "Ogre").play().stats("Ogre") == stats


@pytest.mark.parametrize(
    ("event", "lives"),
    [
        ("deals damage to your opponent", [21, 20, 20]),
        ("deals damage to a creature", [20, 21, 21]),
        ("kills a creature", [20, 20, 21]),
    ],
)
def test_what_a_blow_struck(event, lives):
    def life_after(target):
        rules, test = f"Whenever this {event}, gain 1 life.", {"attack": 3, "health": 9}
        at = (
            creature(rules, OGRE, test=test).put("play", "Test").put("play", "Ogre", "Luna", seat=1)
        )
        return at.attack("Test", target).own("life")

    assert list(map(life_after, [None, "Ogre", "Luna"])) == lives


@pytest.mark.parametrize(("foe", "life"), [("Luna", 21), ("Ogre", 20)])
def test_surviving_damage(foe, life):
    at = creature("Whenever this survives damage, gain 1 life.", OGRE).put("play", "Test")
    assert at.put("play", foe, seat=1).attack("Test", foe).own("life") == life


def test_that_player_is_the_one_struck():
    at = creature("Whenever this deals damage to a player, that player draws a card.")
    at.put("play", "Test").attack("Test")
    assert (len(at.held(0)), len(at.held(1))) == (3, 4)


def test_a_chosen_opponent_is_they():
    at = Scene("deck-builder", "Choose an opponent. They draw 2 cards.", seats=3).play("Test", 2)
    assert [len(at.held(seat)) for seat in range(3)] == [3, 3, 5]


def test_the_next_card_gained():
    text = "Put the next card you gain this turn onto your deck. Gain an Urn. Gain a Plum."
    at = Scene("deck-builder", text).play()
    assert (at.names("deck")[0], at.names("discard")) == ("Urn", ["Plum"])


def test_if_you_do_needs_both_deeds():
    text = "Trash a Relic and discard a card. If you do, +5 coins."
    at = Scene("deck-builder", text).put("hand", "Stone").play()
    while at.table.view(None).asked:
        at.do("done") if at.offered("done") else at.do("pick")
    assert (at.names("discard"), at.own("coins")) == (["Stone"], 0)


@pytest.mark.parametrize("kit", KITS)
def test_the_sample_cards_make_a_game_that_ends(kit):
    cards = []
    for at, text in enumerate(sample(kit)):
        cells = {"kind": text.kind, "rules": text.rules, "cost": at % 5, "attack": 2, "health": 3}
        card = Card.named(text.name, start=7 * (text.name == "Shell"), **cells)
        cards += [card.copy() for _ in range(20 if text.name == "Shell" else 2)]
    game = KITS[kit](cards=cards, **({"life": 30} if kit == "deck-builder" else {}))
    assert [card.left_out for card in game.library.left_out] == []
    assert play_out(game, 1).result
