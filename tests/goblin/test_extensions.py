from textwrap import indent

import pytest

from cardloom.deck import shapes
from cardloom.deck.properties import Takes, properties
from cardloom.deck.runs import Run, Style
from tests.goblin.scripts import (
    box,
    cards,
    codes,
    compiled,
    front,
    generated,
    label,
    script,
    shape,
    shown,
)

SAMPLES = {
    Takes.BOOL: ("true", True),
    Takes.COLOR: ("navy", "#000080"),
    Takes.PAINT: ("none", None),
    Takes.TEXT: ('"COIN"', "COIN"),
    Takes.MARKUP: ('"Hi"', "Hi"),
    Takes.FONT: ('"Old Style"', "Old Style"),
    Takes.ACROSS: ("full", 20),
    Takes.DOWN: ("half", 14),
}
AUTO_BOX = shape("TextBox", width=9, height="auto", size=1, text='"Hi"')


def inside(header, body):
    return header + indent(body, "  ")


# A Miniature needs another card, which test_lookups.py gives it.
@pytest.mark.parametrize("word", [word for word in shapes.SHAPES if word != "Miniature"])
def test_every_property_of_every_shape_can_be_set(word):
    samples = {
        name: (each.words[-1],) * 2 if each.takes is Takes.WORD else SAMPLES.get(each.takes, (3, 3))
        for name, each in properties(shapes.SHAPES[word]).items()
    }
    if "points" in samples:
        samples["points"] = '"0,0 1,0 1,1"', "0,0 1,0 1,1"
    (drawn,) = front(script(shape(word, **{name: pair[0] for name, pair in samples.items()})))
    assert type(drawn) is shapes.SHAPES[word]
    assert {name: getattr(drawn, name) for name in samples} == {
        name: pair[1] for name, pair in samples.items()
    }


def test_none_stands_only_for_paint():
    assert front(script(box(color="if [row] > 1 then red else none")))[0].color is None
    assert codes(script(box(gradient_to="none"))) == [("E002", 8)]
    assert codes(script(box(color="mix(none, red, 1)"))) == [("E002", 7)]


def test_a_column_holds_nodes_and_its_children_need_no_place_even_through_a_call():
    body = "gap: [space]\nlet space: 2\nRepeat: 2 as i\n  note:\nIf: [row] > 1\n  note:\n"
    face = inside(shape("Column", x=1, y=1), body + shape("Icon", size=1, code='"COIN"', y=3))
    (column,) = front(script(face, top=inside("Template: note\n", AUTO_BOX)))
    assert column.gap == 2
    assert [(child.kind, child.x, child.y) for child in column.children] == [
        ("text_box", 0, 0),
        ("text_box", 0, 0),
        ("icon", 0, 3),
    ]
    assert column.children[0].height is None


def test_outside_a_row_a_shape_needs_its_place_and_height():
    assert codes(script(AUTO_BOX)) == [("E008", 2), ("E007", 4)]
    in_group = inside(shape("Row", x=1, y=1), inside("Group:\n", AUTO_BOX))
    assert [code for code, _ in codes(script(in_group))] == ["E008", "E007"]


def test_a_container_follows_its_children_from_card_to_card():
    made = cards(script(inside("Group:\n", label("[row]"))), [{}, {}])
    assert [card.front[0].children[0].text for card in made] == ["1", "2"]


def test_a_users_words_win():
    top = "Enum: Answer\n  case true\n  case none\n"
    top += "".join(
        inside(f"Template: {name}\n", label(f'"{name}"')) for name in ("Group", "If", "Else")
    )
    text = script("Group:\nIf:\nElse:\nlet min: true\n" + label("[min]") + label("none"), top=top)
    assert [each.text for each in front(text)] == ["Group", "If", "Else", "true", "none"]
    assert compiled(text).extensions == ()


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (
            "{b}a{i}b{/i}{/b}c",
            [("a", Style(bold=True)), ("b", Style(None, True, True)), ("c", Style())],
        ),
        (
            "{color:red}{u}{s}a{/s}{/u}{/color}",
            [("a", Style("#ff0000", underline=True, strike=True))],
        ),
        ("{sup}a{sub}b{/sub}{/sup}", [("a", Style(script="sup")), ("b", Style(script="sub"))]),
        ("{b}a{/i} {icon:nope}", [("{b}a{/i} {icon:nope}", Style())]),
        ("{b}a{b}b{/b}", [("{b}a", Style()), ("b", Style(bold=True))]),
        ("{{b}a{/b}", [("{b}a{/b}", Style())]),
    ],
)
def test_style_markers_work_only_in_pairs(text, runs):
    assert front(script(label(f'"{text}"')))[0].runs == tuple(Run("text", *run) for run in runs)


def test_named_icons_and_assets():
    (text,) = front(script(label('"{icon:broadsword}{asset:old map}"')))
    assert text.runs == (Run("icon", "icon:broadsword"), Run("asset", "old map"))
    assert codes(script(shape("Icon", x=1, y=1, size=1, code='"icon:nope"'))) == [("W004", 6)]


def test_a_font_may_come_from_a_cell_or_a_choice():
    face = label(1, font="[face]") + label(1, font="if [row] == 1 then geist_bold else courier")
    made = cards(script(face, "column face: Text"), [{"face": "Lora"}, {}])
    assert [[each.font for each in card.front] for card in made] == [
        ["Lora", "geist_bold"],
        ["geist", "courier"],
    ]


def test_bool_and_color_columns():
    face = box(color="if [rare] == true then [ink] else white")
    rows = [{"rare": rare, "ink": " Gold "} for rare in ("YES", "x", "", "0", "maybe")]
    made = cards(script(face, "column rare: Bool\ncolumn ink: Color"), [*rows, {"rare": "1"}])
    assert [card.error or card.front[0].color for card in made] == [
        *["#ffd700"] * 2,
        *["#ffffff"] * 2,
        ("D001",),
        ("D003",),
    ]
    assert made[0].cells == {"rare": True, "ink": "#ffd700"}


def test_defaults_fill_empty_cells_only():
    columns = 'column cost: Number = -1\ncolumn kind: Text = "Spell"\ncolumn on: Bool = true'
    made = cards(script("", columns), [{"kind": " "}, {"cost": "2", "kind": "Ally", "on": "n"}])
    assert [card.cells for card in made] == [
        {"cost": -1, "kind": "Spell", "on": True},
        {"cost": 2, "kind": "Ally", "on": False},
    ]
    assert made[0].data["cost"] == ""


@pytest.mark.parametrize(("default", "code"), [("[row]", "E008"), ('"1"', "E003"), ("1/0", "E008")])
def test_a_default_is_a_fixed_value_of_the_columns_type(default, code):
    assert codes(script("", f"column cost: Number = {default}")) == [(code, 4)]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("min(3, 1, 2) + max(4, 5) * abs(-10)", "51"),
        ("round(2.5) * 10 + round(-0.5) + round(0.49999999999999994)", "29"),
        ("floor(-1.5) * ceil(1.2) * sqrt(9)", "-12"),
        ("sin(30) + cos(90) + sin(180) + cos(720)", "1.5"),
        ('len("né😀") + len(100)', "6"),
        ('replace(upper("a-b"), "-", lower("X"))', "AxB"),
        ('replace("ab", "", "x")', "ab"),
        ('if contains("Flying", "ly") and not contains("a", "A") then 1 else 0', "1"),
        ('if empty([cost]) and empty(" ") and not empty([row]) then 1 else [cost]', "1"),
    ],
)
def test_functions(value, text):
    assert shown(value, "column cost: Number") == text


def test_mix_and_a_function_with_no_result():
    assert front(script(box(color="mix(black, white, 0.5)")))[0].color == "#808080"
    assert cards(script(label("sqrt(-1)")))[0].error == ("D008",)


def test_empty_sees_a_cell_through_an_argument():
    top = inside("Template: Cost\n", "param n: Number\n" + label("if empty([n]) then 9 else [n]"))
    made = cards(script("Cost:\n  n: [cost]", "column cost: Number", top=top), [{}, {"cost": "1"}])
    assert [card.front[0].text for card in made] == ["9", "1"]


def test_split_runs_over_trimmed_pieces_and_only_in_repeat():
    text = script(
        inside('Repeat: split([tags], ",") as tag\n', label("[tag]")), "column tags: Text"
    )
    drawn = front(text, {"tags": "Flying, Swift,,"})
    assert [(each.text, each.origin.columns) for each in drawn] == [
        ("Flying", ("tags",)),
        ("Swift", ("tags",)),
    ]
    assert front(text, {"tags": ""}) == ()
    assert codes(script(label('split("a", ",")'))) == [("E003", 6)]


def test_new_sizes_and_landscape():
    text = script(size="size: trading\nlandscape: true")
    assert generated(text).decks[0].grid == (88, 63, 20, 20 * 63 / 88)


def test_includes_share_declarations_once_and_do_not_warn_of_the_unused():
    files = {
        "a.goblin": 'Include: "b.goblin"\n' + inside("Template: Spare\n", AUTO_BOX),
        "b.goblin": "let idle: 1\n" + inside("Template: Frame\n", box()),
    }
    text = script("Frame:", top='Include: "a.goblin"\nInclude: "b.goblin"')
    assert codes(text, files) == []
    assert front(text, files=files)[0].origin.span[:2] == ("b.goblin", 3)


def test_a_missing_include_is_the_only_error():
    assert codes('Include: "gone.goblin"\n' + script("Frame:\n" + label("[x]"))) == [("F001", 1)]


def test_includes_cannot_form_a_cycle():
    files = {"a": 'Include: "b"', "b": '\nInclude: "a"'}
    (problem,) = compiled('Include: "a"', files).problems
    assert (problem.code, problem.span[:2]) == ("E009", ("b", 2))


def test_each_extension_is_listed_once_at_its_first_place():
    face = (
        box(radius=1, color="none") + box(radius="abs(1)") + label('"{b}a{/b}"', font="geist_bold")
    )
    result = compiled(script(face, "column on: Bool", size="size: euro"))
    assert [(what, span.line) for what, span in result.extensions] == [
        ("the colour `none`", 7),
        ("the property `radius`", 8),
        ("the function `abs`", 15),
        ("the marker `{b}`", 20),
        ("`font: geist_bold`", 21),
        ("a `Bool` column", 23),
        ("the size `euro`", 26),
    ]
