"""Each print check, where it must fire and where it must not."""

from textwrap import indent

import pytest

import cardloom
from benchmarks.make_deck import write_project
from tests.support import page_texts, run, script, shape, stripes, write

LONG = "word " * 60
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90">{}</svg>'
HTML = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Owl</p></foreignObject>'
FLOWED = "<flowRoot><flowPara>Owl</flowPara></flowRoot>"
FILES = {
    "assets/flowed.svg": SVG.format(f"<g>{FLOWED}</g>"),
    "assets/html.svg": SVG.format(HTML),
    "assets/hanzi.svg": SVG.format('<text y="20">a <tspan>龍</tspan></text>'),
    "assets/lettered.svg": SVG.format(
        f'<switch>{HTML}<text y="20">Owl Жук ★</text></switch>'
        f'<g style="display: none">{FLOWED}</g><flowRoot><flowPara/></flowRoot>'
    ),
    "assets/sharp.png": stripes("red", size=(400, 400)),
    "assets/blurred.png": stripes("red", size=(100, 100)),
    "assets/broken.png": b"not a picture",
}


def text(words="Hello", **properties):
    return shape("Text", **{"x": 10, "y": 10, "size": 5, "text": f'"{words}"'} | properties)


def text_box(words, **properties):
    box = {"x": 5, "y": 5, "width": 50, "height": 20, "size": 4, "text": f'"{words}"'}
    return shape("TextBox", **box | properties)


def image(name, **properties):
    return shape(
        "Image", **{"x": 5, "y": 5, "width": 40, "height": 40, "src": f'"{name}"'} | properties
    )


def panel(color, kind="Rectangle", **properties):
    return shape(kind, **{"x": 0, "y": 0, "width": 40, "height": 25, "color": color} | properties)


FIRES = {
    "clipped": ("P001", [text_box(LONG)]),
    "clipped after shrinking": ("P001", [text_box(LONG * 3, overflow="shrink")]),
    "box too low for a line": ("P001", [text_box("a", height=1)]),
    "off the card": ("P001", [text("A very long title indeed, and more")]),
    "off the card in a group": ("P001", [shape("Group", text(), x=45)]),
    "overprint": ("P002", [text(), text("World", x=15)]),
    "overprint when turned": ("P002", [text(), text("World", x=18, y=5, rotate=90)]),
    "too busy to check": ("P002", ["Repeat: 450 as i\n" + indent(text("a"), "  ")]),
    "hidden": ("P002", [text(), panel("navy")]),
    "under a gem": ("P002", [text(), panel("red", "Ellipse", x=17, y=7, width=11, height=11)]),
    "no glyph": ("P003", [text("\U0010fffc")]),
    "no font": ("P003", [text(font='"No Such Family"')]),
    "flowed text in an SVG": ("P003", [image("asset:flowed")]),
    "HTML in an SVG": ("P003", [image("asset:html")]),
    "no glyph for an SVG": ("P003", [image("asset:hanzi")]),
    "faint inside a border": ("P007", [panel("navy", stroke="white", stroke_width=2), text()]),
    "no asset": ("P004", [image("asset:absent")]),
    "unreadable": ("P004", [image("asset:broken")]),
    "bare file name": ("P004", [image("sharp.png")]),
    "inline": ("P004", [text("{asset:broken}")]),
    "inline, with a space in its name": ("P004", [text("Pay {asset:gold coin}")]),
    "inline, with no name": ("P004", [text("{asset:}")]),
    "unknown game icon": ("P004", [text("{icon:swrod}")]),
    "cut word": ("P008", [text_box("Donaudampfschifffahrtsgesellschaft")]),
    "few pixels": ("P005", [image("asset:blurred")]),
    "enlarged by a group": ("P005", [shape("Group", image("asset:sharp"), scale=1.4)]),
    "tiny": ("P007", [text(size=1.5)]),
    "faint on the card": ("P007", [text(color="yellow")]),
    "faint on a panel": ("P007", [panel("navy"), text()]),
    "faint on an ellipse": ("P007", [panel("navy", "Ellipse"), text()]),
    "faint marker": ("P007", [text("a {color:ivory}b{/color}")]),
    "faint by opacity": ("P007", [text(opacity=0.2)]),
}
QUIET = {
    "fits": [text_box("A few words")],
    "shrinks to fit": [text_box("word " * 24, overflow="shrink")],
    "max_width": [text("A very long title indeed, and more", max_width=45)],
    "stacked lines": [text("Apply"), text("Hello", y=15)],
    "boxes overlap, words do not": [text_box("Top", height=70), text(y=40)],
    "shadow": [panel("navy"), text(x=10.3, y=10.3), text(color="white")],
    "turned side by side": [text(x=20, y=20, rotate=45), text("World", x=15, y=25, rotate=45)],
    "covered up": [text(), panel("white"), text("World")],
    "struck out": [text(), panel("red", y=12, height=0.6)],
    "under a tint": [text(), panel("red", opacity=0.3)],
    "inside a frame": [text(), panel("none", stroke="red")],
    "fallback font": [text("Привет ★ שלום")],
    "sharp": [image("asset:sharp")],
    "small enough": [image("asset:blurred", width=10, height=10)],
    "escaped markers": [text("{{asset:a b} {{icon:x}", size=3)],
    "no picture asked for": [image("")],
    "5 pt": [text(size=1.77)],
    "light on dark": [panel("navy"), text(color="white")],
    "text that an SVG can show": [image("asset:lettered")],
    "on a border": [panel("none", stroke="black", stroke_width=36), text(color="white")],
    "on a filled border": [panel("white", stroke="black", stroke_width=36), text(color="white")],
    "on a border's outer half": [
        panel("white", height=9, stroke="black", stroke_width=16),
        text(color="white"),
    ],
    "on a picture": [image("asset:sharp"), text(color="white")],
    "on a gradient": [panel("navy", gradient_to="white"), text()],
    "outlined": [text(color="white", stroke="black")],
    "near the edge without bleed": [text(x=0.5)],
}


def found(folder, shapes, **options):
    write(folder, {"deck.goblin": script(*shapes), **FILES})
    return [each for each in cardloom.load(folder).check(**options) if each.code != "W005"]


@pytest.mark.parametrize("case", FIRES)
def test_fires(tmp_path, case):
    code, shapes = FIRES[case]
    assert [problem.code for problem in found(tmp_path, shapes)] == [code]


@pytest.mark.parametrize("case", QUIET)
def test_stays_quiet(tmp_path, case):
    assert found(tmp_path, QUIET[case]) == []


@pytest.mark.parametrize(
    "near_edge", [text("|", x=0.4), shape("Icon", x=1, y=30, size=5, code='"D6"')]
)
def test_safe_zone_says_how_far(tmp_path, near_edge):
    (problem,) = found(tmp_path, [near_edge, text()], bleed=3)
    assert problem.code == "P006"
    assert float(problem.message.split(" is ")[1].split()[0]) == pytest.approx(2, abs=0.3)
    assert problem.message.endswith("at the left")


def test_safe_zone_warns_once_for_a_shape(tmp_path):
    both_sides = shape("Icon", x="1 + [n] * 56", y=30, size=5, code='"D6"')
    (problem,) = found(tmp_path, ["Repeat: 2 as n\n" + indent(both_sides, "  ")], bleed=3)
    assert problem.code == "P006"


@pytest.mark.parametrize(("x", "size", "codes"), [(1, 8, ["P006"]), (0, 8, []), (1, 40, [])])
def test_safe_zone_minds_a_picture_that_is_used_as_an_icon(tmp_path, x, size, codes):
    picture = image("asset:sharp", x=x, width=size, height=size)
    assert [problem.code for problem in found(tmp_path, [picture], bleed=3)] == codes


def test_an_unknown_icon_is_not_also_out_of_place(tmp_path):
    icon = shape("Icon", x=50, y=30, size=5, code='"NO_SUCH_ICON_[row]"')
    assert [problem.code for problem in found(tmp_path, [icon], bleed=3)] == ["D005"]


def deck_with_a_long_card(folder, settings=""):
    rules = shape("TextBox", x=5, y=5, width=50, height=11, size=4, text="[rules]")
    rows = ["Short."] * 120
    rows[85] = '"one\ntwo\nthree\nfour"'
    files = {
        "deck.goblin": script(
            rules.replace("TextBox:", 'TextBox: "Rules"'),
            text(y=50, size=1),
            columns=["rules: Text"],
        ),
        "Cards.csv": "\n".join(["rules", *rows]),
        "cardloom.toml": settings,
    }
    return write(folder, files)


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_warning_names_the_cell_the_shape_and_the_card(tmp_path, command):
    result = run(command, deck_with_a_long_card(tmp_path))
    assert result.exit_code == 0
    assert 'Cards.csv row 87, rules: 2 lines do not fit in TextBox "Rules"' in result.stderr
    assert "Deck card 86" in result.stderr


def test_a_shared_warning_is_given_once_with_its_count(tmp_path):
    problems = cardloom.load(deck_with_a_long_card(tmp_path)).check()
    assert sorted((each.code, each.cards) for each in problems) == [("P001", 1), ("P007", 120)]


def test_copies_of_a_card_count_as_one(tmp_path):
    deck = script(text(size=1)).replace("  Front:", "  count: 3\n  Front:")
    project = cardloom.load(write(tmp_path, {"deck.goblin": deck}))
    assert (len(project.cards), [each.cards for each in project.check()]) == (3, [1])


def test_a_code_can_be_switched_off(tmp_path):
    problems = cardloom.load(deck_with_a_long_card(tmp_path, 'ignore = ["P007"]')).check()
    assert [each.code for each in problems] == ["P001"]


def test_the_reference_deck_gives_no_alarm(tmp_path):
    write_project(tmp_path, 500, seed=1, bundle=False)
    project = cardloom.load(tmp_path)
    assert (len(project.cards), project.check()) == (500, ())


def test_a_vast_overflow_is_not_counted_to_its_end(tmp_path):
    problem, cut_word = found(tmp_path, [text_box("abcdefg" * 1000)])
    assert cut_word.code == "P008"
    assert problem.message.startswith("at least 100 lines do not fit")


def test_missing_inline_art_from_a_cell_gets_the_nearest_name_and_is_not_printed_raw(tmp_path):
    files = {
        "deck.goblin": script(text("[name]"), columns=["name: Text"]),
        "Cards.csv": "name\nPay {asset:Witch’s Hat} now\n",
        "assets/Witch's Hat.png": stripes("purple"),
    }
    built = cardloom.load(write(tmp_path, files)).build(backs="none")
    (problem,) = built.problems
    assert (problem.code, problem.cell.column) == ("P004", "name")
    assert "did you mean `Witch's Hat`?" in problem.fix
    assert page_texts(built.path)[0].split() == ["Pay", "now"]
