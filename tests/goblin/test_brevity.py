"""Each short form draws what the long one does."""

import pytest

from cardloom.goblin import Source
from cardloom.goblin.editor.completion import Completer
from tests.goblin.scripts import NAMES, box, cards, compiled, front, generated, label, script, shape

STYLES = """
Style: Body
  size: 2
  color: red
  align: right
Style: Big
  style: Body
  size: 3
Style: Blue
  color: blue
"""
DOT = """
Template: Dot
  param x: Number, y: Number = [x] * 2
  param ink: Color = red
  Rectangle:
    box: [x], [y], 2, 2
    color: [ink]
"""


def errors(text):
    return [each for each in compiled(text).problems if each.severity == "error"]


def text_shape(**properties):
    return shape("Text", at="1, 1", text=1, **properties)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (
            shape("Rectangle", box="1, half, full - 2, full", color="red"),
            box(x=1, y=14, width=18, height=28),
        ),
        (shape("Text", at="middle, min(1, 2)", size=1, text=1), label(1, x="middle")),
        (
            shape("Line", at="1, 2", to="full, full", color="red"),
            shape("Line", x=1, y=2, to_x=20, to_y=28, color="red"),
        ),
        (box(x="0.125in", y="9pt", width="6.35 mm", height="0.635cm"), box()),
        (text_shape(style="Big"), label(1, size=3, color="red")),
        (text_shape(style="Big, Blue"), label(1, size=3, color="blue")),
        (text_shape(color="teal", style="Blue, Body"), label(1, size=2, color="teal")),
        (
            shape("Icon", at="1, 1", code='"COIN"', style="Big, pixel"),
            shape("Icon", x=1, y=1, code='"COIN"', size=3, color="red", style="pixel"),
        ),
        ("Rectangle:\n  at: 1, min(1, 2), width: 2, height: 1 +\n    1\n  color: red", box()),
        (
            'Text:\n  style: Blue, Big, text: "a, b: c", at: 1, 1',
            label('"a, b: c"', size=3, color="red"),
        ),
        ("Dot:\n  y: 1, x: 1", box()),
        ("Dot: 1", box(y=2)),
        ("Dot: 1, 1, blue", box(color="blue")),
        ("Dot: 1\n  ink: blue", box(y=2, color="blue")),
        ("Group:\n  Dot: 1, 1", "Group:\n  Dot:\n    x: 1\n    y: 1"),
    ],
)
def test_a_short_form_draws_the_same(short, long):
    assert front(script(short, top=STYLES + DOT)) == front(script(long, top=STYLES + DOT))


def test_a_length_follows_the_units_of_each_card_and_each_axis():
    text = script(box(x="[edge]", y="12.7mm"), top="let edge: 12.7mm")
    text += (
        "Card: Other\n  sheet: Rows\n  size: poker\n  x_units: 5\n  y_units: 70\n  Front: Face\n"
    )
    drawn = [deck.cards[0].front[0] for deck in generated(text).decks]
    assert [(each.x, each.y) for each in drawn] == [(4, 4), (1, 10)]


def test_words_styles_and_line_height_can_differ_from_card_to_card():
    face = shape(
        "TextBox",
        box="1, 1, 9, 9",
        text=1,
        style="if [n] > 1 then Big else Body",
        align="[side]",
        pivot="if [n] > 1 then center else left",
        line_height="[n] / 2",
    )
    rows = [{"side": "Middle", "n": "1"}, {"side": "left", "n": "2"}]
    rows += [{"side": "rihgt", "n": "1"}, {"side": "left", "n": "0"}]
    made = cards(script(face, "column side: Text\ncolumn n: Number", top=STYLES), rows)
    assert [(s.size, s.align, s.pivot, s.line_height) for c in made for s in c.front] == [
        (2, "middle", "top_left", 0.5),
        (3, "left", "center_center", 1),
    ]
    (word,), (height,) = made[2].problems, made[3].problems
    assert (word.code, word.cell.column, word.fix) == ("D001", "side", "did you mean `right`?")
    assert (height.code, height.cell.column) == ("D001", "n")


def test_cases_may_share_a_line():
    text = script(label("[n]"), card="loop: N as n", top="Enum: N\n  case A, B\n  case C")
    assert [card.front[0].text for card in cards(text)] == ["A", "B", "C"]


def test_a_style_does_not_see_the_lets_of_the_template_that_uses_it():
    face = "let n: 5\n" + text_shape(style="Sized")
    assert front(script(face, top="let n: 2\nStyle: Sized\n  size: [n]"))[0].size == 2


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("size: if [large] then tarot else poker", (70, 120)),
        ("width_mm: 2.5in\nheight_mm: 50 * 2\nlandscape: [large]", (100, 63.5)),
    ],
)
def test_a_card_takes_its_size_from_expressions(size, expected):
    assert cards(script(box(), top="let large: true", size=size))[0].grid[:2] == expected


def test_a_size_cannot_read_a_cell():
    (problem,) = errors(script(box(), "column format: Text", size="size: [format]"))
    assert "the same for every card" in problem.message


@pytest.mark.parametrize(
    ("face", "top", "code", "said"),
    [
        (text_shape(style="Bdy"), STYLES, "E002", "did you mean `Body`?"),
        (label(1, style="A"), "Style: A\n  style: B\nStyle: B\n  style: A", "E009", "A → B → A"),
        (label(1, style="A"), "Style: A\n  colour: red", "E008", "did you mean `color`?"),
        (shape("Rectangle", box="1, 2, 3", color="red"), "", "E001", "x, y, width, height"),
        (shape("Text", box="1, 2, 3, 4", size=1, text=1), "", "E001", "`at: x, y`"),
        (shape("Rectangle", box="1, 2, 3, 4", x=1, color="red"), "", "E005", "`x` is already"),
        ("Dot: 1, 2, red, 4", DOT, "E008", "3 parameters"),
        ("Dot:", DOT, "E008", "needs `x`"),
        ("Dot: 1", DOT.replace("= red", "= 3"), "E003", "needs a Color"),
        (label(1, pivot="if 1 < 2 then centre else left"), "", "E008", "`center`"),
    ],
)
def test_a_mistake_gives_one_error_with_its_cure(face, top, code, said):
    (problem,) = errors(script(face, top=top))
    assert problem.code == code
    assert said in f"{problem.message} {problem.fix}"


def test_the_new_words_are_not_reserved():
    top = "Template: Style\n  param box: Number\n" + "".join(
        f"  {line}\n" for line in box(x="[box]").splitlines()
    )
    top += "Template: at\n  Style:\n    box: 1\nEnum: mm\n  case pt"
    assert front(script("Group:\n  at:", top=top))[0].children == front(script(box()))


@pytest.mark.parametrize(
    ("before", "offered"),
    [
        ("Template: T\n  Rectangle:\n    ", {"box", "at", "style"}),
        ("Template: T\n  Text:\n    style: ", {"Body", "Big"}),
        ("Template: T\n  Text:\n    size: 8p", {"pt", "mm"}),
        ("Template: T\n  Text:\n    at: 1, 2, piv", {"pivot"}),
        ("Template: T\n  Text:\n    at: 1, ", {"half"}),
        ("Template: T\n  Text:\n    size: 2, pivot: ", {"top_left"}),
        ("Style: S\n  ", {"font", "radius", "box"}),
    ],
)
def test_completion_offers_the_short_forms(before, offered):
    _, choices = Completer([Source("deck.goblin", STYLES)], NAMES, ()).complete(before)
    assert offered <= {each.label for each in choices}
