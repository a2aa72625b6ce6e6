import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.deck.problems import has_errors
from tests.dvorak.reading import read


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("a {\n nmae: x }", "V002", 3, "did you mean `name`"),
        ("a {\n name x;\n}", "V001", 3, "`:` after `name`"),
        ("a { text: &quot;hi there }", "V001", 2, "`&quot;` ended the value"),
        ("a {\n name: x\n text: y }", "V001", 3, "semicolon is missing before `text` on line 4"),
        ("a {\n name:\n text: y }", "V001", 3, "semicolon"),
        ('a {\n name: "x"\n text: y }', "V001", 3, "semicolon"),
        ('a { name: "x" y }', "V001", 2, "`y` follows"),
        ('a {\n name: "x;\n}', "V001", 3, "never closed"),
        ('a {\n name: "x;\n}\nb { name: "y" }', "V001", 3, "never closed"),
        ("a {\n name: x /* y\n}", "V001", 3, "comment is never closed"),
        ("a {\n name: x;\n", "V001", 2, "`{` of `a`"),
        ("a {\n name: x;\nb { name: y }", "V001", 2, "`{` of `a`"),
        ("a {\n name: x\nb { name: y }", "V001", 2, "`{` of `a`"),
        ("a {} }", "V001", 2, "closes nothing"),
        ("a { text: ${name} }", "V001", 2, "put quotes around"),
        ("a b { name: x }", "V001", 2, "`a, b`"),
        ("a > b { name: x }", "V001", 2, "parent: a"),
        ("#a { name: x }", "V001", 2, "plain tag, `a`"),
        ("// note\na {}", "V001", 2, "/* comment */"),
        ("thing {}\na {\n parent: thnig }", "V003", 4, "did you mean `thing`"),
        ("deck {\n parent: a } a {}", "V003", 3, "root"),
        ("c { parent: b }\na {\n parent: b }\nb { parent: a }", "V005", 4, "a -> b -> a"),
        ("a { parent: a }", "V005", 2, "a -> a"),
        ("a {}\nb { parent: deck, a }", "V005", 3, "cannot be ordered"),
        ('a { text: "${x-a}"; x-a: "${text}" }', "V005", 2, "text -> x-a -> text"),
        ('@import "deck.ddd";', "V005", 2, "deck.ddd -> deck.ddd"),
        ('@import "gone.ddd";', "V007", 2, "gone.ddd"),
        *((f"a {{\n count: {n} }}", "V004", 3, f"`{n}`") for n in ("-1", "1.5", "10000", "²")),
        ("thing {\n text-colour: bleu }", "V004", 3, "did you mean `blue`"),
        ("a { text-colour: ff0000 }", "V004", 2, "`#ff0000`"),
        ('a { x-c: no; text-colour: "${x-c}" }', "V004", 2, "`no`"),
        ("a { plays-as: spell }", "V004", 2, "`thing`"),
        ("a { text: x;\n text-colour: yellow }", "V008", 3, "hard to read"),
        ("a { text: <blink>x</blink> }", "V009", 2, "blink"),
        ('a { text: "${nmae}" }', "V009", 2, "`name`"),
    ],
)
def test_a_mistake_is_one_problem_with_its_line_and_cure(text, code, line, words):
    deck, [problem] = read("deck {}\n" + text)
    assert (problem.code, problem.span.line) == (code, line)
    assert words in problem.message + problem.fix
    assert (deck is None) == (problem.severity == "error")


def test_a_missing_deck_is_reported_on_line_1():
    [problem] = read("\n\na {}")[1]
    assert (problem.code, problem.span.line) == ("V003", 1)


def test_all_mistakes_are_found_in_one_run():
    _, problems = read("deck { nmae: x }\na { count: many }\nb { parent: c }")
    assert [problem.code for problem in problems] == ["V002", "V004", "V003"]


def _chain(body, length=60):
    return "".join(f"r{n + 1} {{ parent: r{n}; {body} }}" for n in range(length))


@pytest.mark.parametrize(
    "text",
    [
        "r0 { text: x }" + _chain("text: ^^"),
        'r0 { text: "${x-none}" }' + _chain("text: ^^"),
        "r0 { text: x }" + _chain('text: "${parent.text}${parent.text}"'),
        "r0 { text: x }" + _chain('text: "${parent.text}"', 500),
        "".join(f"a{n} {{ count: 9999 }}" for n in range(9)),
        f"a {{ count: 9999; text: {'x' * 100_000} }}",
        f"a {{ text: {'<div>' * 30_000} }}",
        f"a {{ text: {'<div>' * 100} }}",
    ],
    ids=range(8),
)
def test_a_deck_that_multiplies_is_refused(text):
    assert [problem.code for problem in read("deck {}" + text)[1]] == ["V006"]


def test_imports_that_branch_are_read_once_and_endless_ones_refused():
    def files(count):
        chain = {f"{n}": f"@import {n + 1}; @import ./{n + 1};" for n in range(count)}
        return chain | {f"{count}": "deck {} a {}"}

    assert len(read("@import 0;", **files(100))[0].cards) == 1
    assert read("@import 0;", **files(300))[1][0].code == "V006"


_PIECES = [
    *'{};:,"^\\\n #a',
    "deck",
    "parent:",
    "text:",
    "count:",
    "/*",
    "*/",
    "${text}",
    "@import",
]


@given(st.lists(st.sampled_from(_PIECES), max_size=40).map("".join))
def test_any_text_gives_a_deck_or_an_error(text):
    deck, problems = read("deck {} a {" + text)
    assert (deck is None) == has_errors(problems)
