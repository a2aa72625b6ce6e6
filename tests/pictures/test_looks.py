"""Art has one look in PDF, PNG and SVG."""

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

import cardloom
from tests.export.pictures import in_browser
from tests.pictures.making import saved
from tests.support import page_images, script, shape, write


def image(**more):
    return shape("Image", **{"x": 10, "y": 10, "width": 40, "height": 40} | more, src='"asset:a"')


@pytest.fixture
def looks(tmp_path, browser):
    """A 60 x 80 mm card in each format, at ten pixels to the mm."""

    def build(shapes, files):
        write(tmp_path, {"deck.goblin": script(*shapes), "Cards.csv": "a\n1\n", **files})
        project = cardloom.load(tmp_path)
        project.build(tmp_path / "a.pdf", paper="card", backs="none")
        for name in ("png", "svg"):
            project.build(tmp_path / name, format=name, dpi=254)
        png, svg = (next(tmp_path.glob(f"{name}/*-front.*")) for name in ("png", "svg"))
        shown = in_browser(browser, svg.read_bytes(), (600, 800))
        with Image.open(png) as pixels:
            return [
                i.convert("RGB") for i in (page_images(tmp_path / "a.pdf", 10)[0], pixels, shown)
            ]

    return build


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize(
    ("inks", "color"),
    [
        ((255, 0, 255, 0), (0, 166, 81)),
        ((0, 0, 0, 255), (35, 31, 32)),
        ((0, 128, 255, 0), (247, 148, 29)),
    ],
)
def test_cmyk_with_no_profile(looks, kind, inks, color):
    data = saved(Image.new("CMYK", (400, 400), inks), kind)
    for card in looks([image()], {"assets/a.jpg": data}):
        assert card.getpixel((300, 300)) == pytest.approx(color, abs=14)


def test_pixel_art_is_sharp(looks):
    sprite = Image.new("L", (16, 16), 255)
    sprite.paste(0, (0, 0, 8, 16))
    for card in looks([image()], {"assets/a.png": saved(sprite, "PNG")}):
        assert [card.getpixel((x, 300))[0] for x in (297, 303)] == [0, 255]


@pytest.mark.parametrize("size", [8, 30])
def test_transparent_art_has_no_rim(looks, size):
    disc = Image.new("RGBA", (1600, 1600))
    ImageDraw.Draw(disc).ellipse((160, 160, 1440, 1440), "#808080")
    shapes = [
        shape("Rectangle", x=0, y=0, width=60, height=80, color="#808080"),
        image(width=size, height=size),
        image(y=42, width=size, height=size, rotate=7),
    ]
    files = {"assets/a.png": saved(disc.resize((400, 400), Image.Resampling.BOX), "PNG")}
    for card in looks(shapes, files):
        assert card.convert("L").crop((5, 5, 595, 795)).getextrema() == pytest.approx(
            (128, 128), abs=7
        )


def test_hollow_letters_show_only_their_outer_edge(looks):
    def letters(y, color):
        more = {"font": "geist_bold", "stroke": "black", "stroke_width": 0.3}
        return shape("Text", x=2, y=y, size=20, text='"#4At"', color=color, **more)

    for card in looks([letters(5, "none"), letters(45, "red")], {}):
        # The red fill hides the inner half of each stroke, and any stroke that crosses a letter.
        red, green, _ = card.crop((0, 400, 600, 800)).split()
        inside = ImageChops.subtract(red, green).filter(ImageFilter.MinFilter(9))
        inside = inside.point(lambda level: 255 * (level > 250))
        assert ImageStat.Stat(card.crop((0, 0, 600, 400)), inside).extrema[0] == (255, 255)
