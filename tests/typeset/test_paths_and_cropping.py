"""Paths, groups that clip, and an Image's zoom, trim and fallback."""

import pytest
from PIL import Image

import cardloom
from tests.support import Printed, picture, run, script, shape, stripes, write

RED, BLUE, LIME, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
FLAG = {"assets/flag.png": stripes("red", "lime", "blue", size=(2700, 900))}


def near(*numbers):
    return pytest.approx(numbers, abs=0.21)


def image(src="flag", **properties):
    return shape("Image", x=10, y=10, width=30, src=f'"asset:{src}"', **{"height": 10} | properties)


def path(points, **properties):
    return shape("Path", color="red", points=f'"{points}"', **properties)


@pytest.mark.parametrize(
    ("drawn", "ink"),
    [
        (path("5,5 25,5 25,15 5,15", x=10), (15, 5, 35, 15)),
        (path("m5 5h20v10h-20z"), (5, 5, 25, 15)),
        (path("M100 100a50 50 0 0 0 100 0z", x=10, y=10, width=20), (10, 10, 30, 20)),
        (path("M100 100a50 50 0 0 0 100 0z", width=20, height=30), (0, 0, 20, 30)),
    ],
)
def test_a_path(tmp_path, drawn, ink):
    assert Printed(tmp_path, drawn).ink() == near(*ink)


def test_an_open_path_is_not_closed(tmp_path):
    card = Printed(tmp_path, shape("Path", stroke="red", stroke_width=1, points='"M10 10H30V30"'))
    assert [card.at(20, 10), card.at(20, 20)] == [RED, WHITE]


@pytest.mark.parametrize(
    "points", ["0,0 1,1", "0,0 1,1 2,2 3", "0,0 1,x 2,2", "M0 0 L", "M1e9 0L0 0"]
)
def test_bad_points_are_refused_in_the_script_and_in_a_cell(tmp_path, points):
    write(tmp_path, {"deck.goblin": script(path(points))})
    assert "E008" in run("check", tmp_path).output
    deck = script(path("[edge]"), columns=["edge: Text"])
    write(tmp_path, {"deck.goblin": deck, "Cards.csv": f'edge\n"0,0 9,0 9,9"\n"{points}"\n'})
    assert [card.error for card in cardloom.load(tmp_path).cards] == [(), ("D015",)]


def test_text_on_a_path_is_checked_for_contrast(tmp_path):
    words = shape("Text", x=10, y=10, size=5, color="crimson", text='"Hi"')
    (problem,) = Printed(tmp_path, path("0,0 50,0 0,50"), words).problems
    assert problem.code == "P007"


def test_a_template_named_path_wins(tmp_path):
    own = "Template: Path\n" + "\n".join("  " + each for each in image().splitlines()) + "\n"
    write(tmp_path, {"deck.goblin": script("Path:") + "\n" + own, **FLAG})
    assert [each.kind for each in cardloom.load(tmp_path).cards[0].front] == ["image"]


FLOOD = shape("Rectangle", x=-20, y=-20, width=200, height=200, color="red")


def test_a_group_clips_to_its_first_child_and_keeps_its_outline(tmp_path):
    window = shape("Ellipse", x=0, y=0, width=20, height=20, stroke="blue", stroke_width=2)
    card = Printed(tmp_path, shape("Group", window, FLOOD, x=10, y=10, clip="true"), bleed=3)
    assert [card.at(20, 20), card.at(20, 10.5), card.at(11, 11)] == [RED, BLUE, WHITE]
    assert not card.problems


def test_a_clip_at_the_edge_reaches_into_the_bleed(tmp_path):
    window = shape("Rectangle", x=0, y=0, width="full", height=20, color="none")
    card = Printed(tmp_path, shape("Group", window, FLOOD, clip="true"), bleed=3)
    assert card.ink() == near(-3, -3, 63, 20)


def test_clipped_text_is_warned_of(tmp_path):
    window = shape("Rectangle", x=5, y=5, width=10, height=20, color="none")
    words = shape("Text", x=6, y=6, size=6, text='"A long title"')
    (problem,) = Printed(tmp_path, shape("Group", window, words, clip="true")).problems
    assert (problem.code, "clip" in problem.message) == ("P001", True)


@pytest.mark.parametrize(("focus", "color"), [(0, RED), (0.5, LIME), (1, BLUE)])
def test_zoom_closes_in_on_the_focus(tmp_path, focus, color):
    card = Printed(tmp_path, image(zoom=3, focus_x=focus), files=FLAG)
    assert [card.at(11, 15), card.at(39, 15)] == [color, color]
    assert card.ink() == near(10, 10, 40, 20)


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), (250, 240, 230, 255)])
def test_trim_cuts_off_the_margins(tmp_path, ground):
    art = Image.new("RGBA", (900, 900), ground)
    art.paste("red", (100, 500, 700, 700))
    card = Printed(
        tmp_path, image("a", trim="true", height="auto"), files={"assets/a.png": picture(art)}
    )
    assert (card.ink(), card.at(8, 15)) == (near(10, 10, 40, 20), WHITE)


@pytest.mark.parametrize(("src", "codes"), [("", []), ("[deck]", ["P004"])])
def test_a_fallback_stands_in(tmp_path, src, codes):
    card = Printed(tmp_path, image(src, fallback='"asset:flag"'), files=FLAG)
    assert card.at(11, 15) == RED
    assert [each.code for each in card.problems if each.code != "W005"] == codes


def test_trim_of_text(tmp_path):
    words = shape("Text", x=5, y=5, size=5, text='trim("  a b \\n")')
    write(tmp_path, {"deck.goblin": script(words)})
    assert cardloom.load(tmp_path).cards[0].front[0].text == "a b"
