"""Wordings that have a likely but wrong reading, as the table runs them."""

from functools import partial

import pytest

from tests.kits.scenes import Scene
from tests.kits.test_draft import scored
from tests.sentences.reading import CardText, read, said, stop, tree

builder, draft, creature = (partial(Scene, kit) for kit in ("deck-builder", "draft", "battler"))
spell = partial(creature, test={"plain": "Spell"})
PICK = "Look at the top 3 cards of your deck. Choose one of them."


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
        ("battler", "Choose a Moth. Destroy the others.", "just named"),
        ("deck-builder", "Reveal a Relic from your hand. Discard the rest.", "just named"),
        ("deck-builder", f"{PICK} Discard the rest. Trash it.", "several"),
        ("deck-builder", f"{PICK} Discard the rest. Trash that card.", "which of the cards"),
        ("deck-builder", "Draw 2. If you have any Thorns in hand, trash them.", "only counted"),
        ("deck-builder", "Gain a card from the Thorn pile.", "that pile"),
        ("deck-builder", "Return this to the Thorn pile.", "its own pile"),
        ("deck-builder", "If a Relic is in play, +1 buy.", "whose"),
        ("battler", "Draw X cards and gain X life. X is the number of cards in hand.", "change"),
        ("battler", "Summon an exact copy of a Moth.", "as printed"),
        ("battler", "Play a random Moth.", "comes from"),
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
        ("battler", "Draw X cards. X equals your life.", "Draw cards equal to your life."),
        ("battler", "Draw 1 if a friendly Moth is in play.", "Draw 1 if you control a Moth."),
        ("battler", "Draw 1 if you have any Moths.", "Draw 1 if you have a Moth."),
        ("battler", "Subtract 2 from a Moth's attack.", "Give a Moth -2 attack."),
        ("battler", "Kills any unit damaged by this.", "Venom"),
        ("battler", "Fully heal a Moth's health.", "Fully heal a Moth."),
        ("deck-builder", "Gain a Relic without paying its cost.", "Gain a Relic."),
        ("deck-builder", "Gain a Thorn from the Thorn pile.", "Gain a Thorn."),
        ("deck-builder", "Return this to the Test pile.", "Return this to the supply."),
        ("deck-builder", "+1 buy OR draw 2, then +1 coin", "Choose one: +1 buy; draw 2, +1 coin"),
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


@pytest.mark.parametrize("others", ["the rest", "the other cards"])
def test_the_rest_leaves_out_the_card_that_was_found(others):
    text = f"Reveal cards from your deck until you find a Relic. Trash {others}. Keep the Relic."
    at = builder(text).put("deck", "Luna", "Urn", "Plum").put("hand").play()
    assert (at.names("hand"), at.names("trash"), at.names("deck")) == (["Urn"], ["Luna"], ["Plum"])


def test_all_other_cards_are_those_not_chosen():
    at = builder("Choose a card in your hand. Discard all other cards in your hand.")
    assert at.put("hand", "Urn", "Luna", "Plum").play("Test", "Luna").names("hand") == ["Luna"]


def test_them_is_the_cards_picked_from_a_pile():
    at = builder("Look at your discard pile, choose 2 Relics from it, and trash them.")
    at.put("discard", "Urn", "Luna", "Urn").play()
    assert (at.names("trash"), at.names("discard")) == (["Urn", "Urn"], ["Luna"])


@pytest.mark.parametrize(("top", "trash"), [("Urn", ["Urn"]), ("Luna", [])])
def test_a_copy_of_it_leaves_it_the_same_card(top, trash):
    at = builder("Look at the top card of your deck. If you hold a copy of it, trash it.")
    at.put("deck", top).put("hand", "Urn").play()
    assert (at.names("trash"), at.names("hand")) == (trash, ["Urn"])


def test_them_before_a_condition_is_not_what_that_counts():
    at = builder("Draw 2 cards. Trash them if you have 2 or more cards in hand.")
    assert sorted(at.put("deck", "Urn", "Luna").play().names("trash")) == ["Luna", "Urn"]


@pytest.mark.parametrize(("target", "life", "health"), [(1, 18, 2), ("Luna", 19, 1)])
def test_all_other_enemies_leaves_out_a_player_too(target, life, health):
    at = spell("Deal 2 damage to an enemy, then deal 1 damage to each other enemy.")
    at.put("play", "Luna", seat=1).play("Test", target)
    assert (at.own("life", 1), at.stats("Luna", seat=1)[1]) == (life, health)


def test_a_player_below_their_starting_life_is_damaged():
    at = spell("Deal 2 damage to each damaged character.")
    at.table.vars_of(1)["life"] = 15
    assert (at.play().own("life"), at.own("life", 1)) == (20, 13)
    at = spell("Deal 1 damage to an enemy. If it is damaged, gain 3 life.").put(
        "play", "Urn", seat=1
    )
    assert at.play("Test", 1).own("life") == 23


@pytest.mark.parametrize(("word", "health"), [("Whenever", 3), ("After", 2)])
@pytest.mark.parametrize(
    ("start", "zone"), [("", "play"), ("While this is in your hand, ", "hand"), ("This turn, ", "")]
)
def test_after_waits_for_the_played_card(word, health, start, zone):
    call = {"name": "Call", "plain": "Spell", "rules": "Summon a Luna."}
    at = creature(f"{start}{word} you play a spell, deal 1 damage to each Moth.", call)
    at = at.put(zone, "Test") if zone else at.play()
    assert at.play("Call").stats("Luna") == (2, health)


@pytest.mark.parametrize(("answer", "zone"), [("Yes", "hand"), ("No", "discard")])
def test_where_the_next_card_goes_is_decided_on_gaining_it(answer, zone):
    gift = {"name": "Gift", "rules": "Gain an Urn."}
    at = builder("You may put the next Relic you gain this turn into your hand.", gift)
    assert "Urn" in at.play().play("Gift", answer).names(zone)


@pytest.mark.parametrize(("size", "life"), [("2/3", 21), ("1/1", 20)])
def test_a_token_with_the_name_and_numbers_of_a_row_is_that_card(size, life):
    imp = {"name": "Imp", "rules": "When this enters play, gain 1 life."}
    assert spell(f"Summon a {size} Imp.", imp).play().own("life") == life


def test_instead_can_depend_on_the_turn_so_far():
    at = spell("Give a Moth +1 attack. If you played a Relic this turn, +3 attack instead.")
    assert at.put("play", "Luna").play().stats("Luna") == (3, 3)
    assert at.play("Urn").play().stats("Luna") == (6, 3)


def test_a_kind_in_the_glossary_keeps_its_words():
    glossary = {"silver": "coins", "Pact:": "If you have a Silver Guild card in play,"}
    others = [CardText("Clerk", "Silver Guild")]
    assert "Silver Guild" in said("deck-builder", "Pact: +1 silver", glossary, others=others)
    assert "a coins Guild" in stop("deck-builder", "Pact: +1 silver", glossary).reason
