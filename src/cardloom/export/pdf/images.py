"""Pictures as PDF XObjects, each stored once."""

from __future__ import annotations

import io
import math
import zlib
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from cardloom.deck.colors import WHITE
from cardloom.export.cache import Cache
from cardloom.export.job import Progress
from cardloom.export.pdf.image_files import ImageFile, reencoded, untouched
from cardloom.export.pdf.spool import Spool
from cardloom.export.pdf.tinting import Tinter
from cardloom.typeset.drawing import Item, Layer, Picture, may_hold_art
from cardloom.typeset.geometry import IDENTITY, MM_PER_INCH, Matrix
from cardloom.typeset.pictures import Art, JpegArt, RasterArt, VectorArt
from cardloom.typeset.pictures.png import PngArt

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


class SpooledImage(NamedTuple):
    """An image's stream in a Spool, and what is left to say of it in the document."""

    number: int
    channels: int
    profile: bytes | None
    palette: bytes
    orientation: int
    tint: str = WHITE
    mask: SpooledImage | None = None


def spool_images(
    faces: Iterable[Iterable[Item]], spool: Spool, cache: Cache, progress: Progress
) -> dict[tuple[Art, str], SpooledImage]:
    """Each raster picture in each of its tints, with the pixels that its largest use needs."""
    sizes: dict[RasterArt, tuple[int, int]] = {}
    uses: dict[tuple[RasterArt, str], None] = {}

    def note(items: Iterable[Item], matrix: Matrix) -> None:
        for item in items:
            if isinstance(item, Picture) and isinstance(item.art, RasterArt):
                (across, down), (width, height) = matrix.stretch, sizes.get(item.art, (1, 1))
                needed = _dots(across * item.box.width), _dots(down * item.box.height)
                sizes[item.art] = max(width, needed[0]), max(height, needed[1])
                uses[item.art, item.tint] = None
            elif isinstance(item, Layer) and may_hold_art(item):
                note(item.items, item.matrix.then(matrix))

    for items in faces:
        note(items, IDENTITY)
    images: dict[tuple[Art, str], SpooledImage] = {}
    masks: dict[Art, SpooledImage] = {}

    def add(art: RasterArt, tint: str, file: ImageFile) -> None:
        if file.mask and art not in masks:
            masks[art] = _spooled(file.mask, spool)
        images[art, tint] = _spooled(file.image, spool)._replace(
            tint=file.tint, mask=masks.get(art)
        )
        progress("Preparing pictures", len(images), len(uses))

    for art, tint in uses:
        if file := untouched(art, sizes[art], tint):
            add(art, tint, file)
    if rest := [(art, sizes[art], tint) for art, tint in uses if (art, tint) not in images]:
        from cardloom.export.decoding import decoding_map

        pixels = max(math.prod(art.pixels) for art, _, _ in rest)
        files = decoding_map(lambda use: reencoded(*use, cache), rest, pixels)
        for (art, _, tint), file in zip(rest, files, strict=True):
            add(art, tint, file)
    return images


def _spooled(art: JpegArt | PngArt, spool: Spool) -> SpooledImage:
    width, height = art.stored_size
    entries = f"/Type/XObject/Subtype/Image/Width {width}/Height {height}"
    if isinstance(art, JpegArt):
        data, palette = art.data, b""
        entries += "/BitsPerComponent 8/Filter/DCTDecode"
        if art.inverted:
            entries += "/Decode[1 0 1 0 1 0 1 0]"
    else:
        data, palette, depth = art.rows(), art.palette, f"/BitsPerComponent {art.depth}"
        layout = f"/Predictor 15/Colors {art.samples}{depth}/Columns {width}"
        entries += f"{depth}/Filter/FlateDecode/DecodeParms<<{layout}>>"
    number = spool.add(data, entries)
    return SpooledImage(number, art.channels, art.profile, palette, art.orientation)


class PictureStore:
    """The pictures of one PDF, which was opened from the Spool that holds `images`."""

    def __init__(self, pdf: pikepdf.Pdf, images: Mapping[tuple[Art, str], SpooledImage]) -> None:
        self._pdf = pdf
        self._images = images
        self._profiles: dict[bytes, Object] = {}
        self._pages: dict[Art, Object] = {}

    def xobject(self, art: Art, tint: str) -> Object:
        """An XObject that `Do` paints over the unit square, with y up."""
        if isinstance(art, VectorArt):
            return self._vector(art, tint)
        spooled = self._images[art, tint]
        image = self._image(spooled)
        if spooled.orientation == 1:
            return image
        return self._form(image, _UPRIGHT[spooled.orientation])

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

    def _image(self, spooled: SpooledImage) -> Object:
        image = self._pdf.get_object(spooled.number, 0)
        space = self._color_space(spooled.channels, spooled.profile)
        if palette := spooled.palette:
            space = Array([Name.Indexed, space, len(palette) // 3 - 1, palette])
        image.ColorSpace = space
        if spooled.tint != WHITE:
            image.Decode = Tinter(self._pdf, spooled.tint).decode
        if spooled.mask:
            image.SMask = self._image(spooled.mask)
        return image

    def _color_space(self, channels: int, profile: bytes | None) -> Object:
        device = Name(_DEVICE_SPACES[channels])
        if profile is None:
            return device
        if profile not in self._profiles:
            self._profiles[profile] = self._pdf.make_stream(
                zlib.compress(profile), Filter=Name.FlateDecode, N=channels, Alternate=device
            )
        return Array([Name.ICCBased, self._profiles[profile]])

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
    return math.ceil(round(min(abs(length_mm), 1e6) / MM_PER_INCH * MAX_DPI, 3))
