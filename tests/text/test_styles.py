import pytest

from cardloom.typeset.drawing import Gradient, Path
from cardloom.typeset.geometry import Box
from tests.text.setting import COURIER, DIE, font_names, items, line, styled

approx = pytest.approx


def extent(path):
    numbers = [number for _, numbers in path.outline.segments for number in numbers]
    return Box.around(zip(numbers[::2], numbers[1::2], strict=True))


@pytest.mark.parametrize(
    ("font", "baseline"), [("geist", 0.73), ("garamond_bold", 0.924), ("courier_italic", 0.78125)]
)
def test_baselines(font, baseline):
    assert items(line("a", font=font, size=2))[0].y == approx(2 * baseline)


def test_text_is_kerned():
    assert line("AV").width < line("A").width + line("V").width


def test_markers_pick_from_the_family():
    block = line("a", styled("b", italic=True), styled("c", bold=True), font="garamond_bold")
    assert font_names(block) == [f"CormorantGaramond-{s}" for s in ("Bold", "BoldItalic", "Bold")]


def test_a_slot_is_a_square_on_the_em_box():
    block = line("a", DIE, DIE, font="courier", size=2)
    assert [slot.box for slot in block.slots] == [
        approx((2 * COURIER + offset, 0, 2, 2)) for offset in (0, 2)
    ]
    assert block.width == approx(block.ink[0].right) == approx(2 * COURIER + 4)


@pytest.mark.parametrize("font", ["geist", "garamond"])
def test_an_inline_icon_stands_level_with_the_capitals(font):
    (capital,), (slot,) = line("H", font=font).ink, line("H", DIE, font=font).slots
    middles = [box.y + box.height / 2 for box in (capital, slot.shown)]
    assert middles[0] == approx(middles[1], abs=0.02 * slot.box.height)


def test_sup_and_sub_are_small_and_shifted():
    plain, sup, sub = items(line("x", styled("2", script="sup"), styled("2", script="sub")))
    assert sup.y < plain.y < sub.y
    assert sup.size == sub.size < plain.size


def test_rules_run_unbroken_through_spaces_and_fonts():
    block = line(styled("a ♥ ", underline=True), styled("b", underline=True, bold=True))
    (rule,) = map(extent, items(block, Path))
    assert rule.width == approx(block.width)
    assert 0.73 < rule.y < rule.bottom == approx(block.ink[0].bottom)
    (strike,) = map(extent, items(line(styled("x", strike=True)), Path))
    assert line("x").ink[0].y < strike.y < strike.bottom < 0.73


def test_ink_hugs_the_outlines():
    outlined = line("  HEL T ", gradient_to="#ffffff", size=3)
    assert line("  HEL T ", size=3).ink[0] == approx(extent(items(outlined, Path)[0]))


def test_outlined_letters_are_stroked_first_and_stay_searchable():
    block = line(
        "a", styled("b", color="#ff0000"), stroke="#00ff00", stroke_width=0.2, gradient_to="#0000ff"
    )
    paths = items(block, Path)
    assert [bool(path.stroke and path.stroke.round) for path in paths] == [True, True, False, False]
    assert isinstance(paths[2].fill, Gradient)
    assert paths[3].fill == "#ff0000"
    assert [(item.words[0].text, item.fill) for item in items(block)] == [("a", None), ("b", None)]
    assert block.ink[0].x == approx(line("a").ink[0].x - 0.1)


def test_colours_are_those_of_visible_letters():
    block = line("a", styled(" ", color="#00ff00"), styled("b", color="#ff0000"))
    assert block.colors == {"#000000", "#ff0000"}
    assert (line("a", color=None).colors, line("a", color=None).ink) == (frozenset(), ())


def test_max_width_shrinks_about_the_middle():
    block = line("abcd", font="courier", size=2, max_width=4 * COURIER)
    assert (block.width, block.height, block.size) == approx((4 * COURIER, 2, 1))
    assert block.shrunk
    assert items(block)[0].y == approx(0.5 + 0.78125)
    assert not line("abcd", max_width=10).shrunk


@pytest.mark.parametrize("size", [0, -2])
def test_no_size_draws_nothing(size):
    assert line("a", DIE, size=size)[:5] == (0, 0, (), (), ())
