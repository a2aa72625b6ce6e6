"""The same cards from PDF, PNG, SVG and HTML, each rendered as a user would see it."""

import io

import pytest
from PIL import Image, ImageChops, ImageFilter

import cardloom
from cardloom.export.html import write_html
from cardloom.export.job import Job
from cardloom.export.options import ExportOptions
from tests.export.pictures import in_browser
from tests.export.printing import drawn, face
from tests.pictures.making import exif, quarters, saved, svg, swapped_profile
from tests.support import page_images, script, shape, write

DPI = 254
BLEED = 2
PIXELS = (640, 840)
MANY_LETTERS = " ".join(map(chr, [*range(0xC0, 0x17F), *range(0x400, 0x460)]))

_SHAPES = '<circle cx="30" cy="30" r="28" fill="#fff"/><path d="M50 95h45V40z" fill="#08f"/>'
ART = {
    "assets/photo.jpg": saved(quarters((900, 600)), "JPEG"),
    "assets/turned.jpg": saved(quarters((90, 60)), "JPEG", exif=exif(6)),
    "assets/grey.jpg": saved(quarters((90, 60)).convert("L"), "JPEG"),
    "assets/profiled.png": saved(quarters(), "PNG", icc_profile=swapped_profile()),
    "assets/glass.png": saved(quarters((400, 400), alphas=[255, 128, 0, 200]), "PNG"),
    "assets/vector.svg": svg(_SHAPES),
    "assets/sized.svg": svg(_SHAPES, 'width="100" height="100"'),
    "assets/unsized.svg": svg(_SHAPES, ""),
    "assets/lettered.svg": svg('<text y="60" font-size="50" font-family="serif">Wig</text>'),
}


def box(kind, x, y, width=16, height=16, **more):
    return shape(kind, x=x, y=y, width=width, height=height, **more)


def art(name, x, y, width=16, height=16, **more):
    return box("Image", x, y, width, height, src=f'"asset:{name}"', **more)


def text(words, y, **more):
    return shape("Text", x=3, y=y, size=6, text=f'"{words}"', **more)


FACES = {
    "figures": [
        box("Rectangle", 0, 0, 60, 30, color="navy", gradient_to="gold", gradient_angle=30),
        # Square corners: Chromium measures curves roughly when it prints, so dashes drift.
        box("Rectangle", 5, 35, color="teal", stroke="black", stroke_width=1, dash=2),
        box("Ellipse", 30, 20, 25, 20, color="crimson", opacity=0.5, rotate=20),
        shape("Polygon", x=5, y=56, size=20, sides=5, inner=0.3, color="none", stroke="green",
              stroke_width=1),
        shape("Qr", x=33, y=52, size=25, data='"cardloom"'),
    ],
    "text": [
        text("of {color:red}fiery{/color} jiff", 3, font="garamond_bold_italic"),
        text("AVATAR <b & Ünï", 13),
        text("שלום مرحبا", 23),
        text("Edge", 33, color="gold", gradient_to="red", stroke="black", stroke_width=0.4),
        box("TextBox", 3, 44, 40, 13, size=5, text='"Draw two cards, then put one back on top"'),
        shape("Icon", x=40, y=60, size=16, code='"icon:campfire"', rotate=-10),
    ],
    "alphabets": [
        box("TextBox", 2, 2, 56, 56, size=2.5, text=f'"{MANY_LETTERS}"'),
        text("x\u0302\u0301 Q\u0303 مُحَمَّد", 64),
    ],
    "pictures": [
        box("Rectangle", 0, 0, 60, 80, color="slategray"),
        art("photo", 0, 0, 20, 20, fit="cover"),
        art("turned", 22, 2),
        art("profiled", 42, 2),
        art("glass", 2, 22, color="orange", radius=4),
        art("photo", 26, 21, 12, 12, rotate=25, opacity=0.7),
        art("grey", 42, 22),
        art("vector", 2, 42, 16, 10, fit="stretch", color="gold"),
        art("sized", 22, 42, 10, 16, fit="stretch"),
        art("unsized", 42, 42),
        art("lettered", 2, 58, 22, 22),
    ],
}  # fmt: skip


def unlike(first, second):
    """The strongest difference, from 0 to 255, once edges are let lie half a pixel apart."""
    assert first.size == second.size
    blurred = (each.convert("RGB").filter(ImageFilter.GaussianBlur(3)) for each in (first, second))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


@pytest.fixture(scope="module", params=FACES)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    write(folder, {"deck.goblin": script(*FACES[request.param]), "Cards.csv": "a\n1\n", **ART})
    project = cardloom.load(folder)
    for name in ("cards.pdf", "cards.html"):
        project.build(folder / name, paper="card", backs="none", bleed=BLEED)
    for name in ("png", "svg"):
        project.build(folder / name, format=name, bleed=BLEED, dpi=DPI)
    return folder


def printed(path):
    """PDFium rounds a page's size up, so render finely and then reduce."""
    [page] = page_images(path, 40)
    return page.crop((0, 0, 4 * PIXELS[0], 4 * PIXELS[1])).reduce(4)


def test_png_is_like_pdf(built):
    with Image.open(next(built.glob("png/*-front.png"))) as png:
        assert unlike(png, printed(built / "cards.pdf")) < 40
        assert unlike(png, ImageChops.offset(png, 3, 0)) > 40


def test_svg_is_like_pdf(built, browser):
    shown = in_browser(browser, next(built.glob("svg/*-front.svg")).read_bytes(), PIXELS)
    assert unlike(shown, printed(built / "cards.pdf")) < 40


def test_printed_html_is_like_pdf(built, browser):
    with browser.new_page() as page:
        page.goto((built / "cards.html").as_uri())
        page.pdf(path=built / "browser.pdf", prefer_css_page_size=True)
    # Chromium rounds the paper's size, here by 0.16 mm.
    paper = 0, 0, PIXELS[0] - 2, PIXELS[1] - 2
    assert (
        unlike(*(printed(built / name).crop(paper) for name in ("browser.pdf", "cards.pdf"))) < 40
    )


@pytest.mark.parametrize(
    "options", [{"paper": "a4"}, {"paper": "letter", "landscape": True, "flip": "long"}]
)
def test_html_prints_the_pages_of_the_pdf(tmp_path, browser, options):
    rows = "name\n" + "".join(f"<i>Card {n} & co\n" for n in range(10))
    deck = script(text("[name]", 30), columns=["name: Text"], back=[text("Back", 5)])
    project = cardloom.load(write(tmp_path, {"deck.goblin": deck, "Cards.csv": rows}))
    for name in ("cards.pdf", "cards.html"):
        project.build(tmp_path / name, **options)
    with browser.new_page() as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "cards.html").as_uri())
        assert page.evaluate("find('<i>Card 7 & co')")
        assert "Firefox" not in page.inner_text("header")
        page.pdf(path=tmp_path / "browser.pdf", prefer_css_page_size=True)
    assert asked == [(tmp_path / "cards.html").as_uri()]

    ours, browsers = (page_images(tmp_path / name, 4) for name in ("cards.pdf", "browser.pdf"))
    assert len(browsers) == 4
    for expected, seen in zip(ours, browsers, strict=True):
        assert seen.size == pytest.approx(expected.size, abs=2)
        assert unlike(seen.crop((0, 0, *expected.size)), expected) < 40


def test_html_pages_of_different_sizes_print_at_their_own(tmp_path, browser):
    decks = [[drawn(face(size=size))] for size in ((60, 80), (90, 50))]
    file = io.BytesIO()
    write_html(Job("</title><b>", decks, ExportOptions(paper="card")), file)
    html = file.getvalue()
    with browser.new_page() as page:
        page.set_content(html.decode())
        assert page.title() == page.inner_text("h1") == "</title><b>"
        assert "Firefox prints all pages on paper of one size" in page.inner_text("header")
        page.pdf(path=tmp_path / "browser.pdf", prefer_css_page_size=True)
    sides = [side for image in page_images(tmp_path / "browser.pdf", 2) for side in image.size]
    assert sides == pytest.approx([120, 160] * 2 + [180, 100] * 2, abs=1)
