"""The lab finds what was planted, and nothing else."""

import re

import pytest

from tests.playtest.planted import QUICKLY, flags, playtest
from tests.support import run, write


@pytest.mark.parametrize("own_decks", ["off", "on"])
def test_an_overpowered_card_is_ranked_first_and_flagged(planted, own_decks):
    option = f"own_decks={own_decks}"
    found = playtest(planted / "dragon.py", "--games", 500, "--option", option, *QUICKLY)
    assert (found["cards"][0]["name"], found["cards"][0]["flag"]) == ("Dragon", "strong")


def test_equal_cards_are_flagged_no_more_often_than_stated(planted):
    """Though winners draw more cards, and only a leader plays the Trophy."""
    runs = [playtest(planted / "race.py", "--games", 80, "--seed", n, *QUICKLY) for n in range(40)]
    assert all(card["effect"] for found in runs for card in found["cards"])
    # At 5%, six or more false alarms in forty would happen one time in seventy.
    assert sum(bool(flags(found)) for found in runs) <= 5


def test_a_card_that_only_winners_play_is_not_strong(planted):
    found = playtest(planted / "race.py", "--games", 1500, *QUICKLY)
    cards = {card["name"]: card for card in found["cards"]}
    assert flags(found) == {}
    assert 0 < cards["Trophy"]["played"] < 0.6 * cards["A"]["played"] < cards["A"]["drawn"]


@pytest.mark.parametrize("taking", ["top", "bottom", "reshuffle", "own_order"])
def test_an_effect_is_measured_within_its_interval(planted, taking):
    found = playtest(
        planted / "crown.py", "--games", 2000, "--option", f"taking={taking}", *QUICKLY
    )
    crown = found["cards"][0]
    # Missing the Crown on the first draw leaves a 2 in 7 chance of it, and on the second 1 in 6.
    weights, gains = [7 / 8 / 8, 6 / 7 / 8, 5 / 6 / 8], [0.5 * 5 / 7, 0.5 * 5 / 6, 0.5]
    truth = sum(w * gain for w, gain in zip(weights, gains, strict=True)) / sum(weights)
    assert crown["name"] == "Crown"
    assert truth - 0.15 < crown["effect"]["low"] < truth < crown["effect"]["high"] < truth + 0.15
    assert crown["drawn"] / 2000 == pytest.approx(3 / 8, abs=0.035)


def test_a_card_that_winners_search_for_is_not_strong(planted):
    found = playtest(planted / "crown.py", "--games", 1500, "--option", "taking=search", *QUICKLY)
    assert flags(found) == {}
    assert all(card["effect"] for card in found["cards"])


@pytest.mark.parametrize(("edge", "flag"), [(60, "strong"), (50, None)])
def test_a_first_seat_advantage_is_measured_within_its_interval(toss, edge, flag):
    seat = playtest(toss, "--games", 1000, "--option", f"edge={edge}", *QUICKLY)["seats"][0]
    assert seat["won"]["low"] < edge / 100 < seat["won"]["high"] < seat["won"]["low"] + 0.07
    assert seat["flag"] == flag


def test_a_search_that_loses_to_random_play_is_not_taken_for_skill(planted):
    # The highest sum wins, and `evaluate` misleads the search into the lowest.
    rules = (planted / "toss.py").read_text()
    rules = rules.replace('[Move("toss")]', '[Move("toss", n=n) for n in range(4)]')
    lines = (
        'table.vars["moves"] = table.vars.get("moves", 0) + 1',
        'table.vars_of(seat)["n"] = table.vars_of(seat).get("n", 0) + move["n"]',
        "table.next_turn()",
        'if table.vars["moves"] == 200:',
        '    table.vars["winner"] = int(table.vars_of(1)["n"] > table.vars_of(0)["n"])',
    )
    start, end = rules.index('print("chatter")'), rules.index("    def result")
    rules = rules[:start] + "\n        ".join(lines) + "\n\n" + rules[end:]
    rules += """
    def evaluate(self, table, seat):
        return 1 / (1 + table.vars_of(seat).get("n", 0))
"""
    (planted / "long.py").write_text(rules)
    said = run("playtest", planted / "long.py", "--games", 1, "--skill-games", 6, *QUICKLY[:2])
    assert "this says nothing of skill" in " ".join(said.stdout.split())


def test_skill_shows_where_choices_matter(planted):
    rules = (planted / "toss.py").read_text()
    rules = rules.replace('[Move("toss")]', '[Move("toss", n=n) for n in range(4)]')
    rules = rules.replace("table.random.randint(1, 100) > self.edge", 'move["n"] > 1')
    (planted / "pick.py").write_text(rules)
    found = playtest(planted / "pick.py", "--games", 1, "--skill-games", 100, "--jobs", 1)
    skill = found["skill"]
    assert skill["random"]["high"] < 0.5 < skill["search"]["low"] < 0.75 < skill["search"]["high"]
    assert found["choices"] == {"mean": 4, "forced": 0}


def test_against_finds_the_change(planted):
    found = playtest(
        planted / "race.py", "--against", planted / "dragon.py", "--games", 400, *QUICKLY
    )
    first = found["changes"][0]
    assert (first["measure"], first["name"], first["changed"]) == ("effect", "Dragon", True)
    assert first["change"]["high"] < 0
    assert flags(found["against"])["Dragon"] == "strong"


def test_against_itself_nothing_changes(planted):
    game = planted / "dragon.py"
    changes = playtest(game, "--against", game, "--games", 60, *QUICKLY)["changes"]
    assert len(changes) > 20
    assert {(row["changed"], *row["change"].values()) for row in changes} == {(False, 0, 0, 0)}


OWN_DECK = """
from cardloom.table import Card, Game, Move, Option, Result, Stack

class Key(Game):
    min_seats = 2
    cards_drawn = Option(5)

    def stacks(self):
        for seat in range(2):
            yield Stack("hand", owner=seat, private=True)
            yield Stack("deck", owner=seat, private=True)

    def deal(self, table):
        for seat in range(2):
            table["deck", seat].push(Card.named("Key"), *[Card.named("Blank")] * 9)
            table["deck", seat].shuffle()
            table["deck", seat].move(table["hand", seat], self.cards_drawn)

    def moves(self, table, seat):
        return [Move("show")]

    def play(self, table, seat, move):
        table.vars["shown"] = True

    def result(self, table):
        holders = [seat for seat in range(2) if Card.named("Key") in table["hand", seat]]
        return Result(holders if len(holders) == 1 else []) if table.vars else None
"""


@pytest.mark.parametrize("drawn", [4, 5, 6, 8])
def test_a_seats_own_deck_is_the_stack_that_was_shuffled(tmp_path, drawn):
    (tmp_path / "key.py").write_text(OWN_DECK, encoding="utf-8")
    found = playtest(
        tmp_path / "key.py", "--games", 300, "--option", f"cards_drawn={drawn}", *QUICKLY
    )
    key = next(card for card in found["cards"] if card["name"] == "Key")
    assert key["flag"] == "strong"
    # Holding it turns a loss into a draw, or a draw into a win.
    assert key["effect"]["low"] < 0.5 < key["effect"]["high"]


LOTTERY = """
from cardloom.table import *

class Lottery(Game):
    '''Each seat draws from its own ten cards, one of which is the Prize.'''

    min_seats = max_seats = 2
    drawn, together, hand_first = Option(5), Option(False), Option(False)

    def stacks(self):
        for seat in range(2):
            for role in ("hand", "deck") if self.hand_first else ("deck", "hand"):
                yield Stack(role, owner=seat, private=True)

    def deal(self, table):
        for seat in range(2):
            table["deck", seat].push(*map(Card.named, ["Prize"] + ["Blank"] * 9))
            table["deck", seat].shuffle()
            table["deck", seat].move(table["hand", seat], self.drawn)

    def moves(self, table, seat):
        return [Move("show")]

    def play(self, table, seat, move):
        table.vars["lucky"] = [n for n in range(2) if Card.named("Prize") in table["hand", n]]

    def result(self, table):
        if (lucky := table.vars.get("lucky")) is not None:
            if self.together:
                return WON if len(lucky) == 2 else LOST
            return Result(lucky if len(lucky) == 1 else [])

    def figures(self, table):
        return {"Prizes <drawn>": len(table.vars["lucky"])}
"""


@pytest.fixture
def lottery(tmp_path):
    return write(tmp_path, {"lottery.py": LOTTERY}) / "lottery.py"


@pytest.mark.parametrize("drawn", [4, 5, 6])
def test_the_order_of_the_stacks_changes_no_figure(lottery, drawn):
    given = lottery, "--games", 200, "--option", f"drawn={drawn}", *QUICKLY
    found = playtest(*given)
    assert flags(found)["Prize"] == "strong"
    assert playtest(*given, "--option", "hand_first=on")["cards"] == found["cards"]


def test_a_cooperative_game_is_won_and_lost_together(lottery):
    first, second = playtest(lottery, "--games", 400, "--option", "together=on", *QUICKLY)["seats"]
    assert first == second
    assert first["won"]["low"] < 1 / 4 < first["won"]["high"]


def test_a_games_own_figures_are_averaged(lottery):
    given = lottery, "--games", 400, "--option", "drawn=3", *QUICKLY
    (figure,) = playtest(*given)["figures"]
    assert (figure["name"], figure["games"]) == ("Prizes <drawn>", 400)
    assert 0.4 < figure["mean"]["low"] < 0.6 < figure["mean"]["high"] < 0.8
    report, mean = lottery.with_name("report.html"), f"{figure['mean']['value']:.2f}"
    assert re.search(f"Prizes <drawn> +{mean} ", run("playtest", *given, "-o", report).stdout)
    assert f"Prizes &lt;drawn&gt;</span><span><strong>{mean}" in report.read_text("utf-8")


def test_a_figure_that_is_no_number_is_an_error_in_the_rules(lottery):
    lottery.write_text(LOTTERY.replace('len(table.vars["lucky"])}', '"two"}'))
    result = run("playtest", lottery, "--games", 2, *QUICKLY)
    assert result.exit_code == 1
    assert "`figures` gives numbers by name, not 'Prizes <drawn>': 'two'" in result.stderr
