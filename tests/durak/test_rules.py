import json
import random

import pytest

from cardloom.games.durak import Durak
from cardloom.games.durak.messages import role_line
from cardloom.games.durak.pack import PACK
from cardloom.games.durak.position import may_swap, pairs, phase, talon_size
from cardloom.table import Button, Move, Refusal, Table
from tests.durak.positions import held, legal, move, play, position


def ends(table):
    return [event.data["reason"] for event in table.events if event.kind == "bout_end"]


def refused(table, text, seat=None):
    before = table.save()
    with pytest.raises(Refusal) as caught:
        table.apply(table.turn if seat is None else seat, move(text))
    assert table.save() == before
    return caught.value.code


def test_a_known_deal():
    table = Table(Durak(), "cardloom")
    assert (held(table, 0), held(table, 1)) == ("9S 6S QH KD AC QC", "AS 7S AH 10H 10C 9C")
    assert (table["turnup"].top.key, talon_size(table), table.turn) == ("10D", 24, 0)
    assert held(Table(Durak(), "cardloom".ljust(32) + "cut"), 0) == held(table, 0)
    assert held(Table(Durak(deal_number=2), "cardloom"), 0) != held(table, 0)


def test_87_of_the_5000_published_deals_have_no_trump_in_hand():
    game = Durak()
    tables = (Table(game, f"durak{n:027}", history=False) for n in range(1, 5001))
    bare = [t for t in tables if all(c.suit != t.vars["trump"] for h in t.group("hand") for c in h)]
    assert len(bare) == 87
    assert {table.turn for table in bare} == {0}


def test_bad_set_ups():
    for make, words in [
        (lambda: Table(Durak(), ""), "needs a seed"),
        (lambda: Durak(deal_number=0), "counts from 1"),
        (lambda: Durak(seats=7), "2 to 6 seats"),
    ]:
        with pytest.raises(ValueError, match=words):
            make()


def test_a_bout_beaten_off_goes_to_the_heap_and_the_attacker_draws_first():
    table = position("7S 7D 9C AC KC QC", "8S 8D 7H JC 10C 6C", talon="AS KS QS 9H")
    play(table, "attack 7S")
    assert legal(table) == ["beat 8S", "beat 7H", "take"]
    play(table, "beat 8S")
    assert legal(table) == ["attack 7D", "done"]
    play(table, "attack 7D", "beat 8D")
    assert (ends(table), len(table["heap"]), table.turn) == (["exhausted"], 4, 1)
    assert held(table, 0).startswith("AS KS")
    assert held(table, 1).startswith("QS 9H")


def test_a_defender_with_no_beat_takes_and_the_attacker_piles_on_up_to_the_cap():
    table = play(position("7S 7D 7C AC", "6S 6D"), "attack 7S")
    assert (phase(table), table.move_count, legal(table)) == (
        ("pile_on", 1, ["attack 7D", "attack 7C", "done"])
    )
    play(table, "attack 7D")
    assert (ends(table), held(table, 1), table.turn) == (["taken"], "7S 6S 7D 6D", 0)


def test_six_attacks_close_a_bout():
    table = position("7S 7D 7C 8H 10S 10D 10C", "8S 8D 8C 10H JS JD JC")
    for attack, answer in zip(
        "7S 7D 7C 8H 10S 10D".split(), "8S 8D 8C 10H JS JD".split(), strict=True
    ):
        play(table, f"attack {attack}", f"beat {answer}")
    assert (ends(table), len(table["heap"])) == (["capped"], 12)


def test_endings():
    draw = play(position("7S", "8S"), "attack 7S", "beat 8S")
    assert (draw.result.draw, ends(draw), draw.legal(0)) == (True, ["spent"], ())
    fool = play(position("7S", "8S 9S"), "attack 7S", "beat 8S")
    assert (fool.result.losers, fool.result.reason) == ((1,), "fool")
    assert [event.kind for event in fool.events[-4:]] == ["bout_end", "refill", "out", "game_end"]
    assert refused(fool, "resign", 0) == "game_over"
    resigned = position("7S", "8S")
    resigned.apply(1, Move("resign"))
    assert (resigned.result.losers, resigned.result.reason) == ((1,), "resign")


def test_the_exchange_keeps_the_turn_and_holds_off_an_automatic_take():
    table = play(position("AH 7S", "6H 8S", talon="9C KH"), "attack AH")
    assert legal(table) == ["take", "swap"]
    assert (may_swap(table.view(1), 1), may_swap(table.view(0), 1)) == (True, False)
    play(table, "swap")
    assert ends(table) == ["taken"]
    assert "KH" in held(table, 1)
    leading = play(position("6H 7S", "8S", talon="9C KH"), "swap")
    assert (leading["turnup"].top.key, legal(leading)) == ("6H", ["attack 7S", "attack KH"])


def test_the_right_to_exchange_survives_a_pick_up_of_ones_own_six_only():
    talon = "7C 8C 9C 10C JC QC KC KH"
    own = play(position("7S 7D AS KS QS JS", "6H 8S", talon=talon), "attack 7S", "beat 6H")
    play(own, "attack 7D")  # Nothing beats it, so the take is automatic.
    assert "7D" in held(own, 1)
    play(own, "attack AS")
    assert "swap" in legal(own)
    passed = play(position("6H 7S AS KS QS JS", "8S 9S", talon=talon), "attack 6H", "attack 7S")
    assert "6H" in held(passed, 1)
    assert refused(passed, "swap") == "not_the_six"


def test_refusals_name_their_reason():
    table = position("7S 9D 7C", "8S 6D 6H")
    assert refused(table, "juggle", 1) == refused(table, "transfer 7S") == "not_legal"
    assert refused(table, "take", 1) == "not_your_turn"
    assert refused(table, "beat AS") == "wrong_phase"
    assert refused(table, "attack 8S") == refused(table, "attack AS") == "card_not_held"
    assert refused(table, "done") == "must_attack"
    assert refused(table, "swap") == "not_the_six"
    play(table, "attack 7S")
    assert refused(table, "beat 6D") == "beats_nothing"
    assert refused(table, "swap") == "talon_shut"
    play(table, "beat 8S")
    assert refused(table, "attack 9D") == "rank_not_in_bout"


def test_the_chance_to_add_goes_clockwise_and_each_beat_restarts_it():
    table = position("7S 7D AC", "8S 9C 9D KD", "QC", "7C AS")
    play(table, "attack 7S", "beat 8S", "done")
    assert table.turn == 3
    play(table, "attack 7C", "beat 9C")
    assert table.turn == 0
    play(table, "attack 7D", "take")
    assert (ends(table), table.turn, table.vars["defender"]) == (["taken"], 2, 3)


def test_the_defender_draws_last():
    table = position("7S AS KS QS JS 10S", "8S AD KD QD JD 10D", "AC KC QC JC 10C", talon="9C 9H")
    play(table, "attack 7S", "beat 8S")
    assert table.events[-1].data["counts"] == (1, 0, 1)


def test_six_seats_have_no_talon_and_see_the_last_card():
    table = Table(Durak(seats=6), "cardloom")
    shown = table.events[0].data["card"]
    assert (talon_size(table), shown.suit) == (0, table.vars["trump"])
    assert shown in table["hand", 5]


def test_a_transfer_passes_the_attack_on_and_is_answered_oldest_first():
    table = play(position("7S AC", "7D 6C", "8S 8D 7C", transfer=True), "attack 7S")
    assert legal(table) == ["transfer 7D", "take"]
    play(table, "transfer 7D")
    assert [table.vars[name] for name in ("attacker", "defender", "cap")] == [1, 2, 3]
    assert legal(table) == ["beat 8S", "take"]
    assert refused(table, "transfer 7C") == "cannot_transfer"
    play(table, "beat 8S")
    assert legal(table) == ["beat 8D", "take"]


def test_a_trump_is_shown_once_a_bout():
    table = play(position("7S 7D AC", "7H 6C 6D", show_trump=True), "attack 7S")
    assert legal(table) == ["beat 7H", "transfer 7H", "show 7H", "take"]
    play(table, "show 7H")
    assert (held(table, 1), len(pairs(table)), table.turn) == ("7H 6D 6C", 1, 0)
    play(table, "transfer 7D")
    assert refused(table, "show 7H") == "cannot_transfer"


def test_words():
    table = play(position("7S 9D", "6S 8C"), "attack 7S")
    lines = [table.game.narrate(event, ["Ann", "you"]) for event in table.events]
    assert lines == ["Ann attacks with the 7 of spades", "You pick up 1 card", ""]
    assert role_line(table.view(1), ["Ann", "you"]) == "Ann is attacking"
    assert role_line(table.view(0), ["you", "Bo"]) == "You are attacking"
    view = Table(Durak(), "cardloom").view(0)
    buttons = [each.label for each in table.game.widgets(view) if isinstance(each, Button)]
    assert buttons == ["Take", "Done", "Exchange", "Resign"]


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("variant", [{}, {"transfer": True}, {"show_trump": True}])
def test_random_games_keep_every_card_offer_a_choice_and_resume(seats, variant):
    game, rng = Durak(seats=seats, **variant), random.Random(seats)
    for seed in range(2):
        table = Table(game, seed)
        while not table.result:
            assert table.waiting_for == [table.turn]
            assert any(each.card or each.kind == "swap" for each in table.legal(table.turn))
            table.apply(table.turn, rng.choice(table.legal(table.turn)))
            assert sorted(c.key for s in table.stacks for c in s) == sorted(c.key for c in PACK)
            assert table.result or len(pairs(table)) <= table.vars["cap"] <= 6
        holders = tuple(seat for seat in range(seats) if table["hand", seat])
        assert table.result.losers == holders
    assert all(game.narrate(e, "ABCDEF") for e in table.events if e.kind != "refill")
    assert Table.load(table.save(), Durak).events == table.events


def test_a_game_resumed_from_its_position_alone_plays_on():
    table = Table(Durak(), "cardloom")
    saved = json.loads(table.save()) | {"seed": "another"}
    resumed = Table.load(json.dumps(saved), Durak)
    view = resumed.view(0)
    assert view.gesture(view.legal[0]) == (("hand0", 0), 1, "pair1")
    play(resumed, "attack 6S")
    assert legal(resumed) == ["beat AS", "beat 7S", "take"]
