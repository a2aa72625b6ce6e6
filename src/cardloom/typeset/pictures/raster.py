"""Chooses the cheapest reader that can check a raster file."""

from __future__ import annotations

from cardloom.typeset.pictures.art import RasterArt
from cardloom.typeset.pictures.jpeg import JPEG_SIGNATURE, read_jpeg
from cardloom.typeset.pictures.png import PNG_SIGNATURE, read_png


def is_markup(data: bytes) -> bool:
    """Whether the file opens with `<`, after any byte order mark and spaces."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def read_raster(data: bytes) -> RasterArt:
    """Ordinary JPEG and PNG files load without Pillow."""
    if data.startswith(PNG_SIGNATURE):
        return read_png(data)
    if data.startswith(JPEG_SIGNATURE) and (jpeg := read_jpeg(data)):
        return jpeg
    from cardloom.typeset.pictures.pixels import read_by_decoding

    return read_by_decoding(data)
