import base64
import io

import pypdfium2
import pytest
import typst
from PIL import Image

from cardloom.typeset.pictures import PictureError, load_art
from tests.pictures.making import (
    PAPER,
    difference,
    on_paper,
    pdf_of,
    quarters,
    rendered,
    saved,
    stored_images,
    svg,
)


def square(attributes):
    return f'<rect width="100" height="100" {attributes}/>'


def holding(data, kind="png"):
    link = f"data:image/{kind};base64," + base64.b64encode(data).decode()
    return f'<image width="100" height="100" preserveAspectRatio="none" xlink:href="{link}"/>'


def fade(first, second, attributes=""):
    stops = f'<stop stop-color="{first}"/><stop offset="1" stop-color="{second}"/>'
    return f'<linearGradient id="g" {attributes}>{stops}</linearGradient>'


FADED = square('fill="url(#g)"')
VECTORS = {
    "shapes": '<path d="M0 0H100V50z" fill="gold"/><circle cx="30" cy="70" r="20" fill="#ccc" '
    'stroke="cyan" stroke-width="6"/>',
    "see-through": square('fill="silver" opacity=".5"'),
    "gradient": fade("red", "white") + FADED,
    "grey gradient": fade("black", "white") + FADED,
    "three stops": '<radialGradient id="g"><stop stop-color="white"/><stop offset=".5" '
    'stop-color="cyan" stop-opacity=".3"/><stop offset="1" stop-color="gold"/></radialGradient>'
    + FADED,
    "reflected": fade("cyan", "gold", 'x2=".3" spreadMethod="reflect"') + FADED,
    "reflected grey": fade("black", "white", 'x2=".3" spreadMethod="reflect"') + FADED,
    "pattern": '<pattern id="g" width=".25" height=".25"><rect width="15" height="15" '
    'fill="white"/></pattern>' + FADED,
    "mask sharing a gradient": fade("black", "white")
    + f'<mask id="m">{FADED}</mask>'
    + square('fill="url(#g)" mask="url(#m)"'),
}
WITH_PIXELS = {
    "png": holding(saved(quarters((200, 200), [255, 128, 0, 255]), "PNG")),
    "grey jpeg": holding(saved(quarters((200, 200)).convert("L"), "JPEG"), "jpeg"),
    "jpeg": holding(saved(quarters((200, 200)), "JPEG"), "jpeg"),
    "svg": holding(svg(VECTORS["shapes"]), "svg+xml"),
    "blur": '<filter id="f"><feGaussianBlur stdDeviation="4"/></filter>'
    '<circle cx="50" cy="50" r="30" fill="white" filter="url(#f)"/>',
}


def by_resvg(data):
    source = b"""#set page(width: 200pt, height: 200pt, margin: 0pt, fill: none)
    #image(bytes(sys.inputs.svg), width: 100%)"""
    inputs = {"svg": data.decode()}
    png = typst.compile(source, format="png", ppi=72, sys_inputs=inputs, ignore_system_fonts=True)
    return Image.open(io.BytesIO(png))


@pytest.mark.parametrize("tint", ["#ffffff", "#ff8040"])
@pytest.mark.parametrize("name", VECTORS | WITH_PIXELS)
def test_the_pdf_matches_a_raster_renderer(name, tint):
    data = svg((VECTORS | WITH_PIXELS)[name])
    pdf = pdf_of(data, tint)
    assert difference(rendered(pdf), on_paper(by_resvg(data), tint)) < 4
    assert name in WITH_PIXELS or not stored_images(pdf)
    assert pdf == pdf_of(data, tint)


@pytest.mark.parametrize(
    ("data", "aspect"),
    [
        (svg("", 'viewBox="0 0 30 20"'), 1.5),
        (svg("", 'width="1in" height="50.8mm"'), 0.5),
        (svg("", 'width="100%" height="100%" viewBox="5 5 4000 10"'), 400),
        (b'\n<?xml version="1.0"?><svg viewBox="0 0 2 1"/>', 2),
        (svg("", 'viewBox="0 0 2 1"').decode().encode("utf-16"), 2),
        (svg("", 'viewBox="&box;"', '<!DOCTYPE svg [<!ENTITY box "0 0 3 1">]>'), 3),
    ],
)
def test_aspect(data, aspect):
    art = load_art(data)
    assert (art.aspect, art.pixels) == (pytest.approx(aspect), None)


@pytest.mark.parametrize(
    ("attributes", "font"),
    [
        ("", b"Geist"),
        ('font-family="Helvetica Neue, sans-serif"', b"Geist"),
        ("style=\"font-family:'Times New Roman';font-weight:bold\"", b"CormorantGaramond-Bold"),
        ('style="font: 12px monospace"', b"CourierPrime"),
        ('font-family="DejaVu Sans"', b"DejaVuSans"),
        ('class="styled"', b"Geist"),
        ('font-family="Source Sans 3"', b"Geist"),
        ('style="font-family: Baloo 2"', b"Geist"),
    ],
)
def test_text_uses_the_bundled_fonts(attributes, font):
    style = "<style>.styled { font-family: ArialMT !important }</style>"
    pdf = pdf_of(svg(f'{style}<text y="50" {attributes}>Owl</text>'))
    assert font in pdf


def test_text_falls_back_for_other_scripts():
    pdf = pdf_of(svg('<text y="50" font-family="monospace">Owl&amp;Жук</text>'))
    with pypdfium2.PdfDocument(pdf) as document:
        assert "".join(document[0].get_textpage().get_text_range().split()) == "Owl&Жук"


def test_other_files_are_never_read(tmp_path):
    other = tmp_path / "other.png"
    other.write_bytes(saved(quarters(), "PNG"))
    linking = f'<image width="9" height="9" href="{other}"/>'
    for data in (
        svg(linking),
        svg(holding(svg(linking))),
        svg(
            f'<filter id="g"><feImage xlink:href="{other.as_uri()}"/></filter>'
            + square('filter="url(#g)"')
        ),
        svg(f'<use href="{other}#a"/>'),
    ):
        art = load_art(data)
        assert "other.png" not in art.markup
        assert rendered(pdf_of(data)).getcolors() == [(200 * 200, PAPER)]
        assert ["linked file" in each.message for each in art.omissions] == [True]
    entity = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(PictureError, match="reads another file"):
        load_art(svg("<text>&e;</text>", prologue=entity))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
DOUBLING = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 2 + "</g>" for n in range(30))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (svg("&e9;", prologue=f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>'), "expands too far"),
        (svg("&e;" * 9999, prologue=f'<!DOCTYPE svg [<!ENTITY e "{"a" * 9999}">]>'), "too far"),
        (svg('<path id="g0"/>' + DOUBLING), "500,000 elements"),
        (svg("<g>" * 5000 + "</g>" * 5000), "100 deep"),
        (svg('<g style="fill:var(--a, ' + "f(" * 5000 + '"/>'), "100 deep"),
        (svg("<g>"), "line 1"),
        (svg("", 'width="0" height="0"'), "cannot be drawn"),
        (svg(holding(saved(quarters(), "PNG")[:-30])), "inside the SVG.*damaged"),
        (b"<note/>", "not SVG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_why(data, message):
    with pytest.raises(PictureError, match=message):
        load_art(data)
