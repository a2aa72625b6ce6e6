"""Draws an SVG as PDF vectors, with Typst. Import this on use."""

from __future__ import annotations

from functools import partial

from cardloom.typeset.pictures.art import PictureError, VectorArt
from cardloom.typeset.pictures.raster import is_markup, read_raster, srgb_file
from cardloom.typeset.pictures.svg import clean_svg
from cardloom.typeset.pictures.svg_page import draw_page
from cardloom.typeset.pictures.svg_text import lost_text
from cardloom.typeset.text.font import BUNDLED_FONTS
from cardloom.workers import MAX_SECONDS, StoppedError, isolated

_MAX_NESTING = 4


def read_svg(data: bytes) -> VectorArt:
    markup = clean_svg(data, _embedded)
    try:
        pdf, aspect = isolated(draw_page, markup, BUNDLED_FONTS)
    except ValueError as error:
        raise PictureError(
            f"the SVG cannot be drawn ({error}); export it again, as plain SVG or PNG"
        ) from None
    except StoppedError:
        raise PictureError(
            f"the SVG takes too much memory, or over {MAX_SECONDS} seconds, to draw; "
            "simplify its filters and patterns, or export it as PNG"
        ) from None
    return VectorArt(data, aspect, markup, pdf, lost_text(markup))


def _embedded(data: bytes, nesting: int = 1) -> tuple[str, bytes]:
    """A picture from inside an SVG, checked like any other and in a form that Typst reads."""
    if is_markup(data):
        if nesting > _MAX_NESTING:
            raise PictureError("SVGs lie too deep inside each other; export it as PNG")
        return "image/svg+xml", clean_svg(data, partial(_embedded, nesting=nesting + 1)).encode()
    art = read_raster(data)
    return srgb_file(art, art.pixels)
