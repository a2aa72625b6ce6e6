"""The lab finds planted cards among those that are chosen, and flags nothing else."""

import pytest

from benchmarks.instrument import flagged, verdicts
from tests.playtest.planted import QUICKLY, flags, playtest
from tests.playtest.sheets import FAIR, STALL, STRONG, USELESS, planted, project
from tests.support import run, write

STUDY = "--players", "learner:1:1%", "--skill-games", 0, "--jobs", 1


def by_name(found):
    return {card["name"]: card for card in found["cards"]}


@pytest.mark.parametrize("kind", FAIR)
def test_a_strong_card_comes_first_and_a_useless_one_second(tmp_path, kind):
    # With less training, a draft's learner takes the useless card, which is then `misplayed`.
    trained = ("--players", "learner:1:4%") if kind == "draft" else ()
    games = 45 if kind == "battler" else 90
    found = playtest(planted(tmp_path, kind), "--games", games, *STUDY, *trained)
    assert list(flags(found).items()) == [("Giant", "strong"), ("Stump", "weak")]
    assert found["cards"][0]["measured_by"] == ("draw" if kind == "battler" else "choice")
    assert found["advice"][0].startswith("Giant is too strong")
    assert (
        found["games"] == found["seats"][0]["wins"] + found["seats"][0]["losses"] + found["draws"]
    )
    assert all(card["effect"] or card["reason"] for card in found["cards"])


def test_cards_outside_the_decks_at_the_table_are_put_in_one(tmp_path):
    lists = {"A": "3 Ash\n3 Birch", "B": "3 Ash\n3 Cedar", "C": "2 Elm\n2 Fir\n2 Hazel\n2 Stump"}
    write(planted(tmp_path, "battler"), {f"decks/{name}.txt": each for name, each in lists.items()})
    found = verdicts(tmp_path, ["quick"], 50, 1)
    flagged = {name: each.flag for name, each in found.items() if each.flag}
    assert (len(found), flagged) == (8, {"Giant": "strong", "Stump": "weak"})


def test_fair_cards_are_seldom_flagged(tmp_path):
    folder = project(tmp_path, "market", FAIR["market"])
    # At 5%, three or more false alarms in ten would happen one time in ninety.
    assert sum(bool(flagged(folder, ["shopper"], 45, seed)) for seed in range(10)) <= 2


def test_the_order_of_rows_and_stacks_changes_no_verdict(tmp_path):
    rows = [*FAIR["market"], STRONG["market"], USELESS["market"]]
    given = "--games", 60, "--option", "scored=on", *STUDY
    found = playtest(project(tmp_path / "one", "market", rows), *given)
    turned = project(tmp_path / "other", "market", rows[::-1])
    assert flags(playtest(turned, *given, "--option", "backwards=on")) == flags(found) != {}


def test_a_purchase_that_names_no_card_is_measured_by_scores(tmp_path):
    options = "--option", "by_pile=on", "--option", "scored=on"
    found = playtest(planted(tmp_path, "market"), "--games", 90, *options, *STUDY)
    assert flags(found) == {"Giant": "strong", "Stump": "weak"}
    assert found["study"]["by_scores"]
    assert found["scores"]["low"] < found["scores"]["median"] < found["scores"]["high"]
    # A point costs a coin, and Giant gives nine.
    assert 6 <= by_name(found)["Giant"]["fitting_cost"] <= 14
    assert found["study"]["bots"][1]["winners_took"][0]["name"] == "Giant"
    assert by_name(found)["Stump"]["never_worth_taking"]


def test_a_card_that_is_needed_to_win_is_neither_strong_nor_weak(tmp_path):
    folder = project(tmp_path, "market", [*FAIR["market"], ("Deed", 6, 6, 1)])
    found = playtest(folder, "--games", 90, *STUDY)
    deed = by_name(found)["Deed"]
    assert (deed["flag"], deed["remark"]) == (None, "needed")
    assert deed["denied"] < 0.15


def test_a_card_that_a_bot_misplays_is_said_and_not_flagged(tmp_path):
    folder = project(tmp_path, "market", [*FAIR["market"], ("Trap", 5, -3, 1)])
    write(folder, {"game.py": STALL.replace('}, "shopper"', '}, "snob"')})
    found = playtest(folder, "--games", 90, *STUDY)
    trap = by_name(found)["Trap"]
    assert (trap["flag"], trap["remark"]) == (None, "misplayed")
    assert "snob" in trap["misplayed_by"]
    assert any(line.startswith("Trap is misplayed") for line in found["advice"])


def test_a_card_whose_worth_depends_on_the_bot_is_not_flagged(tmp_path):
    # A Seed is worth a point for each Hazel, which only the snob buys.
    folder = project(
        tmp_path, "market", [*FAIR["market"][:4], ("Hazel", 4, 2, 1), ("Seed", 2, 2, 1)]
    )
    bonus = """        for seat in (0, 1):
            names = [card.name for card in table["bag", seat]]
            scores[seat] += 2 * names.count("Seed") * max(names.count("Hazel") - 1, 0)
        scores[0] +="""
    write(folder, {"game.py": STALL.replace("        scores[0] +=", bonus)})
    seed = verdicts(folder, ["shopper", "snob"], 200, 1, scored="on")["Seed"]
    assert (seed.flag, seed.remark) == (None, "depends")
    assert seed.by_bot["snob"] > seed.by_bot["shopper"] + 0.1


def test_a_card_that_nobody_can_afford_has_a_reason_and_no_reassurance(tmp_path):
    folder = project(tmp_path, "market", [*FAIR["market"], ("Moon", 50, 99, 1)])
    found = playtest(folder, "--games", 30, *STUDY)
    moon = by_name(found)["Moon"]
    assert (moon["effect"], moon["measured_by"]) == (None, None)
    assert "too dear" in moon["reason"]
    assert "Not measured, so nothing is known of: Moon." in found["advice"]


@pytest.mark.parametrize("kind", ["market", "deck-builder", "draft"])
def test_with_other_players_it_says_what_it_did_not_measure(tmp_path, kind):
    said = " ".join(
        run("playtest", planted(tmp_path, kind), "--games", 30, *QUICKLY).stdout.split()
    )
    assert "was not measured: leave out --players, or give --players learner" in said
    assert "cards stands out." not in said


@pytest.mark.parametrize("game", ["durak", "hearts", "klondike", "golf"])
def test_playing_a_card_is_not_choosing_one(game):
    found = playtest(game, "--games", 3, *QUICKLY)
    assert (found["not_measured"], any(card["chosen"] for card in found["cards"])) == ("", False)
