import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.stats.conditions import QuestionError, parse_requirement
from cardloom.stats.odds import probability
from tests.support import run, script, shape, write

SHEET = """name,cost,kind,copies
Rat,1,Beast,4
Salt and Pepper,2,Spell,2
Ogre,4,Beast,3
Storm,4,Spell,1
"""


@pytest.fixture
def deck(tmp_path):
    face = shape("Text", x=5, y=5, size=5, text='"[name] [cost]"')
    columns = "name: Text", "cost: Number", "kind: Text", "copies: Number"
    text = script(face, columns=columns) + "  count: [copies]\n"
    return write(tmp_path, {"deck.goblin": text, "Cards.csv": SHEET})


def stats(*arguments):
    result = run("stats", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_curve_counts_copies_and_shows_its_gaps(deck):
    cost, kind = stats(deck)["columns"][:2]
    assert [tuple(each.values()) for each in cost["counts"]] == [(1, 4), (2, 2), (3, 0), (4, 4)]
    assert (cost["mean"], cost["median"]) == (2.4, 2)
    assert kind["counts"] == [{"value": "Beast", "cards": 7}, {"value": "Spell", "cards": 3}]


@pytest.mark.parametrize(
    ("where", "cards"),
    [
        ("KIND=spell", 3),
        ("name = Salt and Pepper", 2),
        ('[name] != "Rat"', 6),
        ("cost < 1,5 or cost >= 4 and kind = Spell", 5),
        ("cost > 9", 0),
    ],
)
def test_where(deck, where, cards):
    assert stats(deck, "--where", where, "--by", "cost")["cards"] == cards


def test_poker_odds(tmp_path):
    run("new", tmp_path, "--template", "playing-cards")
    found = stats(tmp_path, "--odds", "5 with suit = Hearts")
    assert found["odds"][0]["exactly"] == str(Fraction(1287, 2_598_960))


def test_the_text(deck):
    text = run("stats", deck, "--odds", "no cards with kind = Spell", "--draw", 2).stdout
    assert text.splitlines()[-1].split() == ["in", "2", "cards", "46.67%", "7/15"]


@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=4, max_size=9),
    st.lists(
        st.tuples(
            st.sampled_from(["at least", "at most", "exactly"]),
            st.integers(0, 3),
            st.integers(0, 1),
            st.integers(0, 3),
        ),
        min_size=1,
        max_size=3,
    ),
    st.integers(1, 4),
)
def test_odds_agree_with_dealing_every_hand(rows, asked, draw):
    cards = [{"c0": first, "c1": second} for first, second in rows]
    requirements = [
        parse_requirement("{} {} with c{} <= {}".format(*each), cards) for each in asked
    ]

    def granted(hand, how, count, column, most):
        held = sum(row[column] <= most for row in hand)
        return {"at least": held >= count, "at most": held <= count, "exactly": held == count}[how]

    hands = list(combinations(rows, draw))
    good = sum(all(granted(hand, *each) for each in asked) for hand in hands)
    assert probability(cards, requirements, draw) == Fraction(good, len(hands))


def test_a_question_with_too_many_cases_is_refused():
    cards = [{"n": n} for n in range(5000)]
    requirements = [
        parse_requirement(f"exactly 100 with n < {1000 * n}", cards) for n in range(1, 5)
    ]
    with pytest.raises(QuestionError, match="too many cases"):
        probability(cards, requirements, 500)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--by", "cots"], "did you mean `cost`"),
        (["--where", "kind = Spel"], "did you mean `Spell`"),
        (["--where", "kind < 3"], "does not hold numbers"),
        (["--where", "cost = cheap"], "holds numbers"),
        (["--where", "cheap"], "a column, a sign and a value"),
        (["--odds", "two cheap ones"], "at least 2 with"),
        (["--odds", "1 with cost = 1", "--draw", 11], "cannot draw 11 from 10 cards"),
        (["--draw", 5], "--odds"),
        (["--deck", "Hand"], "there are Deck"),
    ],
)
def test_misuse(deck, arguments, words):
    result = run("stats", deck, *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr


def test_a_bad_row_is_named_and_left_out(deck):
    write(deck, {"Cards.csv": SHEET.replace("Storm,4", "Storm,four")})
    result = run("stats", deck)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "Deck: 9 cards")
    assert "row 5" in result.stderr
