"""Ink saving and proof lines, seen in the pictures that a build writes."""

import pytest
import zxingcpp
from PIL import Image, ImageStat

import cardloom
from cardloom.deck.colors import channels
from cardloom.export.proof import CUT_COLOR, SAFE_COLOR
from tests.export.pictures import opened
from tests.support import picture, script, shape, stripes, write

NIGHT = shape("Rectangle", x=0, y=0, width=60, height=80, color="navy", gradient_to="black")


def white_cutout():
    image = Image.new("RGBA", (60, 60))
    image.paste("white", (10, 10, 50, 50))
    return picture(image)


@pytest.fixture
def front(tmp_path):
    def build(*shapes, **options):
        art = {"assets/dark.png": stripes("black", "maroon"), "assets/pale.png": white_cutout()}
        write(tmp_path, {"deck.goblin": script(*shapes), "Cards.csv": "a\n1\n", **art})
        built = cardloom.load(tmp_path).build(format="png", dpi=254, **options)
        return opened(next(built.path.glob("*-front.png")).read_bytes())

    return build


def ink(image, box=None):
    """The share of solid black that the picture, or a box of it, amounts to."""
    return 1 - ImageStat.Stat(image.crop(box).convert("L")).mean[0] / 255


def test_a_dark_card_takes_a_tenth_of_the_ink(front):
    shapes = (
        NIGHT,
        shape("Image", x=10, y=5, width=40, height=25, src='"asset:dark"', fit="cover"),
        shape("Rectangle", x=5, y=45, width=50, height=30, color="maroon"),
    )
    assert ink(front(*shapes, ink_saver=True)) < ink(front(*shapes)) / 10


@pytest.mark.parametrize(
    "style",
    [
        {"color": "white"},
        {"color": "gold"},
        {"color": "white", "gradient_to": "silver"},
        {"color": "white", "stroke": "black", "stroke_width": 1},
    ],
)
def test_light_text_on_a_small_badge_turns_dark_on_white(front, style):
    badge = shape("Ellipse", x=10, y=10, width=10, height=10, color="maroon")
    number = shape("Text", x=15, y=15, size=7, text='"8"', pivot="center", **style)
    inside = 120, 120, 180, 180
    image = front(NIGHT, badge, number, ink_saver=True)
    assert 0.08 < ink(image, inside) < 0.3
    assert image.crop(inside).convert("L").getextrema()[0] < 125


def test_full_and_empty_pips_still_differ(front):
    pips = [
        shape("Ellipse", x=x, y=10, width=4, height=4, color=color)
        for x, color in ((10, "crimson"), (20, "white"))
    ]
    image = front(NIGHT, *pips, ink_saver=True)
    assert image.getpixel((120, 120)) == (220, 20, 60)
    assert image.getpixel((220, 120)) == (255, 255, 255)
    assert ink(image, (190, 90, 250, 150)) > 0.03


@pytest.mark.parametrize(
    "mark",
    [
        shape("Image", x=10, y=10, width=6, height=6, src='"asset:pale"'),
        shape("Icon", x=10, y=10, size=6, code='"icon:campfire"', color="white"),
    ],
)
def test_white_marks_do_not_vanish(front, mark):
    assert ink(front(NIGHT, mark, ink_saver=True), (100, 100, 160, 160)) > 0.15


def test_a_qr_code_still_scans(front):
    image = front(NIGHT, shape("Qr", x=5, y=5, size=50, data='"rules"'), ink_saver=True)
    assert [code.text for code in zxingcpp.read_barcodes(image)] == ["rules"]


@pytest.mark.parametrize("bleed", [0, 3])
def test_proof_lines_mark_the_cut_and_the_safe_zone(front, bleed):
    image = front(NIGHT, proof=True, bleed=bleed)
    inset = 10 * bleed

    def colors_along(x):
        return {image.getpixel((x, y)) for y in range(200, 300)}

    for edge, inward in ((inset, 1), (inset + 599, -1)):
        assert colors_along(edge) == {channels(CUT_COLOR)}
        assert channels(SAFE_COLOR) in colors_along(edge + 30 * inward)
        assert max(map(max, colors_along(edge + 15 * inward))) <= 128
