import pytest
from PIL import ImageChops

from tests.support import Printed, shape, stripes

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


def test_bleed_leaves_the_cut_card_as_it_was(tmp_path):
    shapes = (
        shape("Rectangle", **FULL, color="gold", gradient_to="navy"),
        shape("Text", x=5, y=5, size=8, text='"Same"'),
    )
    plain = Printed(tmp_path, *shapes).image.crop((2, 2, 598, 798))
    bled = Printed(tmp_path, *shapes, bleed=3).image.crop((32, 32, 628, 828))
    difference = ImageChops.difference(plain.reduce(8), bled.reduce(8))
    assert max(high for _, high in difference.getextrema()) < 32
