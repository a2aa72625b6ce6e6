"""Draws an SVG as PDF vectors, with Typst. Import this on use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from cardloom.typeset.fonts.families import FontCollection
from cardloom.typeset.fonts.font import BUNDLED_FONTS
from cardloom.typeset.pictures.art import PictureError, VectorArt
from cardloom.typeset.pictures.svg.cleaning import SvgCleaner
from cardloom.typeset.pictures.svg.fonts import SvgFonts
from cardloom.typeset.pictures.svg.page import draw_page
from cardloom.typeset.pictures.svg.parsing import parse_svg, serialized, too_complex
from cardloom.workers import MAX_SECONDS, StoppedError, isolated

_CARD_PIXELS = 240.0
_MAX_SIZES_KEPT = 32


def read_svg(
    data: bytes, project_fonts: FontCollection | None, pixels: float | None = None
) -> VectorArt:
    """`pixels` is its size on the card in CSS pixels, which hairlines are measured in."""
    fonts = SvgFonts(project_fonts or FontCollection(()))
    cleaner = SvgCleaner(fonts, pixels or _CARD_PIXELS)
    with drawing_errors():
        markup = cleaner.clean(data)
        font_files = fonts.files()
        pdf, aspect = isolated(draw_page, markup, BUNDLED_FONTS, font_files)
    source = b"".join([data, *font_files, str(pixels or "").encode()])
    art = VectorArt(source, aspect, markup, pdf, tuple(dict.fromkeys(cleaner.omissions)))
    art.thinnest_stroke, art.font_files = cleaner.thinnest_stroke, font_files
    if cleaner.has_hairlines and pixels is None:
        art.redraw = lru_cache(_MAX_SIZES_KEPT)(partial(read_svg, data, project_fonts))
    if re.search(b"(?i)currentcolor", data):
        art.in_color = partial(_in_color, data, project_fonts)
    return art


def _in_color(data: bytes, project_fonts: FontCollection | None, color: str) -> VectorArt:
    root = parse_svg(data)
    root.set("style", f"{root.get('style', '')};color:{color}".lstrip(";"))
    return read_svg(serialized(root), project_fonts)


def with_markup(art: VectorArt, markup: str) -> VectorArt:
    """The art with its cleaned markup changed."""
    with drawing_errors():
        pdf, aspect = isolated(draw_page, markup, BUNDLED_FONTS, art.font_files)
    changed = VectorArt((art.digest + markup).encode(), aspect, markup, pdf, art.omissions)
    changed.thinnest_stroke, changed.font_files = art.thinnest_stroke, art.font_files
    return changed


def as_png(markup: str, font_files: list[bytes], side: int) -> bytes:
    """Cleaned markup, stretched over a square."""
    with drawing_errors():
        return isolated(draw_page, markup, BUNDLED_FONTS, font_files, side)[0]


@contextmanager
def drawing_errors() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise too_complex() from None
    except ValueError as error:
        raise PictureError(
            f"the SVG cannot be drawn ({error}); export it again, as plain SVG or PNG"
        ) from None
    except StoppedError:
        raise PictureError(
            f"the SVG takes too much memory, or over {MAX_SECONDS} seconds, to draw; "
            "simplify its filters and patterns, or export it as PNG"
        ) from None
