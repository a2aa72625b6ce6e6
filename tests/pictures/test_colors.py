"""CSS and HTML colours, against Chromium."""

import pytest
from coloraide.css.color_names import name2val_map
from hypothesis import given, settings
from hypothesis import strategies as st

from cardloom.deck.colors import NAMED_COLORS, channels
from cardloom.deck.css_colors import parse_css_color, parse_html_color

CSS = """
    RebeccaPurple; #F80; #f808; #12345678; transparent; rgb(32 160 64 / 50%); RGBA(300, -5, 7, .4);
    rgb(10%, 20%, 30%); hsl(200deg 60% 40%); hsla(.3turn, 150%, 40%, 80%); hwb(90 70% 60%);
    lab(50 40 -30); lch(60% 50 120); oklab(.6 .1 -.1); oklch(70% 0.15 30); oklch(.5 none none);
    color(display-p3 0.81 0.25 0.22); color(display-p3 0 1 0 / .5); color(srgb-linear .2 .4 .6);
    color-mix(in srgb, red 30%, blue); color-mix(in oklch longer hue, teal, 20% gold);
    color-mix(in hsl, red 20%, rgb(0 0 255) 30%); color-mix(in srgb, red, transparent);
    color-mix(in lab, color-mix(in srgb, red, white), navy); light-dark(tan, black)
"""
PAINTED = """color => {
    const context = document.createElement("canvas").getContext("2d");
    document.body.style.color = color;
    context.fillStyle = getComputedStyle(document.body).color;
    context.fillRect(0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data];
}"""


def test_css_colours_are_chromiums(browser):
    with browser.new_page() as page:
        for text in map(str.strip, CSS.split(";")):
            rgb, alpha = parse_css_color(text)
            expected = page.evaluate(PAINTED, text)
            assert [*channels(rgb), alpha * 255] == pytest.approx(expected, abs=2), text


def test_font_colours_are_chromiums(browser):
    with browser.new_page() as page:
        for text in "CC0000 #CC0000 f00 #f00 Teal lantern 00cc0 #1234567890ab 0001000f0003".split():
            page.set_content(f"<font color={text}>a</font>")
            shown = page.evaluate("getComputedStyle(document.querySelector('font')).color")
            assert f"rgb{channels(parse_html_color(text).rgb)}" == shown, text


def test_goblins_colour_words_are_the_css_names():
    names = {name: rgba[:3] for name, rgba in name2val_map.items() if name != "transparent"}
    assert {name: channels(color) for name, color in NAMED_COLORS.items()} == names


WORDS = "rgb( hsl( color( color-mix( light-dark( oklch( ) ) , , / in srgb red 0% 5 1e999 none # -1"


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join))
def test_any_text_is_a_colour_or_nothing(text):
    color = parse_css_color(text)
    assert color is None or (len(color.rgb) == 7 and 0 <= color.alpha <= 1)
