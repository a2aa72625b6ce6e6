import pytest
from PIL import Image, ImageChops, ImageDraw

import cardloom
from cardloom.project.files.templates import template_files, template_names
from tests.support import Printed, picture, script, shape, stripes, write

RED, BLUE, LIME, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
FULL = {"x": 0, "y": 0, "width": "full", "height": "full"}


def test_a_rectangle_bleeds_only_at_the_edges_that_it_touches(tmp_path):
    card = Printed(
        tmp_path, shape("Rectangle", x=0, y=0, width=30, height=10, color="red"), bleed=3
    )
    assert card.image.size == pytest.approx((660, 860), abs=1)
    assert card.ink() == pytest.approx((-3, -3, 30, 10), abs=0.15)


def test_a_rectangle_short_of_the_edge_stays_put(tmp_path):
    card = Printed(
        tmp_path, shape("Rectangle", x=1, y=1, width=30, height=10, color="red"), bleed=3
    )
    assert card.ink() == pytest.approx((1, 1, 31, 11), abs=0.15)


def test_rounded_and_grouped_backgrounds_fill_the_corners(tmp_path):
    rounded = shape("Rectangle", **FULL, color="red", radius=3)
    card = Printed(tmp_path, shape("Group", rounded, x=60, y=80, rotate=180), bleed=3)
    assert {card.at(x, y) for x in (-2.8, 0.2, 62.8) for y in (-2.8, 0.2, 82.8)} == {RED}


def test_a_border_on_the_edge_is_carried_out(tmp_path):
    bordered = shape("Rectangle", **FULL, color="red", stroke="blue", stroke_width=2)
    card = Printed(tmp_path, bordered, bleed=3)
    assert [card.at(x, 40) for x in (-2.5, 0.5, 2)] == [BLUE, BLUE, RED]


def test_what_is_drawn_past_the_edge_shows(tmp_path):
    circle = shape("Ellipse", x=0, y=40, width=4, height=4, pivot="center", color="red")
    assert Printed(tmp_path, circle, bleed=3).ink()[0] == pytest.approx(-2, abs=0.15)


def test_a_picture_bleeds_with_its_cropped_part(tmp_path):
    files = {"assets/a.png": stripes("red", "lime", "blue", size=(1800, 800))}
    card = Printed(
        tmp_path, shape("Image", **FULL, src='"asset:a"', fit="cover"), files=files, bleed=3
    )
    assert [card.at(x, 40) for x in (-2, 30, 62)] == [RED, LIME, BLUE]
    assert card.at(30, -2) == LIME


def test_a_picture_with_nothing_to_spare_is_mirrored(tmp_path):
    files = {"assets/a.png": stripes("red", *["blue"] * 59, size=(600, 800))}
    card = Printed(tmp_path, shape("Image", **FULL, src='"asset:a"'), files=files, bleed=3)
    assert [card.at(x, -2) for x in (-2, -0.5, 0.5, 2)] == [BLUE, RED, RED, BLUE]


def test_a_mirrored_svg_has_no_seam(tmp_path):
    art = '<svg viewBox="0 0 60 80"><path d="M0 0H60V80H9Q0 80 0 71Z" fill="red"/></svg>'
    image = shape("Image", **FULL, src='"asset:a"')
    card = Printed(tmp_path, image, files={"assets/a.svg": art}, bleed=3.05)
    assert [color for _, color in card.image.crop((5, 5, 655, 400)).getcolors()] == [RED]


def test_bleed_leaves_the_cut_card_as_it_was(tmp_path):
    shapes = (
        shape("Rectangle", **FULL, color="gold", gradient_to="navy"),
        shape("Text", x=5, y=5, size=8, text='"Same"'),
    )
    plain = Printed(tmp_path, *shapes).image.crop((2, 2, 598, 798))
    bled = Printed(tmp_path, *shapes, bleed=3).image.crop((32, 32, 628, 828))
    difference = ImageChops.difference(plain.reduce(8), bled.reduce(8))
    assert max(high for _, high in difference.getextrema()) < 32


def test_a_picture_a_sliver_short_of_its_box_is_extended(tmp_path):
    files = {"assets/a.png": stripes("red", size=(600, 790))}
    card = Printed(tmp_path, shape("Image", **FULL, src='"asset:a"'), files=files, bleed=3)
    assert {card.at(x, y) for x in (-2.8, 30, 62.8) for y in (-2.8, -0.2, 80.2, 82.8)} == {RED}
    assert card.problems == ()


def rounded(background, kind):
    image = Image.new("RGBA" if kind == "PNG" else "RGB", (750, 1000), background)
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 749, 999), 38, "black")
    return picture(image, kind)


def figure():
    image = Image.new("RGBA", (750, 1000))
    ImageDraw.Draw(image).ellipse((200, 200, 500, 800), "black")
    return picture(image)


FILES = {
    "assets/plain.png": stripes("red", size=(750, 1000)),
    "assets/square.png": stripes("red", size=(999, 999)),
    "assets/round.png": rounded((0, 0, 0, 0), "PNG"),
    "assets/scan.jpg": rounded("white", "JPEG"),
    "assets/vector.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80">'
    '<rect width="60" height="80" rx="3"/></svg>',
    "assets/figure.png": figure(),
}
GROUND = shape("Rectangle", **FULL, color="navy")
OVAL = shape("Ellipse", **FULL, color="red")
RULE = shape("Line", x=0, y=20, to_x="full", to_y=20, color="red", stroke_width=1)


def art(name, **properties):
    return shape("Image", **FULL | properties, src=f'"asset:{name}"')


WHITE_IN_THE_BLEED = {
    "ellipse": [OVAL],
    "ellipse on white": [shape("Rectangle", **FULL, color="white"), OVAL],
    "ellipse under a see-through picture": [OVAL, art("figure")],
    "ellipse just past the edge": [shape("Ellipse", x=-1, y=9, width=20, height=20, color="red")],
    "polygon": [shape("Polygon", x=9, y=0, size=20, sides=6, color="red")],
    "line": [RULE],
    "turned": [shape("Rectangle", x=0, y=0, width=30, height=9, rotate=2, color="red")],
    "grouped": [shape("Group", shape("Ellipse", x=0, y=0, width=9, height=9, color="red"), x=51)],
    "askew": [
        shape("Rectangle", **FULL | {"x": 30, "y": 40}, pivot="center", rotate=6, color="red")
    ],
    "a hair short": [shape("Rectangle", **FULL | {"height": 79.8}, color="red")],
    "only its stroke touches": [
        shape("Rectangle", x=1, y=1, width=58, height=78, stroke="red", stroke_width=2)
    ],
    "letterboxed": [art("square")],
    "turned picture": [art("plain", rotate=1)],
    "see-through corners": [art("round")],
    "white corners": [art("scan")],
    "white corners over a ground": [GROUND, art("scan")],
    "an SVG's corners": [art("vector")],
}
FILLED = {
    "rectangle": [GROUND],
    "rounded rectangle": [shape("Rectangle", **FULL, color="red", radius=5)],
    "rounded band": [shape("Rectangle", **FULL | {"height": 12}, color="red", radius=4)],
    "frame": [shape("Rectangle", **FULL, stroke="red", stroke_width=2, radius=3)],
    "cutting guide": [
        shape("Rectangle", x=0.1, y=0.1, width=59.8, height=79.8, stroke="gray", stroke_width=0.2)
    ],
    "picture": [art("plain")],
    "rounded picture": [art("plain", radius=4)],
    "cropped picture": [art("square", fit="cover")],
    "a figure clear of its picture's edges": [art("figure")],
    "on a ground": [GROUND, OVAL, RULE, art("round"), art("square")],
    "on a picture": [art("plain"), OVAL],
    "past the bleed": [shape("Ellipse", x=-9, y=9, width=20, height=20, color="red")],
    "a ribbon": [shape("Rectangle", x=-12, y=20, width=50, height=6, rotate=-45, color="red")],
    "inside a white margin": [shape("Ellipse", x=2, y=2, width=56, height=76, color="red")],
    "vast": [shape("Ellipse", x=-9, y=-9, width="9" * 20, height="9" * 20, color="red")],
}


def checked(folder, shapes, **options):
    project = cardloom.load(write(folder, {"deck.goblin": script(*shapes), **FILES}))
    return [problem.code for problem in project.check(**options)]


@pytest.mark.parametrize("case", WHITE_IN_THE_BLEED)
def test_white_in_the_bleed_is_reported(tmp_path, case):
    assert checked(tmp_path, WHITE_IN_THE_BLEED[case], shop="mpc") == ["P009"]
    assert checked(tmp_path, WHITE_IN_THE_BLEED[case], bleed=3) == ["P009"]
    assert checked(tmp_path, WHITE_IN_THE_BLEED[case]) == []


@pytest.mark.parametrize("case", FILLED)
def test_a_filled_bleed_is_not(tmp_path, case):
    assert checked(tmp_path, FILLED[case], shop="mpc") == []


DVORAK = "deck { layout: %s } thing { name: Thing } oar { parent: thing; text: Row. }"


@pytest.mark.parametrize("shop", ["mpc", "gamecrafter"])
def test_our_own_layouts_leave_no_white(tmp_path, shop):
    projects = [template_files(name) for name in template_names()]
    projects += [{"deck.ddd": DVORAK % layout} for layout in ("classic", "gallery")]
    for number, files in enumerate(projects):
        problems = cardloom.load(write(tmp_path / str(number), files)).check(shop=shop)
        assert not {"P008", "P009"} & {problem.code for problem in problems}


@pytest.mark.parametrize("bleed", [3, 0.0001])
def test_a_shape_too_thin_to_have_an_area_is_checked_like_any_other(tmp_path, bleed):
    sliver = shape("Rectangle", x=0, y=10, width=0.0001, height=20, color="blue")
    clipped = shape("Group", sliver, shape("Ellipse", **FULL, color="lime"), clip="true")
    card = Printed(tmp_path, shape("Rectangle", **FULL, color="red"), clipped, bleed=bleed)
    assert (card.at(30, 40), card.problems) == (RED, ())
