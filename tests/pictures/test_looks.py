"""Art has one look in PDF, PNG and SVG."""

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

import cardloom
from tests.export.pictures import in_browser
from tests.pictures.making import saved, svg
from tests.support import page_images, script, shape, write
from tests.text.made_fonts import make_font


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
        png, vector = (next(tmp_path.glob(f"{name}/*-front.*")) for name in ("png", "svg"))
        shown = in_browser(browser, vector.read_bytes(), (600, 800))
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


def test_a_hairline_is_one_css_pixel_wide_at_any_size(looks):
    line = (
        '<path d="M5 0V10" stroke="black" transform="scale(2)" vector-effect="non-scaling-stroke"/>'
    )
    shapes = [image(), image(y=55, x=25, width=10, height=10)]
    for card in looks(shapes, {"assets/a.svg": svg(line, 'viewBox="0 0 20 20"')}):
        for y in (300, 600):
            ink = sum(1 - card.getpixel((x, y))[0] / 255 for x in range(280, 320))
            assert ink == pytest.approx(254 / 96, abs=0.3)


def test_strokes_finer_than_a_pixel_stay_faint_in_a_png(looks):
    lines = "".join(
        f'<path d="M{x} 0l9 99" stroke="black" stroke-width=".075"/>' for x in range(90)
    )
    _, png, _ = looks([image()], {"assets/a.svg": svg(lines)})
    mean = ImageStat.Stat(png.crop((200, 200, 400, 400))).mean[0]
    assert mean == pytest.approx(255 * (1 - 0.075), abs=5)


@pytest.mark.parametrize(
    ("family", "file"),
    [("Elm", "elm.ttf"), ("'Not There', elm, serif", "elm.woff2"), ("Elm", "variable.ttf")],
)
def test_svg_text_is_set_in_the_projects_font(looks, family, file):
    kind = {"elm.woff2": {"kind": "woff2"}, "variable.ttf": {"kind": "variable"}}.get(file, {})
    art = svg(f'<g font-family="{family}"><text y="80" font-size="80">a</text></g>')
    files = {"assets/a.svg": art, f"fonts/{file}": make_font("Elm", **kind)}
    letter = shape("Text", x=10, y=48, size=32, text='"a"', font='"Elm"')
    for card in looks([image(), letter], files):
        ink = card.convert("L").point(lambda level: 255 * (level < 128))
        in_art, as_text = (ink.crop((0, y, 600, y + 400)).histogram()[255] for y in (50, 450))
        assert in_art == pytest.approx(as_text, rel=0.03)
        assert in_art > 1000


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
