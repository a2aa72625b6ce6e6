"""Pictures held inside an SVG, no larger than they are shown."""

from __future__ import annotations

import re
from functools import lru_cache

from cardloom.deck.colors import WHITE, channels
from cardloom.export.svg.syntax import number, numbers
from cardloom.typeset.pictures import Art, RasterArt, VectorArt
from cardloom.typeset.pictures.data_urls import data_url
from cardloom.typeset.pictures.raster import srgb_file

_WIDTH = 1000.0
_MAX_RENDERING_LENGTH = 4096
_SIZED = re.compile(r"<svg[^>]* viewBox=|<svg(?=[^>]* width=\"[^%\"]+\")[^>]* height=\"[^%\"]+\"")


def defined_size(art: Art) -> tuple[float, float]:
    return _WIDTH, _WIDTH / art.aspect


def image_rendering(art: Art, width_mm: float, height_mm: float) -> str:
    """Attributes that keep pixel art sharp, in the words of SVG 1.1 and of CSS."""
    if isinstance(art, RasterArt) and art.is_pixelated(width_mm, height_mm):
        return ' image-rendering="optimizeSpeed" style="image-rendering:pixelated"'
    return ""


def definition(name: str, art: Art, tint: str, within: tuple[int, int]) -> str:
    """An `image` element of the art's `defined_size`, with at most `within` pixels."""
    width, height = map(number, defined_size(art))
    image = f'<image id="{name}" width="{width}" height="{height}" preserveAspectRatio="none"'
    if isinstance(art, RasterArt):
        within = min(within[0], art.pixels[0]), min(within[1], art.pixels[1])
        return f'{image} xlink:href="{_raster_address(art, tint, within)}"/>'
    assert isinstance(art, VectorArt)
    image += f' xlink:href="{_vector_address(art, within)}"'
    if tint == WHITE:
        return f"{image}/>"
    red, green, blue = (level / 255 for level in channels(tint))
    rows = (red, 0, 0, 0, 0, 0, green, 0, 0, 0, 0, 0, blue, 0, 0, 0, 0, 0, 1, 0)
    return (
        f'<filter id="{name}t" color-interpolation-filters="sRGB">'
        f'<feColorMatrix values="{numbers(rows)}"/></filter>{image} filter="url(#{name}t)"/>'
    )


@lru_cache(maxsize=64)
def _vector_address(art: VectorArt, within: tuple[int, int]) -> str:
    """Shown as a picture, an SVG runs no script and shares no id or style with the card."""
    # A browser would set text in other fonts.
    if _SIZED.match(art.markup) and "<text" not in art.markup:
        return data_url("image/svg+xml", art.markup.encode())
    from cardloom.export.raster.pixels import see_through_png

    size = min(within[0], _MAX_RENDERING_LENGTH), min(within[1], _MAX_RENDERING_LENGTH)
    return data_url("image/png", see_through_png(art.pdf, size))


@lru_cache(maxsize=32)
def _raster_address(art: RasterArt, tint: str, within: tuple[int, int]) -> str:
    return data_url(*srgb_file(art, within, tint))
