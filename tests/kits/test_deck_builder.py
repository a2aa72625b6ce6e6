from functools import partial

import pytest

from cardloom.games.kits import DeckBuilder
from cardloom.table import Move, Refusal, Table
from tests.kits.scenes import EXTRAS, PENNY, Scene, cards_of

scene = partial(Scene, "deck-builder")
STONES = ["Stone"] * 3
THORN = {"name": "Thorn", "plain": "Curse", "rules": "Worth -1 point.", "cost": None}
CASTLE = {"name": "Castle", "plain": "Land", "rules": "Worth 6 points.", "copies": 1}
SMITH = {"name": "Smith", "rules": "+2 coins"}


def scores(at):
    return at.game._reader(at.game, at.table).scores()


def dealt(*rows, **options):
    return Table(DeckBuilder(cards=cards_of("deck-builder", [PENNY, *EXTRAS, *rows]), **options), 1)


# Sentences


def test_plus_lines():
    at = scene("+2 cards, +1 action, +1 buy, +3 coins", actions=1).play()
    assert [len(at.held()), *map(at.own, ("actions", "buys", "coins"))] == [5, 1, 2, 3]


def test_worth():
    at = scene("Worth 1 point for every 6 cards you have.", THORN)
    assert scores(at.put("discard", "Test", "Thorn")) == [25 // 6 - 1, 0]


def test_trash_up_to():
    at = scene("Trash up to 3 of the cards in your hand.").put("hand", "Urn", "Luna", *STONES)
    assert at.play("Test", "Urn", "Luna", "done").names("trash") == ["Urn", "Luna"]


def test_trash_this():
    at = scene("+1 coin. Trash this.").play()
    assert (at.names("trash"), at.names("play"), at.own("coins")) == (["Test"], [], 1)


def test_gain_onto_the_deck():
    cheap = {"name": "Bead", "kind": "Relic", "cost": 1}
    at = scene("Gain a Relic costing up to 3 onto your deck.", cheap).play()
    assert at.offered() == ["Bead", "Urn"]
    assert at.answer("Urn").names("deck")[0] == "Urn"


def test_gain_by_the_cost_of_what_was_trashed():
    at = scene("Trash a Relic. Gain a card costing up to 1 more than it.")
    at.put("hand", "Urn", "Crown").play("Test", "Urn")
    assert ("Crown" in at.offered(), "Plum" in at.offered()) == (True, False)
    assert at.answer("Crown").names("discard") == ["Crown"]


def test_draw_that_many():
    at = scene("Discard any number of Moths, then draw that many cards.")
    at.put("hand", "Luna", "Luna", "Luna", "Urn").play("Test", "Luna", "Luna", "done")
    assert at.held() == ["Luna", "Stone", "Stone", "Urn"]


def test_draw_until():
    assert len(scene("Draw until you hold 6 cards.").play().held()) == 6


def test_discard_down_to():
    at = scene("Each other player discards down to 2 cards.", seats=3)
    at.put("hand", "Urn", "Luna", "Plum", "Crown", seat=1).put("hand", "Urn", seat=2)
    at.play("Test", "Urn", "Plum")
    assert [at.held(seat) for seat in range(3)] == [STONES, ["Crown", "Luna"], ["Urn"]]


@pytest.mark.parametrize("options", [{}, {"piles": 1}, {"market": 3}])
def test_a_card_that_is_gained_by_name_always_has_a_pile(options):
    at = scene("Each other player gains a Thorn.", THORN | {"cost": 0}, seats=3, **options).play()
    assert [at.names("discard", seat) for seat in range(3)] == [[], ["Thorn"], ["Thorn"]]


def test_play_twice():
    at = scene("You may choose an Action in your hand and play it twice.", SMITH, actions=1)
    at.put("hand", "Smith", "Stone").play("Test", "Smith")
    assert (at.own("coins"), at.names("play")) == (4, ["Test", "Smith"])


@pytest.mark.parametrize(("answers", "gained"), [(["Wall"], []), (["done"], ["Thorn"])])
def test_a_reaction(answers, gained):
    wall = {"name": "Wall", "rules": "When attacked, you may reveal this to be unaffected."}
    at = scene("+1 coin. Each other player gains a Thorn.", THORN, wall, test={"kind": "Attack"})
    at.put("hand", "Wall", "Stone", seat=1).play("Test", *answers)
    assert (at.names("discard", 1), at.own("coins")) == (gained, 1)
    assert ("Wall" in " ".join(at.log(0))) == (not gained)


def test_a_seat_that_might_hold_a_reaction_is_asked():
    wall = {"name": "Wall", "rules": "When attacked, you may reveal this to be unaffected."}
    at = scene("Each other player gains a Thorn.", THORN, wall, test={"kind": "Attack"})
    assert at.put("deck", "Wall", seat=1).play().table.view(0).asked == (1,)


def test_now_and_next_turn():
    at = scene("Now, and again at the start of your next turn, +2 coins.").play()
    assert at.own("coins") == 2
    assert (at.end_turn(2).own("coins"), at.names("play")) == (2, ["Test"])
    assert (at.end_turn(2).own("coins"), at.names("play")) == (0, [])


def test_when_you_gain_this():
    at = scene("When you gain this, gain a Thorn.", THORN).do("play_treasures").do("buy", "Test")
    assert at.names("discard")[:2] == ["Test", "Thorn"]


def test_the_first_time():
    at = scene("The first time you gain a Relic this turn, +10 coins.", SMITH, buys=0)
    at.play().play("Smith").play("Smith").do("play_treasures").do("buy", "Luna")
    at.table.vars_of(0)["coins"] = 6
    assert at.do("buy", "Urn").do("buy", "Urn").own("coins") == 10


def test_cheaper_for_a_turn():
    at = scene("+2 coins. Your Relics cost (1) less this turn.").play().do("play_treasures")
    urn = at.table["Urn pile"].top
    assert at.game.numbers(at.table.view(1), urn) == {"cost": 2}
    assert ("Urn" in at.offered("buy"), "Crown" in at.offered("buy")) == (True, False)
    assert at.end_turn().game.numbers(at.table.view(1), urn) == {}


@pytest.mark.parametrize(("choice", "life", "play"), [(0, 3, ["Keep"]), (1, 5, [])])
def test_damage_or_destroy(choice, life, play):
    keep = {"name": "Keep", "plain": "Tower"}
    at = scene("Deal 2 damage to an opponent, or destroy a Tower.", keep, life=5, stays="Tower")
    at.put("play", "Keep", seat=1).play()
    at.answer(at.offered()[choice])
    assert (at.own("life", 1), at.names("play", 1)) == (life, play)


# Rules


def test_the_deal_takes_starting_cards_from_the_copies():
    table = dealt(seats=3)
    assert len(table["Penny pile"]) == 24 - 15
    assert (table.vars_of(0)["coins"], len(table["play", 0]), len(table["hand", 1])) == (5, 5, 5)


def test_one_action_and_one_buy():
    at = scene("+2 coins", actions=1).put("hand", "Test", "Penny").play()
    assert (at.offered("play"), at.own("coins")) == ([], 3)
    with pytest.raises(Refusal, match="Crown costs 4, and you have 3 coins"):
        at.table.apply(0, Move("buy", at.table["Crown pile"].top))
    assert at.do("buy", "Stone").table.turn == 1
    assert sorted(at.names("discard")) == ["Penny", "Stone", "Test", "Test"]


def test_a_treasure_that_asks_waits_to_be_played():
    at = scene("1 coin. You may trash a card.", test={"plain": "Treasure"})
    at.put("hand", "Test", "Penny", "Stone").do("play_treasures")
    assert (at.own("coins"), at.offered("play")) == (1, ["Test"])
    assert at.do("play").answer("Stone").own("coins") == 2


def test_a_card_with_no_cost_is_not_for_sale():
    assert "Thorn" not in scene("", THORN).do("play_treasures").offered("buy")


def test_random_piles_stand_beside_those_named():
    piles = dealt(piles=2, always="Penny, plum").vars["piles"]
    assert len(piles) == 4
    assert {"Penny pile", "Plum pile"} < set(piles)


def test_the_end_pile_ends_the_game():
    at = scene("", CASTLE, end_pile="Castle").do("play_treasures").do("buy", "Castle")
    result = at.table.result
    assert (result.winners, result.scores, result.reason) == (
        (0,),
        (6, 0),
        "The Castle pile ran out.",
    )


@pytest.mark.parametrize(("limit", "is_over"), [(1, True), (2, False), (0, False)])
def test_empty_piles_end_the_game(limit, is_over):
    at = scene("", CASTLE, empty_piles=limit).do("play_treasures").do("buy", "Castle")
    assert bool(at.table.result) == is_over


def test_a_row_is_refilled_until_it_runs_out():
    rows = [PENNY, {"name": "Bead", "copies": 4}]
    table = Table(DeckBuilder(cards=cards_of("deck-builder", rows), market=3), 1)
    assert [move.card.name for move in table.legal(0)[:-1]] == ["Bead"] * 3
    table.apply(0, table.legal(0)[0])
    assert (len(table.legal(1)), table.result) == (4, None)
    table.apply(1, table.legal(1)[0])
    assert table.result.reason == "The market ran out."


def test_the_last_alive_wins():
    at = scene("Deal 9 damage to an opponent.", life=5, seats=3).play("Test", 1)
    assert (at.end_turn().table.turn, at.table.result) == (2, None)
    assert at.play().table.result.winners == (2,)


def test_kinds_that_stay():
    at = scene("At the start of your turn, +1 coin.", test={"plain": "Tower"}, stays="tower").play()
    assert (at.end_turn(4).names("play"), at.own("coins")) == (["Test"], 1)


def test_a_game_in_which_nobody_buys_ends():
    table = dealt()
    while not table.result:
        table.apply(table.turn, Move("end_turn"))
    assert (table.move_count, table.result.draw) == (200, True)
