"""Shapes as they come out on a rendered page."""

import io

import pytest
import zxingcpp
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont
from PIL import Image

import cardloom
from tests.support import Printed, page_images, page_texts, picture, script, shape, stripes, write
from tests.text.made_fonts import make_font

RED, BLUE, LIME, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
FLAG = {"assets/flag.png": stripes("red", "lime", "blue", size=(900, 300))}


def near(*numbers):
    return pytest.approx(numbers, abs=0.21)


def box(**properties):
    return shape("Rectangle", **{"width": 20, "height": 10, "color": "red"} | properties)


def flag(**properties):
    return shape("Image", **{"x": 10, "y": 10, "src": '"asset:flag"'} | properties)


@pytest.mark.parametrize(
    ("pivot", "rotate", "ink"),
    [
        ("top_left", 0, (30, 40, 50, 50)),
        ("center", 0, (20, 35, 40, 45)),
        ("bottom_right", 0, (10, 30, 30, 40)),
        ("top_left", 90, (20, 40, 30, 60)),
        ("center", 450, (25, 30, 35, 50)),
        ("bottom_right", -90, (20, 40, 30, 60)),
    ],
)
def test_pivot_lands_on_the_point_and_turns_there(tmp_path, pivot, rotate, ink):
    assert Printed(tmp_path, box(x=30, y=40, pivot=pivot, rotate=rotate)).ink() == near(*ink)


def test_radius_stroke_and_no_fill(tmp_path):
    card = Printed(tmp_path, box(x=10, y=10, radius=4, color="none", stroke="blue", stroke_width=1))
    assert [card.at(20, 10), card.at(20, 15), card.at(10, 10)] == [BLUE, WHITE, WHITE]


def test_dashed_line(tmp_path):
    line = shape("Line", x=10, y=10, to_x=50, to_y=10, color="red", stroke_width=1, dash=4)
    card = Printed(tmp_path, line)
    assert [card.at(x, 10) for x in (12, 16, 20)] == [RED, WHITE, RED]


def test_ellipse_and_star(tmp_path):
    card = Printed(
        tmp_path,
        shape("Ellipse", x=0, y=0, width=40, height=20, color="red"),
        shape("Polygon", x=30, y=55, size=40, sides=4, inner=0.3, color="blue", pivot="center"),
    )
    assert [card.at(20, 10), card.at(2, 2)] == [RED, WHITE]
    assert [card.at(30, 40), card.at(45, 55), card.at(37, 48)] == [BLUE, BLUE, WHITE]


@pytest.mark.parametrize(
    ("angle", "start", "end"), [(0, (0.2, 5), (19.8, 5)), (270, (9, 9.9), (9, 0.1))]
)
def test_gradient_runs_across_the_shape(tmp_path, angle, start, end):
    card = Printed(tmp_path, box(x=0, y=0, gradient_to="blue", gradient_angle=angle))
    assert card.at(*start) == pytest.approx(RED, abs=10)
    assert card.at(*end) == pytest.approx(BLUE, abs=10)
    assert card.at(10, 5) == pytest.approx((128, 0, 128), abs=10)


def test_group_moves_scales_and_fades_as_one(tmp_path):
    children = box(x=0, y=0), box(x=5, y=0, color="blue")
    card = Printed(tmp_path, shape("Group", *children, x=5, y=10, scale=2, opacity=0.5))
    assert card.ink() == near(5, 10, 55, 30)
    assert card.at(25, 20) == pytest.approx((128, 128, 255), abs=2)


def test_row_places_children_by_their_size(tmp_path):
    children = box(), box(width=10, height=4, color="blue")
    row = shape("Row", *children, x=30, y=40, gap=2, align="bottom", pivot="center")
    card = Printed(tmp_path, row)
    assert card.ink() == near(14, 35, 46, 45)
    assert [card.at(35, 43), card.at(41, 43), card.at(41, 39)] == [WHITE, BLUE, WHITE]


@pytest.mark.parametrize(("text", "top"), [("", 10), ("one", 17), ("one\\ntwo\\nthree", 27)])
def test_column_follows_a_text_box_of_auto_height(tmp_path, text, top):
    words = shape("TextBox", width=40, height="auto", size=4, line_height=1.25, text=f'"{text}"')
    card = Printed(tmp_path, shape("Column", words, box(), x=10, y=10, gap=2))
    assert card.ink()[3] == pytest.approx(top + 10, abs=0.2)


@pytest.mark.parametrize(
    ("properties", "ink", "left", "right"),
    [
        ({"width": 30, "height": 30}, (10, 20, 40, 30), RED, BLUE),
        ({"width": 30, "height": 30, "fit": "stretch"}, (10, 10, 40, 40), RED, BLUE),
        ({"width": 30, "height": 30, "fit": "cover"}, (10, 10, 40, 40), LIME, LIME),
        ({"width": 30, "height": 30, "fit": "cover", "focus_x": 1}, (10, 10, 40, 40), BLUE, BLUE),
        ({"width": 30, "height": "auto", "y": 20}, (10, 20, 40, 30), RED, BLUE),
        (
            {"width": "auto", "height": 10, "y": 20, "x": 40, "pivot": "right"},
            (10, 20, 40, 30),
            RED,
            BLUE,
        ),
    ],
)
def test_picture_fits(tmp_path, properties, ink, left, right):
    card = Printed(tmp_path, flag(**properties), files=FLAG)
    assert card.ink() == near(*ink)
    assert [card.at(12, 25), card.at(38, 25)] == [left, right]


def test_picture_is_rounded_and_tinted(tmp_path):
    files = {"assets/flag.png": picture(Image.new("RGB", (600, 600), "yellow"))}
    card = Printed(tmp_path, flag(width=30, height=30, radius=8, color="cyan"), files=files)
    assert [card.at(25, 25), card.at(11, 11)] == [LIME, WHITE]


def test_inline_picture_and_icon_sit_in_the_line(tmp_path):
    text = shape("Text", x=0, y=10, size=12, text='"{asset:flag}{color:blue}{HEARTS}{/color}"')
    card = Printed(tmp_path, text, files=FLAG)
    assert [card.at(6, 16), card.at(18, 16)] == [LIME, BLUE]


@pytest.mark.parametrize("data", ["https://example.com/cards/7", "Zażółć 日本 " * 6])
def test_qr_code_scans(tmp_path, data):
    card = Printed(tmp_path, shape("Qr", x=10, y=10, size=40, data=f'"{data}"', level="q"))
    (code,) = zxingcpp.read_barcodes(card.image)
    assert (code.bytes.decode(), code.ec_level) == (data, "Q")


def test_units_that_are_not_square_stretch_the_drawing(tmp_path):
    stretched = script(box(x=10, y=10)).replace("y_units: 80", "y_units: 40")
    assert Printed(tmp_path, files={"deck.goblin": stretched}).ink() == near(10, 20, 30, 40)


def test_text_can_be_read_back(tmp_path):
    text = shape("TextBox", x=2, y=2, width=56, height=70, size=4, text="[rules]")
    rules = "Fjord office & <b Привет"
    write(
        tmp_path, {"deck.goblin": script(text, columns=["rules: Text"]), "x.csv": f"rules\n{rules}"}
    )
    assert page_texts(cardloom.load(tmp_path).build().path)[0].strip() == rules


@pytest.mark.parametrize("size", ["0", "-5", "9" * 300])
def test_absurd_sizes_still_give_a_page(tmp_path, size):
    sized = {"x": 5, "y": 5, "size": size}
    boxed = {"x": 5, "y": 5, "width": size, "height": size}
    absurd = [
        *(
            shape(kind, **boxed, color="red", gradient_to="blue")
            for kind in ("Rectangle", "Ellipse")
        ),
        shape("Polygon", **sized, sides=size, inner=size, color="red"),
        shape("Text", **sized, text='"a {HEARTS}"', stroke="red"),
        shape("TextBox", **boxed | sized, text='"a b"'),
        shape("Icon", **sized, code='"D6"'),
        shape("Qr", **sized, data='"a"'),
        flag(**boxed, fit="cover"),
    ]
    group = shape("Group", *absurd, scale=size, rotate=size)
    card = Printed(tmp_path, *absurd, group, box(x=0, y=70), files=FLAG, bleed=3)
    assert card.at(10, 75) == RED


@pytest.mark.parametrize("fill", [{}, {"color": "none"}])
def test_a_stroke_needs_no_color(tmp_path, fill):
    pen = {"stroke": "blue", "stroke_width": 1, **fill}
    card = Printed(
        tmp_path,
        shape("Line", x=10, y=5, to_x=50, to_y=5, **pen),
        shape("Rectangle", x=10, y=10, width=20, height=10, **pen),
    )
    assert [card.at(20, 5), card.at(20, 10), card.at(20, 15)] == [BLUE, BLUE, WHITE]


@pytest.mark.parametrize("kind", ["Row", "Column"])
def test_middle_is_refused_where_x_is_a_nudge(tmp_path, kind):
    centred = shape("Text", x="middle", y=0, size=4, text='"a"')
    write(tmp_path, {"deck.goblin": script(shape(kind, centred, x=0, y=0))})
    (problem,) = cardloom.load(tmp_path).check()
    assert (problem.code, "`align: middle`" in problem.fix) == ("E007", True)


def test_middle_is_allowed_in_a_template_that_nothing_calls(tmp_path):
    spare = "Template: Spare\n  Text:\n    x: middle\n    y: 0\n    size: 4\n    text: 1\n"
    write(tmp_path, {"deck.goblin": script(box(x=0, y=0)) + spare})
    assert [problem.code for problem in cardloom.load(tmp_path).check()] == ["W002"]


def test_auto_height_outside_a_column_gives_the_cure(tmp_path):
    words = shape("TextBox", x=1, y=1, width=40, height="auto", size=4, text='"a"')
    (problem,) = cardloom.load(write(tmp_path, {"deck.goblin": script(words)})).check()
    assert (problem.code, problem.fix) == ("E007", "give a number, or put it in a Column")


KINGS = {"assets/foes/king.png": stripes("red"), "assets/heroes/King.png": stripes("blue")}


@pytest.mark.parametrize("name", ["king", "King", "king.png"])
def test_a_name_that_two_folders_use_is_not_guessed(tmp_path, name):
    card = Printed(tmp_path, flag(width=30, height=30, src=f'"asset:{name}"'), files=KINGS)
    (problem,) = [each for each in card.problems if each.code == "P004"]
    assert problem.fix.endswith("write `foes/king` or `heroes/King`")


@pytest.mark.parametrize(
    ("name", "color"), [("foes/king", RED), ("heroes/king.png", BLUE), ("king", LIME)]
)
def test_a_folder_or_a_file_at_the_top_settles_a_shared_name(tmp_path, name, color):
    files = KINGS | ({"assets/king.jfif": stripes("lime")} if name == "king" else {})
    card = Printed(tmp_path, flag(width=30, height=30, src=f'"asset:{name}"'), files=files)
    assert (card.at(25, 25), list(card.problems)) == (color, [])


def test_the_projects_dicier_draws_icons_by_its_discretionary_ligatures(tmp_path):
    font = TTFont(io.BytesIO(make_font("Dicier", letters="D6x")))
    addOpenTypeFeaturesFromString(font, "feature dlig { sub u0044 u0036 by u0078; } dlig;")
    font.save(file := io.BytesIO())
    files = {"fonts/Dicier-Flat-Dark.ttf": file.getvalue()}
    joined, single = (
        Printed(tmp_path, shape("Icon", x=5, y=5, size=20, code=f'"{code}"'), files=files).ink()
        for code in ("D6", "6")
    )
    assert joined == single


def test_dotted_cut_lines_are_one_part_ink_to_two_parts_gap(tmp_path):
    write(tmp_path, {"deck.goblin": script(box(x=20, y=20))})
    built = cardloom.load(tmp_path).build(paper="100x120", backs="none")
    top_cut = page_images(built.path, 20)[0].convert("L").crop((0, 400, 300, 401))
    assert sum(level < 128 for level in top_cut.tobytes()) == pytest.approx(100, abs=20)


def test_a_rounded_border_bleeds_at_its_corners_too(tmp_path):
    border = box(x=0, y=0, width=60, height=80, radius=8, stroke="blue", stroke_width=1)
    card = Printed(tmp_path, border, bleed=3)
    assert [card.at(-2, 40), card.at(0.9, 0.9), card.at(5, 5)] == [BLUE, BLUE, RED]
