from functools import partial

import pytest

from cardloom.games.kits import Battler
from cardloom.table import Table
from tests.kits.scenes import EXTRAS, Scene, cards_of

creature = partial(Scene, "battler")
spell = partial(creature, test={"plain": "Spell"})
OGRE = {"name": "Ogre", "attack": 5, "health": 6}
"""The other creatures are 2/3."""


def lives(at):
    return at.own("life", 0), at.own("life", 1)


def facing(at, own, theirs):
    return at.put("play", *own).put("play", *theirs, seat=1)


# Sentences


def test_damage_to_any_target():
    at = facing(spell("Deal 3 damage to any target."), ["Luna"], ["Urn"]).play()
    assert set(at.offered()) == {"Luna", "Urn", 0, 1}
    assert (at.answer("Urn").names("discard", 1), at.names("discard")) == (["Urn"], ["Test"])
    assert lives(at.play("Test", 1)) == (20, 17)


def test_damage_to_a_creature():
    at = facing(spell("Deal 3 damage to a creature.", OGRE), ["Luna"], ["Ogre"]).play()
    assert at.offered() == ["Luna", "Ogre"]
    assert at.answer("Ogre").stats("Ogre", 1) == (5, 3)
    assert "Test: Ogre took 3 damage" in at.log()


def test_damage_to_each_enemy_creature():
    at = facing(spell("Deal 3 damage to each enemy creature.", OGRE), ["Luna"], ["Urn", "Ogre"])
    assert (at.play().names("play", 1), at.stats("Luna")) == (["Ogre"], (2, 3))


def test_damage_to_the_opponent_wins():
    result = spell("Deal 3 damage to your opponent.", life=3).play().table.result
    assert (result.winners, result.scores) == ((0,), (3, 0))


def test_gain_life():
    assert lives(spell("Gain 3 life.").play()) == (23, 20)


def test_restore_stops_at_full_health():
    at = spell("Deal 2 damage, then restore 4 health.")
    at.table.vars_of(0)["life"] = 17
    assert lives(at.play("Test", 1, 0)) == (20, 18)


@pytest.mark.parametrize(("own", "life"), [("Urn", 18), ("Luna", 16)])
def test_instead(own, life):
    at = spell("Deal 2 damage to your opponent. If you have a Moth, deal 4 damage instead.")
    assert lives(facing(at, [own], ["Luna"]).play()) == (20, life)


def test_filters_stack():
    at = spell("Destroy a random damaged enemy creature with 3 or less attack.", OGRE)
    facing(at, ["Luna"], ["Urn", "Ogre", "Plum"])
    for card in at.card("Luna"), at.card("Ogre", seat=1), at.card("Plum", seat=1):
        at.table.vars_of(card)["damage"] = 1
    assert (at.play().names("play", 1), at.names("play")) == (["Urn", "Ogre"], ["Luna"])


def test_return_to_its_owners_hand():
    at = facing(spell("Return a creature to its owner's hand."), ["Luna"], ["Urn"])
    at.table.vars_of(urn := at.card("Urn", seat=1))["damage"] = 1
    assert "Urn" in at.play("Test", "Urn").held(1)
    assert not at.table.vars_of(urn)


def test_a_bonus_for_a_turn_takes_its_damage_with_it():
    at = facing(spell("A creature gets +2/+2 this turn.", OGRE | {"attack": 4}), ["Luna"], ["Ogre"])
    assert at.play("Test", "Luna").stats("Luna") == (4, 5)
    assert at.attack("Luna", "Ogre").end_turn().stats("Luna") == (2, 1)


def test_give_attack_and_a_keyword():
    at = facing(spell("Give a friendly Moth +2 attack and Guard."), ["Luna", "Urn"], ["Luna"])
    assert (at.play().end_turn().stats("Luna"), at.targets("Luna")) == ((4, 3), ["Luna"])


def test_a_bonus_lasts_while_its_giver_does():
    at = facing(creature("Your other creatures get +1/+0.", OGRE), ["Luna"], ["Ogre"]).play()
    assert [at.stats("Luna"), at.stats("Test"), at.stats("Ogre", 1)] == [(3, 3), (2, 3), (5, 6)]
    assert at.end_turn().attack("Ogre", "Test").stats("Luna") == (2, 3)


def test_lose_all_abilities_and_miss_a_turn():
    text = "An enemy creature loses all abilities and can't attack next turn."
    at = facing(spell(text, {"name": "Gate", "rules": "Guard"}), ["Luna"], ["Gate"]).play()
    assert at.targets("Luna") == ["Gate", "player"]
    assert at.end_turn().targets("Gate") == []
    assert at.end_turn(2).targets("Gate") == ["Luna", "player"]


def test_instead_of_attacking():
    at = creature("Instead of attacking with this, you may gain 1 energy.").play()
    assert at.offered("use") == []
    at.end_turn(2).do("use", "Test")
    assert (at.own("energy"), at.targets("Test"), at.offered("use")) == (3, [], [])


def test_each_player_sacrifices():
    at = facing(spell("Each player sacrifices a Moth."), ["Luna", "Urn"], ["Plum", "Luna"]).play()
    assert (at.names("play"), at.names("play", 1)) == (["Urn"], ["Plum"])


def test_summon_as_far_as_there_is_room():
    at = spell("Summon two 1/1 Wolves.", board=3).play()
    assert (at.names("play"), at.stats("Wolf"), at.targets("Wolf")) == (["Wolf"] * 2, (1, 1), [])
    assert len(at.play().names("play")) == 3


@pytest.mark.parametrize(
    ("when", "gains"),
    [
        ("When this enters play", [21, 21, 21]),
        ("At the end of your turn", [20, 21, 21]),
        ("When this attacks", [20, 20, 21]),
        ("When this dies", [20, 20, 21]),
    ],
)
def test_triggers(when, gains):
    at = creature(f"{when}, gain 1 life.", OGRE).put("play", "Ogre", seat=1)
    steps = at.play, partial(at.end_turn, 2), partial(at.attack, "Test", "Ogre")
    assert [step().own("life") for step in steps] == gains


def test_cheaper_for_a_turn():
    at = spell("Your Relics cost (1) less this turn.").play().play("Urn").play("Luna")
    assert at.own("energy") == 10 - 2 - 2


# Keywords


def test_swift():
    assert (creature("Swift").play().targets("Test"), creature().play().targets("Test")) == (
        (["player"], [])
    )


def test_guard_and_flying():
    bird = {"name": "Bird", "rules": "Flying"}
    at = facing(creature("Guard", bird), ["Luna", "Bird"], ["Urn", "Test", "Bird"])
    assert at.targets("Luna") == ["Test"]
    assert at.targets("Bird") == ["Urn", "Test", "Bird", "player"]
    assert at.put("play", "Bird", seat=1).targets("Luna") == ["player"]


def test_drain():
    assert lives(creature("Drain").put("play", "Test").attack("Test")) == (22, 18)


def test_venom():
    at = facing(creature("Venom", OGRE), ["Ogre"], ["Test"]).attack("Ogre", "Test")
    assert (at.names("play"), at.names("play", 1)) == ([], [])


def test_shield():
    at = facing(creature("Shield"), ["Luna", "Urn"], ["Test"])
    assert at.attack("Luna", "Test").stats("Test", 1) == (2, 3)
    assert at.attack("Urn", "Test").stats("Test", 1) == (2, 1)


def test_pierce():
    at = facing(creature("", OGRE | {"keywords": "Pierce"}), ["Ogre"], ["Luna"])
    assert lives(at.attack("Ogre", "Luna")) == (20, 18)


def test_hidden():
    zap = {"name": "Zap", "plain": "Spell", "rules": "Deal 1 damage to any target."}
    at = facing(creature("Hidden", zap), ["Luna"], ["Test"])
    assert at.targets("Luna") == ["player"]
    assert "Test" not in at.play("Zap").offered()
    assert at.answer(1).end_turn().attack("Test").end_turn().targets("Luna") == ["Test", "player"]


def test_twice():
    at = creature("Twice").put("play", "Test").attack("Test").attack("Test")
    assert (lives(at), at.targets("Test")) == ((20, 16), [])


# Rules


def test_energy_grows_to_its_limit_and_refills():
    at = creature(energy=3)
    assert [at.end_turn(2).own("energy") for _ in range(3)] == [2, 3, 3]


@pytest.mark.parametrize(("heals", "health"), [(False, 1), (True, 3)])
def test_damage_stays_unless_it_heals(heals, health):
    at = facing(creature(heals=heals), ["Luna"], ["Urn"]).attack("Luna", "Urn").end_turn()
    assert at.stats("Luna") == at.stats("Urn", 1) == (2, health)


def test_an_empty_deck_costs_more_each_time():
    at = creature().put("deck").put("discard", "Urn")
    assert [at.end_turn(2).own("life") for _ in range(3)] == [19, 17, 14]


def test_a_full_hand_and_a_full_board():
    at = (
        spell("Draw 2 cards.", hand_limit=4, board=1).put("play", "Urn").put("deck", "Luna", "Plum")
    )
    assert (len(at.play().held()), at.names("discard")) == (4, ["Plum", "Test"])
    assert at.offered("play") == []


def test_deck_lists():
    lists = {"Moths": {"Luna": 9}, "Junk": {"Urn": 4, "Stone": 3}}
    rules = Battler.made_for("Test", deck_lists=lists)
    for option, sizes in [("", [7, 9]), ("moths, junk", [9, 7]), ("Moths", [9, 9])]:
        table = Table(rules(cards=cards_of("battler", EXTRAS), decks=option), 1)
        assert [len(table["deck", n]) + len(table["hand", n]) for n in range(2)] == sizes
