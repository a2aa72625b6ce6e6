"""Sizes, fonts, lists, spacing, outlines, shadows and flow, from a script to the page."""

import json

import pytest

import cardloom
from cardloom.deck.runs import Run
from cardloom.sentences.tokens import tokenize, without_reminders
from tests.support import Printed, page_texts, run, script, shape, write
from tests.text.setting import COURIER, box, font_names, items, line, styled, words

RED, WHITE = (255, 0, 0), (255, 255, 255)
DOT = (Run("text", "•"),)


def text_box(text, **properties):
    frame = {"x": 5, "y": 5, "width": 50, "height": 70, "size": 4, "font": "courier"}
    return shape("TextBox", **frame | properties, text=f'"{text}"')


def dumped(folder, *shapes):
    write(folder, {"deck.goblin": script(*shapes)})
    return json.loads(run("dump", folder).stdout)["decks"][0]["cards"][0]["front"]


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("{size:150%}a{size:50%}b{/size}{/size}c", [1.5, 0.75, 1]),
        ("{size:2}a{/size}", [0.5]),
        ("{size:8mm}a{/size}{size:72pt}b{/size}", [2, 25.4 / 4]),
    ],
)
def test_a_size_is_a_share_or_a_length(tmp_path, text, sizes):
    (found,) = dumped(tmp_path, text_box(text))
    assert [each.get("size", 1) for each in found["runs"]] == pytest.approx(sizes)


@pytest.mark.parametrize(
    "text", ["{size:2}a", "a{/font}", "{sc}a", "{size:0}a{/size}", "{size:big}a{/size}"]
)
def test_a_faulty_or_lone_tag_prints_as_written_and_is_named(tmp_path, text):
    (found,) = dumped(tmp_path, text_box(text))
    assert [each["text"] for each in found["runs"]] == [text]
    (problem,) = Printed(tmp_path, text_box(text)).problems
    assert problem.code == "P010"
    assert f"`{text.strip('a').partition('}')[0]}}}`" in problem.message


def test_html_is_warned_of_at_its_own_cell(tmp_path):
    deck = script(text_box("[a] [b]"), columns=["a: Text", "b: Text"])
    rows = "a,b\nif x < 3 & y > 2,fine\nplain,<em>now</em>\n"
    write(tmp_path, {"deck.goblin": deck, "Cards.csv": rows})
    (problem,) = cardloom.load(tmp_path).build().problems
    assert (problem.code, problem.cell.source_row, problem.cell.column) == ("P010", 3, "b")
    assert "{i}" in problem.fix


def test_a_line_is_as_tall_as_its_largest_text():
    block = box(styled("a", size=2), "b\nc\n", styled("d", size=0.5), line_height=1, height=None)
    baselines = [each.y for each in items(block)]
    assert baselines == pytest.approx([1.5625, 1.5625, 2.78125, 3.390625])
    assert block.height == 3.5


def test_a_font_within_text(tmp_path):
    block = line("a", styled("b", font="courier", bold=True))
    assert font_names(block) == ["Geist-Regular", "CourierPrime-Bold"]
    (problem,) = Printed(tmp_path, text_box("{font:garamund}a{/font}")).problems
    assert (problem.code, problem.fix) == ("P003", "did you mean `garamond`?")


def test_small_capitals_are_the_fonts_own_or_else_made():
    made = items(line("Ab", font="courier", small_caps=True))
    assert [(each.words[0].text, each.size) for each in made] == [("A", 1), ("B", 0.78)]
    (own,) = items(line("ab", font="garamond", small_caps=True))
    assert own.size == 1
    assert own.words[0].glyphs != words(line("ab", font="garamond"))[0].glyphs


def test_letter_spacing_goes_between_letters_and_parts_ligatures():
    assert line("abc", font="courier", letter_spacing=0.5).width == pytest.approx(3 * COURIER + 1)
    assert len(words(line("fi", font="garamond", letter_spacing=0.1))[0].glyphs) == 2
    assert line("سلام", letter_spacing=0.5).ink == line("سلام").ink


def test_paragraph_spacing_counts_towards_the_height():
    block = box("aaaaaa bbbbbb\nc", line_height=1, paragraph_spacing=0.5, height=None)
    assert [each.y - 0.78125 for each in items(block)] == [0, 1, 2.5]
    assert box("a\nb", line_height=1, paragraph_spacing=0.5, height=2).lost_lines == 1


def test_list_items_hang_from_their_bullets():
    block = box("- aaaa bbbb\n  * c\n2. d\n-3 e", bullet="•", bullet_runs=DOT)
    assert block.lines == ("• aaaa", "bbbb", "• c", "2. d", "-3 e")
    indent = 2 * COURIER + 0.45
    assert [each.x for each in items(block)] == pytest.approx([0, indent, indent, 0, 0])
    assert sum(word.advance for word in items(block)[0].words[:2]) == pytest.approx(indent)
    assert box("- a").lines == ("- a",)


def test_a_hanging_indent_narrows_later_lines():
    block = box("aaaa bbbbb cccc ddddd", hanging_indent=1)
    assert block.lines == ("aaaa bbbbb", "cccc", "ddddd")
    assert [each.x for each in items(block)] == [0, 1, 1]


def test_a_text_box_with_an_outline_and_a_shadow_is_read_once(tmp_path):
    text = text_box("Once", size=15, color="white", stroke="red", stroke_width=1, shadow="blue")
    card = Printed(tmp_path, text)
    assert RED in [color for _, color in card.image.getcolors(1 << 20)]
    assert not card.problems
    assert page_texts(cardloom.load(tmp_path).build(paper="card", backs="none").path) == ["Once"]


def square(**properties):
    return shape("Rectangle", **{"x": 20, "y": 20, "width": 10, "height": 10} | properties)


SHADOW = {"color": "black", "shadow": "red", "shadow_opacity": 1, "shadow_x": 5, "shadow_y": 0}


def test_a_shadow_falls_the_same_way_however_its_shape_turns(tmp_path):
    card = Printed(tmp_path, square(**SHADOW, rotate=90, pivot="center"))
    assert [card.at(x, 20) for x in (13, 20, 28, 32)] == [WHITE, (0, 0, 0), RED, WHITE]


def test_a_blurred_shadow_is_half_as_dark_at_its_edge(tmp_path):
    card = Printed(tmp_path, square(**SHADOW, shadow_blur=2))
    assert [card.at(x, 25)[1] for x in (32, 35, 39)] == pytest.approx([0, 128, 255], abs=14)


def test_saving_ink_drops_shadows(tmp_path):
    write(tmp_path, {"deck.goblin": script(square(**SHADOW))})
    project = cardloom.load(tmp_path)
    assert "#ff0000" in project.build(tmp_path / "a.html").path.read_text("utf-8")
    assert "#ff0000" not in project.build(tmp_path / "b.html", ink_saver=True).path.read_text(
        "utf-8"
    )


WORDS = " ".join(["aaaa"] * 12)


@pytest.mark.parametrize("in_group", [False, True])
def test_text_flows_round_a_shape(tmp_path, in_group):
    obstacle = square(x=5, y=5, width=22, height=7, color="none", keep_clear=1)
    shapes = [text_box(WORDS), shape("Group", obstacle) if in_group else obstacle]
    lines = dumped(tmp_path, *shapes)[0]["layout"]["lines"]
    assert [each.count("aaaa") for each in lines] == [2, 2, 4, 4]
    card = Printed(tmp_path, text_box("aaaa"), *shapes[1:])
    assert card.ink()[0] == pytest.approx(28.2, abs=0.3)


def test_text_passes_over_a_gap_too_narrow_for_a_word(tmp_path):
    wall = square(x=5, y=0, width=46, height=30, color="none", keep_clear=0)
    card = Printed(tmp_path, wall, shape("Column", text_box("aaaa", height="auto"), x=0, y=0))
    assert card.ink()[1] > 30
    assert not card.problems


def test_flow_differs_from_card_to_card(tmp_path):
    cost = shape("Text", x=5, y=5, size=9, font="courier", text="[cost]", keep_clear=1)
    deck = script(cost, text_box(WORDS), columns=["cost: Text", "name: Text"])
    write(tmp_path, {"deck.goblin": deck, "Cards.csv": "cost,name\n,a\n1234,b\n"})
    cards = json.loads(run("dump", tmp_path).stdout)["decks"][0]["cards"]
    assert [card["front"][1]["layout"]["lines"][0].count("aaaa") for card in cards] == [4, 2]
    assert not cardloom.load(tmp_path).build().problems


def test_the_sentence_reader_sees_through_the_markers():
    def keys(text):
        return [token.key for token in tokenize(without_reminders(text)[0])]

    rich = "{size:9pt}{sc}Gain{/sc}{/size} 2 {icon:set#coin size=120% dy=-1pt} "
    rich += "{font:Old Oak}at on\u00adce{/font} {icon:things/wood.svg}."
    assert keys(rich) == keys("Gain 2 {COIN} at once {WOOD}.")
