"""Pictures in CMYK, each converted once, at the largest size at which it prints."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Final, NamedTuple

import numpy as np
from isal import isal_zlib
from PIL import Image

from cardloom.deck.colors import WHITE, Cmyk, Inks, channels
from cardloom.export.compression import LEVEL
from cardloom.export.options import MM_PER_INCH, ExportError
from cardloom.export.pdf.spool import Spool
from cardloom.export.press.inks import BLACK_INK, Press, levels
from cardloom.typeset.drawing import Item, Layer, Picture
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.pictures import Art, PictureError, RasterArt, VectorArt
from cardloom.typeset.pictures.pixels import reduce, render
from cardloom.typeset.pictures.png import PngArt

MAX_PRESS_PIXELS: Final = 60_000_000

_CELLS = 32
"""Along each side of the grid that records where a picture's ink is heavy."""
_MAX_SPREAD = 8
"""Opaque pixels that differ by no more levels than this are of one colour."""
_UP = 2
_IMAGE_ENTRIES = {
    "CMYK": "/ColorSpace/DeviceCMYK/BitsPerComponent 8",
    "L": "/ColorSpace/DeviceGray/BitsPerComponent 8",
    "1": "/ImageMask true/Decode[1 0]/BitsPerComponent 1",
}


class Samples(NamedTuple):
    """An image's rows, each less the one above and then deflated, as PDF and PNG store them."""

    mode: str
    size: tuple[int, int]
    digest: bytes
    spool: Spool
    number: int

    @staticmethod
    def of(image: Image.Image, spool: Spool) -> Samples:
        rows = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, -1)
        filtered = np.full((image.height, rows.shape[1] + 1), _UP, np.uint8)
        filtered[0, 1:] = rows[0]
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        data, mode, (width, height) = (
            isal_zlib.compress(filtered.data, LEVEL),
            image.mode,
            image.size,
        )
        layout = {"CMYK": "/Colors 4", "L": "", "1": "/BitsPerComponent 1"}[mode]
        entries = (
            f"/Type/XObject/Subtype/Image/Width {width}/Height {height}{_IMAGE_ENTRIES[mode]}"
            f"/Filter/FlateDecode/DecodeParms<</Predictor 15/Columns {width}{layout}>>"
        )
        return Samples(mode, image.size, sha256(data).digest(), spool, spool.add(data, entries))


@lru_cache(maxsize=24)
def decoded(samples: Samples) -> Image.Image:
    data = isal_zlib.decompress(samples.spool.read(samples.number))
    rows = np.frombuffer(data, np.uint8).reshape(samples.size[1], -1)
    return Image.frombytes(samples.mode, samples.size, rows[:, 1:].cumsum(0, np.uint8).tobytes())


class CmykArt(Art):
    """Kept without loss, because JPEG's ringing would pass the ink limit."""

    def __init__(self, inks: Image.Image, mask: Image.Image | None, spool: Spool) -> None:
        """A mask of mode `L` is an alpha channel. One of mode `1` only cuts, as X-1a allows."""
        self.inks = Samples.of(inks, spool)
        self.mask = Samples.of(mask, spool) if mask else None
        self.size = inks.size
        data = (
            repr(inks.size).encode() + self.inks.digest + (self.mask.digest if self.mask else b"")
        )
        super().__init__(data, inks.width / inks.height, inks.size)


class SeparatedArt(CmykArt):
    """A picture of the project, which knows how much colour lies in each part of it."""

    def __init__(self, inks: Image.Image, alpha: Image.Image | None, spool: Spool) -> None:
        super().__init__(inks, alpha, spool)
        pixels = np.asarray(inks)
        color = pixels[..., 0].astype(np.uint16) + pixels[..., 1] + pixels[..., 2]
        if alpha:
            color[np.asarray(alpha) == 0] = 0
        for axis in (0, 1):
            starts = np.arange(_CELLS) * color.shape[axis] // _CELLS
            color = np.maximum.reduceat(color, starts, axis)
        self._cells = color

    def most_color(self, part: Box) -> float:
        """At least the greatest sum of cyan, magenta and yellow in a part of the unit square."""
        left, top, right, bottom = (
            min(max(int(edge * _CELLS), 0), _CELLS)
            for edge in (part.x, part.y, part.right, part.bottom)
        )
        return int(self._cells[top : bottom + 2, left : right + 2].max(initial=0)) / 255


class Pictures:
    """Call `expect` for every use before asking for any picture."""

    def __init__(self, press: Press, spool: Spool, dpi: float) -> None:
        self._press, self._spool, self._dpi = press, spool, dpi
        self._sizes: dict[Art, tuple[float, float]] = {}
        self._separated: dict[tuple[Art, str, bool], SeparatedArt] = {}

    def expect(self, items: Iterable[Item], matrix: Matrix = IDENTITY) -> None:
        for item in items:
            if isinstance(item, Picture):
                (across, down), (width, height) = matrix.stretch, self._sizes.get(item.art, (0, 0))
                size = across * item.box.width, down * item.box.height
                self._sizes[item.art] = max(width, size[0]), max(height, size[1])
            elif isinstance(item, Layer):
                self.expect(item.items, item.matrix.then(matrix))

    def separated(self, picture: Picture, *, is_shadow: bool) -> SeparatedArt:
        key = picture.art, picture.tint, is_shadow
        if key not in self._separated:
            try:
                self._separated[key] = self._separate(*key)
            except PictureError as error:
                width, height = picture.art.pixels or (0, 0)
                raise ExportError(
                    f"a picture of {width} x {height} pixels cannot be made CMYK: {error}"
                ) from None
        return self._separated[key]

    def _separate(self, art: Art, tint: str, is_shadow: bool) -> SeparatedArt:
        size = pixel_size(*self._sizes[art], self._dpi)
        if isinstance(art, VectorArt):
            from cardloom.export.raster.pixels import see_through_png

            if "<text" in art.markup:
                self._press.lettered_pictures.add(art)
            art = PngArt(see_through_png(art.pdf, size))
        assert isinstance(art, RasterArt)
        if tint == WHITE and Image.open(io.BytesIO(art.decodable())).mode == "CMYK":
            return SeparatedArt(self._press.separate(reduce(art, size)), None, self._spool)
        image = render(art, size, tint)
        alpha = image.getchannel("A") if image.mode == "RGBA" else None
        if alpha and not is_shadow and (inks := self._one_ink(image, tint)):
            return SeparatedArt(Image.new("CMYK", image.size, levels(inks)), alpha, self._spool)
        return SeparatedArt(self._press.separate(image.convert("RGB")), alpha, self._spool)

    def _one_ink(self, image: Image.Image, tint: str) -> Inks | None:
        """The inks of a cut-out that is all black, or all of an exact tint, as icons are."""
        pixels = np.asarray(image.reduce(max(1, max(image.size) // 256)))
        solid = pixels[pixels[..., 3] > pixels[..., 3].max() // 2][:, :3]
        if not len(solid) or np.ptp(solid, axis=0).max() > _MAX_SPREAD:
            return None
        if isinstance(tint, Cmyk) and tuple(solid.max(axis=0)) == channels(tint):
            return self._press.inks(tint)
        black = self._press.black_alone("#" + solid[0].tobytes().hex())
        return BLACK_INK if black and black.inks == BLACK_INK else None


def pixel_size(width_mm: float, height_mm: float, dpi: float) -> tuple[int, int]:
    """At `dpi`, or fewer where that would pass MAX_PRESS_PIXELS."""
    width, height = (max(min(side, 1e4) * dpi / MM_PER_INCH, 1) for side in (width_mm, height_mm))
    scale = min(1, math.sqrt(MAX_PRESS_PIXELS / (width * height)))
    return math.ceil(round(width * scale, 3)), math.ceil(round(height * scale, 3))
