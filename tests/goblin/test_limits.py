"""Scripts that ask for too much get a code; large ones within the limits work."""

import sys
from textwrap import indent

import pytest

from cardloom.goblin import Source, compile_script
from cardloom.goblin.generate import decks
from cardloom.goblin.syntax import includes
from tests.goblin.scripts import NAMES, box, cards, codes, generated, label, script, shape, shown


def chain(first, step, length):
    return [f"let v0: {first}", *(f"let v{n + 1}: {step.format(f'[v{n}]')}" for n in range(length))]


def nested(header, depth, innermost):
    lines = "".join(" " * level + header + "\n" for level in range(depth))
    return lines + indent(innermost, " " * depth)


def fan(depth):
    return "".join(f"Template: T{n}\n  T{n + 1}:\n  T{n + 1}:\n" for n in range(depth))


def test_deep_scripts_within_the_limits_run_and_leave_python_as_it_was():
    limit = sys.getrecursionlimit()
    assert shown("(" * 480 + "[row]" + " + 1)" * 480) == "481"
    assert shown("[v1500]", top="\n".join(reversed(chain("[row]", "{} + 1", 1500)))) == "1501"
    assert cards(script(nested("If: [row] > 0", 480, label(7))))[0].front[0].text == "7"
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("face", "top", "code"),
    [
        (label("(" * 5000 + "1" + ")" * 5000), "", "E001"),
        (label("-" * 5000 + "1"), "", "E001"),
        (label("if true then 1 else " * 2000 + "1"), "", "E001"),
        (label("[row]" + " + 1" * 6000), "", "E010"),
        (nested("If: true", 600, box()), "", "E001"),
        (nested("Group:", 40, box()), "", "E010"),
        (label("[v2500]"), "\n".join(chain("[row]", "{} + 1", 2500)), "E010"),
        (label("[v2500]"), "\n".join(reversed(chain("[row]", "{} + 1", 2500))), "E010"),
        ("T0:", fan(60) + "Template: T60", "E010"),
        ("T0:", fan(1500) + "Template: T1500", "E010"),
    ],
    ids=range(10),
)
def test_too_deep_or_too_wide(face, top, code):
    assert {found for found, _ in codes(script(face, top=top))} == {code}


def test_a_fan_of_calls_that_no_card_reaches_is_only_unused():
    assert {code for code, _ in codes(script(top=fan(60) + "Template: T60"))} == {"W002"}


def test_a_let_is_evaluated_once_however_often_it_is_read():
    assert shown("[v200]", top="\n".join(chain("[row]", "({0} + {0}) / 2", 200))) == "1"


@pytest.mark.parametrize("step", ['"{0}{0}"', 'replace({0}, "a", {0})'])
@pytest.mark.parametrize("first", ['"aa"', '"aa[row]"'])
def test_text_cannot_grow_without_end(first, step):
    text = script(label("[v60]"), top="\n".join(chain(first, step, 60)))
    assert cards(text)[0].error == ("D010",)


def test_aliases_cannot_grow_text_without_end():
    text = script(label("[t]"), "column t: Text", top=f'let a: "{"x" * 50_000}"')
    assert cards(text, [{"t": "{alias:a}" * 50_000}])[0].error == ("D010",)


def test_huge_counts_stop_at_the_limit():
    result = generated(script(card="count: " + "9" * 300), max_cards=50)
    assert (len(result.decks[0].cards), result.problems[0].code) == (50, "D007")
    assert cards(script("Repeat: " + "9" * 300 + " as i"))[0].error == ("D004",)


def test_endless_loops_that_make_no_cards_stop(monkeypatch):
    monkeypatch.setattr(decks, "MAX_EMPTY_GROUPS", 100)
    loops = "".join(f"loop: Bit as b{n}\n" for n in range(60))
    result = generated(script(card=loops + "count: 0", top="Enum: Bit\n  case A\n  case B"))
    assert [problem.code for problem in result.problems] == ["D007"]


def test_checking_stops_when_calls_multiply_the_work(monkeypatch):
    monkeypatch.setattr("cardloom.goblin.check.expressions.MAX_CHECK_STEPS", 500)
    top = "Template: Sum\n  param n: Number\n" + indent(label(" + ".join(["[n]"] * 20)), "  ")
    assert [code for code, _ in codes(script("Sum:\n  n: [row]\n" * 50, top=top))] == ["E010"]


SUM = " + ".join(["[i] * [card]"] * 100)
QR = shape("Qr", x=1, y=1, size=9, data='"[card] [i] ' + "x" * 500 + '"')


@pytest.mark.parametrize(
    "body",
    [
        box(x="[i] + [card] / 1000"),
        f"If: {SUM} < 0\n" + indent(box(), "  "),
        f"let far: {SUM}\n" + box(x="0 * [far]"),
        label('"[card] [i] ' + "x" * 5000 + '"'),
        QR,
    ],
    ids=["shapes", "conditions", "lets", "text", "qr"],
)
def test_repeats_times_cards_run_out_of_work(monkeypatch, body):
    monkeypatch.setattr("cardloom.goblin.eval.runtime.MAX_STEPS_PER_CARD", 100)
    text = script("Repeat: 10 as i\n" + indent(body, "  "))
    spoilt = [card for card in cards(text, [{}] * 200) if card.error]
    assert spoilt[-1].deck_card == 200
    assert "raise `cards_per_deck`" in spoilt[0].problems[0].fix
    raised = generated(text, [{}] * spoilt[0].deck_card, max_cards=100_000)
    assert not any(card.error for card in raised.decks[0].cards)


def test_many_decks_are_refused_past_the_project_s_limit(monkeypatch):
    monkeypatch.setattr(decks, "MAX_PROJECT_CARDS", 25)
    text = script(card="count: 10")
    block = text[text.index("Card: Deck") :]
    within = generated(text + block.replace("Deck", "D0").replace("10", "15"))
    assert ([len(deck.cards) for deck in within.decks], within.problems) == ([10, 15], ())
    result = generated(text + "".join(block.replace("Deck", f"D{n}") for n in range(9)))
    assert result.decks == ()
    assert [(problem.code, problem.deck) for problem in result.problems] == [("D007", "D1")]


def test_markers_count_at_each_call(monkeypatch):
    monkeypatch.setattr("cardloom.goblin.check.expressions.MAX_CHECK_STEPS", 500)
    top = "Template: Coins\n  param n: Number\n" + indent(label(f'"{"{COIN}" * 99}"'), "  ")
    assert codes(script("Coins: [row]\n", top=top)) == []
    assert [code for code, _ in codes(script("Coins: [row]\n" * 9, top=top))] == ["E010"]


def test_a_file_is_read_once_however_often_it_is_included():
    asked = []

    def include(path, _):
        asked.append(path)
        return Source("a.goblin", "let a: 1")

    text = script(top='Include: "a.goblin"\nInclude: "./a.goblin"\n' * 300)
    assert compile_script(Source("deck.goblin", text), NAMES, include).problems == ()
    assert asked == ["a.goblin"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_INCLUDES", 2), ("MAX_INCLUDED_TEXT", 20)])
def test_includes_stop_at_their_limits(monkeypatch, limit, value):
    monkeypatch.setattr(includes, limit, value)
    files = {name: f"let {name}: 100" for name in "abcd"}
    lines = [f'Include: "{name}"\n' for name in files]
    assert codes("".join(lines[:2]) + script(), files) == []
    assert codes("".join(lines) + script(), files) == [("E010", 3)]
