"""Pages as a printer would put them on paper."""

import io

import pikepdf
import pytest
from PIL import ImageChops, ImageOps

from cardloom.export.calibration import calibration_pages
from cardloom.export.options import ExportError, ExportOptions
from cardloom.export.pdf import write_pdf
from tests.export.printing import (
    BLACK,
    BLUE,
    DOTS_PER_MM,
    POINTS_PER_MM,
    POKER,
    RED,
    WHITE,
    block,
    color_at,
    drawn,
    face,
    print_deck,
    render,
    texts,
)

# With whether turning the sheet over exchanges its left and right.
TURNS = pytest.mark.parametrize(
    ("landscape", "flip", "sideways"),
    [(False, "long", True), (False, "short", False), (True, "long", False), (True, "short", True)],
)
COLORS = ["#ff0000", "#00ff00", "#0000ff", "#ffff00"]


def see_through(image, sideways):
    return ImageOps.mirror(image) if sideways else ImageOps.flip(image)


def crop(image, box):
    return image.crop([round(edge * DOTS_PER_MM) for edge in (*box[:2], box.right, box.bottom)])


def marked_cards():
    """Each card has its own colour, and both faces have a black top left corner."""
    return [drawn(face(color, block(0, 0, 15, 15, "#000000"))) for color in COLORS]


def assert_backs_meet_fronts(front, behind, boxes):
    for box, color in zip(boxes, COLORS, strict=False):
        expected = tuple(bytes.fromhex(color[1:]))
        assert color_at(front, box.x + 1, box.y + 1) == BLACK
        # Seen from the front, the back's top left is at the top right.
        assert color_at(behind, box.right - 1, box.y + 1) == BLACK
        for x, y in box.grown(-0.6).corners()[2:]:
            assert color_at(front, x, y) == color_at(behind, x, y) == expected


@TURNS
@pytest.mark.parametrize("backs", ["duplex", "separate"])
def test_backs_lie_behind_their_fronts(landscape, flip, sideways, backs):
    pages, data = print_deck(marked_cards(), landscape=landscape, flip=flip, backs=backs)
    front, back = render(data)
    boxes = [place.box for place in pages[0].placements]
    assert_backs_meet_fronts(front, see_through(back, sideways), boxes)


@pytest.mark.parametrize(("paper", "sideways"), [("a4", True), ("220x200", False)])
def test_folding_puts_backs_behind_their_fronts(paper, sideways):
    [page], data = print_deck(marked_cards()[:3], paper=paper, backs="fold")
    [image] = render(data)
    boxes = [place.box for place in page.placements[::2]]
    assert_backs_meet_fronts(image, see_through(image, sideways), boxes)
    x, y = page.width / 2, page.height / 2
    crease = [(x, step) if sideways else (step, y) for step in range(1, 8)]
    assert {color_at(image, *point) for point in crease} != {WHITE}


@TURNS
def test_the_offset_moves_only_backs_right_and_down(landscape, flip, sideways):
    def inked(offset):
        options = {"landscape": landscape, "flip": flip, "cut_lines": "off", "crosses": "bold"}
        _, data = print_deck([drawn()], back_offset=offset, **options)
        return [ImageOps.invert(image).getbbox() for image in render(data)]

    (front, back), (same_front, moved) = inked((0, 0)), inked((1.5, -0.5))
    assert same_front == front
    assert [(b - a) / DOTS_PER_MM for a, b in zip(back, moved, strict=True)] == [1.5, -0.5] * 2


@pytest.mark.parametrize("paper", ["a4", "card"])
@pytest.mark.parametrize("bleed", [0, 3, 3.175])
def test_the_cut_box_keeps_its_size(paper, bleed):
    _, data = print_deck([drawn(face(bleed=bleed))], paper=paper, bleed=bleed)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages:
            for name, extra in (("/TrimBox", 0), ("/BleedBox", 2 * bleed)):
                box = pikepdf.Rectangle(page[name])
                size = [(side + extra) * POINTS_PER_MM for side in POKER]
                assert [box.width, box.height] == pytest.approx(size, abs=1e-3)


def test_a_shop_page_is_the_card_and_its_bleed_with_no_marks():
    options = {"paper": "card", "bleed": 3.175, "crosses": "red", "labels": True}
    _, data = print_deck([drawn(face("#0000ff", bleed=3.175))], **options)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert list(pdf.pages[0].MediaBox) == [0, 0, 198, 270]
        assert list(pdf.pages[0].TrimBox) == [9, 9, 189, 261]
    for image in render(data, POINTS_PER_MM):
        assert [color for _, color in image.getcolors()] == [BLUE]


def test_neither_bleed_nor_guides_reach_another_cards_face():
    cards = [drawn(face(color, bleed=3)) for color in COLORS]
    [page], data = print_deck(cards, bleed=3, backs="none", cut_lines="bold", crosses="red")
    [image] = render(data)
    for place, color in zip(page.placements, COLORS, strict=True):
        expected = tuple(bytes.fromhex(color[1:]))
        assert [color for _, color in crop(image, place.box).getcolors()] == [expected]
        assert color_at(image, place.box.right + 2.5, place.box.y + 40) == expected
        assert color_at(image, place.box.x, place.box.y - 2.5) == BLACK


@pytest.mark.parametrize("ink", ["#000000", "#ffffff", "#cc0000"])
@pytest.mark.parametrize("style", ["dotted", "red", "bold"])
@pytest.mark.parametrize("guide", ["cut_lines", "crosses"])
def test_every_inner_cut_shows_once_the_margins_are_gone(guide, style, ink):
    options = {"cut_lines": "off", "backs": "none", guide: style}
    [page], data = print_deck([drawn(face(ink))] * 9, **options)
    [image] = render(data)
    middle, whole = page.placements[4].box, page.trim_box
    ends = [(x, whole.y + 1) for x in (middle.x, middle.right)]
    ends += [(whole.x + 1, y) for y in (middle.y, middle.bottom)]
    for x, y in ends:
        near = crop(image, middle._make((x, y, 0, 0)).grown(0.75))
        assert max(high - low for low, high in near.getextrema()) > 60


def test_guides_can_be_turned_off():
    _, data = print_deck([drawn(face("#ff0000"))], cut_lines="off")
    assert all(color[0] == RED[0] for _, color in render(data)[0].getcolors())


def test_labels_count_sheets():
    _, data = print_deck([drawn()] * 10, labels=True, paper="letter")
    assert texts(data) == ["1/2 front", "1/2 back", "2/2 front", "2/2 back"]


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({}, "/DuplexFlipLongEdge"),
        ({"flip": "short"}, "/DuplexFlipShortEdge"),
        ({"backs": "separate"}, "/Simplex"),
    ],
)
def test_the_printer_is_told_how_to_print(options, hint):
    with pikepdf.open(io.BytesIO(print_deck([drawn()], **options)[1])) as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == hint
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"


def teeth(page, error=(0, 0)):
    """The middle of each comb line on the paper, with the text that follows it."""
    [art] = page.marks
    for item, following in zip(art.items, art.items[1:], strict=False):
        if getattr(item, "stroke", None) and item.stroke.width == 0.4:
            (_, start), (_, end) = item.outline.transformed(art.matrix).segments
            x, y = ((a + b) / 2 + slip for a, b, slip in zip(start, end, error, strict=True))
            axis = 0 if abs(start[0] - end[0]) < 1e-6 else 1
            yield axis, (x, y), following.words[0].text if hasattr(following, "words") else ""


@TURNS
@pytest.mark.parametrize("current", [(0, 0), (1, -2)])
def test_calibration_reads_the_offset_that_cancels_the_error(landscape, flip, sideways, current):
    options = ExportOptions(landscape=landscape, flip=flip, back_offset=current)
    front, back = calibration_pages(options)
    showing_through = [
        (axis, (front.width - x, y) if sideways else (x, front.height - y))
        for axis, (x, y), _ in teeth(front)
    ]
    readings = [
        (axis, text)
        for axis, point, text in teeth(back, error=(-1.5, 0.75))
        for twin_axis, twin in showing_through
        if axis == twin_axis
        and abs(point[axis] - twin[axis]) < 0.1
        and abs(point[1 - axis] - twin[1 - axis]) < 3
    ]
    assert sorted(readings) == [(0, "1.5"), (1, "-0.75")]


@pytest.mark.parametrize("landscape", [False, True])
def test_calibration_stays_inside_the_printable_area(landscape):
    data = write_pdf(calibration_pages(ExportOptions(paper="letter", landscape=landscape)))
    assert "--back-offset X,Y" in texts(data)[1]
    for image in render(data):
        left, top, right, bottom = ImageChops.invert(image).getbbox()
        assert min(left, top, image.width - right, image.height - bottom) > 10 * DOTS_PER_MM


@pytest.mark.parametrize("paper", ["card", "148x210"])
def test_calibration_needs_a_full_sheet(paper):
    with pytest.raises(ExportError, match="use `a4`"):
        calibration_pages(ExportOptions(paper=paper))
