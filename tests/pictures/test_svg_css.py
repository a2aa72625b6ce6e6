"""SVGs as editors and stylesheets write them: drawn as Chromium draws them, or warned of."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageFilter

import cardloom
from cardloom.typeset.pictures import PictureError, load_art
from cardloom.typeset.pictures.data_urls import data_url
from cardloom.typeset.text import FontBook
from tests.export.pictures import opened
from tests.pictures.making import PAPER, pdf_of, rendered, svg
from tests.support import script, shape, write
from tests.text.made_fonts import make_font


def box(attributes="", tag="rect"):
    return f'<{tag} x="20" y="20" width="60" height="60" {attributes}/>'


def styled(css, body=None):
    return f"<style>{css}</style>" + (body or '<g id="g">' + box('class="a b"') + "</g>")


LINK = '<image href="file:///C:/art/guide.png" width="9" height="9"/>'
FLOWED = "<flowRoot><flowPara>Owl</flowPara></flowRoot>"
FACE = (
    f"@font-face {{ font-family: 'Old Elm'; src: url({data_url('font/ttf', make_font('Elm'))}) }}"
)
FEATHER = (
    '<feGaussianBlur stdDeviation=".1" result="b"/><feComposite in="s" in2="b" operator="atop"/>'
    '<feComposite operator="in"/><feComposite operator="in" result="s"/>'
)
DRAWN = {
    "figma": box('fill="#E03030" style="fill:#E03030;fill:color(display-p3 .81 .25 .22);"'),
    "names": box('fill="RebeccaPurple" stroke="GOLD" stroke-width="8"'),
    "spaces": box('fill="rgb(32 60 164 / 50%)" stroke="hsl(20deg 90% 50%)" stroke-width=".5rem"'),
    "oklch": box('style="FILL: oklch(70% .15 30) ! important; fill: blue"'),
    "fallback": box('fill="var(--ink, var(--other, #2080c0))"'),
    "variables": styled(":root { --h: 200; --ink: hsl(var(--h) 80% 50%) } .a { fill: var(--ink) }"),
    "unset variable": '<g fill="red">' + box('fill="blue" style="fill: var(--no)"') + "</g>",
    "circular variables": box('style="--a: var(--b); --b: var(--a); fill: var(--a, red)"'),
    "variables through use": '<symbol id="s"><circle cx="25" cy="50" r="20" fill="var(--c)"/>'
    '</symbol><defs><use id="u" href="#s"/></defs><use href="#s" style="--c: red"/>'
    '<use xlink:href="#u" x="50" style="--c: gold"/>',
    "current colour": '<g color="lch(50 60 20)">' + box('fill="currentcolor"') + "</g>",
    "mix": box('fill="color-mix(in srgb, currentColor 40%, white)" style="color: navy"'),
    "stops": '<linearGradient id="f"><stop stop-color="rgb(160 90 200)"/><stop offset="1" '
    'style="stop-color: hwb(40 0% 0% / .5)"/></linearGradient>' + box('fill="url(#f)"'),
    "figma gradient": '<linearGradient id="f"><stop offset="10%" stop-color="red" '
    'style="stop-color: color(display-p3 .9 .2 .1)"/><stop offset=".9" stop-opacity=".8" '
    'stop-color="var(--no, oklch(50% .15 260))"/></linearGradient>' + box('fill="url(#f)"'),
    "linear light": '<radialGradient id="f" color-interpolation="linearRGB">'
    '<stop stop-color="red"/><stop offset="1" stop-color="lime"/></radialGradient>'
    + box('fill="url(#f)"'),
    "lengths in attributes": '<rect width="3rem" height="var(--tall, 40px)"/>',
    "lost gradient": box('fill="url(#none) rebeccapurple"'),
    "lost filter": box('fill="red" filter="url(#none)"'),
    "specificity": styled("#g > .a { fill: red } .a.b { fill: blue } rect { fill: tan }"),
    "selectors": styled("g :is(.x, .b):not(.c):last-child { fill: red } .a:hover { fill: tan }"),
    "media": styled(
        "@media screen { .a { fill: red } } "
        "@media (prefers-color-scheme: dark) { .a { fill: tan } }"
    ),
    "comments": styled("<![CDATA[ /* a */ .a { fill: /* b */ red /* c */; } ]]>"),
    "geometry": styled(".a { width: 30px; rx: 12px } path { d: path('M0 0H50V20z') }") + "<path/>",
    "transform": box('style="transform: translateX(5px) rotate(30deg); transform-origin: 50% 50%"'),
    "matrix": box('transform="matrix(1 .1 0 .5 0 9) skewX(5)"'),
    "background": styled("svg { background: lab(80 20 20) }"),
    "blend": '<circle r="70" fill="gold"/>' + box('fill="cyan" style="mix-blend-mode:multiply"'),
    "shadow": box('style="filter: drop-shadow(8px 8px 0 rgb(255 0 0 / 80%))"'),
    "repeated id": '<linearGradient id="f"><stop stop-color="red"/></linearGradient>'
    '<linearGradient id="f"><stop stop-color="blue"/></linearGradient>' + box('fill="url(#f)"'),
    "hidden layer": box() + f'<g style="display:none">{LINK}{FLOWED}</g>',
    "hidden by class": styled(".h { display: none }", f'{box()}<g class="h">{LINK}</g>'),
    "invisible": box() + f'<g visibility="hidden">{LINK}</g><g opacity="0">{LINK}</g>',
    "unused": box() + f'<defs>{LINK}<text font-family="Lost">a</text></defs><mask>{LINK}</mask>',
    "used from a hidden layer": '<g display="none">' + box('id="r"') + '</g><use href="#r"/>',
    "illustrator": '<switch><foreignObject requiredExtensions="x" width="1" height="1"/>'
    f"<g>{box()}</g></switch>",
    "embedded font": styled(
        FACE + "text { font: 40px/1 'Old Elm' }", '<text y="60">a<tspan dy="9">b</tspan></text>'
    ),
    "default font size": styled(FACE, '<text font-family="Old Elm" x="9" y="60">abab</text>'),
}  # fmt: skip


def in_chromium(page, data):
    page.set_content(
        f'<body style="margin:0;background:rgb{PAPER}">'
        f'<img width=200 src="{data_url("image/svg+xml", data)}">'
    )
    return opened(page.screenshot()).convert("RGB")


def most_different(first, second):
    blurred = (image.filter(ImageFilter.GaussianBlur(4)) for image in (first, second))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page(viewport={"width": 200, "height": 200}) as page:
        yield page


@pytest.mark.parametrize("name", DRAWN)
def test_it_prints_as_chromium_shows_it(page, name):
    data = svg(DRAWN[name])
    art, expected = load_art(data), in_chromium(page, data)
    assert art.omissions == ()
    assert len(expected.getcolors(1 << 16)) > 1
    assert most_different(rendered(pdf_of(data)), expected) < 16
    assert most_different(in_chromium(page, art.markup.encode()), expected) < 16


def test_feathering_leaves_the_middle_opaque():
    effect = f'<filter id="f"><feOffset result="s"/>{FEATHER * 3}</filter>'
    data = svg(effect + '<circle cx="50" cy="50" r="9" fill="white" filter="url(#f)"/>')
    assert min(rendered(pdf_of(data)).getpixel((100, 100))) > 250


WARNED = {
    "guide.png` is left out": LINK,
    "linked file": f'<pattern id="p" width="1" height="1">{LINK}</pattern>' + box('fill="url(#p)"'),
    "`Owl` cannot be drawn": FLOWED,
    "foreignObject": box(tag="foreignObject"),
    "mesh gradient": '<meshgradient id="m"/>' + box('fill="url(#m)"'),
    "animation": '<rect width="9" height="9"><set attributeName="fill" to="red"/></rect>',
    "`fill: bleu`": box('fill="bleu"'),
    "rgb(from": box('style="fill: rgb(from red r g 99)"'),
    "other.svg": box('fill="url(other.svg#g)"'),
    "pathLength": box('stroke="red" stroke-dasharray="1" pathLength="8"'),
    "calc(": box('style="stroke-width: calc(1px + 2px)"'),
    "50vw": '<rect width="50vw" height="9"/>',
    "height: calc(": '<rect width="9" height="calc(100% - 9px)"/>',
    "spreadMethod": '<radialGradient id="f" spreadMethod="reflect"/>' + box('fill="url(#f)"'),
    "circle(": box('style="clip-path: circle(40%)"'),
    "fill-box": box('style="transform-box: fill-box"'),
    "@import": styled("@import url(look.css);"),
    "min-width": styled("@media (min-width: 9px) { .a { fill: red } }"),
    "text-shadow": '<text y="50" style="text-shadow: 1px 1px red">a</text>',
    "`Lost Sans` is not found": '<text y="50" font-family="Lost Sans, serif">a</text>',
    "`Elm` has no bold": '<text y="50" font-family="Elm" font-weight="bold">a</text>',
    "no font has `龍`": '<text y="50">龍</text>',
}


@pytest.mark.parametrize("words", WARNED)
def test_what_cannot_be_drawn_is_named_with_its_file(tmp_path, words):
    deck = script(shape("Image", x=9, y=9, width=40, height=40, src='"asset:owl"'))
    files = {"assets/owl.svg": svg(WARNED[words]), "fonts/elm.ttf": make_font("Elm")}
    project = cardloom.load(write(tmp_path, {"deck.goblin": deck, "Cards.csv": "a\n1\n", **files}))
    [message] = [problem.message for problem in project.check() if problem.code[0] == "P"]
    assert "`asset:owl`" in message
    assert words in message


@pytest.mark.parametrize(
    ("style", "name"),
    [
        ("font-family: Oak", b"Oak-Regular"),
        ("font: bold 9px Oak", b"Oak-Bold"),
        ("font-family: Oak-Heavy, Oak", b"Oak-Bold"),
    ],
)
def test_text_takes_the_right_face_of_a_family(style, name):
    files = {"Oak.ttf": make_font("Oak", 400), "Oak-Heavy.ttf": make_font("Oak", 700)}
    art = load_art(svg(f'<text y="50" style="{style}">a</text>'), FontBook(files).project)
    assert name in art.pdf
    assert art.omissions == ()


def test_a_decomposed_accent_takes_the_fonts_own_letter():
    fonts = FontBook({"oak.ttf": make_font("Oak", letters="eé")}).project
    texts = (f'<text y="50" font-family="Oak">{text}</text>' for text in ("é", "e\u0301"))
    assert len({load_art(svg(text), fonts).pdf for text in texts}) == 1


def test_art_changes_with_its_font():
    data = svg('<text y="50" font-family="Oak">a</text>')
    books = [FontBook({"a.ttf": make_font("Oak", weight)}) for weight in (300, 400, 400)]
    first, second, third = (load_art(data, book.project) for book in books)
    assert first != second == third


NAMES = "fill color --a --b font font-weight stroke-width vector-effect transform d filter href"
VALUES = """var(--a) var( --b, ) red 0 1e999 -1px scale(0) matrix(1) non-scaling-stroke url(#g) " ²
    !important drop-shadow( currentColor inherit / , }"""
_VALUE = st.lists(st.sampled_from(VALUES.split()), max_size=3).map(" ".join)
_CSS = st.lists(st.tuples(st.sampled_from(NAMES.split()), _VALUE).map(":".join)).map(";".join)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(_CSS, _CSS)
def test_any_css_is_drawn_or_refused(rule, inline):
    body = f"<g id='g' stroke='red' style='{inline}'><text>a</text><use href='#g'/></g>"
    try:
        art = load_art(svg(styled(f"g, text {{ {rule} }}", body)))
    except PictureError:
        return
    assert art.pdf.startswith(b"%PDF")
