"""What a picture looks like, as pixels. Import this on use: Pillow is slow to load."""

from __future__ import annotations

import io
from functools import lru_cache

from PIL import Image, ImageChops

from cardloom.typeset.geometry import Box
from cardloom.typeset.pictures.art import Art, RasterArt, VectorArt
from cardloom.typeset.pictures.pixels import encode, render
from cardloom.typeset.pictures.raster import read_raster

WHOLE = Box(0.0, 0.0, 1.0, 1.0)
_TRIM_PIXELS = 1000
_FAINT = 12
"""Levels of 255 that are noise, not ink."""
_PROFILE_ROWS = 64


def bitmap(art: Art, side: int) -> Image.Image:
    """RGBA, and at most `side` each way. The aspect ratio is not kept."""
    if isinstance(art, VectorArt):
        return svg_bitmap(art.markup, art.font_files, side)
    assert isinstance(art, RasterArt)
    return render(art, (side, side)).convert("RGBA")


def svg_bitmap(markup: str, font_files: list[bytes], side: int) -> Image.Image:
    from cardloom.typeset.pictures.vector import as_png

    return Image.open(io.BytesIO(as_png(markup, font_files, side))).convert("RGBA")


def as_art(image: Image.Image) -> RasterArt:
    return read_raster(encode(image, "PNG", compress_level=3))


def filled(alpha: Image.Image, color: str) -> RasterArt:
    """One colour, seen through a mask."""
    image = Image.new("RGB", alpha.size, color)
    image.putalpha(alpha)
    return as_art(image)


def share_of(mask: Image.Image) -> Box | None:
    """The box around what is not black, as shares of the mask's size."""
    found = mask.getbbox()
    if found is None:
        return None
    left, top, right, bottom = found
    across, down = mask.size
    return Box(left / across, top / down, (right - left) / across, (bottom - top) / down)


@lru_cache(maxsize=1024)
def trimmed(art: Art) -> Box:
    """The part inside its margins, which are see-through or of the corner's colour."""
    image = bitmap(art, _TRIM_PIXELS)
    ink = image.getchannel("A")
    if ink.getextrema() == (255, 255):
        corner = image.crop((0, 0, 1, 1)).resize(image.size)
        red, green, blue, _ = ImageChops.difference(image, corner).split()
        ink = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return share_of(ink.point(lambda level: level * (level > _FAINT))) or WHOLE


@lru_cache(maxsize=1024)
def profile(art: Art) -> tuple[tuple[float, float], ...]:
    """A polygon down its left edge and up its right, as shares of its size."""
    ink = bitmap(art, 4 * _PROFILE_ROWS).getchannel("A").point(lambda a: a * (a > 4 * _FAINT))
    rows = min(_PROFILE_ROWS, ink.height)
    lefts: list[tuple[float, float]] = []
    rights: list[tuple[float, float]] = []
    for row in range(rows):
        band = 0, row * ink.height // rows, ink.width, (row + 1) * ink.height // rows
        if found := share_of(ink.crop(band)):
            heights = row / rows, (row + 1) / rows
            lefts += ((found.x, y) for y in heights)
            rights += ((found.right, y) for y in heights)
    return (*lefts, *reversed(rights))
