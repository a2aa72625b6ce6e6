"""PDF pages to PNG and JPEG files."""

from __future__ import annotations

import ctypes
import io
import threading
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from PIL import Image

from cardloom.export.raster.png_encoder import PngEncoder, png

# PDFium may be in use by only one thread at a time, even for different documents.
_PDFIUM = threading.RLock()


class PageImage(NamedTuple):
    """A page, and the file to make of it."""

    page: int
    width: int
    height: int
    dpi: float
    jpeg: bool
    see_through: bool = False


def page_files(pdf: bytes, images: Iterable[PageImage]) -> Iterator[bytes]:
    with _PDFIUM:
        document = pdfium.PdfDocument(pdf)
    encode = PngEncoder().encode
    try:
        for page, width, height, dpi, jpeg, see_through in images:
            pixels = _render(document, page, (width, height), see_through=see_through and not jpeg)
            yield (_jpeg if jpeg else encode)(pixels, (width, height), dpi)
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


def _jpeg(pixels: bytearray, size: tuple[int, int], dpi: float) -> bytes:
    file = io.BytesIO()
    # Colour at full resolution, or small coloured text would smear.
    Image.frombytes("RGB", size, pixels).save(
        file, "JPEG", quality=92, subsampling=0, dpi=(dpi, dpi)
    )
    return file.getvalue()
