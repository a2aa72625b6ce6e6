"""The tuck box: its net folded in three dimensions, and its pages."""

from itertools import combinations

import numpy as np
import pytest

import cardloom
from cardloom.export.box.net import BoxSize, net_in_two, whole_net
from cardloom.project.files.templates import template_files
from cardloom.typeset.path_ops import area, contours, difference, intersection, union
from tests.support import page_images, page_texts, run, script, shape, write

SIZES = [
    (66, 91.4, 20.3),
    (66, 91.4, 6),
    (46.5, 66, 70),
    (91.4, 66, 15),
    (20, 20, 8),
    (72, 122, 40),
]
RIGHT, DOWN, INWARD = np.eye(3)
"""As the front is seen: the net lies in z = 0, and folds away from the reader."""


def folded(net):
    """For each panel, the 4 x 4 transform from the flat net to the folded box."""
    places = {}
    for panel in net.panels:
        if not panel.parent:
            places[panel.name] = np.eye(4)
            continue
        start, end = (np.array([*point, 0.0]) for point in panel.hinge)
        along = (end - start) / np.linalg.norm(end - start)
        out = np.cross(INWARD, along)
        out *= np.sign(out @ (np.array([*np.mean(contours(panel.outline)[0], axis=0), 0]) - start))
        turn = np.outer(along, along) + np.outer(INWARD, out) - np.outer(out, INWARD)
        fold = np.eye(4)
        fold[:3, :3], fold[:3, 3] = turn, start - turn @ start
        places[panel.name] = places[panel.parent] @ fold
    return places


def moved(places, net, name, onto):
    """The part turned and shifted as one, so that the panel's top left is at `onto`'s origin."""
    [box] = [panel.box for panel in net.panels if panel.name == name]
    shift = np.eye(4)
    shift[:2, 3] = -box.x, -box.y
    whole = onto @ shift @ np.linalg.inv(places[name])
    return {panel: (panel, whole @ places[panel.name]) for panel in net.panels}.values()


def assembled(size, in_two):
    """Each panel with its place, with the front from (0, 0, 0) to (width, height, 0)."""
    if not in_two:
        net = whole_net(size)
        return {p.name: (p, m) for p, m in moved(folded(net), net, "front", np.eye(4))}
    one, other = net_in_two(size)
    behind = np.diag([-1.0, 1, -1, 1])
    behind[:3, 3] = size.width, 0, size.depth
    parts = [
        *moved(folded(one), one, "front", np.eye(4)),
        *moved(folded(other), other, "back", behind),
    ]
    return {panel.name: (panel, matrix) for panel, matrix in parts}


def extent(panel, matrix):
    points = np.array([matrix @ [x, y, 0, 1] for x, y in contours(panel.outline)[0]])[:, :3]
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("in_two", [False, True])
@pytest.mark.parametrize("size", SIZES)
def test_the_net_folds_into_a_closed_box(size, in_two):
    w, h, d = size
    box = assembled(BoxSize(*size), in_two)
    faces = {
        "front": ((0, 0, 0), (w, h, 0)),
        "back": ((0, 0, d), (w, h, d)),
        "left": ((0, 0, 0), (0, h, d)),
        "right": ((w, 0, 0), (w, h, d)),
        "lid": ((0, 0, 0), (w, 0, d)),
        "bottom": ((0, h, 0), (w, h, d)),
    }
    under = {"tongue": "front", "back seam": "left", "front seam": "right", "bottom seam": "bottom"}
    for name, (panel, matrix) in box.items():
        low, high = extent(panel, matrix)
        if name in faces:
            assert np.allclose((low, high), faces[name]), name
            centre = (low + high) / 2
            assert (matrix[:3, :3] @ -INWARD) @ (centre - np.array(size) / 2) > 0, "printed outside"
        else:
            face = faces[under.get(name) or ("lid" if "top" in name else "bottom")]
            assert all(low > np.array(face[0]) - 1e-6), name
            assert all(high < np.array(face[1]) + 1e-6), name
    assert faces.keys() <= box.keys()
    for end in ("top", "bottom"):
        assert extent(*box[f"left {end} flap"])[1][0] < extent(*box[f"right {end} flap"])[0][0]


@pytest.mark.parametrize("in_two", [False, True])
def test_every_panel_is_the_right_way_up(in_two):
    box = assembled(BoxSize(*SIZES[0]), in_two)
    # Front and back stand upright; the rest read as the box is tipped from the front to show them.
    ups = {"front": -DOWN, "back": -DOWN, "lid": INWARD}
    ups |= dict.fromkeys(["bottom", "left", "right"], -INWARD)
    for name, up in ups.items():
        panel, matrix = box[name]
        art = panel.art_to_net
        assert art.a * art.d - art.b * art.c == 1
        assert np.allclose(matrix[:3, :3] @ [-art.c, -art.d, 0], up), name


@pytest.mark.parametrize("size", SIZES)
def test_the_cut_line_goes_round_panels_that_do_not_overlap(size):
    for net in (whole_net(BoxSize(*size)), *net_in_two(BoxSize(*size))):
        outlines = [panel.outline for panel in net.panels]
        assert all(area(intersection(a, b)) < 0.05 for a, b in combinations(outlines, 2))
        whole = union(*outlines)
        assert area(difference(whole, net.edge)) + area(difference(net.edge, whole)) < 0.5


def deck(folder, panels="", templates="", rows=40):
    back = [shape("Rectangle", box="0, 0, full, full", color="#0000ff")]
    text = script(
        shape("Rectangle", box="0, 0, 9, 9", color="red"), columns=["n: Number"], back=back
    )
    files = {"Cards.csv": "n\n" + "0\n" * rows, "cardloom.toml": 'version = 1\ntitle = "Moth"\n'}
    return cardloom.load(write(folder, {"deck.goblin": text + panels + templates, **files}))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ([], "62.5 x 82.5 x 15.7 mm, for 40 cards, on 1 page"),
        (["--count", "100"], "62.5 x 82.5 x 35.5 mm, for 100 cards, on 1 page"),
        (["--sleeves"], "66.0 x 85.5 x 26.5 mm, for 40 sleeved cards, on 1 page"),
        (["--stack", "1in"], "x 27.9 mm, for a stack of 25.4 mm, on 1 page"),
        (["--stack", "80"], "on 2 pages"),
        (["--cards", "1-10"], "x 6.0 mm, for 10 cards"),
    ],
)
def test_the_box_is_sized_for_what_it_holds(tmp_path, flags, said):
    deck(tmp_path)
    assert said in run("box", tmp_path, "--paper", "a4", *flags).stdout
    assert "Moth" in page_texts(tmp_path / "Moth-box.pdf")[0]


def test_with_no_panels_it_shows_the_back_at_true_size_with_bleed(tmp_path):
    [page] = page_images(deck(tmp_path).box(paper="card").path, 4)
    assert page.width / 4 == pytest.approx(2 * 62.5 + 2 * 15.7 + 12 + 6, abs=0.3)
    for x in (1, 3 + 15.7 + 30, 3 + 2 * 15.7 + 62.5 + 30):
        assert page.getpixel((4 * x, 4 * 55)) == (0, 0, 255)
    assert page.getpixel((page.width - 4 * 6, 4 * 55)) == (255, 255, 255)


def panel(name, *shapes):
    return f"Template: {name}\n  " + "\n".join(shapes).replace("\n", "\n  ") + "\n"


def test_a_panel_is_a_template_whose_full_is_the_panel(tmp_path):
    corner = shape("Rectangle", box="full - 8, full - 8, 6, 6", color="#00ff00")
    made = deck(tmp_path, "  BoxFront: Cover\n", panel("Cover", corner))
    [page] = page_images(made.box(paper="card", stack=20).path, 4)
    top = 3 + 22.5 + 12.5
    assert page.getpixel((4 * (3 + 22.5 + 62.5 - 2.5), 4 * (top + 80))) == (0, 255, 0)


def test_check_finds_a_panels_faults_and_an_error_leaves_the_earlier_box(tmp_path):
    long = shape("Text", at="2, 2", size=9, color="black", text='"Far too long for the lid"')
    made = deck(tmp_path, "  BoxTop: Lid\n", panel("Lid", long))
    assert [problem.code for problem in made.check()] == ["P001"]
    earlier = made.box().path.read_bytes()
    broken = shape("Rectangle", box="0, 0, 1 / [n], 1", color="red")
    deck(tmp_path, "  BoxTop: Lid\n", panel("Lid", broken))
    result = run("box", tmp_path)
    assert (result.exit_code, "D008" in result.stderr) == (1, True)
    assert (tmp_path / "Moth-box.pdf").read_bytes() == earlier


def test_the_template_is_a_whole_game_in_one_pdf(tmp_path):
    game = cardloom.load(write(tmp_path, template_files("boxed-game")))
    assert not game.check(bleed=3)
    cuts = [each.cut and each.cut.kind for each in game.decks]
    assert cuts == ["rounded", "hexagon", "circle", None]
    assert "for 18 cards" in game.box(count=18).summary
    texts = page_texts(game.build(paper="a4").path)
    assert (len(texts), "How to play" in texts[12], texts[13]) == (14, True, "")
    assert not any("How to play" in text for text in page_texts(game.build(cards="Bee").path))


@pytest.mark.parametrize(
    ("settings", "given", "bleed"),
    [
        ("", {"bleed": 0}, 0),
        ("", {"bleed": 0, "pdfx": "x1a"}, 0),
        ("[print]\nbleed = 0", {}, 3),
        ('[print]\nbacks = "fold"', {}, 3),
        ("[print.box]\nbleed = 0", {}, 0),
        ('[print]\nshop = "mpc"', {"bleed": 5}, 5),
    ],
)
def test_the_bleed_that_is_asked_for_is_the_bleed(tmp_path, settings, given, bleed):
    deck(tmp_path)
    made = cardloom.load(write(tmp_path, {"cardloom.toml": f"version = 1\n{settings}\n"}))
    [page] = page_images(made.box(paper="card", **given).path, 4)
    assert page.width / 4 == pytest.approx(2 * 62.5 + 2 * 15.7 + 12 + 2 * bleed, abs=0.3)


def test_a_panels_colours_are_checked_for_a_press_and_the_panel_is_named(tmp_path):
    lime = panel("Lid", shape("Rectangle", box="0, 0, full, full", color="#00ff00"))
    made = deck(tmp_path, "  BoxTop: Lid\n", lime, rows=1)
    for problems in (
        made.check(pdfx="x4"),
        made.box(pdfx="x4").problems,
        made.build(pdfx="x4").problems,
    ):
        [found] = (each for each in problems if "#00ff00" in each.message)
        assert (found.code, found.message[:7], found.deck_card) == ("P013", "BoxTop:", 0)
