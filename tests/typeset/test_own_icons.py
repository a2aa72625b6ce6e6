"""The project's pictures as icons."""

import pytest
from PIL import Image

import cardloom
from tests.support import Printed, page_images, picture, run, shape

RED, BLUE, LIME, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)


def svg(body, box="0 0 30 10"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'


def halves(left, right):
    return svg(f'<path d="M0 0h15v10H0z" {left}/><path d="M15 0h15v10H15z" {right}/>')


SHEET = svg(
    '<style>.own{fill:#222}</style><symbol id="tall" viewBox="0 0 1 2"><path d="M0 0h1v2H0z"/>'
    '</symbol><rect id="page" width="30" height="10" fill="lime"/>'
    '<g style="display:none" transform="translate(-70 0) scale(2 1)">'
    '<rect id="spare" class="own" x="1" y="1" width="2" height="2"/></g><g id="void"/>'
)
FILES = {
    "assets/bar.svg": halves("", ""),
    "assets/sheet.svg": SHEET,
    "assets/broadsword.svg": halves("", ""),
}


def icon(name, **properties):
    return shape("Icon", x=10, y=10, size=10, color="red", code=f'"icon:{name}"', **properties)


def text(markup):
    return shape("Text", x=5, y=20, size=10, color="red", text=f'"{markup}"')


def near(*numbers):
    return pytest.approx(numbers, abs=0.21)


@pytest.mark.parametrize(
    ("content", "colors"),
    [
        (halves("", ""), [RED, RED]),
        (halves('fill="white"', 'style="fill:#fff"'), [RED, RED]),
        (halves('fill="#231f20"', 'fill="white"'), [RED, WHITE]),
        (halves('fill="currentColor"', 'fill="blue"'), [RED, BLUE]),
        (halves('fill="lime"', 'fill="blue"'), [LIME, BLUE]),
        (picture(Image.new("RGBA", (900, 300), "black")), [RED, RED]),
    ],
    ids=["black", "white", "black and white", "currentColor", "coloured", "png"],
)
def test_an_icon_takes_the_colour_and_keeps_its_width(tmp_path, content, colors):
    suffix = "svg" if isinstance(content, str) else "png"
    card = Printed(tmp_path, icon("mine"), files={f"assets/mine.{suffix}": content})
    assert [card.at(x, 15) for x in (11, 39, 41)] == [*colors, WHITE]
    assert not card.problems


def test_in_text_it_has_room_for_its_width(tmp_path):
    card = Printed(tmp_path, text("{icon:bar}{color:blue}{icon:sheet#spare}{/color}"), files=FILES)
    assert [card.at(x, 24) for x in (6, 34, 36, 54, 56)] == [RED, RED, BLUE, BLUE, WHITE]


def test_size_and_offset(tmp_path):
    left, top, _, bottom = Printed(tmp_path, text("{icon:bar}"), files=FILES).ink()
    middle = (top + bottom) / 2 - 2
    moved = Printed(tmp_path, text("{icon:bar size=50% dx=3 dy=-2mm}"), files=FILES)
    assert moved.ink() == near(left + 3, middle - 2.5, left + 18, middle + 2.5)


@pytest.mark.parametrize(("name", "width"), [("spare", 20), ("tall", 5)])
def test_one_element_is_cropped_to_itself(tmp_path, name, width):
    card = Printed(tmp_path, icon(f"sheet#{name}"), files=FILES)
    assert (card.ink(), card.at(12, 15)) == (near(10, 10, 10 + width, 20), RED)


def test_an_image_shows_one_element_too(tmp_path):
    image = shape("Image", x=10, y=10, width=40, height="auto", src='"asset:sheet#spare"')
    card = Printed(tmp_path, image, files=FILES)
    assert (card.ink(), card.problems) == (near(10, 10, 50, 30), ())


def test_an_outline_goes_round_it(tmp_path):
    card = Printed(tmp_path, icon("bar", stroke="blue", stroke_width=2), files=FILES)
    assert [card.at(20, y) for y in (8.5, 9.5, 10.5)] == [WHITE, BLUE, RED]


def test_a_shipped_icon_wins_with_a_warning(tmp_path):
    card = Printed(tmp_path, icon("broadsword"), files=FILES)
    assert [problem.code for problem in card.problems] == ["P011"]
    assert card.ink()[2] <= 20
    own = Printed(tmp_path, icon("broadsword.svg"), files=FILES)
    assert (own.ink(), own.problems) == (near(10, 10, 40, 20), ())


@pytest.mark.parametrize(
    ("drawn", "fix"),
    [
        (icon("shet"), "did you mean `icon:sheet`?"),
        (text("{icon:shet}"), "did you mean `sheet`?"),
        (text("{icon:sheet#spar}"), "did you mean `spare`?"),
        (text("{icon:sheet#void}"), "draws nothing"),
        (text("{icon:bar s=2}"), "`size=`"),
    ],
)
def test_a_mistake_gets_the_nearest_name(tmp_path, drawn, fix):
    problems = Printed(tmp_path, drawn, files=FILES).problems
    assert any(fix in problem.fix and problem.span for problem in problems)


def test_a_bundle_prints_the_same(tmp_path):
    card = Printed(tmp_path / "a", text("{icon:sheet#spare}{icon:broadsword.svg}"), files=FILES)
    bundle = tmp_path / "a.cardgoblin.json"
    assert "{icon:...}" in run("build", tmp_path / "a", "-o", bundle).stderr
    built = cardloom.load(bundle).build(tmp_path / "b.pdf", paper="card", backs="none")
    assert page_images(built.path)[0] == card.image
