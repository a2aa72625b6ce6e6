"""Decodes raster art with Pillow, for any writer. Import this on use: Pillow is slow to load."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from PIL import Image, ImageChops, ImageCms, UnidentifiedImageError

from cardloom.deck.colors import OVERPRINTS, WHITE, channels
from cardloom.typeset.pictures.art import (
    JpegArt,
    PictureError,
    RasterArt,
    check_size,
    damaged,
    too_large,
)
from cardloom.typeset.pictures.metadata import exif_orientation, usable_profile

# Pillow's other readers are little tested against hostile files, and one runs Ghostscript.
_SIGNATURES = {
    "JPEG": (b"\xff\xd8\xff",),
    "PNG": (b"\x89PNG\r\n",),
    "WEBP": (b"RIFF",),
    "GIF": (b"GIF8",),
    "BMP": (b"BM",),
    "TIFF": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read_by_decoding(data: bytes) -> RasterArt:
    """Load a file that only a decoder can check."""
    with _opened(data) as image:
        image.load()  # This also turns a TIFF upright.
        colors = Image.getmodebands(_color_mode(_plain(image.crop((0, 0, 1, 1)))))
        profile = image.info.get("icc_profile")
        return RasterArt(
            data,
            image.size,
            exif_orientation(image.info.get("exif", b"")),
            usable_profile(profile, colors) if isinstance(profile, bytes) else None,
        )


def render(art: RasterArt, within: tuple[int, int], tint: str = WHITE) -> Image.Image:
    """The art upright, in sRGB and tinted, as RGB or, if any of it is see-through, RGBA.

    Each side that is longer than `within` allows is reduced to that length.
    """
    image = reduce(art, within)
    alpha = image.getchannel("A") if image.has_transparency_data else None
    image = _to_srgb(image.convert(_color_mode(image)), art.profile)
    if tint != WHITE:
        image = ImageChops.multiply(image, Image.new("RGB", image.size, channels(tint)))
    if alpha is not None and alpha.getextrema()[0] != 255:
        image.putalpha(alpha)
        image = _alpha_bled(image)
    return image


def encode(image: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def reduce(art: RasterArt, within: tuple[int, int]) -> Image.Image:
    """The art upright and reduced, still in its own colours: L, LA, RGB, RGBA or CMYK."""
    size = art.turned((min(art.pixels[0], within[0]), min(art.pixels[1], within[1])))
    with _opened(art.decodable()) as opened:
        drafted = opened.draft(None, size)  # JPEG decodes quickly at a half, quarter or eighth.
        opened.load()
        box = drafted[1] if drafted else None
        image = _plain(opened)
        # Lanczos rings, which leaves a halo where opaque pixels meet clear ones.
        kernel = Image.Resampling.HAMMING if "A" in image.mode else Image.Resampling.LANCZOS
        image = image.resize(size, kernel, box, reducing_gap=2.0)
    if isinstance(art, JpegArt) and image.mode == "CMYK" and not art.inverted:
        image = ImageChops.invert(image)  # Pillow takes every CMYK JPEG for one of Adobe's.
    if art.orientation in _UPRIGHT:
        image = image.transpose(_UPRIGHT[art.orientation])
    image.info = {}
    return image


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    kind = next((kind for kind, starts in _SIGNATURES.items() if data.startswith(starts)), None)
    if kind is None:
        raise PictureError("the file is not a PNG, JPEG, WebP or SVG picture; export it as one")
    try:
        image = Image.open(io.BytesIO(data), formats=[kind])
        check_size(*image.size)
        yield image
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise too_large() from None
    except UnidentifiedImageError:
        raise PictureError(
            f"the {kind} file is damaged or of a rare kind; export it again as PNG or JPEG"
        ) from None
    except Exception as error:  # Decoders report bad data with almost any class of exception.
        raise damaged(kind) from error


def _plain(image: Image.Image) -> Image.Image:
    """Eight bits a channel, with no palette and no colour that stands for transparency."""
    if image.mode in ("F", "I"):
        # Such files do not say which level is white. Float's is 1, which highlights may pass.
        peak = cast("float", image.getextrema()[1])
        white = 1 if peak <= 4 else next((w for w in (255, 65535) if peak <= w), 2**31)
        return image.convert("F").point(lambda level: level * (255 / white) + 0.5).convert("L")
    if image.mode.startswith("I"):
        levels = image.convert("I")
        grey = levels.point([level >> 8 for level in range(1 << 16)], "L")
        if (clear := grey.info.pop("transparency", None)) is not None:
            grey.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
        return grey
    mode = _color_mode(image) + ("A" if image.has_transparency_data else "")
    return image if image.mode == mode else image.convert(mode)


def _color_mode(image: Image.Image) -> str:
    if image.mode == "CMYK":
        return "CMYK"
    return "L" if image.mode in ("1", "L", "LA", "F") else "RGB"


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
            image.info = {}  # The attached sRGB profile carries the time of day.
    return _inked(image.split(), OVERPRINTS) if image.mode == "CMYK" else image.convert("RGB")


def _inked(inks: tuple[Image.Image, ...], overprints: list[str]) -> Image.Image:
    """CMYK with no profile as PDF readers show it, by the Neugebauer equations."""
    half = len(overprints) // 2
    without, with_ink = (
        _inked(inks[1:], part) if half > 1 else Image.new("RGB", inks[0].size, part[0])
        for part in (overprints[:half], overprints[half:])
    )
    without.paste(with_ink, mask=inks[0])
    return without


def _alpha_bled(image: Image.Image) -> Image.Image:
    """Give clear pixels the colours near them, as PDF readers blend those into the edge."""
    alpha = image.getchannel("A")
    least, most = cast("tuple[int, int]", alpha.getextrema())
    if least > 0 or most == 0:
        return image
    # Resampling leaves little of a faint pixel's colour but rounding error.
    solid = image.copy()
    solid.putalpha(alpha.point(lambda level: 255 * (level > most // 4)))
    box = (0, 0, image.width / 4, image.height / 4)
    bled = _alpha_bled(solid.reduce(4)).resize(image.size, Image.Resampling.NEAREST, box)
    bled.paste(image, mask=alpha.point(lambda level: 255 * (level > most // 64)))
    bled.putalpha(alpha)
    return bled
