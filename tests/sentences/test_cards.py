"""Whole cards in designers' own wordings. The meanings are model-labelled."""

import re
from itertools import product
from pathlib import Path

import pytest

from cardloom.sentences import meaning, read_cards
from cardloom.sentences import tree as t
from cardloom.sentences.examples import EXAMPLES
from tests.sentences.reading import KITS, said, sample, stop, tree

THIS, IT = t.Earlier("this"), t.Earlier("it")
MOTH = t.OfKind("Moth")


@pytest.mark.parametrize("kit", KITS)
def test_fifty_cards_mean_what_they_say(kit):
    expected = sample(kit)
    readings = read_cards(list(expected), kit).cards
    found = [meaning(each.abilities) if not each.unread else each.unread for each in readings]
    assert len(expected) == 50
    assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize(("kit", "text"), [(k, text) for k in KITS for text in EXAMPLES[k]])
def test_every_sentence_that_is_offered_can_be_read(kit, text):
    assert tree(kit, text)


def test_filters_stack():
    text = "Destroy a random damaged enemy Moth with 3 or less attack."
    filters = t.InState("damaged"), MOTH, t.WithStat("attack", "<=", 3)
    cards = t.CardSet("play", "opponents", filters, "random")
    assert tree("battler", text) == (t.OnPlay(t.MoveCards("destroy", cards, "discard", "owner")),)


def test_instead_keeps_the_target_and_replaces_only_its_like():
    text = "Deal 2 damage to a creature. Draw a card. If you have a Moth, deal 4 damage instead."
    target = t.CardSet("play", "everyone", pick="chosen")
    has_moth = t.Compare(t.CountOf(t.CardSet("play", "you", (MOTH,))), ">=", 1)
    either = t.IfThen(has_moth, t.DealDamage(4, target), t.DealDamage(2, target))
    assert tree("battler", text) == (t.OnPlay(t.InOrder((either, t.DrawCards(1)))),)


def test_if_you_do_asks_about_all_of_the_sentence_before():
    (ability,) = tree("deck-builder", "+1 buy. Trash a card and pay 2 coins. If you do, draw 3.")
    assert [type(each) for each in ability.effect.effects] == [t.GainResource, t.InOrder, t.IfThen]


def test_a_sentence_joins_a_trigger_only_if_it_points_back():
    dies = t.Trigger("die", "you", THIS)
    draw, gain = t.DrawCards(1), t.GainResource("life", 2)
    discard = t.MoveCards("discard", IT, "discard", "owner")
    apart = tree("battler", "When this dies, draw a card. Gain 2 life.")
    assert apart == (t.Triggered(dies, draw), t.OnPlay(gain))
    together = tree("battler", "When this dies, draw a card. Discard it.")
    assert together == (t.Triggered(dies, t.InOrder((draw, discard))),)


def test_they_goes_on_with_the_other_players():
    first = "Each other player reveals the top 2 cards of their deck"
    apart = tree("deck-builder", f"{first}. They trash one of them and discard the rest.")
    assert apart == tree("deck-builder", f"{first}, trashes one of them and discards the rest.")


def test_that_card_is_not_this_one():
    text = "When you gain a card, you may reveal this. If you do, trash that card."
    (ability,) = tree("deck-builder", text)
    assert (ability.zone, ability.effect.effects[-1].then.cards) == ("hand", IT)


def test_a_number_alone_is_of_the_cards_looked_at():
    text = "Look at the top 3 cards of your deck. Draw one and discard the others."
    assert "draw 1 card among those cards (you choose); then discard the rest" in said(
        "battler", text
    )


def test_copies_are_new_cards():
    (ability,) = tree("battler", "Choose a creature. Shuffle 3 copies of it into your deck.")
    assert ability.effect.effects[-1] == t.Summon(IT, 3, "deck")


def test_its_owner_is_of_the_card_just_named():
    assert said("battler", "Deal 2 damage to a creature and its owner.").endswith("to its owner.")


def test_you_choose_whether_to_have_another_player_act():
    (ability,) = tree("battler", "You may have your opponent draw a card.")
    assert ability.effect == t.May(t.AsPlayer("opponents", t.DrawCards(1)))


@pytest.mark.parametrize(
    ("kit", "first", "second"),
    [
        ("battler", "Give a creature +1/+1.", "A creature gets +1/+1."),
        (
            "battler",
            "A creature has Guard this turn.",
            "Target minion gains guard until end of turn",
        ),
        ("battler", "Restore 2 HP to your hero.", "Heal yourself for two."),
        ("battler", "If you're holding a Moth, draw 1.", "If you have a Moth in hand, draw 1."),
        ("battler", "Do this twice: deal 1 damage.", "Deal 1 damage two times."),
        (
            "battler",
            "Gain X life, where X is the number of your Moths.",
            "+1 life per Moth you have",
        ),
        ("draft", "2/Fruit, -1/Fish", "2 points per Fruit. Lose 1 point per Fish."),
        ("deck-builder", "You may buy an extra card this turn.", "You may gain 1 buy."),
        ("draft", "Two of these are worth 5 points.", "Each pair scores 5."),
        ("draft", "Worth 2 points, plus 1 more for each Fish.", "2 points. 1 point per Fish."),
        ("battler", "Gain 2 mana.", "+2 energy"),
        ("deck-builder", "Get a Thorn.", "Gain a Thorn card from the supply."),
        (
            "deck-builder",
            "Each opponent discards his or her hand.",
            "All other players discard their hands.",
        ),
        (
            "deck-builder",
            "Put a card from your graveyard in your hand.",
            "Return 1 card from your discard pile to your hand.",
        ),
        ("draft", "2 VP per Fruit", "Worth two victory points for every Fruit you have."),
    ],
)
def test_common_words_need_no_glossary(kit, first, second):
    assert tree(kit, first) == tree(kit, second)


@pytest.mark.parametrize(
    ("kit", "text", "reason"),
    [
        ("deck-builder", "Gain an Action.", "could be `+1 action` or `1 Action card`"),
        ("deck-builder", "Gain 2 cards.", "drawn or gained"),
        ("deck-builder", "+1 card and +1 coin for each Relic in play.", "before `and`"),
        (
            "deck-builder",
            "Discard 2 cards. Gain 1 coin or 1 life for each card discarded.",
            "before `or`",
        ),
        ("deck-builder", "+1 coin for each Relic.", "where the cards are counted"),
        ("deck-builder", "Draw a card or +1 coin and +1 buy.", "what the choices are"),
        ("deck-builder", "Trash 2 cards. Gain a card costing 1 more than it.", "several cards"),
        ("deck-builder", "Each other player discards a card and +2 coins.", "who gets this"),
        ("deck-builder", "Trash a card. If you do trash a Relic, +2 coins.", "comma is missing"),
        (
            "deck-builder",
            "Set aside a card. At the end of the game, put it onto your deck.",
            "which cards",
        ),
        ("deck-builder", "Discard the rest.", "no cards have been revealed"),
        ("deck-builder", "Otherwise, draw a card.", "no `if` or `may`"),
        ("deck-builder", "If you play a Relic, draw a card.", "how often"),
        ("battler", "If you have a Moth, deal 4 damage instead.", "instead of"),
        ("battler", "When this dies, gain 3 health.", "your life or this card's health"),
        ("battler", "Deal damage to each creature equal to its attack.", "which card `its` means"),
        ("battler", "Destroy a creature if it is damaged.", "which card `it` is"),
        ("battler", "Choose a creature. Destroy all other creatures.", "other than this card"),
        ("battler", "Discard a random card from each player's hand.", "for each player"),
        ("battler", "Give your hero +2 attack.", "not players"),
        ("battler", "Pay 1 energy: draw a card.", "how often"),
        ("battler", "Deal 1 damage to all enemies, twice.", "sentence of its own"),
        ("battler", "Guard Twice", "comma between keywords"),
        ("battler", "Deal 2 damage. If you have a Moth, deal 1 extra damage.", "extra damage"),
        ("battler", "Destroy a creature unless its controller pays 2 life.", "player who acts"),
        ("battler", "Your opponent loses 2 life next turn.", "whose next turn"),
        ("battler", "Your opponent loses 2 energy.", "before their own turn"),
        ("battler", "Give your opponent 1 energy.", "before their own turn"),
        ("deck-builder", "Each other player gets -1 buy.", "before their own turn"),
        ("deck-builder", "When you gain a Relic, you may reveal this to trash it.", "or the other"),
        ("deck-builder", "Trash one of your Relics.", "where the cards are"),
        ("deck-builder", "Put a Thorn onto your deck.", "begin with `gain`"),
        ("deck-builder", "Put a Relic onto an opponent's deck.", "come from"),
        ("deck-builder", "Set aside 2 cards from your deck.", "the top card"),
        ("draft", "1 point. 4 points if you have a Fish.", "or replace them"),
        ("draft", "Each trio of Fruit scores 7. A pair scores 3.", "both sets"),
        ("draft", "Discard one of your cards.", "where the cards are"),
        ("draft", "Steal a card.", "from a hand or from the picks"),
        ("battler", "Deals 1 extra damage to Moths.", "add to other damage"),
        ("battler", "Has +3 attack when damaged.", "while damaged"),
        ("battler", "Restore 2 health to all allies.", "may or may not be you"),
        ("battler", "Give your Moths Guard or Swift. {i}(at random){/i}", "does not fit"),
        ("deck-builder", "Reveal 3 cards.", "where the cards are"),
        ("draft", "Each player with the most Kites scores 4 points.", "split the points"),
        ("battler", "If this survives an attack, draw a card.", "the number or the deed"),
        ("battler", "Give a creature an extra attack.", "or `Twice`"),
        ("battler", "Has 2 attacks.", "or `Twice`"),
        ("battler", "Give any of your creatures +1/+1.", "one or several"),
        ("battler", "If the target is damaged, draw a card.", "no target has been named"),
        ("battler", "Whenever this kills a creature, it gets +1/+1.", "write `this`"),
        ("deck-builder", "Reveal your hand. Trash any of them.", "one or several"),
        ("deck-builder", "Get 1 card and 1 action.", "drawn or gained"),
        ("deck-builder", "Gain 1 card.", "drawn or gained"),
        ("deck-builder", "Get a card.", "drawn or gained"),
        ("deck-builder", "Gain an Idol and 1 action.", "`+1 action` or `1 Action card`"),
        ("deck-builder", "Trash everything.", "which cards"),
        ("draft", "Worth 4 points. Worth nothing if you have a Fish.", "or replace them"),
        ("draft", "Worth 4 points. If you have a Fish, this is worth -2.", "or replace them"),
        ("draft", "Worth -2 points. Worth 3 if you have a Fish.", "or replace them"),
        ("draft", "Worth nothing unless you have a Fish. Then worth 5.", "or replace them"),
        ("draft", "Counts as any Fruit.", "`any` does not fit"),
        ("draft", "Counts as one extra Kite.", "`extra` does not fit"),
        ("battler", "Discard a card to play this.", "being played already"),
        ("deck-builder", "Play this twice.", "being played already"),
        ("deck-builder", "Discard 2 cards. +1 coin each.", "each of what"),
        ("battler", "Destroy your Moths, and draw a card each.", "each of what"),
        ("battler", "Destroy your Moths. Deal 1 damage each.", "each of what"),
        ("draft", "2-4-8 points", "could be a minus"),
        ("battler", "Draw X cards.", "what X is"),
        ("battler", "Whenever a Moth dies, this costs 1 less.", "has been paid for"),
        ("battler", "Summon a Moth.", "give its numbers"),
        ("battler", "Whenever this deals damage to a creature, destroy it.", "which cards"),
        ("draft", "Worth 10 points if you have 3 of these.", "for each card or for all"),
        ("draft", "Worth 1, 3, 7 points for 1, 2 of these.", "3 scores for 2 numbers"),
        ("draft", "Each pair scores 3. Each set of 3 scores 7.", "both sets"),
        ("draft", "The second most Kites score 2.", "must be given first"),
    ],
)
def test_an_unclear_sentence_is_not_guessed(kit, text, reason):
    assert reason in stop(kit, text).reason


def test_a_spell_that_waits_must_say_for_how_long():
    assert "how long" in stop("battler", "Whenever a Moth dies, draw a card.", kind="Spell").reason
    assert tree("battler", "Whenever a Moth dies this turn, draw a card.", kind="Spell")


def test_only_a_card_that_stays_has_a_standing_rule():
    text = "Your creatures get +1/+0."
    assert isinstance(tree("battler", text)[0], t.Continuous)
    assert isinstance(tree("battler", text, kind="Spell")[0].effect, t.Modify)
    assert tree("battler", text, {"sorcery": "spell"}, "Sorcery") == tree(
        "battler", text, kind="Spell"
    )


def test_the_sentences_in_the_manual_can_be_read():
    page = (Path(__file__).parents[2] / "docs" / "sentences.md").read_text("utf-8")
    tables = re.findall(r"^\| In (?:any kit|`(.*)`) .*\n((?:\|.*\n)+)", page, re.MULTILINE)
    assert [kit for kit, _ in tables] == ["", *KITS]
    for only, rows in tables:
        for kit, text in product([only] if only else KITS, re.findall(r"`(.*?)`", rows)):
            assert tree(kit, text), text
