"""PDF pages to PNG and JPEG files."""

from __future__ import annotations

import ctypes
import io
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from isal import isal_zlib
from PIL import Image, ImageChops

# PDFium may be in use by only one thread at a time, even for different documents.
_PDFIUM = threading.RLock()
_UNFILTERED, _UP = b"\0", b"\2"
_INCHES_PER_METRE = 1000 / 25.4
_BAND_ROWS = 256
"""Filtered at once, so that a large picture is not copied whole."""

_Bytes = bytes | bytearray | memoryview


class Shot(NamedTuple):
    """A page, and the file to make of it."""

    page: int
    width: int
    height: int
    dpi: float
    jpeg: bool
    see_through: bool = False


def shoot(pdf: bytes, shots: Iterable[Shot]) -> Iterator[bytes]:
    with _PDFIUM:
        document = pdfium.PdfDocument(pdf)
    try:
        for page, width, height, dpi, jpeg, see_through in shots:
            pixels = _render(document, page, (width, height), see_through=see_through and not jpeg)
            yield (_jpeg if jpeg else png)(pixels, (width, height), dpi)
    finally:
        with _PDFIUM:
            document.close()


def see_through_png(pdf: bytes, size: tuple[int, int]) -> bytes:
    """The first page, with no paper behind it."""
    with _PDFIUM, pdfium.PdfDocument(pdf) as document:
        return png(_render(document, 0, size, see_through=True), size)


def coverage(pdf: bytes, size: tuple[int, int]) -> Image.Image:
    """How much of each pixel the first page's marks cover."""
    with _PDFIUM, pdfium.PdfDocument(pdf) as document:
        pixels = _render(document, 0, size, see_through=True)
    return Image.frombytes("RGBA", size, pixels).getchannel("A")


def _render(
    document: pdfium.PdfDocument, index: int, size: tuple[int, int], *, see_through: bool
) -> bytearray:
    """RGB or RGBA rows. The page is stretched to exactly `size`; `page.render` would round up."""
    layout = pdfium_c.FPDFBitmap_BGRA if see_through else pdfium_c.FPDFBitmap_BGR
    pixels = bytearray(b"\xff\xff\xff\0" if see_through else b"\xff\xff\xff") * (size[0] * size[1])
    shared = (ctypes.c_ubyte * len(pixels)).from_buffer(pixels)
    with _PDFIUM:
        page = document[index]
        bitmap = pdfium.PdfBitmap.new_native(*size, layout, rev_byteorder=True, buffer=shared)
        try:
            flags = pdfium_c.FPDF_REVERSE_BYTE_ORDER
            pdfium_c.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, flags)
            return pixels
        finally:
            bitmap.close()
            page.close()


def png(pixels: _Bytes, size: tuple[int, int], dpi: float = 0, *, packed: bool = True) -> bytes:
    """RGB or RGBA rows as a PNG, several times quicker than Pillow's, which tries five filters."""
    width, height = size
    stride = len(pixels) // height
    if packed:
        packer = isal_zlib.compressobj(1)
        data = b"".join([*map(packer.compress, _filtered(pixels, stride)), packer.flush()])
    else:
        data = zlib.compress(_rows(_UNFILTERED, pixels, stride), 0)
    color_type = 6 if stride == 4 * width else 2
    chunks = {b"IHDR": struct.pack(">IIBBBBB", width, height, 8, color_type, 0, 0, 0)}
    if dpi:
        density = round(dpi * _INCHES_PER_METRE)
        chunks |= {b"sRGB": b"\0", b"pHYs": struct.pack(">IIB", density, density, 1)}
    parts = [b"\x89PNG\r\n\x1a\n"]
    for name, body in (chunks | {b"IDAT": data, b"IEND": b""}).items():
        check = isal_zlib.crc32(body, isal_zlib.crc32(name))
        parts += len(body).to_bytes(4), name, body, check.to_bytes(4)
    return b"".join(parts)


def _filtered(pixels: _Bytes, stride: int) -> Iterator[bytes]:
    """Each row but the first, less the row above it."""
    view = memoryview(pixels)
    yield _UNFILTERED + view[:stride]
    for at in range(stride, len(view), _BAND_ROWS * stride):
        size = stride, min(_BAND_ROWS, (len(view) - at) // stride)
        rows, above = (
            Image.frombuffer("L", size, view[start:], "raw", "L", 0, 1)  # type: ignore[arg-type]
            for start in (at, at - stride)
        )
        yield _rows(_UP, ImageChops.subtract_modulo(rows, above).tobytes(), stride)


def _rows(kind: bytes, samples: _Bytes, stride: int) -> bytes:
    """Each row after the byte that names its filter."""
    view = memoryview(samples)
    return kind.join([b"", *(view[at : at + stride] for at in range(0, len(view), stride))])


def _jpeg(pixels: _Bytes, size: tuple[int, int], dpi: float) -> bytes:
    file = io.BytesIO()
    # Colour at full resolution, or small coloured text would smear.
    Image.frombytes("RGB", size, pixels).save(
        file, "JPEG", quality=92, subsampling=0, dpi=(dpi, dpi)
    )
    return file.getvalue()
