import json

import pikepdf
import pytest
from PIL import Image

import cardloom
from tests.support import page_images, run, script, shape, stripes, write

RED = shape("Rectangle", x=0, y=0, width="full", height="full", color="red")


def project(folder, width, height, *shapes, back=()):
    text = script(*shapes, back=back).replace("y_units: 80", "y_units: auto")
    text = text.replace("mm: 60", f"mm: {width}").replace("mm: 80", f"mm: {height}")
    return cardloom.load(write(folder, {"deck.goblin": text}))


@pytest.mark.parametrize(
    ("shop", "size", "pixels"),
    [
        ("mpc", (63.5, 88.9), (822, 1122)),
        ("mpc", (63, 88), (816, 1110)),
        ("gamecrafter", (63.5, 88.9), (825, 1125)),
        ("gamecrafter", (63, 88), (825, 1125)),
        ("gamecrafter", (88.9, 63.5), (825, 1125)),
        ("gamecrafter", (56, 87), (750, 1125)),
        ("gamecrafter", (70, 120), (900, 1500)),
        ("gamecrafter", (44, 63.5), (600, 825)),
        ("gamecrafter", (70, 70), (900, 900)),
        ("gamecrafter", (63.5, 63.5), (825, 825)),
        ("gamecrafter", (88.9, 139.7), (1125, 1725)),
        ("gamecrafter", (52, 87), (750, 1125)),
        ("gamecrafter", (31.75, 44.45), (450, 600)),
        ("gamecrafter", (88.9, 50.8), (675, 1125)),
    ],
)
def test_pictures_are_the_shops_size_and_bleed_to_every_edge(tmp_path, shop, size, pixels):
    built = project(tmp_path, *size, RED).build(format="png", shop=shop)
    (front,) = built.path.glob("*-front.png")
    with Image.open(front) as image:
        assert image.size == pixels
        assert image.convert("RGB").getcolors() == [(pixels[0] * pixels[1], (255, 0, 0))]


def test_a_shops_pdf_has_a_face_to_a_page_whatever_the_settings_for_home(tmp_path):
    write(tmp_path, {"cardloom.toml": '[print]\npaper = "a4"\nbacks = "fold"\ncrosses = "bold"'})
    path = project(tmp_path, 63.5, 88.9, RED).build(shop="gamecrafter").path
    with pikepdf.open(path) as pdf:
        assert len(pdf.pages) == 2
        for page in pdf.pages:
            assert list(page.MediaBox) == list(page.BleedBox) == [0, 0, 198, 270]
            assert list(page.TrimBox) == [9, 9, 189, 261]
    assert len(page_images(path, 2)[0].getcolors()) <= 4


def test_the_tops_of_a_wide_cards_sides_meet(tmp_path):
    top = shape("Rectangle", x=0, y=0, width="full", height=10, color="black")
    built = project(tmp_path, 88.9, 63.5, top, back=[top]).build(shop="mpc")
    front, back = page_images(built.path, 1)
    assert front.getpixel((65, 45)) == back.getpixel((4, 45)) == (0, 0, 0)
    assert any("on their side" in note for note in built.notes)


def test_a_size_that_is_not_the_shops_is_noted(tmp_path):
    assert "template" in project(tmp_path, 100, 150, RED).build(shop="mpc").notes[0]
    assert "63.5 x 88.9" in project(tmp_path, 64, 90, RED).build(shop="gamecrafter").notes[0]


@pytest.mark.parametrize(
    ("size", "product"),
    [
        ((62, 87), "Euro Poker card, cut to 63.0 x 88.0"),
        ((55, 86), "US Game card, cut to 56.0 x 87.0"),
        ((71, 71), "Euro Square card, cut to 70.0 x 70.0"),
        ((63, 63), "Small Square card, cut to 63.5 x 63.5"),
        ((89, 139), "Jumbo card, cut to 88.9 x 139.7"),
    ],
)
def test_the_game_crafters_products_have_its_names(tmp_path, size, product):
    assert product in project(tmp_path, *size, RED).build(shop="gamecrafter").notes[0]


def test_a_metric_card_is_proofed_at_its_own_cut(tmp_path):
    built = project(tmp_path, 56, 87, RED).build(shop="gamecrafter", proof=True)
    assert not any("centred" in note for note in built.notes)
    page = page_images(built.path)[0]
    cut = next(y for y in range(99) if page.getpixel((300, y))[:2] == (230, 0))
    assert cut / 10 == pytest.approx((95.25 - 87) / 2, abs=0.2)


def test_checks_use_the_shops_thresholds(tmp_path):
    write(tmp_path, {"assets/a.png": stripes("red", size=(250, 250))})
    art = shape("Image", x=9, y=30, width=24, height=24, src='"asset:a"')
    project(tmp_path, 63.5, 88.9, art, shape("Text", x=1, y=9, size=5, text='"Hi"'))

    def found(*flags):
        problems = json.loads(run("check", tmp_path, "--json", *flags).stdout)["problems"]
        return {each["code"]: json.dumps(each) for each in problems}

    assert found() == {}
    for shop, margin in (("mpc", "3.05 mm"), ("gamecrafter", "3.1")):
        problems = found("--shop", shop)
        assert sorted(problems) == ["P005", "P006"]
        assert margin in problems["P006"]
