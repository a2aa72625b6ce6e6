"""Wordings that have a likely but wrong reading, as the table runs them."""

from functools import partial

import pytest

from tests.kits.scenes import Scene
from tests.kits.test_draft import scored
from tests.sentences.reading import CardText, read, said, stop, tree

builder, draft, creature = (partial(Scene, kit) for kit in ("deck-builder", "draft", "battler"))


def test_it_after_that_card_is_still_that_card():
    text = (
        "When you gain a card, you may reveal this. If you do, trash that card or put it onto "
        "your deck."
    )
    at = builder(text, {"name": "Gift", "rules": "Gain an Urn."}).put("hand", "Test")
    at.play("Gift", "Test", "top of")
    assert (at.names("hand"), at.names("deck")[0]) == (["Test"], "Urn")


def test_that_many_covers_every_time():
    at = builder("Draw up to 2 cards, then discard that many cards.").put("deck", "Urn", "Luna")
    at.play("Test", "Yes", "Yes", "Urn", "Luna")
    assert sorted(at.names("discard")) == ["Luna", "Urn"]


def test_them_covers_every_time():
    at = builder("Do this twice: discard the top card of your deck.\n\nTrash them.")
    assert sorted(at.put("deck", "Urn", "Luna").play().names("trash")) == ["Luna", "Urn"]


def test_cards_drawn_at_the_end_of_a_turn_are_kept():
    at = builder("At the end of this turn, draw 2 cards.").play().end_turn()
    assert len(at.names("hand")) == 7


def test_another_buy_is_no_question():
    at = builder("You may buy another card this turn.").play()
    assert (at.table.view(None).asked, at.own("buys")) == ((), 2)


def test_a_card_added_to_a_discard_pile_is_gained():
    at = builder("Each opponent adds an Urn to their discard pile.").play()
    assert (at.names("discard"), at.names("discard", 1)) == ([], ["Urn"])


@pytest.mark.parametrize("text", ["takes an Urn", "takes an Urn from the supply"])
def test_a_card_taken_from_the_supply_is_gained(text):
    at = builder(f"Every other player {text}.").play()
    assert (at.names("discard"), at.names("discard", 1)) == ([], ["Urn"])


def test_any_of_them_is_any_number():
    at = builder("Look at the top 2 cards of your deck. You may discard any of them.")
    at.put("deck", "Urn", "Luna").play("Test", "Urn", "Luna")
    at.answer(*["done"] * bool(at.table.view(None).asked))
    assert sorted(at.names("discard")) == ["Luna", "Urn"]


def test_a_treasure_says_what_it_is_worth():
    assert "coins or points" in stop("deck-builder", "Worth 2.", kind="Treasure").reason
    assert "2 points" in said("deck-builder", "Worth 2.", kind="Victory")


@pytest.mark.parametrize("words", ["a creature, or 2 if it", "any target, or 2 if the target"])
@pytest.mark.parametrize(("target", "health"), [("Luna", 1), ("Urn", 2)])
def test_another_amount_depends_on_the_target(words, target, health):
    at = creature(f"Deal 1 damage to {words} is a Moth.").put("play", "Luna", "Urn", seat=1)
    assert at.play("Test", target).stats(target, seat=1) == (2, health)


def test_ones_own_cards_in_a_draft_are_the_picks():
    at = draft("Discard one of your Relics.").put("play", "Urn").put("hand", "Crown", "Stone")
    assert at.play().names("discard") == ["Urn"]


def test_stealing_a_pick():
    at = draft("Steal a Relic from another player.").put("play", "Urn", seat=1).play()
    assert (at.names("play"), at.names("play", 1)) == (["Test", "Urn"], ["Stone"])


def test_a_friendly_creature_is_discarded_from_play():
    at = creature("Discard a friendly Moth.").put("play", "Luna").put("hand", "Luna").play()
    assert (at.names("play"), at.names("hand")) == (["Test"], ["Luna"])


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("1 point for each Test.", [4, 0]),
        ("1 point for each Fruit on the table.", [6, 0]),
        ("1 point (4 if you have a Fruit)", [8, 0]),
        ("1 point. +4 points if you have a Fruit.", [10, 0]),
        ("Score 5 points if you have the most Fruit.", [0, 0]),
        ("Score 5 points if you have the fewest Fruit.", [5, 0]),
        ("The most Fruit scores 5 points.", [0, 5]),
        ("Lose 3 points if you have the fewest of these.", [0, -3]),
        ("2 points if you have a Fruit and a Relic.", [4, 0]),
        ("2 points if you have a Fruit, a Relic and a Moth.", [0, 0]),
        ("4 points. -1 if you have a Fruit.", [6, 0]),
        ("4 points. If you have a Fruit, worth nothing instead.", [0, 0]),
        ("If you have 2 or more, score 7 points.", [7, 0]),
        ("3 points if this is your only Test.", [0, 0]),
    ],
)
def test_scores(rules, points):
    assert scored(rules, ["Test", "Test", "Plum", "Urn"], ["Plum", "Plum"]) == points


def test_a_verb_in_the_third_person_is_the_cards():
    at = creature("At the end of your turn, takes 1 damage.").put("play", "Test").end_turn()
    assert (at.stats("Test"), at.own("life")) == ((2, 2), 20)


def test_a_token_has_the_numbers_that_another_card_gives():
    den = {"name": "Den", "rules": "Summon a 3/1 Wolf with Swift."}
    at = creature("Summon 2 Wolves.", den).play()
    assert (at.names("play"), at.stats("Wolf")) == (["Test", "Wolf", "Wolf"], (3, 1))
    assert at.targets("Wolf") == ["player", "player"]


def test_a_token_with_two_sets_of_numbers_is_not_guessed():
    dens = [CardText(f"Den {n}", "Spell", f"Summon a {n}/1 Wolf.") for n in (1, 2)]
    assert "different numbers" in stop("battler", "Summon a Wolf.", others=dens).reason
    assert "(2/1)" in said("battler", "Summon a Wolf.", others=dens[1:])


@pytest.mark.parametrize(
    ("kit", "words", "plain"),
    [
        ("battler", "Can attack the turn it is played.", "Swift"),
        ("battler", "Must be attacked first.", "Guard"),
        ("battler", "Your Moths can attack twice each turn.", "Your Moths have Twice."),
        ("battler", "This may not attack.", "Can't attack."),
        ("deck-builder", "Trash as many cards as you like.", "Trash any number of cards."),
        ("deck-builder", "Gain a Relic for free.", "Gain a Relic."),
        ("deck-builder", "Everything costs 1 less this turn.", "All cards cost 1 less this turn."),
        ("battler", "Both players gain 2 life each.", "Each player gains 2 life."),
        ("draft", "3. Keep this until the end of the game.", "Worth 3 at the end of the game."),
    ],
)
def test_other_words_for_the_same(kit, words, plain):
    assert tree(kit, words) == tree(kit, plain)


def test_a_kind_called_attack_leaves_the_verb_alone():
    assert said("battler", "When this attacks, draw a card.").startswith("When this card attacks")


@pytest.mark.parametrize(
    ("text", "warns"),
    [("(max 5)", True), ("(once per game)", True), ("(rounded down)", False), ("(Only 1.)", False)],
)
def test_a_rule_in_parentheses_gets_a_warning(text, warns):
    reading = read("draft", f"1 point for each Fruit {text}")
    assert [each.code for each in reading.cautions] == ["R009"] * warns


@pytest.mark.parametrize(
    ("kit", "text", "reason"),
    [
        ("battler", "Gain 3 life for each card in your hand, then discard it.", "only counted"),
        ("battler", "If you have a Moth, give it +1/+1.", "only counted"),
        ("battler", "If you have a Moth, gain life equal to its attack.", "only counted"),
        ("battler", "If a creature died this turn, return it to your hand.", "only counted"),
        ("battler", "Summon a 1/1 Wolf. If your opponent has a Moth, destroy it.", "only counted"),
        ("deck-builder", "If you have 5 or more cards in your hand, discard it.", "only counted"),
        ("deck-builder", "Draw a card for each card in your hand. Discard it.", "only counted"),
        ("deck-builder", "Discard a Relic. Draw a card. Trash the Relic.", "only the latest"),
        ("deck-builder", "Discard a Relic and a Thorn. Trash them.", "only the latest"),
        ("deck-builder", "Trash a card. +1 card. Gain a card costing 2 more.", "the drawn card"),
        ("deck-builder", "Discard any number of cards. +1 buy. Draw that many.", "two amounts"),
        ("deck-builder", "Reveal your hand. Draw 2. +1 coin for each Relic revealed.", "counted"),
        ("deck-builder", "Reveal the top 3 cards. Draw a card. Discard the rest.", "all the drawn"),
        ("deck-builder", "Each other player discards a card. If it is a Relic, +1 buy.", "several"),
        ("deck-builder", "Each other player draws a card. +1 buy. They gain a Thorn.", "single"),
        ("battler", "Your opponent may draw a card. If they do, draw 2.", "who does this"),
        ("battler", "Deal 1 damage to each damaged enemy.", "write `creature`"),
        ("battler", "Deal 2 damage to a creature and player.", "disagree"),
    ],
)
def test_words_that_could_mean_something_else_are_not_read(kit, text, reason):
    assert reason in stop(kit, text).reason


@pytest.mark.parametrize(
    ("kit", "words", "plain"),
    [
        ("battler", "Give it +1/+0 for each Moth.", "Give this +1/+0 for each Moth."),
        ("battler", "If you have 2 Moths, it gets +1/+0.", "If you have 2 Moths, this gets +1/+0."),
        ("battler", "Deal 2 damage to an enemy with Guard.", "Deal 2 to an enemy Guard creature."),
        ("deck-builder", "If you have 0 coins, +1 card.", "If you have no coins, +1 card."),
    ],
)
def test_words_with_one_meaning_are_read(kit, words, plain):
    assert tree(kit, words) == tree(kit, plain)


def test_a_bonus_does_not_stand_in_the_way_of_that_many():
    at = builder("+1 action. Draw 2 cards, then discard that many.").put("deck", "Urn", "Luna")
    assert sorted(at.play("Test", "Urn", "Luna").names("discard")) == ["Luna", "Urn"]


def test_each_player_has_an_it_of_their_own():
    text = "Each player reveals the top card of their deck. If it is an Urn, they trash it."
    at = builder(text).put("deck", "Urn").put("deck", "Luna", seat=1).play()
    assert at.names("trash") == ["Urn"]
