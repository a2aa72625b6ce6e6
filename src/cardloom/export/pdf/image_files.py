"""Raster art as the JPEG or PNG data that a PDF can hold."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.colors import WHITE
from cardloom.export.cache import Cache, cache_key
from cardloom.typeset.pictures import JpegArt, PictureError, RasterArt
from cardloom.typeset.pictures.png import PngArt

if TYPE_CHECKING:
    from PIL import Image


class ImageFile(NamedTuple):
    image: JpegArt | PngArt
    mask: PngArt | None = None
    tint: str = WHITE
    """What is still to be applied."""


def untouched(art: RasterArt, within: tuple[int, int], tint: str) -> ImageFile | None:
    """The file's own compressed data, if it is small enough and PDF can give it this tint."""
    if art.pixels[0] > within[0] or art.pixels[1] > within[1]:
        return None
    if isinstance(art, JpegArt):
        can_tint = art.channels == 3
    elif isinstance(art, PngArt) and art.opaque and not art.interlaced:
        can_tint = art.samples == 3 and art.depth == 8
    else:
        return None
    return ImageFile(art, tint=tint) if tint == WHITE or (can_tint and not art.profile) else None


def reencoded(art: RasterArt, within: tuple[int, int], tint: str, cache: Cache) -> ImageFile:
    """Upright, reduced and tinted."""
    keys = [cache_key("pdf", part, art.digest, within, tint) for part in ("image", "mask")]
    image, mask = map(cache.get, keys)
    if image is None or mask is None:
        try:
            image, mask = _encode(art, within, tint)
        except PictureError:
            # Damage inside a JPEG's compressed data shows only now. Readers draw what they can.
            if not isinstance(art, JpegArt):
                raise
            return ImageFile(art)
        cache.put(keys[0], image)
        cache.put(keys[1], mask)
    if not isinstance(art, JpegArt):
        return ImageFile(PngArt(image), PngArt(mask) if mask else None)
    from cardloom.typeset.pictures.jpeg import read_jpeg

    jpeg = read_jpeg(image)
    assert jpeg is not None
    return ImageFile(jpeg)


def _encode(art: RasterArt, within: tuple[int, int], tint: str) -> tuple[bytes, bytes]:
    """The picture's file, and its mask's if it has one."""
    from cardloom.typeset.pictures.pixels import encode, reduce, render

    if isinstance(art, JpegArt):
        # Untinted, it keeps its own colours, which matters to those who chose CMYK.
        image = reduce(art, within) if tint == WHITE else render(art, within, tint)
        profile = art.profile if tint == WHITE else None
        return encode(image, "JPEG", quality=92, subsampling=0, icc_profile=profile), b""
    image = render(art, within, tint)
    mask = _lossless(image.getchannel("A")) if image.mode == "RGBA" else b""
    return _lossless(image.convert("RGB")), mask


def _lossless(image: Image.Image) -> bytes:
    from cardloom.typeset.pictures.pixels import encode

    return encode(image, "PNG", compress_level=4)
