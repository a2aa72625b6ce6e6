import io
import math

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardloom.export.options import ExportOptions
from cardloom.export.page_text import text_line
from cardloom.export.pages import impose
from cardloom.export.pdf import write_pdf
from cardloom.typeset.drawing import Gradient, Layer, Path, Picture, Stroke
from cardloom.typeset.geometry import Box, Matrix, rotation, scaling, translation
from cardloom.typeset.outlines import ellipse, polygon, polyline, rectangle
from cardloom.typeset.pictures import load_art
from tests.export.printing import (
    BLUE,
    RED,
    WHITE,
    block,
    color_at,
    drawn,
    face,
    page_of,
    print_deck,
    render,
)

ICON = polygon([(math.cos(step / 10), math.sin(step / 10)) for step in range(63)])


def icon(x, y, color):
    return Layer((Path(ICON, color),), scaling(5, 5).then(translation(x, y)))


def red_over_blue(side=20):
    image = Image.new("RGB", (side, side), BLUE)
    image.paste(RED, (0, 0, side, side // 2))
    file = io.BytesIO()
    image.save(file, "PNG")
    return load_art(file.getvalue())


def streams(data, subtype):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        found = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
        return [item.get("/Width") for item in found if item.get("/Subtype") == subtype]


def test_a_shared_outline_takes_each_uses_colour():
    [image] = render(page_of(icon(10, 10, "#ff0000"), icon(30, 10, "#0000ff")))
    assert [color_at(image, x, 10) for x in (10, 20, 30)] == [RED, WHITE, BLUE]


def test_faces_icons_and_pictures_are_stored_once():
    picture, back = Picture(red_over_blue(), Box(0, 0, 20, 20)), face()
    fronts = [face("#ffffff", picture, icon(x, 40, f"#0000{x}")) for x in (10, 20, 30)]
    _, data = print_deck([drawn(front, back) for front in fronts] * 10)
    assert len(streams(data, "/Form")) == len(fronts) + 2
    assert len(streams(data, "/Image")) == 1


def test_a_picture_is_upright_and_keeps_the_detail_of_its_largest_use():
    picture = Picture(red_over_blue(1000), Box(0, 0, 2.54, 2.54))
    data = page_of(picture, Layer((picture,), scaling(10, 10)))
    assert streams(data, "/Image") == [600]
    [image] = render(data)
    assert [color_at(image, 12, y) for y in (5, 20, 30)] == [RED, BLUE, WHITE]


@pytest.mark.parametrize("opacity", [1, 0.999])
@pytest.mark.parametrize("stroked", [False, True])
def test_a_gradient_follows_its_layer_and_its_card(stroked, opacity):
    fade = Gradient("#ff0000", "#0000ff", (5, 0), (25, 0))
    bar = Path(rectangle(Box(0, -5, 30, 10)), fade)
    if stroked:
        bar = Path(polyline([(0, 0), (30, 0)]), None, Stroke(fade, 10))
    turned = Layer((bar,), rotation(90).then(translation(20, 10)), opacity=opacity)
    pages, data = print_deck([drawn(face("#ffffff", turned))] * 5, backs="none")
    [image] = render(data)
    for place in pages[0].placements:
        for y, color in ((12, RED), (25, (128, 0, 128)), (38, BLUE)):
            assert color_at(image, *place.matrix.point(20, y)) == pytest.approx(color, abs=8)


def test_a_layer_is_clipped_and_fades_as_one():
    items = block(0, 0, 30, 40, "#ff0000"), block(20, 0, 40, 40, "#0000ff")
    layer = Layer(items, clip=ellipse(Box(0, 0, 60, 40)), opacity=0.5)
    [image] = render(page_of(layer, block(55, 35, 5, 5, "#ff0000")))
    assert color_at(image, 25, 20) == pytest.approx((127, 127, 255), abs=2)
    assert color_at(image, 2, 2) == WHITE
    assert color_at(image, 58, 38) == RED


def test_strokes_keep_their_own_dashes_ends_and_width():
    strokes = Stroke("#ff0000", 2, dash=5), Stroke("#ff0000", 4, round=True), Stroke("#ff0000", 0)
    lines = [
        Path(polyline([(10, y), (50, y)]), None, stroke)
        for y, stroke in zip((10, 20, 30), strokes, strict=True)
    ]
    [image] = render(page_of(*lines))
    seen = [[color_at(image, x, y) for x in (9, 12, 17)] for y in (10, 20, 30)]
    assert seen == [[WHITE, RED, WHITE], [RED] * 3, [WHITE] * 3]


@pytest.mark.parametrize(("even_odd", "middle"), [(False, RED), (True, WHITE)])
def test_fill_rules(even_odd, middle):
    rings = rectangle(Box(0, 0, 30, 30)) + rectangle(Box(10, 10, 10, 10))
    [image] = render(page_of(Path(rings, "#ff0000", even_odd=even_odd)))
    assert color_at(image, 15, 15) == middle


def test_equal_input_gives_equal_bytes_and_reports_each_page():
    def build():
        front = face("#ffffff", text_line("Wolf", 5, 20, 5), icon(9, 9, "#ff0000"))
        done = []
        pages = impose([[drawn(front)] * 10], ExportOptions())
        data = write_pdf(pages, title="Über (1) \\", progress=lambda *step: done.append(step))
        return data, len(done)

    data, reported = build()
    assert build() == (data, 4) == (data, reported)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert pdf.docinfo.Title == "Über (1) \\"


@given(st.lists(st.floats() | st.sampled_from([1e300, -1e300, 1e-300]), min_size=6, max_size=6))
def test_absurd_numbers_leave_a_valid_file(values):
    a, b, c, d, e, f = values
    outline = polygon([(a, b), (c, d), (e, f)] * 6)
    fade = Gradient("#ff0000", "#0000ff", (a, b), (c, d))
    items = Path(outline, "#000000", Stroke(fade, e, f)), text_line("x", a, b, c)
    data = page_of(*items, Layer(items, Matrix(*values), outline, f))
    with pikepdf.open(io.BytesIO(data)) as pdf:
        # The older pikepdf of some Macs has only the second name.
        assert (getattr(pdf, "check_pdf_syntax", None) or pdf.check)() == []
        operators = {str(op) for _, op in pikepdf.parse_content_stream(pdf.pages[0])}
    known = "q Q cm m l h W n S w J j d rg RG CS SCN gs Do BT ET Tf Tr Tm TJ"
    assert operators <= set(known.split())
