"""Pictures as PDF XObjects, each stored once."""

from __future__ import annotations

import io
import math
import zlib
from typing import TYPE_CHECKING, Final

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from cardloom.deck.colors import WHITE
from cardloom.export.pdf.tinting import Tinter
from cardloom.typeset.pictures import Art, JpegArt, PictureError, RasterArt, VectorArt
from cardloom.typeset.pictures.png import PngArt

if TYPE_CHECKING:
    from PIL import Image

MAX_DPI: Final = 600

_DEVICE_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK"}
# For each EXIF orientation, the map of the unit square that turns the stored picture upright.
_UPRIGHT = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}


class PictureStore:
    """The pictures of one PDF. Call `expect` for every use before asking for any `xobject`."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._needed: dict[Art, tuple[int, int]] = {}
        self._xobjects: dict[tuple[Art, str], Object] = {}
        self._profiles: dict[bytes, Object] = {}
        self._masks: dict[Art, Object] = {}
        self._pages: dict[Art, Object] = {}

    def expect(self, art: Art, width_mm: float, height_mm: float) -> None:
        """Note a size at which the whole picture prints. The largest sets the pixels kept."""
        width, height = self._needed.get(art, (1, 1))
        self._needed[art] = (max(width, _dots(width_mm)), max(height, _dots(height_mm)))

    def xobject(self, art: Art, tint: str) -> Object:
        """An XObject that `Do` paints over the unit square, with y up."""
        if (art, tint) not in self._xobjects:
            if isinstance(art, VectorArt):
                self._xobjects[art, tint] = self._vector(art, tint)
            else:
                assert isinstance(art, RasterArt)
                self._xobjects[art, tint] = self._raster(art, tint)
        return self._xobjects[art, tint]

    def _vector(self, art: VectorArt, tint: str) -> Object:
        if art not in self._pages:
            with pikepdf.open(io.BytesIO(art.pdf)) as source:
                page = source.pages[0]
                form: Object = source.make_stream(
                    page.Contents.read_bytes(),
                    Type=Name.XObject,
                    Subtype=Name.Form,
                    BBox=page.mediabox,
                    Resources=page.Resources,
                    # Isolated, so that the SVG's blend modes do not reach the card beneath.
                    Group=Dictionary(S=Name.Transparency, I=True, CS=Name.DeviceRGB),
                )
                self._pages[art] = self._pdf.copy_foreign(form)
        form = self._pages[art]
        scale = 1 / float(form.BBox[2])
        if tint != WHITE:
            form = Tinter(self._pdf, tint).tinted(form)
        return self._form(form, (scale, 0, 0, scale, 0, 0))

    def _raster(self, art: RasterArt, tint: str) -> Object:
        within = self._needed.get(art, art.pixels)
        fits = art.pixels[0] <= within[0] and art.pixels[1] <= within[1]
        if fits and (image := self._untouched(art, tint)) is not None:
            return image
        try:
            return self._decoded(art, within, tint)
        except PictureError:
            # Damage inside a JPEG's compressed data shows only now. Readers draw what they can.
            if not isinstance(art, JpegArt):
                raise
            return self._upright(self._jpeg(art), art)

    def _untouched(self, art: RasterArt, tint: str) -> Object | None:
        """The file's own compressed data, if PDF can hold it and give it this tint."""
        if isinstance(art, JpegArt):
            if tint != WHITE and (art.profile or art.channels != 3):
                return None
            image = self._jpeg(art)
        elif isinstance(art, PngArt) and art.opaque and not art.interlaced:
            if tint != WHITE and (art.profile or art.samples != 3 or art.depth != 8):
                return None
            image = self._png(art)
        else:
            return None
        if tint != WHITE:
            image.Decode = Tinter(self._pdf, tint).decode
        return self._upright(image, art)

    def _decoded(self, art: RasterArt, within: tuple[int, int], tint: str) -> Object:
        from cardloom.typeset.pictures.jpeg import read_jpeg
        from cardloom.typeset.pictures.pixels import encode, reduce, render

        if isinstance(art, JpegArt):
            # Untinted, it keeps its own colours, which matters to those who chose CMYK.
            image = reduce(art, within) if tint == WHITE else render(art, within, tint)
            profile = art.profile if tint == WHITE else None
            jpeg = read_jpeg(encode(image, "JPEG", quality=92, subsampling=0, icc_profile=profile))
            assert jpeg is not None
            return self._jpeg(jpeg)
        image = render(art, within, tint)
        stream = self._lossless(image.convert("RGB"))
        if image.mode == "RGBA":
            if art not in self._masks:
                self._masks[art] = self._lossless(image.getchannel("A"))
            stream.SMask = self._masks[art]
        return stream

    def _lossless(self, image: Image.Image) -> Object:
        from cardloom.typeset.pictures.pixels import encode

        return self._png(PngArt(encode(image, "PNG", compress_level=4)))

    def _jpeg(self, art: JpegArt) -> Object:
        image = self._image(art, art.data, self._color_space(art.channels, art.profile), 8)
        image.Filter = Name.DCTDecode
        if art.inverted:
            image.Decode = Array([1, 0] * 4)
        return image

    def _png(self, art: PngArt) -> Object:
        space = self._color_space(art.channels, art.profile)
        if art.palette:
            space = Array([Name.Indexed, space, len(art.palette) // 3 - 1, art.palette])
        image = self._image(art, art.rows(), space, art.depth)
        image.Filter = Name.FlateDecode
        image.DecodeParms = Dictionary(
            Predictor=15, Colors=art.samples, BitsPerComponent=art.depth, Columns=art.stored_size[0]
        )
        return image

    def _image(self, art: RasterArt, data: bytes, space: Object, depth: int) -> Object:
        width, height = art.stored_size
        return self._pdf.make_stream(
            data,
            Type=Name.XObject,
            Subtype=Name.Image,
            Width=width,
            Height=height,
            ColorSpace=space,
            BitsPerComponent=depth,
        )

    def _color_space(self, channels: int, profile: bytes | None) -> Object:
        device = Name(_DEVICE_SPACES[channels])
        if profile is None:
            return device
        if profile not in self._profiles:
            self._profiles[profile] = self._pdf.make_stream(
                zlib.compress(profile), Filter=Name.FlateDecode, N=channels, Alternate=device
            )
        return Array([Name.ICCBased, self._profiles[profile]])

    def _upright(self, image: Object, art: RasterArt) -> Object:
        return image if art.orientation == 1 else self._form(image, _UPRIGHT[art.orientation])

    def _form(self, xobject: Object, matrix: tuple[float, ...]) -> Object:
        numbers = " ".join(f"{number:.10g}" for number in matrix)
        return self._pdf.make_stream(
            f"{numbers} cm /Art Do".encode(),
            Type=Name.XObject,
            Subtype=Name.Form,
            BBox=[0, 0, 1, 1],
            Resources=Dictionary(XObject=Dictionary(Art=xobject)),
        )


def _dots(length_mm: float) -> int:
    # Rounding first keeps a picture made for exactly this resolution from gaining a dot.
    return math.ceil(round(min(abs(length_mm), 1e6) / 25.4 * MAX_DPI, 3))
